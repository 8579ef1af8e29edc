//! For each cell, how many entries have a path that starts on it or uses it.
//!
//! An entry counts once for a cell, however many of its paths go through it. So each path leaves a [`Visit`] in the list of each of
//! its cells, and the repeats are then dropped from one list at a time. Starts are searched in the order of their cells, and a list is
//! counted and emptied once no later start can reach it. That bounds the memory on a large grid. A small one uses [`masks`].

mod masks;

use masks::Masks;

use super::hits::Hits;
use super::levels::Batch;
use super::query::{MAX_DEPTH, Outcome, TrieQuery};
use crate::bits::zero;
use crate::compile::{Cell, Interrupt, Stop};
use crate::engine::Meter;
use crate::trie::{EntryId, NodeId};

/// Lists are made and counted for this many cells at a time.
const PAGE_CELLS: usize = 64;
/// Up to this many visits, repeats are left in the lists until those are counted.
const FEW_VISITS: usize = 1 << 22;
/// Past this many visits that are not repeats, marking overruns. The lists then take up to 400 MB.
const MOST_VISITS: usize = 1 << 25;
/// The stamp of an entry that is not to be counted. Every visit of it looks like a repeat.
const UNWANTED: u32 = u32::MAX;

/// Twice the node of an entry, plus 1 if the path starts on the cell.
type Visit = u32;
/// The lists of [`PAGE_CELLS`] cells, or none.
type Page = Vec<Vec<Visit>>;

/// By cell, how many entries involve it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "words"), expect(dead_code))]
pub(crate) struct Usage<'a> {
    pub(crate) starts: &'a [u32],
    pub(crate) uses: &'a [u32],
}

/// Tells the first visit of an entry in a list from its repeats, with no table to clear between lists.
#[derive(Default)]
struct Stamps {
    /// By node, the number of the last list that had it, plus 1 if as a start.
    by_node: Vec<u32>,
    /// It is even.
    list_number: u32,
}

impl Stamps {
    /// Drops the visits that add nothing to those before them. Returns how many entries start on the cell, and how many use it.
    fn drop_repeats(&mut self, visits: &mut Vec<Visit>) -> [u32; 2] {
        if self.list_number >= UNWANTED - 4 {
            self.by_node.iter_mut().filter(|stamp| **stamp != UNWANTED).for_each(|stamp| *stamp = 0);
            self.list_number = 0;
        }
        self.list_number += 2;
        let mut starts = 0;
        let mut uses = 0;
        let mut kept = 0;
        for index in 0..visits.len() {
            let visit = visits[index];
            let is_start = visit % 2;
            let stamp = &mut self.by_node[visit as usize / 2];
            let is_news = *stamp < self.list_number + is_start;
            uses += u32::from(*stamp < self.list_number);
            starts += u32::from(is_news) & is_start;
            *stamp = (*stamp).max(self.list_number + is_start);
            // Branch-free: always write, and advance only to keep it.
            visits[kept] = visit;
            kept += usize::from(is_news);
        }
        visits.truncate(kept);
        [starts, uses]
    }
}

#[derive(Default)]
pub(super) struct UsageCounter {
    /// By cell, in whole pages.
    starts: Vec<u32>,
    uses: Vec<u32>,
    masks: Masks,
    pages: Vec<Page>,
    /// Those that have been counted, kept for their memory.
    spare_pages: Vec<Page>,
    /// The pages before this one have been counted, but for any that the end of a torus can reach.
    next_page: usize,
    /// In all the lists.
    visit_count: usize,
    /// When there are this many visits, their repeats are dropped.
    drop_repeats_at: usize,
    /// The most cells in a path, once that has been needed.
    longest_path: Option<usize>,
    stamps: Stamps,
    /// Those that have the stamp [`UNWANTED`], so that it can be cleared without going through the whole trie.
    unwanted_nodes: Vec<NodeId>,
    /// How many hits the caller has been asked about, to see whether it wants them counted.
    hits_asked_about: usize,
}

impl UsageCounter {
    pub(super) fn begin(&mut self, query: TrieQuery<'_>) {
        for node in self.unwanted_nodes.drain(..) {
            self.stamps.by_node[node.index()] = 0;
        }
        if self.stamps.by_node.len() < query.trie.nodes().len() {
            zero(&mut self.stamps.by_node, query.trie.nodes().len());
        }
        self.hits_asked_about = 0;
        self.longest_path = None;
        self.forget_counts(query);
    }

    pub(super) fn forget_counts(&mut self, query: TrieQuery<'_>) {
        let page_count = query.automaton.cell_count().div_ceil(PAGE_CELLS);
        zero(&mut self.starts, page_count * PAGE_CELLS);
        zero(&mut self.uses, page_count * PAGE_CELLS);
        self.masks.clear();
        self.pages.clear();
        self.pages.resize_with(page_count, Page::new);
        self.next_page = 0;
        self.visit_count = 0;
        self.drop_repeats_at = FEW_VISITS;
    }

