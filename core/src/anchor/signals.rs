//! The signals, their weights, and the sum that weighs an element against a rival.

/// Saved anchors list their rivals' likenesses in this order, so a new signal goes last.
#[derive(Clone, Copy)]
pub(super) enum Signal {
    Marker,
    TestId,
    Id,
    Field,
    Link,
    Name,
    Text,
    Hint,
    Role,
    Tag,
    InputType,
    Classes,
    Row,
    Neighbours,
    Before,
    After,
    Section,
    Within,
    Selector,
    Left,
    Top,
    Extent,
    Size,
    Order,
    /// It does not bear the words of something that used to be beside the anchor's element.
    NoNeighbour,
    /// A selector that came with no other account of the markup.
    BareSelector,
    /// The phrases on both sides are the same, which they are not for a sibling that slid into its place.
    Gap,
    /// Its list has as many of its kind as before, so none has gone.
    Peers,
    /// It has as many twins as before.
    Twins,
    /// It has the same place in its list, counted from either end.
    Place,
    /// It has the same place among its twins, counted from either end.
    TwinPlace,
}

const SIGNALS: usize = Signal::TwinPlace as usize + 1;

/// For each signal, roughly as log odds: what agreeing earns, what differing costs, and what it costs
/// to have no such thing. Agreement earns much if another element seldom comes by it, and difference
/// costs much if a release seldom changes it. A marker outweighs all the rest together.
const WEIGHTS: [[f32; 3]; SIGNALS] = [
    [200.0, 200.0, 3.0], // Marker
    [25.0, 6.0, 2.0],    // TestId
    [9.6, 0.9, 1.4],     // Id
    [7.0, 5.0, 3.0],     // Field
    [7.0, 4.0, 3.0],     // Link
    [9.2, 1.1, 2.5],     // Name
    [5.6, 1.3, 2.5],     // Text
    [4.8, 1.2, 1.0],     // Hint
    [6.0, 4.0, 5.0],     // Role
    [5.0, 4.0, 4.0],     // Tag
    [5.0, 2.0, 2.0],     // InputType
    [1.6, 0.6, 0.7],     // Classes
    [10.8, 4.5, 3.5],    // Row
    [13.1, 7.9, 2.5],    // Neighbours
    [2.4, 0.5, 0.7],     // Before
    [2.0, 0.4, 0.7],     // After
    [3.2, 0.8, 0.8],     // Section
    [5.5, 4.9, 2.0],     // Within
    [0.3, 0.0, 0.0],     // Selector
    [1.7, 0.3, 0.3],     // Left
    [3.6, 0.2, 0.2],     // Top
    [3.7, 0.7, 0.6],     // Extent
    [2.4, 2.9, 0.8],     // Size
    [0.4, 0.5, 1.0],     // Order
    [2.0, 10.0, 10.0],   // NoNeighbour
    [7.0, 0.5, 0.5],     // BareSelector
    [0.7, 0.2, 0.2],     // Gap
    [0.8, 0.4, 0.4],     // Peers
    [0.5, 0.4, 0.4],     // Twins
    [1.2, 0.2, 0.3],     // Place
    [2.2, 0.2, 0.3],     // TwinPlace
];

/// Full agreement, as a digit.
const SAME: u8 = 9;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Reading {
    /// The anchor does not say.
    #[default]
    Unknown,
    /// The element has no such thing.
    Lacking,
    Alike(u8),
}

impl Reading {
    /// From a share between 0 and 1.
    pub fn of(share: f32) -> Self {
        Self::Alike((share.clamp(0.0, 1.0) * f32::from(SAME)).round() as u8)
    }

    fn digit(self) -> u8 {
        if let Self::Alike(digit) = self { digit } else { 0 }
    }
}

/// How like an anchor one element is, signal by signal.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Likeness([Reading; SIGNALS]);

impl Likeness {
    pub fn set(&mut self, signal: Signal, reading: Option<Reading>) {
        self.0[signal as usize] = reading.unwrap_or_default();
    }

    pub fn agrees(&self, signal: Signal) -> bool {
        self.0[signal as usize] == Reading::Alike(SAME)
    }

    /// As a share from 0 to 1, if the anchor says.
    pub fn share(&self, signal: Signal) -> Option<f32> {
        let reading = self.0[signal as usize];
        (reading != Reading::Unknown).then(|| f32::from(reading.digit()) / f32::from(SAME))
    }

    pub fn to_digits(self) -> String {
        self.0.iter().map(|reading| char::from(b'0' + reading.digit())).collect()
    }

    pub fn from_digits(digits: &str) -> Self {
        let mut likeness = Self::default();
        for (reading, digit) in likeness.0.iter_mut().zip(digits.chars()) {
            *reading = digit.to_digit(10).map_or(Reading::Unknown, |digit| Reading::Alike(digit as u8));
        }
        likeness
    }

    /// What the anchor's own element would have, had nothing changed.
    pub fn at_best(self) -> Self {
        Self(self.0.map(|reading| if reading == Reading::Unknown { reading } else { Reading::Alike(SAME) }))
    }

    /// As it would be once the anchor's element had gone, which changes every count.
    pub fn left_behind(mut self) -> Self {
        self.set(Signal::Peers, None);
        self.set(Signal::Twins, None);
        self
    }

    /// Its lead over an element that is of the right kind and has nothing else in common.
    pub fn score(&self) -> f32 {
        let mut stranger = Self::default();
        for signal in [Signal::Role, Signal::Tag, Signal::InputType, Signal::NoNeighbour] {
            stranger.set(signal, Some(Reading::Alike(SAME)));
        }
        let misfit =
            Self(std::array::from_fn(
                |at| if stranger.0[at] == Reading::Unknown { Reading::Unknown } else { self.0[at] },
            ));
        self.lead_over(&stranger) - misfit.weigh(&Self::default())[1]
    }

    /// What it has that a rival has not.
    pub fn gain_over(&self, rival: &Self) -> f32 {
        self.weigh(rival)[0]
    }

    /// The evidence that this is the anchor's element and not that rival. What the rival had too is none.
    pub fn lead_over(&self, rival: &Self) -> f32 {
        let [earned, lost] = self.weigh(rival);
        earned - lost
    }

    fn weigh(&self, rival: &Self) -> [f32; 2] {
        let signals = self.0.iter().zip(rival.0).zip(WEIGHTS);
        let sums = signals.fold([0.0; 2], |[earned, lost], ((&own, rival), [earns, differing, lacking])| {
            let costs = match own {
                Reading::Unknown => return [earned, lost],
                Reading::Lacking => lacking,
                Reading::Alike(_) => differing,
            };
            let reached = own.digit().max(rival.digit());
            [earned + earns * f32::from(reached - rival.digit()), lost + costs * f32::from(SAME - reached)]
        });
        sums.map(|sum| sum / f32::from(SAME))
    }
}
