//! A grid as the engines see it: a nondeterministic finite automaton, whose states are *slots* that each hold one symbol.
//!
//! A *plain* cell, which holds one symbol, is the slot of the same number. Any other tile has a *face* for each way of
//! reading it, and a face is a chain of *face slots*, numbered after the cells. The row `c qu a|o` has seven slots:
//!
//! ```text
//! slot     0   1       2       3   4   5   6
//! holds    c   (3..)   (5..)   q   u   a   o
//! cell     0   1       2       1   1   2   2        steps: 0→3, 3→4, 4→0, 4→5, 4→6, 5→3, 6→3
//! ```
//!
//! Slots 1 and 2 only point to their faces, and match nothing. Steps between slots are not stored: they are
//! worked out from the topology when asked for.

mod builder;
mod face;
mod lazy_index;
mod origins;
mod placement;
mod slot;
mod symbol_index;
#[cfg(feature = "generate")]
mod symmetry;

use std::ops::Range;
use std::sync::Arc;

#[cfg(feature = "words")]
pub(crate) use builder::AutomatonBuilder;
use lazy_index::LazyIndex;
pub(crate) use origins::Origins;
pub(crate) use placement::Placement;
pub(crate) use slot::Slot;
pub(crate) use symbol_index::SymbolIndex;
#[cfg(feature = "generate")]
pub(crate) use symmetry::Symmetry;

use super::{Cell, Interrupt, MoveSet, Movement, Stop, Topology, Way};
use crate::grid::{Path, Pos, Shape, SwappedCells};
use crate::trie::Symbol;

/// A grid and its rules, compiled: everything that an engine needs to know about them.
///
/// It is a graph whose nodes are [`Slot`]s, each labelled with one [`Symbol`]. A path on the grid spells a sequence when its
/// slots hold those symbols in order, so an engine advances by one symbol for each step and need not know about tiles of
/// several letters. The edges come from the [`Topology`], and the [`Origins`] say where a path may start and end.
///
/// Cloning is cheap: everything that grows with the grid is shared, and copied on write.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    topology: Arc<Topology>,
    contents: Arc<Contents>,
    /// By way.
    origins: [Origins; 2],
    /// Set by [`Self::with_classes`]: the slots in each class. It then takes the place of [`Contents::index`].
    classes: Option<Arc<SymbolIndex>>,
}

/// What the cells hold.
#[derive(Clone, Debug, Default)]
struct Contents {
    /// By slot: first the cells, and then the face slots.
    symbols: Vec<Symbol>,
    /// Every ordinary symbol is below this.
    symbol_count: usize,
    /// Entry `n` describes slot `cell_count + n`.
    face_slots: Vec<FaceSlot>,
    is_ambiguous: bool,
    index: LazyIndex,
}

/// A slot that holds one symbol of a face.
#[derive(Clone, Copy, Debug)]
struct FaceSlot {
    /// The cell that the tile is on.
    cell: Cell,
    /// By way, whether a path enters the face at this slot: its first going forward, and its last going backward.
    is_entrance: [bool; 2],
    placement: Placement,
}

impl FaceSlot {
    /// Whether a path going `way` may step on to this slot from another tile.
    #[inline]
    fn can_enter(&self, way: Way) -> bool {
        self.is_entrance[way as usize] && self.placement.is_enterable(way)
    }
}

/// A slot that a path can step to, with the symbol that it holds and the cell that it is on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Next {
    pub(crate) slot: Slot,
    pub(crate) symbol: Symbol,
    pub(crate) cell: Cell,
}

impl Automaton {
    /// An automaton with no slots yet: call [`Self::rebuild`] to fill it. The caller has checked that the rules fit `shape`,
    /// and that it has at most [`MAX_SLOTS`](super::MAX_SLOTS) cells.
    pub(crate) fn compile(movement: &Movement<'_>, shape: Shape, interrupt: &mut dyn Interrupt) -> Result<Self, Stop> {
        let origins = [Origins::of(movement, Way::Forward, shape), Origins::of(movement, Way::Backward, shape)];
        let topology = Topology::of(movement, shape, interrupt)?;
        Ok(Self { topology, contents: Arc::default(), origins, classes: None })
    }

