//! Gives each layer one of its slots as a *seat* of its own: a bipartite matching, by shortest augmenting paths.
//!
//! ```text
//! layer 0: {1, 2}    takes 1
//! layer 1: {1}       claims 1, so layer 0 moves to 2
//! layer 2: {1, 2}    claims both, but neither owner can move: there is no seating
//! ```

use crate::bits::ones_at;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::layers::Layer;

#[derive(Debug, Default)]
pub(super) struct BipartiteMatching {
    taken: Layer,
    /// The seats already claimed in the search for one newcomer.
    seen: Layer,
    /// By taken seat, the layer that has it.
    owners: Vec<u32>,
    queue: Vec<Claim>,
}

/// A layer that must move, because the claim at `wanted_by` in the queue wants its `seat`.
#[derive(Clone, Copy, Debug)]
struct Claim {
    layer: u32,
    seat: Slot,
    wanted_by: usize,
}

impl BipartiteMatching {
    pub(super) fn seats_all(&mut self, layers: &[Layer], words: usize, meter: &mut Meter) -> Result<bool, Stop> {
        self.taken.clear(words);
        if self.owners.len() < words * 64 {
            self.owners = vec![0; words * 64];
        }
        for layer in 0..layers.len() as u32 {
            self.seen.clear(words);
            if !self.seat(layers, layer, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Searches breadth-first for a chain of layers that can each move up, the last of them to a free seat.
    fn seat(&mut self, layers: &[Layer], newcomer: u32, meter: &mut Meter) -> Result<bool, Stop> {
        self.queue.clear();
        self.queue.push(Claim { layer: newcomer, seat: 0, wanted_by: 0 });
        let mut head = 0;
        while let Some(claim) = self.queue.get(head) {
            let layer = &layers[claim.layer as usize];
            meter.spend(layer.live().len())?;
            let free =
                layer.live().find_map(|place| ones_at(place, layer.word(place) & !self.taken.word(place)).next());
            if let Some(mut seat) = free {
                self.taken.insert(seat);
                // Each layer of the chain takes its new seat, and leaves its old one to the layer that claimed it.
                loop {
                    let claim = self.queue[head];
                    self.owners[seat as usize] = claim.layer;
                    if head == 0 {
                        return Ok(true);
                    }
                    (seat, head) = (claim.seat, claim.wanted_by);
                }
            }
            for place in layer.live() {
                for seat in ones_at(place, layer.word(place) & !self.seen.word(place)) {
                    self.seen.insert(seat);
                    self.queue.push(Claim { layer: self.owners[seat as usize], seat, wanted_by: head });
                }
            }
            head += 1;
        }
        Ok(false)
    }
}
