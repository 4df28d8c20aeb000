//! Arithmetic on the vectors that stand for texts.

/// How many numbers the model gives for a text.
pub(crate) const WIDTH: usize = 384;

pub type Vector = [f32; WIDTH];

/// Summed in lanes, since a compiler may not reorder one long sum of floats into vector code.
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    lanes.iter().sum()
}

pub(crate) fn unit(vector: Vector) -> Vector {
    let length = dot(&vector, &vector).sqrt().max(f32::EPSILON);
    vector.map(|part| part / length)
}
