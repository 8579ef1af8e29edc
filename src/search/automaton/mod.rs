//! A grid as the engines see it: slots that each hold one symbol.
//!
//! A plain cell is the slot of the same number. Any other tile has *faces*, each a chain of
//! extra slots, numbered after the cells. Steps between slots are worked out when asked for.

mod index;

use std::sync::Arc;

pub(super) use index::Index;
use index::LazyIndex;

use super::Stop;
use super::meter::Meter;
use super::topology::{Cell, Pass, Topology, Way};
use crate::grid::{Path, Pos};
use crate::trie::Symbol;

pub(crate) type Slot = u32;

impl Symbol {
    /// A symbol of a sequence that no slot holds. Only a wildcard matches it.
    pub(crate) const UNKNOWN: Self = Self(Self::FACES - 1);
    /// A cell with faces holds this plus the number of its first extra.
    const FACES: u32 = 1 << 31;
    pub(crate) const WILDCARD: Self = Self(u32::MAX - 1);
    pub(crate) const HOLE: Self = Self(u32::MAX);

    /// Whether a slot that holds `self` can stand for `wanted`.
    #[inline]
    pub(crate) fn matches(self, wanted: Self) -> bool {
        self == wanted || self == Self::WILDCARD
    }

    #[inline]
    pub(crate) fn is_ordinary(self) -> bool {
        self.0 < Self::FACES
    }

    #[inline]
    fn first_extra(self) -> Option<usize> {
        (Self::FACES..Self::WILDCARD.0).contains(&self.0).then(|| (self.0 - Self::FACES) as usize)
    }
}

/// Where in a sequence a face may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    Anywhere,
    First,
    Last,
}

impl Placement {
    /// Whether a path going `way` may step on to the face from another.
    #[inline]
    pub(super) fn is_enterable(self, way: Way) -> bool {
        self != [Self::First, Self::Last][way as usize]
    }
}

#[derive(Clone, Copy, Debug)]
struct Extra {
    cell: Cell,
    /// By way, whether a path meets the face at this slot.
    is_entry: [bool; 2],
    placement: Placement,
}

/// A slot that a path can go on to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Next {
    pub(super) slot: Slot,
    pub(super) symbol: Symbol,
    pub(super) cell: Cell,
}

/// One reading of a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face<'a> {
    pub(super) first: Slot,
    pub(super) symbols: &'a [Symbol],
    pub(super) placement: Placement,
}

impl Face<'_> {
    /// The position after the face, if it can stand at `position` of `sequence`.
    pub(super) fn read(&self, sequence: &[Symbol], position: usize) -> Option<usize> {
        let end = position + self.symbols.len();
        let placed = (position == 0 || self.placement.is_enterable(Way::Forward))
            && (end == sequence.len() || self.placement.is_enterable(Way::Backward));
        let wanted = sequence.get(position..end).filter(|_| placed)?;
        self.symbols.iter().zip(wanted).all(|(held, &wanted)| held.matches(wanted)).then_some(end)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    topology: Arc<Topology>,
    /// By slot.
    symbols: Vec<Symbol>,
    extras: Vec<Extra>,
    is_ambiguous: bool,
    index: LazyIndex,
}

impl Automaton {
    /// It has no slots until it is loaded.
    pub(crate) fn new(topology: Arc<Topology>) -> Self {
        Self { topology, symbols: Vec::new(), extras: Vec::new(), is_ambiguous: false, index: LazyIndex::default() }
    }

