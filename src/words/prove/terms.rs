//! Lists the terms of a class.
//!
//! Two letters are of one *kind* if they fit the same nodes of the graph. Words whose letters are of the same kinds, such as `bat` and
//! `dog`, have the same paths. So it is a depth-first search over sequences of kinds, which keeps the prefixes of words and the paths
//! that have each. The terms are then every such word on every such path.

use super::class::Class;
use super::graph::{Graph, Label};
use super::packing::{Fields, Term};
use super::problem::Problem;
use super::tree::{Failure, reserve};
use crate::engine::Meter;
use crate::hash::FastMap;
use crate::trie::{EntryId, NodeId, Symbol};
use crate::vector::dispatch;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    /// The symbols of the nodes that it fits: its own, and [`Graph::any_letter`]. Either may be unknown in place of that.
    symbols: [Symbol; 2],
    /// The fields whose cells may take it, as a bitmask. Bit 0, for the nodes that have no field, is always set.
    fields: u32,
}

impl Kind {
    #[inline(always)]
    fn fits(self, label: Label) -> bool {
        ((label.symbol == self.symbols[0]) | (label.symbol == self.symbols[1])) & (self.fields >> label.field & 1 == 1)
    }
}

/// Only the least board of each family is wanted. So the first cell that a symmetry moves has no greater a letter than the cell that
/// takes its place, and a term that needs otherwise is dropped.
struct Order<T> {
    /// The fields of those two cells, and how many bits apart they are.
    first: T,
    second: T,
    distance: u32,
}

impl<T: Term> Order<T> {
    fn all(class: &Class<'_>, fields: &Fields<T>) -> Vec<Self> {
        let mut orders = Vec::new();
        for first in 0..class.letters.len() {
            let is_first_moved = |cells: &[usize]| (first + 1..cells.len()).all(|cell| cells[cell] == cell);
            // Codes can be compared only if the cells have the same letters.
            for second in (0..first).filter(|&second| class.letters[first] == class.letters[second]) {
                if class.symmetries.iter().any(|it| it.0[first] == second && is_first_moved(&it.0)) {
                    let distance = fields.shifts[first + 1] - fields.shifts[second + 1];
                    orders.push(Self { first: fields.mask(first), second: fields.mask(second), distance });
                }
            }
        }
        orders
    }

    #[inline(always)]
    fn allows(&self, term: T) -> bool {
        (term & self.second == T::default()) | ((term & self.first) >> self.distance <= term & self.second)
    }
}

/// The letters of the dictionary, as one class sees them.
struct Letters<T> {
    kinds: Vec<Kind>,
    /// By symbol, an index into those.
    kind_of: Vec<usize>,
    /// By symbol, its code in the field of every cell that may take it.
    codes: Vec<T>,
    orders: Vec<Order<T>>,
}

impl<T: Term> Letters<T> {
    fn new(problem: &Problem<'_>, graph: &Graph, class: &Class<'_>, fields: &Fields<T>) -> Self {
        let own = |symbol| if graph.has_symbol[symbol as usize] { Symbol(symbol) } else { Symbol::UNKNOWN };
        let mut by_symbol: Vec<Kind> =
            (0..graph.any_letter.0).map(|symbol| Kind { symbols: [own(symbol), Symbol::UNKNOWN], fields: 1 }).collect();
        let mut codes = vec![T::default(); by_symbol.len()];
        for (cell, letters) in class.letters.iter().enumerate() {
            for (code, letter) in (1..).zip(letters.clone()) {
                let symbols = &problem.tiles[letter].symbols;
                let symbol = symbols[0].index();
                by_symbol[symbol].fields |= 1 << (cell + 1);
                if symbols.len() == 1 {
                    by_symbol[symbol].symbols[1] = graph.any_letter;
                }
                codes[symbol] = codes[symbol] | T::from(code) << fields.shifts[cell + 1] & fields.mask(cell);
            }
        }
        let mut indices = FastMap::default();
        let mut kinds = Vec::new();
        let mut index_of = |kind: Kind| {
            *indices.entry(kind).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() - 1
            })
        };
        let kind_of = by_symbol.into_iter().map(&mut index_of).collect();
        Self { kinds, kind_of, codes, orders: Order::all(class, fields) }
    }
}

