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
}

const SIGNALS: usize = Signal::BareSelector as usize + 1;

/// For each signal, roughly as log odds: what agreeing earns, what differing costs, and what it costs
/// to have no such thing. Agreement earns much if another element seldom comes by it, and difference
/// costs much if a release seldom changes it.
const WEIGHTS: [[f32; 3]; SIGNALS] = [
    [30.0, 30.0, 3.0], // Marker
    [12.0, 6.0, 2.0],  // TestId
    [9.0, 1.0, 1.0],   // Id
    [7.0, 5.0, 3.0],   // Field
    [7.0, 4.0, 3.0],   // Link
    [7.0, 2.5, 2.5],   // Name
    [7.0, 2.5, 2.5],   // Text
    [4.0, 1.5, 1.0],   // Hint
    [0.3, 3.0, 4.0],   // Role
    [0.3, 2.5, 2.5],   // Tag
    [0.3, 2.0, 2.0],   // InputType
    [2.5, 0.7, 0.7],   // Classes
    [7.0, 3.5, 3.5],   // Row
    [3.0, 2.5, 2.5],   // Neighbours
    [1.8, 0.7, 0.7],   // Before
    [1.8, 0.7, 0.7],   // After
    [1.2, 0.8, 0.8],   // Section
    [2.0, 2.0, 2.0],   // Within
    [0.4, 0.0, 0.0],   // Selector
    [0.7, 0.3, 0.3],   // Left
    [0.6, 0.2, 0.2],   // Top
    [0.8, 0.6, 0.6],   // Extent
    [0.5, 0.8, 0.8],   // Size
    [0.5, 1.0, 1.0],   // Order
    [0.0, 6.0, 6.0],   // NoNeighbour
    [5.0, 0.5, 0.5],   // BareSelector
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
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness([Reading; SIGNALS]);

impl Likeness {
    pub fn set(&mut self, signal: Signal, reading: Option<Reading>) {
        self.0[signal as usize] = reading.unwrap_or_default();
    }

    pub fn agrees(&self, signal: Signal) -> bool {
        self.0[signal as usize] == Reading::Alike(SAME)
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

    pub fn score(&self) -> f32 {
        self.lead_over(&Self::default())
    }

    /// The evidence that this is the anchor's element and not that rival. What the rival had too is none.
    pub fn lead_over(&self, rival: &Self) -> f32 {
        let signals = self.0.iter().zip(rival.0).zip(WEIGHTS);
        let lead = signals.map(|((&own, rival), [earns, differing, lacking])| {
            let costs = match own {
                Reading::Unknown => return 0.0,
                Reading::Lacking => lacking,
                Reading::Alike(_) => differing,
            };
            let reached = own.digit().max(rival.digit());
            earns * f32::from(reached - rival.digit()) - costs * f32::from(SAME - reached)
        });
        lead.sum::<f32>() / f32::from(SAME)
    }
}
