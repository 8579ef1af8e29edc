//! Word lists in every layout, as people find and paste them.

use gridseek::words::{Dictionary, ListLayout, ReadErrorKind, Solver};

use crate::support::{board, english};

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
            "1.\tcat\ncar\n3.\tbra",
            "1)cat\n2)car\n3)bra",
            "(1) cat\n(2) car\n(3) bra",
            "a) cat\nb) car\nc) bra",
            "•\tcat\n•\tcar\n•\tbra",
            "•cat\n•car\n•bra",
            "・cat\n２．car\n③bra",
            "**cat**\n`car`\n**bra**",
            "Best:\ncat\n[rest]\ncar\nNest:\nbra",
            "cat\ncar\nLast page of 2\nbra",
            "- cat\n- car\n- bra",
            "* [ ] cat\n* [x] car\n* [ ] bra",
            "\u{f0b7}\tcat\n\u{f0b7}\tcar\n\u{f0b7}\tbra",
            "cat\n\"\ncar\n\"\nbra",
            "3\ncat\ncar\nbra",
            "'cat'\n'car'\n'bra'",
            "\"cat\"\n\"car\"\n\"bra\"",
            "\tcat\n\tcar\n\tbra",
        ],
    );
    assert_eq!(words(&"06\nbest/rest\ncat\n-ing\ndog".parse().unwrap()), "-ing 06 cat dog");
}

#[test]
fn the_first_column() {
    assert_reads(
        ListLayout::Column(0),
        &[
            "cat,\ncar,\nbra",
            "word,count,clue\ncat,about 120,a pet\ncar,80,a cart\nbra,3,a top",
            "Words,\n,\nname,count\ncat,1\ncar,2\nbra,3",
            "```csv\ncat,1\ncar,2\nbra,3\n```",
            "'cat',\n'car',\n'bra',",
            "cat,a pet;\"best\ncar,3\nbra,1",
            "cat,5\n\",4\ncar,3\n\",2\nbra,1",
            "cat\t5\n\"\t4\ncar\t3\n\"\t2\nbra\t1",
            "cat\t\"a pet,\nbest\"\ncar\t3\nbra\t1",
            "cat\ta pet, small\ncar\ta cart; fast\nbra\ta top, worn",
            "cat|12\ncar|7\nbra|1",
            "| Word | Count |\n|---|---|\n| cat | 12 |\n| car | 7 |\n| bra | 1 |",
            "cat: a pet, small\ncar: a cart\nbra: a top",
            "cat - a pet\ncar – a cart, fast\nice cream - a treat\nbra — a top",
            "cat—a pet\ncar—a cart\nbra—a top",
            "- **cat**: a pet\n- **car**: a cart\n- **bra**: a top",
            "cat = a pet\ncar = a cart\nbra = a top",
            "Best words,,\nword,count,rank\ncat,5,1\n,,\ncar,3,2\nbra,1,3",
        ],
    );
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
            "w001,cat\nw002,car\nw003,bra",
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
fn a_phrase_with_a_number_among_many_phrases_is_skipped_with_them() {
    let text = "cat\ncar\nbra\n".repeat(10) + &"ice cream\n".repeat(10) + "10 euro";
    assert_eq!(words(&text.parse().unwrap()), "bra car cat");
}

#[test]
fn text_with_two_readings_is_refused_until_its_layout_is_named() {
    let definitions = [
        "BRA rest for the chest [n -S]\nCAR\nCAT best of nine lives [n -S]",
        "BRA rough, cindery lava [n -S]\nCAR fast, red cart [n -S]\nCAT <best=v> [v]",
        "BRA 2 cups\nCAR fast cart\nCAT small pet",
        "cat a small pet, furry\ncar a vehicle, fast\nbra an undergarment, light",
        "cat (animal)\ncar (vehicle)\nbra (clothing)",
        "cat\ncar - a vehicle\nbra",
        "cat\ncar 80\nbra",
        "cat: best, rest\ncar: nest, test\nbra: west",
    ];
    let first_column = [
        "cat,noun\ncar,noun\nbra,rest",
        "1. cat - best\n2. car - rest\n3. bra - nest",
        "cat    best\ncar    rest\nbra    nest",
        "cat,5\nbest;rest,4\ncar,3\nbra,1",
    ];
    let second_column =
        ["en\tcat\nen\tcar\nen\tbra", "1 cat NN\n2 car NN\n3 bra NN", "| en | cat |\n| en | car |\n| en | bra |"];
    let series = [
        "cat car bra",
        "CAT   BRA\nCAR   CAT",
        "cat\tcar\nbra\tcat",
        "1. cat 2. car 3. bra",
        "1,cat,3,bra\n2,car,4,cat",
        "cat - car - bra",
        "Word bank: cat, car, bra",
        "1. cat\t3. bra\n2. car\t4. cat",
        "Best: cat, car\nRest: bra, cat",
    ];
    let cases: [(ListLayout, &[&str]); 5] = [
        (ListLayout::Definitions, &definitions),
        (ListLayout::Column(0), &first_column),
        (ListLayout::Column(1), &second_column),
        (ListLayout::Series, &series),
        (ListLayout::Lines, &["Bra\n\ncat\ncar"]),
    ];
    for (layout, text) in cases.into_iter().flat_map(|(layout, texts)| texts.iter().map(move |text| (layout, text))) {
        let unnamed = text.parse::<Dictionary>().map(|list| words(&list));
        assert!(
            unnamed.as_ref().is_err_and(|error| matches!(error.kind(), ReadErrorKind::Ambiguous(_))),
            "{text:?}: {unnamed:?}"
        );
        let named = Dictionary::builder().layout(layout).parse(text).map(|list| words(&list));
        assert_eq!(named.as_deref(), Ok("bra car cat"), "{text:?}");
    }
}

#[test]
fn words_between_commas() {
    assert_reads(
        ListLayout::Series,
        &[
            "cat, car, bra",
            "cat, car, bra, hot dog and chips",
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
            "The best words\ncat, car, bra",
            "Best:\ncat, car, bra\nRest:\nbra, cat",
        ],
    );
}

#[test]
fn arrays() {
    assert_reads(
        ListLayout::Json,
        &["[\"cat\", \"car\",\n \"bra\"]", "[\n  \"cat\",\n  \"c\\u0061r\",\n  \"ice cream\",\n  \"bra\"\n]\n"],
    );
    assert_reads(ListLayout::Json, &["# mine\n```json\n[\"cat\", \"car\", \"bra\"]\n```"]);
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
        some.join(","),
        some.chunk_by(|_, next| next.len() % 4 > 0).map(|line| line.join(",")).collect::<Vec<_>>().join("\n"),
        some.chunks(2).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n"),
        format!("{some:?}"),
        serde_json::to_string_pretty(&some).unwrap(),
    ];
    for text in texts {
        let read = text.parse::<Dictionary>().map(|list| words(&list) == some.join(" "));
        assert_eq!(read, Ok(true), "{}", &text[..80]);
    }
}

