//! Languages, scoring and swipes.

use gridseek::words::{
    Dictionary, Finder, Folding, LengthTable, LetterValues, Play, Scoring, Solver, SwipeError, Tile,
};
use gridseek::{Budget, Eight, PathCount, PathError, Pos, Rules, Scratch, SearchError};

use crate::support::{board, english};

fn found(folding: Folding, text: &str, words: &str) -> String {
    let dictionary = Dictionary::builder().folding(folding).build(words.split(' ')).unwrap();
    let solution = Solver::new(&dictionary).min_len(1).solve(&board(text)).unwrap();
    solution.words().map(|word| word.text()).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_folding_serves_board_list_and_query() {
    let plain = Folding::new;
    let stripped = || Folding::new().strip_accents();
    assert_eq!(found(plain(), "ma/ss", "Maß Mass"), "Maß");
    assert_eq!(found(plain(), "MAẞ/", "mass mas"), "mass");
    assert_eq!(found(plain(), "ΦΩΣ/", "φως"), "φως");
    assert_eq!(found(plain(), "e\u{301}a/ct", "éta eta"), "éta");
    assert_eq!(found(plain(), "میرو/", "می\u{200c}رو"), "می\u{200c}رو");
    assert_eq!(found(plain(), "किता/बx", "किताब कताब"), "किताब");
    assert_eq!(found(plain(), "แ ม่ น้ ำ/", "แม่น้ำ น้ำ น้"), "น้ น้ำ แม่น้ำ");
    assert_eq!(found(plain(), "แม่น้ำ/", "แม่น้ำ น้ำ น้"), "น้ำ แม่น้ำ");
    assert_eq!(found(plain(), "ق لـ م/", "قـلـم"), "قـلـم");
    assert_eq!(found(stripped(), "ca/fe", "café"), "café");
    assert_eq!(stripped().keep("Ħ").fold("Đường ŁÓDŹ smǿr ħ"), "duong lodz smor ħ");
    assert_eq!(found(stripped().keep("Ñ"), "ano/msx", "año más"), "más");
    assert_eq!(found(stripped(), "мои/はかx", "мой мо\u{301}и ばか はか"), "мо\u{301}и はか");
    assert_eq!(found(plain().turkish(), "KIR/", "kır kir"), "kır");
    assert_eq!(found(plain().turkish(), "KI\u{307}R/", "kır kir"), "kir");
    assert_eq!(found(stripped().replace('Ä', "ae").replace('\'', ""), "ba/er", "bär b'ré"), "bär b'ré");
    let finder = Finder::with_folding(&board("CA/FE"), Eight, &stripped()).unwrap();
    assert_eq!(finder.count("Café"), Ok(PathCount::Exact(1)));
}

#[test]
fn the_alphabet_has_no_cap() {
    let letters: Vec<char> = ('一'..).take(3000).collect();
    let words: Vec<String> = letters.windows(3).map(String::from_iter).collect();
    let solver = Solver::new(&Dictionary::from_words(&words).unwrap());
    for len in [10, 3000] {
        let row = board(&(String::from_iter(&letters[3000 - len..]) + "/"));
        assert_eq!(solver.solve(&row).unwrap().len(), len - 2);
    }
}

struct ByTiles;

impl Scoring for ByTiles {
    fn score(&self, play: &Play<'_>) -> u64 {
        play.path().len() as u64
    }
}

#[test]
fn boggle_points_at_every_length() {
    let alphabet = "abcdefghijklmnopqrstuvwxyz";
    let dictionary = Dictionary::from_words((1..=26).map(|len| &alphabet[..len])).unwrap();
    let tally = |solver: Solver<'_>| {
        let row = board(&format!("{alphabet}/"));
        let scratch = &mut Scratch::new();
        let tally = solver.tally(&row, scratch).unwrap();
        assert_eq!(solver.solve(&row).unwrap().score(), tally.score());
        (tally.count(), tally.score())
    };
    let solver = Solver::new(&dictionary);
    assert_eq!(tally(solver.clone()), (24, 1 + 1 + 2 + 3 + 5 + 19 * 11));
    assert_eq!(tally(solver.clone().min_len(20)), (7, 77));
    assert_eq!(tally(solver.clone().scoring(LengthTable::big_boggle()).min_len(4)), (23, 1 + 2 + 3 + 5 + 19 * 11));
    assert_eq!(tally(solver.clone().scoring(LengthTable::new([1 << 40]))), (24, 24 << 40));
    assert_eq!(tally(solver.clone().scoring(LengthTable::new([u64::MAX]))), (24, u64::MAX));
    assert_eq!(tally(solver.scoring(Box::new(ByTiles) as Box<dyn Scoring + Send + Sync>)), (24, 26 * 27 / 2 - 3));
}

