//! [`Pattern`], a rectangle of values or classes to look for, and the [`Occurrence`]s of one.

use std::fmt;
use std::ops::ControlFlow;

use super::{Budget, Class, InputError, SearchError, Stop};
use crate::engine::pattern::{Edges, Requirement, Template, Variant, scan};
use crate::grid::{Grid, Orientation, Pos, Shape};

/// A small rectangle to find in grids: of values, [classes](Class) and cells that may hold anything.
///
/// It is not a path, so it takes no [`Rules`](crate::Rules), and reads a grid directly. Make it once, and use it on any number of
/// grids. Only [`find_all`](Self::find_all) allocates.
///
/// ```
/// use gridseek::{Grid, Pattern, Pos};
///
/// let corner: Grid<char> = "##\n#?".parse()?;
/// let pattern = Pattern::new(&corner).ignoring(&'?').rotations();
/// let grid: Grid<char> = "##.\n.#.\n.##".parse()?;
/// assert_eq!(pattern.count(&grid)?, 2);
/// assert_eq!(pattern.find_all(&grid)?[1].corner(), Pos::new(1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Copies may overlap. Orientations that cover the same rectangle, and test the same cells of it, are one copy. So a symmetric
/// pattern is counted once.
///
/// # Method and complexity
/// Each condition is tested at up to 64 places at once. Time is O(cells × orientations) if most places fail early, and at worst that
/// times the cells of the pattern.
#[derive(Clone)]
#[must_use]
pub struct Pattern<'c, K> {
    template: Template<'c, K>,
    /// How many of [`Orientation::all`] it may take.
    orientation_count: usize,
    variants: Vec<Vec<Variant<'c, K>>>,
    edges: Edges,
    budget: Budget,
}

impl<'c, K: Clone + PartialEq> Pattern<'c, K> {
    /// These values, as they lie.
    pub fn new(values: &Grid<K>) -> Self {
        Self::of(values.map(|value| Some(Requirement::Is(value.clone()))))
    }

    /// A value of each of these classes. A class's test may be called more than once for a cell.
    pub fn of_classes(classes: &Grid<Class<'c, K>>) -> Self {
        Self::of(classes.map(Class::to_requirement))
    }

    fn of(cells: Grid<Option<Requirement<'c, K>>>) -> Self {
        let template = Template { cells, alike: Vec::new() };
        Self { template, orientation_count: 1, variants: Vec::new(), edges: Edges::Apart, budget: Budget::new() }
            .prepared()
    }

    fn prepared(self) -> Self {
        Self { variants: self.template.variants(self.orientation_count), ..self }
    }

    /// The cells of the pattern that hold `value` match anything.
    pub fn ignoring(mut self, value: &K) -> Self {
        for cell in self.template.cells.as_mut_slice() {
            cell.take_if(|requirement| matches!(requirement, Requirement::Is(wanted) if wanted == value));
        }
        self.prepared()
    }

    /// These cells of the pattern must also hold equal values, whichever those are. Call it once for each such set.
    ///
    /// ```
    /// use gridseek::{Class, Grid, Pattern};
    ///
    /// let any_two = Grid::from_rows([[Class::any(), Class::any()]])?;
    /// let pair = Pattern::of_classes(&any_two).alike([(0, 0), (0, 1)])?.rotations();
    /// assert_eq!(pair.count(&Grid::from_digits("112\n342")?)?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is outside the pattern.
    pub fn alike(mut self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<Self, InputError> {
        let shape = self.template.cells.shape();
        let cells: Vec<Pos> = cells.into_iter().map(Into::into).collect();
        if let Some(&pos) = cells.iter().find(|&&pos| !shape.contains(pos)) {
            return Err(InputError::OffGrid { pos, shape });
        }
        self.template.alike.push(cells);
        Ok(self.prepared())
    }

    /// It may also be turned by any number of quarter turns.
    pub fn rotations(self) -> Self {
        Self { orientation_count: self.orientation_count.max(4), ..self }.prepared()
    }

    /// It may be turned, and also seen in a mirror: eight orientations in all.
    pub fn rotations_and_reflections(self) -> Self {
        Self { orientation_count: 8, ..self }.prepared()
    }

    /// The grid is a torus, as under [`Wrap`](crate::Wrap): a copy may run off one edge and go on at the opposite one. It may not
    /// be taller or wider than the grid.
    pub fn wrapping(self) -> Self {
        Self { edges: Edges::Joined, ..self }
    }

    /// Sets the budget that each search gets.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Whether `grid` has a copy.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn exists(&self, grid: &Grid<K>) -> Result<bool, SearchError<bool>> {
        self.fold(grid, false, |exists, _, _| {
            *exists = true;
            ControlFlow::Break(())
        })
    }

