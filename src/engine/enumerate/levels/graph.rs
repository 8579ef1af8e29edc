//! The grid as the [kernel](super) sees it: a directed graph in which each vertex holds one trie code, with adjacency
//! lists in groups of eight.
//!
//! Each *slot* (a place for one symbol: a plain cell, or one letter of a longer tile) is the vertex of the same number. A
//! trie has only 32 *codes* to label its edges with, so in a large alphabet a rare symbol is spelled with several. Its
//! slot holds the first, and the rest get *escape vertices*, which are numbered after the slots.
//!
//! For the `a` of a grid with the rows `cat` and `xo#`, where `#` is a hole, with four neighbours:
//!
//! ```text
//! lane       0     1     2      3     4 to 7
//! offset     +1    +3    -1     none  none        `StepOffsets`: what a step adds to the vertex's number
//! label      t     o     c      none  none        `Neighbours`: copies of what those vertices hold
//! ```
//!
//! Consecutive vertices with the same steps share their offsets, so a plain grid takes 16 bytes for each cell. A vertex
//! with more than eight neighbours has *overflow groups* for the rest.

use std::sync::Arc;

use super::vertex::{LANES, Label, Neighbours, PathEnd, StepOffsets, Vertex};
use crate::bits::zero;
use crate::compile::{Automaton, Interrupt, MAX_SLOTS, MoveSet, Slot, Stop, Topology, Way};
use crate::engine::enumerate::query::Outcome;
use crate::trie::{Codebook, Symbol};

/// The memory that overflow groups and offsets may take. Only a huge grid of long tiles, or with dozens of directions, needs
/// more, and is left to the sweep.
const MAX_EXTRA_BYTES: usize = 1 << 28;

/// How much work is done between checks of the deadline.
const SLOTS_PER_POLL: usize = 1 << 18;
const GROUPS_PER_POLL: usize = 1 << 11;

#[derive(Default)]
pub(super) struct CodeGraph {
    /// By vertex, its first group of neighbours.
    pub(super) neighbours: Vec<Neighbours>,
    /// All the other groups, with those of one vertex side by side.
    pub(super) overflow: Vec<Neighbours>,
    /// By vertex, the index in `overflow` of its second group. Empty if no vertex has one.
    pub(super) overflow_starts: Vec<u32>,
    pub(super) offsets: Vec<StepOffsets>,
    /// By vertex.
    pub(super) labels: Vec<Label>,
    /// For each escape vertex, the slot whose symbol it helps to spell.
    escape_slots: Vec<Slot>,
    /// The most groups that one vertex has.
    pub(super) max_groups: usize,
    pub(super) has_wildcards: bool,
    /// Whether a path must keep to one direction.
    pub(super) is_straight: bool,
    /// By vertex, an id that may come only once on a path. The first vertices of a tile's *faces* (its readings, such as
    /// the `a` and the `o` of `a|o`) share one. Empty if comparing [`PathEnd`]s is enough to detect reuse.
    pub(super) reuse_ids: Vec<u32>,
    /// Cache key, compared with `Arc::ptr_eq`: the edges suit any plain grid of this topology.
    edges_built_for: Option<Arc<Topology>>,

    // The rest is used only while the edges are built.
    /// The first groups of the escape vertices, which are appended to `neighbours` once every slot has its own.
    escape_neighbours: Vec<Neighbours>,
    /// The offsets of each group of the current vertex.
    pending_offsets: Vec<StepOffsets>,
    /// For first groups, second groups and so on, the index of the offsets last used. The next vertex can usually share
    /// them.
    last_offsets: Vec<usize>,
}

impl CodeGraph {
    /// The slot whose symbol `vertex` holds a code of.
    #[inline]
    pub(super) fn slot_of(&self, vertex: Vertex) -> Slot {
        let first_escape = self.neighbours.len() - self.escape_slots.len();
        (vertex as usize).checked_sub(first_escape).map_or(vertex, |index| self.escape_slots[index])
    }

    /// Whether there are no escape vertices.
    #[inline]
    pub(super) fn has_only_slots(&self) -> bool {
        self.escape_slots.is_empty()
    }

