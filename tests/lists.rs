//! Word lists, as people save them.

use std::io::{self, Read};

use gridseek::Limit;
use gridseek::words::{Dictionary, Encoding, Limits, ListLayout, ReadError, SkipReason};

use crate::support::utf16;

/// Hands out one byte at a time, as a slow pipe may.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn words(bytes: &[u8]) -> Result<String, String> {
    let listed = |read: Result<Dictionary, ReadError>| {
        read.map(|list| list.words().map(|word| word.folded()).collect::<Vec<_>>().join(" "))
            .map_err(|error| error.to_string())
    };
    let whole = listed(Dictionary::from_reader(bytes));
    assert_eq!(whole, listed(Dictionary::from_reader(Drip(bytes))), "{bytes:?}");
    whole
}

#[test]
fn a_list_reads_alike_however_it_was_saved() {
    let texts = [
        "cat\ncar\nbär",
        "cat\r\ncar\r\nbär\r\n\u{1a}",
        "cat\rcar\rbär\r",
        "CAT\n\nCAR\n\nBA\u{308}R\n",
        "# mine\n\n cat \ncar # fast\n\ncat\nbär\n",
        "Cats and other words, 2nd edition\n\ncat\ncar\nbär",
        "animals\n=======\ncat\ncar\nbär",
        "Words:\ncat\ncar\nbär",
        "word,frequency\ncat,120\ncar,80\nbär,3",
        "sep=;\nBegriff;Anzahl\ncat;0,5\ncar;0,25\nbär;0,1",
        "word\tmeaning\ncat\ta pet\ncar\ta vehicle\nbär\ta bear",
        "\"cat\",\"a pet, small\"\n\"car\",80\n\"art school\",1\n\"bär\",3",
        "word,part of speech\ncat,noun\ncar,noun\nbär,noun",
        "word,definition\ncat,\"a \"\"small\"\"\nfurry\n\nanimal, tame\"\ncar,12\" wheels\nbär\u{200e},x",
        "cat 120\ncar 1e-5\nart school 7\nbär 3",
        "cat,n/a\ncar,7\nbär,3",
        "Bär\n\ncat\n\ncar",
        "bär\ta bear\ncat\t1. a pet\ncar\t2 axles",
    ];
    for text in texts {
        let marked = format!("\u{feff}{text}");
        let saved = [text.into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()];
        for bytes in saved {
            assert_eq!(words(&bytes).as_deref(), Ok("bär car cat"), "{text:?} as {bytes:?}");
        }
    }
}

#[test]
fn an_encoding_is_named_and_never_guessed() {
    for (name, text) in
        [("windows-1252", "bär"), ("windows-1251", "кот"), ("iso-8859-2", "łąka"), ("shift_jis", "ねこ")]
    {
        let text = format!("cat\r{text}");
        let bytes = encoding_rs::Encoding::for_label(name.as_bytes()).unwrap().encode(&text).0;
        assert_eq!(
            words(&bytes).unwrap_err(),
            "line 2: the text is not valid UTF-8; save it as UTF-8, or name its encoding"
        );
        let list = Dictionary::builder().encoding(Encoding::named(name).unwrap()).read(&bytes[..]).unwrap();
        assert!(text.split('\r').all(|word| list.contains(word)) && list.report().encoding() == Encoding::named(name));
    }
    let unmarked = utf16("cat\nbär", u16::to_le_bytes);
    assert!(words(&unmarked).unwrap_err().contains("UTF-16 with no byte order mark"));
    assert!(
        Dictionary::builder().encoding(Encoding::named("utf-16").unwrap()).read(&unmarked[..]).unwrap().contains("bär")
    );
}

#[test]
fn a_first_word_is_not_mistaken_for_a_heading() {
    for text in
        ["word\nwork", "word - a unit of language\nwork - hard toil", "word\n\nwork", "Word\nWork", "word 5\nwork 7"]
    {
        assert_eq!(words(text.as_bytes()).as_deref(), Ok("word work"), "{text:?}");
    }
}

#[test]
fn one_row_under_a_header_is_one_word() {
    assert_eq!(words(b"word,definition\ncat,feline\n").as_deref(), Ok("cat"));
}

