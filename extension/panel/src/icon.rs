//! Line icons on a grid of 24, each a single path.

use leptos::prelude::*;

pub const ARROW_DOWN: &str = "M12 5v14M6 13l6 6 6-6";
pub const ARROW_SLANTED: &str = "M5 19L19 5M10 5h9v9";
pub const ARROW_UP: &str = "M12 19V5M6 11l6-6 6 6";
pub const BACK: &str = "M14.5 6l-6 6 6 6";
pub const BOX: &str = "M4 6h16v12H4z";
pub const CAMERA: &str = "M4 8h3.5L9 5.5h6L16.5 8H20v11H4zM12 10a3 3 0 100 6 3 3 0 000-6z";
pub const CHAT: &str = "M4 5h16v11H10l-4 4v-4H4z";
pub const CHECK: &str = "M5 12.5l4.5 4.5L19 7.5";
pub const CIRCLE: &str = "M12 4a8 8 0 100 16 8 8 0 000-16z";
pub const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub const CODE: &str = "M8.5 7l-5 5 5 5M15.5 7l5 5-5 5";
pub const COMPASS: &str = "M12 3a9 9 0 100 18 9 9 0 000-18zM15.5 8.5l-2 5-5 2 2-5z";
pub const COPY: &str = "M9 9h11v11H9zM5 15H4V4h11v1";
pub const DOWNLOAD: &str = "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 20h14";
pub const EYE: &str =
    "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z";
pub const LIST: &str = "M9 6h11M9 12h11M9 18h11M4.5 6v.1M4.5 12v.1M4.5 18v.1";
pub const LOCK: &str = "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 017 0V11";
pub const MICROPHONE: &str = "M12 3a3 3 0 00-3 3v5a3 3 0 006 0V6a3 3 0 00-3-3zM5.5 11a6.5 6.5 0 0013 0M12 17.5V21";
pub const NOTE: &str = "M5 4h14v10l-6 6H5zM19 14h-6v6";
pub const PANEL: &str = "M3.5 5h17v14h-17zM14.5 5v14";
pub const PENCIL: &str = "M4 20l1-4.5L16 4.5l3.5 3.5L8.5 19zM13.5 7l3.5 3.5";
pub const PIN: &str = "M8 3.5h8M9.5 3.5v6L6.5 14h11l-3-4.5v-6M12 14v6.5";
pub const PLAY: &str = "M8 5.5v13l10.5-6.5z";
pub const PLUS: &str = "M12 5v14M5 12h14";
pub const QUESTION: &str = "M8.5 9a3.5 3.5 0 115.3 3c-1.1.7-1.8 1.3-1.8 2.7M12 18.5v.1";
pub const RECORD: &str =
    "M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM12 9a3 3 0 100 6 3 3 0 000-6zM12 11a1 1 0 100 2 1 1 0 000-2z";
pub const SCRIBBLE: &str = "M3 16c3-8 6-10 7-8s-2 9 1 9 4-8 6-8 1 5 4 5";
pub const SEARCH: &str = "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20";
pub const SLIDERS: &str = "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5";
pub const SPEAKER: &str = "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4 4 0 010 6M18 6.5a7.5 7.5 0 010 11";
pub const STOP: &str = "M7.5 7.5h9v9h-9z";
pub const TARGET: &str = "M12 4a8 8 0 100 16 8 8 0 000-16zM12 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z";
pub const TRASH: &str = "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13";
pub const UPLOAD: &str = "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 20h14";
pub const WARNING: &str = "M12 6v8M12 18v.1";

pub fn icon(path: &'static str) -> AnyView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
    .into_any()
}
