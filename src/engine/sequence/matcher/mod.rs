//! The paths of one sequence, one at a time.
//!
//! The [`Matcher`] runs the [backtracker](super::backtrack). Most searches end within a few steps, so it starts with no help,
//! and pays for more the longer it takes:
//!
//! | After | It adds | Which settles at once |
//! |---|---|---|
//! | nothing | A look for absent symbols, and a start from the rarer end | `aab` on `aaa/aaa`: there is no `b` |
//! | about one pass along the sequence | A count of the symbols, and [`BackwardLayers`] as a filter | `abca` on `baa/aac`: no `b` touches a `c` |
//! | another | A [lookahead], which backs out of a hopeless path | `aaaaa` on `aaa/#a#/#a#` with four neighbours: it has three dead ends |

mod bipartite;
mod lookahead;
mod spelling;
#[cfg(all(test, feature = "words"))]
mod tests;

use lookahead::Lookahead;
use spelling::is_first_spelling;

use super::backtrack::{Backtracker, Filter, Halt, STEPS_PER_SYMBOL};
use super::layers::{BackwardLayers, Layer, LineFilter};
use super::query::{Pin, SequenceQuery};
use crate::compile::{Automaton, MoveSet, Origins, Slot, Stop, Way};
use crate::engine::Meter;
use crate::trie::Symbol;

/// How many first slots the backtracker is given at a time. It orders each batch, best first.
const ORIGIN_BATCH: usize = 64;

/// An owned [`SequenceQuery`], less its automaton.
#[derive(Default)]
struct Target {
    /// In the order walked, which is reversed if the search goes backward.
    symbols: Vec<Symbol>,
    way: Way,
    pin: Option<Pin>,
    /// The index of the move set being searched. It is past the last once the listing is over.
    move_set_index: usize,
}

impl Target {
    #[inline]
    fn query<'a>(&'a self, automaton: &'a Automaton) -> Option<SequenceQuery<'a>> {
        let move_set = *automaton.topology().move_sets().get(self.move_set_index)?;
        Some(SequenceQuery { automaton, symbols: &self.symbols, way: self.way, move_set, pin: self.pin })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Unfiltered,
    /// The filter must be built before the search goes on.
    NeedsFilter,
    Filtered,
}

#[derive(Default)]
pub(crate) struct Matcher {
    /// As the caller gave it.
    sequence: Vec<Symbol>,
    target: Target,
    stage: Stage,
    /// The steps that the backtracker may take before it gets more help.
    steps_until_help: u64,
    /// The slots on which a path can begin, until the filter gives them.
    origins: Layer,
    /// The slots before this one have been given to the backtracker.
    next_origin: Slot,
    filter: BackwardLayers,
    backtracker: Backtracker,
    lookahead: Lookahead,
    /// The last path found.
    slots: Vec<Slot>,
    sorted_symbols: Vec<Symbol>,
}

impl Matcher {
    /// The slots of the first path of `sequence`.
    pub(crate) fn first(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        meter: &mut Meter,
    ) -> Result<Option<&[Slot]>, Stop> {
        self.start(automaton, sequence, None, meter)?;
        self.backtracker.wants_one_path = true;
        self.next_spelling(automaton, meter)
    }

