//! A board on which only the template's tiles and the words laid so far have letters.

use super::tiling::{Span, tilings};
use crate::compile::{Cell, Diagonals, Interrupt, MoveSet, Stop, Topology, Way};
use crate::engine::Meter;
use crate::grid::Path;
use crate::random::Random;
use crate::trie::Symbol;
use crate::words::generate::draft::Draft;
use crate::words::generate::plan::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Free,
    /// With one of the plan's faces.
    Written(u32),
    /// By the template.
    Fixed,
    /// A hole, or barred.
    Closed,
}

/// Words are the plan's required ones, by number.
pub(in crate::words::generate) struct Canvas<'p> {
    pub(super) plan: &'p Plan<'p>,
    /// By cell.
    pub(super) contents: Vec<Content>,
    /// By word. Empty for one that the tiles cannot spell.
    pub(super) tilings: Vec<Vec<Span>>,
    /// By word. Empty until it is laid.
    pub(super) answers: Vec<Vec<Cell>>,
}

impl<'p> Canvas<'p> {
    pub(in crate::words::generate) fn new(
        plan: &'p Plan<'p>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut contents = Vec::with_capacity(plan.template.as_slice().len());
        for (cell, tile) in (0..).zip(plan.template.as_slice()) {
            meter.poll_at(cell as usize)?;
            let is_closed = tile.is_hole() || !plan.automaton.topology().is_open(cell);
            contents.push(if is_closed {
                Content::Closed
            } else if tile.is_wildcard() {
                Content::Free
            } else {
                Content::Fixed
            });
        }
        meter.spend(contents.len())?;
        let tilings = tilings(plan, random, meter)?;
        Ok(Self { plan, contents, tilings, answers: vec![Vec::new(); plan.required.len()] })
    }

    pub(super) fn topology(&self) -> &'p Topology {
        self.plan.automaton.topology()
    }

    /// Whether `cell` can be tile number `place` of `word`.
    #[inline]
    pub(super) fn accepts(&self, cell: Cell, word: usize, place: usize) -> bool {
        let (Span { face, letters }, symbols) = (&self.tilings[word][place], &self.plan.required[word]);
        match self.contents[cell as usize] {
            Content::Free => face.is_some(),
            Content::Written(held) => Some(held) == *face,
            Content::Fixed => {
                self.plan.automaton.faces(cell).any(|held| held.read(symbols, letters.start) == Some(letters.end))
            }
            Content::Closed => false,
        }
    }

    /// What a reader first sees on `cell`. Empty if it has no letters yet.
    #[inline]
    pub(super) fn symbols(&self, cell: Cell) -> &'p [Symbol] {
        match self.contents[cell as usize] {
            Content::Written(face) => &self.plan.faces[face as usize].symbols,
            Content::Fixed => self.plan.automaton.faces(cell).next().map_or(&[], |face| face.symbols),
            Content::Free | Content::Closed => &[],
        }
    }

    /// Returns the cells that were free.
    pub(super) fn lay(&mut self, word: usize, path: Vec<Cell>) -> Vec<Cell> {
        let mut fresh = Vec::new();
        for (&cell, span) in path.iter().zip(&self.tilings[word]) {
            if let (Content::Free, Some(face)) = (self.contents[cell as usize], span.face) {
                self.contents[cell as usize] = Content::Written(face);
                fresh.push(cell);
            }
        }
        self.answers[word] = path;
        fresh
    }

    /// Takes `word` away, and frees those of `cells` that are written.
    pub(super) fn lift(&mut self, word: usize, cells: &[Cell]) {
        self.answers[word].clear();
        for &cell in cells {
            if let Content::Written(_) = self.contents[cell as usize] {
                self.contents[cell as usize] = Content::Free;
            }
        }
    }

    /// A path for `word`, grown from `origin` with no backtracking. It takes no cell twice, and none that is not
    /// `is_vacant`. Each step goes to the cell with the least `rank`, given the cells so far.
    pub(super) fn grow(
        &self,
        word: usize,
        Growth { origin, way, move_set }: Growth,
        diagonals: &mut Diagonals,
        is_vacant: impl Fn(Cell) -> bool,
        mut rank: impl FnMut(&[Cell], Cell) -> u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        let (len, origins) = (self.tilings[word].len(), |way| self.plan.automaton.origins(way));
        let fits = |path: &[Cell], cell: Cell| {
            let place = if way == Way::Forward { path.len() } else { len - 1 - path.len() };
            is_vacant(cell)
                && self.accepts(cell, word, place)
                && !path.contains(&cell)
                && (path.len() + 1 < len || origins(way.opposite()).contains(cell))
        };
        let mut path =
            Vec::from_iter((len > 0 && origins(way).contains(origin) && fits(&[], origin)).then_some(origin));
        // A stop is returned only after the diagonals are given back.
        while let Some(&tip) = path.last().filter(|_| path.len() < len && meter.spend(32 + path.len()).is_ok()) {
            let mut best = None;
            self.topology().for_each_neighbour(way, move_set, tip, |next| {
                if fits(&path, next) && diagonals.allows(tip, next) {
                    best = best.into_iter().chain([(rank(&path, next), next)]).min();
                }
            });
            let Some((_, next)) = best else { break };
            diagonals.add(tip, next);
            path.push(next);
        }
        path.windows(2).for_each(|step| diagonals.remove(step[0], step[1]));
        if way == Way::Backward {
            path.reverse();
        }
        meter.spend(8).map(|()| (len > 0 && path.len() == len).then_some(path))
    }

    /// By word, where it lies.
    pub(in crate::words::generate) fn paths(&self) -> Vec<Option<Path>> {
        self.answers.iter().map(|cells| Path::new(cells.iter().map(|&cell| self.topology().pos_of(cell)))).collect()
    }

    pub(in crate::words::generate) fn is_written(&self, cell: usize) -> bool {
        matches!(self.contents[cell], Content::Written(_))
    }

    /// A plain roll, with the words written over it as far as the dice allow.
    pub(in crate::words::generate) fn draft(&self, random: &mut Random, meter: &mut Meter) -> Result<Draft, Stop> {
        let (plan, mut draft) = (self.plan, Draft::roll(self.plan, random, meter)?);
        let mut is_held = vec![false; plan.open_cells.len()];
        for &cell in self.answers.iter().flatten() {
            meter.spend(plan.faces.len())?;
            if let (Content::Written(face), Some(place)) = (self.contents[cell as usize], plan.place_of(cell as usize))
            {
                let tile = &plan.faces[face as usize].tile;
                is_held[place] |= draft.put(plan, place, tile, |other| is_held.get(other) == Some(&true), random);
            }
        }
        Ok(draft)
    }
}

/// Where a path grows from. Going backward, that is the word's last tile.
#[derive(Clone, Copy)]
pub(super) struct Growth {
    origin: Cell,
    way: Way,
    move_set: MoveSet,
}

impl Growth {
    /// Either way, along any move set.
    pub(super) fn at_random(origin: Cell, topology: &Topology, random: &mut Random) -> Self {
        Self {
            origin,
            way: Way::BOTH[random.index(2)],
            move_set: topology.move_sets()[random.index(topology.move_sets().len())],
        }
    }
}

/// The cell after `cell` on a straight line.
#[inline]
pub(super) fn next_in_line(topology: &Topology, way: Way, move_set: MoveSet, cell: Cell) -> Option<Cell> {
    let mut next = None;
    topology.for_each_neighbour(way, move_set, cell, |to| next = next.or((to != cell).then_some(to)));
    next
}
