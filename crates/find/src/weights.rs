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

/// The weights for a search by words alone, and for one with embeddings.
pub(crate) static WEIGHTS: LazyLock<[Weights; 2]> = LazyLock::new(|| read(include_str!("weights.tsv")));
/// The same two for Ask.
pub(crate) static QUOTE_WEIGHTS: LazyLock<[Weights; 2]> = LazyLock::new(|| read(include_str!("explain/weights.tsv")));

fn read(table: &str) -> [Weights; 2] {
    let mut both = [Weights::default(), Weights::default()];
    for mut cells in table.lines().map(|line| line.split('\t')) {
        let name = cells.next();
        let Some(signal) = SIGNAL_NAMES.iter().position(|&known| Some(known) == name) else { continue };
        let columns = both.iter_mut().flat_map(|weights| [&mut weights.rank, &mut weights.right, &mut weights.absent]);
        for (column, cell) in columns.zip(cells) {
            column.0[signal] = cell.parse().unwrap_or(f32::NAN);
        }
    }
    both
}

/// The text of `weights.tsv`.
pub fn table(both: &[Weights; 2]) -> String {
    let mut table =
        "signal\twords.rank\twords.right\twords.absent\tembeddings.rank\tembeddings.right\tembeddings.absent\n"
            .to_owned();
    for (signal, name) in SIGNAL_NAMES.iter().enumerate() {
        let columns = both.iter().flat_map(|weights| [&weights.rank, &weights.right, &weights.absent]);
        // Adding zero turns a negative zero into a plain one.
        let cells: String =
            columns.map(|column| format!("\t{:.2}", (100.0 * column.0[signal]).round() / 100.0 + 0.0)).collect();
        table.push_str(&format!("{name}{cells}\n"));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_a_number_for_each_signal_and_nothing_else() {
        assert_eq!(table(&WEIGHTS), include_str!("weights.tsv"), "run `lab/fit.sh` after a change to the signals");
        assert_eq!(table(&QUOTE_WEIGHTS), include_str!("explain/weights.tsv"));
        assert!(!(table(&WEIGHTS) + &table(&QUOTE_WEIGHTS)).contains("NaN"));
    }
}
