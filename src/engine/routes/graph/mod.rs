//! The open cells and the steps of one move set, as plain lists.

mod components;
mod contracted;
pub(super) mod upper_bound;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub(crate) use components::Groups;
pub(crate) use contracted::{Corridors, Link, Network};
pub(crate) use upper_bound::{Colour, Survey};

use crate::bits::ones_at;
use crate::compile::{Automaton, Cell, MoveSet, Shift, Stop, Way};
use crate::engine::support::{Lists, Meter, Node, UNREACHED};

pub(super) const NO_NODE: Node = Node::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Role {
    pub(super) is_start: bool,
    pub(super) is_end: bool,
}

impl Role {
    fn of(automaton: &Automaton, cell: Cell) -> Self {
        let is_origin = |way| automaton.origins(way).contains(cell);
        Self { is_start: is_origin(Way::Forward), is_end: is_origin(Way::Backward) }
    }

    pub(super) fn is_terminal(self) -> bool {
        self.is_start || self.is_end
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    /// By node. They rise, unless `repeats_cells`.
    pub(super) cells: Vec<Cell>,
    pub(super) roles: Vec<Role>,
    /// Each list is sorted.
    pub(super) steps: Lists<Node>,
    /// Whether several nodes stand on one cell.
    pub(super) repeats_cells: bool,
}

impl Graph {
    pub(super) fn of(automaton: &Automaton, move_set: MoveSet, meter: &mut Meter) -> Result<Self, Stop> {
        let topology = automaton.topology();
        let mut shifts: Vec<Shift<'_>> = topology.shifts(Way::Forward, move_set).collect();
        shifts.sort_unstable_by_key(|shift| shift.offset);
        let open_count = topology.open_count();
        let (mut cells, mut steps) = (Vec::with_capacity(open_count), Lists::with_capacity(open_count, 0));
        let (mut roles, mut words) = (Vec::with_capacity(open_count), Vec::new());
        for place in 0..topology.cell_count().div_ceil(64) {
            let open = topology.open_word(place);
            meter.spend(1 + open.count_ones() as usize * (1 + shifts.len() / 2))?;
            words.clear();
            words.extend(shifts.iter().map(|shift| (shift.cells[place], shift.offset)));
            let mut len = steps.items.len();
            if topology.has_irregular_steps() {
                for cell in ones_at(place, open) {
                    topology.for_each_neighbour(Way::Forward, move_set, cell, |to| steps.items.push(to));
                    steps.items[len..].sort_unstable();
                    len = steps.items.len();
                    steps.close_at(len);
                }
            } else {
                steps
                    .items
                    .resize(len + 1 + words.iter().map(|(word, _)| word.count_ones() as usize).sum::<usize>(), 0);
                for cell in ones_at(place, open) {
                    // Each step is written in any case, and kept by moving past it: a branch would be mispredicted.
                    for &(word, offset) in &words {
                        steps.items[len] = cell.wrapping_add_signed(offset);
                        len += (word >> (cell % 64) & 1) as usize;
                    }
                    steps.close_at(len);
                }
                steps.items.truncate(len);
            }
            cells.extend(ones_at(place, open));
            roles.extend(ones_at(place, open).map(|cell| Role::of(automaton, cell)));
        }
        if open_count < topology.cell_count() {
            let mut nodes = vec![0; topology.cell_count()];
            (0..).zip(&cells).for_each(|(node, &cell)| nodes[cell as usize] = node);
            for run in steps.items.chunks_mut(1 << 12) {
                meter.spend(run.len() / 4)?;
                run.iter_mut().for_each(|to| *to = nodes[*to as usize]);
            }
        }
        Ok(Self { cells, roles, steps, repeats_cells: false })
    }

