//! The result of a search: a list of positions.

use std::fmt;
use std::ops::Deref;

use smallvec::SmallVec;

use super::{Grid, Pos};

/// Paths up to this long need no allocation. Nine found words in ten are this short, and allocating for each would take
/// longer than finding it.
const INLINE: usize = 6;

/// The cells that a search went through, in order. It is never empty, and derefs to `[Pos]`.
///
/// ```
/// use gridseek::{Four, Grid, PathMatch, Pos};
///
/// let grid: Grid<char> = "ab\ndc".parse()?;
/// let path =
///     grid.search(Four, PathMatch::new("abc".chars()))?.expect("it is there");
/// assert_eq!((path.len(), path.end()), (3, Pos::new(1, 1)));
/// assert_eq!(path.to_string(), "(0, 0) (0, 1) (1, 1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(SmallVec<[Pos; INLINE]>);

impl Path {
    /// A path through `cells`, or `None` if there are none. No rule of movement is checked.
    pub fn new(cells: impl IntoIterator<Item: Into<Pos>>) -> Option<Self> {
        let cells: SmallVec<_> = cells.into_iter().map(Into::into).collect();
        (!cells.is_empty()).then_some(Self(cells))
    }

    /// [`Self::new`], for `cells` that are known not to be empty.
    pub(crate) fn from_search(cells: impl IntoIterator<Item = Pos>) -> Self {
        let path = Self(cells.into_iter().collect());
        debug_assert!(!path.is_empty());
        path
    }

    /// The path of `cell(0)` to `cell(len - 1)`. It is quicker than [`Self::from_search`]. `len` is not 0.
    #[inline]
    pub(crate) fn from_fn(len: usize, cell: impl Fn(usize) -> Pos) -> Self {
        debug_assert!(len > 0);
        if len <= INLINE {
            // The last cell is repeated to fill the array, since the end of a loop over `len` cells would be mispredicted.
            Self(SmallVec::from_buf_and_len(std::array::from_fn(|index| cell(index.min(len - 1))), len))
        } else {
            Self(SmallVec::from_vec((0..len).map(cell).collect()))
        }
    }

    /// The first cell.
    pub fn start(&self) -> Pos {
        self.0[0]
    }

    /// The last cell.
    pub fn end(&self) -> Pos {
        self.0[self.0.len() - 1]
    }

    /// What `grid` holds along the path, or `None` if the path leaves it.
    ///
    /// ```
    /// use gridseek::{Grid, Path, Pos};
    ///
    /// let grid: Grid<char> = "ab\ndc".parse()?;
    /// let path = Path::new([Pos::new(1, 1), Pos::new(0, 0)]).expect("it has cells");
    /// assert_eq!(path.values(&grid).map(String::from_iter).as_deref(), Some("ca"));
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    pub fn values<'g, T>(
        &self,
        grid: &'g Grid<T>,
    ) -> Option<impl DoubleEndedIterator<Item = &'g T> + ExactSizeIterator + Clone> {
        self.iter().all(|&pos| grid.shape().contains(pos)).then(|| self.iter().map(|&pos| &grid[pos]))
    }
}

impl Deref for Path {
    type Target = [Pos];

    #[inline]
    fn deref(&self) -> &[Pos] {
        &self.0
    }
}

impl From<Path> for Vec<Pos> {
    fn from(path: Path) -> Self {
        path.0.into_vec()
    }
}

impl AsRef<[Pos]> for Path {
    fn as_ref(&self) -> &[Pos] {
        self
    }
}

impl IntoIterator for Path {
    type Item = Pos;
    type IntoIter = std::vec::IntoIter<Pos>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_vec().into_iter()
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = &'a Pos;
    type IntoIter = std::slice::Iter<'a, Pos>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start())?;
        self[1..].iter().try_for_each(|pos| write!(f, " {pos}"))
    }
}
