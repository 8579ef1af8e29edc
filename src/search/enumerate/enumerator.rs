//! Picks the engine for a grid, and gathers what it finds.

use super::hits::{Hit, Hits};
use super::sweep::{Job, Sweep};
use super::worklist::{Verdict, Worklist};
use crate::grid::Path;
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::path_match::Matcher;
use crate::search::tuning::Tuning;
use crate::trie::{EntryId, NodeId, PackedTrie, Symbol};

/// An entry that is on the grid, and one of its paths.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Found {
    pub(crate) id: EntryId,
    pub(crate) path: Path,
}

impl Found {
    /// Which entry it is.
    pub fn id(&self) -> EntryId {
        self.id
    }

    /// A path that spells it.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    pub(super) hits: Hits,
    /// For the first hits, in order, if paths are wanted.
    paths: Option<Vec<Found>>,
}

impl Findings {
    pub(super) fn add(&mut self, automaton: &Automaton, trie: &PackedTrie, node: NodeId, slots: &[Slot]) {
        self.hits.add(Hit::new(trie, node));
        if let Some(paths) = &mut self.paths {
            paths.push(Found { id: trie.entry_of(node), path: automaton.path(slots) });
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Enumerator {
    findings: Findings,
    worklist: Worklist,
    sweep: Sweep,
    matcher: Matcher,
    sequence: Vec<Symbol>,
}

impl Enumerator {
    /// The entries on the grid, in no set order. If the meter stops, those found by then.
    #[inline]
    pub(crate) fn hits(&mut self, automaton: &Automaton, trie: &PackedTrie, meter: &mut Meter) -> &Hits {
        self.findings.paths = None;
        let _stopped = self.run(automaton, trie, meter);
        &self.findings.hits
    }

    /// The entries on the grid with a path each, by id. If the meter stops, those found by then.
    pub(crate) fn paths(&mut self, automaton: &Automaton, trie: &PackedTrie, meter: &mut Meter) -> Vec<Found> {
        self.findings.paths = Some(Vec::new());
        if self.run(automaton, trie, meter).is_err() {
            let _stopped = self.trace(automaton, trie, &mut meter.grace());
        }
        let mut found = self.findings.paths.take().unwrap_or_default();
        // For a sorted list, each batch of the sweep is a sorted run, which the stable sort merges quickly.
        found.sort_by_key(Found::id);
        found
    }

    #[inline]
    fn run(&mut self, automaton: &Automaton, trie: &PackedTrie, meter: &mut Meter) -> Result<(), Stop> {
        self.findings.hits.clear(trie);
        let verdict = self.run_worklist(automaton, trie, meter)?;
        self.trace(automaton, trie, meter)?;
        if verdict == Verdict::Overran {
            self.sweep.run(&mut Job {
                automaton,
                trie,
                findings: &mut self.findings,
                matcher: &mut self.matcher,
                meter,
            })?;
        }
        Ok(())
    }

    #[inline]
    fn run_worklist(&mut self, automaton: &Automaton, trie: &PackedTrie, meter: &mut Meter) -> Result<Verdict, Stop> {
        let (level, overrun_at) = (Tuning::level(), meter.steps().saturating_add(Tuning::get().worklist_steps));
        for pass in 0..automaton.topology().passes().len() {
            if self.worklist.masks.load(automaton, trie.codebook(), pass).is_none()
                || self.worklist.run(level, trie.nodes(), &mut self.findings.hits, overrun_at, meter)?
                    == Verdict::Overran
            {
                return Ok(Verdict::Overran);
            }
        }
        Ok(Verdict::Finished)
    }

    /// Finds paths for the worklist's hits, which come with none.
    #[inline]
    fn trace(&mut self, automaton: &Automaton, trie: &PackedTrie, meter: &mut Meter) -> Result<(), Stop> {
        let Some(paths) = &mut self.findings.paths else { return Ok(()) };
        for hit in self.findings.hits.iter().skip(paths.len()) {
            let id = hit.entry(trie);
            self.sequence.clear();
            self.sequence.extend(trie.symbols(id));
            let slots = self.matcher.first(automaton, &self.sequence, meter)?.expect("the worklist found a path");
            paths.push(Found { id, path: automaton.path(slots) });
        }
        Ok(())
    }
}