    /// For straight lines whose move sets share steps. A node is a cell and the move sets that a line may still be in, so
    /// each sequence of cells is one walk.
    pub(super) fn of_lines(automaton: &Automaton, meter: &mut Meter) -> Result<Self, Stop> {
        const STEPS_PER_LOOK_UP: usize = 32;
        let (topology, move_sets) = (automaton.topology(), automaton.topology().move_sets());
        let open = (0..topology.cell_count().div_ceil(64)).flat_map(|place| ones_at(place, topology.open_word(place)));
        let mut move_set_sets: Vec<Vec<usize>> = vec![(0..move_sets.len()).collect()];
        let mut set_numbers = BTreeMap::new();
        let mut states: Vec<(Cell, usize)> =
            open.filter(|&cell| Role::of(automaton, cell).is_start).map(|cell| (cell, 0)).collect();
        let (start_count, mut nodes, mut steps) = (states.len(), BTreeMap::new(), Lists::with_capacity(0, 0));
        while let Some(&(cell, set)) = states.get(steps.len()) {
            let mut targets: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
            for &move_set in &move_set_sets[set] {
                meter.spend(STEPS_PER_LOOK_UP)?;
                topology.for_each_neighbour(Way::Forward, move_sets[move_set], cell, |to| {
                    targets.entry(to).or_default().push(move_set)
                });
            }
            let mut list = Vec::new();
            for (to, set) in targets {
                let set = *set_numbers.entry(set).or_insert_with_key(|set| {
                    move_set_sets.push(set.clone());
                    move_set_sets.len() - 1
                });
                list.push(*nodes.entry((to, set)).or_insert_with(|| {
                    states.push((to, set));
                    states.len() as Node - 1
                }));
            }
            list.sort_unstable();
            steps.push(list);
        }
        let role = |(node, &(cell, _)): (usize, &(Cell, usize))| Role {
            is_start: node < start_count,
            ..Role::of(automaton, cell)
        };
        let roles = states.iter().enumerate().map(role).collect();
        Ok(Self { cells: states.into_iter().map(|(cell, _)| cell).collect(), roles, steps, repeats_cells: true })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    pub(super) fn role(&self, node: Node) -> Role {
        self.roles[node as usize]
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = Node> {
        self.nodes().filter(|&node| self.role(node).is_start)
    }

    pub(super) fn has_step(&self, from: Node, to: Node) -> bool {
        self.steps.of(from).binary_search(&to).is_ok()
    }

    /// The same graph, or the part that a path of at most `most` cells can use, with an order in which every step leads
    /// onward. If there is no order, there is a cycle between a start and an end.
    pub(super) fn into_ordered(
        self,
        most: Option<usize>,
        meter: &mut Meter,
    ) -> Result<(Self, Option<Vec<Node>>), Stop> {
        if most.is_none()
            && let Some(order) = self.order(meter)?
        {
            return Ok((self, Some(order)));
        }
        let (steps, trimmed) = (self.steps.items.len(), self.trimmed(most, meter)?);
        let order = if most.is_some() || trimmed.steps.items.len() < steps { trimmed.order(meter)? } else { None };
        Ok((trimmed, order))
    }

    /// Kahn's method: a node comes once all that lead to it have.
    fn order(&self, meter: &mut Meter) -> Result<Option<Vec<Node>>, Stop> {
        let mut waiting_for = vec![0_u32; self.len()];
        for run in self.steps.items.chunks(1 << 12) {
            meter.spend(run.len() / 2)?;
            run.iter().for_each(|&to| waiting_for[to as usize] += 1);
        }
        // Nodes are released as the scan passes them, or later, which keeps the work near the scan and in the cache.
        let (mut order, mut len, mut done) = (vec![0; self.len() + 1], 0, 0);
        for first in self.nodes().step_by(1 << 10) {
            let scanned = self.nodes().end.min(first + (1 << 10));
            for node in first..scanned {
                order[len] = node;
                len += usize::from(waiting_for[node as usize] == 0);
            }
            while done < len {
                let steps = self.steps.of(order[done]);
                meter.spend(1 + steps.len())?;
                for &to in steps {
                    waiting_for[to as usize] -= 1;
                    order[len] = to;
                    len += usize::from((waiting_for[to as usize] == 0) & (to < scanned));
                }
                done += 1;
            }
        }
        order.truncate(len);
        Ok((len == self.len()).then_some(order))
    }

    /// For each node, the cells on a shortest way from it to an end.
    pub(super) fn lengths_to_end(&self, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        if self.roles.iter().all(|role| role.is_end) {
            return Ok(vec![1; self.len()]);
        }
        self.steps.reversed(meter)?.lengths_from(self.nodes().filter(|&node| self.role(node).is_end), meter)
    }

    /// The nodes and steps on some way from a start to an end of at most `most` cells. If that is the length of the
    /// shortest, no cycle is left.
    pub(super) fn trimmed(self, most: Option<usize>, meter: &mut Meter) -> Result<Self, Stop> {
        if self.roles.iter().all(|role| role.is_start && role.is_end) {
            return Ok(self);
        }
        let (up_to, on_from) = (self.steps.lengths_from(self.starts(), meter)?, self.lengths_to_end(meter)?);
        let most = most.unwrap_or(usize::MAX).min(UNREACHED as usize - 1) as u64;
        let through = |from: Node, to: Node| u64::from(up_to[from as usize]) + u64::from(on_from[to as usize]);
        self.keeping(|node| through(node, node) - 1 <= most, |from, to| through(from, to) <= most, meter)
    }

    /// Only the nodes that are kept, and the steps between two of them that are.
    fn keeping(
        self,
        is_kept: impl Fn(Node) -> bool,
        keeps_step: impl Fn(Node, Node) -> bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let kept: Vec<Node> = self.nodes().filter(|&node| is_kept(node)).collect();
        let (mut renamed, mut steps) = (vec![NO_NODE; self.len()], Lists::with_capacity(kept.len(), 0));
        (0..).zip(&kept).for_each(|(new, &old)| renamed[old as usize] = new);
        for &node in &kept {
            meter.spend(1 + self.steps.of(node).len())?;
            steps.push(
                self.steps
                    .of(node)
                    .iter()
                    .filter(|&&to| keeps_step(node, to))
                    .map(|&to| renamed[to as usize])
                    .filter(|&to| to != NO_NODE),
            );
        }
        let cells = kept.iter().map(|&node| self.cells[node as usize]).collect();
        Ok(Self { cells, roles: kept.iter().map(|&node| self.role(node)).collect(), steps, ..self })
    }

    /// For each node, the others that a step joins it to, either way. It is borrowed if every step goes both ways.
    pub(super) fn touching(&self, meter: &mut Meter) -> Result<Cow<'_, Lists<Node>>, Stop> {
        let backward = self.steps.reversed(meter)?;
        if backward == self.steps && self.nodes().all(|node| !self.has_step(node, node)) {
            return Ok(Cow::Borrowed(&self.steps));
        }
        let (mut touching, mut list) = (Lists::with_capacity(self.len(), 0), Vec::new());
        for node in self.nodes() {
            list.extend(self.steps.of(node).iter().chain(backward.of(node)).filter(|&&other| other != node));
            meter.spend(2 * list.len())?;
            list.sort_unstable();
            list.dedup();
            touching.push(list.drain(..));
        }
        Ok(Cow::Owned(touching))
    }

    /// Without the dead ends in which no path could start or end, however long they are.
    pub(super) fn without_dead_ends(self, meter: &mut Meter) -> Result<Self, Stop> {
        if self.roles.iter().all(|role| role.is_terminal()) {
            return Ok(self);
        }
        let touching = self.touching(meter)?;
        let mut degrees: Vec<usize> = self.nodes().map(|node| touching.of(node).len()).collect();
        let mut dead: Vec<Node> =
            self.nodes().filter(|&node| degrees[node as usize] < 2 && !self.role(node).is_terminal()).collect();
        while let Some(node) = dead.pop() {
            meter.spend(1 + touching.of(node).len())?;
            for &other in touching.of(node) {
                degrees[other as usize] -= 1;
                dead.extend((degrees[other as usize] == 1 && !self.role(other).is_terminal()).then_some(other));
            }
        }
        let is_kept: Vec<bool> =
            self.nodes().map(|node| degrees[node as usize] >= 2 || self.role(node).is_terminal()).collect();
        self.keeping(|node| is_kept[node as usize], |_, _| true, meter)
    }
}
