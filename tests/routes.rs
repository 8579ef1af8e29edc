//! Paths of any length, on grids too large for a naive search. Work is bounded in steps. The large counts are sequences
//! A007764, A096969 and A165134 of the On-Line Encyclopedia of Integer Sequences.

use std::collections::BTreeSet;

use gridseek::strategies::IgnoresKeys;
use gridseek::{
    BestPath, Budget, Class, Direction, Eight, Flood, Four, Grid, InputError, Neighbourhood, Offset, Offsets,
    PathCount, PathMatch, Pos, Reuse, Routes, Rules, SearchError, Searcher, Shape, Stop, Strategy, Tour, Wrap,
};

fn field(rows: usize, cols: usize) -> Grid<()> {
    Grid::filled(Shape::new(rows, cols).unwrap(), ()).unwrap()
}

fn corners(side: usize) -> Rules<'static> {
    Rules::new(Four).starts([Pos::new(0, 0)]).ends([Pos::new(side - 1, side - 1)])
}

fn under<'r, T, S: Strategy<(), IgnoresKeys>>(
    budget: Budget,
    grid: &Grid<T>,
    rules: impl Into<Rules<'r>>,
    strategy: S,
) -> Result<S::Output, SearchError<S::Output>> {
    Searcher::by_key(grid, rules, |_| ()).unwrap().budget(budget).search(strategy)
}

#[track_caller]
fn within<'r, T, S: Strategy<(), IgnoresKeys>>(
    millions: u64,
    grid: &Grid<T>,
    rules: impl Into<Rules<'r>>,
    strategy: S,
) -> S::Output {
    under(Budget::new().steps(millions * 1_000_000), grid, rules, strategy).unwrap()
}

fn scrambled(side: usize, lowest: i64, highest: i64) -> Grid<i64> {
    let mix = |pos: Pos| {
        ((pos.row * side + pos.col + 1) as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9)
            >> 40
    };
    Grid::from_fn(Shape::new(side, side).unwrap(), |pos| lowest + mix(pos) as i64 % (highest - lowest + 1)).unwrap()
}

#[test]
fn counts_far_past_what_can_be_listed() {
    assert_eq!(within(50, &field(9, 9), corners(9), Routes::new().count()), PathCount::Exact(3_266_598_486_981_642));
    assert_eq!(within(50, &field(14, 14), corners(14), Routes::new().count()), PathCount::Overflow);
    assert_eq!(within(5, &field(6, 6), Four, Tour::new().count()), PathCount::Exact(458_696));
    assert_eq!(within(10, &field(5, 5), Offsets::knight(), Tour::new().count()), PathCount::Exact(1728));
    // The shortest ways are 58 choose 29.
    assert_eq!(
        within(1, &field(30, 30), corners(30), Routes::new().cells(..=59).count()),
        PathCount::Exact(30_067_266_499_541_040)
    );
}

#[test]
fn tours_of_open_grids_come_at_once() {
    let ends = |start, end| Rules::new(Four).starts([Pos::from(start)]).ends([Pos::from(end)]);
    let cases = [
        (50, Rules::new(Offsets::knight())),
        (50, Rules::new(Offsets::knight()).starts([Pos::new(25, 25)]).ends([Pos::new(0, 1)])),
        (60, ends((3, 4), (40, 20))),
        (61, corners(61)),
        (40, Rules::new(Eight).ends([Pos::new(5, 5)])),
    ];
    for (side, rules) in cases {
        let tour = within(10, &field(side, side), &rules, Tour::new()).unwrap();
        assert_eq!((tour.len(), rules.check(Shape::new(side, side).unwrap(), &tour)), (side * side, Ok(())));
    }
    assert_eq!(within(1, &field(60, 60), corners(60), Tour::new()), None);
    assert_eq!(within(10, &field(60, 60), corners(60), Routes::new().longest()).total(), Some(3599));
}

#[test]
fn long_paths_are_found_past_dead_ends_stray_parts_and_bounds() {
    let longest = |grid: &Grid<()>, rules: Rules<'_>, routes: Routes| within(30, grid, rules, routes.longest()).total();
    let nubs = Rules::new(Four).bar_cells(|pos| pos.col == 30 && ![5, 16, 24].contains(&pos.row));
    assert_eq!(longest(&field(30, 31), nubs, Routes::new()), Some(902));
    let apart = Rules::new(Four).bar_cells(|pos| pos.col == 30 || pos.col == 31 && pos.row > 1);
    let apart = apart.starts([(5, 5), (0, 31)].map(Pos::from)).ends([(20, 21), (1, 31)].map(Pos::from));
    assert_eq!(longest(&field(30, 32), apart, Routes::new()), Some(900));
    for most in [100, 400, 898] {
        assert_eq!(longest(&field(30, 30), corners(30), Routes::new().cells(..=most)), Some(most as i128 - 1));
    }
    let rightwards = Offsets::new([Offset::RIGHT]);
    assert_eq!(within(1, &field(1, 3), rightwards, Routes::new().cells(100_000_000..).heaviest(|_| 1)), BestPath::None);
}

