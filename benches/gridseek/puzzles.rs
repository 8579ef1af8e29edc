//! Making boards and puzzles, each time from a new seed, and proving which letters are best. All use one thread.

use criterion::Criterion;
use gridseek::words::{Generator, Prover, Puzzle, Solver, Tile};
use gridseek::{Eight, Path, Rules, Scratch, Shape};

use crate::Group;
use crate::support::inputs::ENGLISH;

/// `count` words of `length` letters, from all over the list.
fn words(count: usize, length: usize) -> Vec<&'static str> {
    let all: Vec<&str> = ENGLISH.words().filter(|word| word.length() == length).map(|word| word.text()).collect();
    all.iter().copied().step_by(all.len() / count).take(count).collect()
}

/// How many answers are where the puzzle says.
fn right_answers(puzzle: &Puzzle) -> usize {
    let spelled = |path: &Path| String::from_iter(path.values(puzzle.board()).unwrap().map(Tile::as_str));
    puzzle.answers().iter().filter(|answer| spelled(answer.path()) == answer.text()).count()
}

pub(crate) fn run(criterion: &mut Criterion) {
    let solver = Solver::new(&ENGLISH);
    let square = |side| Shape::new(side, side).unwrap();
    let mut seeds = 0..;
    let mut generate = |generator: &Generator<'_>| generator.generate(seeds.next().unwrap()).unwrap();
    let mut scratch = Scratch::new();
    let mut group = Group::new(criterion, "puzzles");

    let generator = Generator::new(&solver, square(4)).word_count(300..=310).threads(1);
    group.time("4x4 with 300 to 310 words", true, || {
        (300..=310).contains(&solver.tally(generate(&generator).board(), &mut scratch).unwrap().count())
    });
    for (count, side) in [(28, 15), (200, 100)] {
        let generator = Generator::hiding(words(count, 7), Rules::new(Eight).straight(), square(side)).unwrap();
        let generator = generator.threads(1);
        group.time(&format!("{count} words in lines, {side}x{side}"), count, || right_answers(&generate(&generator)));
    }
    let generator = Generator::hiding(words(6, 8), Rules::new(Eight).no_crossing(), Shape::new(8, 6).unwrap());
    let generator = generator.unwrap().covering().threads(1);
    group.time("one cover, 8x6", 6, || right_answers(&generate(&generator)));

    let prover = Prover::filling(&solver, "pers/l???/s??e/ters".parse().unwrap()).threads(1);
    let one_filling = solver.solve(&"pers/latg/sine/ters".parse().unwrap()).unwrap().score();
    group.time("the best letters for five cells, 4x4", true, || {
        let best = prover.best().unwrap().remove(0);
        best.score() >= one_filling && solver.tally(best.board(), &mut scratch).unwrap().score() == best.score()
    });
}
