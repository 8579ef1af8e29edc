//! Fills a board with the required words, so that they cover it in one way only.
//!
//! It grows a word from the free cell that has the fewest free neighbours, and keeps it if the pockets that it leaves are
//! of sizes that the other words can fill. Where no word fits, it lifts a neighbour. Once the board is full it looks for a
//! second cover, and lifts the words that differ in it. Each repair is local, so a large board needs no luck.

use smallvec::SmallVec;

use super::canvas::{Canvas, Content, Growth};
use super::spanning;
use crate::compile::{Cell, Diagonals, Stop, Way};
use crate::engine::Meter;
use crate::grid::Path;
use crate::random::Random;
use crate::words::generate::anneal::Candidate;
use crate::words::generate::plan::Plan;
use crate::words::generate::workshop::Workshop;

/// Paths grown from one cell before a neighbour is lifted.
const TRIES: usize = 24;
/// Times that a run tries to lay a word, for each word.
const PATIENCE: usize = 200;
/// A pocket of this many cells is taken to be fillable. Sums of lengths below it fit one word.
const LARGE_POCKET: usize = 64;

struct Quilt<'p> {
    canvas: Canvas<'p>,
    /// By cell, those a step away in any direction.
    touching: Vec<SmallVec<[Cell; 8]>>,
    /// By cell, the word on it.
    owners: Vec<Option<usize>>,
    /// The words not laid.
    waiting: Vec<usize>,
    diagonals: Diagonals,
}

