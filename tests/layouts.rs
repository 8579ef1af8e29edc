//! Random words and boards, written in many layouts and letter cases. Each is read whole or refused, and never misread.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use gridseek::Grid;
use gridseek::words::{Board, Dictionary, ListLayout, Tile};
use quickcheck::{Arbitrary, Gen};

use crate::support::{check, english};

/// Words that a reader which went by vocabulary would take for something else, and some of other scripts.
const ODD_WORDS: &str =
    "term noun verb count rank length id name the a to nan null i v o'clock t-rex bär кот γάτα ねこ किताब";

fn pick<T: Copy>(g: &mut Gen, choices: &[T]) -> T {
    *g.choose(choices).unwrap()
}

fn one_in(g: &mut Gen, odds: usize) -> bool {
    usize::arbitrary(g) % odds == 0
}

fn any_word(g: &mut Gen) -> &'static str {
    // The header `word` is the one piece of vocabulary that the reader has.
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        english().words().map(|word| word.folded()).filter(|word| !matches!(*word, "word" | "words")).collect()
    });
    if one_in(g, 3) { pick(g, &ODD_WORDS.split(' ').collect::<Vec<_>>()) } else { pick(g, &WORDS) }
}

/// `text` in lower case, in capitals or capitalised, by `style`.
fn in_case(text: &str, style: usize) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    [text.to_owned(), text.to_uppercase(), first.to_uppercase() + rest][style % 3].clone()
}

/// The bytes of a file with these lines, as one editor or another saves it.
fn saved(g: &mut Gen, lines: &[String]) -> String {
    let line_end = pick(g, &["\n", "\n", "\r\n", "\r"]);
    let space = pick(g, &["", "", " "]);
    let body: String = lines.iter().map(|line| format!("{line}{space}{line_end}")).collect();
    format!("{}{body}{}", pick(g, &["", "", "\u{feff}"]), pick(g, &["", line_end]))
}

#[derive(Clone, Debug)]
struct WrittenList {
    text: String,
    words: Vec<String>,
    layout: ListLayout,
    has_one_reading: bool,
}

/// The lines of a list, the layout that they are in, and whether any other would fit.
type Lines = (Vec<String>, ListLayout, bool);

fn as_lines(g: &mut Gen, words: &[String]) -> Lines {
    let style = pick(g, &["", "", "N. ", "N) ", "N.\t", "(N) ", "• ", "- ", "* [ ] "]);
    let is_mixed = one_in(g, 3);
    let line = |(number, word): (usize, &String)| {
        let label = if is_mixed && one_in(g, 2) { String::new() } else { style.replace('N', &number.to_string()) };
        label + word
    };
    let lines: Vec<String> = (1..).zip(words).map(line).collect();
    let could_have_title = lines[0] == words[0] && !style.is_empty() && !style.contains('N');
    (lines, ListLayout::Lines, !could_have_title)
}

fn as_series(g: &mut Gen, words: &[String]) -> Lines {
    let separator = pick(g, &[", ", ",", "; ", "\t", " | ", "、", " ", "    "]);
    let per_line = pick(g, &[2, 3, 5, 1000]);
    let lines: Vec<String> = words.chunks(per_line).map(|line| line.join(separator)).collect();
    let has_one_reading = lines.len() == 1 && !separator.trim_matches(' ').is_empty();
    (lines, ListLayout::Series, has_one_reading)
}

fn as_definitions(g: &mut Gen, words: &[String]) -> Lines {
    let separator = pick(g, &[" ", " - ", ": ", "\t", "  "]);
    let line = |word: &String| {
        format!("{word}{separator}{} {}{}", any_word(g), any_word(g), pick(g, &["", " [n -S]", " of sorts, rare"]))
    };
    (words.iter().map(line).collect(), ListLayout::Definitions, false)
}

fn as_table(g: &mut Gen, words: &[String]) -> Lines {
    #[derive(Clone, Copy, PartialEq)]
    enum Column {
        Words,
        Counts,
        Clues,
        OtherWords,
    }
    let separator = pick(g, &[",", ";", "\t", "|"]);
    let mut columns: Vec<Column> =
        (0..pick(g, &[1, 1, 2])).map(|_| pick(g, &[Column::Counts, Column::Clues, Column::OtherWords])).collect();
    let place = usize::arbitrary(g) % (columns.len() + 1);
    columns.insert(place, Column::Words);
    let quotes_all = one_in(g, 4);
    let mut lines = Vec::new();
    let has_header = bool::arbitrary(g);
    if has_header {
        if one_in(g, 2) {
            let padding = separator.repeat(columns.len() - 1);
            lines.extend([format!("{}{padding}", pick(g, &["Animals", "Spelling list", "Week 3"])), padding]);
        }
        let label = |column: &Column| {
            in_case(
                if *column == Column::Words { "word" } else { pick(g, &["clue", "id", "term"]) },
                usize::arbitrary(g),
            )
        };
        lines.push(columns.iter().map(label).collect::<Vec<_>>().join(separator));
    }
    for word in words {
        let field = |column: &Column| {
            let text = match column {
                Column::Words => word.clone(),
                Column::Counts => u16::arbitrary(g).to_string(),
                Column::Clues => {
                    format!("{} {}{}", any_word(g), any_word(g), pick(g, &["", "", ", or so", "\n(rare)"]))
                }
                Column::OtherWords => any_word(g).to_owned(),
            };
            if quotes_all || text.contains([',', '\n']) { format!("\"{text}\"") } else { text }
        };
        lines.push(columns.iter().map(field).collect::<Vec<_>>().join(separator));
    }
    (lines, ListLayout::Column(place), has_header || !columns.contains(&Column::OtherWords))
}

