//! Run as WebAssembly by `targets`, where there is no clock and no thread.

use std::time::Duration;

use gridseek::words::{Dictionary, Generator, Objective, Solver, TileSource};
use gridseek::{Budget, SearchError, Shape, Stop};

/// The number of words on a board. Any failed assertion traps.
#[unsafe(no_mangle)]
pub extern "C" fn run() -> usize {
    let solver = Solver::new(&Dictionary::from_words(["plate", "slate", "tea", "Maß", "zebra", "sine"]).unwrap());
    let board = "pers/latg/sine/ters".parse().unwrap();
    assert_eq!(solver.solve(&("xxxxxxxxxxxx/".repeat(12) + "xxxxxxxxMASS").parse().unwrap()).unwrap().len(), 1);

    let timed = solver.clone().budget(Budget::new().timeout(Duration::from_secs(1))).solve(&board);
    assert!(matches!(timed, Err(SearchError::GaveUp { reason: Stop::NoClock, .. })));

    let generator = Generator::new(&solver, Shape::new(4, 4).unwrap());
    let rolled = generator.clone().tiles(TileSource::boggle_classic()).generate(1).unwrap();
    assert_eq!(rolled.board().to_string(), "hiut/pbej/aedn/veyo");
    let best = generator.threads(4).containing(["zebra"]).maximize(&Objective::word_count().target(3.0), 1).unwrap();
    assert!(solver.solve(best.board()).unwrap().len() >= 3);

    solver.solve(&board).unwrap().len()
}