    /// Whether there are no overflow groups, wildcards, directions or reuse ids to take into account.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.max_groups == 1 && !self.has_wildcards && !self.is_straight && self.reuse_ids.is_empty()
    }

    /// Builds the graph of a grid. A *move set* is the steps that one path may mix. Straight-line rules have one for each
    /// direction, and each of `move_sets` then gets one lane.
    pub(super) fn load(
        &mut self,
        automaton: &Automaton,
        codebook: &Codebook,
        move_sets: &[MoveSet],
        checks_reuse: bool,
        interrupt: &mut impl Interrupt,
    ) -> Result<Outcome, Stop> {
        debug_assert!(move_sets.len() <= LANES);
        self.load_labels(automaton, codebook, interrupt)?;
        let topology = automaton.shared_topology();
        self.is_straight = topology.move_sets().len() > 1;
        // With one vertex for each cell and every move set, the edges depend on the topology alone.
        let is_cacheable =
            automaton.is_plain() && self.has_only_slots() && move_sets.len() == topology.move_sets().len();
        let is_cached = is_cacheable && self.edges_built_for.as_ref().is_some_and(|built| Arc::ptr_eq(built, topology));
        if !is_cached {
            self.edges_built_for = None;
            // A `PathEnd` has no room for more vertices than that.
            if self.labels.len() > MAX_SLOTS
                || self.build_edges(automaton, codebook, move_sets, interrupt)? == Outcome::DoesNotFit
            {
                return Ok(Outcome::DoesNotFit);
            }
            self.edges_built_for = is_cacheable.then(|| Arc::clone(topology));
        }
        self.reuse_ids.clear();
        if checks_reuse {
            self.assign_reuse_ids_if_needed(automaton);
        }
        self.copy_labels_to_neighbours(interrupt)?;
        Ok(Outcome::Finished)
    }

    /// Labels the slots, and adds the escape vertices.
    fn load_labels(
        &mut self,
        automaton: &Automaton,
        codebook: &Codebook,
        interrupt: &mut impl Interrupt,
    ) -> Result<(), Stop> {
        let symbols = automaton.symbols();
        let direct_symbols = codebook.direct_symbols();
        self.escape_slots.clear();
        self.labels.clear();
        // Most symbols are their own codes. They get a pass of their own, which is simple enough to be vectorized.
        let direct_label = |symbol: &Symbol| {
            if symbol.index() < direct_symbols { Label::of_code(symbol.0 as u8) } else { Label::NOTHING }
        };
        for (chunk_index, chunk) in symbols.chunks(SLOTS_PER_POLL).enumerate() {
            if chunk_index > 0 {
                interrupt.poll()?;
            }
            self.labels.extend(chunk.iter().map(direct_label));
        }
        self.has_wildcards = false;
        for (slot, &symbol) in symbols.iter().enumerate() {
            interrupt.poll_at(slot)?;
            if symbol.index() < direct_symbols {
                continue;
            }
            if let [first, later @ ..] = codebook.codes(symbol) {
                self.labels[slot] = Label::of_code(*first);
                for &code in later {
                    self.labels.push(Label::of_code(code));
                    self.escape_slots.push(slot as Slot);
                }
            } else if symbol == Symbol::WILDCARD {
                self.labels[slot] = Label::WILDCARD;
                self.has_wildcards = true;
            }
        }
        Ok(())
    }

    /// Gives each vertex its groups of neighbours, with their offsets but not yet their labels.
    fn build_edges(
        &mut self,
        automaton: &Automaton,
        codebook: &Codebook,
        move_sets: &[MoveSet],
        interrupt: &mut impl Interrupt,
    ) -> Result<Outcome, Stop> {
        self.neighbours.clear();
        self.neighbours.reserve(self.labels.len());
        self.escape_neighbours.clear();
        self.overflow.clear();
        self.overflow_starts.clear();
        self.offsets.clear();
        self.last_offsets.clear();
        self.max_groups = 1;
        let mut next_escape = automaton.slot_count() as Vertex;
        let mut groups_since_poll = 0;
        for (slot, &symbol) in (0..).zip(automaton.symbols()) {
            // Each code of a symbol leads only to the next, in any move set. The last one leads to the slots that follow.
            let mut vertex = slot;
            for _ in 1..codebook.codes(symbol).len() {
                let mut lanes = LaneAssigner::new(vertex, self.is_straight, &mut self.pending_offsets);
                for move_set_index in 0..move_sets.len() {
                    lanes.add(move_set_index, next_escape);
                }
                self.store_pending_groups(vertex);
                vertex = next_escape;
                next_escape += 1;
            }
            let mut lanes = LaneAssigner::new(vertex, self.is_straight, &mut self.pending_offsets);
            for (move_set_index, &move_set) in move_sets.iter().enumerate() {
                automaton.for_each_next(Way::Forward, move_set, slot, |next| lanes.add(move_set_index, next.slot));
            }
            groups_since_poll += self.pending_offsets.len();
            self.store_pending_groups(vertex);
            if groups_since_poll > GROUPS_PER_POLL {
                groups_since_poll = 0;
                interrupt.poll()?;
            }
            if size_of_val(&self.overflow[..]) + size_of_val(&self.offsets[..]) > MAX_EXTRA_BYTES {
                return Ok(Outcome::DoesNotFit);
            }
        }
        self.neighbours.append(&mut self.escape_neighbours);
        Ok(Outcome::Finished)
    }

    /// Gives `vertex` a group of neighbours for each of the pending offsets.
    #[inline]
    fn store_pending_groups(&mut self, vertex: Vertex) {
        let group_count = self.pending_offsets.len();
        let is_escape = vertex as usize >= self.labels.len() - self.escape_slots.len();
        if group_count > 1 {
            self.max_groups = self.max_groups.max(group_count);
            if self.overflow_starts.is_empty() {
                zero(&mut self.overflow_starts, self.labels.len());
            }
            self.overflow_starts[vertex as usize] = self.overflow.len() as u32;
        }
        self.last_offsets.resize(self.max_groups, usize::MAX);
        for (group_index, (&pending, last)) in self.pending_offsets.iter().zip(&mut self.last_offsets).enumerate() {
            let offsets = StepOffsets { has_next_group: group_index + 1 < group_count, ..pending };
            if self.offsets.get(*last) != Some(&offsets) {
                *last = self.offsets.len();
                self.offsets.push(offsets);
            }
            let group = Neighbours { offsets_index: *last as u32, ..Neighbours::default() };
            match group_index {
                0 if !is_escape => self.neighbours.push(group),
                0 => self.escape_neighbours.push(group),
                _ => self.overflow.push(group),
            }
        }
    }

    /// Fills `reuse_ids`, if a path could come back to a cell with another [`PathEnd`] than it had there before. That
    /// happens when a tile has several faces, and on a straight line, whose start has no direction.
    fn assign_reuse_ids_if_needed(&mut self, automaton: &Automaton) {
        // The slots of faces come after the cells, tile by tile.
        let face_slots = automaton.cell_count() as Slot..automaton.slot_count() as Slot;
        let begins_another_face =
            |slot: Slot| automaton.begins_tile(slot) && automaton.cell_of(slot) == automaton.cell_of(slot - 1);
        if self.is_straight || face_slots.skip(1).any(begins_another_face) {
            self.assign_reuse_ids(automaton);
        }
    }

    pub(super) fn assign_reuse_ids(&mut self, automaton: &Automaton) {
        self.reuse_ids.clear();
        self.reuse_ids.extend(0..self.neighbours.len() as u32);
        let face_slots = automaton.cell_count() as Slot..automaton.slot_count() as Slot;
        for slot in face_slots.filter(|&slot| automaton.begins_tile(slot)) {
            self.reuse_ids[slot as usize] = automaton.cell_of(slot);
        }
    }

    fn copy_labels_to_neighbours(&mut self, interrupt: &mut impl Interrupt) -> Result<(), Stop> {
        let labels = &self.labels[..];
        let offsets = &self.offsets[..];
        for (vertex, first_group) in (0..).zip(&mut self.neighbours) {
            interrupt.poll_at(vertex as usize)?;
            let mut has_next_group = first_group.copy_labels(vertex, labels, offsets);
            // A straight line is filtered by the one neighbour ahead, so the union of them all is not worth finding.
            first_group.next_codes = if self.is_straight { u32::MAX } else { first_group.codes() };
            let mut index = self.overflow_starts.get(vertex as usize).map_or(0, |&start| start as usize);
            while has_next_group {
                interrupt.poll_at(index)?;
                has_next_group = self.overflow[index].copy_labels(vertex, labels, offsets);
                first_group.next_codes |= self.overflow[index].codes();
                index += 1;
            }
        }
        Ok(())
    }
}