#[test]
fn letter_values_multipliers_and_a_bonus() {
    let scoring =
        LetterValues::new(1).letters("Q", 10).letter_multiplier(Pos::new(0, 0), 3).word_multiplier(Pos::new(1, 0), 2);
    let solver = Solver::new(&Dictionary::from_words(["quit"]).unwrap())
        .scoring(scoring.length_bonus(LengthTable::new([0, 0, 0, 5])));
    assert_eq!(solver.solve(&board("qu i/t x")).unwrap().score(), (3 * 11 + 1 + 1) * 2 + 5);
    assert_eq!(solver.solve(&board("qu i/? x")).unwrap().score(), (3 * 11 + 1) * 2 + 5);
}

#[test]
fn letter_values_are_folded_as_the_dictionary_is() {
    let values = LetterValues::new(0).letters("s", 1).letters("ß", 10).letters("I", 5);
    let score = |folding, word: &str| {
        let dictionary = Dictionary::builder().folding(folding).build([word]).unwrap();
        Solver::new(&dictionary).scoring(&values).solve(&board(&format!("{word}/"))).unwrap().score()
    };
    assert_eq!(
        [score(Folding::new(), "maß"), score(Folding::new().turkish(), "ılı"), score(Folding::new(), "ılı")],
        [2, 10, 0]
    );
}

#[test]
fn a_swipe_scores_its_best_reading() {
    let scoring = LetterValues::new(1).letter_multiplier(Pos::new(0, 7), 10);
    let solver = Solver::new(&Dictionary::from_words(["a".repeat(12)]).unwrap()).scoring(scoring);
    let row = board(&("a|aa ".repeat(8) + "/"));
    assert_eq!(solver.check(&row, &row.shape().positions().collect::<Vec<_>>()).unwrap().word().score(), 30);
}

#[test]
fn a_swipe_is_refused_with_its_reason() {
    let board = board("cat/#rs");
    let solver = Solver::new(&Dictionary::from_words(["cat", "cars"]).unwrap());
    let check = |solver: &Solver<'_>, cells: &[usize]| {
        let path: Vec<Pos> = cells.iter().map(|cell| Pos::new(cell / 10, cell % 10)).collect();
        solver.check(&board, &path).map(|swipe| swipe.word().score())
    };
    assert_eq!(check(&solver, &[0, 1, 2]), Ok(1));
    assert_eq!(check(&solver, &[2, 3]), Err(PathError::OffGrid(Pos::new(0, 3)).into()));
    assert_eq!(check(&solver, &[0, 10]), Err(PathError::Hole(Pos::new(1, 0)).into()));
    assert_eq!(check(&solver, &[0, 2]), Err(PathError::NotAdjacent(Pos::new(0, 2)).into()));
    assert_eq!(check(&solver, &[0, 1, 0]), Err(PathError::Reused(Pos::new(0, 0)).into()));
    assert_eq!(check(&solver, &[]), Err(SwipeError::TooShort));
    assert_eq!(check(&solver, &[0, 1]), Err(SwipeError::TooShort));
    assert_eq!(check(&solver, &[0, 1, 11]), Err(SwipeError::Prefix));
    assert_eq!(check(&solver, &[0, 1, 12]), Err(SwipeError::NotAWord));
    let strict = solver.rules(Rules::new(Eight).straight().starts([Pos::new(0, 0)]).ends([Pos::new(1, 2)]));
    assert_eq!(check(&strict, &[1]), Err(PathError::WrongStart(Pos::new(0, 1)).into()));
    assert_eq!(check(&strict, &[0, 1, 11]), Err(PathError::Bent(Pos::new(1, 1)).into()));
    assert_eq!(check(&strict, &[0, 1, 2]), Err(PathError::WrongEnd(Pos::new(0, 2)).into()));
}

