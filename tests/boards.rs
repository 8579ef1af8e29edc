//! Board text, as people save it.

use gridseek::words::{Board, BoardReader, Encoding, Limits, ReadErrorKind, Tile};
use gridseek::{Grid, Limit, Shape};
use quickcheck::{Arbitrary, Gen};

use crate::support::{board, check, utf16};

#[test]
fn a_board_reads_alike_however_it_was_saved() {
    let texts = [
        "cat/xrs/zbä",
        "cat\nxrs\nzbä\n",
        "cat\rxrs\rzbä",
        "\u{feff}c,a,t\r\nx,r,s\r\nz,b,ä\r\n\r\n",
        "\"c\";\"a\";\"t\";\n\"x\";\"r\";\"s\";\n\"z\";\"b\";\"ä\";",
        "c\ta\tt\nx\tr\ts\nz\tb\tä",
        "c, a, t\nx,\u{a0}r, s\n\nz, b, ä",
        "3 3\n  cat\n  xrs\n  zbä\n\u{1a}",
        "3,3,\nc,a,t\nx,r,s\nz,b,ä",
        "c,a,t\n,,\nx,r,s\nz,b,ä\n,,",
        "catxrszbä",
        "c a t x r s z b ä",
        "cat xrs zbä\n",
    ];
    for text in texts {
        let saved = [
            text.into(),
            utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(
                BoardReader::new().read(&bytes[..]).map(|board| board.to_string()).as_deref(),
                Ok("cat/xrs/zbä"),
                "{bytes:?}"
            );
        }
    }
}

#[test]
fn an_encoding_is_named_and_never_guessed() {
    let western = &b"cat\nxrs\nzb\xe4"[..];
    let error = BoardReader::new().read(western).unwrap_err();
    assert_eq!((error.kind(), error.line()), (&ReadErrorKind::Undecodable(Encoding::UTF_8), Some(3)));
    let named = BoardReader::new().encoding(Encoding::WINDOWS_1252);
    for bytes in [western, "\u{feff}cat\nxrs\nzbä".as_bytes()] {
        assert_eq!(named.read(bytes), Ok(board("cat/xrs/zbä")));
    }
}

#[test]
fn one_line_takes_the_shape_that_it_suggests() {
    let shapes = [
        ("abcd", "1x4"),
        ("abcdefghi/", "1x9"),
        ("abcdefghij", "1x10"),
        ("qu,/it,", "2x1"),
        ("ab cd ef", "1x3"),
        ("a|b c|d e|f", "1x3"),
        ("1 2/3 4", "2x2"),
    ];
    for (text, shape) in shapes {
        assert_eq!(board(text).shape().to_string(), shape, "{text}");
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let cases = [
        (" \n/", "the board is empty"),
        ("abc/de", "row 2 has 2 tiles, but row 1 has 3"),
        ("\nabc\n\nabcd", "line 4: row 2 has 4 tiles, but row 1 has 3"),
        ("4 3\nabc\ndef", "line 1: the header says \"4 3\", but the board has 2 rows of 3 tiles"),
        ("a,,b/c,d,e", "row 1, column 2: \"\" is not a tile: it is empty"),
        ("c\t\tt\na\t\ts", "line 1: row 1, column 2: \"\" is not a tile: it is empty"),
        ("cat\u{2028}dog", "row 1, column 4: \"\\u{2028}\" is not a tile"),
        ("a b: c\nc a t", "line 1: row 1, column 2: \"b:\" is not a tile"),
        ("c`t\ncat", "line 1: row 1, column 2: \"`\" is not a tile"),
        ("a|o/tcx", "row 1, column 2: \"|\" is not a tile: `-` and `|` need letters"),
        ("a b/c -d-", "row 2, column 2: \"-d-\" is not a tile: it may have a `-` at one end only"),
        ("a b?/c d", "row 1, column 2: \"b?\" is not a tile"),
        ("a\u{1b}/cd", "row 1, column 2: \"\\u{1b}\" is not a tile: it holds a control character"),
        ("[\"ab\",\"cd\"", "row 1, column 1: \"[\\\"ab\\\"\" is not a tile: brackets"),
    ];
    for (text, message) in cases {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
    let vast_tile = format!("{}a b/c d", "a|".repeat(128)).parse::<Board>().unwrap_err();
    assert!(vast_tile.to_string().ends_with("it is over the limit of 256 bytes"));
    let missing = BoardReader::new().open("no-such-board.txt").unwrap_err();
    assert!(missing.to_string().starts_with("no-such-board.txt: "));
}

#[test]
fn limits_give_the_limit_and_the_value() {
    let over = |limit, most, text: &str| {
        let error = BoardReader::new().limits(Limits::new().with(limit, most)).read(text.as_bytes()).err()?;
        let ReadErrorKind::Limit(over) = error.kind() else { panic!("{error}") };
        Some((over.kind(), over.limit(), over.value()))
    };
    assert_eq!(over(Limit::Cells, 5, "abc/def"), Some((Limit::Cells, 5, 6)));
    assert_eq!(over(Limit::Cells, 5, "qu b c/d e f"), Some((Limit::Cells, 5, 6)));
    assert_eq!(over(Limit::Cells, 6, "qu b c/d e f"), None);
    assert_eq!(over(Limit::LineBytes, 3, "abc\nd e f\n"), Some((Limit::LineBytes, 3, 4)));
    assert_eq!(over(Limit::FileBytes, 6, "abc\ndef"), Some((Limit::FileBytes, 6, 7)));
}

#[test]
fn q_becomes_qu_only_when_asked() {
    assert_eq!(BoardReader::new().q_as_qu().parse("q Q/q|x- qi"), Ok(board("qu Qu/qu|x- qi")));
    assert_eq!(board("qu/it").as_slice()[0].as_str(), "q");
}

#[derive(Clone, Debug)]
struct AnyBoard(Board);

impl Arbitrary for AnyBoard {
    fn arbitrary(g: &mut Gen) -> Self {
        const TILES: [&[&str]; 7] = [
            &["a", "Z", "#", "?"],
            &["1", "2", "3", "12"],
            &["1", "2", "A", "B", "cat", "Title", "Q", "u", "Qu", "3x3", "x"],
            &["│", "─", "+", "=", "_", "*", "(", ")", "'", "'a'", "“", "”", "、", "a", "sep=x"],
            &["א", "ב", "של", "ب", "#"],
            &["a", "qu", "abc", "def", "a|o", "de-", "-ed", "l·l", "a-b", "<&", "antidisestablishment|x"],
            &["e", "\u{301}", "é", "🇩", "🇪", "ᄒ", "ᅡ", "क", "्", "👨\u{200d}", "👩", "\u{200d}x", "\u{600}"],
        ];
        let [rows, cols] = [(); 2].map(|()| *g.choose(&[1, 1, 2, 2, 3, 4, 9]).unwrap());
        let tiles = g.choose(&TILES).unwrap();
        let tile = |_| g.choose(tiles).unwrap().parse::<Tile>().unwrap();
        Self(Grid::from_fn(Shape::new(rows, cols).unwrap(), tile).unwrap().into())
    }
}

#[test]
fn whatever_is_printed_parses_back() {
    fn property(AnyBoard(board): AnyBoard) -> bool {
        [format!("{board}"), format!("{board:#}"), format!("{board:#}\n")]
            .iter()
            .all(|text| text.parse().as_ref() == Ok(&board))
    }
    check(5000, property as fn(AnyBoard) -> bool);
}
