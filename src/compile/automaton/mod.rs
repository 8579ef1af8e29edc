//! A grid as the engines see it: *slots* that each hold one symbol.
//!
//! A plain cell is the slot of the same number. Any other tile has *faces*, each a chain of *extra* slots,
//! numbered after the cells. The row `c qu a|o` has seven slots:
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
mod index;
mod lazy_index;
mod origins;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use builder::AutomatonBuilder;
use face::Face;
pub(crate) use face::Placement;
pub(crate) use index::SymbolIndex;
use lazy_index::LazyIndex;
pub(crate) use origins::Origins;

use super::{Cell, Interrupt, MoveSet, Movement, Stop, Topology, Way};
use crate::grid::{Path, Pos, Shape, SwappedCells};
use crate::trie::Symbol;

pub(crate) type Slot = u32;

impl Symbol {
    /// A symbol of a sequence that no slot holds. Only a wildcard matches it.
    pub(crate) const UNKNOWN: Self = Self(Self::FIRST_POINTER - 1);
    /// From here up to the wildcard, a symbol points to a cell's first extra.
    const FIRST_POINTER: u32 = 1 << 31;
    pub(crate) const WILDCARD: Self = Self(u32::MAX - 1);
    pub(crate) const HOLE: Self = Self(u32::MAX);

    /// Whether a slot that holds `self` can stand for `wanted`.
    #[inline]
    pub(crate) fn matches(self, wanted: Self) -> bool {
        self == wanted || self == Self::WILDCARD
    }

    /// Whether it is no wildcard, hole or pointer.
    #[inline]
    pub(crate) fn is_ordinary(self) -> bool {
        self.0 < Self::FIRST_POINTER
    }

    fn pointer_to(extra: usize) -> Self {
        Self(Self::FIRST_POINTER + extra as u32)
    }

    /// The extra that it points to, if it is a pointer.
    #[inline]
    fn first_extra(self) -> Option<usize> {
        (Self::FIRST_POINTER..Self::WILDCARD.0).contains(&self.0).then(|| (self.0 - Self::FIRST_POINTER) as usize)
    }
}

#[derive(Clone, Copy, Debug)]
struct Extra {
    cell: Cell,
    /// By way, whether a path meets the face at this slot.
    is_entrance: [bool; 2],
    placement: Placement,
}

/// A slot that a path can go on to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Next {
    pub(crate) slot: Slot,
    pub(crate) symbol: Symbol,
    pub(crate) cell: Cell,
}

/// What the cells hold.
#[derive(Clone, Debug, Default)]
struct Slots {
    symbols: Vec<Symbol>,
    /// Every ordinary symbol is below this.
    symbol_count: usize,
    extras: Vec<Extra>,
    is_ambiguous: bool,
    index: LazyIndex,
}

/// Clones share everything that grows with the grid.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    topology: Arc<Topology>,
    slots: Arc<Slots>,
    /// By way.
    origins: [Origins; 2],
    /// If a sequence's symbols are classes, their members. It then stands in for the index of the slots.
    classes: Option<Arc<SymbolIndex>>,
}

impl Automaton {
    /// The rules fit `shape`, which has at most [`MAX_SLOTS`](super::MAX_SLOTS) cells. The automaton has no slots until
    /// it is [rebuilt](Self::rebuild).
    pub(crate) fn compile(movement: &Movement<'_>, shape: Shape, interrupt: &mut dyn Interrupt) -> Result<Self, Stop> {
        let origins = [Origins::of(movement, Way::Forward, shape), Origins::of(movement, Way::Backward, shape)];
        Ok(Self { topology: Topology::of(movement, shape, interrupt)?, slots: Arc::default(), origins, classes: None })
    }

    /// One with the same topology and origins, and no slots.
    pub(crate) fn without_slots(&self) -> Self {
        Self {
            topology: Arc::clone(&self.topology),
            slots: Arc::default(),
            origins: self.origins.clone(),
            classes: None,
        }
    }

