//! What a release wrote must load in every later one. Add a file to `stored`; never edit one.
#![cfg(feature = "serde")]

use std::fmt::Debug;

use gridseek::{Grid, Path, Pos, Shape};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str, from_value, to_value};

fn is_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, value: &T) {
    let stored = from_str::<Value>(include_str!("stored/0.1.0.json")).unwrap()[name].take();
    assert_eq!(to_value(value).unwrap(), stored);
    assert_eq!(&from_value::<T>(stored).unwrap(), value);
}

#[test]
fn generic_forms() {
    is_stored_as("pos", &Pos::new(1, 2));
    is_stored_as("shape", &Shape::new(2, 3).unwrap());
    is_stored_as("path", &Path::new([Pos::new(0, 0), Pos::new(1, 1)]).unwrap());
    is_stored_as("grid", &Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap());
}

#[test]
fn generic_forms_are_validated() {
    let error = from_str::<Grid<u8>>(r#"{"rows": 2, "cols": 3, "cells": [1]}"#).unwrap_err();
    assert!(error.to_string().starts_with("a 2x3 grid has 6 cells, not 1"), "{error}");
    assert!(from_str::<Shape>(r#"{"rows": 0, "cols": 3}"#).is_err());
    assert!(from_str::<Path>("[]").is_err());
}

#[cfg(feature = "words")]
#[test]
fn boards_and_tiles() {
    use gridseek::words::{Board, Tile};
    let tile = |text: &str| text.parse::<Tile>().unwrap();
    is_stored_as("tile", &tile("a|o"));
    is_stored_as(
        "board",
        &Board::from(Grid::from_rows([["Qu", "a|o", "de-"].map(tile), ["-ed", "?", "."].map(tile)]).unwrap()),
    );
    assert!(from_str::<Board>(r#""abc/de""#).is_err() && from_str::<Tile>(r#""a b""#).is_err());
}
