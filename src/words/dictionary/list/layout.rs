//! The layouts that a word list can have.

use std::fmt;

/// How the words of a list are laid out. By default it is the one layout that fits, and it is an error if several do.
///
/// ```
/// use gridseek::words::{Dictionary, ListLayout};
///
/// let ranked: Dictionary = "1,the,500\n2,and,400".parse()?;
/// assert_eq!(ranked.report().layout(), Some(ListLayout::Column(1)));
///
/// let two_languages = "cat,chat\ndog,chien";
/// assert!(two_languages.parse::<Dictionary>().is_err());
/// let french = Dictionary::builder().layout(ListLayout::Column(1)).parse(two_languages)?;
/// assert!(french.contains("chien") && !french.contains("dog"));
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListLayout {
    /// An entry on each line. If you name this layout, no line is cut into fields or taken for a title.
    Lines,
    /// The words are in this column of a table, counted from 0.
    Column(usize),
    /// A word and then other text on each line: `AA rough lava`.
    Definitions,
    /// Several words to a line, between commas or the like. If you name this layout, spaces will do.
    Series,
    /// A JSON array of strings.
    Json,
}

/// Prints where the words are, counting columns from 1: `column 2`.
impl fmt::Display for ListLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lines => f.write_str("a word on each line"),
            Self::Column(column) => write!(f, "column {}", column.saturating_add(1)),
            Self::Definitions => f.write_str("words with definitions"),
            Self::Series => f.write_str("several words to a line"),
            Self::Json => f.write_str("a JSON array"),
        }
    }
}
