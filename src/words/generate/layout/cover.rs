//! Fills a board with the required words, so that they cover it in one way only: greedy placement with local repair.
//!
//! It grows a word from the vacant cell that has the fewest vacant neighbours. It keeps the word if the vacant regions beside
//! it have sizes that the remaining words can add up to. Where no word fits, it removes one nearby. Once the board is full it
//! looks for a second cover, and removes the words that differ in it.
//!
//! Annealing would hardly ever meet such a board. Here each repair is local, so a large board needs no luck. But the method
//! cannot prove that there is no cover, and then runs until the budget is spent.

use smallvec::SmallVec;

use super::partial_board::{Content, PartialBoard, PathStart};
use super::spanning::try_spanning_path;
use crate::compile::{Cell, Diagonals, Stop, Way};
use crate::engine::Meter;
use crate::random::Random;
use crate::words::generate::evaluate::evaluate;
use crate::words::generate::evaluation::Candidate;
use crate::words::generate::plan::Plan;
use crate::words::generate::workspace::Workspace;

/// The paths that are grown from one cell before a word is removed to make room.
const TRIES_PER_CELL: usize = 24;
/// A run makes this many rounds for each word. A round places a word, removes some, or checks the full board.
const ROUNDS_PER_WORD: usize = 200;
/// A vacant region of this many cells is taken to be fillable, so that the smaller sizes are the bits of a `u64`.
const LARGE_REGION: usize = 64;
/// The most steps of the random walk that looks for a word to remove.
const REMOVAL_WALK_STEPS: usize = 64;

/// Makes one run, and returns the last full board that it evaluated.
///
/// It ends at a board with no unwanted path, which may still miss another constraint, such as the score.
pub(in crate::words::generate) fn build_cover(
    plan: &Plan<'_>,
    is_superseded: &dyn Fn() -> bool,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Candidate>, Stop> {
    let mut builder = CoverBuilder::new(plan, random, meter)?;
    let mut workspace = Workspace::new(plan);
    let usable_cells = builder.board.contents.iter().filter(|&&content| content != Content::Unusable).count();
    // With tiles of several letters, this run's choice of tiles may take the wrong number of cells.
    if builder.board.tilings.iter().map(Vec::len).sum::<usize>() != usable_cells {
        return Ok(None);
    }
    let mut latest = None;
    for _ in 0..ROUNDS_PER_WORD * plan.required.len().max(1) {
        if is_superseded() {
            break;
        }
        if !builder.unplaced.is_empty() {
            builder.place_or_make_room(random, meter)?;
            continue;
        }
        let board = builder.board.fill(random, meter)?.board;
        let evaluation = evaluate(&mut workspace, &board, &builder.board.paths(), meter)?;
        if evaluation.unwanted_paths.is_empty() {
            return Ok(Some(Candidate { board, evaluation }));
        }
        for &pos in evaluation.unwanted_paths.iter().flatten() {
            let cell = plan.template.shape().index_of(pos);
            builder.remove_word_on(cell as Cell);
            // Removing only those words could lead back to the same board for ever.
            if let Some(&neighbour) = random.pick(&builder.neighbours[cell])
                && random.one_in(8)
            {
                builder.remove_word_on(neighbour);
            }
        }
        latest = Some(Candidate { board, evaluation });
    }
    Ok(latest)
}

struct CoverBuilder<'p> {
    board: PartialBoard<'p>,
    /// By cell, the cells that a step leads to or comes from.
    neighbours: Vec<SmallVec<[Cell; 8]>>,
    /// By cell, the word on it.
    owners: Vec<Option<usize>>,
    /// The words that are not on the board.
    unplaced: Vec<usize>,
    /// The diagonal steps of all the placed words, for rules under which paths must not cross.
    diagonals: Diagonals,
}

/// Whether a word could still take `cell`. It is not a method, so that it can be called while the diagonals are borrowed.
fn is_vacant(board: &PartialBoard<'_>, owners: &[Option<usize>], cell: Cell) -> bool {
    owners[cell as usize].is_none() && board.contents[cell as usize] != Content::Unusable
}

impl<'p> CoverBuilder<'p> {
    fn new(plan: &'p Plan<'p>, random: &mut Random, meter: &mut Meter) -> Result<Self, Stop> {
        let board = PartialBoard::new(plan, random, meter)?;
        let topology = board.topology();
        let mut neighbours = Vec::new();
        for cell in 0..topology.cell_count() as Cell {
            let mut cells = SmallVec::new();
            for way in Way::BOTH {
                for &move_set in topology.move_sets() {
                    topology.for_each_neighbour(way, move_set, cell, |to| {
                        if to != cell && !cells.contains(&to) {
                            cells.push(to);
                        }
                    });
                }
            }
            meter.spend(8 + cells.len().pow(2))?;
            neighbours.push(cells);
        }
        Ok(Self {
            board,
            neighbours,
            owners: vec![None; topology.cell_count()],
            unplaced: (0..plan.required.len()).collect(),
            diagonals: Diagonals::new(topology.blocks()),
        })
    }