#[derive(Clone, Copy, Default)]
struct Path {
    node: u32,
    /// Its index among the paths that are one letter shorter.
    parent: u32,
    claimed: u64,
}

/// One depth of the search.
#[derive(Default)]
struct Frame {
    paths: Vec<Path>,
    /// By kind, the prefixes that are one letter of that kind longer.
    prefixes: Vec<Vec<NodeId>>,
    /// The kinds that have such prefixes, and are still to be tried.
    pending: Vec<usize>,
}

/// The search, with its memory.
#[derive(Default)]
pub(super) struct Lister<T> {
    pub(super) terms: Vec<T>,
    frames: Vec<Frame>,
    /// The words among the current prefixes.
    words: Vec<EntryId>,
    /// The indices of the paths on which those can lie.
    ends: Vec<u32>,
    /// By position in the word and then by such path, the field that the letter is written to.
    masks: Vec<T>,
    /// A hash table of one word's terms.
    recent: Vec<T>,
}

/// What every class is listed from.
#[derive(Clone, Copy)]
pub(super) struct Source<'s> {
    pub(super) problem: &'s Problem<'s>,
    pub(super) graph: &'s Graph,
    /// By word. One with none has no terms.
    pub(super) points: &'s [u16],
}

impl<T: Term> Lister<T> {
    /// Fails if the terms would be more than `capacity`, or the paths more than an eighth of that.
    pub(super) fn list(
        &mut self,
        source: Source<'_>,
        class: &Class<'_>,
        fields: &Fields<T>,
        capacity: usize,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let trie = source.problem.solver.trie();
        let letters = Letters::new(source.problem, source.graph, class, fields);
        let mut masks = [T::default(); 32];
        for cell in 0..class.letters.len() {
            masks[cell + 1] = fields.mask(cell);
        }
        self.terms.clear();
        self.frames.clear();
        self.frames.push(Frame { paths: vec![Path::default()], ..Frame::default() });
        let mut prefixes = vec![NodeId::ROOT];
        let mut depth = 0;
        loop {
            let frame = &mut self.frames[depth];
            frame.prefixes.resize(letters.kinds.len(), Vec::new());
            self.words.clear();
            meter.spend(4 * prefixes.len())?;
            for &prefix in &prefixes {
                self.words.extend(trie.entry_at(prefix).filter(|word| source.points[word.index()] > 0));
                trie.for_each_branch(prefix, |branch| {
                    let kind = letters.kind_of[branch.symbol.index()];
                    if frame.prefixes[kind].is_empty() {
                        frame.pending.push(kind);
                    }
                    frame.prefixes[kind].push(branch.node);
                });
            }
            if !self.words.is_empty() {
                self.list_masks(source.graph, depth, &masks, capacity / 2)?;
                self.add_terms(source, &letters, capacity, meter)?;
            }
            // Goes on to the next sequence of kinds that has some path.
            loop {
                if let Some(kind) = self.frames[depth].pending.pop() {
                    prefixes.clear();
                    std::mem::swap(&mut prefixes, &mut self.frames[depth].prefixes[kind]);
                    if self.extend_paths(source.graph, depth, letters.kinds[kind], capacity / 8, meter)? {
                        depth += 1;
                        break;
                    }
                } else if depth == 0 {
                    return Ok(());
                } else {
                    depth -= 1;
                }
            }
        }
    }

