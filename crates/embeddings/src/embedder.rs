//! Embeds texts, caches their vectors, and compares a question with them.

use std::collections::HashMap;
use std::path::Path;

use guide_page::sanitize::Clean;
use guide_protocol::similarity::{Comparison, Cosine, MOST_TERMS, MOST_TEXTS, Similarities, Similarity};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;
use crate::concepts::{Concepts, Nearest};
use crate::encoder::Encoder;
use crate::vector::{Vector, dot};

/// Small enough that a question never waits long behind one.
const BATCH: usize = 16;
/// About 3 KB each. Past this, those that the question at hand does not need are evicted.
const MOST_CACHED: usize = 2 * MOST_TEXTS;

/// The adapter has learnt to put a goal that starts with this near the labels that it lies behind.
const WAY: &str = "way: ";

pub struct Embedder {
    encoder: Encoder,
    concepts: Concepts,
    /// By text in lower case, since capitals in a label are a matter of style.
    cache: HashMap<String, Box<Cached>>,
    /// It has one thread. A second would gain little, and would take the browser's core.
    pool: ThreadPool,
}

struct Cached {
    vector: Vector,
    centred: Vector,
    nearest: Nearest,
}

impl Embedder {
    pub fn load(model: &Path) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(1).build().map_err(std::io::Error::other)?;
        let encoder = pool.install(|| Encoder::load(model))?;
        Ok(Self { encoder, concepts: Concepts::read(model)?, cache: HashMap::new(), pool })
    }

    /// Embeds the texts in order, for as long as `has_time` says. Gives whether all are cached.
    pub fn embed(&mut self, texts: &[Clean], mut has_time: impl FnMut() -> bool) -> Result<bool, Error> {
        let texts: Vec<String> = texts.iter().take(MOST_TEXTS).map(|text| text.to_lowercase()).collect();
        let new: Vec<&String> = texts.iter().filter(|text| !self.cache.contains_key(*text)).collect();
        if self.cache.len() + new.len() > MOST_CACHED {
            self.cache = texts.iter().filter_map(|text| self.cache.remove_entry(text)).collect();
        }
        for batch in new.chunks(BATCH) {
            if !has_time() {
                return Ok(false);
            }
            for (&text, vector) in batch.iter().zip(self.pool.install(|| self.encoder.encode(batch))?) {
                let centred = self.concepts.centred(&vector);
                self.cache.insert(
                    text.clone(),
                    Box::new(Cached { vector, centred, nearest: self.concepts.nearest(&centred) }),
                );
            }
        }
        Ok(true)
    }

    /// A text that has not been embedded gets no similarity.
    pub fn compare(&self, comparison: &Comparison) -> Result<Similarities, Error> {
        let question = comparison.question.trim_matches(['?', '¿', '？', ' ']);
        let terms = comparison.terms.iter().take(MOST_TERMS).map(String::as_str);
        let way = comparison.wants_scent.then(|| format!("{WAY}{question}"));
        let asked = [question].into_iter().chain(terms).chain(way.as_deref());
        let asked: Vec<String> = asked.map(str::to_lowercase).collect();
        let mut vectors = self.pool.install(|| self.encoder.encode(&asked))?;
        let way = way.and_then(|_| vectors.pop());
        let terms: Vec<Vector> = vectors[1..].iter().map(|term| self.concepts.centred(term)).collect();
        let calls = self.concepts.calls(&self.concepts.centred(&vectors[0]));
        let most = |values: &mut dyn Iterator<Item = f32>| Cosine::new(values.fold(0.0, f32::max));
        let similarity = |text: &Clean| {
            let Cached { vector, centred, nearest } = &**self.cache.get(&text.to_lowercase())?;
            Some(Similarity {
                direct: Cosine::new(dot(vector, &vectors[0])),
                concept: Cosine::new(
                    nearest.iter().map(|&(concept, _, probability)| probability * calls[concept]).sum(),
                ),
                best: most(&mut nearest.iter().map(|&(concept, similarity, _)| similarity * calls[concept])),
                scent: Cosine::new(way.as_ref().map_or(0.0, |way| dot(vector, way))),
                terms: terms.iter().map(|term| Cosine::new(dot(centred, term))).collect(),
            })
        };
        let texts = comparison.texts.iter().take(MOST_TEXTS).map(similarity).collect();
        Ok(Similarities { any_concept: most(&mut calls.iter().copied()), texts })
    }
}
