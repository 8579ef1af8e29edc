//! The examples, run as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};

/// Asks Cargo for the examples, since running one test target does not build them.
static EXAMPLES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let arguments = ["build", "--profile", "test", "--examples", "--message-format", "json"];
    let features: &[&str] = if cfg!(feature = "serde") { &["--features", "serde"] } else { &[] };
    let built = Command::new(env!("CARGO")).args(arguments).args(features).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    messages.filter_map(|message| message.unwrap()["executable"].as_str().map(PathBuf::from)).collect()
});

/// `line` is the example's name and its arguments, between single spaces.
fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let name = words.next().unwrap();
    let mut command =
        Command::new(EXAMPLES.iter().find(|path| path.file_stem().is_some_and(|stem| stem == name)).unwrap());
    command
        .args(words)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Standard output, or for status 2, standard error.
fn run(line: &str, input: &str, status: i32) -> String {
    let mut child = command(line).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_owned();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(if status == 2 { output.stderr } else { output.stdout }).unwrap()
}

fn run_json(line: &str, status: i32) -> Value {
    serde_json::from_str(&run(line, "", status)).unwrap()
}

#[test]
fn judges() {
    assert_eq!(
        run("algospot_boggle", "\u{feff}1\r\nABXXX XXXXX XXXXX XXXXX XXXXX\r\n2 ABAB AAB", 0),
        "ABAB YES\nAAB NO\n"
    );
    assert_eq!(run("boj_1987", "2 3\nABC\nAAD\n1 1 Z\n", 0), "4\n1\n");
    assert_eq!(run("boj_9202", "4 A FEB ABC ABC 2 ABCD EFGH IJKL MNOP ZZZZ ZZZZ ZZZZ ZZZZ", 0), "2 ABC 3\n0 - 0\n");
}

#[test]
fn bad_input_names_the_place() {
    let cases = [
        ("boj_1987", "2 3\nABC\nAB\n", "line 3: expected 3 capitals for row 2, found \"AB\""),
        ("boj_1987", "99999 99999", "over the limit"),
        ("algospot_boggle", "1\nABCDE\n", "line 2: the input ended here"),
        ("boj_9202", "1 A 0\nmore", "line 2: expected the end of the input"),
        ("score", "ab/cd\n\nab/c\n", "line 3: row 2 has 1 tile"),
        ("solve -", "", "the board is empty"),
        ("solve absent.txt", "", "absent.txt"),
        ("solve boards/one.dat", "", "boards/one.dat: "),
        ("route longest maze.in", "", "maze.in: "),
        ("solve --neighbours hex --wrap abc/", "", "even number of rows"),
        ("find --start 5,5 ab/cd ab", "", "off the 2x2 grid"),
        ("generate --size 2x2 --contains banana", "", "more letters than fit"),
    ];
    for (line, input, clue) in cases {
        let message = run(line, input, 2);
        assert!(message.contains(clue), "{line}: {message}");
    }
}

#[test]
fn solve_as_text_and_json() {
    let text = run("solve --qu --min-len 4 qi/te", "", 0);
    assert_eq!(
        text,
        "qu i\nt  e\n\n5 letters (2):\n  quiet quite\n4 letters (1):\n  quit\n3 words, 5 points; longest: quiet\n"
    );
    let wanted =
        json!({"complete": true, "score": 1, "words": [{"word": "zoo", "score": 1, "path": [[0, 0], [0, 1], [0, 2]]}]});
    assert_eq!(run_json("solve --format json zoo/", 0), wanted);
}

#[test]
fn find_draws_counts_and_escapes() {
    assert_eq!(run("find ca/xt cat \u{1b}[2J", "", 0), "cat: found\nc:1 a:2\nx   t:3\n\n\\u{1b}[2J: not found\n");
    let found = run_json("find --format json --count to/ot too \"", 0);
    assert_eq!(
        (&found[0]["paths"], &found[1]),
        (&json!(4), &json!({"word": "\"", "found": false, "path": null, "paths": 0}))
    );
    assert!(run("find --format json -ed,b/t,e \u{9b}", "", 0).contains("\\u009b"));
    assert!(!run("find --neighbours \u{1b}]0;x\u{7} ab/cd ab", "", 2).contains(['\u{1b}', '\u{7}']));
    let svg = run("find --format svg --neighbours hex <&/ab <& </text>", "", 0);
    assert!(svg.contains(">&lt;&amp;: found<") && svg.contains("&lt;/text&gt;: not found"), "{svg}");
}

