//! The parts of one site's [ring](super::rings), and the packed numbers that the levels' vectors hold.

pub(super) const LANES: usize = 8;

/// A slot, or a further code of one.
pub(super) type Site = u32;

/// Where a path ends: a site, above the *heading* of a straight line, which is the one lane that it may go on in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tip(pub(super) u32);

impl Tip {
    pub(super) const HEADING_BITS: u32 = 4;
    /// The heading of a winding path, and of a line that has taken no step.
    pub(super) const ANY_LANE: u32 = LANES as u32;

    pub(super) fn start(site: Site) -> Self {
        Self(site << Self::HEADING_BITS | Self::ANY_LANE)
    }

    #[inline]
    pub(super) fn site(self) -> Site {
        self.0 >> Self::HEADING_BITS
    }

    #[inline]
    pub(super) fn without_heading(self) -> u32 {
        self.site() << Self::HEADING_BITS
    }

    #[inline]
    fn heading(self) -> usize {
        self.0 as usize % (1 << Self::HEADING_BITS)
    }

    /// The one lane of a straight line that has taken a step.
    #[inline]
    pub(super) fn lane(self) -> usize {
        debug_assert!(self.heading() < LANES);
        self.heading() % LANES
    }

    /// All ones in each lane that it may not take.
    #[inline]
    pub(super) fn barred_lanes(self) -> &'static [u32; LANES] {
        static BY_HEADING: [[u32; LANES]; 1 << Tip::HEADING_BITS] = {
            let (mut table, mut lane) = ([[0; _]; _], 0);
            while lane < LANES {
                table[lane] = [u32::MAX; _];
                table[lane][lane] = 0;
                lane += 1;
            }
            table
        };
        &BY_HEADING[self.heading()]
    }
}

/// What a site holds, as a ring shows it. For a code, it is the shift that lifts the code's bit to the top of a mask.
/// Anything else is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lift(pub(super) i8);

impl Lift {
    pub(super) const NOTHING: Self = Self(-1);
    pub(super) const WILDCARD: Self = Self(-2);

    pub(super) fn of_code(code: u8) -> Self {
        Self(31 - code as i8)
    }

    /// A bit for each code that the site can stand for.
    #[inline]
    pub(super) fn codes(self) -> u32 {
        static BY_LIFT: [u32; 256] = {
            let (mut table, mut lift) = ([0; _], 0);
            while lift < 32 {
                table[lift] = 1 << (31 - lift);
                lift += 1;
            }
            table[Lift::WILDCARD.0 as u8 as usize] = u32::MAX;
            table
        };
        BY_LIFT[usize::from(self.0 as u8)]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ring {
    /// By lane.
    pub(super) lifts: [Lift; LANES],
    /// At least the codes that can follow the site, over its whole chain of rings.
    pub(super) codes_around: u32,
    pub(super) wiring: u32,
}

impl Ring {
    /// Copies in what the targets of `site` hold. Returns whether the site has another ring.
    #[inline(always)]
    pub(super) fn fill(&mut self, site: Site, lifts: &[Lift], wirings: &[Wiring]) -> bool {
        let wiring = &wirings[self.wiring as usize];
        let mut held = [0; LANES];
        for (held, &addend) in held.iter_mut().zip(&wiring.addends) {
            *held = lifts[Tip((site << Tip::HEADING_BITS).wrapping_add(addend)).site() as usize].0;
        }
        for ((lift, held), unused) in self.lifts.iter_mut().zip(held).zip(wiring.unused) {
            *lift = Lift(held | unused);
        }
        wiring.has_next
    }

    #[inline(always)]
    pub(super) fn codes(&self) -> u32 {
        let mut codes = 0;
        for lift in self.lifts {
            codes |= lift.codes();
        }
        codes
    }

    /// The codes that can follow a straight line that has taken a step.
    #[inline]
    pub(super) fn codes_ahead(&self, tip: Tip) -> u32 {
        self.lifts[tip.lane()].codes()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wiring {
    /// By lane, what turns the bare site of a [`Tip`] into the tip one step on.
    pub(super) addends: [u32; LANES],
    /// By lane, all ones if it has no step.
    pub(super) unused: [i8; LANES],
    /// The site has another ring after this one.
    pub(super) has_next: bool,
}

impl Wiring {
    pub(super) const EMPTY: Self = Self { addends: [0; LANES], unused: [!0; LANES], has_next: false };
}