/// One run. It ends at a board with one cover, which may still miss another constraint.
pub(in crate::words::generate) fn run(
    plan: &Plan<'_>,
    is_needless: impl Fn() -> bool,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Candidate>, Stop> {
    let (mut quilt, mut workshop, mut nearest) = (Quilt::new(plan, random, meter)?, Workshop::new(plan), None);
    let cells = quilt.canvas.contents.iter().filter(|&&content| content != Content::Closed).count();
    // Tiles of several letters may spell the words on another number of cells.
    if quilt.canvas.tilings.iter().map(Vec::len).sum::<usize>() != cells {
        return Ok(None);
    }
    for _ in (0..PATIENCE * plan.required.len().max(1)).take_while(|_| !is_needless()) {
        if !quilt.waiting.is_empty() {
            quilt.lay_or_lift(random, meter)?;
            continue;
        }
        let board = quilt.canvas.draft(random, meter)?.board;
        let assessment = workshop.scorer(&board, &quilt.canvas.paths(), meter)?;
        let strays: Vec<Path> = assessment.strays.clone();
        nearest = Some(Candidate { board, assessment });
        if strays.is_empty() {
            break;
        }
        for pos in strays.iter().flatten() {
            let cell = plan.template.shape().index_of(*pos);
            quilt.lift_at(cell as Cell);
            // Lifting only these could lead back to the same place for ever.
            if let Some(&beside) = random.pick(&quilt.touching[cell]).filter(|_| random.one_in(8)) {
                quilt.lift_at(beside);
            }
        }
    }
    Ok(nearest)
}

impl<'p> Quilt<'p> {
    fn new(plan: &'p Plan<'p>, random: &mut Random, meter: &mut Meter) -> Result<Self, Stop> {
        let (canvas, topology, mut touching) =
            (Canvas::new(plan, random, meter)?, plan.automaton.topology(), Vec::new());
        for cell in 0..topology.cell_count() as Cell {
            let mut cells = SmallVec::new();
            for (way, &move_set) in
                Way::BOTH.into_iter().flat_map(|way| topology.move_sets().iter().map(move |move_set| (way, move_set)))
            {
                topology.for_each_neighbour(way, move_set, cell, |to| {
                    cells.extend((to != cell && !cells.contains(&to)).then_some(to))
                });
            }
            meter.spend(8 + cells.len().pow(2))?;
            touching.push(cells);
        }
        let (owners, waiting) = (vec![None; touching.len()], (0..plan.required.len()).collect());
        Ok(Self { canvas, touching, owners, waiting, diagonals: Diagonals::new(topology.blocks()) })
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        is_vacant(&self.canvas, &self.owners, cell)
    }

    fn vacant_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.touching[cell as usize].iter().copied().filter(|&other| self.is_vacant(other))
    }

    fn lay_or_lift(&mut self, random: &mut Random, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(4 * self.owners.len())?;
        let vacant = (0..self.owners.len() as Cell).filter(|&cell| self.is_vacant(cell));
        let Some(corner) = vacant.min_by_key(|&cell| (self.vacant_around(cell).count(), random.below(4))) else {
            return Ok(());
        };
        let spanning = self.canvas.plan.spanning().filter(|(word, _)| self.waiting.contains(word));
        for _ in 0..TRIES {
            let Self { canvas, touching, owners, waiting, diagonals } = self;
            let is_vacant = |cell| is_vacant(canvas, owners, cell);
            // The longer of two, since long words are the hardest to fit later.
            let [a, b] = [(); 2].map(|()| waiting[random.index(waiting.len())]);
            let word =
                spanning.map_or(std::cmp::max_by_key(a, b, |&word| canvas.tilings[word].len()), |(word, _)| word);
            meter.spend(8 * LARGE_POCKET + waiting.len())?;
            let path = if let Some((_, bounds)) = spanning {
                spanning::try_path(canvas, word, bounds, diagonals, is_vacant, random, meter)?
            } else {
                let growth = Growth::at_random(corner, canvas.topology(), random);
                // A path that hugs what is laid leaves the rest in one piece.
                let rank = |path: &[Cell], next: Cell| {
                    let onward =
                        touching[next as usize].iter().filter(|&&other| is_vacant(other) && !path.contains(&other));
                    4 * onward.count() as u64 + random.below(10)
                };
                canvas.grow(word, growth, diagonals, is_vacant, rank, meter)?
            };
            if let Some(path) = path {
                self.lay(word, path);
                if self.can_fill_pockets_beside(word) {
                    return Ok(());
                }
                self.lift(word);
            }
        }
        if spanning.is_some() {
            (0..self.canvas.answers.len()).filter(|_| random.one_in(4)).for_each(|word| self.lift(word));
        } else {
            self.lift_near(corner, random);
        }
        Ok(())
    }

    /// Lifts the first word that a random walk from `cell` meets, and sometimes the next.
    fn lift_near(&mut self, mut cell: Cell, random: &mut Random) {
        for _ in 0..LARGE_POCKET {
            cell = random.pick(&self.touching[cell as usize]).copied().unwrap_or(cell);
            let spans = self.canvas.plan.spanning().is_some_and(|(word, _)| self.owners[cell as usize] == Some(word));
            if self.owners[cell as usize].is_some() && (!spans || random.one_in(8)) {
                self.lift_at(cell);
                if random.one_in(2) {
                    break;
                }
            }
        }
    }

    fn can_fill_pockets_beside(&self, word: usize) -> bool {
        let lengths = self.waiting.iter().map(|&other| self.canvas.tilings[other].len());
        let sums = lengths.fold(1_u64, |sums, len| sums | sums.checked_shl(len as u32).unwrap_or(0));
        let mut seen: Vec<Cell> = Vec::new();
        for first in self.canvas.answers[word].iter().flat_map(|&cell| self.vacant_around(cell)) {
            if seen.contains(&first) {
                continue;
            }
            let (mut pocket, mut done) = (vec![first], 0);
            while done < pocket.len() && pocket.len() < LARGE_POCKET {
                for other in self.vacant_around(pocket[done]) {
                    pocket.extend((!pocket.contains(&other)).then_some(other));
                }
                done += 1;
            }
            if pocket.len() < LARGE_POCKET && sums >> pocket.len() & 1 == 0 {
                return false;
            }
            seen.extend(pocket);
        }
        true
    }

    fn lay(&mut self, word: usize, path: Vec<Cell>) {
        path.iter().for_each(|&cell| self.owners[cell as usize] = Some(word));
        path.windows(2).for_each(|step| self.diagonals.add(step[0], step[1]));
        self.waiting.retain(|&other| other != word);
        self.canvas.lay(word, path);
    }

    fn lift_at(&mut self, cell: Cell) {
        if let Some(word) = self.owners[cell as usize] {
            self.lift(word);
        }
    }

    fn lift(&mut self, word: usize) {
        let path = self.canvas.answers[word].clone();
        path.iter().for_each(|&cell| self.owners[cell as usize] = None);
        path.windows(2).for_each(|step| self.diagonals.remove(step[0], step[1]));
        self.waiting.extend((!path.is_empty()).then_some(word));
        self.canvas.lift(word, &path);
    }
}

fn is_vacant(canvas: &Canvas<'_>, owners: &[Option<usize>], cell: Cell) -> bool {
    owners[cell as usize].is_none() && canvas.contents[cell as usize] != Content::Closed
}
