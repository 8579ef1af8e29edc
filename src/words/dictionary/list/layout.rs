use std::fmt;

/// How the words of a list are laid out. By default it is worked out from the first 400 lines.
///
/// ```
/// use gridseek::words::{Dictionary, ListLayout};
///
/// let ranked: Dictionary = "1,the,500\n2,and,400".parse()?;
/// assert_eq!(ranked.report().layout(), Some(ListLayout::Column(1)));
///
/// let second_column = Dictionary::builder().layout(ListLayout::Column(1));
/// assert!(second_column.parse("cat,chat\ndog,chien")?.contains("chien"));
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListLayout {
    /// A word on each line. If you name this layout, no line is cut or taken for a heading.
    Lines,
    /// The words are in this column of a table, counted from 0.
    Column(usize),
    /// A word, a space and its definition: `AA rough lava`.
    Definitions,
    /// Several words to a line, between commas or the like. If you name this layout, spaces will do.
    Series,
    /// An array of strings, in JSON or Python.
    Json,
    /// A hunspell `.dic` file: a count, and then stems with their flags.
    Hunspell,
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
            Self::Hunspell => f.write_str("hunspell stems"),
        }
    }
}
