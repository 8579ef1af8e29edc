//! The grid and its neighbourhoods.

use std::cmp::Ordering;

use gridseek::{
    Eight, Four, Grid, GridError, Hex, InputError, Neighbourhood, Offset, Offsets, Path, PathMatch, Pos, Routes, Rules,
    Searcher, Shape, Tour, Wrap,
};

fn sample() -> Grid<u8> {
    Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap()
}

#[test]
fn every_constructor_gives_the_same_grid() {
    let shape = Shape::new(2, 3).unwrap();
    assert_eq!(Grid::from_vec(shape, vec![1, 2, 3, 4, 5, 6]), Ok(sample()));
    assert_eq!(Grid::from_fn(shape, |pos| (3 * pos.row + pos.col + 1) as u8), Ok(sample()));
    assert_eq!(Grid::from_tokens("\u{feff}1 2 3\r\n4\t5  6\r\n"), Ok(sample()));
    assert_eq!("123\r456".parse::<Grid<char>>().unwrap().map(|&digit| digit as u8 - b'0'), sample());
}

#[test]
fn bad_sizes_are_typed_errors() {
    assert!(matches!(
        Grid::from_rows([vec![1, 2], vec![3]]),
        Err(GridError::Ragged { row: 1, expected: 2, found: 1, .. })
    ));
    assert_eq!("".parse::<Grid<char>>(), Err(GridError::Empty));
    assert_eq!(Shape::new(0, 3), Err(GridError::Empty));
    assert!(matches!(Shape::new(usize::MAX, 2), Err(GridError::TooLarge { .. })));
    assert!(matches!(
        Grid::from_fn(Shape::new(usize::MAX / 4, 1).unwrap(), |_| 0_u64),
        Err(GridError::TooLarge { .. })
    ));
    assert!(matches!(Grid::from_vec(sample().shape(), vec![0]), Err(GridError::CellCount { found: 1, .. })));
    let error = Grid::<u8>::from_tokens("1 2\n3 x").unwrap_err();
    assert!(error.to_string().starts_with("row 2, column 2: cannot read \"x\""), "{error}");
}

#[test]
fn a_column_past_the_edge_is_not_the_next_row() {
    let mut grid = sample();
    assert_eq!((grid.get(Pos::new(0, 3)), grid.row(2)), (None, None));
    *grid.get_mut(Pos::new(1, 0)).unwrap() = 40;
    grid.row_mut(0).unwrap().reverse();
    grid.iter_mut().for_each(|(pos, cell)| *cell += pos.col as u8);
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[3, 3, 3], [40, 6, 8]]);
}

#[test]
#[should_panic(expected = "(0, 3) is off the 2x3 grid")]
fn indexing_off_the_grid_panics() {
    let _ = sample()[Pos::new(0, 3)];
}

#[test]
fn transforms() {
    assert_eq!(sample().transpose().to_string(), "14\n25\n36");
    assert_eq!(sample().flip_horizontal().to_string(), "321\n654");
    assert_eq!(sample().flip_vertical().to_string(), "456\n123");
    assert_eq!(sample().rotate_right().to_string(), "41\n52\n63");
    assert_eq!(sample().rotate_left().to_string(), "36\n25\n14");
}

#[test]
fn neighbours_come_once_and_never_include_the_cell() {
    fn around(text: &str, pos: Pos, neighbourhood: impl Neighbourhood) -> String {
        text.parse::<Grid<char>>().unwrap().neighbours(pos, neighbourhood).map(|(_, cell)| cell).collect()
    }
    let square = "abc\ndef\nghi";
    let middle = Pos::new(1, 1);
    let corner = Pos::new(0, 0);
    assert_eq!(around(square, middle, Four), "bfhd");
    assert_eq!(around(square, middle, Eight), "bcfihgda");
    assert_eq!(around(square, middle, Hex), "cfihdb");
    assert_eq!(around(square, corner, Offsets::knight()), "fh");
    assert_eq!(around(square, Pos::new(3, 0), Eight), "");
    assert_eq!(around("ab\ncd", corner, Wrap::new(Eight)), "cdb");
    assert_eq!(around("a", corner, Wrap::new(Eight)), "");
}

#[test]
fn drawings_number_revisits_and_escape_controls() {
    let grid = Grid::from_rows([['a', '\u{1b}'], ['c', 'd']]).unwrap();
    let path = [Pos::new(0, 0), Pos::new(1, 1), Pos::new(0, 0)];
    assert_eq!(grid.draw(&path).to_string(), "a:1,3  \\u{1b}\nc      d:2");
}

#[test]
fn a_format_reaches_each_cell() {
    let grid = Grid::from_rows([[1.25_f64, -2.0], [10.0, 0.06]]).unwrap();
    assert_eq!(format!("{grid:.1}"), " 1.2 -2.0\n10.0  0.1");
    assert_eq!(format!("{grid:+4.0}"), "  +1   -2\n +10   +0");
    assert_eq!(format!("{:.1}", grid.draw(&[Pos::new(0, 0)])), "1.2:1 -2.0\n10.0  0.1");
}

#[test]
fn a_key_that_panics_leaves_the_searcher_as_it_was() {
    for (side, next_side) in [(3, 3), (3, 4), (30, 30), (30, 4)] {
        let numbered =
            |side, first| Grid::from_fn(Shape::new(side, side).unwrap(), |pos| first + pos.row * side + pos.col);
        let key = |&number: &usize| if number < 5005 { number } else { panic!("a bad key") };
        let mut searcher = Searcher::by_key(&numbered(side, 0).unwrap(), Four, key).unwrap();
        let reload = || searcher.reload(&numbered(next_side, 5000).unwrap());
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(reload)).is_err());
        let holds = |sequence: [usize; 2]| searcher.search(PathMatch::new(sequence).exists());
        assert_eq!([holds([0, 1]), holds([5000, 5001]), holds([0, 5001])], [Ok(true), Ok(false), Ok(false)]);
    }
}