#[test]
fn a_tour_through_numbers_in_order() {
    let waypoints = [(0, 0), (5, 1), (2, 6), (6, 6), (1, 3), (7, 0)].map(Pos::from);
    let rules = Rules::new(Four).starts([waypoints[0]]).ends([waypoints[5]]);
    let tour = within(50, &field(8, 8), &rules, Tour::new().through(waypoints)).unwrap();
    assert!(tour.len() == 64 && tour.iter().filter(|pos| waypoints.contains(pos)).eq(&waypoints));
    let off_grid = field(2, 2).search(Four, Tour::new().through([Pos::new(2, 0)]));
    assert!(matches!(off_grid, Err(SearchError::Invalid(InputError::OffGrid { .. }))));
}

#[test]
fn plateaus_and_slopes_take_linear_time() {
    let terraces = Grid::from_fn(Shape::new(100, 100).unwrap(), |pos| pos.row / 2 * 50 + pos.col / 2).unwrap();
    let never_down = Rules::new(Four).bar_steps_in(&terraces, |(_, from), (_, to)| to < from);
    // A path crosses 99 terraces, and can use all four cells of each.
    assert_eq!(within(20, &terraces, never_down, Routes::new().longest()).total(), Some(396));
    let slope = Grid::from_fn(Shape::new(300, 300).unwrap(), |pos| pos.row + pos.col).unwrap();
    let rising = Rules::new(Four).bar_steps_in(&slope, |(_, from), (_, to)| to <= from);
    assert_eq!(within(2, &slope, &rising, Routes::new().longest()).total(), Some(599));
    assert_eq!(within(2, &slope, &rising, Routes::new().cells(..=400).longest()).total(), Some(400));
}

#[test]
fn the_lightest_path_needs_no_search() {
    let costs = scrambled(60, 1, 9);
    let successors = |&pos: &Pos| costs.neighbours(pos, Four).map(|(to, &cost)| (to, cost));
    let (_, least) =
        pathfinding::prelude::dijkstra(&Pos::new(0, 0), successors, |&pos| pos == Pos::new(59, 59)).unwrap();
    let best = within(2, &costs, corners(60), Routes::new().heaviest(|pos| -costs[pos]));
    assert_eq!(best.total(), Some((-least - costs[Pos::new(0, 0)]).into()));
}

#[test]
fn loose_bounds_and_prizes_do_not_lose_the_lightest_path() {
    let mut weights = scrambled(40, -9, -1);
    let lightest = within(1, &weights, corners(40), Routes::new().heaviest(|pos| weights[pos])).total();
    for routes in [Routes::new().cells(2..), Routes::new().cells(50..=1000)] {
        assert_eq!(within(1, &weights, corners(40), routes.heaviest(|pos| weights[pos])).total(), lightest);
    }
    weights[(5, 30)] = 1;
    let result = under(Budget::new().steps(100_000), &weights, corners(40), Routes::new().heaviest(|pos| weights[pos]));
    assert!(result.unwrap_or_else(|error| error.into_partial().unwrap()).total() >= lightest);

    let searcher = Searcher::of_shape(weights.shape(), Four).unwrap().budget(Budget::new().steps(100_000));
    let with_own_ends = searcher.starting_at([(0, 0)]).unwrap().ending_at([(39, 39)]).unwrap();
    let result = with_own_ends.search(Routes::new().heaviest(|pos| weights[pos]));
    assert!(result.unwrap_or_else(|error| error.into_partial().unwrap()).total() >= lightest);
}

#[test]
fn staying_makes_no_difference_to_a_tour() {
    let ends = Rules::new(Four).starts([(3, 4)]).ends([(40, 20)]).reuse(Reuse::Stay);
    assert_eq!(within(10, &field(60, 60), ends, Tour::new()).map(|tour| tour.len()), Some(3600));
}

