//! The vocabulary of interface concepts, as vectors.
//!
//! A small model does not know that "I moved house" asks for "Address". It does know that this is
//! close to a wish listed for the concept of an address, and that the label is close to that
//! concept's labels, in whichever language either is.

use std::ops::Range;
use std::path::{Path, PathBuf};

use guide_find::concepts;
use rayon::prelude::*;

use crate::encoder::Encoder;
use crate::file::{TensorFile, TensorWriter};
use crate::vector::{Vector, WIDTH, dot, unit};
use crate::{Error, adapter};

/// A label is taken to be like this many concepts, and each step of this size in similarity makes one
/// of them e times as likely.
const NEAREST: usize = 8;
const SIMILARITY_STEP: f32 = 0.05;

pub(crate) struct Concepts {
    /// The mean of every phrase's vector. It is subtracted, since what all texts share tells none apart.
    mean: Vector,
    /// Centred vectors: each concept's labels, then its wishes.
    phrases: Vec<Vector>,
    concepts: Vec<Concept>,
}

struct Concept {
    labels: Range<usize>,
    phrases: Range<usize>,
    centre: Vector,
}

/// The concepts that a label is most like: each with its similarity and its probability.
pub(crate) type Nearest = Vec<(usize, f32, f32)>;

fn phrases() -> Vec<String> {
    concepts().flat_map(|concept| [concept.labels, concept.wishes].concat()).map(str::to_lowercase).collect()
}

fn path_beside(model: &Path) -> PathBuf {
    adapter::path_beside(model, "concepts", &phrases().join("\n"))
}

/// Adapts the model, works out the vectors and keeps both beside it, unless they are there. It takes some seconds.
pub fn prepare(model: &Path) -> Result<(), Error> {
    if matches!(Encoder::load(model), Err(Error::Unprepared)) {
        adapter::write_adapted(model)?;
    }
    if Concepts::read(model).is_ok() {
        return Ok(());
    }
    let (encoder, path) = (Encoder::load(model)?, path_beside(model));
    let batches: Result<Vec<_>, _> = phrases().par_chunks(32).map(|batch| encoder.encode(batch)).collect();
    let vectors = batches?.concat();
    let mut file = TensorWriter::default();
    file.add_floats("phrases", &[vectors.len(), WIDTH], vectors.as_flattened());
    Ok(guide_paths::write_atomically(&path, &file.finish().map_err(std::io::Error::other)?)?)
}

impl Concepts {
    pub fn read(model: &Path) -> Result<Self, Error> {
        let count = concepts().map(|concept| concept.labels.len() + concept.wishes.len()).sum::<usize>();
        let floats = TensorFile::open(&path_beside(model)).and_then(|file| file.floats("phrases", count * WIDTH));
        let mut phrases: Vec<Vector> = floats.map_err(|_| Error::Unprepared)?.as_chunks().0.to_vec();
        let mean = average(&phrases);
        let mut start = 0;
        let concept = |written: guide_find::Concept| {
            let labels = start..start + written.labels.len();
            start = labels.end + written.wishes.len();
            Concept {
                centre: less(&average(&phrases[labels.start..start]), &mean),
                phrases: labels.start..start,
                labels,
            }
        };
        let concepts = concepts().map(concept).collect();
        for phrase in phrases.iter_mut() {
            *phrase = less(phrase, &mean);
        }
        Ok(Self { mean, phrases, concepts })
    }

    /// Subtracts the mean. The other methods take vectors in this form.
    pub fn centred(&self, vector: &Vector) -> Vector {
        less(vector, &self.mean)
    }

    fn likest(&self, among: &Range<usize>, centred: &Vector) -> f32 {
        self.phrases[among.clone()].iter().map(|phrase| dot(phrase, centred)).fold(-1.0, f32::max)
    }

    /// By concept: how far a question calls for it.
    pub fn calls(&self, question: &Vector) -> Vec<f32> {
        let call = |concept: &Concept| (dot(&concept.centre, question) + self.likest(&concept.phrases, question)) / 2.0;
        self.concepts.iter().map(call).collect()
    }

    pub fn nearest(&self, label: &Vector) -> Nearest {
        let mut similarities: Vec<(usize, f32)> =
            self.concepts.iter().map(|concept| self.likest(&concept.labels, label)).enumerate().collect();
        similarities.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        similarities.truncate(NEAREST);
        let odds = |similarity: f32| (similarity / SIMILARITY_STEP).exp();
        let total: f32 = similarities.iter().map(|&(_, similarity)| odds(similarity)).sum();
        similarities.iter().map(|&(concept, similarity)| (concept, similarity, odds(similarity) / total)).collect()
    }
}

fn average(vectors: &[Vector]) -> Vector {
    let sum = vectors.iter().fold([0.0; WIDTH], |sum: Vector, vector| std::array::from_fn(|at| sum[at] + vector[at]));
    sum.map(|part| part / vectors.len().max(1) as f32)
}

fn less(vector: &Vector, mean: &Vector) -> Vector {
    unit(std::array::from_fn(|at| vector[at] - mean[at]))
}
