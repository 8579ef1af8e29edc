//! Reads word list text.
//!
//! The rule is to drop or reinterpret text only where no other reading is possible, and otherwise to return an error that
//! gives the readings. So nothing here knows any vocabulary but the header `word`, and letter case never matters.
//!
//! [`plan()`] looks at the whole text to find the one layout that fits. [`Reader`] then takes the entries out.

mod columns;
mod entry;
mod format;
mod headings;
mod layout;
mod options;
mod plan;
mod reader;
mod rows;
mod separator;

use std::borrow::Cow;

pub(super) use entry::Phrases;
pub use layout::ListLayout;
pub(super) use options::Options;
use plan::plan;
use reader::Reader;

use super::collector::WordCollector;
use crate::words::ReadError;
use crate::words::text::OTHER_COMMAS;

/// Gives `collector` the words of the list in `text`.
pub(super) fn read(text: &str, options: Options, collector: &mut WordCollector<'_>) -> Result<(), ReadError> {
    let mut reader = Reader::new(options, collector);
    if options.layout.map_or_else(|| format::is_array(text), |layout| layout == ListLayout::Json) {
        return reader.read_strings(&format::read_json(text)?);
    }
    if options.layout != Some(ListLayout::Lines) {
        format::refuse_other_formats(text)?;
    }
    // `csv` takes only a separator of one byte.
    let has_other_commas = !text.is_ascii() && OTHER_COMMAS.iter().any(|&comma| text.contains(comma));
    let text = if has_other_commas { Cow::Owned(text.replace(OTHER_COMMAS, ",")) } else { Cow::Borrowed(text) };
    reader.read(&text, plan(&text, options)?)
}
