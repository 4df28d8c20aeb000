//! How much each signal counts. `lab/fit.sh` writes the table.

use std::sync::LazyLock;

use crate::signals::{SIGNAL_NAMES, Signals};

#[derive(Clone, Default)]
pub struct Weights {
    /// Orders the controls.
    pub rank: Signals,
    /// The log-odds that the best control is right, against its being the wrong one.
    pub right: Signals,
    /// The log-odds that nothing on the page fits, against the same.
    pub absent: Signals,
}

/// A table's three sets of weights, for a search by words alone and for one with embeddings.
pub type Table = [[Signals; 3]; 2];

impl From<[Signals; 3]> for Weights {
    fn from([rank, right, absent]: [Signals; 3]) -> Self {
        Self { rank, right, absent }
    }
}

pub const COLUMNS: [&str; 3] = ["rank", "right", "absent"];
/// A control is the goal, it is the way there, or nothing on the page is either.
pub const JOURNEY_COLUMNS: [&str; 3] = ["it", "way", "neither"];

const TEXTS: [&str; 3] =
    [include_str!("weights.tsv"), include_str!("explain/weights.tsv"), include_str!("journey/weights.tsv")];
pub(crate) static WEIGHTS: LazyLock<[Weights; 2]> = LazyLock::new(|| read(TEXTS[0]).map(Weights::from));
pub(crate) static QUOTE_WEIGHTS: LazyLock<[Weights; 2]> = LazyLock::new(|| read(TEXTS[1]).map(Weights::from));
pub static JOURNEY_WEIGHTS: LazyLock<Table> = LazyLock::new(|| read(TEXTS[2]));

fn read(text: &str) -> Table {
    let mut table = Table::default();
    for mut cells in text.lines().map(|line| line.split('\t')) {
        let name = cells.next();
        let Some(signal) = SIGNAL_NAMES.iter().position(|&known| Some(known) == name) else { continue };
        for (column, cell) in table.iter_mut().flatten().zip(cells) {
            column.0[signal] = cell.parse().unwrap_or(f32::NAN);
        }
    }
    table
}

/// As in `weights.tsv`. A signal that counts for nothing has no line.
pub fn text(table: &Table, columns: [&str; 3]) -> String {
    let heads = ["words", "embeddings"].map(|way| columns.map(|column| format!("\t{way}.{column}")).concat());
    let mut text = format!("signal{}\n", heads.concat());
    for (signal, name) in SIGNAL_NAMES.iter().enumerate() {
        // Adding zero turns a negative zero into a plain one.
        let cells = || table.iter().flatten().map(|column| (100.0 * column.0[signal]).round() / 100.0 + 0.0);
        if cells().any(|weight| weight != 0.0) {
            text.push_str(&format!("{name}{}\n", cells().map(|weight| format!("\t{weight:.2}")).collect::<String>()));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_has_numbers_for_signals_and_nothing_else() {
        for (written, columns) in TEXTS.into_iter().zip([COLUMNS, COLUMNS, JOURNEY_COLUMNS]) {
            assert_eq!(text(&read(written), columns), written, "run `lab/fit.sh` after a change to the signals");
            assert!(!written.contains("NaN"));
        }
    }
}