#[test]
fn a_refusal_names_the_cause_and_the_line() {
    let cases = [
        ("cat\nice cream\nhot dog", "line 2: \"ice cream\" and lines like it could be phrases"),
        ("word, work, worm\nbird, girl", "line 1: this could be a header row"),
        ("Word,Count,,Word,Count\ncat,1,,owl,2\ndog,1,,pig,2", "line 2: the words could be in column 1, in column 4"),
        ("word,clue\ncat (n),a pet\ndog,a pal\nfox,a hunter", "line 2: \"cat (n)\" could be one entry"),
        ("cat,a small pet;dog,a loyal pet;fox,a wild animal;", "line 1: \"a small pet\" and lines like it"),
        ("Animals\n1. cat\n2. dog", "line 1: \"Animals\" could be a heading or an entry"),
        ("1\ncat\n2\ndog\n3\nfox", "line 1: \"1\" and half the entries or more are not words"),
        ("a. cat\nb. car", "line 1: \"a. cat\" and lines like it could be phrases"),
        ("cat,chat,gato\ndog,chien,perro", "line 1: the words could be in column 1, in column 2, or in every field"),
        ("# mine\nAnimals\n\ncat\ndog", "line 2: \"Animals\" could be a heading or an entry"),
        ("Animals\n\ncat;car;bra", "line 1: \"Animals\" could be a heading or an entry"),
        ("Animals\ncat,1\ndog,2", "line 1: \"Animals\" could be a heading or an entry"),
        ("Name,Meaning\ncat,a pet\ndog,a pet\nowl,a bird\nhen,a bird", "line 1: \"Name,Meaning\" could be a heading"),
        ("cat, word, hen\nowl, pig\nfox, ant, bee", "line 1: this could be a header row"),
        ("('cat', 'car', 'bra')", "line 1: \"('cat'\" could be one entry, or a word with marks around it"),
        ("2026-01-01\n2026-01-02\n2026-01-03", "line 1: \"2026-01-01\" and half the entries or more are not words"),
        ("a@example.org\nb@example.org", "line 1: \"a@example.org\" and half the entries or more are not words"),
        ("http://a.example/x\nhttps://b.example/y", "the list has no words; skipped 2 non-words"),
        ("1,500\n2,400", "the list has no words; skipped 2 non-words"),
        ("•\n•", "the list has no words; skipped 2 non-words"),
        ("[{\"word\": \"cat\"}]", "line 1: this is not a JSON array of strings"),
        ("[\"cat\",\n\"car\" \"bra\"]", "line 2: this is not a JSON array of strings"),
        ("words = ['cat', 'car']", "line 1: this is not a JSON array of strings"),
        ("{\"cat\": 1}", "line 1: this is a JSON object"),
        ("3\ncat/SM\ncar\nbra", "line 1: this hunspell file holds stems"),
        ("900 # stems\n\ta note\ncat/1,2\t7\ncar/S po:noun", "line 1: this hunspell file holds stems"),
        ("cat,\"12 inch\ncar,5\nbra,\"x y\n", "line 1: a quote opens here"),
    ];
    let read = |text: &str| text.parse::<Dictionary>().map(|list| words(&list)).map_err(|error| error.to_string());
    let wrong = cases.iter().filter(|(text, message)| !read(text).is_err_and(|error| error.starts_with(message)));
    let wrong: String = wrong.map(|(text, _)| format!("{text:?}: {:?}\n", read(text))).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_named_layout_is_read_however_little_of_it_is_words() {
    let cases = [
        (ListLayout::Lines, "17\n23\nice cream", "17 23"),
        (ListLayout::Lines, "3\ncat/SM\ncar\nbra", "3 bra car"),
        (ListLayout::Column(2), "cat,chat,gato\ndog,chien,perro", "gato perro"),
        (ListLayout::Column(0), "word,noun\ncat,noun", "cat"),
        (ListLayout::Definitions, "ice cream - a treat\ncat - a pet", "cat"),
        (ListLayout::Definitions, "cat:12\ncar:7", "car cat"),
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
