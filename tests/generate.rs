//! Generated boards, confirmed by solving them.

use std::collections::BTreeSet;

use gridseek::words::{
    Answer, Board, Constraint, Dictionary, Finder, GenerateError, Generator, Objective, Solution, Solver, Tile,
    TileSource,
};
use gridseek::{Budget, Eight, Four, Hex, Reuse, Rules, Shape, Stop, Wrap};

use crate::support::{board, check, english};

fn generator(rows: usize, cols: usize) -> Generator<'static> {
    Generator::new(&Solver::new(english()), Shape::new(rows, cols).unwrap())
}

/// These boards are promised for every later version.
#[test]
fn plain_rolls_never_change() {
    let roll = |generator: Generator<'_>, seed| generator.generate(seed).unwrap().board().to_string();
    let weights = [("a", 3), ("ch", 1), ("#", 1), ("z", 0)].map(|(tile, weight)| (tile.parse().unwrap(), weight));
    let listed = Solver::new(&Dictionary::from_words(["Łąka", "żółw", "it's"]).unwrap());
    let rolls = [
        roll(generator(4, 4).tiles(TileSource::boggle_classic()), 1),
        roll(generator(4, 4).tiles(TileSource::boggle_new()), 20_261_225),
        roll(generator(3, 6).tiles(TileSource::boggle_new()), u64::MAX),
        roll(generator(2, 4).tiles(TileSource::frequencies(weights)), 7),
        roll(Generator::new(&listed, Shape::new(2, 5).unwrap()), 7),
    ];
    assert_eq!(
        rolls,
        ["hiut/pbej/aedn/veyo", "khdi/eayl/enbl/agtc", "onheol/gicehy/mpehou", "aa#a/aaaa", "tałót/kwsit"]
    );
}

/// Whether each tile can be given a die of its own.
fn is_a_roll(tiles: &[Tile], dice: &[&str]) -> bool {
    let Some((tile, rest)) = tiles.split_first() else { return true };
    let is_rest_a_roll = |die: usize| is_a_roll(rest, &[&dice[..die], &dice[die + 1..]].concat());
    (0..dice.len()).any(|die| dice[die].split(' ').any(|face| face == tile.as_str()) && is_rest_a_roll(die))
}

#[test]
fn constraints_keep_each_die_to_one_cell() {
    let dice = ["qu x", "i e a", "t s #", "e i o", "s r t", "a u l", "n d e"];
    let source = TileSource::dice(dice.map(|die| die.split(' ').map(|face| face.parse::<Tile>().unwrap())));
    for seed in 0..20 {
        let puzzle =
            generator(2, 3).tiles(source.clone()).containing(["quite"]).word_count(12..).generate(seed).unwrap();
        assert!(is_a_roll(puzzle.board().as_slice(), &dice), "{}", puzzle.board());
    }
}

