//! Cheapest paths on grids too large for a naive search: their limits, and how their work grows. Work is bounded in steps.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gridseek::{
    Budget, Cheapest, Eight, Flood, Four, Grid, InputError, Offsets, Pos, Reuse, Rules, Scratch, SearchError, Searcher,
    Shape, Step, Stop,
};

fn numbers(side: usize) -> Grid<u8> {
    Grid::from_fn(Shape::new(side, side).unwrap(), |pos| {
        (1 + (7 * pos.row + 3 * pos.col * pos.col + pos.row * pos.col) % 9) as u8
    })
    .unwrap()
}

fn corners(side: usize) -> Rules<'static> {
    Rules::new(Four).starts([(0, 0)]).ends([(side - 1, side - 1)])
}

#[test]
fn the_least_cost_is_that_of_pathfinding() {
    let grid = numbers(120);
    let successors = |&pos: &Pos| grid.neighbours(pos, Four).map(|(to, &cost)| (to, u64::from(cost)));
    let (_, least) =
        pathfinding::prelude::dijkstra(&Pos::new(0, 0), successors, |&pos| pos == Pos::new(119, 119)).unwrap();
    let cheapest = Cheapest::new().cost(|step| grid[step]);
    let found = grid.search(corners(120), cheapest).unwrap().unwrap();
    assert_eq!(found.path()[1..].iter().map(|&pos| u64::from(grid[pos])).sum::<u64>(), least);
    assert_eq!((found.cost(), grid.search(corners(120), cheapest.least_cost())), (least, Ok(Some(least))));
    assert_eq!(grid.search(corners(120), cheapest.costs()).unwrap()[(119, 119)], Some(least));
}

#[test]
fn a_small_question_of_a_large_grid_takes_little_work_and_memory() {
    let grid = numbers(1000);
    let mut searcher = Searcher::new(&grid, Four).unwrap().budget(Budget::new().steps(20_000));
    let steps = |searcher: &Searcher<'_, u8>| {
        let query = searcher.starting_at([(500, 500)]).unwrap().ending_at([(500, 506)]).unwrap();
        // The count of steps makes a new state on every level, each of which would take 125 kB as a whole bit set.
        let counting = Cheapest::new().carrying(0, |count, _| Some(count + 1));
        assert_eq!(
            query.search(counting).unwrap().map(|found| found.state()),
            query.search(Cheapest::new().least_cost()).unwrap()
        );
        query.search(Cheapest::new()).unwrap().unwrap().cost()
    };
    searcher.open_cell(Pos::new(0, 0)).unwrap();
    assert_eq!(steps(&searcher), 6);
    let memory = allocation_counter::measure(|| {
        searcher.bar_cell(Pos::new(500, 503)).unwrap();
        assert_eq!(steps(&searcher), 8);
        searcher.open_cell(Pos::new(500, 503)).unwrap();
        assert_eq!(steps(&searcher), 6);
    });
    assert!(memory.bytes_max < 100_000, "{memory:?}");
}

#[test]
fn work_and_memory_grow_in_step_with_the_cells() {
    for side in [100, 316] {
        let grid = numbers(side);
        let cells = (side * side) as u64;
        let searcher = Searcher::new(&grid, corners(side)).unwrap().budget(Budget::new().steps(60 * cells));
        let turning = Cheapest::new()
            .carrying(None, |_, step| Some(step.direction()))
            .cost_with_state(|heading, step| u32::from(grid[step]) + if heading == step.direction() { 0 } else { 10 });
        let search = || assert!(searcher.search_with(turning, &mut Scratch::new()).unwrap().is_some());
        let bytes = allocation_counter::measure(search).bytes_max;
        assert!(bytes < 200 * cells, "{bytes}");
    }
}

#[test]
fn endless_states_stop_at_the_budgets_memory() {
    for side in [3, 1000] {
        let searcher = Searcher::new(&numbers(side), corners(side)).unwrap().budget(Budget::new().memory(4 << 20));
        let hashing = Cheapest::new()
            .carrying(0_u64, |hash, step| Some(hash.wrapping_mul(31).wrapping_add(step.to().row as u64 + 1)))
            .until(|_, _| false);
        let search = || {
            let gave_up = Err(SearchError::GaveUp { reason: Stop::Memory, partial: () });
            assert_eq!(searcher.search(hashing).map(drop).map_err(SearchError::without_partial), gave_up);
            assert_eq!(
                searcher.search(hashing.cost(|_| 2).count()).map(drop).map_err(SearchError::without_partial),
                gave_up
            );
        };
        let bytes = allocation_counter::measure(search).bytes_max;
        assert!(bytes < (4 << 20) + 3 * (side * side) as u64, "{bytes}");
    }
}

