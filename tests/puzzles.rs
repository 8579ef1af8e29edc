//! Word searches and covers as the generator makes them. Work is bounded in steps.

use std::collections::{BTreeMap, BTreeSet};

use gridseek::words::{Board, Constraint, Dictionary, Finder, GenerateError, Generator, Puzzle, Solver, TileSource};
use gridseek::{Budget, Eight, Four, Hex, Offset, Offsets, PathCount, Pos, Rules, Wrap};

use crate::support::{board, check, english};

const ELEMENTS: &str = "hydrogen helium lithium beryllium boron carbon nitrogen oxygen fluorine neon sodium magnesium aluminium \
    silicon phosphorus sulfur chlorine argon potassium calcium scandium titanium vanadium chromium manganese iron cobalt nickel \
    copper zinc gallium germanium arsenic selenium bromine krypton rubidium strontium yttrium zirconium niobium molybdenum \
    technetium ruthenium rhodium palladium silver cadmium indium tin antimony tellurium iodine xenon caesium barium lanthanum \
    cerium praseodymium neodymium promethium samarium europium gadolinium terbium dysprosium holmium erbium thulium ytterbium \
    lutetium hafnium tantalum tungsten rhenium osmium iridium platinum gold mercury thallium lead bismuth polonium astatine \
    radon francium radium actinium thorium protactinium uranium neptunium plutonium americium curium berkelium californium \
    einsteinium fermium mendelevium nobelium lawrencium rutherfordium dubnium seaborgium bohrium hassium meitnerium \
    darmstadtium roentgenium copernicium nihonium flerovium moscovium livermorium tennessine oganesson";
const HEART: &str = "##???###???##/#?????#?????#/?????????????/?????????????/?????????????/#???????????#/##?????????##/\
    ###???????###/####?????####/#####???#####/######?######";

fn lines() -> Rules<'static> {
    Rules::new(Eight).straight()
}

fn blank(rows: usize, cols: usize) -> Board {
    board(&("?".repeat(cols) + "/").repeat(rows))
}

fn listed(count: usize, lengths: std::ops::RangeInclusive<usize>) -> Vec<&'static str> {
    let words: Vec<_> =
        english().words().filter(|word| lengths.contains(&word.length())).map(|word| word.text()).collect();
    words.iter().copied().step_by(words.len() / count).take(count).collect()
}

