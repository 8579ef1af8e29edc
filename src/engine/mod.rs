//! The algorithms, behind one front door.
//!
//! [`Engines`] has a method for each question. Each takes an [`Automaton`] and a [`Meter`], and knows nothing of
//! keys, tiles or text. [`choice`] says which engine answers, and each engine's own page takes a small board through
//! it. The terms are defined in `docs/glossary.md`.
//!
//! If the meter stops, a method returns what it has found, and the caller learns of the stop from the meter.

// A new kind of reuse must be a compile error wherever it matters.
#![deny(clippy::wildcard_enum_match_arm)]

mod band;
mod bounder;
mod choice;
mod counter;
mod cover;
mod coverage;
mod entries;
mod flood;
mod layers;
mod levels;
mod lists;
mod longest;
mod matcher;
mod memo;
mod meter;
mod parts;
mod query;
mod regions;
mod routes;
mod swaps;
mod sweep;
mod trail;
mod uncross;
mod walker;
mod worklist;

pub(crate) use band::Band;
#[cfg(test)]
pub(crate) use choice::forcing::Forcing;
pub use counter::PathCount;
pub(crate) use cover::Coverer;
pub(crate) use entries::{Catalogue, Cut, Hit, Hits, Judge, Located, Price, Quest, Ranking, Usage};
pub use meter::Progress;
pub(crate) use meter::{Allowance, Meter};
pub(crate) use parts::Part;
pub(crate) use query::Pin;
pub(crate) use regions::{Labels, NO_REGION};
pub(crate) use routes::{Best, Scope, Weights};
pub(crate) use swaps::{Ceilings, Shortlist, Spelled, Swaps, Tariff, Worth};

use choice::{CountBy, Outcome};
use counter::Counter;
use entries::Enumerator;
use layers::Layer;
use longest::Longest;
use matcher::Matcher;
use parts::note;
use query::Query;
use swaps::Swapper;

use crate::compile::{Automaton, Slot, Stop};
use crate::grid::Path;
use crate::trie::{EntryId, Symbol};

/// Every engine's working memory. Nothing in it outlasts a question, except a listing in progress.
#[derive(Debug, Default)]
pub(crate) struct Engines {
    layers: [Layer; 2],
    matcher: Matcher,
    counter: Counter,
    enumerator: Enumerator,
    longest: Longest,
    swapper: Swapper,
}

/// Questions about one sequence, which is never empty.
impl Engines {
    #[inline]
    pub(crate) fn exists(&mut self, automaton: &Automaton, sequence: &[Symbol], meter: &mut Meter) -> bool {
        if choice::layers_settle_existence(automaton) {
            let query = Query::forward(automaton, sequence, automaton.topology().courses()[0]);
            layers::has_walk(&query, &mut self.layers, meter).unwrap_or(false)
        } else {
            matches!(self.matcher.first(automaton, sequence, meter), Ok(Some(_)))
        }
    }

    pub(crate) fn first_path(&mut self, automaton: &Automaton, sequence: &[Symbol], meter: &mut Meter) -> Option<Path> {
        self.matcher.first(automaton, sequence, meter).ok()?.map(|slots| automaton.path(slots))
    }

    fn add_paths(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        total: &mut u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let outcome = match choice::counting(automaton, sequence, meter)? {
            CountBy::Slots => return self.counter.by_slots(automaton, sequence, total, meter),
            CountBy::Endings => self.counter.by_endings(automaton, sequence, total, meter)?,
            CountBy::Listing => Outcome::DoesNotFit,
        };
        if outcome != Outcome::Finished {
            note(Part::CountByListing);
            self.start_listing(automaton, sequence, None, meter)?;
            while self.next_path(automaton, meter)?.is_some() {
                *total += 1;
            }
        }
        Ok(())
    }

    /// Begins to list the paths of `sequence`. The listing lasts until the next question about a sequence, and
    /// must be given the same automaton each time.
    pub(crate) fn start_listing(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        pin: Option<Pin>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.matcher.start(automaton, sequence, pin, meter)
    }

    /// The slots of the listing's next path whose cells have not come before.
    pub(crate) fn next_path(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        self.matcher.next_path(automaton, meter)
    }

    /// The slots of the listing's next path. Its cells may have come before, by other faces or in another course.
    pub(crate) fn next_spelling(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<&[Slot]>, Stop> {
        self.matcher.next_spelling(automaton, meter)
    }
}

/// The same, where some cells may be swapped. With none, these are the methods above.
impl Engines {
    /// A path with the fewest swaps.
    pub(crate) fn first_match(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &Swaps,
        meter: &mut Meter,
    ) -> Option<Spelled<'_>> {
        // The matcher is the better at hard cases.
        match self.matcher.first(automaton, sequence, meter).ok()? {
            None if swaps.most > 0 => {
                self.swapper.start(automaton, sequence, swaps, 1, meter).ok()?;
                self.swapper.next_path(automaton, meter).ok()?
            }
            slots => slots.map(Spelled::exact),
        }
    }

    pub(crate) fn count(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &Swaps,
        meter: &mut Meter,
    ) -> PathCount {
        let mut total = 0;
        let outcome = match swaps.most {
            0 => self.add_paths(automaton, sequence, &mut total, meter),
            _ => self.swapper.add_paths(automaton, sequence, swaps, &mut total, meter),
        };
        PathCount::of(total, outcome)
    }

