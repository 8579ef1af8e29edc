//! The one error type that every other converts to.

#[cfg(feature = "generate")]
use crate::words::GenerateError;
#[cfg(feature = "words")]
use crate::words::{ReadError, SwipeError, TileError};
use crate::{GridError, InputError, LimitError, PathError, SearchError, ShapeError, TrieError};

/// Any error of this crate, so that `?` works across different calls. A search that gave up loses its partial result.
///
/// ```
/// use gridseek::{Enumerate, Error, Four, Grid, PathMatch, Trie};
///
/// fn survey(text: &str) -> Result<(bool, usize), Error> {
///     let grid: Grid<char> = text.parse()?;
///     let has_cat = grid.search(Four, PathMatch::new("cat".chars()).exists())?;
///     let trie = Trie::new(["at".chars(), "ox".chars()])?;
///     Ok((has_cat, grid.search(Four, Enumerate::new(&trie))?.len()))
/// }
///
/// assert_eq!(survey("cat")?, (true, 1));
/// assert!(matches!(survey("cat\nox"), Err(Error::Grid(_))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A search gave up, or could not start.
    #[error(transparent)]
    Search(SearchError),
    /// A grid could not be made.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A trie could not be made.
    #[error(transparent)]
    Trie(#[from] TrieError),
    /// A path breaks a rule.
    #[error(transparent)]
    Path(#[from] PathError),
    /// A word list or a board could not be read.
    #[cfg(feature = "words")]
    #[error(transparent)]
    Read(#[from] ReadError),
    /// Some text is not a tile.
    #[cfg(feature = "words")]
    #[error(transparent)]
    Tile(#[from] TileError),
    /// A swipe is not a word.
    #[cfg(feature = "words")]
    #[error(transparent)]
    Swipe(#[from] SwipeError),
    /// A board could not be generated.
    #[cfg(feature = "generate")]
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl<T> From<SearchError<T>> for Error {
    fn from(error: SearchError<T>) -> Self {
        Self::Search(error.without_partial())
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Search(SearchError::Invalid(error))
    }
}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        InputError::from(error).into()
    }
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        InputError::from(error).into()
    }
}