    /// Begins to list the paths of `sequence`, which is not empty. Later calls must be given the same automaton.
    pub(crate) fn start(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        pin: Option<Pin>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(!sequence.is_empty() && pin.is_none_or(|pin| pin.position < sequence.len()));
        self.end_listing();
        meter.spend(sequence.len())?;
        let topology = automaton.topology();
        let index = automaton.symbol_index(meter)?;
        let is_too_long = !topology.may_reuse() && sequence.len() > automaton.slot_count();
        if is_too_long || sequence.iter().any(|&symbol| index.count_matches(symbol) == 0) {
            return Ok(());
        }
        let last = sequence.len() - 1;
        let count_origins = |way, position| match automaton.origins(way) {
            Origins::Anywhere => index.count_matches(sequence[position]),
            Origins::Only(cells) => match **cells {
                [cell] if automaton.is_plain() => {
                    automaton.matches(cell, automaton.symbols()[cell as usize], sequence[position]).into()
                }
                _ => index.count_matches(sequence[position]).min(cells.len()),
            },
        };
        let (starts, ends) = (count_origins(Way::Forward, 0), count_origins(Way::Backward, last));
        if starts == 0 || ends == 0 {
            return Ok(());
        }
        let is_pinned = |position| pin.is_some_and(|pin| pin.position == position);
        let is_end_rarer = !is_pinned(0) && (is_pinned(last) || ends < starts);

        self.sequence.clear();
        self.sequence.extend(sequence);
        self.target.symbols.clone_from(&self.sequence);
        self.target.move_set_index = 0;
        if is_end_rarer {
            self.target.symbols.reverse();
            self.target.way = Way::Backward;
            self.target.pin = pin.map(|pin| Pin { position: last - pin.position, ..pin });
        } else {
            self.target.way = Way::Forward;
            self.target.pin = pin;
        }
        // The scan for origins grows with the grid, and is no sign of a hard search.
        let scan_steps = topology.move_sets().len() * (automaton.slot_count() / 64);
        self.steps_until_help = self.steps_of_one_pass() + scan_steps as u64;
        self.stage = Stage::Unfiltered;
        self.next_origin = 0;
        self.backtracker.reset(automaton);
        self.backtracker.wants_one_path = false;
        Ok(())
    }

    /// The slots of the next path whose cells have not come before.
    pub(crate) fn next_path(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        let topology = automaton.topology();
        while self.next_spelling(automaton, meter)?.is_some() {
            let steps = || self.slots.windows(2).filter(|step| automaton.begins_tile(step[1]));
            let lies_in = |&move_set: &MoveSet| {
                steps().all(|step| topology.has_step(move_set, automaton.cell_of(step[0]), automaton.cell_of(step[1])))
            };
            let earlier_move_sets = &topology.move_sets()[..self.target.move_set_index];
            meter.spend(earlier_move_sets.len())?;
            if earlier_move_sets.iter().any(lies_in) {
                continue;
            }
            if !automaton.is_ambiguous() || is_first_spelling(automaton, &self.sequence, &self.slots, meter)? {
                return Ok(Some(&self.slots));
            }
        }
        Ok(None)
    }

    /// The slots of the next path. Its cells may have come before, by other faces or in another move set.
    pub(crate) fn next_spelling(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        while let Some(query) = self.target.query(automaton) {
            if self.stage == Stage::NeedsFilter {
                if !self.filter.build(&query, meter)? {
                    self.next_move_set(automaton);
                    continue;
                }
                self.stage = Stage::Filtered;
                self.steps_until_help = self.steps_of_one_pass();
            }
            let pause_at = meter.steps() + self.steps_until_help;
            let filter = if self.stage == Stage::Filtered { Filter::Backward(&mut self.filter) } else { Filter::None };
            match self.backtracker.run(&query, filter, pause_at, meter)? {
                Halt::Found => {
                    // A filtered search that keeps finding paths needs no lookahead.
                    let renewed = if self.stage == Stage::Filtered { self.steps_of_one_pass() } else { 0 };
                    self.steps_until_help = pause_at.saturating_sub(meter.steps()).max(renewed);
                    self.backtracker.write_path(self.target.way, &mut self.slots);
                    meter.spend(1 + self.slots.len() / 8)?;
                    return Ok(Some(&self.slots));
                }
                Halt::Exhausted => {
                    if !self.offer_origins(automaton, meter)? {
                        self.next_move_set(automaton);
                    }
                    self.steps_until_help = pause_at.saturating_sub(meter.steps());
                }
                Halt::Paused => self.add_help(automaton, meter)?,
            }
        }
        Ok(None)
    }

    /// About the steps that a search takes if it seldom backs out.
    fn steps_of_one_pass(&self) -> u64 {
        STEPS_PER_SYMBOL * (self.sequence.len() as u64 + 4)
    }

