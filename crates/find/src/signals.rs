//! The signals: numbers that speak for or against a control as the answer. `weights.tsv` says how much each counts. A
//! "share" is a fraction of the question's terms, each counted by its weight. Ask and journeys weigh some of the
//! same signals, each with a table of its own.
//!
//! To add a signal:
//!
//! 1. Name it in `signals!` below: above `Constant` if it is about one control.
//! 2. Set it in the `measure` function of `lexical.rs` (it compares words), `static_features.rs` (it does not depend on
//!    the question) or `embeddings.rs` (it needs the helper). It is 0 where it is not set. One about the whole
//!    question is set in `question_signals` in `lexical.rs`, and one about the leading controls in `verdict.rs`.
//! 3. Run `lab/fit.sh`, which writes `weights.tsv` anew.
//! 4. If it is reason enough to offer a control, list it in `has_evidence` in `verdict.rs`.
//! 5. Compare `find-lab score` before and after.

use std::ops::{Index, IndexMut};

macro_rules! signals {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Signal { $($(#[$doc])* $name,)* }

        /// In the order of [`Signals`].
        pub const SIGNAL_NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

signals! {
    /// The share found in the control's own words.
    OwnShare,
    /// The share found in its own words, exactly or by stem.
    ExactShare,
    /// The share found in its words, its kind or its surroundings.
    Share,
    ShareSquared,
    /// `Share`, counting too the terms that its concepts hint at.
    HintedShare,
    /// The share that its concepts hint at.
    WishShare,
    /// The shares found only in its row or card, only in its section, and only beside it.
    RecordShare, SectionShare, BesideShare,
    /// How much of its label the question mentions.
    Precision,
    WholeLabel,
    /// The weightiest known term of its label that the question lacks.
    LabelGap,
    /// `Share` and `Precision` together, and nothing unless its own words or its kind match.
    Fit, FitSquared,
    /// `Fit`, against the best on the page.
    FitOfBest,
    /// Grows with the number of terms found.
    Amount,
    /// The weightiest term in its own words, and the weightiest that the vocabulary knows.
    Strongest, StrongestKnown,
    /// The weightiest term in its own words, over the number of controls that have it; and the same for a term that no
    /// list of words knows, such as a name.
    Rarest, RarestUnheard,
    /// One term in its own words or concepts, and another around it, as in "delete the March invoice".
    OwnAndRecord, OwnAndSection, HintedAndRecord, KindAndAround,
    /// `Share`, when only its surroundings match.
    OnlyAround,
    /// For a frame that cannot be read: the most that its title, its section or its concepts hold.
    FrameShare,
    /// The share that is elsewhere on the page, and not here.
    Missed,
    /// The terms that nothing here explains: their sum, the weightiest, the weightiest that the
    /// vocabulary knows, and the weightiest that is elsewhere on the page.
    Gaps, Gap, KnownGap, PageGap,
    /// `Gaps` and `Gap`, less the terms that name what the page is about.
    GapsBesidesSubject, GapBesidesSubject,
    /// Its label matches, and the question also names something that the page never mentions.
    OwnAndUnknown,
    /// Two terms are adjacent both in the question and in its label.
    Adjacent,
    /// The question's first and last terms, in its own words.
    FirstTerm, LastTerm,
    /// It is the kind of control that was asked for, or another kind was.
    OfKind, OfOtherKind,
    /// It is the twin that "first", "second" or "last" picks out.
    InPlace,
    /// The same, among the controls that fit the question best; and one over how many those are.
    InPlaceAmongPeers, Peers,
    /// It is where the question says, or is not; and the same for its colour.
    There, Elsewhere, OfHue, OfOtherHue,
    /// Of the controls that fit best, it is furthest towards the side that was named.
    Furthest,
    /// How near it is to the landmark in "next to Export", alone and against the nearest; and whether it is that.
    Near, NearOfBest, IsLandmark,
    /// It has twins, and nothing in its record was asked for.
    UntoldTwin,
    /// How near the question is to a wish of one of its concepts.
    Wish, WishSquared, WishOfBest,

    /// The similarity of the question to its label by the sums of their word vectors, and to its label with its record
    /// and section. Each comes raw, in deviations from the page's mean, and as the distance from the page's best.
    Bag, BagDeviation, BagBehind,
    BagAround, BagAroundDeviation, BagAroundBehind,
    /// The share that its words or their vectors explain, the most that the vectors add for one term, and the weightiest
    /// term that is left.
    BagShare, BagAdds, BagGap,
    /// For a sentence: it is the first under its heading, and it has a number.
    OpensSection, HasNumber,

    IsLink, IsField, IsToggle, IsClosed, IsBehindOpener, IsInert, IsDisabled, IsCurrent, IsWordless,
    IsInProse, IsInNavigation, IsInFooter, IsInTable, HasRecord, IsFirstTwin,
    IsTab, IsInDialog, IsPictured, IsColoured, IsInView,
    /// The logarithms of its number of terms and of twins.
    Length, Twins,
    /// The logarithm of its area.
    Area,

    /// The embedding similarity of the question to its label and record. This and the next four groups come in the
    /// three forms that `Bag` does.
    Embedding, EmbeddingDeviation, EmbeddingBehind,
    /// The same for its heading, or its opener.
    SectionEmbedding, SectionDeviation, SectionBehind,
    /// For a sentence: the most that any other in its quote has.
    BesideEmbedding, BesideDeviation, BesideBehind,
    /// How far the question calls for the concepts that its label is like, on average.
    Concept, ConceptDeviation, ConceptBehind,
    /// How far the question calls for the one concept that best fits both it and the label.
    BestConcept, BestConceptDeviation, BestConceptBehind,
    /// `Embedding`, for its label alone.
    LabelEmbedding,
    /// The share that its words, concepts or embeddings explain, the weightiest term that they leave unexplained, and
    /// how much better some other control explains the terms.
    SenseShare, SenseGap, SenseMissed,
    /// Single terms against the embedding of its label: their share, the best that words did not find here, and the
    /// best that words found nowhere.
    LabelSense, LabelSenseAdds, LabelSenseAlone,
    /// The three measures above, against the embedding of its record.
    RecordSense, RecordSenseAdds, RecordSenseAlone,

    /// For a journey: how like the goal is to what usually lies behind its label, by embeddings and by word vectors.
    Scent, ScentDeviation, ScentBehind,
    BagScent, BagScentDeviation, BagScentBehind,
    /// The same for what it is hidden under.
    OpenerScent, OpenerBagScent,
    /// The share in the words of its address, their similarity to the goal, and their scent.
    AddressShare, AddressBag, AddressScent,
    /// Its label, its address or its opener names a place that most products have. The next two are how far the goal
    /// calls for that place.
    IsToSettings, IsToAccount, IsToAdmin, IsToHelp, IsToHome, IsToNew, HubScent, SettingsScent,
    /// The share of its label that is words of interfaces.
    KnownWords,
    /// The measures of an address, for the page's title, first heading and current tabs.
    PageShare, PageBag, PageScent,
    /// It leads to the site's first page, or to a page below this one.
    IsToRoot, IsBelow,
    /// The goal says "my", "this" or "add", and it leads to such a place.
    MineAndAccount, MineAndSettings, MineAndAdmin, ThisAndBelow, AddsAndNew,
    /// It is at the top right of the window, and is also a name while the goal says "my".
    IsInCorner, MineAndCorner,
    /// It is for the account, times the account's scent. It adds something, times the page's.
    AccountScent, NewAndPage,
    IsInMain,
    /// The share in its label, if the goal says "add" and the label does not.
    AddsAndOther,
    /// It may be led through, it leads to a record, it reveals other controls, and it changes something.
    IsWay, IsToRecord, IsOpener, IsHarmful,
    /// The probability that Find gives to its being right, and the log-odds that it gives to nothing here being so.
    FoundRight, FoundAbsent,

    /// Always 1. This and the later signals are equal for every control, so they only judge the best one.
    Constant,
    /// The share that is nowhere on the page.
    Unknown,
    /// The part of that which no list of words knows either: names, and other languages.
    Unheard,
    /// The shares that say where, and what kind of control.
    AskedWhere, AskedKind,
    HasLandmark,
    /// The logarithms of the question's weight and of the number of controls.
    Asked, ControlCount,
    /// How near the question is to any concept at all, by words and by embeddings.
    AnyWish, AnyConcept,
    /// The best control's score, its share of all the probability, and the logarithm of that.
    Score, Lead, LogLead,
}

/// A number for each signal: a control's values, or their weights.
#[derive(Clone, Debug)]
pub struct Signals(pub [f32; SIGNAL_NAMES.len()]);

impl Signals {
    pub fn weighed(&self, weights: &Signals) -> f32 {
        self.0.iter().zip(&weights.0).map(|(signal, weight)| signal * weight).sum()
    }

    pub(crate) fn raise(&mut self, signal: Signal, value: f32) {
        self[signal] = self[signal].max(value);
    }
}

impl Default for Signals {
    fn default() -> Self {
        Self([0.0; SIGNAL_NAMES.len()])
    }
}

impl Index<Signal> for Signals {
    type Output = f32;

    fn index(&self, signal: Signal) -> &f32 {
        &self.0[signal as usize]
    }
}

impl IndexMut<Signal> for Signals {
    fn index_mut(&mut self, signal: Signal) -> &mut f32 {
        &mut self.0[signal as usize]
    }
}