    /// Fills the frame after `depth` with the paths that are one letter of `kind` longer. Returns whether there are any.
    fn extend_paths(
        &mut self,
        graph: &Graph,
        depth: usize,
        kind: Kind,
        capacity: usize,
        meter: &mut Meter,
    ) -> Result<bool, Failure> {
        if self.frames.len() == depth + 1 {
            self.frames.push(Frame::default());
        }
        let mut longer = std::mem::take(&mut self.frames[depth + 1].paths);
        let others: usize = self.frames.iter().map(|frame| frame.paths.capacity()).sum();
        let mut len = 0;
        for (parent, path) in (0..).zip(&self.frames[depth].paths) {
            let edges = &graph.nodes[path.node as usize].edges;
            meter.spend(1 + edges.len() / 2)?;
            if longer.len() < len + edges.len() {
                let more = len + edges.len() + 64 - longer.len();
                reserve(&mut longer, more, capacity.saturating_sub(others))?;
                longer.resize(longer.len() + more, Path::default());
            }
            // Branch-free: always write, and advance only to keep it.
            for edge in edges {
                longer[len] = Path { node: edge.to, parent, claimed: path.claimed | edge.claims };
                len += usize::from(kind.fits(edge.label) & (path.claimed & edge.claims == 0));
            }
        }
        longer.truncate(len);
        self.frames[depth + 1].paths = longer;
        Ok(len > 0)
    }

    /// Fills `ends` and `masks`, for words of `length`. A path through no open cell is left out, since its word is on every board.
    fn list_masks(&mut self, graph: &Graph, length: usize, masks: &[T; 32], capacity: usize) -> Result<(), Failure> {
        let is_whole = |path: &Path| graph.nodes[path.node as usize].can_end && path.claimed & graph.open_cells != 0;
        self.ends.clear();
        self.ends.extend((0..).zip(&self.frames[length].paths).filter(|(_, path)| is_whole(path)).map(|(it, _)| it));
        self.masks.clear();
        reserve(&mut self.masks, length * self.ends.len(), capacity)?;
        self.masks.resize(length * self.ends.len(), T::default());
        for position in (0..length).rev() {
            let paths = &self.frames[position + 1].paths;
            let row = &mut self.masks[position * self.ends.len()..];
            for (mask, index) in row.iter_mut().zip(&mut self.ends) {
                let path = paths[*index as usize];
                *mask = masks[usize::from(graph.nodes[path.node as usize].field) % 32];
                *index = path.parent;
            }
        }
        Ok(())
    }

    fn add_terms(
        &mut self,
        source: Source<'_>,
        letters: &Letters<T>,
        capacity: usize,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let Self { terms, words, masks, recent, .. } = self;
        let count = self.ends.len();
        if count == 0 {
            return Ok(());
        }
        let trie = source.problem.solver.trie();
        recent.resize((2 * count).next_power_of_two().min(1 << 16), T::default());
        reserve(terms, words.len() * count, capacity)?;
        dispatch!(_ => { for &word in words.iter() {
            meter.spend(16 + count)?;
            let start = terms.len();
            terms.resize(start + count, T::from(u32::from(source.points[word.index()])));
            for (symbol, row) in trie.symbols(word).zip(masks.chunks_exact(count)) {
                let codes = letters.codes[symbol.index()];
                for (term, &mask) in terms[start..].iter_mut().zip(row) {
                    *term = *term | codes & mask;
                }
            }
            for order in &letters.orders {
                let len = keep(&mut terms[start..], |term| order.allows(term));
                terms.truncate(start + len);
            }
            let len = remove_repeats(&mut terms[start..], recent);
            terms.truncate(start + len);
        } Ok(()) })
    }
}

/// A word counts once, so two of its paths that need the same letters on the same cells are one term. Returns how many are kept.
/// A collision in the `table`, whose length is a power of two, may let a repeat through. That can only raise a bound.
#[inline(always)]
fn remove_repeats<T: Term>(terms: &mut [T], table: &mut [T]) -> usize {
    // No term is 0, since it has points.
    table.fill(T::default());
    let shift = 64 - table.len().ilog2();
    keep(terms, |term| std::mem::replace(&mut table[(term.hash() >> shift) as usize], term) != term)
}

/// As `Vec::retain`, but with no branch to mispredict. Returns how many are kept.
#[inline(always)]
fn keep<T: Term>(terms: &mut [T], mut is_kept: impl FnMut(T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..terms.len() {
        let term = terms[index];
        terms[kept] = term;
        kept += usize::from(is_kept(term));
    }
    kept
}
