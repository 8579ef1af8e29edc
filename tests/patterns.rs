//! What a 2D pattern promises beyond its answers.

use gridseek::{Budget, Class, Grid, InputError, Pattern, Pos, SearchError, Shape, Stop};

#[test]
fn a_prepared_pattern_allocates_nothing() {
    let gems = Grid::filled(Shape::new(1, 3).unwrap(), Class::when(char::is_ascii_lowercase)).unwrap();
    let three = Pattern::of_classes(&gems).alike([(0, 0), (0, 1), (0, 2)]).unwrap().rotations().wrapping();
    let boards =
        ["aab\nba.\n.a.", "abcdefgh\nbcdefgha\n........", "aabca"].map(|text| text.parse::<Grid<char>>().unwrap());
    let search = || {
        for (board, count) in boards.iter().zip([3, 0, 1]) {
            assert_eq!((three.count(board), three.exists(board)), (Ok(count), Ok(count > 0)));
            assert_eq!(three.find(board).unwrap().is_some(), count > 0);
        }
    };
    assert_eq!(allocation_counter::measure(search).count_total, 0);
}

#[test]
fn bad_cells_and_spent_budgets_are_errors() {
    let filled = |side| Grid::filled(Shape::new(side, side).unwrap(), 0).unwrap();
    let outside = Pattern::new(&filled(2)).alike([(0, 0), (2, 0)]);
    assert!(matches!(outside, Err(InputError::OffGrid { pos: Pos { row: 2, col: 0 }, .. })));
    let large = Pattern::new(&filled(100)).budget(Budget::new().steps(1_000_000));
    assert!(matches!(large.count(&filled(1000)), Err(SearchError::GaveUp { reason: Stop::Steps, partial: 1.. })));
    let cramped = Pattern::new(&filled(1)).budget(Budget::new().memory(100_000));
    assert!(matches!(cramped.find_all(&filled(99)), Err(SearchError::GaveUp { reason: Stop::Memory, .. })));
    assert_eq!(large.count(&filled(99)), Ok(0));
}
