//! The terms of a class as a trie, in which each node bounds the points of the terms below it.
//!
//! An edge is a *choice* of a letter for a cell, and a term's choices are in the order in which cells are decided. A cell takes only one
//! letter, so a node's bound is the sum, over the cells, of its best child on that cell. A term that has no more choices is a child with
//! the choice [`WON`].
//!
//! ```text
//! terms                   tree                         bound
//! 2:c 1:a 0:t  1 point    2:c ─ 1:a ─┬ 0:t (1)         2:c is worth max(1, 1) = 1
//! 2:c 1:a 0:r  1 point               └ 0:r (1)
//! 1:a 0:t      2 points   1:a ─ 0:t (2)                the root is worth 1 + 2 = 3
//! ```

use std::hint::select_unpredictable;

use super::packing::{Fields, Term};
use crate::compile::Stop;
use crate::engine::Meter;

/// `32 × field + code`. See [`Fields`].
pub(super) type Choice = usize;
pub(super) const WON: Choice = 0;
const CHOICE_BITS: u32 = 10;
pub(super) const CHOICES: usize = 1 << CHOICE_BITS;

/// Sums stop at `i16::MAX`, which is never less than the threshold. Vectors of signed numbers are the quicker on x86.
pub(super) type Bound = i16;

/// The most nodes that can be numbered.
pub(super) const MAX_NODES: usize = 1 << 27;

/// Why a class was not searched.
#[derive(Debug)]
pub(super) enum Failure {
    TooLarge,
    Stopped,
}

impl From<Stop> for Failure {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

/// Makes room for `more` items, without ever holding more than `capacity`.
#[inline]
pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize, capacity: usize) -> Result<(), Failure> {
    let len = items.len() + more;
    if len > capacity {
        return Err(Failure::TooLarge);
    }
    if len > items.capacity() {
        items.try_reserve_exact((2 * len).min(capacity) - items.len()).map_err(|_| Failure::TooLarge)?;
    }
    Ok(())
}

/// From the lowest bit: the bound in 16 bits, the choice that leads to it in 10, and a flag that says what the rest holds.
///
/// | Flag | The other 37 bits |
/// |---|---|
/// | Clear | The number of its children in 10 bits, and the index of the first |
/// | Set | It is a *chain*: just one term is below it, and these are its last choices, three at the most |
#[derive(Clone, Copy, Default)]
pub(super) struct Node(u64);

impl Node {
    const CHAIN: u64 = 1 << 26;
    const REST: u32 = 27;
    /// Its choice is after every real one.
    const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    fn chain(choice: Choice, bound: Bound, next_choices: u64) -> Self {
        Self(bound as u64 | (choice as u64) << 16 | Self::CHAIN | next_choices << Self::REST)
    }

    #[inline(always)]
    fn parent(choice: Choice, bound: Bound, first_child: usize, children: usize) -> Self {
        Self(
            bound as u64
                | (choice as u64) << 16
                | ((first_child as u64) << CHOICE_BITS | children as u64) << Self::REST,
        )
    }

    #[inline(always)]
    pub(super) fn bound(self) -> Bound {
        self.0 as Bound
    }

    #[inline(always)]
    pub(super) fn choice(self) -> Choice {
        (self.0 >> 16) as usize % CHOICES
    }

    #[inline(always)]
    pub(super) fn is_chain(self) -> bool {
        self.0 & Self::CHAIN != 0
    }

    /// The one child of a chain.
    #[inline(always)]
    pub(super) fn next_in_chain(self) -> Self {
        let choices = self.0 >> Self::REST;
        Self::chain(choices as usize % CHOICES, self.bound(), choices >> CHOICE_BITS)
    }

    /// The index of the first child of a node that is not a chain.
    #[inline(always)]
    pub(super) fn first_child(self) -> usize {
        (self.0 >> (Self::REST + CHOICE_BITS)) as usize
    }