/// Puts each step from one vertex in a group and a lane.
struct LaneAssigner<'a> {
    vertex: Vertex,
    is_straight: bool,
    groups: &'a mut Vec<StepOffsets>,
    /// By move set, the steps added so far.
    step_counts: [usize; LANES],
}

impl<'a> LaneAssigner<'a> {
    #[inline]
    fn new(vertex: Vertex, is_straight: bool, groups: &'a mut Vec<StepOffsets>) -> Self {
        groups.clear();
        groups.push(StepOffsets::EMPTY);
        Self { vertex, is_straight, groups, step_counts: [0; LANES] }
    }

    /// Under straight-line rules a move set keeps to the lane of its index, and each further step of it takes another group.
    /// Otherwise there is one move set, whose steps fill the lanes in turn.
    #[inline]
    fn add(&mut self, move_set_index: usize, target: Vertex) {
        let step_index = self.step_counts[move_set_index];
        self.step_counts[move_set_index] += 1;
        let (group_index, lane, direction) = if self.is_straight {
            (step_index, move_set_index, move_set_index as u32)
        } else {
            (step_index / LANES, step_index % LANES, PathEnd::ANY_DIRECTION)
        };
        if group_index == self.groups.len() {
            self.groups.push(StepOffsets::EMPTY);
        }
        let offsets = &mut self.groups[group_index];
        offsets.addends[lane] = target.wrapping_sub(self.vertex) << PathEnd::DIRECTION_BITS | direction;
        offsets.unused[lane] = 0;
    }
}