#[test]
fn a_spent_budget_keeps_true_words_under_any_scoring() {
    let board = board("pers/latg/sine/ters");
    for solver in [Solver::new(english()), Solver::new(english()).scoring(LetterValues::new(1))] {
        let all = solver.solve(&board).unwrap();
        let Err(SearchError::GaveUp { partial, .. }) = solver.clone().budget(Budget::new().steps(1000)).solve(&board)
        else {
            panic!("it finished");
        };
        assert!(!partial.is_empty() && partial.len() < all.len());
        assert!(partial.words().all(|word| all.get(word.text()) == Some(word)));
    }
}

#[test]
fn hints_under_a_spent_budget_are_never_too_high() {
    let solver = Solver::new(english());
    let board = board(&"perslatgsineters/".repeat(60));
    let all = solver.hints(&board, |_| false).unwrap();
    for steps in [1_000, 100_000, 400_000] {
        let stopped = solver.clone().budget(Budget::new().steps(steps)).hints(&board, |_| false);
        let some = stopped.unwrap_err().into_partial().unwrap();
        assert!(all.iter().all(|(pos, hint)| some[pos].starts() <= hint.starts() && some[pos].uses() <= hint.uses()));
        assert!(steps < 100_000 || some.as_slice().iter().any(|hint| hint.uses() > 0));
    }
}

#[test]
fn one_scratch_serves_any_solver_and_shape() {
    let small = Dictionary::from_words(["tea", "ate"]).unwrap();
    let scratch = &mut Scratch::new();
    for text in ["pers/latg/sine/ters", "tea/", "t?/ea", "pers/latg/sine/ters"] {
        for solver in
            [Solver::new(&small), Solver::new(english()), Solver::new(english()).rules(Rules::new(Eight).straight())]
        {
            assert_eq!(solver.tally(&board(text), scratch).unwrap().count(), solver.solve(&board(text)).unwrap().len());
        }
    }
}

#[test]
fn what_threads_share_is_send_and_sync() {
    fn shared<T: Send + Sync + Clone>(value: &T) -> T {
        std::thread::scope(|scope| scope.spawn(|| value.clone()).join().unwrap())
    }
    let solver = shared(&Solver::new(english()));
    let board = shared(&board("ca/ts"));
    assert!(shared(&solver.solve(&board).unwrap()).get("cats").is_some());
    assert!(shared(&Finder::new(&board, Eight).unwrap()).find("cats").unwrap().is_some());
    assert_eq!(shared(&gridseek::Searcher::new(&board, Eight).unwrap()).shape(), board.shape());
}

fn row_path(cells: usize) -> Vec<Pos> {
    (0..cells).map(|col| Pos::new(0, col)).collect()
}

#[test]
fn a_short_reading_of_an_either_or_tile_is_too_short() {
    for (words, wanted) in [
        (["at"], SwipeError::TooShort),
        (["atom"], SwipeError::TooShort),
        (["axyzy"], SwipeError::Prefix),
        (["cat"], SwipeError::NotAWord),
    ] {
        let solver = Solver::new(&Dictionary::from_words(words).unwrap());
        assert_eq!(solver.check(&board("a t|xyz/"), &row_path(2)), Err(wanted), "{words:?}");
    }
}

