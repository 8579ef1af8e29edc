//! A list for each node, all in one allocation.

use super::meter::Meter;
use crate::compile::{Interrupt, Stop};

/// A vertex of a graph or a network, numbered from 0.
pub(crate) type Node = u32;

pub(crate) const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    /// List `n` is `items[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    /// Those past the last bound belong to the list being written.
    pub(crate) items: Vec<T>,
}

impl<T> Lists<T> {
    pub(crate) fn with_capacity(lists: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Self { bounds, items: Vec::with_capacity(items) }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub(crate) fn of(&self, node: Node) -> &[T] {
        &self.items[self.bounds[node as usize]..self.bounds[node as usize + 1]]
    }

    /// Ends a list after the first `items`.
    #[inline]
    pub(crate) fn close_at(&mut self, items: usize) {
        self.bounds.push(items);
    }

    #[inline]
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len());
    }

    pub(crate) fn clear(&mut self) {
        self.bounds.truncate(1);
        self.items.clear();
    }
}

impl Lists<Node> {
    /// For each node, the nodes that list it, in order.
    pub(crate) fn reversed(&self, meter: &mut Meter) -> Result<Self, Stop> {
        self.inverted(self.len(), meter)
    }

    /// For each number below `bound`, the lists that hold it, in order.
    pub(crate) fn inverted(&self, bound: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut bounds = vec![0; bound + 1];
        for (turn, &to) in self.items.iter().enumerate() {
            meter.poll_at(turn)?;
            bounds[to as usize] += 1;
        }
        (1..bounds.len()).for_each(|node| bounds[node] += bounds[node - 1]);
        // Each list is filled from its end, which moves its bound back to its start.
        let mut items = vec![0; self.items.len()];
        for from in (0..self.len() as Node).rev() {
            meter.spend(1 + self.of(from).len())?;
            for &to in self.of(from) {
                bounds[to as usize] -= 1;
                items[bounds[to as usize]] = from;
            }
        }
        Ok(Self { bounds, items })
    }

    /// For each node, the nodes on a shortest way to it from any of `sources`, or [`UNREACHED`].
    pub(crate) fn lengths_from(
        &self,
        sources: impl Iterator<Item = Node>,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Stop> {
        let (mut lengths, mut queue, mut done) = (vec![UNREACHED; self.len()], Vec::from_iter(sources), 0);
        queue.iter().for_each(|&source| lengths[source as usize] = 1);
        while let Some(&node) = queue.get(done) {
            meter.spend(1 + self.of(node).len())?;
            for &next in self.of(node) {
                if lengths[next as usize] == UNREACHED {
                    lengths[next as usize] = lengths[node as usize] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        Ok(lengths)
    }
}
