//! A searcher whose cells have been barred and opened, against a new one.

use std::fmt::Debug;

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, check, one_in, pick};
use crate::{Enumerate, Grid, PathMatch, Pos, Searcher, Trie};

#[derive(Clone, Debug)]
struct Case {
    setting: Setting,
    grid: Grid<usize>,
    /// Each cell, and whether it is opened or else barred.
    changes: Vec<(Pos, bool)>,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = if one_in(g, 3) { Setting::random(g) } else { Setting::for_routes(g) };
        let grid = Grid::from_fn(setting.shape, |_| below(g, 2)).unwrap();
        let cells: Vec<Pos> = setting.shape.positions().collect();
        let mut often: Vec<Pos> = setting.barred_cells.clone();
        often.extend([pick(g, &cells), pick(g, &cells)]);
        let changes = (0..4).map(|_| (pick(g, &often), !one_in(g, 3))).collect();
        Self { setting, grid, changes }
    }
}

/// Between them, these read every table that a searcher builds on first use.
fn answers(searcher: &Searcher<'_, usize>) -> impl PartialEq + Debug + use<> {
    let sequences = [&[0, 1, 0, 1][..], &[1, 1, 0], &[0]];
    let counts = sequences.map(|sequence| searcher.search(PathMatch::new(sequence.to_vec()).count()).unwrap());
    let mut entries = searcher.search(Enumerate::new(&Trie::new(sequences.map(<[_]>::to_vec)).unwrap())).unwrap();
    entries.sort();
    let mut steps = Vec::new();
    searcher.cursor().for_each_move(|cursor, from| steps.extend(cursor.moves().map(|to| (from.pos(), to.pos()))));
    #[cfg(feature = "routes")]
    let steps = (
        steps,
        searcher.search(crate::Cheapest::new().cost(|step| 1 + step.direction().map_or(0, |way| way.index())).costs()),
    );
    (counts, entries, steps)
}

#[test]
fn a_searcher_with_changed_cells_answers_as_a_new_one() {
    fn property(case: Case) {
        let mut searcher = Searcher::new(&case.grid, case.setting.rules()).unwrap();
        let unchanged = searcher.clone();
        let first_answers = answers(&searcher);
        let mut setting = case.setting.clone();
        for &(pos, is_open) in &case.changes {
            setting.barred_cells.retain(|&barred| barred != pos);
            if is_open {
                searcher.open_cell(pos).unwrap();
            } else {
                searcher.bar_cell(pos).unwrap();
                setting.barred_cells.push(pos);
            }
            assert_eq!(answers(&searcher), answers(&Searcher::new(&case.grid, setting.rules()).unwrap()));
        }
        assert_eq!(answers(&unchanged), first_answers);
        // Going to another shape and back compiles the rules again, from what the searcher has recorded.
        let larger = Grid::from_rows(vec![vec![0; 2 * case.grid.col_count()]; 2 * case.grid.row_count()]).unwrap();
        if searcher.reload(&larger).is_ok() {
            searcher.reload(&case.grid).unwrap();
            assert_eq!(answers(&searcher), answers(&Searcher::new(&case.grid, setting.rules()).unwrap()));
        }
    }
    check(300, property as fn(Case));
}
