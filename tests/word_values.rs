//! One dictionary for common and bonus words: values from a table or a column, and solvers that play some of the words.

use gridseek::words::{Dictionary, Generator, ReadErrorKind, Solver, Word};
use gridseek::{Eight, Pos, Scratch, Shape};

use crate::support::{board, check, english};

fn value_of(word: Word<'_>) -> u64 {
    word.folded().bytes().map(u64::from).sum::<u64>() % 7
}

#[test]
fn values_and_choices_agree_with_filtering_a_plain_solution() {
    fn property(seed: u32, side: u8, top: u8) {
        let plain = Solver::new(english()).max_len(6);
        let side = [3, 4, 5, 9][usize::from(side) % 4];
        let board = Generator::new(&plain, Shape::new(side, side).unwrap()).generate(seed.into()).unwrap().into_board();
        let is_chosen = |word: Word<'_>| !word.folded().ends_with('s');
        let all = plain.solve(&board).unwrap();
        let chosen = all.words().map(|found| found.word()).filter(|&word| is_chosen(word));
        let mut wanted: Vec<(&str, u64)> = chosen.map(|word| (word.text(), value_of(word))).collect();

        let solver = plain.clone().only(is_chosen).word_values(value_of);
        let solution = solver.solve(&board).unwrap();
        assert!(solution.words().map(|found| (found.text(), found.score())).eq(wanted.iter().copied()));
        let tally = solver.tally(&board, &mut Scratch::new()).unwrap();
        assert_eq!((tally.count(), tally.score()), (wanted.len(), solution.score()));
        let is_left_out = |id| !is_chosen(english().word(id).unwrap());
        assert_eq!(solver.hints(&board, |_| false), plain.hints(&board, is_left_out));
        for found in all.words() {
            assert_eq!(solver.check(&board, found.path()).is_ok(), is_chosen(found.word()));
        }

        wanted.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        wanted.truncate(usize::from(top % 8));
        let best = solver.top(usize::from(top % 8)).solve(&board).unwrap();
        assert!(best.words().map(|found| (found.text(), found.score())).eq(wanted));
    }
    check(24, property as fn(u32, u8, u8));
}

#[test]
fn a_swipe_can_continue_if_a_longer_word_begins_with_it() {
    fn property(words: Vec<u16>, steps: Vec<u8>, min_len: u8) {
        let spell =
            |bits: &u16| (0..=bits % 5).map(|at| ['a', 'b', 'c', 'd'][usize::from(bits >> (4 + 2 * at)) % 4]).collect();
        let words: Vec<String> = words.iter().chain(&[0]).map(spell).collect();
        let min_len = usize::from(min_len % 4) + 1;
        let solver = Solver::new(&Dictionary::from_words(&words).unwrap()).rules(Eight).min_len(min_len).max_len(4);
        let board = board("ab/cd");
        let mut path: Vec<Pos> = Vec::new();
        for pos in steps.iter().map(|&step| Pos::new(usize::from(step % 2), usize::from(step / 2 % 2))) {
            let prefix: String = path.iter().map(|&pos| board[pos].as_str()).collect();
            let lengths = min_len.max(prefix.len() + 1)..=4;
            let wanted = words.iter().any(|word| word.starts_with(&prefix) && lengths.contains(&word.len()));
            assert_eq!(solver.can_continue(&board, &path), Ok(wanted), "{prefix}");
            if !path.contains(&pos) {
                path.push(pos);
            }
        }
    }
    check(200, property as fn(Vec<u16>, Vec<u8>, u8));
}

#[test]
fn values_are_read_from_a_column_or_refused_with_their_line() {
    let tier = |text: &str| ["rare", "common"].iter().position(|&name| name == text).map(|tier| tier as u64);
    let read = |column, text| Dictionary::builder().value_column(column, tier).parse(text);
    let lists = [
        (1, "dog,common\ncat,rare\nDog,rare"),
        (1, "My words\n\nword;tier\ndog;common\n;\ncat;rare"),
        (0, "common\tdog\r\nrare\tcat\r\n"),
    ];
    for (column, text) in lists {
        let dictionary = read(column, text).unwrap();
        let values: Vec<_> = dictionary.words().map(|word| (word.text(), word.value())).collect();
        assert_eq!(values, [("cat", Some(0)), ("dog", Some(1))], "{text}");
    }
    let unknown = read(1, "dog,common\ncat,odd").unwrap_err();
    assert!(matches!(unknown.kind(), ReadErrorKind::Value { .. }) && unknown.line() == Some(2), "{unknown}");
    assert!(matches!(
        read(1, "dog\ncat").unwrap_err().kind(),
        ReadErrorKind::NoColumn { .. } | ReadErrorKind::Value { .. }
    ));
}
