//! Each cell's neighbouring symbols as eight bytes, so that one comparison tests them all.

use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::bits::ones;
use crate::search::meter::Meter;
use crate::search::topology::{Pass, STRAYS, Way};
use crate::trie::Symbol;

pub(super) type Ring = [u8; 8];

/// No neighbour here.
pub(super) const NOTHING: u8 = u8::MAX;
/// The ring does not tell the whole story: ask the automaton.
pub(super) const IRREGULAR: u8 = NOTHING - 1;
const IRREGULAR_RING: Ring = [IRREGULAR; 8];

/// The byte that stands for `symbol` in a ring, if it is small enough to have one.
#[inline]
pub(super) fn ring_byte(symbol: Symbol) -> Option<u8> {
    u8::try_from(symbol.0).ok().filter(|&byte| byte < IRREGULAR)
}

/// The slot on which a walk ends, above the place in its ring that the walk may not go back to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tip(u32);

const NO_PLACE: u32 = 8;

impl Tip {
    #[inline]
    pub(super) fn at(slot: Slot) -> Self {
        Self(slot << 4 | NO_PLACE)
    }

    #[inline]
    pub(super) fn slot(self) -> Slot {
        self.0 >> 4
    }
}

#[derive(Debug, Default)]
pub(super) struct Rings {
    /// By slot.
    rings: Vec<Ring>,
    /// By place in a ring, what a step there adds to a tip with no place.
    addends: [u32; 8],
    pub(super) has_irregular: bool,
    bytes: Vec<u8>,
}

impl Rings {
    /// The tip's ring, less the cell that it came from.
    #[inline]
    pub(super) fn around(&self, tip: Tip) -> Ring {
        const BLANKS: [u64; 16] = [
            0xff,
            0xff << 8,
            0xff << 16,
            0xff << 24,
            0xff << 32,
            0xff << 40,
            0xff << 48,
            0xff << 56,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
        ];
        (u64::from_le_bytes(self.rings[tip.slot() as usize]) | BLANKS[tip.0 as usize % 16]).to_le_bytes()
    }

    #[inline]
    pub(super) fn step(&self, tip: Tip, place: usize) -> Tip {
        Tip((tip.0 & !15).wrapping_add(self.addends[place % 8]))
    }

    pub(super) fn build(&mut self, automaton: &Automaton, pass: Pass, meter: &mut Meter) -> Result<(), Stop> {
        const RUN: usize = 2048;
        let (topology, cells) = (automaton.topology(), automaton.cell_count());
        let links = topology.links(Way::Forward);
        let (mut lanes, mut offsets, mut others) = ([0; 8], [0; 8], pass.lanes);
        for (bit, offset) in lanes.iter_mut().zip(&mut offsets) {
            let busiest = ones(0, u64::from(others)).max_by_key(|&lane| topology.lane_loads[lane as usize]);
            (*bit, *offset) = busiest.map_or((0, 0), |lane| (1 << lane, links.offsets[lane as usize]));
            others &= !*bit;
        }
        self.addends = offsets.map(|offset| {
            let back = (0..).zip(offsets).find(|&(_, other)| other == -offset && topology.forbids_reuse());
            ((offset as u32) << 4) + back.map_or(NO_PLACE, |(place, _)| place)
        });

        self.bytes.clear();
        let byte = |&symbol| ring_byte(symbol).unwrap_or(if symbol == Symbol::HOLE { NOTHING } else { IRREGULAR });
        for symbols in automaton.symbols()[..cells].chunks(RUN) {
            meter.poll()?;
            self.bytes.extend(symbols.iter().map(byte));
        }
        self.rings.clear();
        self.rings.reserve(automaton.symbols().len());
        let has_other_steps = others != 0 || topology.has_strays();
        self.has_irregular = has_other_steps || cells < automaton.symbols().len() || self.bytes.contains(&IRREGULAR);
        for (first, masks) in (0_usize..).step_by(RUN).zip(links.lanes.chunks(RUN)) {
            meter.spend(masks.len())?;
            self.rings.resize(first + masks.len(), [NOTHING; 8]);
            let rings = &mut self.rings[first..];
            for (place, (lane, offset)) in lanes.into_iter().zip(offsets).enumerate() {
                // The cells whose neighbours would come before the first have none.
                let skipped = (offset.min(0).unsigned_abs() as usize).saturating_sub(first);
                let bytes =
                    self.bytes.get((first + skipped).wrapping_add_signed(offset as isize)..).unwrap_or_default();
                for ((ring, mask), &byte) in rings.iter_mut().zip(masks).skip(skipped).zip(bytes) {
                    ring[place] = if mask & lane == 0 { NOTHING } else { byte };
                }
            }
            for (ring, mask) in rings.iter_mut().zip(masks).take_while(|_| self.has_irregular) {
                if mask & (others | STRAYS) != 0 || ring.contains(&IRREGULAR) {
                    *ring = IRREGULAR_RING;
                }
            }
        }
        self.rings.resize(automaton.symbols().len(), IRREGULAR_RING);
        Ok(())
    }
}
