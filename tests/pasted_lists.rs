//! Word lists in every layout and encoding, as people find and paste them.
#![cfg(feature = "words")]

mod support;

use std::fs;
use std::path::PathBuf;

use gridseek::words::{Dictionary, Encoding, ListLayout, ReadErrorKind, SkipReason, Solver};
use support::{board, english};

fn words(list: &Dictionary) -> String {
    list.words().map(|word| word.folded()).collect::<Vec<_>>().join(" ")
}

fn assert_reads(layout: ListLayout, texts: &[&str]) {
    let read = |text: &str| text.parse::<Dictionary>().map(|list| (words(&list), list.report().layout()));
    let wanted = Ok(("bra car cat".to_owned(), Some(layout)));
    let misread: Vec<_> = texts.iter().map(|text| (text, read(text))).filter(|(_, got)| *got != wanted).collect();
    assert!(misread.is_empty(), "{}", misread.iter().map(|case| format!("{case:?}\n")).collect::<String>());
}

#[test]
fn lines_with_bullets_numbers_and_strays() {
    assert_reads(
        ListLayout::Lines,
        &[
            "1. cat\n2. car\n3. bra",
            "1)cat\n2)car\n3)bra",
            "(1) cat\n(2) car\n(3) bra",
            "a) cat\nb) car\nc) bra",
            "Best\n1.\tcat\n2.\tcar\n\nRest\n1.\tbra",
            "•\tcat\n•\tcar\n•\tbra",
            "•cat\n•car\n•bra",
            "a. cat\nb. car\nc. bra",
            "i. cat\nii. car\niii. bra",
            "**cat**\n`car`\n**bra**",
            "Best:\ncat\n[rest]\ncar\nNest:\nbra\nTotal: 3",
            "cat\ncar\nPage 1 of 2\nbra",
            "- cat\n- car\n- bra",
            "* [ ] cat\n* [x] car\n* [ ] bra",
            "\u{f0b7}\tcat\n\u{f0b7}\tcar\n\u{f0b7}\tbra",
            "cat\n\"\ncar\n\"\nbra",
            "3\ncat\ncar\nbra",
            "10\nbest/rest\ncat\ncar\nbra",
            "4\nbest/rest\ncat\ncar\nbra",
            "'cat'\n'car'\n'bra'",
            "\"cat\"\n\"car\"\n\"bra\"",
            "\tcat\n\tcar\n\tbra",
            "cat\ncar\tbest\nbra\ncat\ncat",
        ],
    );
    assert_eq!(words(&"06\nbest/rest\ncat\n-ing".parse().unwrap()), "-ing 06 cat");
}

#[test]
fn the_first_column() {
    assert_reads(
        ListLayout::Column(0),
        &[
            "cat,noun\ncar,noun\nbra,rest",
            "cat,best\ncar,rest\nbra,nest",
            "cat, noun\ncar, noun\nbra, noun",
            "cat,noun,best\ncar,noun,rest\nbra,noun,nest",
            "cat,best,\ncar,rest,\nbra,nest,",
            "cat,\ncar,\nbra",
            "'cat',\n'car',\n'bra',",
            "cat,5\nbest;rest,4\ncar,3\nbra,1",
            "cat,a pet;\"best\ncar,3\nbra,1",
            "cat,5\n\",4\ncar,3\n\",2\nbra,1",
            "cat\t5\n\"\t4\ncar\t3\n\"\t2\nbra\t1",
            "cat\t\"a pet\ncar\t3\nbra\t12\" wide",
            "cat\t\"a pet,\nbest\"\ncar\t3\nbra\t1",
            "cat\ta pet, small\ncar\ta cart; fast\nbra\ta top, worn",
            "cat|12\ncar|7\nbra|1",
            "| Word | Count |\n|---|---|\n| cat | 12 |\n| car | 7 |\n| bra | 1 |",
            "cat:12\ncar:7\nbra:1",
            "cat: a pet, small\ncar: a cart\nbra: a top",
            "cat - a pet\ncar – a cart, fast\nice cream - a treat\nbra — a top",
            "cat—a pet\ncar—a cart\nbra—a top",
            "- **cat**: a pet\n- **car**: a cart\n- **bra**: a top",
            "Best\ncat - a pet\ncar - a cart\nbra - a top",
            "cat = a pet\ncar = a cart\nbra = a top",
            "1. cat - best\n2. car - rest\n3. bra - nest",
            "cat    best\ncar    rest\nbra    nest",
            "Best words,,\nword,count,rank\ncat,5,1\n,,\ncar,3,2\nbra,1,3",
            "English,French,Spanish\ncat,chat,gato\ncar,voiture,coche\nbra,soutien,sujetador",
        ],
    );
    assert_eq!(words(&"cat,noun".parse().unwrap()), "cat");
}