fn generator(rules: &Rules<'static>, template: Board, words: &[&str], million_steps: u64) -> Generator<'static> {
    let budget = Budget::new().steps(million_steps * 1_000_000);
    Generator::filling(&Solver::new(english()).rules(rules), template).containing(words).budget(budget)
}

fn lies_within(path: &[Pos], other: &[Pos]) -> bool {
    path.iter().all(|pos| other.contains(pos))
}

/// Each answer spells its word, has a place of its own, and has no copy outside the answers.
fn assert_word_search(puzzle: &Puzzle, rules: &Rules<'_>) {
    let finder = Finder::new(puzzle.board(), rules).unwrap();
    let answers = puzzle.answers();
    for answer in answers {
        let paths: Vec<_> = finder.paths(answer.text()).unwrap().map(Result::unwrap).collect();
        assert!(paths.contains(answer.path()), "{answer:?}");
        assert!(paths.iter().all(|path| answers.iter().any(|other| lies_within(path, other.path()))), "{answer:?}");
        assert_eq!(answers.iter().filter(|other| lies_within(answer.path(), other.path())).count(), 1, "{answer:?}");
    }
}

#[test]
fn long_lists_fit_tight_boards_and_roomy_ones() {
    let elements: Vec<&str> = ELEMENTS.split_whitespace().collect();
    assert_eq!(elements.len(), 118);
    let many = listed(200, 4..=10);
    let few = vec!["cat", "otter", "heron"];
    for (side, words) in [(29, &elements), (32, &elements), (36, &elements), (100, &many), (400, &few)] {
        assert_word_search(
            &generator(&lines(), blank(side, side), words, 200).each_once().generate(1).unwrap(),
            &lines(),
        );
    }
    for seed in 0..30 {
        let puzzle = generator(&lines(), board(HEART), &listed(10, 4..=8), 20).each_once().generate(seed).unwrap();
        assert_word_search(&puzzle, &lines());
    }
}

#[test]
fn word_searches_hold_under_other_rules_and_tiles() {
    fn property(seed: u32, kind: u8) {
        let rules = match kind % 4 {
            0 => Rules::new(Hex),
            1 => Rules::new(Wrap::new(Eight)),
            2 => Rules::new(Four).bar_cells(|pos| pos.row == pos.col),
            _ => Rules::new(Eight).starts((0..8).flat_map(|row| [Pos::new(row, 0), Pos::new(row, 7)])),
        };
        let rules = rules.straight();
        let mut template = blank(8, 8);
        (template[Pos::new(3, 4)], template[Pos::new(5, 1)]) = ("t|e".parse().unwrap(), "#".parse().unwrap());
        let words = ["quite", "snow", "snowman", "star", "rats", "T-rex", "Łąka"];
        let puzzle = generator(&rules, template, &words, 50).q_as_qu().each_once().generate(seed.into()).unwrap();
        assert_word_search(&puzzle, &rules);
        assert!(puzzle.answers().iter().map(|answer| answer.text()).eq(words));
        assert_eq!([0, 5].map(|word| puzzle.answers()[word].path().len()), [4, 4]);
    }
    check(40, property as fn(u32, u8));
}

#[test]
fn directions_are_used_evenly() {
    let words = listed(16, 4..=7);
    let mut uses = BTreeMap::new();
    for seed in 0..10 {
        for answer in generator(&lines(), blank(12, 12), &words, 50).generate(seed).unwrap().answers() {
            let [from, to] = [answer.path()[0], answer.path()[1]];
            *uses.entry((to.row.cmp(&from.row), to.col.cmp(&from.col))).or_insert(0) += 1;
        }
    }
    assert!(uses.len() == 8 && uses.values().all(|count| (17..=23).contains(count)), "{uses:?}");
}

#[test]
fn with_no_room_words_share_their_cells() {
    let puzzle = generator(&lines(), blank(1, 7), &["snow", "snowman", "SNOW"], 50).each_once().generate(1).unwrap();
    assert!(lies_within(puzzle.answers()[0].path(), puzzle.answers()[1].path()));
    let square = generator(&lines(), blank(3, 3), &["bat", "ore", "wed", "bow", "are", "ted"], 200).generate(1);
    assert_eq!(square.unwrap().answers().len(), 6);
}

#[test]
fn a_blocked_word_is_absent_in_all_eight_directions() {
    let eastwards = Rules::new(Offsets::new([Offset::RIGHT])).straight();
    for seed in 0..10 {
        let generator = generator(&eastwards, blank(12, 12), &listed(12, 5..=8), 50).excluding(["se", "t-a"]);
        let puzzle = generator.generate(seed).unwrap();
        let finder = Finder::new(puzzle.board(), lines()).unwrap();
        let mut paths = ["se", "ta"].into_iter().flat_map(|word| finder.paths(word).unwrap()).map(Result::unwrap);
        assert!(paths.all(|path| puzzle.answers().iter().any(|answer| lies_within(&path, answer.path()))));
    }
}

#[test]
fn a_phrase_takes_a_cell_for_a_hyphen_only_if_there_is_such_a_tile() {
    let cells =
        |board_text, word| Finder::new(&board(board_text), Four).unwrap().find(word).unwrap().map(|path| path.len());
    assert_eq!(
        [cells("trex/", "T-rex"), cells("icecream/", "ice cream"), cells("its/", "it’s")],
        [Some(4), Some(8), Some(3)]
    );
    assert_eq!([cells("it's/", "it's"), cells("its'/", "it's"), cells("its/", "-")], [Some(4), None, None]);
}

fn assert_one_cover(puzzle: &Puzzle, rules: &Rules<'_>) {
    let words = puzzle.answers().iter().map(|answer| answer.text().replace(' ', ""));
    let solver = Solver::new(&Dictionary::from_words(words).unwrap()).rules(rules).min_len(1);
    assert_eq!(solver.count_covers(puzzle.board(), ..), Ok(PathCount::Exact(1)), "{}", puzzle.board());
    let cover = solver.cover(puzzle.board(), ..).unwrap().unwrap();
    let paths: BTreeSet<_> = cover.words().map(|word| word.path()).collect();
    assert_eq!(paths, puzzle.answers().iter().map(|answer| answer.path()).collect());
}

#[test]
fn a_cover_has_one_solution_and_its_word_spans_the_board() {
    let words = ["woodlanders", "badger", "squirrel", "otter", "hedge hog", "stoat", "heron"];
    for (seed, rules) in
        (0..12).zip([Rules::new(Eight).no_crossing(), Rules::new(Four), Rules::new(Hex)].iter().cycle())
    {
        let puzzle =
            generator(rules, blank(8, 6), &words, 100).covering().spanning("Woodlanders").generate(seed).unwrap();
        assert_one_cover(&puzzle, rules);
        let touches = |is_side: &dyn Fn(&Pos) -> bool| puzzle.answers()[0].path().iter().any(is_side);
        assert!(
            touches(&|pos| pos.row == 0) && touches(&|pos| pos.row == 7)
                || touches(&|pos| pos.col == 0) && touches(&|pos| pos.col == 5)
        );
    }
}

#[test]
fn covers_of_large_and_shaped_boards() {
    let rules = Rules::new(Eight).no_crossing();
    let cases = [
        generator(&rules, blank(20, 18), &listed(60, 6..=6), 300),
        generator(&rules, board(HEART), &listed(13, 7..=7), 100),
        generator(&rules, board("??o/???/#??"), &["quite", "frog"], 10).q_as_qu(),
    ];
    cases.into_iter().for_each(|generator| assert_one_cover(&generator.covering().generate(1).unwrap(), &rules));
}

#[test]
fn a_word_can_span_a_board_that_is_no_cover() {
    for rules in [lines(), Rules::new(Eight)] {
        let puzzle = generator(&rules, blank(7, 9), &["otter"], 20).spanning("beavers").generate(1).unwrap();
        let rows: BTreeSet<usize> = puzzle.answers()[1].path().iter().map(|pos| pos.row).collect();
        assert_eq!(rows.len(), 7);
    }
}

#[test]
fn what_cannot_be_is_refused_at_once_with_its_reason() {
    let refusal = |generator: Generator<'_>| match generator.generate(1) {
        Err(GenerateError::Impossible { constraint, reason, .. }) => (constraint, reason),
        other => panic!("{other:?}"),
    };
    let cover = |words: &[&str]| generator(&Rules::default(), blank(3, 4), words, 1).covering();
    assert_eq!(
        refusal(cover(&["otter", "badger"])),
        (Constraint::Cover, "the words take 11 cells, and it has 12".into())
    );
    assert!(refusal(cover(&["level", "beavers"])).1.contains("\"level\" can also be read backwards"));
    assert!(refusal(cover(&["sun", "tan", "suntan"])).1.contains("\"suntan\""));
    assert_eq!(refusal(cover(&["ox", "woodlander"]).spanning("ox")).0, Constraint::Spans("ox".into()));
    assert_eq!(refusal(cover(&["otter", "beavers"]).tiles(TileSource::frequencies([]))).0, Constraint::Tiles);
    assert_eq!(
        refusal(generator(&lines(), blank(10, 5), &[], 1).spanning("beavers")).0,
        Constraint::Spans("beavers".into())
    );
    for rules in [lines(), Rules::new(Wrap::new(Four)).straight()] {
        let too_long = refusal(generator(&rules, blank(10, 10), &["woodlanders"], 1));
        assert_eq!(too_long.1, "it has 11 letters, and the longest line has 10 cells");
    }
}

