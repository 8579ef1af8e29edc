//! Gives each [`Layer`], which is a set of slots, one member for itself: a bipartite matching, by shortest augmenting paths.
//!
//! ```text
//! layer 0: {1, 2}    takes 1
//! layer 1: {1}       needs 1, so layer 0 moves to 2
//! layer 2: {1, 2}    neither owner can move, so there is no matching
//! ```

use crate::bits::ones_at;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::Layer;

#[derive(Default)]
pub(super) struct BipartiteMatching {
    taken: Layer,
    /// By taken slot, the index of the layer that has it.
    owners: Vec<u32>,
    /// The slots that the search for one augmenting path has reached.
    seen: Layer,
    queue: Vec<Displaced>,
}

/// A layer that would have to give up its `slot` to the layer at index `parent` of the queue.
#[derive(Clone, Copy, Debug)]
struct Displaced {
    layer: u32,
    slot: Slot,
    parent: usize,
}

impl BipartiteMatching {
    /// Whether each of `layers`, which are `words` machine words long, can have a slot of its own.
    pub(super) fn matches_all(&mut self, layers: &[Layer], words: usize, meter: &mut Meter) -> Result<bool, Stop> {
        self.taken.clear(words);
        if self.owners.len() < words * 64 {
            self.owners = vec![0; words * 64];
        }
        for layer in 0..layers.len() as u32 {
            self.seen.clear(words);
            if !self.augment(layers, layer, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Searches breadth-first for a chain from `unmatched` of layers that each take the next one's slot, where the last has a
    /// free slot to move to. Returns whether there is one.
    fn augment(&mut self, layers: &[Layer], unmatched: u32, meter: &mut Meter) -> Result<bool, Stop> {
        self.queue.clear();
        // The first has no slot to give up, and no parent.
        self.queue.push(Displaced { layer: unmatched, slot: 0, parent: 0 });
        let mut head = 0;
        while let Some(displaced) = self.queue.get(head) {
            let layer = &layers[displaced.layer as usize];
            meter.spend(layer.live().len())?;
            let first_free = |index| ones_at(index, layer.word(index) & !self.taken.word(index)).next();
            if let Some(free) = layer.live().find_map(first_free) {
                self.reassign_chain(head, free);
                return Ok(true);
            }
            for index in layer.live() {
                for slot in ones_at(index, layer.word(index) & !self.seen.word(index)) {
                    self.seen.insert(slot);
                    self.queue.push(Displaced { layer: self.owners[slot as usize], slot, parent: head });
                }
            }
            head += 1;
        }
        Ok(false)
    }

    /// Gives `slot` to the layer at `index` of the queue, that layer's old slot to its parent, and so on back to the first.
    fn reassign_chain(&mut self, mut index: usize, mut slot: Slot) {
        self.taken.insert(slot);
        loop {
            let displaced = self.queue[index];
            self.owners[slot as usize] = displaced.layer;
            if index == 0 {
                return;
            }
            slot = displaced.slot;
            index = displaced.parent;
        }
    }
}
