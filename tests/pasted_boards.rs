//! Boards with what people paste around them.

use std::io::{self, Read};

use gridseek::words::{Board, BoardReader, Limits, ReadErrorKind};
use gridseek::{Limit, Pos};

use crate::support::board;

/// `text` is saved as an editor would, with a line end after the last line.
fn read(text: &str) -> Result<String, String> {
    format!("{text}\n").parse::<Board>().map(|board| board.to_string()).map_err(|error| error.to_string())
}

fn assert_all(texts: &[&str], is_right: impl Fn(&Result<String, String>) -> bool) {
    let wrong: String = texts
        .iter()
        .filter(|text| !is_right(&read(text)))
        .map(|text| format!("{text:?}: {:?}\n", read(text)))
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn assert_reads(wanted: &str, texts: &[&str]) {
    assert_all(texts, |got| got.as_deref() == Ok(wanted));
}

fn assert_refuses(clue: &str, texts: &[&str]) {
    assert_all(texts, |got| got.as_ref().is_err_and(|message| message.contains(clue)));
}

const BOARD: &str = "cat/xrs/zbe";

#[test]
fn tables() {
    assert_reads(
        BOARD,
        &[
            "┌───┬───┬───┐\n│ c │ a │ t │\n├───┼───┼───┤\n│ x │ r │ s │\n├───┼───┼───┤\n│ z │ b │ e │\n└───┴───┴───┘",
            "╔═══╗\n║cat║\n║xrs║\n║zbe║\n╚═══╝",
            "│c│a│t│\n│x│r│s│\n│z│b│e│",
            "+-+-+-+\n|c|a|t|\n+-+-+-+\n|x|r|s|\n|z|b|e|\n+=+=+=+",
            "+-------+\n| c a t |\n| x r s |\n| z b e |\n+-------+",
            " c | a | t\n---+---+---\n x | r | s\n---+---+---\n z | b | e",
            "c|a|t\nx|r|s\nz|b|e",
            "| c | a | t |\n|:-:|:-:|:-:|\n| x | **r** | s |\n| z | b | e |",
            "|   |   |   |\n|---|---|---|\n| c | a | t |\n| x | r | s |\n| z | b | e |",
            "=====\nc a t\nx r s\nz b e\n=====",
            "```\ncat\nxrs\nzbe\n```",
            "sep=;\nc;a;t\nx;r;s\nz;b;e",
            "│ c │ a │ t │\n│ x │ r │ s │\n│ z │ b │ e │",
            "c   a   t\nx   r   s\nz   b   e",
            ",,,\n,c,a,t\n,x,r,s\n,z,b,e",
            "c a t | x r s | z b e",
            "cat | xrs | zbe",
            "sep=|\nc|a|t\nx|r|s\nz|b|e",
            "c、a、t\nx，r，s\nz؛b؛e",
            "c、a、t、x、r、s、z、b、e",
            "\tc\ta\tt\n\tx\tr\ts\t\n\tz\tb\te",
        ],
    );
    assert_reads("a|o qu/de- a|e", &["| a|o | qu |\n| de- | a\\|e |"]);
    assert_reads("12/34", &["| 1 | 2 |\n| 3 | 4 |", "[[1, 2], [3, 4]]", "2x2\n1 2\n3 4"]);
}

#[test]
fn code() {
    assert_reads(
        BOARD,
        &[
            r#"[["c","a","t"],["x","r","s"],["z","b","e"]]"#,
            r#"["cat", "xrs", "zb\u0065"]"#,
            r#"["c","a","t","x","r","s","z","b","e"]"#,
            &format!("{:#?}", [["c", "a", "t"], ["x", "r", "s"], ["z", "b", "e"]]),
            "[['c', 'a', 't'],\n ['x', 'r', 's'],\n ['z', 'b', 'e']]",
            "[['c' 'a' 't']\n ['x' 'r' 's']\n ['z' 'b' 'e']]",
            "board = (('c','a','t'),('x','r','s'),('z','b','e'))",
            "[c, a, t]\n[x, r, s]\n[z, b, e]",
            "[c][a][t]\n[x][r][s]\n[z][b][e]",
            "[c a t\n x r s\n z b e]",
            "Word Search\n[c a t]\n[x r s]\n[z b e]",
            "'c','a','t'\n'x','r','s'\n'z','b','e'",
            "“c” “a” “t”\n‘x’ ‘r’ ‘s’\n“z” “b” “e”",
            "\"cat\",\n\"xrs\",\n\"zbe\",",
            "'c a t',\n'x r s',\n'z b e'",
            "'cat', 'xrs', 'zbe'",
        ],
    );
    assert_reads("ab/cd", &[r#"["ab","cd"]"#, "\"ab\",\n\"cd\","]);
}

#[test]
fn a_line_that_cannot_be_a_row_is_a_title_or_a_size() {
    assert_reads(
        BOARD,
        &[
            "Board:\ncat/xrs/zbe",
            "Board:\ncat xrs zbe",
            "Fun:\ncat\nxrs\nzbe",
            "Word Search\n\nc a t\nx r s\nz b e",
            "Puzzle of the day, 12/25/2026\ncat\nxrs\nzbe",
            "Animals\n\ncat\nxrs\nzbe",
            "BOGGLE\nc a t\nx r s\nz b e",
            "# Level 2\ncat\nxrs\nzbe",
            "Animals\n=======\nFind them all!\n\ncat\nxrs\nzbe",
            "Animals,,\n,,\nc,a,t\nx,r,s\nz,b,e",
            "Some animals\n3 x 3\ncat\nxrs\nzbe",
            "3×3\ncat\nxrs\nzbe",
            "3\ncat\nxrs\nzbe",
            "3 3\n| c | a | t |\n| x | r | s |\n| z | b | e |",
        ],
    );
}

#[test]
fn labels_are_refused_by_name() {
    assert_refuses(
        "could begin with a row label",
        &[
            "1 cat\n2 xrs\n3 zbe",
            "0: c a t\n1: x r s\n2: z b e",
            "1. cat\n2. xrs\n3. zbe",
            "1.cat\n2.xrs\n3.zbe",
            "1|c a t\n2|x r s\n3|z b e",
            "1 c a t 1\n2 x r s 2\n3 z b e 3",
            "• c a t\n• x r s",
            "- cat\n- xrs",
            "01) cat\n02) xrs\n03) zbe",
            "Row 1: cat\nRow 2: xrs\nRow 3: zbe",
            "1,c,a,t\n2,x,r,s\n3,z,b,e",
            "A cat\nB xrs\nC zbe",
            "a) c a t\nb) x r s",
            "3 c a t\n2 x r s\n1 z b e",
        ],
    );
    assert_refuses(
        "column labels, or",
        &[
            "1 2 3\nc a t\nx r s",
            "V1,V2,V3\nc,a,t\nx,r,s",
            "| A | B | C |\n|---|---|---|\n| c | a | t |\n| x | r | s |",
        ],
    );
}

#[test]
fn qu_among_capitals_is_one_tile() {
    assert_reads("Qu I T/A B C/D E F", &["QuIT\nABC\nDEF", "QuITABCDEF", "QuIT ABC DEF", r#"["QuIT","ABC","DEF"]"#]);
    assert_reads("Quit/abcd", &["Quit\nabcd"]);
}

#[test]
fn tiles_are_not_mistaken_for_decoration() {
    for text in [
        "1 2 3\n2 5 6\n3 8 9",
        "a x\nb y\nc z",
        "qu th er\na b c\nd e f",
        "Ing Th Er\na b c\nd e f",
        "# ing a\nb c d\ne f g",
        "ing a\nb   c",
        "the cat\nsat mat\nold hat",
        "Cat\nxrs\nzbe",
        "1+2\n3=4\n5*6",
        "( a\nb )",
        "a ' b\n' c '",
    ] {
        assert_reads(
            &BoardReader::new().exact().parse(text).unwrap().to_string(),
            &[text, &text.replace('\n', " \r\n")],
        );
    }
}

#[test]
fn the_stored_form_keeps_its_meaning() {
    let shapes = [
        ("1 cat/2 dog", "2x2"),
        ("QuIT/ABCD", "2x4"),
        ("│a│/│b│", "2x3"),
        ("ね、こ/い、ぬ", "2x3"),
        ("'a' 'b'/Title 3x3", "2x2"),
        ("(a)/", "1x3"),
    ];
    for (text, shape) in shapes {
        assert_eq!((board(text).shape().to_string().as_str(), board(text).to_string().as_str()), (shape, text));
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_refused() {
    let blank_cells =
        ["c\ta\t\n\tt\ts", "a\t\n\tb", "| c |   |\n| a | t |", "[[\"c\", \"\"], [\"a\", \"t\"]]", "[1,,2]\n[3,,4]"];
    assert_refuses("\"\" is not a tile: it is empty", &blank_cells);
    assert_refuses("line 1: \"A B   C\" could have a blank cell", &["A B   C\nD   E F\n  G H I"]);
    assert_refuses("is not a tile: brackets", &["[[\"c\", null], [\"a\", \"t\"]]", "{\"board\": [\"cat\", \"dog\"]}"]);
    assert_refuses("line 1: the header says", &["3x4\ncat\nxrs\nzbe", "12 7\n40 3\n5 100"]);
    assert_refuses("line 1: \"1 2\" could be the size or a row", &["1 2\n3 4"]);
    assert_refuses("line 4: row 2 has 2 tiles, but row 1 has 3", &["My Title\n\ncat\nxr\nzbe\nabc"]);
    assert_refuses(
        "could be a title",
        &[
            "ab\ncde\nfgh\nijk",
            "Cats\nxrs\nzbe",
            "  0 1 2\n0 c a t\n1 x r s\n2 z b e",
            "perslatg\nsine\nters",
            "pers latg\nsine\nters",
            "qu a\nb c d\ne f g",
            "my word search\nc a t\nx r s",
            "# board 1\nc a t\nx r s",
            "CAT,DOG,EMU\nC,A,T\nD,O,G",
            "FUN\n\nCAT\nXRS\nZBE",
            "Pers\nL A T G\nS I N E",
        ],
    );
    let footers = [
        "perst\nlatgs\nsinex\n\ncat dog emu\nowl hen pig",
        "CAT\nDOG\nFOX\n\nPage 1",
        "a b\nc d\ne f\ncat dog\nowl hen",
    ];
    assert_refuses("could be text under the board", &footers);
    assert_refuses("could start something else", &["CAT\nDOG\nFOX\n\nEnd", "C\nA\nT\n\nD\nO\nG", "P E\n\nR S\nL A"]);
    assert_refuses("could end with a label or a word", &["C,A,T,1\nD,O,G,2", "P E R   PEAT\nL A T   RATES"]);
    assert_refuses("mark that every row has", &["C·A·T\nD·O·G", "CAT<br>\nDOG<br>"]);
    assert_refuses("line 3: \"Find the words\" could be text under the board", &["C A T\nO R E\nFind the words"]);
    assert_refuses("could be a row of letters with a comma", &["cat,\nxrs,\nzbe"]);
    assert_refuses("could be several rows, or the tiles of one", &["pers latg sine ter", "cat\\ndog"]);
    assert_refuses("the tiles make a square if `Qu` is two", &["QuITEABCDEFGHIJK"]);
}

#[test]
fn the_exact_reader_guesses_nothing() {
    for (text, shape) in [("2 2\n1 2", "2x2"), ("catxrszbe", "1x9"), ("cat xrs zbe", "1x3"), ("QuIT\nABCD", "2x4")] {
        assert_eq!(BoardReader::new().exact().parse(text).unwrap().shape().to_string(), shape);
    }
}

#[test]
fn right_to_left_columns_stay_in_place() {
    let hebrew = board("#אב/גדה");
    assert_eq!(format!("{hebrew:#}").replace('\u{200e}', "_"), "# _א_ _ב_\n_ג_ _ד_ _ה_");
    let drawn = hebrew.draw(&[Pos::new(0, 1)]).to_string();
    assert_eq!(drawn.replace('\u{200e}', "_"), "#   _א_:1 _ב_\n_ג_   _ד_   _ה_");
}

/// Repeats some text for ever, and counts what it has handed out.
struct Endless(&'static str, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.iter_mut().zip(self.0.bytes().cycle().skip(self.1 % self.0.len())).for_each(|(byte, next)| *byte = next);
        self.1 += buffer.len();
        Ok(buffer.len())
    }
}

#[test]
fn the_limit_on_cells_stops_a_stream() {
    for text in ["abcdefghij\n", "a", "a b ", "ab/", "| é | ü |\n", "ね", "[\n"] {
        let mut source = Endless(text, 0);
        let error = BoardReader::new().limits(Limits::new().with(Limit::Cells, 100)).read(&mut source).unwrap_err();
        assert!(matches!(error.kind(), ReadErrorKind::Limit(over) if over.kind() == Limit::Cells), "{text:?}: {error}");
        assert!(source.1 <= 1 << 17, "{text:?}: {}", source.1);
    }
}