#[test]
fn a_later_column() {
    assert_reads(
        ListLayout::Column(1),
        &[
            "1,cat,500\n2,car,400\n3,bra,300",
            "rank,word,count\n1,cat,90\n2,car,80\n3,bra,70",
            "id,name\n1,cat\n2,car\n3,bra",
            ",0\n0,cat\n1,car\n2,bra",
            "0,5;cat\n0,25;car\n0,1;bra",
            "542388 cat\n1200 car\n7 bra",
            "  54238 CAT\n   1200 CAR\n      7 BRA",
            "1,234,567 cat\n1,200 car\n7 bra",
            "1 cat 500\n2 car 400\n3 bra 300",
            "1\tcat\tbest\n2\tcar\trest\n3\tbra\tnest",
            "w001,cat\nw002,car\nw003,bra",
            "noun,cat\nnoun,car\nverb,bra",
            "en\tcat\nen\tcar\nen\tbra",
            "topic,word\nbest,cat\nrest,car\nnest,bra",
            "\"1\",\"cat\"\n\"2\",\"car\"\n\"3\",\"bra\"",
        ],
    );
    assert_reads(
        ListLayout::Column(2),
        &["1,0.5,cat\n2,0.25,car\n3,0.1,bra", "#\tKind\tWord\n1\tbest\tcat\n2\trest\tcar\n3\tnest\tbra"],
    );
}

#[test]
fn definitions_after_a_space() {
    assert_reads(
        ListLayout::Definitions,
        &[
            "BRA rest for the chest [n -S]\nCAR\nCAT best of nine lives [n -S]",
            "BRA rough, cindery lava [n -S]\nCAR fast, red cart [n -S]\nCAT <best=v> [v]",
            "BRA 2 cups\nCAR fast cart\nCAT small pet",
            "Best word list\nBRA worn on the chest\nCAR fast cart\nCAT small pet",
            "bra rest for the chest [n]\ncar {best=n} [n]\ncat small pet [n]",
            "cat a small pet\ncar a road vehicle\nbra an undergarment",
            "cat (animal)\ncar (vehicle)\nbra (clothing)",
            "cat n. small pet\ncar n. fast cart\nbra n. top",
        ],
    );
}

#[test]
fn words_between_commas() {
    assert_reads(
        ListLayout::Series,
        &[
            "cat, car, bra",
            "cat, car, bra, hot dog and chips",
            "[cat, car, bra]",
            "('cat', 'car', 'bra')",
            "1. cat 2. car 3. bra",
            "1. cat\t3. bra\n2. car\t4. cat",
            "Best: cat, car\nRest: bra, cat",
            "Best:\ncat, car\n\nRest:\nbra, cat",
            "cat,car,bra\n",
            "cat; car; bra.",
            "cat\tcar\tbra",
            "cat、car、bra",
            "cat | car | bra",
            "# mine\n\"cat\",\"car\",\"bra\"",
            "'cat', 'car', 'bra'",
            "cat, car,\nbra",
            "cat,car,bra,\ncar,cat",
            "cat, hot dog, car, bra",
            "Best\ncat, car, bra",
            "The best words\ncat, car, bra",
            "Best\n\ncat;car;bra",
            "Best: cat, car\nRest: bra, cat, car",
            "Best:\ncat, car, bra\nRest:\nbra, cat",
        ],
    );
}

