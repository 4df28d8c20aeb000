//! What the microphone and the speaker have in common.

use std::sync::{Arc, Mutex, PoisonError};

use cpal::traits::HostTrait;
use cpal::{ErrorKind, Host};

/// The connection to a sound server is kept while it works: each one leaves a thread behind.
pub(crate) fn host() -> Arc<Host> {
    static KEPT: Mutex<Option<Arc<Host>>> = Mutex::new(None);
    // ALSA prints its own trace of every failure, which cpal also returns. From now on this thread's
    // goes to a buffer, and the buffer of the last call is dropped.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.take_if(|host| !is_sound_server(host) || host.devices().is_err());
    kept.get_or_insert_with(|| Arc::new(cpal::default_host())).clone()
}

/// PipeWire answers as PulseAudio too.
pub(crate) fn is_sound_server(host: &Host) -> bool {
    host.id().name() == "PulseAudio"
}

/// The version of a generic function that is made for a device's sample format.
macro_rules! for_sample_format {
    ($format:expr, $function:ident) => {
        match $format {
            cpal::SampleFormat::I8 => Some($function::<i8> as fn(_, _, _) -> Result<cpal::Stream, cpal::Error>),
            cpal::SampleFormat::I16 => Some($function::<i16> as _),
            cpal::SampleFormat::I24 => Some($function::<cpal::I24> as _),
            cpal::SampleFormat::I32 => Some($function::<i32> as _),
            cpal::SampleFormat::I64 => Some($function::<i64> as _),
            cpal::SampleFormat::U8 => Some($function::<u8> as _),
            cpal::SampleFormat::U16 => Some($function::<u16> as _),
            cpal::SampleFormat::U24 => Some($function::<cpal::U24> as _),
            cpal::SampleFormat::U32 => Some($function::<u32> as _),
            cpal::SampleFormat::U64 => Some($function::<u64> as _),
            cpal::SampleFormat::F32 => Some($function::<f32> as _),
            cpal::SampleFormat::F64 => Some($function::<f64> as _),
            _ => None,
        }
    };
}
pub(crate) use for_sample_format;

/// A stream carries on after the other kinds of error.
pub(crate) fn is_fatal(error: &cpal::Error) -> bool {
    !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun)
}
