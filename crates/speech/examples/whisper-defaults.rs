//! whisper.cpp with its default settings: the peer of the voice benchmarks.
//!
//! Its arguments are a model and, if not the default, a number of threads. It reads lines of a
//! language, a tab and the path of a 16 kHz mono WAV file.
//! For each it prints the milliseconds taken, a tab and the words.

use std::error::Error;
use std::time::Instant;

use whisper_rs::{FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters};

fn main() -> Result<(), Box<dyn Error>> {
    whisper_rs::install_logging_hooks();
    let model = std::env::args().nth(1).ok_or("name a ggml file")?;
    let mut state = WhisperContext::new_with_params(&model, WhisperContextParameters::default())?.create_state()?;
    for line in std::io::stdin().lines() {
        let line = line?;
        let (language, file) = line.split_once('\t').ok_or("give a language, a tab and a file")?;
        let samples = hound::WavReader::open(file)?.into_samples::<i16>();
        let samples: Vec<f32> = samples.map(|sample| Ok(f32::from(sample?) / 32768.0)).collect::<hound::Result<_>>()?;

        let mut parameters = FullParams::new(SamplingStrategy::Greedy { best_of: 5 });
        parameters.set_language(Some(language));
        if let Some(threads) = std::env::args().nth(2) {
            parameters.set_n_threads(threads.parse()?);
        }
        let started = Instant::now();
        state.full(parameters, &samples)?;
        let words: String = state.as_iter().map(|segment| segment.to_string()).collect();
        println!("{}\t{}", started.elapsed().as_millis(), words.replace('\n', " ").trim());
    }
    Ok(())
}
