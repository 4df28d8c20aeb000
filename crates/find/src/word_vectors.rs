//! A small vector for each common word, so that meanings can be compared with no helper. `lab/train/words.py` trains them
//! on wishes and labels, and writes `word_vectors.bin`.
//!
//! After one byte for its version, the file has a row for each stem, in order of hash: the stem's FNV-1a hash in four
//! bytes, a scale, and then two numbers in each byte.

const WIDTH: usize = 64;
const ROW: usize = 5 + WIDTH / 2;
const FILE: &[u8] = include_bytes!("word_vectors.bin");
const _: () = assert!(FILE[0] == 1 && FILE.len() % ROW == 1, "run lab/fit.sh");

/// A word's length says how much it counts in a sum.
#[derive(Clone, Debug)]
pub(crate) struct Vector([f32; WIDTH]);

impl Vector {
    /// A phrase such as "log out" may have a row of its own. Otherwise it is the sum of its words.
    pub fn of_stem(stem: &str) -> Self {
        Self::row(stem).unwrap_or_else(|| Self::sum(stem.split(' ').filter(|word| *word != stem).map(Self::of_stem)))
    }

    /// What usually lies behind a control with this word.
    pub fn behind(stem: &str) -> Self {
        Self::row(&format!("{stem}>")).unwrap_or_else(|| Self::of_stem(stem))
    }

    fn row(stem: &str) -> Option<Self> {
        let (rows, hash) = (FILE[1..].as_chunks::<ROW>().0, guide_page::leads::key(stem).to_be_bytes());
        let row = &rows[rows.binary_search_by(|row| row[..4].cmp(&hash)).ok()?];
        Some(Self(std::array::from_fn(|at| {
            (f32::from(row[5 + at / 2] >> (4 * (at % 2)) & 15) - 7.5) * f32::from(row[4])
        })))
    }

    pub fn sum(parts: impl Iterator<Item = impl std::borrow::Borrow<Self>>) -> Self {
        let mut sum = [0.0; WIDTH];
        for part in parts {
            for (sum, part) in sum.iter_mut().zip(&part.borrow().0) {
                *sum += part;
            }
        }
        Self(sum)
    }

    /// Nothing if either has no known word.
    pub fn cosine(&self, other: &Self) -> Option<f32> {
        let dot = |a: &Self, b: &Self| {
            // Eight sums side by side need not wait for each other.
            let lanes = a.0.as_chunks::<8>().0.iter().zip(b.0.as_chunks::<8>().0);
            lanes.fold([0.0; 8], |sums, (a, b)| std::array::from_fn(|at| sums[at] + a[at] * b[at])).iter().sum::<f32>()
        };
        let lengths = (dot(self, self) * dot(other, other)).sqrt();
        (lengths > 0.0).then(|| dot(self, other) / lengths)
    }
}
