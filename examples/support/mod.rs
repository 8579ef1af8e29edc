//! What the examples share: options, input, output and exit statuses.
#![allow(dead_code, reason = "each example uses a part")]

pub(crate) mod exit;
pub(crate) mod judge;
pub(crate) mod options;
pub(crate) mod progress;
pub(crate) mod show;
pub(crate) mod svg;
#[path = "../../src/text.rs"]
pub(crate) mod text;
