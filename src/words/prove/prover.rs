//! The [`Prover`], and the order in which it does things.

use std::thread;

use super::Shard;
use super::problem::Problem;
use super::queue::Queue;
use super::results::{MAX_TIES, RatedBoard, Results, Wanted};
use super::worker::{Bounding, work};
use crate::engine::Meter;
use crate::grid::Shape;
use crate::search::{Budget, Scratch, SearchError};
use crate::words::generate::thread_count;
use crate::words::{Board, Generator, LengthTable, Objective, Solver, TileSource};

/// Finds the boards that score most, and proves that there are no others. It needs the feature `prove`.
///
/// ```
/// use gridseek::words::{Dictionary, Prover, Solver};
///
/// let words = ["tea", "eat", "ate", "seat", "east", "tease", "dog", "dose"];
/// let solver = Solver::new(&Dictionary::from_words(words)?);
/// let best = Prover::filling(&solver, "g??/e?e".parse()?).by_word_count().best()?;
/// assert_eq!(best[0].score(), 6);
/// assert_eq!(solver.solve(best[0].board())?.len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An *open* cell may take any letter of the solver's dictionary but punctuation. Of the boards that a rotation or reflection turns into
/// each other, under the same template and rules, it gives one. It gives the same boards on any number of threads.
///
/// The solver's words, lengths and rules all count. It must score by length or by [word](Solver::word_values), and have no swaps,
/// no top and no reuse of cells. Otherwise the error is [`InputError::Unprovable`](crate::InputError::Unprovable).
///
/// # Time
/// Each open cell multiplies the time by five to ten. With an English list, five open cells take a moment, 3x3 takes seconds, 3x4
/// half an hour of one core, and 4x4 needs [shards](Self::shard) on many machines. More than 25 open cells are refused.
///
/// A bound counts a word once for each place that it is in. So where the best boards have only a few words, it prunes little, and the
/// time nears that of trying every board.
///
/// The method is Dan Vanderkam's, from "A Computational Proof of the Highest-Scoring Boggle Board" (2025): branch and bound over
/// classes of boards.
#[derive(Clone, Debug)]
#[must_use]
pub struct Prover<'r> {
    solver: Solver<'r>,
    shape: Shape,
    /// `None` if every cell is open.
    template: Option<Board>,
    q_as_qu: bool,
    shard: Shard,
    /// `None` for one on each core.
    threads: Option<usize>,
    budget: Budget,
}

impl<'r> Prover<'r> {
    /// For all the boards of `shape`.
    pub fn new(solver: &Solver<'r>, shape: Shape) -> Self {
        Self {
            solver: solver.clone(),
            shape,
            template: None,
            q_as_qu: false,
            shard: Shard::default(),
            threads: None,
            budget: Budget::new(),
        }
    }

    /// For the boards that fill each `?` of `template`. Its holes and other tiles stay as they are.
    pub fn filling(solver: &Solver<'r>, template: Board) -> Self {
        let prover = Self::new(solver, template.shape());
        Self { template: Some(template), ..prover }
    }

    /// An open cell takes `qu` in place of `q`.
    pub fn q_as_qu(self) -> Self {
        Self { q_as_qu: true, ..self }
    }

    /// Every word scores 1, in place of the solver's scoring.
    pub fn by_word_count(self) -> Self {
        Self { solver: self.solver.scoring(LengthTable::new([1])), ..self }
    }

    /// Searches only one part of the boards, so that a long proof can be spread over machines, and a part run again.
    ///
    /// With the same version, list and settings, each board of [`at_least`](Self::at_least) is in exactly one part. Under
    /// [`best`](Self::best), a part gives nothing if it is known to be beaten, and the best of all the parts' boards are the best.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Uses at most this many threads. By default it uses every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets the budget for the whole of each call; the solver's own is not used. By default there is no limit.
    ///
    /// [`Budget::memory`] is for each thread, and less of it only slows the search, unless the boards found do not fit. With a limit
    /// on steps it uses one thread, so as to stop at the same place each time. A stop may take a tenth of a second, since there is much
    /// memory to free.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The board that scores most, and those that tie with it. If no word fits, that is every board.
    ///
    /// # Errors
    /// If the budget runs out, with the best boards so far. Also if the rules do not fit the shape, or it cannot bound the scores.
    pub fn best(&self) -> Result<Vec<RatedBoard>, SearchError<Vec<RatedBoard>>> {
        self.prove(Wanted::Best)
    }