    /// An automaton with the same topology and origins, and no slots.
    pub(crate) fn without_slots(&self) -> Self {
        Self {
            topology: Arc::clone(&self.topology),
            contents: Arc::default(),
            origins: self.origins.clone(),
            classes: None,
        }
    }

    /// Takes the topology and the origins of `other`, and keeps its own allocations. It must then be rebuilt.
    pub(crate) fn copy_rules_from(&mut self, other: &Self) {
        // Threads share the reference count, so it is only touched when it must be.
        if !Arc::ptr_eq(&self.topology, &other.topology) {
            self.topology = Arc::clone(&other.topology);
        }
        self.origins.clone_from(&other.origins);
    }

    #[inline]
    pub(crate) fn set_origins(&mut self, way: Way, origins: Origins) {
        self.origins[way as usize] = origins;
    }

    #[inline]
    pub(crate) fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The topology as a cache key, to be compared with [`Arc::ptr_eq`].
    #[inline]
    pub(crate) fn shared_topology(&self) -> &Arc<Topology> {
        &self.topology
    }

    /// What each slot holds.
    #[inline]
    pub(crate) fn symbols(&self) -> &[Symbol] {
        &self.contents.symbols
    }

    /// The size of the alphabet: every ordinary symbol is below this.
    #[inline]
    pub(crate) fn symbol_count(&self) -> usize {
        self.contents.symbol_count
    }

    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.contents.symbols.len()
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        let cell_count = self.topology.cell_count();
        debug_assert_eq!(cell_count + self.contents.face_slots.len(), self.slot_count(), "it is half built");
        cell_count
    }

    /// Whether no tile has faces, so that slots and cells are the same.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.contents.face_slots.is_empty()
    }

    /// Whether the same cells might spell a sequence through different faces, as `a|ab` then `b|bb` spell `abb`. An engine
    /// must then take care not to report the path twice.
    pub(crate) fn is_ambiguous(&self) -> bool {
        self.contents.is_ambiguous
    }

    /// The slots that hold each symbol. The index is built on first use.
    #[inline]
    pub(crate) fn symbol_index(&self, interrupt: &mut impl Interrupt) -> Result<&SymbolIndex, Stop> {
        match self.classes.as_deref().or_else(|| self.contents.index.get()) {
            Some(index) => Ok(index),
            None => self.contents.index.build(&self.topology, self.symbols(), self.symbol_count(), interrupt),
        }
    }

    /// The same grid, for sequences of *classes*: symbol `n` then matches the slots in the `n`th bit set of `members`,
    /// whatever they hold. The bit sets lie end to end.
    pub(crate) fn with_classes(&self, members: Vec<u64>, interrupt: &mut dyn Interrupt) -> Result<Self, Stop> {
        let classes = SymbolIndex::of_classes(&self.topology, self.symbols(), members, interrupt)?;
        Ok(Self { classes: Some(Arc::new(classes)), ..self.clone() })
    }

    /// Whether `slot`, which holds `held`, can stand for `wanted` in a sequence.
    #[inline]
    pub(crate) fn matches(&self, slot: Slot, held: Symbol, wanted: Symbol) -> bool {
        match &self.classes {
            None => held.matches(wanted),
            Some(classes) => classes.is_member(slot, wanted),
        }
    }

    /// `None` if `slot` is a cell's own slot.
    #[inline]
    fn face_slot(&self, slot: Slot) -> Option<&FaceSlot> {
        // For a cell the subtraction wraps round to a huge index, so one bounds check does both tests.
        self.contents.face_slots.get((slot as usize).wrapping_sub(self.cell_count()))
    }

    #[inline]
    pub(crate) fn cell_of(&self, slot: Slot) -> Cell {
        self.face_slot(slot).map_or(slot, |face_slot| face_slot.cell)
    }

    #[inline]
    pub(crate) fn pos_of(&self, slot: Slot) -> Pos {
        self.topology.pos_of(self.cell_of(slot))
    }

    /// Whether `slot` is the first of its face that a path going `way` meets. A cell's own slot always is.
    #[inline]
    pub(crate) fn is_entrance(&self, way: Way, slot: Slot) -> bool {
        self.face_slot(slot).is_none_or(|face_slot| face_slot.is_entrance[way as usize])
    }

    /// Whether a tile's letters begin at `slot`.
    #[inline]
    pub(crate) fn begins_tile(&self, slot: Slot) -> bool {
        self.is_entrance(Way::Forward, slot)
    }

    #[inline]
    pub(crate) fn origins(&self, way: Way) -> &Origins {
        &self.origins[way as usize]
    }

    /// Whether a search going `way` may begin on `slot`.
    #[inline]
    pub(crate) fn is_origin(&self, way: Way, slot: Slot) -> bool {
        let cell = self.cell_of(slot);
        self.is_entrance(way, slot) && self.topology.is_open(cell) && self.origins(way).contains(cell)
    }

    #[inline]
    pub(crate) fn can_start(&self, slot: Slot) -> bool {
        self.is_origin(Way::Forward, slot)
    }

    #[inline]
    pub(crate) fn can_end(&self, slot: Slot) -> bool {
        self.is_origin(Way::Backward, slot)
    }

    /// Whether [`Self::is_origin`] is known to hold for every slot, so that the test can be skipped.
    #[inline]
    pub(crate) fn is_every_slot_an_origin(&self, way: Way) -> bool {
        matches!(self.origins(way), Origins::Anywhere) && self.is_plain() && !self.topology.may_have_barred_cells()
    }

    /// Whether a set of slots fits one `u64`, and [`Topology::neighbour_masks`] gives every step between them.
    #[inline]
    pub(crate) fn is_one_word(&self) -> bool {
        self.is_plain() && self.topology.is_one_word()
    }

    /// Whether a path of `len` symbols may lie in two move sets, and so be found twice.
    pub(crate) fn move_sets_may_share_a_path(&self, len: usize) -> bool {
        // A path on one tile takes no step, and so lies in every move set. With faces, it can have any number of symbols.
        self.topology.move_sets().len() > 1 && (len <= 1 || !self.is_plain() || self.topology.may_share_steps())
    }

    /// The cells on which a search going `way` may begin, as a bitmask. The grid has at most 64 cells.
    #[inline]
    pub(crate) fn origin_mask(&self, way: Way) -> u64 {
        let open = self.topology.open_word(0);
        match self.origins(way) {
            Origins::Anywhere => open,
            Origins::Only(cells) => open & cells.iter().fold(0, |mask, cell| mask | 1 << cell),
        }
    }

    /// Visits the slots of `cells` on which a path may start, in the order of their cells.
    #[inline]
    pub(crate) fn for_each_start(&self, cells: Range<Cell>, mut visit: impl FnMut(Slot)) {
        if self.is_every_slot_an_origin(Way::Forward) {
            return cells.for_each(visit);
        }
        let mut visit_tile = |cell| self.slots_of(cell).filter(|&slot| self.can_start(slot)).for_each(&mut visit);
        match self.origins(Way::Forward) {
            Origins::Anywhere => cells.for_each(visit_tile),
            Origins::Only(starts) => {
                let first = starts.partition_point(|&cell| cell < cells.start);
                for &cell in starts[first..].iter().take_while(|&&cell| cell < cells.end) {
                    visit_tile(cell);
                }
            }
        }
    }

    /// The slots that hold the symbols of the tile on `cell`: those of all its faces, or else the cell's own.
    #[inline]
    pub(crate) fn slots_of(&self, cell: Cell) -> Range<Slot> {
        let Some(first) = self.symbols()[cell as usize].as_pointer() else { return cell..cell + 1 };
        let len = self.contents.face_slots[first..].iter().take_while(|face_slot| face_slot.cell == cell).count();
        let start = self.cell_count() + first;
        start as Slot..(start + len) as Slot
    }

    /// Looks up the symbol and the cell of `slot`, so that the first slot of a path can be treated like the later ones.
    #[inline]
    pub(crate) fn as_next(&self, slot: Slot) -> Next {
        Next { slot, symbol: self.symbols()[slot as usize], cell: self.cell_of(slot) }
    }

    /// Visits the slots one step from `slot`, whatever they hold. Holes are visited too.
    #[inline(always)]
    pub(crate) fn for_each_next(&self, way: Way, move_set: MoveSet, slot: Slot, mut visit: impl FnMut(Next)) {
        if self.is_plain() {
            let symbols = self.symbols();
            let next = |cell| Next { slot: cell, symbol: symbols[cell as usize], cell };
            self.topology.for_each_neighbour(way, move_set, slot, |cell| visit(next(cell)));
        } else {
            self.for_each_next_among_faces(way, move_set, slot, &mut visit);
        }
    }

    /// Compiled once, which keeps the callers' loops small on plain grids.
    fn for_each_next_among_faces(&self, way: Way, move_set: MoveSet, slot: Slot, visit: &mut dyn FnMut(Next)) {
        let mut visit = |slot: Slot, cell| visit(Next { slot, symbol: self.symbols()[slot as usize], cell });
        match self.face_slot(slot) {
            // The face has more symbols, so the only step is to the next of them.
            Some(current) if !current.is_entrance[way.opposite() as usize] => match way {
                Way::Forward => visit(slot + 1, current.cell),
                Way::Backward => visit(slot - 1, current.cell),
            },
            // The face is finished, and no tile may come after it going this way.
            Some(current) if !current.placement.is_enterable(way.opposite()) => {}
            _ => self.topology.for_each_neighbour(way, move_set, self.cell_of(slot), |cell| {
                for next in self.slots_of(cell) {
                    if self.face_slot(next).is_none_or(|face_slot| face_slot.can_enter(way)) {
                        visit(next, cell);
                    }
                }
            }),
        }
    }

    /// [`Self::for_each_next`], plus the own slot of each neighbouring cell that has faces.
    ///
    /// A *swap* replaces a whole tile by one symbol of the search's choice. It uses none of the tile's faces, so the path
    /// stands on the cell's own slot.
    #[inline(always)]
    pub(crate) fn for_each_next_or_swap(&self, way: Way, move_set: MoveSet, slot: Slot, mut visit: impl FnMut(Next)) {
        self.for_each_next(way, move_set, slot, &mut visit);
        if !self.is_plain() {
            self.for_each_neighbour_with_faces(way, move_set, slot, &mut visit);
        }
    }

    fn for_each_neighbour_with_faces(&self, way: Way, move_set: MoveSet, slot: Slot, visit: &mut dyn FnMut(Next)) {
        // A path may leave a face wherever one going the opposite way may enter it.
        if self.face_slot(slot).is_none_or(|current| current.can_enter(way.opposite())) {
            self.topology.for_each_neighbour(way, move_set, self.cell_of(slot), |cell| {
                if self.symbols()[cell as usize].as_pointer().is_some() {
                    visit(self.as_next(cell));
                }
            });
        }
    }

    /// The cells of a path through `slots`: one for each tile, however many symbols it gives.
    #[inline]
    pub(crate) fn cells_along(&self, slots: &[Slot]) -> impl Iterator<Item = Cell> {
        slots.iter().filter(|&&slot| self.begins_tile(slot)).map(|&slot| self.cell_of(slot))
    }

    /// The cells of the slots whose indices in `slots` are `swaps`.
    #[inline]
    pub(crate) fn swapped_cells(&self, slots: &[Slot], swaps: &[u32]) -> SwappedCells {
        swaps.iter().map(|&position| self.pos_of(slots[position as usize])).collect()
    }

    /// The public form of a path through `slots`, which is not empty.
    #[inline]
    pub(crate) fn path(&self, slots: &[Slot]) -> Path {
        if self.is_plain() {
            Path::from_fn(slots.len(), |index| self.topology.pos_of(slots[index]))
        } else {
            Path::from_search(self.cells_along(slots).map(|cell| self.topology.pos_of(cell)))
        }
    }
}
