//! Makes a [`Graph`] from the compiled rules.
//!
//! A [`MoveSet`] is the steps that one path may mix. Most of its steps are stored as [`Shift`]s: an offset to add to a cell's
//! number, with a bit for each cell that has that step. The rest are *irregular*, and must be asked for cell by cell.

use hashbrown::HashTable;

use super::{Graph, Role};
use crate::bits::ones_at;
use crate::compile::{Automaton, Cell, MoveSet, Shift, Stop, Way};
use crate::engine::Meter;
use crate::engine::support::{Lists, Node, reserve};
use crate::hash::fast_hash;
use crate::sort::sort_by_key;

fn role_of(automaton: &Automaton, cell: Cell) -> Role {
    Role {
        is_start: automaton.origins(Way::Forward).contains(cell),
        is_end: automaton.origins(Way::Backward).contains(cell),
    }
}

impl Graph {
    /// The open cells, and the steps of one move set.
    pub(crate) fn new(automaton: &Automaton, move_set: MoveSet, meter: &mut Meter) -> Result<Self, Stop> {
        let topology = automaton.topology();
        // In order of offset, so that each cell's edges come out sorted.
        let mut shifts: Vec<Shift<'_>> = topology.shifts(Way::Forward, move_set).collect();
        sort_by_key(&mut shifts, |shift| shift.offset.abs_diff(i32::MIN).into());
        let open_count = topology.open_count();
        let mut cells = Vec::with_capacity(open_count);
        let mut roles = Vec::with_capacity(open_count);
        // At first an edge is the cell that it leads to, not the node.
        let mut edges = Lists::with_capacity(open_count, 0);
        // For each shift, its bits for the current 64 cells, and its offset.
        let mut shift_words = Vec::new();
        for word_index in 0..topology.cell_count().div_ceil(64) {
            let open = topology.open_word(word_index);
            meter.spend(1 + open.count_ones() as usize * (1 + shifts.len() / 2))?;
            let mut len = edges.items.len();
            if topology.has_irregular_steps() {
                for cell in ones_at(word_index, open) {
                    topology.for_each_neighbour(Way::Forward, move_set, cell, |to| edges.items.push(to));
                    edges.items[len..].sort_unstable();
                    len = edges.items.len();
                    edges.end_list_at(len);
                }
            } else {
                shift_words.clear();
                shift_words.extend(shifts.iter().map(|shift| (shift.cells[word_index], shift.offset)));
                let step_count: usize = shift_words.iter().map(|(word, _)| word.count_ones() as usize).sum();
                // Branch-free: always write the edge, and advance only to keep it. That needs one spare item.
                edges.items.resize(len + step_count + 1, 0);
                for cell in ones_at(word_index, open) {
                    for &(word, offset) in &shift_words {
                        edges.items[len] = cell.wrapping_add_signed(offset);
                        len += (word >> (cell % 64) & 1) as usize;
                    }
                    edges.end_list_at(len);
                }
                edges.items.truncate(len);
            }
            cells.extend(ones_at(word_index, open));
            roles.extend(ones_at(word_index, open).map(|cell| role_of(automaton, cell)));
        }
        // If every cell is open, a cell's number is already its node's.
        if open_count < topology.cell_count() {
            let mut node_of_cell = vec![0; topology.cell_count()];
            for (node, &cell) in (0..).zip(&cells) {
                node_of_cell[cell as usize] = node;
            }
            for chunk in edges.items.chunks_mut(1 << 12) {
                meter.spend(chunk.len() / 4)?;
                for to in chunk {
                    *to = node_of_cell[*to as usize];
                }
            }
        }
        Ok(Self { cells, roles, edges, repeats_cells: false })
    }

    /// One graph for all the move sets, in which each sequence of cells is only one walk, even if it lies in several move
    /// sets. That happens to straight lines on a small torus, where going left and going right can be the same step.
    ///
    /// It is the subset construction: a node is a cell, together with the move sets that allow every step so far.
    pub(crate) fn of_all_move_sets(automaton: &Automaton, meter: &mut Meter) -> Result<Self, Stop> {
        const STEPS_PER_LOOK_UP: usize = 32;
        let topology = automaton.topology();
        let all_move_sets: Vec<u32> = (0..topology.move_sets().len() as u32).collect();
        let mut cells: Vec<Cell> = (0..topology.cell_count() as Cell)
            .filter(|&cell| topology.is_open(cell) && role_of(automaton, cell).is_start)
            .collect();
        let start_count = cells.len();
        // By node, the indexes of its move sets. A start has all of them, which are not stored.
        let mut subsets: Lists<u32> = Lists::with_capacity(start_count, 0);
        for _ in 0..start_count {
            subsets.push([]);
        }
        // The nodes other than the starts, by cell and subset.
        let mut known: HashTable<Node> = HashTable::new();
        let mut edges = Lists::with_capacity(0, 0);
        // The current node's steps, each as `cell << 32 | move set`, so that sorting groups them by the cell they lead to.
        let mut steps: Vec<u64> = Vec::new();
        // Breadth-first: the nodes that have no list of edges yet are the queue.
        while let Some(&cell) = cells.get(edges.len()) {
            let is_start = edges.len() < start_count;
            steps.clear();
            for &index in if is_start { &all_move_sets[..] } else { subsets.of(edges.len() as Node) } {
                meter.spend(STEPS_PER_LOOK_UP)?;
                topology.for_each_neighbour(Way::Forward, topology.move_sets()[index as usize], cell, |to| {
                    steps.push(u64::from(to) << 32 | u64::from(index));
                });
            }
            steps.sort_unstable();
            let mut targets = Vec::new();
            for to_one_cell in steps.chunk_by(|a, b| a >> 32 == b >> 32) {
                let to = (to_one_cell[0] >> 32) as Cell;
                let subset: Vec<u32> = to_one_cell.iter().map(|&step| step as u32).collect();
                let key = (to, &subset[..]);
                let key_of = |node: Node| (cells[node as usize], subsets.of(node));
                if let Some(&node) = known.find(fast_hash(key), |&node| key_of(node) == key) {
                    targets.push(node);
                    continue;
                }
                let node = cells.len() as Node;
                let hash_of = |&node: &Node| fast_hash(key_of(node));
                reserve(&mut known, 1, hash_of, meter)?;
                known.insert_unique(fast_hash(key), node, hash_of);
                cells.push(to);
                subsets.push(subset);
                targets.push(node);
            }
            targets.sort_unstable();
            edges.push(targets);
        }
        let role = |(node, &cell): (usize, &Cell)| Role { is_start: node < start_count, ..role_of(automaton, cell) };
        let roles = cells.iter().enumerate().map(role).collect();
        Ok(Self { cells, roles, edges, repeats_cells: true })
    }
}