impl Arbitrary for WrittenList {
    fn arbitrary(g: &mut Gen) -> Self {
        let style = usize::arbitrary(g);
        let is_mixed = one_in(g, 3);
        let count = pick(g, &[3, 4, 6, 11, 40]);
        let words: Vec<String> =
            (0..count).map(|_| in_case(any_word(g), if is_mixed { usize::arbitrary(g) } else { style })).collect();
        let write = pick(g, &[as_lines, as_series, as_definitions, as_table, as_table]);
        let (mut lines, layout, mut has_one_reading) = write(g, &words);
        let heading: &[&str] = match usize::arbitrary(g) % 8 {
            0 => &["# mine, mostly", ""],
            1 => &["Animals:"],
            2 => &["Animals", "======="],
            3 => &["Cats and other words, 2nd edition", ""],
            4 => &["ANIMALS", ""],
            _ => &[],
        };
        // Naming `Lines` says that the first line is an entry.
        let is_unsettled = heading.first().is_some_and(|first| !first.starts_with('#') && !first.ends_with(':'));
        has_one_reading &= heading.first() != Some(&"ANIMALS");
        lines.splice(..0, heading.iter().map(|line| (*line).to_owned()));
        let layout = if is_unsettled && layout == ListLayout::Lines { ListLayout::Column(0) } else { layout };
        Self { text: saved(g, &lines), words, layout, has_one_reading }
    }
}

#[test]
fn a_list_is_read_whole_or_refused() {
    fn property(list: WrittenList) {
        let folded = |list: &Dictionary| list.words().map(|word| word.folded().to_owned()).collect::<BTreeSet<_>>();
        let wanted = folded(&Dictionary::from_words(&list.words).unwrap());
        match list.text.parse() {
            Ok(read) => assert_eq!(folded(&read), wanted, "{:?}", list.text),
            Err(error) => assert!(!list.has_one_reading, "{:?}: {error}", list.text),
        }
        if let Ok(read) = Dictionary::builder().layout(list.layout).parse(&list.text) {
            assert_eq!(folded(&read), wanted, "{:?} as {}", list.text, list.layout);
        }
    }
    check(10_000, property as fn(WrittenList));
}

#[derive(Clone, Debug)]
struct WrittenBoard {
    text: String,
    board: Board,
    has_one_reading: bool,
}

/// What comes before a row, between its tiles and after it, and a line to put between rows.
const ROW_STYLES: [[&str; 4]; 13] = [
    ["", "", "", ""],
    ["", " ", "", ""],
    ["    ", "  ", "", ""],
    ["", ",", "", ""],
    ["", "; ", ";", ""],
    ["", "\t", "", ""],
    ["\"", "\",\"", "\"", ""],
    ["'", "', '", "',", ""],
    ["[", ", ", "]", ""],
    ["[\"", "\", \"", "\"],", ""],
    ["| ", " | ", " |", "+---+---+"],
    ["│ ", " │ ", " │", "├───┼───┤"],
    ["", "、", "", ""],
];

impl Arbitrary for WrittenBoard {
    fn arbitrary(g: &mut Gen) -> Self {
        let [before, between, after, rule] = pick(g, &ROW_STYLES);
        let plain: &[&str] = &["a", "b", "c", "e", "s", "t", "x", "é", "ж", "#", "?"];
        let long: &[&str] = &["a", "e", "s", "t", "#", "qu", "th", "ing", "a|o", "de-"];
        let has_long_tiles = !between.is_empty() && one_in(g, 3);
        let [rows, cols] = [(); 2].map(|()| pick(g, &[2, 3, 4, 7]));
        let style = usize::arbitrary(g);
        let mut tile = || in_case(pick(g, if has_long_tiles { long } else { plain }), style);
        let tiles: Vec<Vec<String>> = (0..rows).map(|_| (0..cols).map(|_| tile()).collect()).collect();

        let label = pick(g, &["", "", "", "", "N ", "N. ", "N: "]);
        let size = format!("{rows}{}{cols}", pick(g, &[" ", "x"]));
        let heading = pick(g, &["", "", &size, "Board:", "Puzzle of the day, number 12", "Animals\n\n"]);
        let mut lines: Vec<String> = heading.lines().map(str::to_owned).collect();
        for (number, row) in (1..).zip(&tiles) {
            lines.push(format!("{}{before}{}{after}", label.replace('N', &number.to_string()), row.join(between)));
            lines.extend((!rule.is_empty()).then(|| rule.to_owned()));
        }
        let is_plainly_headed = ["", "Board:", &size].contains(&heading);
        let board = Grid::from_rows(tiles.iter().map(|row| row.iter().map(|tile| tile.parse::<Tile>().unwrap())));
        let has_one_reading = label.is_empty() && is_plainly_headed && !has_long_tiles;
        Self { text: saved(g, &lines), board: board.unwrap().into(), has_one_reading }
    }
}

#[test]
fn a_board_is_read_whole_or_refused() {
    fn property(written: WrittenBoard) {
        match written.text.parse::<Board>() {
            Ok(read) => assert_eq!(read.to_string(), written.board.to_string(), "{:?}", written.text),
            Err(error) => assert!(!written.has_one_reading, "{:?}: {error}", written.text),
        }
    }
    check(10_000, property as fn(WrittenBoard));
}