    #[inline(always)]
    pub(super) fn child_count(self) -> usize {
        (self.0 >> Self::REST) as usize % CHOICES
    }
}

/// Nodes are copied this many at a time, since a loop of unknown length is mispredicted.
pub(super) const CHUNK: usize = 8;

/// The terms that a tree is being built from.
struct Input<'i, T> {
    terms: &'i [T],
    next: usize,
    fields: &'i Fields<T>,
    meter: &'i mut Meter,
}

/// Adds up the bound of a node, from its children in ascending order of choice.
#[derive(Default)]
struct Sum {
    on_earlier_cells: i32,
    best: i32,
    field: usize,
}

impl Sum {
    #[inline(always)]
    fn add(&mut self, child: Node) {
        let is_new_field = std::mem::replace(&mut self.field, child.choice() / 32) != self.field;
        let kept = select_unpredictable(is_new_field, 0, self.best);
        self.on_earlier_cells += self.best - kept;
        self.best = kept.max(child.bound().into());
    }

    #[inline(always)]
    fn bound(&self) -> Bound {
        (self.on_earlier_cells + self.best).min(Bound::MAX.into()) as Bound
    }
}

/// The children of each node are side by side, in ascending order of choice.
#[derive(Default)]
pub(super) struct Tree {
    /// The first `len` are in use, and there is always a whole [`CHUNK`] after those.
    pub(super) nodes: Vec<Node>,
    pub(super) len: usize,
    capacity: usize,
    /// By field, the children so far of the node that is being made for a choice in it. The last is for the root.
    families: Vec<[Node; CHOICES]>,
}

impl Tree {
    /// Replaces the tree with that of `terms`, which are sorted. Returns its root.
    pub(super) fn build<T: Term>(
        &mut self,
        terms: &[T],
        fields: &Fields<T>,
        cells: usize,
        capacity: usize,
        meter: &mut Meter,
    ) -> Result<Node, Failure> {
        self.len = 0;
        self.capacity = capacity.min(MAX_NODES);
        self.families.resize(cells + 2, [Node::default(); CHOICES]);
        if terms.is_empty() {
            return self.finish_node(WON, 0, 0, 0);
        }
        self.build_node(WON, cells + 1, &mut Input { terms, next: 0, fields, meter })
    }

    /// Takes the next term, and those after it that agree with it from `field` up.
    fn build_node<T: Term>(&mut self, choice: Choice, field: usize, input: &mut Input<'_, T>) -> Result<Node, Failure> {
        let Input { terms, fields, .. } = *input;
        let undecided = fields.below[field];
        let mut sum = Sum::default();
        let mut count = 0;
        // The bits in which the term at `index` differs from the next. The last differs in all of them.
        let difference =
            |index: usize| (terms[index] ^ terms.get(index + 1).copied().unwrap_or(!terms[index])) & !fields.points;
        loop {
            let term = terms[input.next];
            let mut points = (term & fields.points).low_bits();
            let mut last = input.next;
            while difference(last) == T::default() {
                last += 1;
                points = (points + (terms[last] & fields.points).low_bits()).min(Bound::MAX as u32);
            }
            let (next_choice, next_field) = next_choice(term & undecided, fields);
            // The next term takes another choice if it differs in any bit above the later fields.
            let is_alone = difference(last) > fields.below[next_field];
            let child = if is_alone && let Some(choices) = as_chain(term & fields.below[next_field], fields) {
                input.next = last + 1;
                Node::chain(next_choice, points as Bound, choices)
            } else {
                self.build_node(next_choice, next_field, input)?
            };
            self.families[field][count % CHOICES] = child;
            count += 1;
            sum.add(child);
            if input.next == terms.len() || difference(input.next - 1) > undecided {
                input.meter.spend(4 * count)?;
                return self.finish_node(choice, sum.bound(), field, count);
            }
        }
    }

