//! The features by which an element is compared with an anchor, and their weights.

/// Saved anchors list their lookalikes' similarities in this order, so a new feature goes last.
#[derive(Clone, Copy)]
pub(super) enum Feature {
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
    LandmarksBefore,
    LandmarksAfter,
    /// Its home has the same left edge and width.
    HomeAcross,
    HomeTop,
    /// The tags above it are the same.
    Above,
    /// The tags inside it are the same.
    Inside,
    /// The tags in its home are the same.
    Beside,
    Depth,
    /// The nearest of its neighbours, alone.
    Nearest,
    /// It has every word that it had, and perhaps more.
    AllWords,
    Children,
    /// Its row is near the same place in its list.
    RowPlace,
    /// It is near the same place among its twins.
    TwinRank,
    Width,
    ParentTag,
}

const FEATURES: usize = Feature::ParentTag as usize + 1;

/// For each feature, as log odds: what agreeing earns, what agreeing fully earns on top, what differing costs, what
/// it costs to have no such thing, and how much it adds to the distance from a lookalike. They are fitted, as
/// `docs/dev/anchors.md` tells. A marker outweighs all the rest.
const WEIGHTS: [[f32; 5]; FEATURES] = [
    [400.0, 0.0, 400.0, 1.1, 0.0], // Marker
    [12.0, 2.0, 2.5, 0.8, 0.0],    // TestId
    [2.2, 0.4, 0.7, 0.2, 0.4],     // Id
    [1.6, 0.3, 3.4, 1.1, 0.3],     // Field
    [3.2, 1.9, 3.6, 1.3, 0.4],     // Link
    [1.6, 0.0, 1.4, 0.9, 0.1],     // Name
    [2.1, 0.0, 1.0, 0.9, 0.0],     // Text
    [2.2, 1.3, 3.3, 1.1, 0.1],     // Hint
    [0.2, 0.2, 3.8, 1.0, 0.9],     // Role
    [1.7, 0.8, 6.1, 1.5, 1.0],     // Tag
    [0.1, 0.0, 1.3, 0.0, 0.4],     // InputType
    [0.7, 1.6, 0.5, 0.3, 0.4],     // Classes
    [4.3, 1.7, 1.9, 1.3, 1.2],     // Row
    [3.7, 0.5, 2.9, 0.9, 0.7],     // Neighbours
    [0.3, 0.3, 0.4, 0.3, 0.0],     // Before
    [0.1, 0.3, 0.4, 0.3, 0.0],     // After
    [2.4, 1.8, 0.0, 0.3, 0.2],     // Section
    [1.5, 2.3, 1.8, 0.8, 0.4],     // Within
    [0.0, 0.0, 0.0, 0.0, 0.0],     // Selector
    [0.7, 0.4, 0.1, 0.1, 0.2],     // Left
    [0.1, 0.3, 0.0, 0.1, 0.3],     // Top
    [0.3, 0.0, 1.2, 0.2, 0.9],     // Extent
    [0.7, 0.0, 0.8, 0.3, 1.0],     // Size
    [0.0, 0.0, 0.9, 0.4, 0.8],     // Order
    [0.0, 0.0, 4.2, 3.8, 0.2],     // NoNeighbour
    [2.2, 0.5, 0.2, 0.2, 0.0],     // BareSelector
    [0.1, 0.1, 0.1, 0.1, 0.0],     // Gap
    [0.6, 0.0, 0.0, 0.5, 0.0],     // Peers
    [0.1, 0.0, 0.8, 0.1, 0.0],     // Twins
    [0.0, 0.0, 0.0, 0.1, 0.4],     // Place
    [0.0, 0.0, 0.0, 0.1, 0.3],     // TwinPlace
    [0.6, 0.0, 0.0, 0.2, 0.5],     // LandmarksBefore
    [1.7, 0.0, 1.4, 0.2, 0.7],     // LandmarksAfter
    [0.7, 1.2, 1.0, 0.2, 0.1],     // HomeAcross
    [1.6, 0.1, 1.3, 0.2, 0.2],     // HomeTop
    [1.8, 1.5, 5.6, 0.2, 1.1],     // Above
    [0.3, 0.1, 1.0, 0.2, 1.1],     // Inside
    [2.5, 2.2, 1.3, 0.2, 0.5],     // Beside
    [1.5, 2.5, 2.8, 0.2, 1.2],     // Depth
    [0.7, 1.6, 0.9, 0.2, 0.3],     // Nearest
    [2.2, 2.0, 0.2, 0.2, 0.3],     // AllWords
    [1.1, 1.3, 1.9, 0.1, 1.1],     // Children
    [1.5, 0.0, 1.6, 0.6, 0.9],     // RowPlace
    [1.3, 0.0, 0.6, 0.1, 0.8],     // TwinRank
    [0.0, 1.6, 0.7, 0.1, 0.6],     // Width
    [0.0, 0.0, 1.6, 0.1, 0.8],     // ParentTag
];

