//! One vertex of the [graph](super::graph): its label and its neighbours, packed for the kernel's vectors.
//!
//! A *code* is the label of a trie edge, from 0 to 31. A set of codes is a `u32`.

/// The neighbours that are tested at once, one in each lane of a vector.
pub(super) const LANES: usize = 8;

/// The index of a vertex.
pub(super) type Vertex = u32;

/// The last vertex of a path, and the direction in which it must go on, as `vertex << DIRECTION_BITS | direction`.
///
/// Under straight-line rules each direction has a lane of its own, and the direction is the index of that lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PathEnd(pub(super) u32);

impl PathEnd {
    pub(super) const DIRECTION_BITS: u32 = 4;
    /// The direction of a path that may turn, and of a straight line that has taken no step yet.
    pub(super) const ANY_DIRECTION: u32 = LANES as u32;

    pub(super) fn new(vertex: Vertex, direction: u32) -> Self {
        Self(vertex << Self::DIRECTION_BITS | direction)
    }

    pub(super) fn start(vertex: Vertex) -> Self {
        Self::new(vertex, Self::ANY_DIRECTION)
    }

    pub(super) fn allows_lane(self, lane: usize) -> bool {
        self.forbidden_lanes()[lane] == 0
    }

    #[inline]
    pub(super) fn vertex(self) -> Vertex {
        self.0 >> Self::DIRECTION_BITS
    }

    /// Its bits with the direction cleared, ready for one of [`StepOffsets::addends`] to be added.
    #[inline]
    pub(super) fn without_direction(self) -> u32 {
        self.vertex() << Self::DIRECTION_BITS
    }

    #[inline]
    fn direction(self) -> usize {
        self.0 as usize % (1 << Self::DIRECTION_BITS)
    }

    /// The one lane of a straight line that has taken a step.
    #[inline]
    fn lane(self) -> usize {
        debug_assert!(self.direction() < LANES);
        // The `%` changes nothing, but spares the caller a bounds check.
        self.direction() % LANES
    }

    /// All ones in each lane that the path may not take.
    #[inline]
    pub(super) fn forbidden_lanes(self) -> &'static [u32; LANES] {
        // It has a row for every value of the direction's bits, so that the look-up needs no bounds check.
        static BY_DIRECTION: [[u32; LANES]; 1 << PathEnd::DIRECTION_BITS] = {
            let mut table = [[0; _]; _];
            let mut lane = 0;
            while lane < LANES {
                table[lane] = [u32::MAX; _];
                table[lane][lane] = 0;
                lane += 1;
            }
            table
        };
        &BY_DIRECTION[self.direction()]
    }
}

/// What a vertex holds: a code, a wildcard or nothing. The last two are negative.
///
/// A code is stored as `31 - code`. Shifting a trie node's set of codes left by that much answers two questions at once:
/// the top bit says whether the node has a child for the code, and the number of bits still set says which child it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Label(pub(super) i8);

impl Label {
    /// It is all ones, so that OR with it blanks any other label.
    pub(super) const NOTHING: Self = Self(-1);
    pub(super) const WILDCARD: Self = Self(-2);

    pub(super) fn of_code(code: u8) -> Self {
        Self(31 - code as i8)
    }

    /// The set of codes that the vertex can stand for.
    #[inline]
    pub(super) fn codes(self) -> u32 {
        // A table of every byte needs neither a branch nor a bounds check.
        static BY_LABEL: [u32; 256] = {
            let mut table = [0; _];
            let mut label = 0;
            while label < 32 {
                table[label] = 1 << (31 - label);
                label += 1;
            }
            table[Label::WILDCARD.0 as u8 as usize] = u32::MAX;
            table
        };
        BY_LABEL[usize::from(self.0 as u8)]
    }
}

/// A group of up to eight neighbours of one vertex. It has copies of their labels, so that one load reads them all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbours {
    /// By lane.
    pub(super) labels: [Label; LANES],
    /// In a vertex's first group, a superset of the codes that the neighbours in all its groups hold.
    pub(super) next_codes: u32,
    /// Which of the graph's [`StepOffsets`] says where these neighbours are.
    pub(super) offsets_index: u32,
}

impl Neighbours {
    /// Copies in the labels of the neighbours of `vertex`. Returns whether the vertex has another group.
    #[inline(always)]
    pub(super) fn copy_labels(&mut self, vertex: Vertex, labels: &[Label], offsets: &[StepOffsets]) -> bool {
        let offsets = &offsets[self.offsets_index as usize];
        // Branch-free: an unused lane adds 0, so it reads the vertex's own label, which the second loop blanks.
        let mut copies = [0; LANES];
        for (copy, &addend) in copies.iter_mut().zip(&offsets.addends) {
            *copy = labels[PathEnd((vertex << PathEnd::DIRECTION_BITS).wrapping_add(addend)).vertex() as usize].0;
        }
        for ((label, copy), unused) in self.labels.iter_mut().zip(copies).zip(offsets.unused) {
            *label = Label(copy | unused);
        }
        offsets.has_next_group
    }

    /// The set of codes that this group holds.
    #[inline(always)]
    pub(super) fn codes(&self) -> u32 {
        let mut codes = 0;
        for label in self.labels {
            codes |= label.codes();
        }
        codes
    }

    /// The set of codes that can follow a straight line that has taken a step.
    #[inline]
    pub(super) fn codes_ahead(&self, end: PathEnd) -> u32 {
        self.labels[end.lane()].codes()
    }
}

/// Where a group of [`Neighbours`] lie, relative to their vertex. Being relative, one can serve many vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StepOffsets {
    /// By lane, what to add (wrapping) to [`PathEnd::without_direction`] to get the end of the path one step on.
    pub(super) addends: [u32; LANES],
    /// By lane, all ones if it has no neighbour, and otherwise 0.
    pub(super) unused: [i8; LANES],
    /// Whether the vertex has another group of neighbours after this one.
    pub(super) has_next_group: bool,
}

impl StepOffsets {
    pub(super) const EMPTY: Self = Self { addends: [0; LANES], unused: [!0; LANES], has_next_group: false };
}