    fn vacant_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.neighbours[cell as usize].iter().copied().filter(|&other| is_vacant(&self.board, &self.owners, other))
    }

    /// Places one word, or if that fails removes some. The spanning word is always placed before any other.
    fn place_or_make_room(&mut self, random: &mut Random, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(4 * self.owners.len())?;
        // The most enclosed cell is filled first, before it is cut off. Ties are broken at random.
        let vacant = (0..self.owners.len() as Cell).filter(|&cell| is_vacant(&self.board, &self.owners, cell));
        let Some(origin) = vacant.min_by_key(|&cell| (self.vacant_neighbours(cell).count(), random.below(4))) else {
            return Ok(());
        };
        let spanning = self.board.plan.spanning.filter(|spanning| self.unplaced.contains(&spanning.word));
        for _ in 0..TRIES_PER_CELL {
            let Self { board, neighbours, owners, unplaced, diagonals } = self;
            let is_vacant = |cell| is_vacant(board, owners, cell);
            // The longer of two, since long words are the hardest to fit later.
            let first = unplaced[random.index(unplaced.len())];
            let second = unplaced[random.index(unplaced.len())];
            let longer = std::cmp::max_by_key(first, second, |&word| board.tilings[word].len());
            let word = spanning.map_or(longer, |spanning| spanning.word);
            meter.spend(8 * LARGE_REGION + unplaced.len())?;
            let path = if let Some(spanning) = spanning {
                try_spanning_path(board, spanning, diagonals, is_vacant, random, meter)?
            } else {
                let start = PathStart::random(origin, board.topology(), random);
                // Warnsdorff's rule, with noise: prefer the cell with the fewest onward moves. The path then keeps close to
                // the placed words, and leaves the vacant cells in one piece.
                let cost = |path: &[Cell], next: Cell| {
                    let onward =
                        neighbours[next as usize].iter().filter(|&&other| is_vacant(other) && !path.contains(&other));
                    4 * onward.count() as u64 + random.below(10)
                };
                board.grow_path(word, start, diagonals, is_vacant, cost, meter)?
            };
            if let Some(path) = path {
                self.place(word, path);
                if self.can_fill_regions_beside(word) {
                    return Ok(());
                }
                self.remove(word);
            }
        }
        if spanning.is_some() {
            // Any word may be in the way of a path across the board.
            for word in 0..self.board.answers.len() {
                if random.one_in(4) {
                    self.remove(word);
                }
            }
        } else {
            self.remove_words_near(origin, random);
        }
        Ok(())
    }

    /// Removes the words that a random walk from `cell` meets, with an even chance of stopping after each.
    fn remove_words_near(&mut self, mut cell: Cell, random: &mut Random) {
        for _ in 0..REMOVAL_WALK_STEPS {
            cell = random.pick(&self.neighbours[cell as usize]).copied().unwrap_or(cell);
            let Some(word) = self.owners[cell as usize] else { continue };
            // The spanning word is the hardest to put back, so it is mostly spared.
            let is_spanning = self.board.plan.spanning.is_some_and(|spanning| spanning.word == word);
            if !is_spanning || random.one_in(8) {
                self.remove(word);
                if random.one_in(2) {
                    break;
                }
            }
        }
    }

    /// Whether each vacant region that touches `word` has as many cells as some of the unplaced words have together.
    fn can_fill_regions_beside(&self, word: usize) -> bool {
        // Subset sum: bit n is set if the lengths of some unplaced words add up to n.
        let mut sums = 1_u64;
        for &other in &self.unplaced {
            sums |= sums.checked_shl(self.board.tilings[other].len() as u32).unwrap_or(0);
        }
        let mut seen: Vec<Cell> = Vec::new();
        for first in self.board.answers[word].iter().flat_map(|&cell| self.vacant_neighbours(cell)) {
            if seen.contains(&first) {
                continue;
            }
            // Breadth-first flood fill, until the region proves large.
            let mut region = vec![first];
            let mut expanded = 0;
            while expanded < region.len() && region.len() < LARGE_REGION {
                for other in self.vacant_neighbours(region[expanded]) {
                    if !region.contains(&other) {
                        region.push(other);
                    }
                }
                expanded += 1;
            }
            if region.len() < LARGE_REGION && sums >> region.len() & 1 == 0 {
                return false;
            }
            seen.extend(region);
        }
        true
    }

    fn place(&mut self, word: usize, path: Vec<Cell>) {
        for &cell in &path {
            self.owners[cell as usize] = Some(word);
        }
        for step in path.windows(2) {
            self.diagonals.add(step[0], step[1]);
        }
        self.unplaced.retain(|&other| other != word);
        self.board.place(word, path);
    }

    fn remove_word_on(&mut self, cell: Cell) {
        if let Some(word) = self.owners[cell as usize] {
            self.remove(word);
        }
    }

    /// Does nothing if `word` is not placed.
    fn remove(&mut self, word: usize) {
        let path = self.board.answers[word].clone();
        if path.is_empty() {
            return;
        }
        for &cell in &path {
            self.owners[cell as usize] = None;
        }
        for step in path.windows(2) {
            self.diagonals.remove(step[0], step[1]);
        }
        self.unplaced.push(word);
        self.board.remove(word, &path);
    }
}
