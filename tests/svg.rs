//! Drawings of boards, and pages of puzzles.

use gridseek::words::{Dictionary, Folding, Generator, LetterCase, Pages, Solver};
use gridseek::{Eight, Hex, Pos, Rules, Shape};

use crate::support::board;

/// The content of each `<text>`.
fn texts(svg: impl ToString) -> Vec<String> {
    let svg = svg.to_string();
    let elements = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    elements.map(|element| element.split_once('>').unwrap().1.to_owned()).collect()
}

#[test]
fn capitals_are_those_that_a_printer_would_set() {
    assert_eq!(texts(board("ά ς ΐ ß é qu/").svg()), ["Α", "Σ", "Ϊ", "ẞ", "É", "QU"]);
    assert_eq!(texts(board("i ı î/").svg()), ["İ", "I", "Î"]);
    assert_eq!(texts(board("i ß/").svg().case(LetterCase::Unchanged)), ["i", "ß"]);

    let turkish = Dictionary::builder().folding(Folding::new().turkish()).build(["iki"]).unwrap();
    let generator = Generator::new(&Solver::new(&turkish), Shape::new(1, 3).unwrap()).containing(["iki"]);
    assert_eq!(texts(generator.generate(1).unwrap().svg(Pages::Puzzle)), ["İ", "K", "İ", "iki"]);
}

#[test]
fn a_strangers_text_stays_text() {
    let escaped = "&lt;b&gt;&amp;";
    assert_eq!(texts(board("< &/").svg().caption("<b>&")), ["&lt;", "&amp;", escaped]);
    let puzzle = Generator::hiding(["ab"], Eight, Shape::new(2, 2).unwrap()).unwrap().message("<b>&").generate(1);
    let page = texts(puzzle.unwrap().svg(Pages::Key).title("<b>&"));
    assert_eq!([page.first().unwrap(), page.last().unwrap()], [escaped; 2]);
    assert!(!board("a/").svg().caption("\u{0}\u{ffff}").to_string().contains(['\u{0}', '\u{ffff}']));
}

#[test]
fn a_path_that_leaves_the_board_is_still_drawn() {
    let svg = board("ab/cd").svg().path(&[Pos::new(0, 0), Pos::new(7, 7)]).to_string();
    assert_eq!(svg.matches("<line").count(), 1);
}

#[test]
fn a_puzzle_page_gives_no_answer_away() {
    let words = ["otter", "heron", "badger"];
    let shows = |page: &str| [page.contains(">heron<"), page.contains("<line"), page.contains(">Well done<")];
    let search = Generator::hiding(words, Rules::new(Hex).straight(), Shape::new(6, 6).unwrap()).unwrap();
    let search = search.message("Well done").generate(123_456).unwrap();
    assert_eq!(shows(&search.svg(Pages::Puzzle).to_string()), [true, false, false]);
    assert_eq!(shows(&search.svg(Pages::Key).to_string()), [true, true, true]);
    assert!(!search.svg(Pages::Both).to_string().contains("123456"));

    let cover = Generator::hiding(words, Eight, Shape::new(4, 4).unwrap()).unwrap().covering().generate(1).unwrap();
    assert_eq!(shows(&cover.svg(Pages::Puzzle).to_string()), [false; 3]);
    assert_eq!(shows(&cover.svg(Pages::Key).to_string()), [true, true, false]);
}

#[test]
fn the_message_has_a_blank_for_each_of_its_cells() {
    let generator = Generator::hiding(["eule"], Eight, Shape::new(4, 4).unwrap()).unwrap();
    let puzzle = generator.message("Grüße, du!").generate(1).unwrap();
    assert_eq!(puzzle.message_cells().len(), 8);
    assert_eq!(texts(puzzle.svg(Pages::Puzzle)).last().unwrap(), "_ _ _ _ _ _ ,\u{2003}_ _ !");
}
