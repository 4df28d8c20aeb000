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

/// Call it before any thread starts. ggml's Metal back end aborts at exit if a model is still resident, as one is when
/// the browser ends the helper in the middle of a question.
#[cfg_attr(target_os = "macos", expect(unsafe_code, reason = "ggml takes this setting only from the environment"))]
pub fn prepare_process() {
    #[cfg(target_os = "macos")]
    // SAFETY: there is no other thread to read the environment.
    unsafe {
        std::env::set_var("GGML_METAL_NO_RESIDENCY", "1");
    }
}
