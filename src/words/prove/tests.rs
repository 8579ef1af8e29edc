//! The prover against trying every board. Small problems would not reach the bounds, so the parts are called directly.

use quickcheck::{Arbitrary, Gen};

use super::class::Class;
use super::packing::Term;
use super::problem::Problem;
use super::queue::Queue;
use super::results::{Results, Wanted};
use super::tree::Failure;
use super::worker::{Bounding, Worker};
use super::{Prover, RatedBoard, Shard};
use crate::compile::Symmetry;
use crate::properties::setting::Setting;
use crate::properties::{below, check_that_it_applies, note_applied, one_in, pick};
use crate::words::{Board, Dictionary, Solver, Tile};
use crate::{Budget, Grid, Reuse, Scratch};

#[derive(Clone, Debug)]
struct Case {
    setting: Setting,
    template: Board,
    words: Vec<String>,
    /// A word is worth a random number of these. With none, it has Boggle's points.
    value_unit: Option<u64>,
    q_as_qu: bool,
    /// The threshold is the score of the board that has this rank.
    rank: usize,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let is_symmetric = one_in(g, 2);
        let setting = if is_symmetric { Setting::symmetric(g) } else { Setting::for_covers(g) };
        let setting = setting.with_reuse(Reuse::Never);
        let letters =
            pick(g, &[&["a", "b", "t"][..], &["a", "é", "b", "t"], &["a", "b", "t", "u"], &["a", "qu", "u", "q", "t"]]);
        let word = |g: &mut Gen| (0..2 + below(g, 5)).map(|_| pick(g, letters)).collect();
        let words = (0..pick(g, &[3, 30, 100])).map(|_| word(g)).collect();

        let mut template: Board = Grid::filled(setting.shape, Tile::WILDCARD).unwrap().into();
        let tiles = template.as_mut_slice();
        let middle = below(g, tiles.len());
        let open_count = pick(g, &[2, 5, 6, 6, 6]);
        let fixed = ["a", "a", "b", "b", "t", "t", "u", "#", "qu", "a|t", "b-", "-at", "x"];
        while tiles.iter().filter(|tile| tile.is_wildcard()).count() > open_count {
            let index = below(g, tiles.len());
            // The open cells tend to be near each other.
            if index.abs_diff(middle) > 3 || one_in(g, 4) {
                tiles[index] = pick(g, &fixed).parse().unwrap();
                if is_symmetric {
                    tiles[tiles.len() - 1 - index] = tiles[index].clone();
                }
            }
        }
        let value_unit = pick(g, &[None, None, Some(1), Some(999), Some(1 << 40), Some(u64::MAX / 16)]);
        Self { setting, template, words, value_unit, q_as_qu: one_in(g, 2), rank: pick(g, &[0, 3, 30]) }
    }
}

impl Case {
    fn solver(&self) -> Solver<'_> {
        let solver = Solver::new(&Dictionary::from_words(&self.words).unwrap()).rules(self.setting.rules());
        let Some(unit) = self.value_unit else { return solver };
        solver.min_len(2).max_len(6).word_values(|word| unit * (word.id().index() as u64 * 5 % 8))
    }

    fn every_board(&self, solver: &Solver<'_>) -> Vec<RatedBoard> {
        let mut letters: Vec<char> = self.words.iter().flat_map(|word| word.chars()).collect();
        letters.sort_unstable();
        letters.dedup();
        let tile_of = |&letter: &char| if letter == 'q' && self.q_as_qu { "qu".into() } else { letter.to_string() };
        let tiles: Vec<Tile> = letters.iter().map(|letter| tile_of(letter).parse().unwrap()).collect();
        let mut boards = vec![self.template.clone()];
        for (pos, _) in self.template.iter().filter(|(_, tile)| tile.is_wildcard()) {
            let with_tile = |board: &Board, tile: &Tile| {
                let mut board = board.clone();
                board[pos] = tile.clone();
                board
            };
            boards = boards.iter().flat_map(|board| tiles.iter().map(move |tile| with_tile(board, tile))).collect();
        }
        let mut scratch = Scratch::new();
        let rate = |board| RatedBoard { score: solver.tally(&board, &mut scratch).unwrap().score(), board };
        boards.into_iter().map(rate).collect()
    }

    fn threshold(&self, boards: &[RatedBoard]) -> u64 {
        let mut scores: Vec<u64> = boards.iter().map(RatedBoard::score).collect();
        scores.sort_unstable();
        scores[scores.len().saturating_sub(1 + self.rank)]
    }

    fn problem<'p>(&self, solver: &'p Solver<'_>) -> Problem<'p> {
        let meter = &mut Budget::new().meter();
        let mut problem =
            Problem::new(solver, self.setting.shape, Some(&self.template), self.q_as_qu, meter).unwrap().unwrap();
        problem.plan_classes();
        problem
    }
}

