//! Whether this computer can run the speech model.

/// whisper.cpp is built for these instructions, and would die without a word on a processor that
/// lacks one.
pub fn processor_is_supported() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    true
}