    pub(super) fn counts(&self) -> Usage<'_> {
        Usage { starts: &self.starts, uses: &self.uses }
    }

    /// Asks about each hit that is new since the last call.
    pub(super) fn ask_about_new_hits(
        &mut self,
        query: TrieQuery<'_>,
        hits: &Hits,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
    ) {
        for hit in hits.since(std::mem::replace(&mut self.hits_asked_about, hits.len())) {
            if hit.len(query.trie) < query.shortest || !is_wanted(hit.entry(query.trie)) {
                self.stamps.by_node[hit.node().index()] = UNWANTED;
                self.unwanted_nodes.push(hit.node());
            }
        }
    }

    /// For a hit that has been asked about.
    pub(super) fn is_wanted(&self, node: NodeId) -> bool {
        self.stamps.by_node[node.index()] != UNWANTED
    }

    /// Records a visit to each cell of every path of `batch`, whose entries are all among `hits`.
    pub(super) fn mark(
        &mut self,
        query: TrieQuery<'_>,
        batch: Batch<'_>,
        hits: &mut Hits,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        meter.spend(batch.hits().len() * batch.max_path_len())?;
        let is_plain = query.automaton.is_plain();
        if is_plain && query.automaton.cell_count() <= 64 {
            self.masks.add(batch, hits);
            return Ok(Outcome::Finished);
        }
        let mut buffer = [0; MAX_DEPTH];
        for (hit_index, hit) in batch.hits().enumerate().filter(|(_, hit)| hit.len(query.trie) >= query.shortest) {
            let slots = batch.trace(hit_index, &mut buffer);
            self.visit_count += slots.len();
            for (position, &slot) in slots.iter().enumerate() {
                let cell = if is_plain { slot } else { query.automaton.cell_of(slot) } as usize;
                let visit = 2 * hit.node().0 + u32::from(position == 0);
                match self.pages[cell / PAGE_CELLS].get_mut(cell % PAGE_CELLS) {
                    Some(visits) => visits.push(visit),
                    None => self.add_page(cell, visit),
                }
            }
        }
        if self.visit_count < self.drop_repeats_at { Ok(Outcome::Finished) } else { self.drop_all_repeats(meter) }
    }

    /// For the first visit to the page of `cell`.
    #[cold]
    fn add_page(&mut self, cell: usize, visit: Visit) {
        let mut page = self.spare_pages.pop().unwrap_or_else(|| vec![Vec::new(); PAGE_CELLS]);
        page[cell % PAGE_CELLS].push(visit);
        self.pages[cell / PAGE_CELLS] = page;
    }

    #[cold]
    fn drop_all_repeats(&mut self, meter: &mut Meter) -> Result<Outcome, Stop> {
        for visits in self.pages.iter_mut().flatten() {
            meter.spend(1 + visits.len() / 4)?;
            self.visit_count -= visits.len();
            self.stamps.drop_repeats(visits);
            self.visit_count += visits.len();
        }
        self.drop_repeats_at = FEW_VISITS.max(2 * self.visit_count);
        Ok(if self.visit_count > MOST_VISITS { Outcome::Overran } else { Outcome::Finished })
    }

    /// Counts the lists that no path can add to, if all those to come start on `next_start` or later.
    pub(super) fn count_before(
        &mut self,
        query: TrieQuery<'_>,
        next_start: Cell,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = query.automaton.topology();
        let lengths = (0..query.trie.entry_count() as u32).map(|entry| query.trie.entry_len(EntryId(entry)));
        // On a grid of up to some thousands of cells, finding the longest entry would cost more than it saves.
        let is_large = self.visit_count > query.trie.entry_count();
        if is_large && self.longest_path.is_none() {
            self.longest_path = lengths.max();
        }
        // No path gets further than this from its start, in cell numbers.
        let reach = self.longest_path.unwrap_or(MAX_DEPTH).min(MAX_DEPTH).saturating_mul(topology.longest_step());
        // On a torus, the last starts reach the first cells.
        let first_page = if topology.joins_ends() { reach.div_ceil(PAGE_CELLS) } else { 0 };
        let end_page = (next_start as usize).saturating_sub(reach) / PAGE_CELLS;
        let pages = self.next_page.max(first_page)..end_page;
        self.next_page = self.next_page.max(end_page);
        pages.into_iter().try_for_each(|page| self.count_page(page, meter))
    }

    pub(super) fn count_all(&mut self, query: TrieQuery<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let is_wanted = |node: NodeId| self.stamps.by_node[node.index()] != UNWANTED;
        self.masks.count(is_wanted, query.automaton.cell_count(), &mut self.starts, &mut self.uses);
        (0..self.pages.len()).try_for_each(|page| self.count_page(page, meter))
    }

    /// Every hit that has visited the page has been asked about.
    fn count_page(&mut self, index: usize, meter: &mut Meter) -> Result<(), Stop> {
        let mut page = std::mem::take(&mut self.pages[index]);
        if page.is_empty() {
            return Ok(());
        }
        for (cell, visits) in (index * PAGE_CELLS..).zip(&mut page).filter(|(_, visits)| !visits.is_empty()) {
            self.visit_count -= visits.len();
            [self.starts[cell], self.uses[cell]] = self.stamps.drop_repeats(visits);
            visits.clear();
        }
        self.spare_pages.push(page);
        // A small grid never reads the clock.
        if self.pages.len() > 1 { meter.poll() } else { Ok(()) }
    }

    /// Counts `entries` entries that all start on `starts` and use `uses`.
    pub(super) fn add(&mut self, starts: &[Cell], uses: &[Cell], entries: usize) {
        for &cell in starts {
            self.starts[cell as usize] += entries as u32;
        }
        for &cell in uses {
            self.uses[cell as usize] += entries as u32;
        }
    }
}
