//! The audio of a call: the question that goes up, and the voice that comes down.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::mpsc::UnboundedReceiver;

/// Audio in both directions is mono at this rate.
pub const AUDIO_RATE: u32 = 24_000;

/// Where the model's voice goes. It is shut from an interruption until the next response, so that
/// packets still on their way are not heard.
#[derive(Clone)]
pub struct Sound {
    play: Arc<dyn Fn(Vec<f32>) + Send + Sync>,
    is_open: Arc<AtomicBool>,
}

impl Sound {
    pub fn new(play: impl Fn(Vec<f32>) + Send + Sync + 'static) -> Self {
        Self { play: Arc::new(play), is_open: Arc::default() }
    }

    pub fn shut(&self) {
        self.is_open.store(false, Ordering::Relaxed);
    }

    pub(super) fn open(&self) {
        self.is_open.store(true, Ordering::Relaxed);
    }

    pub(super) fn play(&self, samples: Vec<f32>) {
        if self.is_open.load(Ordering::Relaxed) {
            (self.play)(samples);
        }
    }
}

/// A spoken question. All of it is kept, so that none is lost while a call is made or made again.
pub struct Utterance {
    pub(super) samples: Vec<f32>,
    /// Closes when the microphone does.
    pub(super) source: UnboundedReceiver<Vec<f32>>,
    /// This machine is making out its words, so nothing waits for the service to.
    pub is_transcribed_here: bool,
}

impl Utterance {
    pub fn new(source: UnboundedReceiver<Vec<f32>>, is_transcribed_here: bool) -> Self {
        Self { samples: Vec::new(), source, is_transcribed_here }
    }
}
