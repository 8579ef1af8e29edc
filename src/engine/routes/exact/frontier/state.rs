//! How the edges taken so far meet the frontier.
//!
//! They form *fragments* of a path. A frontier node is untouched, inside a fragment, or one of its ends. An end records
//! where its *mate*, the other end, is: in another seat, or at a *terminal*, a node left behind as an end of the whole path.
//!
//! A fragment has no direction until a one-way edge, or a terminal that can only start or only end, gives it one. So a
//! grid whose steps all go both ways pays nothing for direction.

use crate::engine::routes::graph::Role;

/// The most nodes that can be on the frontier at once.
pub(super) const SEATS: usize = 16;

/// A place on the frontier, below [`SEATS`].
pub(super) type Seat = usize;

/// Which way the path must go on from an end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pole {
    Either = 0,
    Outward = 0x20,
    Inward = 0x40,
}

/// The directions that a fragment may have. A finished path counts once for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Directions {
    pub(super) forward: bool,
    pub(super) backward: bool,
}

impl Directions {
    /// The pole of the end at which a forward fragment stops, and that of the other. `None` if there is no direction.
    #[inline]
    fn poles(self) -> Option<[Pole; 2]> {
        match (self.forward, self.backward) {
            (true, true) => Some([Pole::Either, Pole::Either]),
            (true, false) => Some([Pole::Outward, Pole::Inward]),
            (false, true) => Some([Pole::Inward, Pole::Outward]),
            (false, false) => None,
        }
    }
}

/// One seat's byte: a [`Pole`], and below it 0 for untouched, 1 plus the mate's seat, or one of two codes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(u8);

impl Mark {
    const UNTOUCHED: Self = Self(0);
    const TERMINAL: u8 = SEATS as u8 + 1;
    const INSIDE: Self = Self(SEATS as u8 + 2);

    #[inline]
    fn end(mate: Option<Seat>, pole: Pole) -> Self {
        Self(mate.map_or(Self::TERMINAL, |seat| seat as u8 + 1) | pole as u8)
    }

    #[inline]
    fn is(self, pole: Pole) -> bool {
        self.0 & 0x60 == pole as u8
    }

    #[inline]
    fn has_terminal(self) -> bool {
        self.0 & 0x1f == Self::TERMINAL
    }

    #[inline]
    fn is_end(self) -> bool {
        self != Self::UNTOUCHED && self != Self::INSIDE
    }

    /// The other end of the fragment in `own` seat, or `None` for a terminal. An untouched node is its own mate.
    #[inline]
    fn mate(self, own: Seat) -> Option<Seat> {
        match self.0 & 0x1f {
            0 => Some(own),
            Self::TERMINAL => None,
            seat => Some(usize::from(seat - 1) % SEATS),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State([Mark; SEATS]);

/// What a change leads to.
pub(super) enum Next {
    Open(State),
    /// A fragment has two terminals. The state is what else there is.
    Closed(State, Directions),
}

impl State {
    pub(super) const EMPTY: Self = Self([Mark::UNTOUCHED; SEATS]);

    #[inline]
    pub(super) fn bits(self) -> u128 {
        u128::from_le_bytes(self.0.map(|mark| mark.0))
    }

    #[inline]
    pub(super) fn is_untouched(self, seat: Seat) -> bool {
        self.0[seat % SEATS] == Mark::UNTOUCHED
    }

    pub(super) fn has_fragments(self) -> bool {
        self.0.iter().any(|mark| mark.is_end())
    }

    pub(super) fn count_inside(self) -> usize {
        self.0.iter().filter(|&&mark| mark == Mark::INSIDE).count()
    }

    #[inline]
    pub(super) fn vacate(&mut self, seat: Seat) {
        self.0[seat % SEATS] = Mark::UNTOUCHED;
    }

    /// Whether its terminals can give the path a start, an end, or both, as `needed` says.
    pub(super) fn has_terminals_for(self, needed: Role) -> bool {
        let terminals = || self.0.iter().filter(|mark| mark.has_terminal());
        let can_be = |pole| terminals().any(|mark| mark.is(pole) || mark.is(Pole::Either));
        (!needed.is_start || can_be(Pole::Outward)) && (!needed.is_end || can_be(Pole::Inward))
    }

    /// Takes an edge between two seats, which is open forward from `a` to `b`, or backward, or both.
    #[inline]
    pub(super) fn join(mut self, [a, b]: [Seat; 2], open: Directions) -> Option<Next> {
        let (at_a, at_b) = (self.0[a % SEATS], self.0[b % SEATS]);
        let (first, last) = (at_a.mate(a), at_b.mate(b));
        if at_a == Mark::INSIDE || at_b == Mark::INSIDE || first == Some(b) {
            return None;
        }
        let directions = Directions {
            forward: open.forward && !at_a.is(Pole::Inward) && !at_b.is(Pole::Outward),
            backward: open.backward && !at_a.is(Pole::Outward) && !at_b.is(Pole::Inward),
        };
        let [last_pole, first_pole] = directions.poles()?;
        (self.0[a % SEATS], self.0[b % SEATS]) = (Mark::INSIDE, Mark::INSIDE);
        if let Some(seat) = first {
            self.0[seat % SEATS] = Mark::end(last, first_pole);
        }
        if let Some(seat) = last {
            self.0[seat % SEATS] = Mark::end(first, last_pole);
        }
        Some(if first.or(last).is_none() { Next::Closed(self, directions) } else { Next::Open(self) })
    }

    /// The node in `seat` has had its last edge. If it is a fragment's end, it must be an end of the path.
    #[inline]
    pub(super) fn leave_behind(mut self, seat: Seat, role: Role) -> Option<Next> {
        let mark = self.0[seat % SEATS];
        if !mark.is_end() {
            return Some(Next::Open(self));
        }
        let directions = Directions {
            forward: role.is_start && !mark.is(Pole::Outward),
            backward: role.is_end && !mark.is(Pole::Inward),
        };
        let [mate_pole, _] = directions.poles()?;
        self.0[seat % SEATS] = Mark::INSIDE;
        let Some(mate) = mark.mate(seat) else { return Some(Next::Closed(self, directions)) };
        let terminals = self.0.iter().filter(|mark| mark.has_terminal()).count();
        self.0[mate % SEATS] = Mark::end(None, mate_pole);
        (terminals < 2).then_some(Next::Open(self))
    }
}
