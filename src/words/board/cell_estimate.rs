//! Counts a board's cells roughly as its text arrives, so that a vast one is refused before it is held whole.

use super::decoration::is_box_drawing;
use super::tile::MAX_BYTES;
use super::tokens::is_separator;
use crate::search::{Limit, LimitError};
use crate::words::Limits;
use crate::words::segmentation::graphemes;

/// The bytes may be in any encoding, and titles are counted as cells. So only a count this far past twice the limit
/// proves anything.
const SLACK: usize = 1 << 12;

pub(super) struct CellEstimate {
    limits: Limits,
    cells: usize,
    /// Rows with nothing but table lines or brackets, of which a board has at most two for each cell.
    empty_rows: usize,
}

impl CellEstimate {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, cells: 0, empty_rows: 0 }
    }

    /// Counts the next chunk of text, which may begin and end anywhere. It is an error if the board must be over the limit.
    pub(super) fn add(&mut self, bytes: &[u8]) -> Result<(), LimitError> {
        // In UTF-16, every other byte is often zero.
        let text = String::from_utf8_lossy(bytes).replace('\0', "");
        for row in text.split(['\n', '\r', '/']).map(str::trim).filter(|row| !row.is_empty()) {
            let cells = if row.contains(is_separator) {
                let tiles = row.split(is_separator).filter(|tile| !tile.is_empty()).filter(could_be_tile);
                tiles.map(|tile| if tile.len() > MAX_BYTES { joined_cells(tile) } else { 1 }).sum()
            } else {
                joined_cells(row)
            };
            self.cells += cells;
            self.empty_rows += usize::from(cells == 0);
        }
        self.limits.check(Limit::Cells, self.cells.max(self.empty_rows).saturating_sub(SLACK) / 2)
    }
}

fn could_be_tile(text: &&str) -> bool {
    !text.starts_with(|mark: char| "|+-=[](){}'\"".contains(mark) || is_box_drawing(mark))
        || text.contains(char::is_alphanumeric)
}

/// The number of tiles in text with no separators.
fn joined_cells(text: &str) -> usize {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        text.len()
    } else {
        graphemes(text).filter(could_be_tile).count()
    }
}
