//! The speech model that the user has chosen: one from the catalogue, or a file of their own.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::{DEFAULT_SPEECH_MODEL, Model, OTHER_MODELS, SPEECH_MODELS, Unusable};

pub enum SpeechModel {
    Listed(&'static Model),
    Own(PathBuf),
}

impl SpeechModel {
    /// Whatever is not a name in the catalogue is a path. With no choice, it is the default.
    pub fn chosen(choice: Option<&str>) -> Self {
        let Some(choice) = choice else { return Self::Listed(DEFAULT_SPEECH_MODEL) };
        SPEECH_MODELS.into_iter().find(|model| model.is_called(choice)).map_or(Self::Own(choice.into()), Self::Listed)
    }

    /// All of the catalogue that is in use with this choice.
    pub fn with_others(&self) -> impl Iterator<Item = &'static Model> + use<> {
        let listed = if let Self::Listed(model) = self { Some(*model) } else { None };
        listed.into_iter().chain(OTHER_MODELS.iter().copied())
    }

    /// What is in the user's own file is checked when it is loaded.
    pub fn locate(&self, folder: &Path) -> Result<PathBuf, Unusable> {
        match self {
            Self::Listed(model) => model.locate(folder),
            Self::Own(file) if !file.exists() => Err(Unusable::Missing),
            Self::Own(file) => Ok(file.clone()),
        }
    }
}

/// As the settings name it.
impl fmt::Display for SpeechModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listed(model) => f.write_str(model.name),
            Self::Own(file) => file.display().fmt(f),
        }
    }
}
