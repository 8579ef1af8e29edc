//! What is asked, compiled once: the open cells, the letters that they may take, and the symmetries.

use std::cmp::Ordering;
use std::ops::Range;

use super::letters::{Letter, MAX_LETTERS, OpenTile, open_tiles, sort_into_buckets};
use crate::compile::{Automaton, Cell, Stop, Symmetry, Topology};
use crate::engine::Meter;
use crate::grid::{Grid, Shape};
use crate::search::{InputError, Scratch, Unprovable};
use crate::sort::sort_by_key;
use crate::words::generate::adjacent_cells;
use crate::words::{Board, Solver, Tile};

/// A term has up to 5 bits for each cell, and must fit 128 with its points.
pub(super) const MAX_CELLS: usize = 25;
const MAX_UNBUCKETED_CELLS: usize = 4;
/// Trying this many boards takes about as long as preparing to bound them.
const FEW_BOARDS: u64 = 2000;

/// By open cell, the one that a rotation or reflection puts in its place.
pub(super) struct Permutation(pub(super) Vec<usize>);

impl Permutation {
    /// Compares `items`, which are by cell, with their image, in the order in which cells are decided. Those below `first_decided` are
    /// unknown, and it is `Equal` if they would settle the matter.
    #[inline]
    pub(super) fn compare<T: Ord>(&self, items: &[T], first_decided: usize) -> Ordering {
        let known = (first_decided..items.len()).rev().take_while(|&cell| self.0[cell] >= first_decided);
        known.map(|cell| items[cell].cmp(&items[self.0[cell]])).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

pub(super) struct Problem<'p> {
    pub(super) solver: &'p Solver<'p>,
    pub(super) template: Board,
    /// The solver's rules, compiled. It holds no tiles.
    pub(super) rules: Automaton,
    /// By open cell, its place on the board. Those that have most neighbours are last, and so are decided first.
    pub(super) cells: Vec<Cell>,
    /// By letter.
    pub(super) tiles: Vec<OpenTile>,
    pub(super) buckets: Vec<Range<Letter>>,
    /// This many cells, from 0, take every letter in every class.
    pub(super) unbucketed_cells: usize,
    /// Those that the template and the rules both have.
    pub(super) symmetries: Vec<Permutation>,
}

impl<'p> Problem<'p> {
    /// `None` if the meter stopped.
    pub(super) fn new(
        solver: &'p Solver<'p>,
        shape: Shape,
        template: Option<&Board>,
        q_as_qu: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>, InputError> {
        if let Some(setting) = solver.unprovable_setting() {
            return Err(InputError::Unprovable(setting));
        }
        solver.rules.check_shape(shape)?;
        let is_open = |tile: &&Tile| tile.is_wildcard();
        let open_count = template.map_or(shape.cell_count(), |board| board.as_slice().iter().filter(is_open).count());
        check_open_cells(open_count, MAX_CELLS)?;
        let all_open = || Grid::filled(shape, Tile::WILDCARD).expect("it is small").into();
        let template = template.cloned().unwrap_or_else(all_open);
        let Ok(rules) = Automaton::compile(solver.rules.movement(), shape, meter) else { return Ok(None) };
        let cells = open_cells_in_order(&template, rules.topology());
        let Ok(symmetries) = symmetries(&template, &rules, &cells, meter) else { return Ok(None) };
        let tiles = open_tiles(&solver.dictionary, q_as_qu);
        let buckets = vec![Range { start: 0, end: tiles.len() }];
        let mut problem = Self { solver, template, rules, cells, tiles, buckets, unbucketed_cells: 0, symmetries };
        if !problem.has_few_boards() {
            problem.plan_classes();
        }
        // The classes are numbered, so a very large alphabet allows fewer cells.
        let most_cells = u64::MAX.checked_ilog(problem.buckets.len() as u64).map_or(MAX_CELLS, |cells| cells as usize);
        check_open_cells(open_count, most_cells)?;
        Ok(Some(problem))
    }

    pub(super) fn plan_classes(&mut self) {
        self.buckets = sort_into_buckets(&mut self.tiles, &self.solver.dictionary);
        // A term is listed again for each bucket of each cell that it does not use. The last cells to be decided are used least, and
        // their buckets do least for the bound. They must not change places with cells that have buckets.
        let is_closed =
            |&count: &usize| self.symmetries.iter().all(|it| it.0[..count].iter().all(|&cell| cell < count));
        if self.tiles.len() <= MAX_LETTERS {
            self.unbucketed_cells = (0..=self.cells.len().min(MAX_UNBUCKETED_CELLS)).rfind(is_closed).unwrap_or(0);
        }
    }

    /// Whether it is quickest to try every board.
    pub(super) fn has_few_boards(&self) -> bool {
        (self.tiles.len() as u64).saturating_pow(self.cells.len() as u32) <= FEW_BOARDS
    }

    pub(super) fn score(&self, board: &Board, scratch: &mut Scratch, meter: &mut Meter) -> Result<u64, Stop> {
        let tally = self.solver.tally_on(board, scratch, meter).expect("the rules fit the template");
        // A solver that is stopped gives part of the score, and this charge then fails.
        meter.spend(64)?;
        Ok(tally.score())
    }

    /// Puts `letters`, which are by open cell, on `board`, which is a copy of the template.
    pub(super) fn write(&self, letters: &[Letter], board: &mut Board) {
        for (&place, &letter) in self.cells.iter().zip(letters) {
            board.as_mut_slice()[place as usize] = self.tiles[letter].tile.clone();
        }
    }
}

fn check_open_cells(count: usize, most: usize) -> Result<(), InputError> {
    if count <= most { Ok(()) } else { Err(InputError::Unprovable(Unprovable::OpenCells { count, most })) }
}

/// The cells that one step joins to `place`, either way.
pub(super) fn neighbours(place: Cell, template: &Board, topology: &Topology) -> Vec<Cell> {
    adjacent_cells(topology, place, |other| !template.as_slice()[other as usize].is_hole())
}

/// A cell that many paths pass through prunes most, so they are sorted by the walks of two steps that begin on them.
fn open_cells_in_order(template: &Board, topology: &Topology) -> Vec<Cell> {
    let degree = |place: Cell| neighbours(place, template, topology).len() as u64;
    let places = (0..topology.cell_count() as Cell).rev();
    let open = places.filter(|&place| template.as_slice()[place as usize].is_wildcard());
    let mut ranked: Vec<(Cell, u64)> =
        open.map(|place| (place, neighbours(place, template, topology).into_iter().map(degree).sum())).collect();
    sort_by_key(&mut ranked, |&(_, walks)| walks);
    ranked.into_iter().map(|(place, _)| place).collect()
}

fn symmetries(
    template: &Board,
    rules: &Automaton,
    cells: &[Cell],
    meter: &mut Meter,
) -> Result<Vec<Permutation>, Stop> {
    let mut permutations = Vec::new();
    for symmetry in Symmetry::all(template.shape()) {
        meter.spend(template.as_slice().len())?;
        if symmetry.preserves(template.as_slice()) && rules.rules_have(&symmetry) {
            let image = |&place: &Cell| cells.iter().position(|&other| other == symmetry.image(place));
            permutations.push(Permutation(cells.iter().filter_map(image).collect()));
        }
    }
    Ok(permutations)
}