    fn end_listing(&mut self) {
        self.target.move_set_index = usize::MAX;
    }

    fn next_move_set(&mut self, automaton: &Automaton) {
        self.target.move_set_index += 1;
        self.next_origin = 0;
        self.backtracker.reset(automaton);
        if self.stage == Stage::Filtered {
            self.stage = Stage::NeedsFilter;
        }
    }

    /// Gives the backtracker the next batch of first slots, and returns whether there was one.
    fn offer_origins(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let Some(query) = self.target.query(automaton) else { return Ok(false) };
        let first = self.next_origin;
        if let Some(slot) = query.pinned_at(0) {
            self.next_origin = slot + 1;
            self.backtracker.offer(&query, (slot >= first).then_some(slot).into_iter(), meter)?;
            return Ok(slot >= first);
        }
        let origins = if self.stage == Stage::Filtered {
            self.filter.layer(&query, 0, meter)?
        } else {
            if first == 0 {
                match LineFilter::new(&query, automaton.symbol_index(meter)?) {
                    Some(filter) => self.origins.begin_line(&query, &filter, meter)?,
                    None => self.origins.begin(&query, query.way, 0, meter)?,
                }
            }
            &self.origins
        };
        let batch = origins.slots_from(first).take(ORIGIN_BATCH).inspect(|slot| self.next_origin = slot + 1);
        self.backtracker.offer(&query, batch, meter)?;
        Ok(self.next_origin > first)
    }

    /// Goes one row down the table at the top of this module.
    #[cold]
    fn add_help(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<(), Stop> {
        let may_reuse = automaton.topology().may_reuse();
        if self.stage == Stage::Unfiltered {
            self.stage = Stage::NeedsFilter;
            if !may_reuse && !self.has_enough_symbols(automaton, meter)? {
                self.end_listing();
            }
        } else if may_reuse {
            // The filter is exact here, unless paths must not cross. The lookahead cannot see crossings either.
            self.steps_until_help = self.steps_of_one_pass();
        } else if !self.back_out_if_hopeless(automaton, meter)? {
            self.next_move_set(automaton);
        }
        Ok(())
    }

    /// Whether the grid has each symbol as often as the sequence does, with wildcards making up for any lack.
    fn has_enough_symbols(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        let index = automaton.symbol_index(meter)?;
        self.sorted_symbols.clone_from(&self.sequence);
        self.sorted_symbols.sort_unstable();
        let runs = self.sorted_symbols.chunk_by(|a, b| a == b);
        let missing: usize = runs.map(|run| run.len().saturating_sub(index.count(run[0]))).sum();
        Ok(missing <= index.count(Symbol::WILDCARD))
    }

    /// Drops every path that begins with the shortest prefix of the current one that the lookahead proves hopeless. Returns
    /// `false` if that is the empty prefix, so that this move set has no path.
    fn back_out_if_hopeless(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<bool, Stop> {
        const WORTHWHILE_RETREAT: usize = 4;
        let Some(query) = self.target.query(automaton) else { return Ok(false) };
        let steps_before = meter.steps();
        self.backtracker.write_path(Way::Forward, &mut self.slots);
        let path = &self.slots[..];
        let mut hopeless_len = path.len();
        if !self.lookahead.may_finish(&query, path, meter)? {
            // Binary search, since any extension of a hopeless prefix is hopeless too.
            let mut low = 0;
            while low < hopeless_len {
                let middle = low.midpoint(hopeless_len);
                if self.lookahead.may_finish(&query, &path[..middle], meter)? {
                    low = middle + 1;
                } else {
                    hopeless_len = middle;
                }
            }
            self.backtracker.abandon(hopeless_len);
        }
        // A lookahead that cuts off little is held to a fifth of the work.
        let cost = meter.steps() - steps_before;
        self.steps_until_help = if path.len() - hopeless_len >= WORTHWHILE_RETREAT { cost / 4 } else { cost * 4 };
        Ok(hopeless_len > 0)
    }
}
