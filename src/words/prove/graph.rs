//! The part of the template that a word through an open cell can reach, as a graph with one letter at each node.
//!
//! A path may not take a cell twice, nor, where crossing is forbidden, both diagonals of a 2x2 block. So cells and blocks are
//! *resources*, which a step claims in a bitmask. Only the 64 nearest to the open cells get a bit. Paths that break a rule further
//! away are let through, which can only raise a bound.

use super::problem::{Problem, neighbours};
use crate::compile::{Automaton, Cell, Interrupt, Placement, Slot, Stop, Way};
use crate::engine::Meter;
use crate::hash::FastMap;
use crate::search::SymbolBuffers;
use crate::trie::Symbol;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// That of the node that it leads to.
    pub(super) label: Label,
    pub(super) claims: u64,
}

/// What a word must have at a node.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// [`Graph::any_letter`] on an open cell, except for the letters of `qu`.
    pub(super) symbol: Symbol,
    /// That of the open cell whose tile begins here, or else 0. See [`Fields`](super::packing::Fields).
    pub(super) field: u8,
}

pub(super) struct Node {
    pub(super) edges: Vec<Edge>,
    pub(super) field: u8,
    pub(super) can_end: bool,
}

pub(super) struct Graph {
    /// Every path begins at node 0, which has no letter.
    pub(super) nodes: Vec<Node>,
    /// One past the alphabet.
    pub(super) any_letter: Symbol,
    /// By symbol, whether some node has it.
    pub(super) has_symbol: Vec<bool>,
    /// The resources that are the open cells.
    pub(super) open_cells: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Resource {
    Cell(Cell),
    /// By the index of its first diagonal.
    Block(usize),
}

impl Graph {
    pub(super) fn new(problem: &Problem<'_>, longest_word: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let any_letter = Symbol(problem.solver.dictionary.alphabet().letters().len() as u32);
        let automaton = load_template(problem, any_letter, meter)?;
        let topology = automaton.topology();
        let mut resources: Vec<Resource> = problem.cells.iter().map(|&place| Resource::Cell(place)).collect();
        let mut bit_of = |resource: Resource| {
            if resources.len() < 64 && !resources.contains(&resource) {
                resources.push(resource);
            }
            resources.iter().position(|&other| other == resource).map_or(0, |index| 1 << index)
        };
        let label_of = |slot: Slot| {
            let cell = problem.cells.iter().position(|&place| place == automaton.cell_of(slot));
            let field = cell.filter(|_| automaton.begins_tile(slot)).map_or(0, |cell| cell as u8 + 1);
            Label { symbol: automaton.symbols()[slot as usize], field }
        };

        // Straight rules have a move set for each direction, and a path stays within one. So each has nodes of its own.
        let move_sets = topology.move_sets();
        let slots = nearby_cells(problem, longest_word, meter)?.into_iter().flat_map(|place| automaton.slots_of(place));
        let slots: Vec<Slot> = slots.filter(|&slot| automaton.symbols()[slot as usize].is_ordinary()).collect();
        let indices: FastMap<Slot, usize> = slots.iter().copied().zip(0..).collect();
        let mut graph = Self {
            nodes: vec![Node { edges: Vec::new(), field: 0, can_end: false }],
            any_letter,
            has_symbol: vec![false; any_letter.index() + 1],
            open_cells: (1 << problem.cells.len()) - 1,
        };
        for &slot in &slots {
            let label = label_of(slot);
            let from = automaton.cell_of(slot);
            graph.has_symbol[label.symbol.index()] = true;
            for (set_index, &move_set) in move_sets.iter().enumerate() {
                meter.spend(256)?;
                if automaton.can_start(slot) {
                    let start = Edge { to: graph.nodes.len() as u32, label, claims: bit_of(Resource::Cell(from)) };
                    graph.nodes[0].edges.push(start);
                }
                let mut edges = Vec::new();
                automaton.for_each_next(Way::Forward, move_set, slot, |next| {
                    let Some(index) = indices.get(&next.slot) else { return };
                    let mut claims = if next.cell == from { 0 } else { bit_of(Resource::Cell(next.cell)) };
                    if let Some(diagonal) = topology.self_crossing_blocks().and_then(|it| it.diagonal(from, next.cell))
                    {
                        claims |= bit_of(Resource::Block(diagonal.index().min(diagonal.crossed().index())));
                    }
                    let to = (1 + index * move_sets.len() + set_index) as u32;
                    edges.push(Edge { to, label: label_of(next.slot), claims });
                });
                graph.nodes.push(Node { edges, field: label.field, can_end: automaton.can_end(slot) });
            }
        }
        Ok(graph)
    }
}

/// An open cell gets one face for all the tiles of one letter, and one for `qu`.
fn load_template(problem: &Problem<'_>, any_letter: Symbol, meter: &mut Meter) -> Result<Automaton, Stop> {
    let mut automaton = problem.rules.without_slots();
    let mut builder = automaton.rebuild();
    problem.solver.dictionary.alphabet().load(&problem.template, &mut builder, &mut SymbolBuffers::default(), meter)?;
    for &place in &problem.cells {
        builder.set_symbol(place as usize, Symbol::HOLE);
        builder.add_face(place as usize, &[any_letter], Placement::Anywhere);
        for letter in problem.tiles.iter().filter(|it| it.symbols.len() > 1 && !it.symbols.contains(&Symbol::UNKNOWN)) {
            builder.add_face(place as usize, &letter.symbols, Placement::Anywhere);
        }
    }
    Ok(automaton)
}

/// Those that can share a word with an open cell, the nearest first, by a breadth-first search.
fn nearby_cells(problem: &Problem<'_>, longest_word: usize, meter: &mut Meter) -> Result<Vec<Cell>, Stop> {
    let mut places = problem.cells.clone();
    let mut is_seen: Vec<bool> = problem.template.as_slice().iter().map(|tile| tile.is_wildcard()).collect();
    let mut expanded = 0;
    for _ in 1..longest_word {
        for index in std::mem::replace(&mut expanded, places.len())..places.len() {
            meter.poll_at(index)?;
            for other in neighbours(places[index], &problem.template, problem.rules.topology()) {
                if !std::mem::replace(&mut is_seen[other as usize], true) {
                    places.push(other);
                }
            }
        }
    }
    Ok(places)
}