#[test]
fn closed_tours_of_wide_grids_come_at_once_or_are_ruled_out() {
    for (side, rules) in
        [(60, Rules::new(Four)), (30, Rules::new(Offsets::knight())), (31, Rules::new(Eight).no_crossing())]
    {
        let tour = within(10, &field(side, side), &rules, Tour::new().closed()).unwrap();
        let closed = [&tour[..], &tour[..1]].concat();
        assert_eq!(tour.len(), side * side);
        assert_eq!(rules.reuse(Reuse::Revisit).check(field(side, side).shape(), &closed), Ok(()));
    }
    for tour in [Tour::new(), Tour::new().through([(7, 7), (2, 2)])] {
        assert_eq!(within(1, &field(61, 61), Four, tour.clone().closed()), None);
        assert_eq!(within(1, &field(61, 61), Four, tour.closed().count()), 0);
    }
    // Sequence A003763 has 4,638,576 loops. Each has 64 first cells, and two directions.
    assert_eq!(within(50, &field(8, 8), Four, Tour::new().closed().count()), 4_638_576 * 128);
}

#[test]
fn a_second_solution_is_found_where_counting_would_never_end() {
    let ends = Rules::new(Four).starts([(3, 4)]).ends([(20, 20)]);
    assert_eq!(within(5, &field(30, 30), &ends, Tour::new().count().at_most(2)), PathCount::AtLeast(2));
    for listing in [
        within(5, &field(30, 30), &ends, Tour::new().paths()),
        within(10, &field(100, 100), &ends, Routes::new().paths()),
    ] {
        let paths: BTreeSet<_> = listing.take(20).map(Result::unwrap).collect();
        assert_eq!(paths.len(), 20);
    }
    let mut starved = under(Budget::new().steps(100_000), &field(6, 6), Four, Tour::new().paths()).unwrap();
    assert!(matches!(starved.find(Result::is_err), Some(Err(SearchError::GaveUp { reason: Stop::Steps, .. }))));
    assert!(starved.next().is_none());
}

#[test]
fn a_listing_soon_knows_that_no_path_has_the_length() {
    let right_and_down = Rules::new(Offsets::new([(0, 1), (1, 0)])).starts([(0, 0)]).ends([(29, 29)]);
    let cases =
        [(30, right_and_down, 60..=100), (10, corners(10).reuse(Reuse::Revisit), 30..=30), (8, corners(8), 32..=32)];
    for (side, rules, cells) in cases {
        assert!(within(2, &field(side, side), rules, Routes::new().cells(cells).paths()).next().is_none());
    }
    let almost_anywhere = Rules::new(Four).ends(field(61, 61).shape().positions().skip(1));
    assert_eq!(within(1, &field(61, 61), almost_anywhere, Tour::new().closed()), None);
    assert_eq!(within(1, &field(100, 100), corners(100), Routes::new().count().at_most(2)), PathCount::AtLeast(2));
}

#[test]
fn counts_with_no_cycle_or_with_revisits_go_past_64_bits_under_a_modulus() {
    // 198 choose 99, and 2^100, modulo 10^9 + 7.
    let right_and_down = Rules::new(Offsets::new([(0, 1), (1, 0)])).starts([(0, 0)]).ends([(99, 99)]);
    assert_eq!(within(1, &field(100, 100), right_and_down, Routes::new().count().modulo(1_000_000_007)), 690_285_631);
    let round = Rules::new(Four).starts([(0, 0)]).reuse(Reuse::Revisit);
    let walks = Routes::new().cells(101..=101).count();
    assert_eq!(within(1, &field(2, 2), &round, walks.modulo(1_000_000_007)), 976_371_285);
    assert_eq!(within(1, &field(2, 2), &round, walks.modulo(u64::MAX)), 1 << 36);
    assert_eq!(field(2, 2).search(&round, walks.modulo(0)), Err(InputError::ZeroModulus.into()));
}

#[test]
fn tables_keep_to_their_memory_and_the_answer_stands() {
    let weights = scrambled(6, -99, 99);
    let mut totals = Vec::new();
    for bytes in [1 << 30, 1 << 18] {
        let search = || {
            totals.push(
                under(Budget::new().memory(bytes), &weights, Four, Routes::new().heaviest(|pos| weights[pos]))
                    .unwrap()
                    .total(),
            )
        };
        let peak = allocation_counter::measure(search).bytes_max;
        assert_eq!(peak <= 1 << 18, bytes == 1 << 18, "{peak}");
    }
    assert_eq!(totals[0], totals[1]);
    let endless =
        field(3, 3).search(Rules::new(Four).reuse(Reuse::Revisit), Routes::new().cells(..=usize::MAX - 1).longest());
    assert!(matches!(endless, Err(SearchError::GaveUp { reason: Stop::Memory, .. })));
}

