//! Notes as text, with what it takes to find an element's source and see a fault in its layout.

use guide_page::anchor::Anchor;
use guide_page::sanitize::one_line;
use guide_tasks::library::{CuePress, Image, Item, Library};
use guide_tasks::notes::{Conditions, Cue, Layout, Look, Note, Scope, Stroke, Styled};

use crate::text::{quoted, time_and_age};

/// The notes and then the presses, newest first. Each entry ends its last line.
pub fn entries(library: &Library) -> Vec<String> {
    let mut notes: Vec<&Item<Note>> = library.notes.iter().collect();
    notes.sort_by_key(|note| std::cmp::Reverse(note.body.made_at));
    notes.into_iter().map(note).chain(library.signals.iter().rev().map(press)).collect()
}

pub fn image(image: &Image) -> String {
    format!("image of {}, approved {}\n", one_line(&image.page), time_and_age(image.at))
}

fn press(press: &CuePress) -> String {
    format!(
        "press of the cue button {} on {}, {}\n",
        quoted(&press.label),
        one_line(&press.page),
        time_and_age(press.at)
    )
}

/// Lines of `key: value`, with none for an empty value.
struct Entry(String);

impl Entry {
    fn add(&mut self, key: &str, value: &str) {
        if !value.is_empty() {
            self.0 += &format!("  {key}: {}\n", value.replace('\n', " "));
        }
    }

    fn add_quoted(&mut self, key: &str, value: &str) {
        if !value.is_empty() {
            self.add(key, &quoted(value));
        }
    }

    fn add_anchor(&mut self, key: &str, anchor: &Anchor) {
        self.add(key, &element(anchor));
        self.add("  selector", &anchor.selector.css.join(" >>> "));
        for frame in &anchor.selector.frames {
            self.add("  in frame", &frame.css.join(" >>> "));
        }
        self.add("  id", &anchor.id);
        self.add("  classes", &anchor.classes.join(" "));
        self.add("  test id", &anchor.test_id);
        self.add("  marker", &anchor.marker);
        self.add_quoted("  row", &anchor.row);
    }

    fn add_layout(&mut self, layout: &Layout) {
        self.add_styled("", &layout.element);
        if let Some(parent) = &layout.parent {
            self.add("parent", &parent.tag);
            self.add_styled("parent ", parent);
        }
        let [width, height] = layout.viewport;
        self.add("viewport", &format!("{width}x{height}, pixel ratio {}", layout.pixel_ratio));
    }

    fn add_styled(&mut self, whose: &str, styled: &Styled) {
        let [left, top, width, height] = styled.bounds;
        self.add(&format!("{whose}box"), &format!("left {left}, top {top}, width {width}, height {height}"));
        let styles: Vec<String> = styled.styles.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        self.add(&format!("{whose}styles"), &styles.join("; "));
    }

    fn add_conditions(&mut self, conditions: &Conditions) {
        self.add_quoted("only if the address contains", &conditions.url_contains);
        self.add("only with", &conditions.present.as_ref().map(element).unwrap_or_default());
        self.add("only without", &conditions.absent.as_ref().map(element).unwrap_or_default());
    }

    fn add_strokes(&mut self, strokes: &[Stroke]) {
        for stroke in strokes {
            self.add("stroke", &reach(stroke));
            if let Some(target) = &stroke.target {
                self.add_anchor("stroke's element", target);
            }
        }
    }
}

fn note(Item { id, body: note }: &Item<Note>) -> String {
    let mut entry = Entry(format!("note {}: {}\n", id.0, note.manner()));
    entry.add_quoted("says", &note.text);
    if note.is_imported {
        entry.add("imported", "from a file, so these may not be the user's words");
    }
    entry.add("page", &note.page);
    entry.add("made", &time_and_age(note.made_at));
    match &note.scope {
        Scope::Page => {}
        Scope::Pattern { pattern } => entry.add("shown on", pattern),
        Scope::Site => entry.add("shown on", "the whole site"),
        Scope::KeptSites => entry.add("shown on", "all kept sites"),
    }
    entry.add_conditions(&note.conditions);
    if let Some(target) = &note.target {
        entry.add_anchor("element", target);
    }
    if let Some(layout) = &note.layout {
        entry.add_layout(layout);
    }
    match &note.look {
        Look::Cue { cue: Cue::Ask { question } } => entry.add_quoted("a press asks", question),
        Look::Cue { cue: Cue::Walkthrough { subject } } => entry.add("a press starts a tour", &quoted(subject)),
        Look::Cue { cue: Cue::Signal } => entry.add("a press", "signals to the agent"),
        Look::Drawing { strokes } => entry.add_strokes(strokes),
        Look::Pin | Look::Outline | Look::Notice => {}
    }
    entry.0
}

fn element(anchor: &Anchor) -> String {
    let tag = (!anchor.tag.is_empty()).then(|| format!("<{}>", anchor.tag));
    let caption = (!anchor.caption().is_empty()).then(|| quoted(anchor.caption()));
    let words: Vec<String> = [tag, anchor.role.map(|role| role.to_string()), caption].into_iter().flatten().collect();
    words.join(" ")
}

/// Where on its element a stroke lies. An arrow keeps its direction.
fn reach(stroke: &Stroke) -> String {
    let corner =
        |pick: fn(f32, f32) -> f32| stroke.points.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]);
    let (from, to) = match stroke.points[..] {
        [from, to] => (Some(from), Some(to)),
        _ => (corner(f32::min), corner(f32::max)),
    };
    let percent = |[x, y]: [f32; 2]| format!("({:.0}%, {:.0}%)", 100.0 * x, 100.0 * y);
    let span =
        from.zip(to).map(|(from, to)| format!(" from {} to {} of its element's box", percent(from), percent(to)));
    format!("{:?} {:?}", stroke.colour, stroke.shape).to_lowercase() + &span.unwrap_or_default()
}
