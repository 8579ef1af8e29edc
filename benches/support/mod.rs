//! Inputs, and the plain code that a careful programmer would write in place of the library.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub(crate) mod inputs;
pub(crate) mod plain_games;
pub(crate) mod plain_grid;
pub(crate) mod plain_packing;
pub(crate) mod plain_routes;
pub(crate) mod plain_words;