#[test]
fn a_spent_budget_leaves_the_best_so_far() {
    let weights = scrambled(30, -99, 99);
    let result = under(Budget::new().steps(1_000_000), &weights, Four, Routes::new().heaviest(|pos| weights[pos]));
    let Err(SearchError::GaveUp { partial: BestPath::Found { path, total, .. }, .. }) = result else {
        panic!("{result:?}")
    };
    assert!(total > 1000 && path.values(&weights).unwrap().sum::<i64>() == total as i64);
    let walks = under(
        Budget::new().steps(1_000_000),
        &field(2, 2),
        Rules::new(Four).reuse(Reuse::Revisit),
        Routes::new().cells(..=20_000_000).longest(),
    );
    assert!(walks.unwrap_err().into_partial().is_some_and(|best| best.total() >= Some(64)));
}

#[test]
fn bars_read_from_a_grid_do_not_borrow_it_and_fit_only_its_shape() {
    let mut grid = Grid::from_digits("101").unwrap();
    let rules: Rules<'static> = Rules::new(Four).bar_cells_in(&grid, |_, &cell| cell == 0);
    grid[Pos::new(0, 1)] = 1;
    assert_eq!(grid.search(&rules, Routes::new().longest()).unwrap().total(), Some(1));
    assert!(matches!(
        grid.transpose().search(&rules, Routes::new().count()),
        Err(SearchError::Invalid(InputError::Shape(_)))
    ));
}

#[test]
fn a_searcher_never_keeps_the_bars_of_an_earlier_grid() {
    let [before, after] = ["..#", "#.."].map(|text| text.parse::<Grid<char>>().unwrap());
    let cells = |grid: &Grid<char>| Rules::new(Four).bar_cells_in(grid, |_, &cell| cell == '#');
    let steps = |grid: &Grid<char>| Rules::new(Four).bar_steps_in(grid, |(_, from), (_, to)| from != to);
    let longest = |searcher: &Searcher<'_, char>| {
        let path = searcher.search(Routes::new().longest()).unwrap().into_path().unwrap();
        path.iter().map(|pos| pos.col).sum::<usize>()
    };
    for rules in [cells, steps] {
        let mut searcher = Searcher::new(&before, rules(&before)).unwrap();
        assert_eq!(searcher.reload(&after), Err(InputError::StaleBars));
        assert_eq!(searcher.set_key(Pos::new(0, 2), '.'), Err(InputError::StaleBars));
        assert_eq!((longest(&searcher), searcher.key(Pos::new(0, 2))), (1, Some(&'#')));
        searcher.reload_with_rules(&after, rules(&after)).unwrap();
        assert_eq!(longest(&searcher), 3);
    }
}

#[test]
fn a_newtype_of_a_torus_has_the_same_crossings() {
    struct Torus(Wrap<Eight>);
    impl Neighbourhood for Torus {
        fn directions(&self) -> usize {
            self.0.directions()
        }

        fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
            self.0.step(shape, from, direction)
        }
    }
    // The steps from a to b and from c to d cross on the joined edge.
    let grid: Grid<char> = "c..a\nb..d\n....".parse().unwrap();
    let holds = |rules: Rules<'_>| grid.search(rules, PathMatch::new("abcd".chars()).exists()).unwrap();
    assert!(holds(Rules::new(Torus(Wrap::new(Eight)))));
    assert!(!holds(Rules::new(Torus(Wrap::new(Eight))).no_crossing()));
    assert!(!holds(Rules::new(Wrap::new(Eight)).no_crossing()));
}

#[test]
fn classes_are_checked_and_metered() {
    let grid = scrambled(100, 0, 999);
    assert_eq!(grid.search(Four, PathMatch::classes([])), Err(InputError::EmptySequence.into()));
    let many = || PathMatch::classes((0..1000).map(Class::is)).exists();
    for (budget, wanted) in [(Budget::new().steps(1000), Stop::Steps), (Budget::new().memory(100_000), Stop::Memory)] {
        let result = Searcher::new(&grid, Four).unwrap().budget(budget).search(many());
        assert_eq!(result, Err(SearchError::GaveUp { reason: wanted, partial: false }));
    }
}

