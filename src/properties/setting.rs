//! A random shape and rules, both as the library takes them and spelled out for the naive search.

use quickcheck::Gen;

use super::{below, one_in, pick};
use crate::{Direction, Eight, Four, Grid, Hex, Neighbourhood, Offset, Offsets, Pos, Reuse, Rules, Shape, Wrap};

#[derive(Clone, Debug)]
enum Moves {
    Four,
    Eight,
    Hex,
    Offsets(Vec<(isize, isize)>),
    /// Three jumps from each cell, to anywhere: more offsets than get shifts.
    Scatter(Scatter),
}

#[derive(Clone, Copy, Debug)]
struct Scatter(usize);

impl Neighbourhood for Scatter {
    fn directions(&self) -> usize {
        3
    }

    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        let key = from.row * 31 + from.col * 17 + direction.index() * 7 + self.0;
        let cell = key * key % 251 % shape.cell_count();
        Some(Pos::new(cell / shape.cols(), cell % shape.cols()))
    }

    /// On a tiny grid, its jumps may happen to be those of a torus.
    fn joins_edges(&self, _: Shape) -> bool {
        false
    }
}

/// A built-in neighbourhood as a user's own would be: the compiler must ask it about every cell.
struct Opaque<N>(N);

impl<N: Neighbourhood> Neighbourhood for Opaque<N> {
    fn directions(&self) -> usize {
        self.0.directions()
    }

    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        self.0.step(shape, from, direction)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) shape: Shape,
    moves: Moves,
    pub(crate) wraps: bool,
    is_opaque: bool,
    /// The bars are read from a grid once.
    pub(crate) has_fixed_bars: bool,
    pub(crate) reuse: Reuse,
    pub(crate) straight: bool,
    pub(crate) no_crossing: bool,
    pub(crate) starts: Option<Vec<Pos>>,
    pub(crate) ends: Option<Vec<Pos>>,
    pub(crate) barred_cells: Vec<Pos>,
    /// Bars about one step in this many.
    step_bar: Option<usize>,
}

/// Either side of each word size, of what the worklist takes, and of a batch of starts.
const EDGE_SHAPES: [(usize, usize); 14] = [
    (1, 31),
    (31, 1),
    (4, 8),
    (2, 16),
    (3, 11),
    (7, 9),
    (9, 7),
    (8, 8),
    (1, 64),
    (5, 13),
    (2, 65),
    (12, 12),
    (1, 600),
    (140, 4),
];

impl Setting {
    pub(crate) fn random(g: &mut Gen) -> Self {
        let (rows, cols) = if one_in(g, 3) { pick(g, &EDGE_SHAPES) } else { (1 + below(g, 5), 1 + below(g, 5)) };
        Self::of_size(g, rows, cols)
    }

    /// Small enough to list every path, and more often with ends, walls and one-way steps.
    pub(crate) fn for_routes(g: &mut Gen) -> Self {
        let (rows, cols) = (1 + below(g, 4), pick(g, &[1, 2, 3, 3, 3, 4, 4, 4, 5]));
        let mut setting = Self::of_size(g, rows, cols);
        let mut cells = |odds, most| {
            one_in(g, odds).then(|| (0..=below(g, most)).map(|_| Pos::new(below(g, rows), below(g, cols))).collect())
        };
        (setting.starts, setting.ends, setting.barred_cells) =
            (cells(2, 3), cells(2, 3), cells(2, 5).unwrap_or_default());
        setting.step_bar = one_in(g, 3).then(|| pick(g, &[2, 3, 4, 5, 7, 13]));
        if one_in(g, 2) || rows * cols > 12 && !one_in(g, 8) {
            (setting.moves, setting.reuse, setting.straight) = (Moves::Four, Reuse::Never, false);
            setting.wraps = rows * cols <= 12 && one_in(g, 4);
        }
        // With revisits, the naive search has a state for each set of diagonals.
        setting.no_crossing =
            one_in(g, 2) && (setting.reuse == Reuse::Never || rows * cols <= if setting.wraps { 4 } else { 9 });
        setting
    }