#[test]
fn forms_that_are_not_read_are_named() {
    let cases: [(&[u8], &str); 7] = [
        (b"\n\n", "the list has no words"),
        (b"PK\x03\x04\0\0\0\x08", "line 1: this is binary data"),
        (b"cat,\"a pet\ncar\n", "line 1: a quote opens here"),
        (b"\xf4-\xb0I\xc4\xb0\n\xff\xff\0\n\0.a\0\n", "line 2: this is binary data"),
        (b"cat car bar\n", "line 1: \"cat car bar\" and lines like it could be"),
        (b"b\xc3\xa4r\r\ncat\r\nb\xe4r\r\n", "line 3: the text is not valid UTF-8"),
        (b"\xef\xbb\xbfcat\nb\xe4r\n", "line 2: the text is not valid UTF-8"),
    ];
    for (bytes, message) in cases {
        let error = words(bytes).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_report_says_what_was_skipped_why_and_where() {
    // The plain words in the middle take the fast path, which does not count lines.
    let text = format!("Some words\r\n\r\nbär\r# note\n{}art school\nand/or\nAND\n", "and\n".repeat(30_000));
    let list: Dictionary = text.parse().unwrap();
    let skipped: Vec<_> = list.report().skipped().iter().map(|skipped| (skipped.line(), skipped.reason())).collect();
    assert_eq!(
        skipped,
        [
            (1, SkipReason::Heading),
            (4, SkipReason::Comment),
            (30_005, SkipReason::Phrase),
            (30_006, SkipReason::Malformed)
        ]
    );
    assert_eq!((list.len(), list.report().repeats()), (2, 30_000));

    let table = Dictionary::builder().filter(|word| word != "Paris").parse("cat,\"a\rpet\"\r\rParis,a city\r").unwrap();
    assert_eq!(table.report().skipped().iter().map(|skipped| skipped.line()).collect::<Vec<_>>(), [4]);
}

#[test]
fn words_given_as_values_are_taken_as_given() {
    let list = Dictionary::from_words(["b", "# a", "art school", "B"]).unwrap();
    assert_eq!(
        list.words().map(|word| (word.id().index(), word.text())).collect::<Vec<_>>(),
        [(0, "# a"), (1, "art school"), (2, "b")]
    );
    assert_eq!(list.get("b").unwrap().spellings().collect::<Vec<_>>(), ["b", "B"]);
    assert_eq!(Dictionary::from_words(["a", ""]).unwrap_err().to_string(), "line 2: the word is empty");
}

#[test]
fn endless_input_meets_a_limit() {
    let refusal = |limit, most, source: &mut dyn Read| {
        Dictionary::builder().limits(Limits::new().with(limit, most)).read(source).unwrap_err().to_string()
    };
    assert!(
        refusal(Limit::LineBytes, 100_000, &mut io::repeat(b'a'))
            .ends_with("bytes in a line is over the limit of 100000")
    );
    assert!(
        refusal(Limit::FileBytes, 100_000, &mut io::repeat(b'\n'))
            .ends_with("bytes in a file is over the limit of 100000")
    );
    let million_lines = "cat\n".repeat(1_000_000);
    let mut unread = million_lines.as_bytes();
    assert!(refusal(Limit::ListWords, 1000, &mut unread).ends_with("words in a list is over the limit of 1000"));
    assert!(unread.len() > 3_000_000);
    assert_eq!(
        refusal(Limit::ListWords, 2, &mut &b"a\nb\nc\n"[..]),
        "line 3: 3 words in a list is over the limit of 2"
    );
    assert_eq!(
        refusal(Limit::WordLength, 2, &mut "éé\nabc\n".as_bytes()),
        "line 2: 3 letters in a word is over the limit of 2"
    );
}

#[test]
fn first_rows_that_lack_their_numbers_are_not_headers() {
    let first_column = |list: &str| Dictionary::builder().layout(ListLayout::Column(0)).parse(list).unwrap().len();
    for gap in ["NA", "NULL", "None", "NaN", "unknown"] {
        let list = format!("cat,{gap}\ndog,{gap}\neel,4\nfox,5\n");
        assert!(words(list.as_bytes()).unwrap_err().contains("name the column"), "{gap}");
        assert_eq!(first_column(&list), 4, "{gap}");
    }
    assert_eq!(first_column("cat,NA\neel,4\nfox,5\n"), 3);
    assert_eq!(first_column("animal,count\neel,4\nfox,5\n"), 2);
}