#[test]
fn any_mix_of_constraints_holds_when_solved() {
    fn property(seed: u32, mix: [bool; 5], rules: u8) {
        let rules = match rules % 5 {
            0 => Rules::new(Eight),
            1 => Rules::new(Four),
            2 => Rules::new(Wrap::new(Hex)),
            3 => Rules::new(Eight).reuse(Reuse::Revisit),
            _ => Rules::new(Four).reuse(Reuse::Stay),
        };
        let solver = Solver::new(english()).rules(&rules);
        let template = board("?????/??#??/?????/????s");
        let [has_count, has_score, has_required, has_blocked, uses_every_cell] = mix;
        let counts = if has_count { 60..=70 } else { 0..=usize::MAX };
        let scores = if has_score { 80..=110 } else { 0..=u64::MAX };
        let required = &["banana", "Zürich"][..2 * usize::from(has_required)];
        let blocked = &["tea", "sin", "es"][..3 * usize::from(has_blocked)];
        let mut generator =
            Generator::filling(&solver, template.clone()).word_count(counts.clone()).score(scores.clone());
        if uses_every_cell {
            generator = generator.using_every_cell();
        }
        let puzzle = generator.containing(required).excluding(blocked).generate(seed.into()).unwrap();

        let board = puzzle.board();
        let finder = Finder::new(puzzle.board(), &rules).unwrap();
        let solution = solver.solve(board).unwrap();
        assert!(counts.contains(&solution.len()) && scores.contains(&solution.score()), "{board}");
        assert!(template.iter().all(|(pos, tile)| if tile.is_wildcard() {
            !board[pos].is_wildcard()
        } else {
            board[pos] == *tile
        }));
        assert!(blocked.iter().all(|word| finder.find(word) == Ok(None)), "{board}");
        assert!(puzzle.answers().iter().map(|answer| answer.text()).eq(required.iter().copied()));
        assert!(
            puzzle
                .answers()
                .iter()
                .all(|answer| finder.paths(answer.text()).unwrap().any(|path| path.as_ref() == Ok(answer.path())))
        );
        let paths = solution.words().flat_map(|word| finder.paths(word.text()).unwrap());
        let answers = puzzle.answers().iter().flat_map(|answer| answer.path().to_vec());
        let used: BTreeSet<_> = paths.flat_map(|path| path.unwrap().to_vec()).chain(answers).collect();
        assert!(used.len() == 19 || !uses_every_cell, "{board}");
    }
    check(60, property as fn(u32, [bool; 5], u8));
}

#[test]
fn a_required_word_uses_its_cells_even_if_it_is_not_listed() {
    let puzzle = generator(2, 3).containing(["Zürich"]).using_every_cell().generate(1).unwrap();
    assert_eq!(puzzle.answers()[0].path().len(), 6);
}

#[test]
fn a_word_search_has_no_blocked_word_in_its_filler() {
    let words = ["class", "otter", "heron", "badger", "stoat", "weasel", "marten", "beaver", "salmon", "kestrel"];
    let solver = Solver::new(english()).rules(Rules::new(Eight).straight());
    for seed in 0..10 {
        let generator =
            Generator::new(&solver, Shape::new(9, 9).unwrap()).containing(words).excluding(["lass", "se", "rat"]);
        let puzzle = generator.generate(seed).unwrap();
        let finder = Finder::new(puzzle.board(), Rules::new(Eight).straight()).unwrap();
        let spelled = |path: &[gridseek::Pos]| path.iter().map(|&pos| puzzle.board()[pos].as_str()).collect::<String>();
        assert!(puzzle.answers().iter().map(|answer| spelled(answer.path())).eq(words));
        for path in ["lass", "se", "rat"].iter().flat_map(|word| finder.paths(word).unwrap()).map(Result::unwrap) {
            assert!(
                puzzle.answers().iter().any(|answer| path.iter().all(|pos| answer.path().contains(pos))),
                "{}",
                puzzle.board()
            );
        }
    }
}

#[test]
fn an_answer_key_can_be_the_only_answer() {
    let words = ["cat", "dog", "god", "tot"];
    let rules = Rules::new(Eight).straight();
    let solver = Solver::new(&Dictionary::from_words(words).unwrap()).rules(&rules);
    for seed in 0..5 {
        let puzzle =
            Generator::new(&solver, Shape::new(12, 12).unwrap()).containing(words).each_once().generate(seed).unwrap();
        let finder = Finder::new(puzzle.board(), &rules).unwrap();
        // A palindrome reads both ways.
        assert_eq!(
            ["cat", "tot"].map(|word| finder.count(word).unwrap().exact()),
            [Some(1), Some(2)],
            "{}",
            puzzle.board()
        );
    }
}

#[test]
fn the_board_does_not_depend_on_the_threads() {
    let made = |threads, steps| {
        let generator = generator(3, 3).threads(threads).budget(Budget::new().steps(steps));
        let best = Objective::score();
        let good = Objective::score().target(300.0);
        [generator.maximize(&best, 5), generator.maximize(&good, 5), generator.word_count(170..).generate(5)]
    };
    for steps in [1000, 2_000_000, 5_000_000] {
        assert_eq!(made(1, steps), made(2, steps));
        assert_eq!(made(1, steps), made(5, steps));
    }
}