    /// Makes a node whose children are the first `count` of the family for `field`.
    #[inline(always)]
    fn finish_node(&mut self, choice: Choice, bound: Bound, field: usize, count: usize) -> Result<Node, Failure> {
        if self.nodes.len() < self.len + count + CHUNK {
            self.grow()?;
        }
        let (from, to) = (&self.families[field], &mut self.nodes[self.len..]);
        to[..CHUNK].copy_from_slice(&from[..CHUNK]);
        if count > CHUNK {
            to[..count].copy_from_slice(&from[..count]);
        }
        self.len += count;
        Ok(Node::parent(choice, bound, self.len - count, count))
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Failure> {
        reserve(&mut self.nodes, CHOICES, self.capacity)?;
        self.nodes.resize(self.nodes.len() + CHOICES, Node::default());
        Ok(())
    }

    /// The node that has the terms of both, and the choice of `first`. It shares the subtrees that only one of them has.
    ///
    /// Its bound is often below the sum of theirs, since they must now agree on each letter.
    pub(super) fn merge(
        &mut self,
        first: Node,
        second: Node,
        field: usize,
        meter: &mut Meter,
    ) -> Result<Node, Failure> {
        let counts = [first, second].map(|node| if node.is_chain() { 1 } else { node.child_count() });
        meter.spend(8 + 2 * (counts[0] + counts[1]))?;
        let [mut left, mut right] = [0, 0];
        let mut sum = Sum::default();
        let mut count = 0;
        while (left < counts[0]) | (right < counts[1]) {
            let from_first = select_unpredictable(left < counts[0], self.child(first, left), Node::LAST);
            let from_second = select_unpredictable(right < counts[1], self.child(second, right), Node::LAST);
            let choice = from_first.choice();
            let child = if choice != from_second.choice() {
                select_unpredictable(choice < from_second.choice(), from_first, from_second)
            } else if choice == WON {
                Node::chain(WON, from_first.bound().saturating_add(from_second.bound()), 0)
            } else {
                self.merge(from_first, from_second, choice / 32, meter)?
            };
            left += usize::from(choice <= from_second.choice());
            right += usize::from(from_second.choice() <= choice);
            self.families[field][count % CHOICES] = child;
            count += 1;
            sum.add(child);
        }
        self.finish_node(first.choice(), sum.bound(), field, count)
    }

    #[inline(always)]
    fn child(&self, node: Node, index: usize) -> Node {
        let stored = self.nodes[select_unpredictable(node.is_chain(), 0, node.first_child() + index)];
        select_unpredictable(node.is_chain(), node.next_in_chain(), stored)
    }

    /// `root` without its children on `field`, which is the highest that it has, and then those children.
    pub(super) fn split_off(&self, root: Node, field: usize) -> (Node, Vec<Node>) {
        let children = &self.nodes[root.first_child()..][..root.child_count()];
        let (others, on_field) = children.split_at(children.partition_point(|child| child.choice() < 32 * field));
        let mut sum = Sum::default();
        for &child in others {
            sum.add(child);
        }
        (Node::parent(WON, sum.bound(), root.first_child(), others.len()), on_field.to_vec())
    }
}

/// The first choice of a term that has no points, and its field. That is [`WON`] if there is none.
#[inline(always)]
fn next_choice<T: Term>(term: T, fields: &Fields<T>) -> (Choice, usize) {
    let field = usize::from(fields.of_bit[term.top_bit() as usize]) % 32;
    (32 * field + (term >> fields.shifts[field]).low_bits() as usize, field)
}

/// The choices of a term that has no points, if there are at most three.
#[inline(always)]
fn as_chain<T: Term>(mut term: T, fields: &Fields<T>) -> Option<u64> {
    let mut choices = 0;
    for index in 0..3 {
        let (choice, field) = next_choice(term, fields);
        choices |= (choice as u64) << (CHOICE_BITS * index);
        term = term & fields.below[field];
    }
    (term == T::default()).then_some(choices)
}