#[test]
fn giving_up_is_status_3_and_says_so() {
    assert_eq!(run_json("find --format json --budget 1 ca/xt cat", 3)[0]["found"], Value::Null);
    assert_eq!(run_json("solve --format json --budget 1000 pers/latg/sine/ters", 3)["complete"], false);
    assert!(run("score --budget 100", "pers/latg/sine/ters\nzoo/\n", 3).ends_with(" incomplete\n1 1\n"));
    assert!(run("generate --words 5000..6000 --budget 100000", "", 3).contains("incomplete"));
}

#[test]
fn score_keeps_the_order_on_any_number_of_threads() {
    let input = "zoo/\nxx/xx\nqu i/t e\n".repeat(10_000);
    let output = "1 1\n0 0\n6 4\n".repeat(10_000);
    assert!(["1", "3"].iter().all(|threads| run(&format!("score --threads {threads}"), &input, 0) == output));
    assert_eq!(run("score", "", 0), "");
}

#[test]
fn score_answers_line_by_line_and_ends_quietly_on_a_closed_pipe() {
    let mut child = command("score").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
    writeln!(stdin, "zoo/").unwrap();
    assert_eq!(stdout.next().unwrap().unwrap(), "1 1");
    drop(stdout);
    while writeln!(stdin, "zoo/").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn score_keeps_its_timeout_on_blank_lines_and_on_silence() {
    for line in ["score --timeout 0.05 --threads 1", "score --timeout 0.05 --threads 2"] {
        for is_silent in [false, true] {
            let mut child = command(line).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            while !is_silent && writeln!(stdin).is_ok() {}
            assert_eq!(child.wait().unwrap().code(), Some(3));
        }
    }
    assert_eq!(run("score --timeout 0", "", 0), "");
}

#[test]
fn letters_are_replaced_and_boards_read_exactly() {
    assert!(run("find --replace ä=ae ba/er BÄR", "", 0).starts_with("BÄR: found"));
    assert!(run("find - 1cat", "1 cat\n2 dog\n", 2).contains("row label"));
    assert!(run("find --exact - 1cat", "1 cat\n2 dog\n", 0).starts_with("1cat: found"));
}

#[test]
fn a_named_encoding_is_for_the_files_that_are_not_utf8() {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("russian.txt");
    std::fs::write(&path, encoding_rs::WINDOWS_1251.encode("кот\nток\n").0).unwrap();
    let words_on_utf8_board = |line: &str| {
        let mut child = command(line).arg("--dict").arg(&path).spawn().unwrap();
        let _may_have_ended = child.stdin.take().unwrap().write_all("кот/".as_bytes());
        let output = child.wait_with_output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(words_on_utf8_board("solve -").contains("line 1: the text is not valid UTF-8"));
    assert!(words_on_utf8_board("solve --encoding windows-1251 -").contains("2 words, 2 points"));
    assert!(words_on_utf8_board("score --encoding windows-1251").starts_with("2 2\n"));
}

#[test]
fn a_generated_board_scores_as_asked() {
    let made = run("generate --seed 3 --dice classic --words 100..100 --contains quiet", "", 0);
    assert!(run("score", made.lines().next().unwrap(), 0).ends_with(" 100\n"), "{made}");
}

#[test]
fn swaps_and_multipliers_choose_the_best_word() {
    let best = run_json("solve --format json --swaps 1 --top 1 --values z=10,o=2 --word-times 0,0=2 zoq/", 0);
    let word = json!({"word": "zoo", "score": 28, "path": [[0, 0], [0, 1], [0, 2]], "swaps": [[0, 2]]});
    assert_eq!(best["words"], json!([word]));
    assert_eq!(run_json("find --format json --no-crossing ac/db abcd", 0)[0]["found"], false);
    assert!(run("solve --word-times 9,9=2 zoo/", "", 2).contains("off the 1x3 grid"));
}

#[test]
fn cover_counts_lists_and_gives_up() {
    assert_eq!(run("cover --count zoo/###/fly", "", 0), "1\n");
    let covers = run_json("cover --format json zoo/###/fly", 0);
    assert_eq!(covers["covers"][0][1], json!({"word": "fly", "path": [[2, 0], [2, 1], [2, 2]]}));
    assert_eq!(run("cover --words 3..4 zoo/###/fly", "", 0), "no cover\n");
    let stopped = run_json("cover --format json --count --budget 10 pers/latg/sine/ters", 3);
    assert_eq!((&stopped["complete"], &stopped["count"]), (&json!(false), &Value::Null));
}

#[test]
fn a_word_search_prints_as_json_and_svg() {
    let line = "generate --seed 1 --size 6x6 --straight --directions s --contains T-rex";
    let puzzle = run_json(&format!("{line} --format json"), 0);
    let path: Vec<[usize; 2]> = serde_json::from_value(puzzle["answers"][0]["path"].clone()).unwrap();
    let spelled: String = path.iter().map(|&[row, col]| puzzle["rows"][row][col].as_str().unwrap()).collect();
    assert_eq!((spelled.as_str(), &puzzle["answers"][0]["word"]), ("trex", &json!("T-rex")));
    assert_eq!(path[3], [path[0][0] + 3, path[0][1]]);
    let svg = run(&format!("{line} --format svg --page puzzle --title <b>&"), "", 0);
    assert!(svg.contains(">&lt;b&gt;&amp;<") && svg.contains(">T-rex<"), "{svg}");
}

#[test]
fn a_game_of_play() {
    let game = run("play ca/ts", "cat\nCAT\n0,0 0,1\n0,0 0,1 1,1 1,0\ndog\n?\n!\n", 0);
    for reply in [
        "cat: 1 point",
        "you have it already",
        "too short",
        "cast: 1 point",
        "not on the board",
        "start on",
        "You found 2 of",
    ] {
        assert!(game.contains(reply), "{reply}: {game}");
    }
}

#[test]
fn route_answers_each_question() {
    let cases = [
        ("--steps rising longest 994/668/211", "4\n(2, 1) (2, 0) (1, 0) (0, 0)\n"),
        ("--cells 1..1 heaviest -5\t-2/-7\t-9", "-2\n(0, 1)\n"),
        ("--start 0,0 longest <./..", "1\n(0, 0)\n"),
        ("--reuse revisit count ../..", "unbounded\n"),
        ("--in-order tour 1./32", "4\n(0, 0) (0, 1) (1, 1) (1, 0)\n"),
        ("--cells 1..3 tour ../..", "none\n"),
        ("tours ../..", "8\n"),
    ];
    for (line, wanted) in cases {
        assert_eq!(run(&format!("route {line}"), "", 0), wanted, "{line}");
    }
    assert_eq!(run("route --budget 1 tour ../..", "", 3), "unknown (incomplete)\n");
    assert!(run("route longest -", "12\n3x", 2).contains("standard input: row 2, column 2"));
    assert!(run("route --in-order tour 11", "", 2).contains("different numbers"));
    for bounds in ["", " --cells 3..5"] {
        let line = format!("route --start 0,0 --start 1,0 --end 0,2{bounds} cheapest 511/113");
        assert_eq!(run(&line, "", 0), "4\n(1, 0) (1, 1) (0, 1) (0, 2)\n");
    }
    assert!(run("route cheapest -", "1 -2", 2).contains("row 1, column 2"));
    for (options, wanted) in [("--closed", "8\n"), ("--modulo 5", "3\n"), ("--at-most 2", "2\n")] {
        assert_eq!(run(&format!("route {options} tours ../.."), "", 0), wanted);
    }
    for text in ["1,2,3\n6,5,4", "1; 2; 3;\r\n;;\r\n6; 5; 4;", "2 3\n123\n654", "2x3\n1\t2\t3\n6\t5\t4"] {
        assert!(run("route --steps rising longest -", text, 0).starts_with("6\n"), "{text}");
    }
    assert!(run("route longest -", "3 3\n123\n654", 2).contains("2x3"));
    assert!(run("route longest -", "1,,3\n6,5", 2).contains("row 1 has an empty cell"));
}

#[test]
fn numbers_and_help() {
    assert!(run("numbers", "", 0).starts_with("Jumping on 1, 2, 3:\n"));
    for name in
        ["algospot_boggle", "boj_1987", "boj_9202", "cover", "solve", "find", "score", "generate", "play", "route"]
    {
        assert!(run(&format!("{name} --help"), "", 0).contains("Example"), "{name}");
    }
}