#[test]
fn one_seed_gives_unrelated_boards_under_different_constraints() {
    let shared_cells = |seed| {
        let [easy, hard] = [40..=60, 61..=80].map(|band| generator(4, 4).word_count(band).generate(seed).unwrap());
        easy.board().iter().filter(|&(pos, tile)| hard.board()[pos] == *tile).count()
    };
    // Two rolls of English letters share about one cell in sixteen.
    assert!((0..20).map(shared_cells).sum::<usize>() < 40);
}

#[test]
fn conditions_of_ones_own_hold_or_are_named() {
    let long_words = |_: &Board, solution: &Solution| solution.words().filter(|it| it.word().length() >= 7).count();
    let generator = generator(4, 4).such_that("no e", |board, _| !board.to_string().contains('e'));
    let puzzle = generator.clone().counting("long words", 5..=6, long_words).generate(1).unwrap();
    let solution = Solver::new(english()).solve(puzzle.board()).unwrap();
    assert!((5..=6).contains(&long_words(puzzle.board(), &solution)) && !puzzle.board().to_string().contains('e'));

    let unmet = generator.such_that("never", |_, _| false).budget(Budget::new().steps(1_000_000)).generate(1);
    let never = Constraint::Condition("never".to_owned());
    assert!(matches!(unmet, Err(GenerateError::GaveUp { constraint, .. }) if constraint == never));
}

#[test]
fn required_words_bend_to_make_a_better_board() {
    // If the words stay where they are first placed, about 1,000 points is the most.
    let generator = generator(4, 4).containing(["quiz", "otter"]).budget(Budget::new().steps(100_000_000));
    let puzzle = generator.maximize(&Objective::score().target(1200.0), 1).unwrap();
    let finder = Finder::new(puzzle.board(), Eight).unwrap();
    let is_there =
        |answer: &Answer| finder.paths(answer.text()).unwrap().any(|path| path.as_ref() == Ok(answer.path()));
    assert!(!puzzle.missed_target() && puzzle.answers().iter().all(is_there));
}

#[test]
fn a_missed_target_shows() {
    let generator = generator(3, 3).budget(Budget::new().steps(1_000_000));
    let missed = |objective: Objective<'_>| generator.maximize(&objective, 1).unwrap().missed_target();
    let objectives = [Objective::score().target(10.0), Objective::score().target(1e6), Objective::score()];
    assert_eq!(objectives.map(missed), [false, true, false]);
}

#[test]
fn only_the_solvers_words_and_values_count() {
    let solver = Solver::new(english()).only(|word| word.text().contains('o')).word_values(|word| word.length() as u64);
    let generator = Generator::new(&solver, Shape::new(4, 4).unwrap()).word_count(50..=52).score(220..=230);
    let solution = solver.solve(generator.generate(1).unwrap().board()).unwrap();
    assert!((50..=52).contains(&solution.len()) && (220..=230).contains(&solution.score()));
}

#[test]
fn an_objective_of_ones_own() {
    let corners = |board: &Board, _| {
        board.iter().filter(|(pos, tile)| pos.row != 1 && pos.col != 1 && tile.as_str() == "s").count() as f64
    };
    let best = generator(3, 3).containing(["zoo"]).maximize(&Objective::new(corners).target(4.0), 1).unwrap();
    assert_eq!(corners(best.board(), Default::default()), 4.0);
    assert_eq!(best.answers().len(), 1);
}

