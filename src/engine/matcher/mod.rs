//! **The matcher**: the paths of one sequence, one at a time.
//!
//! It runs the [walker](super::walker), and gives it more help the longer it takes:
//!
//! | After | It adds | Which settles at once |
//! |---|---|---|
//! | nothing | A look for absent symbols, and a start from the rarer end | `aab` on `aaa/aaa`: there is no `b` |
//! | one descent | A count of the symbols, and a [guide](super::layers) | `abca` on `baa/aac`: no `b` touches a `c` |
//! | another | A [lookahead], which backs out of a hopeless trail | `aaaaa` on `aaa/#a#/#a#` with four neighbours: it has three dead ends |
//! | the first lookahead | A *rival* from the other end, taking turns, and a memo of failures | Trouble that one end meets last, and the other first |
//!
//! The walker, guide and lookahead for one end make an [`Attempt`].

mod attempt;
mod lookahead;
mod seating;
mod spelling;

use attempt::Attempt;
use spelling::is_first_spelling;
pub(super) use spelling::read_cell;

use super::Meter;
use super::parts::{Part, note};
use super::query::Pin;
use super::walker::Halt;
use crate::compile::{Automaton, Course, Origins, Reuse, Slot, Stop, Way};
use crate::trie::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Rivalry {
    #[default]
    NotBegun,
    Open,
    /// A path has been found, so the rest must come from the same attempt.
    Settled,
}

#[derive(Debug, Default)]
pub(super) struct Matcher {
    sequence: Vec<Symbol>,
    pin: Option<Pin>,
    attempt: Attempt,
    rival: Option<Box<Attempt>>,
    rivalry: Rivalry,
    /// The last path found.
    slots: Vec<Slot>,
}

impl Matcher {
    /// The slots of the first path of `sequence`.
    pub(super) fn first(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<Option<&[Slot]>, Stop> {
        self.start(automaton, sequence, None, meter)?;
        self.next_spelling(automaton, meter)
    }

    /// Turns to `sequence`, which is not empty.
    pub(super) fn start(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        pin: Option<Pin>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(!sequence.is_empty() && pin.is_none_or(|pin| pin.position < sequence.len()));
        self.attempt.abandon();
        meter.spend(sequence.len())?;
        let index = automaton.index(meter)?;
        let matches = |symbol| index.count_matches(symbol);
        let is_too_long = match automaton.topology().reuse() {
            Reuse::Never => sequence.len() > automaton.slot_count(),
            Reuse::Revisit | Reuse::Stay => false,
        };
        if is_too_long || sequence.iter().any(|&symbol| matches(symbol) == 0) {
            return Ok(());
        }
        let origins = |way, position| match automaton.origins(way) {
            _ if pin.is_some_and(|pin| pin.position == position) => 0,
            Origins::Anywhere => matches(sequence[position]),
            Origins::Only(cells) => matches(sequence[position]).min(cells.len()),
        };
        let is_end_rarer = origins(Way::Backward, sequence.len() - 1) < origins(Way::Forward, 0);
        self.attempt.start(automaton, sequence, pin, if is_end_rarer { Way::Backward } else { Way::Forward });
        self.sequence.clear();
        self.sequence.extend(sequence);
        (self.pin, self.rivalry) = (pin, Rivalry::NotBegun);
        Ok(())
    }

    /// The slots of the next path whose cells have not come before.
    pub(super) fn next_path(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        let topology = automaton.topology();
        while self.next_spelling(automaton, meter)?.is_some() {
            let steps = || self.slots.windows(2).filter(|step| automaton.begins_tile(step[1]));
            let lies_in = |&course: &Course| {
                steps().all(|step| topology.leads(course, automaton.cell_of(step[0]), automaton.cell_of(step[1])))
            };
            let earlier_courses = &topology.courses()[..self.attempt.course_number()];
            meter.spend(earlier_courses.len())?;
            if earlier_courses.iter().any(lies_in) {
                continue;
            }
            if !automaton.is_ambiguous() || is_first_spelling(automaton, &self.sequence, &self.slots, meter)? {
                return Ok(Some(&self.slots));
            }
        }
        Ok(None)
    }

    /// The slots of the next path. Its cells may have come before, by other faces or in another course.
    pub(super) fn next_spelling(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        loop {
            match self.attempt.advance(automaton, meter)? {
                Halt::Exhausted => return Ok(None),
                Halt::Found => break,
                Halt::Paused if self.rivalry == Rivalry::Settled => {}
                Halt::Paused => self.change_ends(automaton),
            }
        }
        self.rivalry = Rivalry::Settled;
        self.attempt.write_path(&mut self.slots);
        debug_assert_eq!(self.slots.len(), self.sequence.len());
        meter.spend(1 + self.slots.len() / 8)?;
        Ok(Some(&self.slots))
    }

    #[cold]
    fn change_ends(&mut self, automaton: &Automaton) {
        note(Part::Rival);
        self.attempt.remember_failures(automaton);
        let rival = self.rival.get_or_insert_default();
        if std::mem::replace(&mut self.rivalry, Rivalry::Open) == Rivalry::NotBegun {
            rival.start(automaton, &self.sequence, self.pin, self.attempt.way().opposite());
        }
        std::mem::swap(&mut self.attempt, rival);
    }
}
