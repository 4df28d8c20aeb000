//! A count of hits, printed beside its bar.

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub hits: usize,
    pub all: usize,
}

impl Tally {
    pub fn count(&mut self, is_hit: bool) {
        self.hits += usize::from(is_hit);
        self.all += 1;
    }

    pub fn percent(self) -> f32 {
        100.0 * self.hits as f32 / self.all.max(1) as f32
    }

    pub fn at_least(self, bar: f32, what: &str) -> bool {
        self.judge(what, &format!("at least {bar}"), self.percent() >= bar)
    }

    pub fn at_most(self, bar: f32, what: &str) -> bool {
        self.judge(what, &format!("at most {bar}"), self.percent() <= bar)
    }

    fn judge(self, what: &str, bar: &str, holds: bool) -> bool {
        println!(
            "{what} {:.1}% of {} (bar: {bar}%): {}",
            self.percent(),
            self.all,
            if holds { "ok" } else { "MISSED" }
        );
        holds
    }
}