#[test]
fn bad_costs_are_errors_that_name_the_cell() {
    let row = Grid::from_rows([[0, 1, 2]]).unwrap();
    let rules = Rules::new(Four).starts([(0, 0)]).ends([(0, 2)]);
    let [second, third] = [1, 2].map(|col| Pos::new(0, col));
    let integers = |costs: [i128; 3]| row.search(&rules, Cheapest::new().cost(|step| costs[row[step]]).least_cost());
    assert_eq!(integers([0, 1, -1]), Err(InputError::NegativeCost { pos: third }.into()));
    assert_eq!(integers([0, 1 << 63, 1 << 63]), Err(InputError::CostOverflow { pos: third }.into()));
    assert_eq!(integers([i128::MAX, 1 << 63, 1 << 62]), Ok(Some(3 << 62)));
    let floats = |costs: [f64; 3]| row.search(&rules, Cheapest::new().cell_cost(|pos| costs[row[pos]]).least_cost());
    assert_eq!(floats([0.5, f64::NAN, 1.0]), Err(InputError::NegativeCost { pos: second }.into()));
    assert_eq!(floats([0.5, f64::INFINITY, 1.0]), Err(InputError::CostOverflow { pos: second }.into()));
    let lopsided = Cheapest::new().cost(|step| if row[step] == 1 && row[step.from()] == 0 { 1e17 } else { 1.0 });
    assert_eq!(row.search(&rules, lopsided.count()).unwrap(), 1);
    assert_eq!(floats([-0.0, 1e300, 1e300]), Ok(Some(2e300)));
}

#[test]
fn a_panic_in_a_closure_leaves_a_scratch_usable() {
    let searcher = Searcher::new(&numbers(300), Rules::new(Four).starts([(9, 9)])).unwrap();
    let mut scratch = Scratch::new();
    let failing = Cheapest::new()
        .carrying((), |(), step| if step.to() == Pos::new(11, 9) { panic!("on purpose") } else { Some(()) });
    assert!(catch_unwind(AssertUnwindSafe(|| searcher.search_with(failing.within(5), &mut scratch))).is_err());
    assert_eq!(searcher.search_with(Cheapest::new().within(2), &mut scratch).unwrap().len(), 13);
}

#[test]
fn a_path_can_wait_and_a_step_can_index_a_grid_of_another_shape() {
    // The middle cell is open only at every third moment.
    let periods = Grid::from_rows([[1, 3, 1, 0], [0, 0, 0, 0]]).unwrap();
    let rules = Rules::new(Four).reuse(Reuse::Stay).starts([(0, 0)]).ends([(0, 2)]);
    let timed = Cheapest::new().carrying(0, |time, step| Some((time + 1) % 3).filter(|time| time % periods[step] == 0));
    let found = periods.sub_grid(Pos::new(0, 0), Shape::new(1, 3).unwrap()).unwrap().search(rules, timed).unwrap();
    assert_eq!(found.unwrap().path().to_string(), "(0, 0) (0, 0) (0, 0) (0, 1) (0, 2)");
}

#[test]
fn crossing_is_settled_or_refused_in_linear_time() {
    let heights = numbers(100);
    let uncrossed = Rules::new(Eight).no_crossing().starts([(50, 50)]);
    let flood =
        |rules| Searcher::new(&heights, rules).unwrap().budget(Budget::new().steps(200_000)).search(Flood::new());
    let walled = |rules: Rules<'static>| rules.bar_cells_in(&heights, |_, &height| height == 9);
    assert_eq!(flood(walled(uncrossed.clone())).unwrap(), flood(walled(Rules::new(Eight).starts([(50, 50)]))).unwrap());
    // A short cut along the side of a block never climbs more, so no cheapest path crosses itself.
    let slopes = Cheapest::new().cost(|step| 1 + heights[step].abs_diff(heights[step.from()])).costs();
    assert_eq!(
        heights.search(&uncrossed, slopes).unwrap(),
        heights.search(Rules::new(Eight).starts([(50, 50)]), slopes).unwrap()
    );
    let one_way = uncrossed.bar_steps_in(&heights, |(_, from), (_, to)| *to > from + 1);
    assert!(matches!(flood(one_way), Ok(_) | Err(SearchError::Invalid(InputError::Crossing { .. }))));
}

#[test]
fn float_costs_tie_whatever_the_order_of_their_sums() {
    let field = Grid::filled(Shape::new(31, 61).unwrap(), ()).unwrap();
    let across = Rules::new(Eight).starts([(0, 0)]).ends([(30, 60)]);
    let is_diagonal = |step: Step| step.from().row != step.to().row && step.from().col != step.to().col;
    let octile = Cheapest::new().cost(|step| if is_diagonal(step) { 2_f64.sqrt() } else { 1.0 });
    // Any 30 of the 60 steps are the diagonal ones.
    assert_eq!(field.search(&across, octile.count()).unwrap(), 118_264_581_564_861_424);
    assert_eq!(field.search(&across, octile.cells()).unwrap().len(), 31 * 31);

    let tolls = Grid::from_rows([[0.0, 0.1, 0.2], [0.3, 9.0, 0.0], [0.0, 0.0, 0.0]]).unwrap();
    let by_toll = Cheapest::new().cost(|step| tolls[step]);
    assert_eq!(tolls.search(corners(3), by_toll.within(0.3)).unwrap().len(), 8);
    let right_and_down = Rules::new(Offsets::new([(0, 1), (1, 0)])).starts([(0, 0)]).ends([(2, 2)]);
    assert_eq!(tolls.search(right_and_down, by_toll.count()).unwrap(), 2);
    // Steps too small to show in a total are still not free.
    let tiny_steps = Cheapest::new().cell_cost(|pos| if pos == Pos::new(0, 0) { 1e30 } else { 1.0 });
    assert!(tolls.search(corners(3), tiny_steps.count()).unwrap().exact().is_some());
}