    /// The automaton in `kept`, moved on to `topology` with its memory.
    pub(crate) fn recycle<'a>(kept: &'a mut Option<Self>, topology: &Arc<Topology>) -> &'a mut Self {
        let automaton = kept.get_or_insert_with(|| Self::new(Arc::clone(topology)));
        if !Arc::ptr_eq(&automaton.topology, topology) {
            automaton.topology = Arc::clone(topology);
        }
        automaton
    }

    /// Empties the automaton, and lends the list that must get a symbol for each cell.
    #[inline]
    pub(crate) fn load(&mut self) -> &mut Vec<Symbol> {
        self.index.reset();
        self.extras.clear();
        self.is_ambiguous = false;
        self.symbols.clear();
        &mut self.symbols
    }

    /// Replaces the symbol loaded for a cell.
    #[cfg(feature = "words")]
    pub(crate) fn set(&mut self, cell: usize, symbol: Symbol) {
        self.symbols[cell] = symbol;
    }

    #[cfg(feature = "words")]
    pub(crate) fn check_size(&self) -> Result<(), super::LimitError> {
        super::LimitError::check(super::Limit::Cells, super::topology::MAX_CELLS, self.symbols.len())
    }

    /// Gives a face to a cell that was loaded as a hole. A cell's faces are added together.
    #[cfg(feature = "words")]
    pub(crate) fn add_face(&mut self, cell: usize, symbols: &[Symbol], placement: Placement) {
        // Past this many slots, looking for a clash costs more than assuming one.
        const SCANNED: usize = 16;
        match self.symbols[cell].first_extra() {
            None => self.symbols[cell] = Symbol(Symbol::FACES + self.extras.len() as u32),
            Some(first) => {
                let clashes = |face: Face<'_>| face.symbols[0] == symbols[0];
                self.is_ambiguous |= self.extras.len() - first > SCANNED || self.faces(cell as Cell).any(clashes);
            }
        }
        self.symbols.extend(symbols);
        let extra = |place| Extra { cell: cell as Cell, is_entry: [place == 0, place == symbols.len() - 1], placement };
        self.extras.extend((0..symbols.len()).map(extra));
    }

    #[inline]
    pub(crate) fn topology(&self) -> &Arc<Topology> {
        &self.topology
    }

    #[inline]
    pub(crate) fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        self.symbols.len() - self.extras.len()
    }

    /// Whether one sequence of cells may spell a sequence in two ways, as `a|ab` then `b|bb` does.
    pub(super) fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
    }

    #[inline]
    pub(super) fn index(&self, meter: &mut Meter) -> Result<&Index, Stop> {
        self.index.get(self, meter)
    }

    #[inline]
    fn extra(&self, slot: Slot) -> Option<&Extra> {
        self.extras.get((slot as usize).wrapping_sub(self.cell_count()))
    }

    #[inline]
    pub(crate) fn cell_of(&self, slot: Slot) -> Cell {
        self.extra(slot).map_or(slot, |extra| extra.cell)
    }

    /// Whether a path going `way` meets a tile at `slot`.
    #[inline]
    pub(super) fn is_entry(&self, way: Way, slot: Slot) -> bool {
        self.extra(slot).is_none_or(|extra| extra.is_entry[way as usize])
    }

    #[inline]
    pub(super) fn can_begin(&self, way: Way, slot: Slot) -> bool {
        self.is_entry(way, slot) && self.topology.can_begin(way, self.cell_of(slot))
    }

    /// The slots of the tile on `cell`.
    #[inline]
    pub(super) fn slots_of(&self, cell: Cell) -> std::ops::Range<Slot> {
        let Some(first) = self.symbols[cell as usize].first_extra() else { return cell..cell + 1 };
        let len = self.extras[first..].iter().take_while(|extra| extra.cell == cell).count();
        let start = self.cell_count() + first;
        start as Slot..(start + len) as Slot
    }

    pub(super) fn faces(&self, cell: Cell) -> impl Iterator<Item = Face<'_>> {
        let mut slots = self.slots_of(cell);
        std::iter::from_fn(move || {
            let first = slots.start;
            let last = slots.find(|&slot| self.is_entry(Way::Backward, slot))?;
            let placement = self.extra(first).map_or(Placement::Anywhere, |extra| extra.placement);
            Some(Face { first, symbols: &self.symbols[first as usize..=last as usize], placement })
        })
    }

    /// Visits the slots one step from `slot`, holes among them.
    #[inline]
    pub(super) fn for_each_next(&self, way: Way, pass: Pass, slot: Slot, mut visit: impl FnMut(Next)) {
        if self.extras.is_empty() {
            let next = |cell| Next { slot: cell, symbol: self.symbols[cell as usize], cell };
            self.topology.for_each_neighbour(way, pass, slot, |cell| visit(next(cell)));
        } else {
            self.for_each_next_among_faces(way, pass, slot, visit);
        }
    }

    fn for_each_next_among_faces(&self, way: Way, pass: Pass, slot: Slot, mut visit: impl FnMut(Next)) {
        let mut visit = |slot: Slot, cell| visit(Next { slot, symbol: self.symbols[slot as usize], cell });
        match self.extra(slot) {
            Some(extra) if !extra.is_entry[way.opposite() as usize] => {
                visit(if way == Way::Forward { slot + 1 } else { slot - 1 }, extra.cell);
            }
            Some(extra) if !extra.placement.is_enterable(way.opposite()) => {}
            _ => self.topology.for_each_neighbour(way, pass, self.cell_of(slot), |cell| {
                let is_open = |extra: &Extra| extra.is_entry[way as usize] && extra.placement.is_enterable(way);
                self.slots_of(cell)
                    .filter(|&slot| self.extra(slot).is_none_or(is_open))
                    .for_each(|slot| visit(slot, cell));
            }),
        }
    }

    #[inline]
    pub(crate) fn pos_of(&self, slot: Slot) -> Pos {
        self.topology.shape().pos_of(self.cell_of(slot) as usize)
    }

    /// Whether a tile's letters begin at `slot`.
    #[inline]
    pub(crate) fn begins_tile(&self, slot: Slot) -> bool {
        self.is_entry(Way::Forward, slot)
    }

    /// The tiles that `slots` go through. `slots` is not empty.
    pub(crate) fn path(&self, slots: &[Slot]) -> Path {
        let mut cells = Vec::with_capacity(slots.len());
        cells.extend(slots.iter().filter(|&&slot| self.begins_tile(slot)).map(|&slot| self.pos_of(slot)));
        Path::from_search(cells)
    }
}