#[test]
fn impossible_and_unmet_are_different_errors_that_name_the_constraint() {
    let refused = |generator: Generator<'_>| match generator.generate(1) {
        Err(GenerateError::Impossible { constraint, .. }) => constraint,
        other => panic!("{other:?}"),
    };
    let contains = |word: &str| Constraint::Contains(word.to_owned());
    assert_eq!(refused(generator(3, 3).containing(["strawberries"])), contains("strawberries"));
    assert_eq!(refused(generator(3, 3).containing(["quick", "brown"])), contains("brown"));
    assert_eq!(refused(generator(4, 4).tiles(TileSource::boggle_new()).containing(["qat"])), contains("qat"));
    assert_eq!(
        refused(generator(4, 4).containing(["Lass"]).excluding(["lass"])),
        Constraint::Excludes("lass".to_owned())
    );
    assert_eq!(refused(generator(4, 4).tiles(TileSource::boggle_classic()).containing(["jazz"])), contains("jazz"));
    assert_eq!(refused(generator(2, 2).word_count(65..)), Constraint::WordCount);
    assert_eq!(refused(generator(4, 4).word_count(5..5)), Constraint::WordCount);
    assert_eq!(refused(generator(4, 4).word_count(200_000..)), Constraint::WordCount);
    assert_eq!(refused(generator(4, 4).containing(["strawberries"]).score(..5)), Constraint::Score);
    assert_eq!(refused(generator(1, 2).using_every_cell()), Constraint::EveryCell);
    assert_eq!(refused(generator(2, 2).tiles(TileSource::frequencies([]))), Constraint::Tiles);
    let unmet = generator(3, 3).word_count(5000..).budget(Budget::new().steps(100_000)).generate(1);
    assert!(matches!(
        unmet,
        Err(GenerateError::GaveUp { constraint: Constraint::WordCount, reason: Stop::Steps, nearest: Some(_), .. })
    ));
    assert!(matches!(generator(30_000, 30_000).generate(1), Err(GenerateError::Invalid(_))));
}

#[test]
fn a_hebrew_list_rolls_as_it_did_in_the_first_release() {
    let solver = Solver::new(&Dictionary::from_words(["שלום", "מלך", "מלכ", "ארץ", "עץ", "כן", "סוף"]).unwrap());
    let rolled = Generator::new(&solver, Shape::new(4, 4).unwrap()).generate(5).unwrap();
    assert_eq!(rolled.board(), &board("לףכו/ךלשמ/לןםו/ץםשר"));
}

#[test]
fn preparing_a_large_board_heeds_the_budget() {
    let generator = Generator::new(&Solver::new(english()), Shape::new(1000, 1000).unwrap());
    let with_words = generator.clone().containing(english().words().step_by(100).map(|word| word.text()));
    let cancelled = Budget::new().cancel_flag(std::sync::Arc::new(true.into()));
    let cases = [
        (&with_words, Budget::new().steps(1000), Stop::Steps),
        (&with_words, cancelled.clone(), Stop::Cancelled),
        (&generator, cancelled, Stop::Cancelled),
    ];
    for (generator, budget, wanted) in cases {
        let result = generator.clone().budget(budget).generate(1).map(|_| ());
        assert!(
            matches!(result, Err(GenerateError::GaveUp { reason, nearest: None, .. }) if reason == wanted),
            "{result:?}"
        );
    }
}

#[test]
fn words_are_hidden_among_tiles_that_are_not_one_letter() {
    // Such lists roll tiles that fold to no letter, or to two.
    for (words, required) in [(["قـلـم", "كتاب"], "قلم"), (["ทำ", "แม่น้ำ"], "น้ำ")] {
        for rules in [Rules::new(Eight), Rules::new(Eight).straight()] {
            let solver = Solver::new(&Dictionary::from_words(words).unwrap()).rules(&rules).min_len(1);
            let generator = Generator::new(&solver, Shape::new(4, 4).unwrap()).containing([required]).word_count(2..);
            for seed in 0..10 {
                let board = generator.generate(seed).unwrap().into_board();
                assert!(Finder::new(&board, &rules).unwrap().find(required).unwrap().is_some(), "{board}");
            }
        }
    }
}