    /// Mostly with eight neighbours, and sometimes of more than 64 cells.
    pub(crate) fn for_covers(g: &mut Gen) -> Self {
        let (rows, cols) =
            if one_in(g, 6) { pick(g, &[(8, 8), (22, 3), (5, 28)]) } else { (1 + below(g, 4), 1 + below(g, 4)) };
        let mut setting = Self::of_size(g, rows, cols);
        if one_in(g, 2) {
            (setting.moves, setting.no_crossing, setting.starts, setting.ends) =
                (Moves::Eight, !one_in(g, 4), None, None);
        }
        setting
    }

    /// Small, and mostly with rules that a rotation or reflection keeps.
    #[cfg(feature = "prove")]
    pub(crate) fn symmetric(g: &mut Gen) -> Self {
        let (rows, cols) = pick(g, &[(2, 2), (2, 3), (3, 3), (2, 4), (1, 6)]);
        let setting = Self::of_size(g, rows, cols);
        let moves = pick(g, &[Moves::Eight, Moves::Eight, Moves::Four, Moves::Hex]);
        Self { moves, wraps: setting.wraps && rows == 2, barred_cells: Vec::new(), step_bar: None, ..setting }
    }

    fn of_size(g: &mut Gen, rows: usize, cols: usize) -> Self {
        let moves = match below(g, 8) {
            0 | 1 => Moves::Four,
            2 | 3 => Moves::Eight,
            4 => Moves::Hex,
            5 => Moves::Offsets(vec![(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)]),
            6 => Moves::Offsets(
                (0..pick(g, &[0, 1, 2, 3, 5, 8, 10, 20]))
                    .map(|_| (below(g, 7) as isize - 3, below(g, 7) as isize - 3))
                    .collect(),
            ),
            _ => Moves::Scatter(Scatter(below(g, 100))),
        };
        let can_wrap = !matches!(moves, Moves::Scatter(_)) && (!matches!(moves, Moves::Hex) || rows.is_multiple_of(2));
        let mut cells = |odds| {
            one_in(g, odds).then(|| (0..below(g, 5)).map(|_| Pos::new(below(g, rows), below(g, cols))).collect())
        };
        let starts = cells(6);
        let ends = cells(6);
        let barred_cells = cells(4).unwrap_or_default();
        Self {
            shape: Shape::new(rows, cols).unwrap(),
            moves,
            wraps: can_wrap && one_in(g, 3),
            is_opaque: one_in(g, 3),
            has_fixed_bars: one_in(g, 2),
            reuse: pick(g, &[Reuse::Never, Reuse::Never, Reuse::Revisit, Reuse::Stay]),
            straight: one_in(g, 5),
            no_crossing: one_in(g, 3),
            starts,
            ends,
            barred_cells,
            step_bar: one_in(g, 5).then(|| 2 + below(g, 4)),
        }
    }

    /// Settings with fewer cells, and then those with one rule fewer.
    pub(crate) fn simpler(&self) -> Vec<Self> {
        let rows = self.shape.rows();
        let cols = self.shape.cols();
        let same = || self.clone();
        let without_rule = [
            self.wraps.then(|| Self { wraps: false, ..same() }),
            self.is_opaque.then(|| Self { is_opaque: false, ..same() }),
            self.straight.then(|| Self { straight: false, ..same() }),
            self.no_crossing.then(|| Self { no_crossing: false, ..same() }),
            self.starts.is_some().then(|| Self { starts: None, ..same() }),
            self.ends.is_some().then(|| Self { ends: None, ..same() }),
            (!self.barred_cells.is_empty()).then(|| Self { barred_cells: Vec::new(), ..same() }),
            self.step_bar.is_some().then(|| Self { step_bar: None, ..same() }),
        ];
        let sizes = [(rows / 2, cols), (rows, cols / 2), (rows - 1, cols), (rows, cols - 1)];
        let can_join =
            |shape: &Shape| !self.wraps || !matches!(self.moves, Moves::Hex) || shape.rows().is_multiple_of(2);
        let shapes = sizes.into_iter().filter_map(|(rows, cols)| Shape::new(rows, cols).ok()).filter(can_join);
        let cropped = shapes.map(|shape| {
            let inside = |cells: &Vec<Pos>| cells.iter().copied().filter(|&pos| shape.contains(pos)).collect();
            Self { shape, starts: self.starts.as_ref().map(inside), ends: self.ends.as_ref().map(inside), ..same() }
        });
        cropped.chain(without_rule.into_iter().flatten()).collect()
    }