/// Full agreement, as a digit.
const SAME: u8 = 9;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Agreement {
    /// The anchor has no value for the feature.
    #[default]
    Unknown,
    /// The element has no value for the feature.
    Lacking,
    Alike(u8),
}

impl Agreement {
    /// From a share between 0 and 1.
    pub fn of(share: f32) -> Self {
        Self::Alike((share.clamp(0.0, 1.0) * f32::from(SAME)).round() as u8)
    }

    fn digit(self) -> u8 {
        if let Self::Alike(digit) = self { digit } else { 0 }
    }
}

/// How like an anchor one element is, feature by feature.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Similarity([Agreement; FEATURES]);

impl Default for Similarity {
    fn default() -> Self {
        Self([Agreement::Unknown; FEATURES])
    }
}

impl Similarity {
    pub fn set(&mut self, feature: Feature, agreement: Option<Agreement>) {
        self.0[feature as usize] = agreement.unwrap_or_default();
    }

    pub fn agrees(&self, feature: Feature) -> bool {
        self.0[feature as usize] == Agreement::Alike(SAME)
    }

    /// As a share from 0 to 1, if the anchor says.
    pub fn share(&self, feature: Feature) -> Option<f32> {
        let agreement = self.0[feature as usize];
        (agreement != Agreement::Unknown).then(|| f32::from(agreement.digit()) / f32::from(SAME))
    }

    pub fn to_digits(self) -> String {
        self.0.iter().map(|agreement| char::from(b'0' + agreement.digit())).collect()
    }

    pub fn from_digits(digits: &str) -> Self {
        let mut similarity = Self::default();
        for (agreement, digit) in similarity.0.iter_mut().zip(digits.chars()) {
            *agreement = digit.to_digit(10).map_or(Agreement::Unknown, |digit| Agreement::Alike(digit as u8));
        }
        similarity
    }

    /// What the anchor's own element would have, had nothing changed.
    pub fn at_best(self) -> Self {
        Self(self.0.map(|agreement| if agreement == Agreement::Unknown { agreement } else { Agreement::Alike(SAME) }))
    }

    /// Clears the features that count elements, since every count changes once the anchor's element has gone.
    pub fn without_counts(mut self) -> Self {
        self.set(Feature::Peers, None);
        self.set(Feature::Twins, None);
        self
    }

    /// The lead over a baseline element, which is of the right kind and has nothing else in common with the anchor.
    pub fn score(&self) -> f32 {
        let mut baseline = Self::default();
        for feature in [Feature::Role, Feature::Tag, Feature::InputType, Feature::NoNeighbour] {
            baseline.set(feature, Some(Agreement::Alike(SAME)));
        }
        let misfit = Self(std::array::from_fn(|at| {
            if baseline.0[at] == Agreement::Unknown { Agreement::Unknown } else { self.0[at] }
        }));
        self.lead_over(&baseline) - misfit.weigh(&Self::default())[1]
    }

    /// What this element earns on the features where it agrees better than a lookalike.
    pub fn gain_over(&self, lookalike: &Self) -> f32 {
        self.weigh(lookalike)[0]
    }

    /// The evidence that this is the anchor's element and not that lookalike. Agreement that both share counts for
    /// nothing.
    pub fn lead_over(&self, lookalike: &Self) -> f32 {
        let [earned, lost] = self.weigh(lookalike);
        earned - lost
    }

    /// The evidence that this is not that lookalike. A lookalike keeps no counts, so they weigh nothing.
    pub fn distance(&self, lookalike: &Self) -> f32 {
        let known = self.0.iter().zip(lookalike.0).zip(WEIGHTS).filter(|((own, _), _)| **own != Agreement::Unknown);
        let apart =
            known.map(|((own, lookalike), [.., weight])| weight * f32::from(own.digit().abs_diff(lookalike.digit())));
        apart.sum::<f32>() / f32::from(SAME)
    }

    fn weigh(&self, lookalike: &Self) -> [f32; 2] {
        let features = self.0.iter().zip(lookalike.0).zip(WEIGHTS);
        let sums =
            features.fold([0.0; 2], |[earned, lost], ((&own, lookalike), [earns, exact, differing, lacking, _])| {
                let costs = match own {
                    Agreement::Unknown => return [earned, lost],
                    Agreement::Lacking => lacking,
                    Agreement::Alike(_) => differing,
                };
                let reached = own.digit().max(lookalike.digit());
                let bonus = if reached == SAME && lookalike.digit() < SAME { exact * f32::from(SAME) } else { 0.0 };
                [
                    earned + bonus + earns * f32::from(reached - lookalike.digit()),
                    lost + costs * f32::from(SAME - reached),
                ]
            });
        sums.map(|sum| sum / f32::from(SAME))
    }
}