    /// Takes the topology and the origins of `other`, keeping its own memory. It must then be rebuilt.
    pub(crate) fn move_like(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.topology, &other.topology) {
            self.topology = Arc::clone(&other.topology);
        }
        self.origins.clone_from(&other.origins);
    }

    pub(crate) fn set_origins(&mut self, way: Way, origins: Origins) {
        self.origins[way as usize] = origins;
    }

    #[inline]
    pub(crate) fn topology(&self) -> &Topology {
        &self.topology
    }

    /// For knowing the topology again.
    #[inline]
    pub(crate) fn shared_topology(&self) -> &Arc<Topology> {
        &self.topology
    }

    /// By slot.
    #[inline]
    pub(crate) fn symbols(&self) -> &[Symbol] {
        &self.slots.symbols
    }

    /// Every ordinary symbol is below this.
    #[inline]
    pub(crate) fn symbol_count(&self) -> usize {
        self.slots.symbol_count
    }

    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.slots.symbols.len()
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        debug_assert_eq!(self.topology.cell_count() + self.slots.extras.len(), self.slot_count(), "it is half built");
        self.topology.cell_count()
    }

    /// Whether every slot is a cell.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.slots.extras.is_empty()
    }

    /// Whether one sequence of cells may spell a sequence in two ways, as `a|ab` then `b|bb` does.
    pub(crate) fn is_ambiguous(&self) -> bool {
        self.slots.is_ambiguous
    }

    #[inline]
    pub(crate) fn symbol_index(&self, interrupt: &mut impl Interrupt) -> Result<&SymbolIndex, Stop> {
        self.classes.as_deref().map_or_else(|| self.slots.index.get(self, interrupt), Ok)
    }

    /// The same grid, for sequences whose symbol `n` stands for the slots in the `n`th of `rows`.
    pub(crate) fn with_classes(&self, rows: Vec<u64>, interrupt: &mut dyn Interrupt) -> Result<Self, Stop> {
        Ok(Self { classes: Some(Arc::new(SymbolIndex::of_classes(self, rows, interrupt)?)), ..self.clone() })
    }

    /// Whether `slot`, which holds `held`, can stand for `wanted` in a sequence.
    #[inline]
    pub(crate) fn matches(&self, slot: Slot, held: Symbol, wanted: Symbol) -> bool {
        match &self.classes {
            None => held.matches(wanted),
            Some(classes) => classes.is_member(slot, wanted),
        }
    }

    #[inline]
    fn extra(&self, slot: Slot) -> Option<&Extra> {
        self.slots.extras.get((slot as usize).wrapping_sub(self.cell_count()))
    }

    #[inline]
    pub(crate) fn cell_of(&self, slot: Slot) -> Cell {
        self.extra(slot).map_or(slot, |extra| extra.cell)
    }

    #[inline]
    pub(crate) fn pos_of(&self, slot: Slot) -> Pos {
        self.topology.pos_of(self.cell_of(slot))
    }

    /// Whether a path going `way` meets a tile at `slot`.
    #[inline]
    pub(crate) fn is_entrance(&self, way: Way, slot: Slot) -> bool {
        self.extra(slot).is_none_or(|extra| extra.is_entrance[way as usize])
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

    /// Whether a path going `way` may begin on `slot`.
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

    /// Whether [`Self::is_origin`] holds for every slot, so that it need not be asked.
    #[inline]
    pub(crate) fn is_every_slot_an_origin(&self, way: Way) -> bool {
        matches!(self.origins(way), Origins::Anywhere) && self.is_plain() && !self.topology.has_barred_cells()
    }

    /// Whether a set of slots is one machine word, and a step from such a set is a table look-up.
    #[inline]
    pub(crate) fn is_one_word(&self) -> bool {
        self.is_plain() && self.topology.is_one_word()
    }

    /// Whether a path of `len` symbols may lie in two move sets, and so be found twice.
    pub(crate) fn move_sets_may_share_a_path(&self, len: usize) -> bool {
        // A path on one tile takes no step, and so lies in every move set.
        self.topology.move_sets().len() > 1 && (len <= 1 || !self.is_plain() || self.topology.may_share_steps())
    }

    /// The cells on which a path going `way` may begin, on a grid of at most 64.
    #[inline]
    pub(crate) fn origin_mask(&self, way: Way) -> u64 {
        let open = self.topology.open_word(0);
        match self.origins(way) {
            Origins::Anywhere => open,
            Origins::Only(cells) => open & cells.iter().fold(0, |mask, cell| mask | 1 << cell),
        }
    }

    /// Visits the slots on which a path may start, among those of `cells`, in the order of their cells.
    #[inline]
    pub(crate) fn for_each_start(&self, cells: Range<Cell>, mut visit: impl FnMut(Slot)) {
        if self.is_every_slot_an_origin(Way::Forward) {
            return cells.for_each(visit);
        }
        let mut visit_tile = |cell| self.slots_of(cell).filter(|&slot| self.can_start(slot)).for_each(&mut visit);
        match self.origins(Way::Forward) {
            Origins::Anywhere => cells.for_each(visit_tile),
            Origins::Only(starts) => {
                let later = &starts[starts.partition_point(|&cell| cell < cells.start)..];
                later.iter().take_while(|&&cell| cell < cells.end).for_each(|&cell| visit_tile(cell));
            }
        }
    }

    /// The slots of the tile on `cell`.
    #[inline]
    pub(crate) fn slots_of(&self, cell: Cell) -> Range<Slot> {
        let Some(first) = self.symbols()[cell as usize].first_extra() else { return cell..cell + 1 };
        let len = self.slots.extras[first..].iter().take_while(|extra| extra.cell == cell).count();
        let start = self.cell_count() + first;
        start as Slot..(start + len) as Slot
    }

    pub(crate) fn faces(&self, cell: Cell) -> impl Iterator<Item = Face<'_>> {
        let mut slots = self.slots_of(cell);
        std::iter::from_fn(move || {
            let first = slots.start;
            let last = slots.find(|&slot| self.is_entrance(Way::Backward, slot))?;
            let placement = self.extra(first).map_or(Placement::Anywhere, |extra| extra.placement);
            Some(Face { automaton: self, first, symbols: &self.symbols()[first as usize..=last as usize], placement })
        })
    }

    /// `slot`, as the first of a path.
    #[inline]
    pub(crate) fn as_next(&self, slot: Slot) -> Next {
        Next { slot, symbol: self.symbols()[slot as usize], cell: self.cell_of(slot) }
    }

    /// Visits the slots one step from `slot`, holes among them.
    #[inline(always)]
    pub(crate) fn for_each_next(&self, way: Way, move_set: MoveSet, slot: Slot, mut visit: impl FnMut(Next)) {
        if self.is_plain() {
            let symbols = self.symbols();
            let next = |cell| Next { slot: cell, symbol: symbols[cell as usize], cell };
            self.topology.for_each_neighbour(way, move_set, slot, |cell| visit(next(cell)));
        } else {
            self.for_each_next_among_faces(way, move_set, slot, visit);
        }
    }

    #[inline(never)]
    fn for_each_next_among_faces(&self, way: Way, move_set: MoveSet, slot: Slot, mut visit: impl FnMut(Next)) {
        let mut visit = |slot: Slot, cell| visit(Next { slot, symbol: self.symbols()[slot as usize], cell });
        match self.extra(slot) {
            Some(extra) if !extra.is_entrance[way.opposite() as usize] => match way {
                Way::Forward => visit(slot + 1, extra.cell),
                Way::Backward => visit(slot - 1, extra.cell),
            },
            Some(extra) if !extra.placement.is_enterable(way.opposite()) => {}
            _ => self.topology.for_each_neighbour(way, move_set, self.cell_of(slot), |cell| {
                let is_open = |extra: &Extra| extra.is_entrance[way as usize] && extra.placement.is_enterable(way);
                let entrances = self.slots_of(cell).filter(|&slot| self.extra(slot).is_none_or(is_open));
                entrances.for_each(|slot| visit(slot, cell));
            }),
        }
    }

    /// [`Self::for_each_next`], and also the own slot of each next cell that has faces, which a swap stands on.
    #[inline(always)]
    pub(crate) fn for_each_next_or_swap(&self, way: Way, move_set: MoveSet, slot: Slot, mut visit: impl FnMut(Next)) {
        self.for_each_next(way, move_set, slot, &mut visit);
        let back = way.opposite();
        let leaves_tile = |extra: &Extra| extra.is_entrance[back as usize] && extra.placement.is_enterable(back);
        if !self.is_plain() && self.extra(slot).is_none_or(leaves_tile) {
            self.topology.for_each_neighbour(way, move_set, self.cell_of(slot), |cell| {
                if self.symbols()[cell as usize].first_extra().is_some() {
                    visit(self.as_next(cell));
                }
            });
        }
    }

    /// The cells of the tiles that `slots` go through.
    #[inline]
    pub(crate) fn cells_along(&self, slots: &[Slot]) -> impl Iterator<Item = Cell> {
        slots.iter().filter(|&&slot| self.begins_tile(slot)).map(|&slot| self.cell_of(slot))
    }

    /// The cells at the positions `swaps` of `slots`.
    #[inline]
    pub(crate) fn swapped_cells(&self, slots: &[Slot], swaps: &[u32]) -> SwappedCells {
        swaps.iter().map(|&position| self.pos_of(slots[position as usize])).collect()
    }

    /// The tiles that `slots` go through. `slots` is not empty.
    #[inline]
    pub(crate) fn path(&self, slots: &[Slot]) -> Path {
        if self.is_plain() {
            Path::from_fn(slots.len(), |place| self.topology.pos_of(slots[place]))
        } else {
            Path::from_search(self.cells_along(slots).map(|cell| self.topology.pos_of(cell)))
        }
    }
}
