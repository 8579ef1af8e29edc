//! What the caller has said about a list.

use super::entry::Phrases;
use super::layout::ListLayout;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::words::dictionary) struct Options {
    /// `None` to detect it.
    pub(in crate::words::dictionary) layout: Option<ListLayout>,
    pub(in crate::words::dictionary) phrases: Phrases,
    /// A column that holds values, and so not the words.
    pub(in crate::words::dictionary) value_column: Option<usize>,
}
