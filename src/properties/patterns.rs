//! 2D patterns, against laying each turned copy on each cell.

use std::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen};

use super::{below, check, one_in, pick};
use crate::{Class, Grid, Pattern, Pos, Shape};

/// What a cell of a pattern accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Accepts {
    Anything,
    Value(u8),
    OneOfTwo(u8),
    Even,
    /// The same as every other such cell.
    Alike,
}

#[derive(Clone, Debug)]
struct Case {
    grid: Grid<u8>,
    pattern: Grid<Accepts>,
    orientations: usize,
    wraps: bool,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut shape = |sides: &[usize]| Shape::new(pick(g, sides), pick(g, sides)).unwrap();
        let (grid_shape, pattern_shape) = (shape(&[1, 2, 3, 4, 5, 8, 11, 17]), shape(&[1, 1, 2, 2, 3, 3, 4]));
        // Mostly one value, so that large patterns match too.
        let odds = pick(g, &[2, 4, 20]);
        let value = |g: &mut Gen| if one_in(g, odds) { below(g, 4) as u8 } else { 0 };
        let grid = Grid::from_fn(grid_shape, |_| value(g)).unwrap();
        let kinds = pick(g, &[1, 2, 5, 5]);
        let accepts = |_| {
            let all = [
                Accepts::Value(value(g)),
                Accepts::Anything,
                Accepts::OneOfTwo(value(g)),
                Accepts::Even,
                Accepts::Alike,
            ];
            pick(g, &all[..kinds])
        };
        let pattern = Grid::from_fn(pattern_shape, accepts).unwrap();
        Self { grid, pattern, orientations: pick(g, &[1, 4, 8]), wraps: one_in(g, 3) }
    }
}

/// A copy: its corner, its rows and columns, and the cells of the grid that it tests.
type Placement = (Pos, (usize, usize), BTreeSet<Pos>);

impl Case {
    /// `cells` are the pattern's, each with the cell of the grid that it lies on.
    fn tested_if_matching(&self, cells: impl Iterator<Item = (Accepts, Pos)>) -> Option<BTreeSet<Pos>> {
        let mut alike = None;
        let tested = cells.filter(|&(accepts, _)| accepts != Accepts::Anything).map(|(accepts, pos)| {
            let held = self.grid[pos];
            let passes = match accepts {
                Accepts::Anything => true,
                Accepts::Value(value) => held == value,
                Accepts::OneOfTwo(value) => held == value || held == value + 1,
                Accepts::Even => held.is_multiple_of(2),
                Accepts::Alike => *alike.get_or_insert(held) == held,
            };
            passes.then_some(pos)
        });
        tested.collect()
    }

    fn naive(&self) -> BTreeSet<Placement> {
        let (rows, cols) = (self.grid.row_count(), self.grid.col_count());
        let turns = |first: Grid<Accepts>| std::iter::successors(Some(first), |last| Some(last.rotate_right())).take(4);
        let mut copies = BTreeSet::new();
        for turned in turns(self.pattern.clone()).chain(turns(self.pattern.flip_vertical())).take(self.orientations) {
            let size = (turned.row_count(), turned.col_count());
            for corner in self.grid.shape().positions() {
                let from = if self.wraps { Pos::new(0, 0) } else { corner };
                let under = |pos: Pos| Pos::new((corner.row + pos.row) % rows, (corner.col + pos.col) % cols);
                if from.row + size.0 <= rows && from.col + size.1 <= cols {
                    let tested = self.tested_if_matching(turned.iter().map(|(pos, &accepts)| (accepts, under(pos))));
                    copies.extend(tested.map(|tested| (corner, size, tested)));
                }
            }
        }
        copies
    }

    /// The same pattern for cells of any type that `convert` makes from numbers.
    fn pattern_of<K: Clone + PartialEq + Send + Sync + 'static>(&self, convert: fn(u8) -> K) -> Pattern<'static, K> {
        let classes = self.pattern.map(|&accepts| match accepts {
            Accepts::Anything | Accepts::Alike => Class::any(),
            Accepts::Value(value) => Class::is(convert(value)),
            Accepts::OneOfTwo(value) => Class::one_of([convert(value), convert(value + 1)]),
            Accepts::Even => Class::when(move |held| *held == convert(0) || *held == convert(2)),
        });
        let alike = self.pattern.positions_where(|&accepts| accepts == Accepts::Alike);
        let pattern = Pattern::of_classes(&classes).alike(alike).unwrap();
        let pattern = if self.wraps { pattern.wrapping() } else { pattern };
        match self.orientations {
            1 => pattern,
            4 => pattern.rotations(),
            _ => pattern.rotations_and_reflections(),
        }
    }
}

#[test]
fn patterns_agree_with_naive() {
    fn property(case: Case) {
        let wanted = case.naive();
        let pattern = case.pattern_of(|value| value);
        let found = pattern.find_all(&case.grid).unwrap();
        assert!(found.is_sorted_by_key(|copy| copy.corner()));
        let placements = found.iter().map(|copy| {
            let cells = case.pattern.iter().map(|(pos, &accepts)| (accepts, copy.locate(pos).unwrap()));
            (copy.corner(), (copy.shape().rows(), copy.shape().cols()), case.tested_if_matching(cells).unwrap())
        });
        assert_eq!(BTreeSet::from_iter(placements), wanted);
        assert_eq!((found.len(), pattern.count(&case.grid)), (wanted.len(), Ok(wanted.len())));
        assert_eq!(pattern.exists(&case.grid), Ok(!wanted.is_empty()));
        assert!(pattern.find(&case.grid).unwrap().map_or(found.is_empty(), |copy| found.contains(&copy)));
        // Larger values are tested a condition at a time.
        assert_eq!(case.pattern_of(f64::from).find_all(&case.grid.map(|&value| value.into())), Ok(found));
    }
    check(1000, property as fn(Case));
}
