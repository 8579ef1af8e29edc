//! What the examples share: options, input, output and exit statuses.
#![allow(dead_code, reason = "each example uses a part")]

pub(crate) mod arguments;
pub(crate) mod exit;
#[cfg(feature = "words")]
pub(crate) mod generated;
pub(crate) mod input;
#[cfg(feature = "words")]
pub(crate) mod judge;
#[cfg(feature = "words")]
pub(crate) mod options;
#[cfg(feature = "words")]
pub(crate) mod page;
#[cfg(feature = "words")]
pub(crate) mod points;
pub(crate) mod progress;
#[cfg(feature = "words")]
pub(crate) mod show;
#[cfg(feature = "words")]
pub(crate) mod svg;
pub(crate) mod terrain;
#[path = "../../src/text.rs"]
pub(crate) mod text;