    /// The paths with fewer swaps come first.
    pub(crate) fn start_matches(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &Swaps,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match swaps.most {
            0 => self.start_listing(automaton, sequence, None, meter),
            _ => self.swapper.start(automaton, sequence, swaps, 0, meter),
        }
    }

    #[inline]
    pub(crate) fn next_match(
        &mut self,
        automaton: &Automaton,
        swaps: &Swaps,
        meter: &mut Meter,
    ) -> Result<Option<Spelled<'_>>, Stop> {
        match swaps.most {
            0 => Ok(self.next_path(automaton, meter)?.map(Spelled::exact)),
            _ => self.swapper.next_path(automaton, meter),
        }
    }
}

/// Questions about every entry of a trie.
impl Engines {
    /// The entries on the grid, in no set order. Some that are too short may be among them.
    #[inline]
    pub(crate) fn hits(&mut self, quest: Quest<'_>, meter: &mut Meter) -> &Hits {
        self.enumerator.hits(quest, meter)
    }

    /// The entries on the grid by id, each with any one path.
    pub(crate) fn first_paths(
        &mut self,
        quest: Quest<'_>,
        meter: &mut Meter,
    ) -> impl ExactSizeIterator<Item = Located<'_>> + use<'_> {
        self.enumerator.first_paths(quest, meter)
    }

    /// The entries on the grid by id, each with a path that scores most. One that cannot make the `cut` may have a
    /// worse path.
    pub(crate) fn best_paths(
        &mut self,
        quest: Quest<'_>,
        ranking: Ranking<'_>,
        cut: Option<Cut<'_>>,
        meter: &mut Meter,
    ) -> impl ExactSizeIterator<Item = Located<'_>> + use<'_> {
        self.enumerator.best_paths(quest, ranking, cut, meter)
    }

    /// The entries on the grid by id, each with a path that scores most and then has the fewest swaps. Any that are not on
    /// the `shortlist` may be left out.
    pub(crate) fn best_matches(
        &mut self,
        quest: Quest<'_>,
        swaps: &Swaps,
        worth: Worth<'_>,
        shortlist: Option<Shortlist<'_>>,
        meter: &mut Meter,
    ) -> Catalogue {
        let mut found = Catalogue::default();
        let _stopped = self.swapper.best_paths(quest, swaps, worth, shortlist, &mut found, meter);
        found.sorted()
    }

    /// Every path of every entry, as found. Where its cells can spell the entry in several ways, it has the one that scores
    /// most, and then has the fewest swaps.
    pub(crate) fn all_paths(
        &mut self,
        quest: Quest<'_>,
        swaps: &Swaps,
        judge: Option<&mut (dyn Judge + '_)>,
        meter: &mut Meter,
    ) -> Catalogue {
        let mut found = if choice::can_spell_twice(quest, swaps) { Catalogue::merging() } else { Catalogue::default() };
        let _stopped = match swaps.most {
            0 => self.enumerator.all_paths(quest, judge, &mut found, meter),
            _ => self.swapper.all_paths(quest, swaps, judge, &mut found, meter),
        };
        found.finished()
    }

    /// By cell, how many of the wanted entries have a path that starts there or goes through it. `is_wanted` is
    /// asked once about each entry on the grid.
    pub(crate) fn usage(
        &mut self,
        quest: Quest<'_>,
        swaps: &Swaps,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
        meter: &mut Meter,
    ) -> Usage<'_> {
        match swaps.most {
            0 => self.enumerator.usage(quest, is_wanted, meter),
            _ => self.enumerator.usage_with_swaps(&mut self.swapper, quest, swaps, is_wanted, meter),
        }
    }
}

/// Questions about the grid alone.
impl Engines {
    /// A longest path with no symbol twice. Every cell holds one ordinary symbol.
    pub(crate) fn longest_distinct(&mut self, automaton: &Automaton, meter: &mut Meter) -> Option<Path> {
        let _stopped = self.longest.run(automaton, meter);
        Path::new(self.longest.best().iter().map(|&cell| automaton.pos_of(cell)))
    }
}

/// Questions about the rules alone. The automaton need have no slots, and no memory is kept.
impl Engines {
    /// A path with the greatest total.
    pub(crate) fn best_route(automaton: &Automaton, scope: Scope<'_>, weights: Weights<'_>, meter: &mut Meter) -> Best {
        routes::best(automaton, scope, weights, meter)
    }

    pub(crate) fn count_routes(automaton: &Automaton, scope: Scope<'_>, meter: &mut Meter) -> PathCount {
        routes::count(automaton, scope, meter)
    }

    /// By cell, the fewest steps from a start.
    pub(crate) fn flood(automaton: &Automaton, meter: &mut Meter) -> Vec<Option<u32>> {
        let mut steps = vec![None; automaton.topology().cell_count()];
        let _stopped = flood::flood(automaton, &mut steps, meter);
        steps
    }

    /// There are none if the meter stops.
    pub(crate) fn regions(automaton: &Automaton, meter: &mut Meter) -> Labels {
        regions::label(automaton.topology(), meter).unwrap_or_default()
    }
}