#[test]
fn answers_keep_their_own_places_while_other_constraints_are_met() {
    for seed in 0..10 {
        let generator = generator(&lines(), blank(10, 10), &["snowman", "snow", "star", "rats"], 200).each_once();
        assert_word_search(&generator.word_count(60..=62).generate(seed).unwrap(), &lines());
    }
}

#[test]
fn a_template_lends_its_own_tiles_and_may_be_full() {
    let made = |rules: &Rules<'static>, template, words: &[&str]| generator(rules, board(template), words, 20);
    let winding = &Rules::default();
    let cases = [
        made(&lines(), "qu i t/d o g", &["quit"]),
        made(&lines(), "catalog/xxxxxxx", &["catalog", "cat"]),
        made(winding, "qu t x/i x x/t x x", &[]).spanning("quit"),
        made(winding, "qu t x/i x x/t x ?", &[]).spanning("quit"),
        made(winding, "th ? ?/? ? ?", &["thin", "dog"]).covering(),
        made(winding, "de- ? ?/? ? ?", &["deft", "hog"]).covering(),
        made(winding, "ca t/do g", &["cat", "dog"]).covering(),
        made(winding, "é??/???", &["éta", "dog"]).tiles(TileSource::boggle_new()).covering(),
    ];
    for generator in cases {
        assert!(generator.generate(1).is_ok_and(|puzzle| !puzzle.answers().is_empty()), "{generator:?}");
    }
}

#[test]
fn a_solver_that_keeps_phrases_finds_the_answers() {
    let words = ["ice cream", "T-rex", "o'clock", "it’s me"];
    let solver = Solver::new(&Dictionary::builder().keep_phrases().build(words).unwrap()).rules(lines());
    let puzzle = generator(&lines(), blank(8, 8), &words, 20).spanning("Icecream").generate(1).unwrap();
    assert_eq!((puzzle.answers().len(), solver.solve(puzzle.board()).unwrap().len()), (4, 4));
    assert!(Dictionary::builder().keep_phrases().parse("USA today\nBBC news").unwrap().get("bbc news").is_some());
}

#[test]
fn a_word_search_in_another_script_is_filled_with_it() {
    let puzzle = generator(&lines(), blank(8, 8), &["выдра", "цапля", "барсук"], 20).generate(1).unwrap();
    assert!(puzzle.board().into_iter().all(|(_, tile)| !tile.as_str().is_ascii()));
}

#[test]
fn words_are_counted_whatever_the_solvers_top() {
    let solver = Solver::new(english());
    let template = blank(4, 4);
    let puzzle = Generator::filling(&solver.clone().top(3), template).word_count(20..=30).generate(1).unwrap();
    assert!((20..=30).contains(&solver.solve(puzzle.board()).unwrap().len()));
}