    /// Every board that has `score` or more, the best first.
    ///
    /// # Errors
    /// If the budget runs out, with the boards so far. Also if the rules do not fit the shape, or it cannot bound the scores.
    pub fn at_least(&self, score: u64) -> Result<Vec<RatedBoard>, SearchError<Vec<RatedBoard>>> {
        self.prove(Wanted::AtLeast(score))
    }

    fn prove(&self, wanted: Wanted) -> Result<Vec<RatedBoard>, SearchError<Vec<RatedBoard>>> {
        self.budget.run_metered(|meter| {
            let problem = Problem::new(&self.solver, self.shape, self.template.as_ref(), self.q_as_qu, meter)?;
            let Some(problem) = problem else { return Ok(Vec::new()) };
            let mut boards = self.search(&problem, wanted, meter);
            // Some ties were passed over, so a second search lists them all.
            if wanted == Wanted::Best && boards.len() > MAX_TIES && meter.stop().is_none() {
                let ties = self.search(&problem, Wanted::AtLeast(boards[0].score), meter);
                if ties.len() >= boards.len() {
                    boards = ties;
                }
            }
            Ok(boards)
        })
    }

    fn search(&self, problem: &Problem<'_>, wanted: Wanted, meter: &mut Meter) -> Vec<RatedBoard> {
        let results = Results::new(problem, wanted);
        if problem.has_few_boards() {
            work(&Queue::new(problem, self.shard, 1), None, &results, meter);
            return results.into_boards();
        }
        let annealed = if wanted == Wanted::Best { Self::anneal(problem, meter) } else { None };
        results.raise_threshold(annealed.as_ref().map_or(0, RatedBoard::score));
        if let Ok(bounding) = Bounding::new(problem, results.threshold(), meter) {
            let threads = if meter.has_step_limit() { 1 } else { thread_count(self.threads) };
            let queue = Queue::new(problem, self.shard, threads);
            let work = |meter: &mut Meter| work(&queue, Some(&bounding), &results, meter);
            thread::scope(|scope| {
                for _ in 1..threads {
                    let mut meter = meter.lend();
                    // If no thread can be started, as on WebAssembly, this one does the work.
                    let _spawned = thread::Builder::new().spawn_scoped(scope, move || work(&mut meter));
                }
                work(meter);
            });
        }
        let mut boards = results.into_boards();
        if boards.is_empty() && meter.stop().is_some() {
            boards.extend(annealed);
        }
        boards
    }

    /// A good board. The higher its score, the more of the search it prunes.
    fn anneal(problem: &Problem<'_>, meter: &mut Meter) -> Option<RatedBoard> {
        // A few hundredths of the time of the proof.
        let mut own_meter = meter.limited_to(1 << (15 + problem.cells.len()));
        let tiles = TileSource::frequencies(problem.tiles.iter().map(|open| (open.tile.clone(), open.count)));
        let generator = Generator::filling(problem.solver, problem.template.clone()).tiles(tiles).threads(1);
        let board = generator.maximize_on(&Objective::score(), &mut own_meter);
        let _stopped = meter.spend(usize::try_from(own_meter.steps() - meter.steps()).unwrap_or(usize::MAX));
        let board = board?;
        // The board has been scored once within the budget, so this does not take long.
        let score = problem.score(&board, &mut Scratch::new(), &mut Budget::new().meter()).ok()?;
        Some(RatedBoard { board, score })
    }
}