#[test]
fn columns_rays_and_parts() {
    let mut grid = sample();
    assert_eq!((grid.row_count(), grid.col_count()), (2, 3));
    assert_eq!(Grid::from_rows(grid.cols().map(Iterator::copied)), Ok(grid.transpose()));
    assert!(grid.col(2).unwrap().rev().eq(&[6, 3]) && grid.col(3).is_none() && grid.col_mut(3).is_none());
    let ray = |from, step| grid.ray(Pos::from(from), step).map(|(_, &cell)| cell).collect::<Vec<_>>();
    assert_eq!(
        [ray((1, 0), Offset::UP_RIGHT), ray((0, 0), Offset::from((0, 0))), ray((2, 0), Offset::UP)],
        [vec![4, 2], vec![1], vec![]]
    );
    let part = |corner, rows, cols| grid.sub_grid(Pos::from(corner), Shape::new(rows, cols).unwrap());
    assert_eq!(part((0, 1), 2, 2), Grid::from_rows([[2, 3], [5, 6]]));
    assert!(matches!(
        [part((1, 1), 2, 2), part((usize::MAX, 0), 2, 1)],
        [Err(GridError::OffGrid { .. }), Err(GridError::OffGrid { .. })]
    ));

    grid.col_mut(0).unwrap().for_each(|cell| *cell = 0);
    grid.swap(Pos::new(0, 0), Pos::new(1, 2)).unwrap();
    assert!(grid.swap(Pos::new(0, 0), Pos::new(0, 3)).is_err());
    for (pos, cell) in &mut grid {
        *cell += pos.row as u8;
    }
    assert!((&grid).into_iter().eq(grid.iter()) && grid.iter().map(|(pos, _)| pos).eq(grid.shape().positions()));
    assert_eq!(grid.into_iter().map(|(_, cell)| cell).collect::<Vec<_>>(), [6, 2, 3, 1, 6, 1]);
}

#[test]
fn digits_and_bytes_name_a_bad_cell() {
    assert_eq!(Grid::from_digits("\u{feff}123\r\n  456\n"), Ok(sample()));
    assert_eq!(Grid::from_ascii("a \n#b").unwrap().into_vec(), b"a #b");
    assert_eq!(
        Grid::from_digits("12\n3x").unwrap_err().to_string(),
        "row 2, column 2: cannot read \"x\": it is not a digit"
    );
    assert_eq!(Grid::from_ascii("aé").unwrap_err().to_string(), "row 1, column 2: cannot read \"é\": it is not ASCII");
}

#[test]
fn positions_and_offsets_add_and_subtract() {
    let mut pos = Pos::new(0, 5);
    let step = Offset::UP * 2 + Offset::RIGHT - Offset::LEFT;
    assert_eq!((step, -step), (Offset::new(-2, 2), Offset::new(2, -2)));
    pos += step;
    assert_eq!((sample().get(pos), pos - Pos::new(0, 5)), (None, step));
    pos -= step;
    assert_eq!(pos, Pos::new(0, 5));
}

/// Each of these would stop compiling with one more `impl` of `IntoIterator`, `FromStr` or `Index`.
#[test]
fn types_are_inferred_as_in_the_first_release() {
    let grid = "ab".parse::<Grid<_>>().unwrap();
    let path = Path::new([Pos::new(0, 1)]).unwrap();
    assert_eq!(path.iter().copied().map(|pos| grid[pos]).collect::<String>(), "b");
    assert!(path.values(&Grid::filled(Shape::new(1, 1).unwrap(), 0).unwrap()).is_none());
    assert!(path.into_iter().eq([Pos::new(0, 1)]));
}

#[test]
fn pairs_and_references_stand_for_positions() {
    let mut grid = Grid::from_rows([[1, 2], [3, 4]]).unwrap();
    grid[(0, 1)] = 7;
    assert_eq!(grid[(0, 1)], grid[Pos::new(0, 1)]);
    let rules = Rules::new(Offsets::new([(0, 1), (1, 0)])).starts([(0, 0)]).ends([(1, 1)]);
    assert!(grid.search(&rules, Routes::new().count()).unwrap() == 2);
    let waypoints = vec![Pos::new(0, 0), Pos::new(1, 0)];
    let tour = grid.search(Rules::new(Four).starts([(0, 0)]).ends([(0, 1)]), Tour::new().through(&waypoints));
    assert_eq!(Vec::from_iter(tour.unwrap().unwrap().into_iter().map(|pos| grid[pos])), [1, 3, 4, 7]);
}

#[test]
fn a_question_that_reads_no_cell_takes_cells_of_any_type() {
    let heights = Grid::from_rows([[0.5_f32, 1.5], [f32::NAN, 2.5]]).unwrap();
    let rising =
        Rules::new(Four).bar_steps_in(&heights, |(_, from), (_, to)| to.partial_cmp(from).is_none_or(Ordering::is_le));
    assert_eq!(heights.search(rising, Routes::new().longest()).unwrap().total(), Some(3));
}

#[test]
fn weights_are_any_integers_that_fit() {
    let grid = Grid::from_rows([[1_u64, u64::MAX]]).unwrap();
    assert_eq!(grid.search(Four, Routes::new().heaviest(|pos| pos.col + 1)).unwrap().total(), Some(3));
    let refused = grid.search(Four, Routes::new().heaviest(|pos| grid[pos]));
    assert_eq!(refused, Err(InputError::WeightOutOfRange { pos: Pos::new(0, 1) }.into()));
}