    fn neighbourhood(&self) -> Box<dyn Neighbourhood + Send + Sync> {
        let neighbourhood: Box<dyn Neighbourhood + Send + Sync> = match &self.moves {
            Moves::Four => Box::new(Four),
            Moves::Eight => Box::new(Eight),
            Moves::Hex => Box::new(Hex),
            Moves::Offsets(moves) => {
                Box::new(Offsets::new(moves.iter().map(|&(down, right)| Offset::new(down, right))))
            }
            Moves::Scatter(scatter) => Box::new(*scatter),
        };
        if self.wraps { Box::new(Wrap::new(neighbourhood)) } else { neighbourhood }
    }

    /// The legal steps from `from`, each with its direction as the library numbers them. Staying has none.
    #[cfg(feature = "routes")]
    pub(crate) fn steps(&self, from: Pos) -> Vec<(Option<Direction>, Pos)> {
        let neighbourhood = self.neighbourhood();
        let directions = (0..neighbourhood.directions()).map(Direction::new);
        let moves = directions
            .filter_map(|direction| Some((Some(direction), neighbourhood.step(self.shape, from, direction)?)));
        let legal =
            moves.filter(|&(_, to)| to != from && !self.bars_step(from, to) && !self.barred_cells.contains(&to));
        legal.chain((self.reuse == Reuse::Stay).then_some((None, from))).collect()
    }

    /// Whether a path that crosses itself could always cut along a side of the block instead.
    #[cfg(feature = "routes")]
    pub(crate) fn has_every_short_cut(&self) -> bool {
        matches!(self.moves, Moves::Eight) && self.step_bar.is_none() && !self.straight
    }