#[test]
fn arrays() {
    assert_reads(
        ListLayout::Json,
        &[
            "[\"cat\", \"car\",\n \"bra\"]",
            "[\n  \"cat\",\n  \"c\\u0061r\",\n  \"ice cream\",\n  \"bra\"\n]\n",
            "['cat','car','bra',]",
            "const words = [\"cat\", \"car\", \"bra\"];",
        ],
    );
    assert_eq!(words(&r#"["\ud83d\ude00", "it's"]"#.parse().unwrap()), "it's 😀");
}

#[test]
fn a_real_list_reads_alike_in_every_layout() {
    let some: Vec<&str> = english().words().step_by(7).map(|word| word.folded()).collect();
    let each = |line: fn(usize, &str) -> String| {
        (1..).zip(&some).map(|(rank, word)| line(rank, word) + "\n").collect::<String>()
    };
    let texts = [
        each(|rank, word| format!("{rank},{word},{}", 99_999 / rank)),
        each(|rank, word| format!("{rank}. {word}")),
        each(|rank, word| format!("{:7} {word}", 99_999 / rank)),
        each(|rank, word| word.to_uppercase() + ["", " rough, cindery lava [n -S]", " to sit"][rank % 3]),
        each(|_, word| format!("{word} small thing of some kind")),
        some.join(","),
        some.chunks(4).map(|line| line.join(",")).collect::<Vec<_>>().join("\n"),
        some.chunks(2).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n"),
        format!("{some:?}"),
        format!("{some:#?}"),
    ];
    for text in texts {
        let read = text.parse::<Dictionary>().map(|list| words(&list) == some.join(" "));
        assert_eq!(read, Ok(true), "{}", &text[..80]);
    }
}

#[test]
fn a_list_that_would_be_mostly_lost_is_refused() {
    let late_series = "cat\n".repeat(20_000) + &"ant,bee,cow,dog\n".repeat(20_000);
    let cases = [
        ("ice cream\nhot dog\ncat", "most of the list is not single words: kept 1, skipped 2 phrases (from line 1"),
        ("cat, hot dog, ice cream, apple pie", "most of the list is not single words"),
        (
            "It was late in the year.\nNobody came by road,\nthen\nand none left.",
            "most of the list is not single words",
        ),
        ("ant bee cow\ndog eel fox\ngnu", "most of the list is not single words"),
        ("2026-01-01\n2026-01-02\n2026-01-03", "line 1: this and most other entries are numbers or symbols"),
        ("17\n23\n42", "line 1: this and most other entries are numbers or symbols"),
        ("a@example.org\nb@example.org", "line 1: this and most other entries are numbers or symbols"),
        ("take a break\nmake a wish\nhave a look\nrun", "most of the list is not single words"),
        ("http://a.example/x\nhttps://b.example/y", "the list has no words; skipped 2 non-words"),
        ("1,2.5,NaN\n2,3.5,NaN", "the list has no words; skipped 2 non-words"),
        ("1,500\n2,400", "the list has no words; skipped 2 non-words"),
        ("rank,word,count", "the list has no words; skipped 1 heading"),
        ("•\n•", "the list has no words; skipped 2 non-words"),
        ("cat,chat,gato\ndog,chien,perro", "line 1: these lines could be columns, or all words"),
        (&late_series, "line 20001: from here on, lines hold several words"),
        ("[{\"word\": \"cat\"}]", "line 1: this is a JSON array of something other than strings"),
        ("[\"cat\",\n\"car\"", "line 1: this is a JSON array that is never closed"),
        ("[\"cat\",\n\"car]", "line 2: this is a JSON string with a bad escape or no end"),
        ("{\"cat\": 1}", "line 1: this is a JSON object"),
        ("cat,\"12 inch\ncar,5\nbra,\"x y\n", "line 1: a quote opens here"),
    ];
    for (text, message) in cases {
        let error = text.parse::<Dictionary>().map(|list| list.report().to_string()).map_err(|error| error.to_string());
        assert!(
            error.as_ref().is_err_and(|error| error.starts_with(message)),
            "{:?}: {error:?}",
            &text[..text.len().min(60)]
        );
    }
    assert!(matches!("17\n23".parse::<Dictionary>().unwrap_err().kind(), ReadErrorKind::FewWords { .. }));
}

#[test]
fn a_caller_names_the_layout() {
    let cases = [
        (ListLayout::Lines, "17\n23\nWord:", "17 23 word:"),
        (ListLayout::Column(2), "cat,chat,gato\ndog,chien,perro", "gato perro"),
        (ListLayout::Column(1), "the DT 500\ncat NN 40", "dt nn"),
        (ListLayout::Series, "cat,chat\ndog,chien", "cat chat chien dog"),
        (ListLayout::Series, "ant bee cow\ndog", "ant bee cow dog"),
        (ListLayout::Definitions, "cat small pet\ndog loyal friend", "cat dog"),
        (ListLayout::Hunspell, "cat/best\ndog", "cat dog"),
    ];
    for (layout, text, wanted) in cases {
        assert_eq!(Dictionary::builder().layout(layout).parse(text).map(|list| words(&list)).as_deref(), Ok(wanted));
    }
    let report = "rank,word\n1,cat".parse::<Dictionary>().unwrap().report().to_string();
    assert!(report.contains("read as column 2"), "{report}");
}

#[test]
fn a_kept_phrase_is_played_by_its_letters() {
    for text in [
        "ice cream\nhot dog\ncat",
        "ice cream, hot dog, cat",
        "1,ice cream\n2,hot dog\n3,cat",
        "- ice cream\n- hot dog\n- cat",
    ] {
        let list = Dictionary::builder().keep_phrases().parse(text).unwrap();
        assert_eq!(words(&list), "cat hotdog icecream", "{text:?}");
        let solution = Solver::new(&list).solve(&board("hot/god")).unwrap();
        assert_eq!(solution.get("Hot Dog").map(|found| found.text()), Some("hot dog"));
    }
}

#[test]
fn hunspell_escapes_and_comments() {
    assert_reads(
        ListLayout::Hunspell,
        &["3\n\trest\ncat/S\ncar/S\nbra", "9 # best\n/ rest\ncat/1,2\t7\ncar po:rest\nbra/Ab"],
    );
    assert_eq!(words(&"2\nen\\/of/Z\ncat/S".parse().unwrap()), "cat en/of");
}

#[test]
fn the_aff_file_gives_the_encoding_and_the_stems_that_are_not_words() {
    let cases: [(&[u8], &[u8]); 5] = [
        (
            b"SET UTF-8\nNEEDAFFIX h\nSFX S Y 2\nSFX S 0 0 [^t]\nSFX S at at/x cat\nSFX j 0 0/h .",
            "3\nćma/Sh\nbest/Sjh\ncat/hS".as_bytes(),
        ),
        (
            b"SET ISO8859-2\nFORBIDDENWORD d\nONLYINCOMPOUND o\nNEEDAFFIX h",
            b"5\n\xe6ma/S\nbest/Sd\nrest/o\nnest/hij\ncat",
        ),
        (b"SET ISO8859-2\nFLAG long\nFORBIDDENWORD Fw", b"3\n\xe6ma/aFwb\nbest/ZeFw\ncat"),
        (b"FLAG num\r\nSET UTF-8\r\nNEEDAFFIX 8 # bound", "3\nćma/18,88\nbest/1,8\ncat".as_bytes()),
        (b"SET UTF-8\nFORBIDDENWORD 1\nAF 2\nAF A\xff # 1\nAF B1 # 2", "3\nćma/1\nbest/2\ncat".as_bytes()),
    ];
    for (number, (aff, dic)) in cases.into_iter().enumerate() {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("stems{number}.dic"));
        fs::write(&path, dic).and_then(|()| fs::write(path.with_extension("aff"), aff)).unwrap();
        let list = Dictionary::from_path(&path).unwrap();
        assert_eq!(words(&list), "cat ćma", "{number}");
        assert!(list.report().skipped().iter().any(|skipped| skipped.reason() == SkipReason::Flagged));
    }
}

#[test]
fn legacy_encodings_are_told_apart() {
    let russian = "кот ток дом мама работа человек время жизнь слово место вопрос сторона страна случай";
    let cases = [
        ("windows-1251", russian),
        ("koi8-r", russian),
        ("ibm866", russian),
        ("iso-8859-7", "γάτα σκύλος σπίτι νερό θάλασσα ήλιος άνθρωπος βιβλίο δρόμος ημέρα"),
        ("iso-8859-2", "RÓŻA łąka ciężą żółw książka gęś źródło światło mąka część miłość"),
        ("windows-1252", "cat été année garçon niño größe"),
        ("windows-1252", "cat crème"),
        ("shift_jis", "ねこ いぬ さくら たまご 学校 先生 りんご"),
    ];
    for (name, text) in cases {
        let (text, encoding) = (text.replace(' ', "\n"), encoding_rs::Encoding::for_label(name.as_bytes()).unwrap());
        let list = Dictionary::from_reader(&encoding.encode(&text).0[..]).unwrap();
        assert_eq!(words(&list), words(&text.parse().unwrap()), "{name} as {:?}", list.report().encoding());
    }
    let late_utf8 = Dictionary::from_reader(&b"b\xe4r\ncat\nb\xc3\xa4r"[..]).unwrap_err();
    assert_eq!((late_utf8.kind(), late_utf8.line()), (&ReadErrorKind::MixedEncodings, Some(3)));
    assert_eq!(
        Dictionary::from_reader(&b"\xe9\nb\xe4r"[..]).unwrap().report().encoding(),
        Some(Encoding::WINDOWS_1252)
    );
}
