//! Branch and bound over the [tree](super::tree) of a class. Cells are decided from the highest down.
//!
//! The first cells are decided by *merging*: the subtree of the chosen letter is merged with the terms that do not use the cell. That
//! gives the tightest bound, but takes time in proportion to the tree.
//!
//! The rest are decided without changing the tree. A node whose choices so far are all met *waits* on its next choice. For each
//! choice, a table has the sum of the bounds of the nodes that wait on it. The bound on the board is the sum, over the cells, of the
//! greatest entry for that cell.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::class::Class;
use super::letters::Letter;
use super::results::Judge;
use super::scale::Scale;
use super::tree::{Bound, CHOICES, CHUNK, Failure, Node, Tree};
use crate::engine::Meter;
use crate::vector::dispatch;

/// Merging pays for as long as the bound is this many times what is needed.
const MERGING_RATIO: Bound = 4;

pub(super) struct Search<'s, 'j> {
    class: &'s Class<'s>,
    tree: &'s mut Tree,
    judge: &'s mut Judge<'j>,
    scale: &'s Scale,
    meter: &'s mut Meter,
    /// The bound that a board must reach.
    needed: Bound,
    /// By cell, for those that are decided.
    letters: Vec<Letter>,
    /// By the number of cells that are not decided.
    levels: Vec<Level>,
    /// The nodes that wait, in the order in which they began to. It may have more at its end. Entry 0 is not used.
    waiting: Vec<Node>,
    /// For each of those, the index of the one before it that waits on the same choice, or 0.
    previous: Vec<u32>,
}

/// By field and then by code.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Level {
    /// The sum of the bounds of the nodes that wait on that choice.
    bounds: [[Bound; 32]; CHOICES / 32],
    /// The index of the last of them, or 0.
    last: [[u32; 32]; CHOICES / 32],
}

impl<'s, 'j> Search<'s, 'j> {
    pub(super) fn new(
        class: &'s Class<'s>,
        tree: &'s mut Tree,
        judge: &'s mut Judge<'j>,
        scale: &'s Scale,
        meter: &'s mut Meter,
    ) -> Self {
        let cells = class.letters.len();
        Self {
            class,
            tree,
            needed: judge.needed_bound(scale),
            scale,
            judge,
            meter,
            letters: vec![0; cells],
            levels: vec![Level::default(); cells + 2],
            waiting: Vec::new(),
            previous: Vec::new(),
        }
    }

    /// Gives the judge every board whose bound is high enough. `root` has the terms that are left, on so many `undecided` cells.
    pub(super) fn run(&mut self, root: Node, undecided: usize) -> Result<(), Failure> {
        if root.bound() < self.needed {
            return Ok(());
        }
        if undecided == 0 || root.bound() / MERGING_RATIO < self.needed {
            return self.run_without_merging(&[root], undecided);
        }
        let cell = undecided - 1;
        let (others, on_cell) = self.tree.split_off(root, cell + 1);
        for (code, letter) in (1..).zip(self.class.letters[cell].clone()) {
            self.letters[cell] = letter;
            if !self.class.may_be_least(&self.letters, cell) {
                continue;
            }
            let Some(&chosen) = on_cell.iter().find(|child| child.choice() % 32 == code) else {
                self.run(others, cell)?;
                continue;
            };
            if others.bound().saturating_add(chosen.bound()) < self.needed {
                continue;
            }
            let len = self.tree.len;
            match self.tree.merge(others, chosen, undecided, self.meter) {
                Ok(merged) => self.run(merged, cell)?,
                Err(Failure::TooLarge) => self.run_without_merging(&[others, chosen], cell)?,
                Err(Failure::Stopped) => return Err(Failure::Stopped),
            }
            self.tree.len = len;
        }
        Ok(())
    }

