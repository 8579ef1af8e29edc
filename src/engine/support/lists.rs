//! Many lists in one allocation, in compressed sparse row form. They serve as adjacency lists, among other things.

use super::Meter;
use crate::compile::{Interrupt, Stop};

/// A vertex of a graph, numbered from 0.
pub(crate) type Node = u32;

/// The length of a path that does not exist.
#[cfg(feature = "routes")]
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

    /// The number of lists.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub(crate) fn of(&self, node: Node) -> &[T] {
        &self.items[self.bounds[node as usize]..self.bounds[node as usize + 1]]
    }

    /// Ends the list being written just before `items[end]`, for callers that write to `items` themselves.
    #[inline]
    #[cfg(feature = "routes")]
    pub(crate) fn end_list_at(&mut self, end: usize) {
        self.bounds.push(end);
    }

    #[inline]
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len());
    }

    #[cfg(feature = "routes")]
    pub(crate) fn clear(&mut self) {
        self.bounds.truncate(1);
        self.items.clear();
    }
}

impl Lists<Node> {
    /// The graph with every edge reversed. Each list is sorted.
    #[cfg(feature = "routes")]
    pub(crate) fn reversed(&self, meter: &mut Meter) -> Result<Self, Stop> {
        self.inverted(self.len(), meter)
    }

    /// The inverted index: for each number below `bound`, the lists that hold it, in order. It is a counting sort.
    pub(crate) fn inverted(&self, bound: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut bounds = vec![0; bound + 1];
        for (index, &to) in self.items.iter().enumerate() {
            meter.poll_at(index)?;
            bounds[to as usize] += 1;
        }
        for node in 1..bounds.len() {
            bounds[node] += bounds[node - 1];
        }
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

    /// Breadth-first search. By node, the number of nodes on a shortest path to it from any of `sources`, or [`UNREACHED`].
    /// A source has 1.
    #[cfg(feature = "routes")]
    pub(crate) fn path_lengths_from(&self, sources: Vec<Node>, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut lengths = vec![UNREACHED; self.len()];
        for &source in &sources {
            lengths[source as usize] = 1;
        }
        let mut queue = sources;
        let mut done = 0;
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
