//! Draws boards and puzzles as SVG. All lengths are in SVG user units.
//!
//! [`cells`] draws a board and its paths. [`board`] puts captions under that for a screen, and [`puzzle`] sets it on a page.

mod board;
mod cells;
mod letter_case;
#[cfg(feature = "generate")]
mod puzzle;

pub use board::BoardSvg;
pub use letter_case::LetterCase;
#[cfg(feature = "generate")]
pub use puzzle::{Pages, PuzzleSvg};
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The width of a letter, as a multiple of the font size. It is an estimate, since the viewer chooses the font.
const LETTER_WIDTH: f64 = 0.62;

/// About how wide `text` is at a font size of 1.
fn text_width(text: &str) -> f64 {
    LETTER_WIDTH * text.width() as f64
}

/// `text` as the content of an element. XML cannot hold U+FFFE and U+FFFF at all.
fn escape_xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
