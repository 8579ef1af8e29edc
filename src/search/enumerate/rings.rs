//! Each cell's neighbouring symbols as eight bytes, so that one comparison tests them all.

use crate::search::Stop;
use crate::search::automaton::Automaton;
use crate::search::bits::ones;
use crate::search::meter::Meter;
use crate::search::topology::{Pass, STRAYS, Way};
use crate::trie::Symbol;

pub(super) type Ring = [u8; 8];

/// No neighbour here.
pub(super) const NOTHING: u8 = u8::MAX;
/// The ring does not tell the whole story: ask the automaton.
pub(super) const IRREGULAR: u8 = NOTHING - 1;
const IRREGULAR_RING: Ring = [IRREGULAR, NOTHING, NOTHING, NOTHING, NOTHING, NOTHING, NOTHING, NOTHING];

/// The byte that stands for `symbol` in a ring, if it is small enough to have one.
#[inline]
pub(super) fn ring_byte(symbol: Symbol) -> Option<u8> {
    u8::try_from(symbol.0).ok().filter(|&byte| byte < IRREGULAR)
}

#[derive(Debug, Default)]
pub(super) struct Rings {
    /// By slot.
    pub(super) rings: Vec<Ring>,
    /// By place in a ring, how far that neighbour's index is from the cell's.
    pub(super) offsets: [i32; 8],
    bytes: Vec<u8>,
}

impl Rings {
    pub(super) fn build(&mut self, automaton: &Automaton, pass: Pass, meter: &mut Meter) -> Result<(), Stop> {
        const RUN: usize = 4096;
        let (topology, cells) = (automaton.topology(), automaton.cell_count());
        let links = topology.links(Way::Forward);
        let (mut lanes, mut others) = ([0; 8], pass.lanes);
        for (bit, offset) in lanes.iter_mut().zip(&mut self.offsets) {
            let busiest = ones(0, u64::from(others)).max_by_key(|&lane| topology.lane_loads[lane as usize]);
            (*bit, *offset) = busiest.map_or((0, 0), |lane| (1 << lane, links.offsets[lane as usize]));
            others &= !*bit;
        }

        self.bytes.clear();
        let byte = |&symbol| ring_byte(symbol).unwrap_or(if symbol == Symbol::HOLE { NOTHING } else { IRREGULAR });
        for symbols in automaton.symbols()[..cells].chunks(RUN) {
            meter.poll()?;
            self.bytes.extend(symbols.iter().map(byte));
        }
        self.rings.clear();
        self.rings.reserve(automaton.symbols().len());
        for (first, masks) in (0_usize..).step_by(RUN).zip(links.lanes.chunks(RUN)) {
            meter.spend(masks.len())?;
            self.rings.extend((first..).zip(masks).map(|(cell, mask)| {
                let neighbour = |place: usize| self.bytes[cell.wrapping_add_signed(self.offsets[place] as isize)];
                let ring: Ring =
                    std::array::from_fn(|place| if mask & lanes[place] == 0 { NOTHING } else { neighbour(place) });
                let is_irregular =
                    ring.iter().fold(mask & (others | STRAYS) != 0, |any, &byte| any | (byte == IRREGULAR));
                if is_irregular { IRREGULAR_RING } else { ring }
            }));
        }
        self.rings.resize(automaton.symbols().len(), IRREGULAR_RING);
        Ok(())
    }
}