    fn run_without_merging(&mut self, roots: &[Node], undecided: usize) -> Result<(), Failure> {
        let level = &mut self.levels[undecided + 1];
        level.bounds[..=undecided].fill([0; 32]);
        level.last[..=undecided].fill([0; 32]);
        let end = roots.iter().fold(1, |end, &root| push_children(root, &self.tree.nodes, &mut self.waiting, end));
        self.try_choice(1..end, undecided)
    }

    /// A choice has left so many cells `undecided`, and set the nodes at `woken` waiting. Searches on, if the bound is high enough.
    #[inline(always)]
    fn try_choice(&mut self, woken: Range<usize>, undecided: usize) -> Result<(), Failure> {
        self.meter.spend(16 + woken.len())?;
        let [after, before] = &mut self.levels[undecided..undecided + 2] else { unreachable!("it has two levels") };
        after.bounds[..=undecided].copy_from_slice(&before.bounds[..=undecided]);
        let nodes = &self.waiting[woken.clone()];
        for node in nodes {
            let sum = &mut after.bounds.as_flattened_mut()[node.choice()];
            *sum = sum.saturating_add(node.bound());
        }
        if total(&after.bounds[..=undecided]) < self.needed.into() || !self.class.may_be_least(&self.letters, undecided)
        {
            return Ok(());
        }
        if undecided == 0 {
            self.judge.judge(&self.letters, self.meter)?;
            self.needed = self.judge.needed_bound(self.scale);
            return Ok(());
        }
        after.last[..=undecided].copy_from_slice(&before.last[..=undecided]);
        if self.previous.len() < woken.end {
            self.previous.resize(self.waiting.len(), 0);
        }
        for ((node, previous), index) in nodes.iter().zip(&mut self.previous[woken.clone()]).zip(woken.start as u32..) {
            *previous = std::mem::replace(&mut after.last.as_flattened_mut()[node.choice()], index);
        }
        self.decide(undecided - 1, woken.end)
    }

    /// Tries each letter on `cell`. The waiting nodes end at `start`.
    fn decide(&mut self, cell: usize, start: usize) -> Result<(), Failure> {
        let field = cell + 1;
        dispatch!(_ => {
            let on_other_cells = total(&self.levels[field].bounds[..field]);
            for (code, letter) in (1..).zip(self.class.letters[cell].clone()) {
                let level = &self.levels[field];
                if on_other_cells + i32::from(level.bounds[field][code]) < self.needed.into() {
                    continue;
                }
                let mut index = level.last[field][code] as usize;
                let mut end = start;
                while index != 0 {
                    end = push_children(self.waiting[index], &self.tree.nodes, &mut self.waiting, end);
                    index = self.previous[index] as usize;
                }
                self.letters[cell] = letter;
                self.try_choice(start..end, cell)?;
            }
            Ok(())
        })
    }
}

/// Writes the children of `parent` to `list`, from `start` on. Returns where they end.
#[inline(always)]
fn push_children(parent: Node, nodes: &[Node], list: &mut Vec<Node>, start: usize) -> usize {
    let is_chain = parent.is_chain();
    let first = select_unpredictable(is_chain, 0, parent.first_child());
    let count = select_unpredictable(is_chain, 1, parent.child_count());
    if list.len() <= start + count + CHUNK {
        list.resize(2 * (start + count + CHUNK), Node::default());
    }
    let mut copied = 0;
    while copied < count {
        list[start + copied..][..CHUNK].copy_from_slice(&nodes[first + copied..][..CHUNK]);
        copied += CHUNK;
    }
    // For a node that is not a chain, this falls just past its children.
    list[start + select_unpredictable(is_chain, 0, count)] = parent.next_in_chain();
    start + count
}

#[inline(always)]
fn greatest(row: &[Bound; 32]) -> Bound {
    row.iter().fold(0, |greatest, &bound| greatest.max(bound))
}

#[inline(always)]
fn total(rows: &[[Bound; 32]]) -> i32 {
    rows.iter().map(|row| i32::from(greatest(row))).sum()
}