#[test]
fn a_swipe_scores_its_best_share_of_the_letters() {
    struct Wrapped(LetterValues);
    impl Scoring for Wrapped {
        fn score(&self, play: &Play<'_>) -> u64 {
            self.0.score(play)
        }
    }
    let row = |tiles| board(&("a|aa ".repeat(tiles) + "/"));
    let solver = |letters| Solver::new(&Dictionary::from_words(["a".repeat(letters)]).unwrap());
    for col in 0..16 {
        let values = LetterValues::new(1).letter_multiplier(Pos::new(0, col), 10);
        for solver in [solver(24).scoring(values.clone()), solver(24).scoring(Wrapped(values))] {
            assert_eq!(solver.check(&row(16), &row_path(16)).unwrap().word().score(), 42);
        }
    }
    let values = LetterValues::new(1).letter_multiplier(Pos::new(0, 50), 10);
    assert_eq!(solver(90).scoring(values.clone()).check(&row(60), &row_path(60)).unwrap().word().score(), 108);
    assert_eq!(solver(90).scoring(Wrapped(values)).check(&row(60), &row_path(60)), Err(SwipeError::TooManyReadings));
}

#[test]
fn hebrew_final_letters_fold() {
    let solver = Solver::new(&Dictionary::from_words(["שלום", "מלך"]).unwrap());
    assert_eq!(solver.solve(&board("של/ומ")).unwrap().longest().map(|found| found.text()), Some("שלום"));
    assert_eq!(solver.solve(&board("םל/כא")).unwrap().longest().map(|found| found.text()), Some("מלך"));
    assert_eq!(Folding::new().strip_accents().replace('מ', "m").replace('ף', "f").fold("םמףפןץךְ"), "mmfפנצכ");
}

#[test]
fn a_vast_word_is_refused_before_it_is_all_folded() {
    let finder = Finder::new(&board("ab/"), Eight).unwrap();
    let limit = 100_000;
    for word in ["É".repeat(2_000_000), "猫".repeat(1_000_000), "e".to_owned() + &"\u{301}".repeat(4_000_000)] {
        let errors =
            [finder.find(&word).unwrap_err().to_string(), Dictionary::from_words([&word]).unwrap_err().to_string()];
        for error in errors {
            let counted: usize = error.trim_start_matches("line 1: ").split(' ').next().unwrap().parse().unwrap();
            assert!((limit + 1..limit + 5000).contains(&counted), "{error}");
        }
    }
    let long = "É\u{200d}ᄒ\u{1161}ß".repeat(10_000);
    assert_eq!(Dictionary::from_words([&long]).unwrap().get(&long).unwrap().folded(), Folding::new().fold(&long));
    let metered = finder.budget(Budget::new().steps(1000));
    assert!(matches!(metered.find(&long), Err(SearchError::GaveUp { .. })));
}

#[test]
fn a_message_keeps_the_marks_of_a_word_and_escapes_what_is_unseen() {
    let error = "किताबें?\u{200b}\u{1b}".parse::<Tile>().unwrap_err().to_string();
    assert!(error.starts_with("\"किताबें?\\u{200b}\\u{1b}\" is not a tile"), "{error}");
}

#[test]
fn hints_are_the_same_with_holes_round_a_board_of_millions_of_paths() {
    let rows = ["s?ret", "?a?in", "l?e?s", "patro", "mides"];
    let solver = Solver::new(english());
    let small = solver.hints(&board(&rows.join("/")), |id| id.index() % 3 == 0).unwrap();
    let padded =
        solver.hints(&board(&rows.map(|row| format!("{row:#<20}")).join("/")), |id| id.index() % 3 == 0).unwrap();
    assert!(small.iter().all(|(pos, hint)| padded[pos] == *hint && hint.uses() > 1000));
}