    pub(crate) fn rules(&self) -> Rules<'_> {
        let neighbourhood = self.neighbourhood();
        let is_built_in = !matches!(self.moves, Moves::Scatter(_));
        let mut rules =
            if self.is_opaque && is_built_in { Rules::new(Opaque(neighbourhood)) } else { Rules::new(neighbourhood) };
        if self.straight {
            rules = rules.straight();
        }
        if self.no_crossing {
            rules = rules.no_crossing();
        }
        if let Some(starts) = &self.starts {
            rules = rules.starts(starts.clone());
        }
        if let Some(ends) = &self.ends {
            rules = rules.ends(ends.clone());
        }
        if self.has_fixed_bars && (!self.barred_cells.is_empty() || self.step_bar.is_some()) {
            let grid = Grid::from_fn(self.shape, |pos| pos).unwrap();
            let rules = rules.bar_cells_in(&grid, |pos, &value| pos == value && self.barred_cells.contains(&pos));
            return rules.bar_steps_in(&grid, |(from, _), (_, &to)| self.bars_step(from, to)).reuse(self.reuse);
        }
        if !self.barred_cells.is_empty() {
            rules = rules.bar_cells(|pos| self.barred_cells.contains(&pos));
        }
        if self.step_bar.is_some() {
            rules = rules.bar_steps(|from, to| self.bars_step(from, to));
        }
        rules.reuse(self.reuse)
    }

    fn bars_step(&self, from: Pos, to: Pos) -> bool {
        self.step_bar.is_some_and(|odds| (from.row * 3 + from.col * 5 + to.row * 7 + to.col * 11).is_multiple_of(odds))
    }

    /// By direction, where a step from `from` leads.
    fn targets(&self, from: Pos) -> Vec<Option<Pos>> {
        let lean = (from.row % 2) as isize;
        let offsets = match &self.moves {
            Moves::Four => vec![(0, 1), (1, 0), (0, -1), (-1, 0)],
            Moves::Eight => vec![(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)],
            Moves::Hex => vec![(0, 1), (0, -1), (1, lean), (1, lean - 1), (-1, lean), (-1, lean - 1)],
            Moves::Offsets(offsets) => offsets.clone(),
            Moves::Scatter(scatter) => {
                return (0..3).map(|index| scatter.step(self.shape, from, Direction::new(index))).collect();
            }
        };
        let along = |at: usize, by: isize, side: usize| {
            let to = at as isize + by;
            if self.wraps {
                Some(to.rem_euclid(side as isize) as usize)
            } else {
                usize::try_from(to).ok().filter(|&to| to < side)
            }
        };
        let target = |(down, right)| {
            Some(Pos::new(along(from.row, down, self.shape.rows())?, along(from.col, right, self.shape.cols())?))
        };
        offsets.into_iter().map(target).collect()
    }

    #[cfg(feature = "routes")]
    pub(crate) fn without_ends(&self) -> Self {
        Self { ends: None, ..self.clone() }
    }

    pub(crate) fn with_reuse(&self, reuse: Reuse) -> Self {
        Self { reuse, ..self.clone() }
    }

    /// Under a straight rule, the directions that every step of `path` keeps to.
    pub(crate) fn headings(&self, path: &[Pos]) -> Vec<usize> {
        let keeps_to = |&direction: &usize| {
            path.windows(2).all(|step| step[0] == step[1] || self.targets(step[0])[direction] == Some(step[1]))
        };
        if self.straight { (0..self.targets(path[0]).len()).filter(keeps_to).collect() } else { Vec::new() }
    }

    /// Whether a step from `from` to `to` crosses one of `path`, and may not.
    pub(crate) fn crosses(&self, path: &[Pos], from: Pos, to: Pos) -> bool {
        let touch =
            |a: usize, b: usize, side: usize| a != b && (a.abs_diff(b) == 1 || self.wraps && a.abs_diff(b) == side - 1);
        let others = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
        self.no_crossing
            && touch(from.row, to.row, self.shape.rows())
            && touch(from.col, to.col, self.shape.cols())
            && path.windows(2).any(|step| others.iter().all(|corner| step.contains(corner)))
    }

    /// The cells that may follow `path`, sorted.
    pub(crate) fn moves(&self, path: &[Pos]) -> Vec<Pos> {
        let mut cells: Vec<Pos> = match path.last() {
            None => self.starts.clone().unwrap_or_else(|| self.shape.positions().collect()),
            Some(&end) => {
                let headings = self.headings(path);
                let keeps_line = |direction: &usize| !self.straight || headings.contains(direction);
                let targets = self.targets(end).into_iter().enumerate().filter(|(direction, _)| keeps_line(direction));
                let moved = targets.filter_map(|(_, to)| to).filter(|&to| to != end && !self.bars_step(end, to));
                let moved = moved.filter(|&to| !self.crosses(path, end, to));
                let allowed = moved.filter(|to| self.reuse != Reuse::Never || !path.contains(to));
                allowed.chain((self.reuse == Reuse::Stay).then_some(end)).collect()
            }
        };
        cells.retain(|cell| !self.barred_cells.contains(cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub(crate) fn can_end(&self, pos: Pos) -> bool {
        self.ends.as_ref().is_none_or(|ends| ends.contains(&pos))
    }

    pub(crate) fn is_legal(&self, path: &[Pos]) -> bool {
        (0..path.len()).all(|len| self.moves(&path[..len]).contains(&path[len]))
            && path.last().is_none_or(|&end| self.can_end(end))
    }

    /// A legal start of a path, of at most `len` cells.
    pub(crate) fn wander(&self, g: &mut Gen, len: usize) -> Vec<Pos> {
        let mut path = Vec::new();
        while let Some(moves) = Some(self.moves(&path)).filter(|moves| path.len() < len && !moves.is_empty()) {
            path.push(pick(g, &moves));
        }
        path
    }
}
