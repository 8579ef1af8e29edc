//! JSON output.

use std::io::{self, Write};

use gridseek::Pos;
use serde_json::{Value, json};

use super::text::is_control;

/// Cells as `[row, column]` pairs.
pub(crate) fn cells(cells: &[Pos]) -> Value {
    cells.iter().map(|pos| json!([pos.row, pos.col])).collect()
}

/// A word with its path, and its swapped cells if it has any.
pub(crate) fn word(text: &str, path: &[Pos], swaps: &[Pos]) -> Value {
    let mut word = json!({"word": text, "path": cells(path)});
    if !swaps.is_empty() {
        word["swaps"] = cells(swaps);
    }
    word
}

/// Prints `value` on one line. `serde_json` escapes only the controls below U+0020, so the rest are escaped here.
pub(crate) fn write(out: &mut dyn Write, value: &Value) -> io::Result<()> {
    let mut line = String::new();
    for character in value.to_string().chars() {
        if is_control(character) {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    writeln!(out, "{line}")
}
