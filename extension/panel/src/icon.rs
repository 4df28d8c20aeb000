//! Line icons on a grid of 24, each a single path.

use leptos::prelude::*;

pub const ARROW_UP: &str = "M12 19V5M6 11l6-6 6 6";
pub const CAMERA: &str = "M4 8h3.5L9 5.5h6L16.5 8H20v11H4zM12 10a3 3 0 100 6 3 3 0 000-6z";
pub const CHAT: &str = "M4 5h16v11H10l-4 4v-4H4z";
pub const SLIDERS: &str = "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5";
pub const SPEAKER: &str = "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4 4 0 010 6M18 6.5a7.5 7.5 0 010 11";
pub const STOP: &str = "M7.5 7.5h9v9h-9z";
pub const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub const EYE: &str =
    "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z";
pub const MICROPHONE: &str = "M12 3a3 3 0 00-3 3v5a3 3 0 006 0V6a3 3 0 00-3-3zM5.5 11a6.5 6.5 0 0013 0M12 17.5V21";
pub const PIN: &str = "M8 3.5h8M9.5 3.5v6L6.5 14h11l-3-4.5v-6M12 14v6.5";
pub const QUESTION: &str = "M8.5 9a3.5 3.5 0 115.3 3c-1.1.7-1.8 1.3-1.8 2.7M12 18.5v.1";
pub const SEARCH: &str = "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20";
pub const TARGET: &str = "M12 4a8 8 0 100 16 8 8 0 000-16zM12 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z";
pub const WARNING: &str = "M12 6v8M12 18v.1";

#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
}
