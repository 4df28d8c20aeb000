//! The models that can be fetched, each pinned to one revision and to the hash of every file.

use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Error;
use crate::ggml::{self, Weights};

pub struct Model {
    pub name: &'static str,
    /// What it is for, and why one would pick it.
    pub summary: &'static str,
    /// On the Hugging Face Hub.
    pub repository: &'static str,
    pub revision: &'static str,
    pub sources: &'static [Artifact],
    /// Makes the file that is kept from the folder that holds the sources.
    pub(crate) convert: fn(&Path) -> Result<Vec<u8>, Error>,
    /// What is kept. The conversion is deterministic, so it has a known hash too.
    pub converted: Artifact,
}

pub struct Artifact {
    pub name: &'static str,
    pub size: u64,
    pub sha256: &'static str,
}

impl Artifact {
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        let mut hasher = Sha256::new();
        let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher));
        copied.is_ok() && format!("{:x}", hasher.finalize()) == self.sha256
    }
}

const fn artifact(name: &'static str, size: u64, sha256: &'static str) -> Artifact {
    Artifact { name, size, sha256 }
}

/// The user chooses one of these.
pub const SPEECH_MODELS: [&Model; 3] = [&WHISPER_TINY, &WHISPER_BASE, &WHISPER_SMALL];
pub const DEFAULT_SPEECH_MODEL: &Model = &WHISPER_BASE;
/// These are wanted whichever speech model is chosen.
pub const OTHER_MODELS: &[&Model] = &[&EMBEDDING_MODEL];

pub fn catalogue() -> impl Iterator<Item = &'static Model> {
    SPEECH_MODELS.iter().chain(OTHER_MODELS).copied()
}

const WHISPER_FILTERS: Artifact =
    artifact("preprocessor_config.json", 184_990, "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666");
const WHISPER_VOCABULARY: Artifact =
    artifact("vocab.json", 835_550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9");

const WHISPER_TINY: Model = Model {
    name: "whisper-tiny",
    summary: "Speech: for a slow computer, and weak outside English",
    repository: "openai/whisper-tiny",
    revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    sources: &[
        artifact("config.json", 1983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
        WHISPER_FILTERS,
        WHISPER_VOCABULARY,
        artifact("model.safetensors", 151_061_672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
    ],
    convert: |sources| ggml::convert(sources, Weights::F16),
    converted: artifact(
        "ggml-tiny.bin",
        77_691_713,
        "ab1293f2566ded67bc2fb09462b34b2a1d5195c47b130fd28ee4122a3f82625a",
    ),
};

const WHISPER_BASE: Model = Model {
    name: "whisper-base",
    summary: "Speech: quick, and accurate enough for most questions",
    repository: "openai/whisper-base",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    sources: &[
        artifact("config.json", 1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
        WHISPER_FILTERS,
        WHISPER_VOCABULARY,
        artifact("model.safetensors", 290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
    ],
    convert: |sources| ggml::convert(sources, Weights::F16),
    converted: artifact(
        "ggml-base.bin",
        147_951_465,
        "a5c15f4e632c42ca883346b06789166a6257aa5a6a86d3a4a1e3fbe5f649acce",
    ),
};

const WHISPER_SMALL: Model = Model {
    name: "whisper-small",
    summary: "Speech: the fewest errors, and slow without a fast computer",
    repository: "openai/whisper-small",
    revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
    sources: &[
        artifact("config.json", 1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
        WHISPER_FILTERS,
        WHISPER_VOCABULARY,
        artifact("model.safetensors", 966_995_080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
    ],
    // At 16 bits its weights alone would take 488 MB.
    convert: |sources| ggml::convert(sources, Weights::Q8),
    converted: artifact(
        "ggml-small-q8_0.bin",
        264_464_607,
        "b5643d88b11d0cbc1c173b9909c79106a3d6c91e78ad10df0f9d36013a8fa1c3",
    ),
};

pub const EMBEDDING_MODEL: Model = Model {
    name: "granite-107m",
    summary: "Find by meaning, in many languages",
    repository: "ibm-granite/granite-embedding-107m-multilingual",
    revision: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    sources: &[
        artifact("tokenizer.json", 9_081_382, "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78"),
        artifact("model.safetensors", 214_000_232, "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283"),
    ],
    convert: |sources| guide_embeddings::convert(sources).map_err(|cause| Error::Convert(cause.to_string())),
    converted: artifact(
        "granite-107m-int8.safetensors",
        111_763_627,
        "83a7aa9322501c25b646cf61e862417b6af223a3cbf83687786e154ffd5c9f78",
    ),
};
