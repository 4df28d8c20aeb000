//! The models that can be fetched, each pinned to one revision and to the hash of every file.

pub struct Model {
    pub name: &'static str,
    /// On the Hugging Face Hub.
    pub repository: &'static str,
    pub revision: &'static str,
    pub sources: &'static [Artifact],
    /// What is kept. The conversion is deterministic, so it has a known hash too.
    pub converted: Artifact,
}

pub struct Artifact {
    pub name: &'static str,
    pub size: u64,
    pub sha256: &'static str,
}

const fn artifact(name: &'static str, size: u64, sha256: &'static str) -> Artifact {
    Artifact { name, size, sha256 }
}

pub const SPEECH_MODEL: Model = Model {
    name: "whisper-base",
    repository: "openai/whisper-base",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    sources: &[
        artifact("config.json", 1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
        artifact(
            "preprocessor_config.json",
            184_990,
            "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666",
        ),
        artifact("vocab.json", 835_550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"),
        artifact("model.safetensors", 290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
    ],
    converted: artifact(
        "ggml-base.bin",
        147_951_465,
        "a5c15f4e632c42ca883346b06789166a6257aa5a6a86d3a4a1e3fbe5f649acce",
    ),
};
