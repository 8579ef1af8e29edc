//! The readers on scrambled input.

use gridseek::words::{Board, BoardReader, Dictionary, ListLayout};
use quickcheck::{Arbitrary, Gen};

const SAMPLES: [&str; 14] = [
    "┌─┬─┐\n│c│a│\n├─┼─┤\n│t│s│\n└─┴─┘",
    "| A | B |\n|---|---|\n| c | a\\|o |\n| t | s |",
    "board = [['c', 'a'],\n [\"t\", \"\\u00e4\"]];",
    "{\n\"board\": [\"ca\", \"ts\"]\n}",
    "My Title\n2x2\n\n  1 2\n1 c a\n2 t s",
    "sep=;\nQuI;a\n\tt\ts\t\n```",
    "QuITEABCDE",
    "2 2\nש ל\nו מ",
    "rank,word,meaning\n1,cat,\"a \"\"pet\"\",\nsmall\"\n2,car,7",
    "Things:\ndog, cat,\nbär、ねこ.",
    "1. cat - a pet\n• car\n(3) [x] bra",
    "BRA rest [n -S]\nCAR\nCAT <best=v>",
    "3 # count\n\tnote\nen\\/of/Z po:x\ncat/1,2\t7",
    "[\"cat\", 'b\\xe4r', \"\\ud83d\\ude00\"]",
];
const MARKS: &str = "\n\r\t ,;:|/\\\"'[](){}#.-=+*_x0129aAQu•│─、“”é\u{301}\u{200d}\u{200e}\u{feff}\u{85}";

#[derive(Clone, Debug)]
struct Scrambled(Vec<u8>);

impl Arbitrary for Scrambled {
    fn arbitrary(g: &mut Gen) -> Self {
        let marks: Vec<char> = MARKS.chars().collect();
        let mut text: Vec<char> = g.choose(&SAMPLES).unwrap().chars().collect();
        for _ in 0..u8::arbitrary(g) % 8 {
            let [start, other] = [(); 2].map(|()| usize::arbitrary(g) % (text.len() + 1));
            let end = text.len().min(start + other % 6);
            match u8::arbitrary(g) % 5 {
                0 | 1 => text.insert(start, *g.choose(&marks).unwrap()),
                2 => _ = text.drain(start..end),
                3 => _ = text.splice(other..other, g.choose(&SAMPLES).unwrap().chars().skip(start).take(12)),
                _ => text.truncate(start.max(other)),
            }
        }
        let mut bytes = text.into_iter().collect::<String>().into_bytes();
        if u8::arbitrary(g) % 8 == 0 {
            bytes.insert(usize::arbitrary(g) % (bytes.len() + 1), u8::arbitrary(g));
        }
        Self(bytes)
    }
}

fn fuzz(property: fn(Scrambled)) {
    crate::support::check(10_000, property);
}

#[test]
fn a_board_is_refused_or_prints_and_reads_back() {
    fuzz(|Scrambled(bytes)| {
        for reader in [BoardReader::new(), BoardReader::new().exact()] {
            match reader.read(&bytes[..]) {
                Ok(board) => {
                    for printed in [format!("{board}"), format!("{board:#}")] {
                        assert_eq!(printed.parse::<Board>().as_ref(), Ok(&board));
                    }
                }
                Err(error) => assert!(!error.to_string().contains(char::is_control), "{error}"),
            }
        }
    });
}

#[test]
fn a_list_is_refused_or_holds_only_single_printable_words() {
    fuzz(|Scrambled(bytes)| {
        let named = [ListLayout::Column(1), ListLayout::Definitions, ListLayout::Series, ListLayout::Json];
        for builder in [Dictionary::builder(), Dictionary::builder().layout(named[bytes.len() % named.len()])] {
            match builder.read(&bytes[..]) {
                Ok(list) => {
                    let is_unfit = |part: char| part.is_whitespace() || part.is_control() || ",;\"".contains(part);
                    assert!(list.words().all(|word| list.contains(word.text()) && !word.text().contains(is_unfit)));
                    assert!(!list.report().to_string().contains(char::is_control));
                }
                Err(error) => assert!(!error.to_string().contains(char::is_control), "{error}"),
            }
        }
    });
}