    /// One copy, if there is any.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn find(&self, grid: &Grid<K>) -> Result<Option<Occurrence>, SearchError<Option<Occurrence>>> {
        self.fold(grid, None, |found, corner, orientation| {
            *found = Some(self.occurrence(grid, corner, orientation));
            ControlFlow::Break(())
        })
    }

    /// The number of copies.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count(&self, grid: &Grid<K>) -> Result<usize, SearchError<usize>> {
        self.fold(grid, 0, |count, _, _| {
            *count += 1;
            ControlFlow::Continue(())
        })
    }

    /// Every copy, in the row-major order of their corners. Ordering them comes after the budget, and a partial result is in no order.
    ///
    /// # Errors
    /// If the budget runs out. Its memory allows about six million copies by default.
    pub fn find_all(&self, grid: &Grid<K>) -> Result<Vec<Occurrence>, SearchError<Vec<Occurrence>>> {
        // A list takes three times its length while it doubles.
        let most = self.budget.meter().table_bytes() / (3 * size_of::<Occurrence>());
        let mut all = self.fold(grid, Vec::new(), |all, corner, orientation| {
            all.push(self.occurrence(grid, corner, orientation));
            if all.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if all.len() > most {
            return Err(SearchError::GaveUp { reason: Stop::Memory, partial: all });
        }
        all.sort_by_key(|occurrence| occurrence.corner);
        Ok(all)
    }

    fn fold<T>(
        &self,
        grid: &Grid<K>,
        mut answer: T,
        mut take: impl FnMut(&mut T, Pos, Orientation) -> ControlFlow<()>,
    ) -> Result<T, SearchError<T>> {
        self.budget.run_metered(|meter| {
            let take = &mut |corner, variant: &Variant<'c, K>| take(&mut answer, corner, variant.orientation);
            let _has_stopped = scan(&self.variants, grid, self.edges, meter, take);
            Ok(answer)
        })
    }

    fn occurrence(&self, grid: &Grid<K>, corner: Pos, orientation: Orientation) -> Occurrence {
        Occurrence { corner, orientation, pattern_shape: self.template.cells.shape(), grid_shape: grid.shape() }
    }
}

impl<K> fmt::Debug for Pattern<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("shape", &self.template.cells.shape())
            .field("orientations", &self.orientation_count)
            .field("edges", &self.edges)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

/// Where a copy of a [`Pattern`] lies, and which way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Occurrence {
    corner: Pos,
    orientation: Orientation,
    pattern_shape: Shape,
    grid_shape: Shape,
}

impl Occurrence {
    /// The top left cell of the rectangle that it covers.
    pub fn corner(self) -> Pos {
        self.corner
    }

    /// The shape of that rectangle.
    pub fn shape(self) -> Shape {
        self.orientation.turn_shape(self.pattern_shape)
    }

    /// The cell of the grid under the cell at `pos` of the pattern as it was given. `None` if that is outside the pattern.
    ///
    /// ```
    /// use gridseek::{Grid, Pattern, Pos};
    ///
    /// let arrow = Pattern::new(&"->".parse::<Grid<char>>()?).rotations();
    /// let found = arrow.find(&".>\n.-".parse()?)?.expect("it points up");
    /// assert_eq!(found.locate((0, 1)), Some(Pos::new(0, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn locate(self, pos: impl Into<Pos>) -> Option<Pos> {
        let pos = Some(pos.into()).filter(|&pos| self.pattern_shape.contains(pos))?;
        let turned = self.orientation.turn(self.pattern_shape, pos);
        let row = (self.corner.row + turned.row) % self.grid_shape.rows();
        let col = (self.corner.col + turned.col) % self.grid_shape.cols();
        Some(Pos::new(row, col))
    }
}
