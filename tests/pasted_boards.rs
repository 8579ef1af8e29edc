//! Boards with what people paste around them.
#![cfg(feature = "words")]

mod support;

use std::io::{self, Read};

use gridseek::words::{Board, BoardReader, Encoding, Limits, ReadErrorKind};
use gridseek::{Limit, Pos};
use support::board;

fn assert_reads(wanted: &str, texts: &[&str]) {
    let read = |text: &str| text.parse::<Board>().map(|board| board.to_string()).map_err(|error| error.to_string());
    let misread: Vec<_> =
        texts.iter().map(|text| (text, read(text))).filter(|(_, got)| got.as_deref() != Ok(wanted)).collect();
    assert!(misread.is_empty(), "{}", misread.iter().map(|case| format!("{case:?}\n")).collect::<String>());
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
            "| A | B | C |\n|---|---|---|\n| c | a | t |\n| x | r | s |\n| z | b | e |",
            "|   | 1 | 2 | 3 |\n|---|---|---|---|\n| A | c | a | t |\n| B | x | r | s |\n| C | z | b | e |",
            "=====\nc a t\nx r s\nz b e\n=====",
            "```\ncat\nxrs\nzbe\n```",
            "sep=;\nc;a;t\nx;r;s\nz;b;e",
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
            r#"{"board": [["cat"], ["xrs"], ["zbe"]]}"#,
            "{\n \"board\": [\n \"cat\",\n \"xrs\",\n \"zbe\"\n ]\n}",
            &format!("{:#?}", [["c", "a", "t"], ["x", "r", "s"], ["z", "b", "e"]]),
            "[['c', 'a', 't'],\n ['x', 'r', 's'],\n ['z', 'b', 'e']]",
            "[['c' 'a' 't']\n ['x' 'r' 's']\n ['z' 'b' 'e']]",
            "array([['c', 'a', 't'], ['x', 'r', 's'], ['z', 'b', 'e']])",
            "board = (('c','a','t'),('x','r','s'),('z','b','e'))",
            "char[][] board = {{'c','a','t'},\n{'x','r','s'},\n{'z','b','e'}};",
            "[c, a, t]\n[x, r, s]\n[z, b, e]",
            "[c][a][t]\n[x][r][s]\n[z][b][e]",
            "[c a t\n x r s\n z b e]",
            "Word Search\n[c a t]\n[x r s]\n[z b e]",
            "'c','a','t'\n'x','r','s'\n'z','b','e'",
            "“c” “a” “t”\n‘x’ ‘r’ ‘s’\n“z” “b” “e”",
            "\"cat\",\n\"xrs\",\n\"zbe\",",
            "'c a t',\n'x r s',\n'z b e'",
            "'cat', 'xrs', 'zbe'",
            "cat,\nxrs,\nzbe",
        ],
    );
    assert_reads("ab/cd", &[r#"["ab","cd"]"#, "\"ab\",\n\"cd\","]);
}

#[test]
fn labels_and_titles() {
    assert_reads(
        BOARD,
        &[
            "1 cat\n2 xrs\n3 zbe",
            "0: c a t\n1: x r s\n2: z b e",
            "1. cat\n2. xrs\n3. zbe",
            "1.cat\n2.xrs\n3.zbe",
            "1)cat\n2)xrs\n3)zbe",
            "1|c a t\n2|x r s\n3|z b e",
            "1 c a t 1\n2 x r s 2\n3 z b e 3",
            "• c a t\n• x r s\n• z b e",
            "- cat\n- xrs\n- zbe",
            "> c a t\n> x r s\n> z b e",
            "**Board**\n**c a t**\n**x r s**\n**z b e**",
            "(c)(a)(t)\n(x)(r)(s)\n(z)(b)(e)",
            "| |1|2|3|\n|---|---|---|---|\n| A | c | a | t |\n| B | x | r | s |\n| C | z | b | e |",
            "Board:\ncat/xrs/zbe",
            "12/05/2024\ncat\nxrs\nzbe",
            "01) cat\n02) xrs\n03) zbe",
            "Row 1: cat\nRow 2: xrs\nRow 3: zbe",
            "1,c,a,t\n2,x,r,s\n3,z,b,e",
            "1 | c a t\n2 | x r s\n3 | z b e",
            "1 [c, a, t]\n2 [x, r, s]\n3 [z, b, e]",
            "A cat\nB xrs\nC zbe",
            "3 c a t\n2 x r s\n1 z b e",
            "  0 1 2\n0 c a t\n1 x r s\n2 z b e",
            ",0,1,2\n0,c,a,t\n1,x,r,s\n2,z,b,e",
            "\tA\tB\tC\n1\tc\ta\tt\n2\tx\tr\ts\n3\tz\tb\te",
            "1 2 3\nc a t\nx r s\nz b e",
            "My Word Search\n\nc a t\nx r s\nz b e",
            "My Word Search\nc a t\nx r s\nz b e",
            "Puzzle of the day, 12/25/2026\ncat\nxrs\nzbe",
            "Animals\ncat\nxrs\nzbe",
            "Fun\n\ncat\nxrs\nzbe",
            "BOGGLE\nc a t\nx r s\nz b e",
            "Board:\ncat\nxrs\nzbe",
            "# Level 2\ncat\nxrs\nzbe",
            "Animals\n=======\nFind them all!\n\n1 cat\n2 xrs\n3 zbe",
            "Animals,,\nc,a,t\nx,r,s\nz,b,e",
            "Animals\n3 x 3\ncat\nxrs\nzbe",
            "3×3\ncat\nxrs\nzbe",
            "3\ncat\nxrs\nzbe",
            "3 3\n| c | a | t |\n| x | r | s |\n| z | b | e |",
        ],
    );
}

#[test]
fn labels_and_titles_that_are_as_wide_as_the_board() {
    assert_reads("ca/ts", &["   1 2\n 1 c a\n 2 t s"]);
    assert_reads("PERS/LATG", &["Day 1\nPERS\nLATG", "Game\n\nPERS\nLATG"]);
}

#[test]
fn qu_among_capitals_is_one_tile() {
    assert_reads(
        "Qu I T/A B C/D E F",
        &["QuIT\nABC\nDEF", "QuITABCDEF", "QuIT ABC DEF", "1 QuIT\n2 ABC\n3 DEF", r#"["QuIT","ABC","DEF"]"#],
    );
    assert_reads("Quit/abcd", &["Quit\nabcd"]);
}

#[test]
fn tiles_are_not_mistaken_for_decoration() {
    for text in [
        "1 2 3\n2 5 6\n3 8 9",
        "a x\nb y\nc z",
        "qu th er\na b c\nd e f",
        "the cat\nsat mat\nold hat",
        "Cat\nxrs\nzbe",
        "1+2\n===\n3*4",
        "( a\nb )",
        "a ' b\n' c '",
    ] {
        assert_eq!(text.parse(), BoardReader::new().exact().parse(text), "{text:?}");
        assert!(text.parse::<Board>().is_ok(), "{text:?}");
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
    let cases = [
        ("c\ta\t\n\tt\ts", "line 2: row 2, column 1: \"\" is not a tile: it is empty"),
        ("c\ta\t\nx\tt\ts", "line 1: row 1, column 3: \"\" is not a tile: it is empty"),
        ("a\t\n\tb", "line 2: row 2, column 1: \"\" is not a tile: it is empty"),
        ("| c |   |\n| a | t |", "line 1: row 1, column 2: \"\" is not a tile: it is empty"),
        ("[[\"c\", \"\"], [\"a\", \"t\"]]", "row 1, column 2: \"\" is not a tile: it is empty"),
        ("[[\"c\", null], [\"a\", \"t\"]]", "row 1, column 1: \"[[\\\"c\\\"\" is not a tile: brackets"),
        ("3x4\ncat\nxrs\nzbe", "line 1: the header says \"3x4\""),
        ("ab\ncde\nfgh\nijk", "line 2: row 2 has 3 tiles, but row 1 has 2"),
        ("Cats\nxrs\nzbe", "line 2: row 2 has 3 tiles, but row 1 has 4"),
        ("qu a\nb c d\ne f g", "line 2: row 2 has 3 tiles, but row 1 has 2"),
        ("My Title\n\ncat\nxr\nzbe\nabc", "line 4: row 2 has 2 tiles, but row 1 has 3"),
        ("my word search\nc a t\nx r s", "line 1: this could be a title or a row"),
        ("FUN\n\nCAT\nXRS\nZBE", "line 1: this could be a title or a row"),
        ("Game\nPERS\nLATG", "line 1: this could be a title or a row"),
        ("Pers\nL A T G\nS I N E", "line 1: this could be a title or a row"),
        ("C A T\nO R E\nFind the words", "line 3: this could be a row, or text under the board"),
        ("1 a 5\n2 c d", "line 1: the first column could be row numbers or tiles"),
        ("1 cat\n2 xrs\n4 zbe", "line 1: the numbers could be tiles"),
        ("QuITEABCDEFGHIJK", "the tiles make a square only if `Qu` is two"),
    ];
    let read = |text: &str| text.parse::<Board>().map(|board| board.to_string()).map_err(|error| error.to_string());
    let wrong: Vec<_> =
        cases.iter().filter(|(text, message)| !read(text).is_err_and(|error| error.starts_with(message))).collect();
    assert!(
        wrong.is_empty(),
        "{}",
        wrong.iter().map(|(text, _)| format!("{text:?}: {:?}\n", read(text))).collect::<String>()
    );
}

#[test]
fn the_exact_reader_guesses_nothing() {
    for (text, shape) in [("2 2\n1 2", "2x2"), ("catxrszbe", "1x9"), ("cat xrs zbe", "1x3"), ("QuIT\nABCD", "2x4")] {
        assert_eq!(BoardReader::new().exact().parse(text).unwrap().shape().to_string(), shape);
    }
}

#[test]
fn a_fallback_encoding_leaves_utf8_alone() {
    let reader = BoardReader::new().fallback_encoding(Encoding::named("koi8-r").unwrap());
    for bytes in [&b"\xcb\xcf\n\xd4\xd1"[..], "ко\nтя".as_bytes()] {
        assert_eq!(reader.read(bytes), Ok(board("ко/тя")));
    }
    let unnamed = BoardReader::new().read(&b"\xcb\xcf\n\xd4\xd1"[..]).unwrap_err();
    assert!(matches!(unnamed.kind(), ReadErrorKind::Ambiguous(cause) if cause.ends_with("name the encoding")));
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
