//! Configurable limits on the size of input.

use crate::search::{Limit, LimitError};

/// How large a board, word, list or line may be. Past a limit, reading stops with a [`LimitError`].
///
/// | [`Limit`] | Default |
/// |---|---|
/// | `Cells` | 2<sup>25</sup>, about 5,800x5,800 |
/// | `WordLength` | 100,000 |
/// | `ListWords` | 2<sup>24</sup>, about 16 million |
/// | `LineBytes` | 256 MiB |
/// | `FileBytes` | 1 GiB |
///
/// A server will want far less:
///
/// ```
/// use gridseek::Limit;
/// use gridseek::words::{BoardReader, Limits};
///
/// let reader = BoardReader::new().limits(Limits::new().with(Limit::Cells, 4));
/// let error = reader.parse("abc/def").unwrap_err();
/// assert_eq!(error.to_string(), "6 cells in a grid is over the limit of 4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Limits(
    /// Indexed by [`Limit`].
    [usize; 5],
);

impl Limits {
    /// The defaults.
    pub const fn new() -> Self {
        Self([0; 5])
            .with(Limit::Cells, 1 << 25)
            .with(Limit::WordLength, 100_000)
            .with(Limit::ListWords, 1 << 24)
            .with(Limit::LineBytes, 1 << 28)
            .with(Limit::FileBytes, 1 << 30)
    }

    /// Sets one limit to `most`.
    pub const fn with(mut self, limit: Limit, most: usize) -> Self {
        self.0[limit as usize] = most;
        self
    }

    /// The most that `limit` allows.
    pub const fn get(&self, limit: Limit) -> usize {
        self.0[limit as usize]
    }

    /// Holds `value` to `limit`, for a reader of your own.
    ///
    /// # Errors
    /// If it is over.
    #[inline]
    pub fn check(&self, limit: Limit, value: usize) -> Result<(), LimitError> {
        LimitError::check(limit, self.get(limit), value)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