/// Asserts that `found` has one board of each family in `wanted`, and no other. A symmetry must be real, so every board of a family
/// must have been wanted with the same score.
fn assert_one_of_each_family(found: &[RatedBoard], wanted: &[RatedBoard], problem: &Problem<'_>) {
    let symmetries = Symmetry::all(problem.template.shape());
    let symmetries: Vec<Symmetry> =
        symmetries.filter(|it| it.preserves(problem.template.as_slice()) && problem.rules.rules_have(it)).collect();
    let mut got = Vec::new();
    for RatedBoard { board, score } in found {
        let mut family = vec![(*score, board.to_string())];
        for symmetry in &symmetries {
            let mut image = board.clone();
            for (cell, tile) in (0..).zip(board.as_slice()) {
                image.as_mut_slice()[symmetry.image(cell) as usize] = tile.clone();
            }
            family.push((*score, image.to_string()));
        }
        family.sort();
        family.dedup();
        got.extend(family);
    }
    got.sort();
    let mut wanted: Vec<(u64, String)> = wanted.iter().map(|it| (it.score, it.board.to_string())).collect();
    wanted.sort();
    assert_eq!(got, wanted);
}

#[test]
fn searching_the_classes_agrees_with_trying_every_board() {
    fn property<T: Term>(case: Case) {
        let solver = case.solver();
        let problem = case.problem(&solver);
        let mut wanted = case.every_board(&solver);
        let threshold = case.threshold(&wanted);
        note_applied(wanted.iter().any(|board| board.score < threshold));
        wanted.retain(|board| board.score >= threshold);

        let meter = &mut Budget::new().meter();
        let results = Results::new(&problem, Wanted::AtLeast(threshold));
        let bounding = Bounding::new(&problem, threshold, meter).unwrap();
        let mut worker = Worker::<T>::new(&results);
        let queue = Queue::new(&problem, Shard::default(), 1 + case.rank);
        while let Some(class) = queue.take(meter).unwrap() {
            worker.search(&class, &bounding, meter).unwrap();
        }
        drop(worker);
        assert_one_of_each_family(&results.into_boards(), &wanted, &problem);
    }
    check_that_it_applies(100, property::<u64> as fn(Case));
    check_that_it_applies(20, property::<u128> as fn(Case));
}

#[test]
fn no_bound_is_below_a_true_score() {
    fn check_class(class: &Class<'_>, problem: &Problem<'_>, bounding: &Bounding) -> Result<(), Failure> {
        let meter = &mut Budget::new().meter();
        let results = Results::new(problem, Wanted::Best);
        let mut worker = Worker::<u64>::new(&results);
        let root = worker.build_tree(class, bounding, meter)?;
        let tree = &mut worker.tree;
        let mut board = problem.template.clone();
        let mut scratch = Scratch::new();
        for letters in class.boards().filter(|letters| class.may_be_least(letters, 0)) {
            problem.write(&letters, &mut board);
            let least = bounding.scale.bound_for(problem.score(&board, &mut scratch, meter)?);
            note_applied(least > 0);
            let mut node = root;
            for cell in (0..letters.len()).rev() {
                assert!(node.bound() >= least, "{board}");
                let (others, on_cell) = tree.split_off(node, cell + 1);
                let code = 1 + letters[cell] - class.letters[cell].start;
                let chosen = on_cell.into_iter().find(|child| child.choice() % 32 == code);
                node = chosen.map_or(Ok(others), |chosen| tree.merge(others, chosen, cell + 1, meter))?;
            }
            assert!(node.bound() >= least, "{board}");
        }
        Ok(())
    }
    fn property(case: Case) {
        let solver = case.solver();
        let problem = case.problem(&solver);
        let meter = &mut Budget::new().meter();
        let bounding = Bounding::new(&problem, 1 << (2 * case.rank), meter).unwrap();
        let queue = Queue::new(&problem, Shard::default(), 1 + case.rank);
        while let Some(class) = queue.take(meter).unwrap() {
            check_class(&class, &problem, &bounding).unwrap();
        }
    }
    check_that_it_applies(40, property as fn(Case));
}

#[test]
fn the_prover_agrees_with_trying_every_board_in_any_memory_threads_and_shards() {
    fn property(mut case: Case, threads: u8, parts: u8, memory: u8) {
        // One more letter, so that there are more often too many boards to try each.
        case.words.push("cab".to_owned());
        let solver = case.solver();
        let problem = case.problem(&solver);
        let mut wanted = case.every_board(&solver);
        let threshold = case.threshold(&wanted);
        note_applied(!problem.has_few_boards());
        wanted.retain(|board| board.score >= threshold);

        // The boards that are found must fit too.
        let memory = (wanted.len() * (300 + size_of_val(case.template.as_slice()))).max(20_000 << (memory % 8));
        let prover = Prover::filling(&solver, case.template.clone()).threads(1 + usize::from(threads % 3));
        let prover = if case.q_as_qu { prover.q_as_qu() } else { prover };
        let parts = 1 + u64::from(parts % 3);
        let in_part = |part| {
            let prover = prover.clone().budget(Budget::new().memory(memory)).shard(Shard::new(part, parts).unwrap());
            prover.at_least(threshold).unwrap()
        };
        assert_one_of_each_family(&(1..=parts).flat_map(in_part).collect::<Vec<_>>(), &wanted, &problem);

        let most = wanted.iter().map(RatedBoard::score).max();
        wanted.retain(|board| Some(board.score) == most);
        let best = prover.best().unwrap();
        assert_one_of_each_family(&best, &wanted, &problem);
        assert_eq!(prover.threads(1).best().unwrap(), best);
    }
    check_that_it_applies(24, property as fn(Case, u8, u8, u8));
}
