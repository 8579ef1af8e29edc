//! Scoring by word length alone.

/// Points by the number of letters.
///
/// ```
/// use gridseek::words::LengthTable;
///
/// let word_hunt = LengthTable::new([0, 0, 100, 400, 800, 1400, 1800, 2200]);
/// assert_eq!((word_hunt.points(4), word_hunt.points(20)), (400, 2200));
/// assert_eq!(LengthTable::boggle().points(7), 5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LengthTable(Box<[u64]>);

impl LengthTable {
    /// The points for 1, 2, 3… letters. Longer words get the last.
    pub fn new(points: impl IntoIterator<Item = u64>) -> Self {
        Self(points.into_iter().collect())
    }

    /// 1 point for 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for 8 or more.
    pub fn boggle() -> Self {
        Self::new([0, 0, 1, 1, 2, 3, 5, 11])
    }

    /// As [`boggle`](Self::boggle), with nothing for 3 letters. That game also has a
    /// [`min_len`](crate::words::Solver::min_len) of 4.
    pub fn big_boggle() -> Self {
        Self::new([0, 0, 0, 1, 2, 3, 5, 11])
    }

    /// The points for a word of `length` letters.
    pub fn points(&self, length: usize) -> u64 {
        self.0[..length.min(self.0.len())].last().copied().unwrap_or(0)
    }
}