#[test]
fn a_cursor_backtracks_with_no_allocation_and_stops_on_an_error() {
    fn paths(cursor: &mut gridseek::Cursor<'_, ()>) -> u64 {
        let mut count = u64::from(cursor.can_end());
        cursor.for_each_move(|cursor, _| count += paths(cursor));
        count
    }
    let far = Offsets::new((1..70).map(|right| Offset::new(0, right)));
    for (grid, rules) in [
        (field(4, 4), corners(4)),
        (field(3, 3), Rules::new(Eight)),
        (field(4, 4), Rules::new(Eight).straight()),
        (field(1, 75), Rules::new(far).bar_cells(|pos| (3..65).contains(&pos.col))),
    ] {
        let searcher = Searcher::new(&grid, &rules).unwrap();
        assert_eq!(grid.search(&rules, Routes::new().count()), Ok(PathCount::Exact(paths(&mut searcher.cursor()))));
    }
    let searcher = Searcher::new(&field(4, 4), corners(4)).unwrap();
    let mut cursor = searcher.cursor();
    cursor.push(cursor.move_to(Pos::new(0, 0)).unwrap());
    let wanted = paths(&mut cursor);
    assert_eq!(allocation_counter::measure(|| assert_eq!(paths(&mut cursor), wanted)).count_total, 0);
    assert_eq!(
        cursor.try_for_each_move(|_, next| if next.pos().row == 1 { Err("found") } else { Ok(()) }),
        Err("found")
    );
    assert_eq!(cursor.to_path().unwrap().to_string(), "(0, 0) (1, 0)");
}

#[test]
fn paths_that_may_not_cross() {
    let rules = || Rules::new(Eight).no_crossing();
    let tour = within(10, &field(60, 60), rules(), Tour::new()).unwrap();
    assert!(tour.len() == 3600 && rules().check(field(60, 60).shape(), &tour).is_ok());
    // Of the 24 orders of four cells, 8 take both diagonals.
    assert_eq!(field(2, 2).search(rules(), Tour::new().count()), Ok(PathCount::Exact(16)));

    // The only way from the top left to the bottom left is 1 3 / 4 2.
    let order = Grid::from_rows([[1, 3], [4, 2]]).unwrap();
    let forced = |rules: Rules<'static>| {
        rules.starts([Pos::new(0, 0)]).bar_steps_in(&order, |(_, from), (_, to)| *to != from + 1)
    };
    let steps = |rules| order.search(forced(rules), Flood::new()).map(|steps| steps[(1, 0)]);
    assert_eq!(steps(Rules::new(Eight)), Ok(Some(3)));
    assert_eq!(steps(rules()), Err(InputError::Crossing { pos: Pos::new(0, 0) }.into()));
    let longest = |rules| order.search(forced(rules), Routes::new().longest()).unwrap().total();
    assert_eq!((longest(Rules::new(Eight)), longest(rules())), (Some(4), Some(3)));
    let distinct = order.search(forced(rules()), gridseek::LongestDistinct::new()).unwrap();
    assert_eq!(distinct.map(|path| path.len()), Some(3));
    let crossing = [(0, 0), (1, 1), (0, 1), (1, 0)].map(Pos::from);
    assert_eq!(rules().check(order.shape(), &crossing), Err(gridseek::PathError::Crosses(Pos::new(1, 0))));
}

#[test]
fn a_count_among_cycles_has_a_remainder_past_64_bits() {
    const PRIME: u64 = 1_000_000_007;
    /// 2^100 modulo that.
    const REMAINDER: u64 = 976_371_285;
    // A path along a ladder chooses whether to take each rung but the last.
    let along = Rules::new(Four).starts([(0, 0)]).ends([(1, 100)]);
    let ladder = field(2, 101);
    assert_eq!(ladder.search(&along, Routes::new().count()), Ok(PathCount::Overflow));
    for (modulus, wanted) in [(PRIME, REMAINDER), (1, 0), (2, 0), (3, 1), (u64::MAX, 1 << 36)] {
        assert_eq!(ladder.search(&along, Routes::new().count().modulo(modulus)), Ok(PathCount::Exact(wanted)));
    }
    // A strip of 3 by 2n cells has 2^(n - 1) loops, and each can be walked both ways from each cell.
    let loops = Tour::new().closed().count().modulo(PRIME);
    assert_eq!(field(3, 200).search(Four, loops), Ok(PathCount::Exact(600 * REMAINDER % PRIME)));
}

#[test]
fn a_reward_on_the_only_start_or_end_needs_no_search() {
    let reward = |pos: Pos| if pos == Pos::new(0, 0) || pos == Pos::new(39, 39) { 100 } else { -1 };
    assert_eq!(within(1, &field(40, 40), corners(40), Routes::new().heaviest(reward)).total(), Some(200 - 77));
}
