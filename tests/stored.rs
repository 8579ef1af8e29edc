//! What a release wrote must load in every later one. Add a file to `stored`; never edit one.

mod text_forms {
    use gridseek::words::{Board, BoardReader, Dictionary, Folding, Generator, ReadError, ReadErrorKind, Solver, Tile};
    use gridseek::{Grid, Shape};
    use serde_json::{Value, from_str, from_value};

    /// Each sample has a board's `tiles`, the `line` that `{}` printed, and the `rows` that `{:#}` printed.
    const BOARDS: [&str; 2] = [include_str!("stored/0.1.0-boards.json"), include_str!("stored/0.2.0-boards.json")];

    fn board_of(sample: &Value) -> Board {
        let rows: Vec<Vec<String>> = from_value(sample["tiles"].clone()).unwrap();
        let tiles = rows.iter().map(|row| row.iter().map(|tile| tile.parse::<Tile>().unwrap()));
        Grid::from_rows(tiles).unwrap().into()
    }

    #[test]
    fn printed_boards_parse_to_the_same_tiles() {
        for sample in BOARDS.iter().flat_map(|file| from_str::<Vec<Value>>(file).unwrap()) {
            for form in ["line", "rows"] {
                let text = sample[form].as_str().unwrap();
                assert_eq!(text.parse(), Ok(board_of(&sample)), "{text:?}");
            }
        }
    }

    /// With a line end after it, as `println!` leaves it, a few such texts could as well have been typed with labels.
    #[test]
    fn printed_lines_open_whole_or_by_the_exact_reader() {
        for sample in BOARDS.iter().flat_map(|file| from_str::<Vec<Value>>(file).unwrap()) {
            let text = format!("{}\n", sample["rows"].as_str().unwrap());
            let opened = text.parse().or_else(|error: ReadError| {
                assert!(matches!(error.kind(), ReadErrorKind::Ambiguous(_)), "{text:?}: {error}");
                BoardReader::new().exact().parse(&text)
            });
            assert_eq!(opened, Ok(board_of(&sample)), "{text:?}");
        }
    }

    #[test]
    fn boards_of_numbers_and_long_tiles_open_with_a_line_end() {
        for text in ["1 + 2\n3 + 4\n", "a 1\nb 2\n", "a b c\n1 2 3\n", "ing a\nest b\n", "qu,\ning,\n"] {
            assert_eq!(text.parse(), Ok(BoardReader::new().exact().parse(text).unwrap()), "{text:?}");
        }
    }

    #[test]
    fn a_seed_rolls_the_same_board() {
        for sample in from_str::<Vec<Value>>(include_str!("stored/0.1.0-rolls.json")).unwrap() {
            let words: Vec<String> = from_value(sample["words"].clone()).unwrap();
            let folding = if sample["strip_accents"] == true { Folding::new().strip_accents() } else { Folding::new() };
            let solver = Solver::new(&Dictionary::builder().folding(folding).build(words).unwrap());
            let rolled = Generator::new(&solver, Shape::new(5, 5).unwrap()).generate(sample["seed"].as_u64().unwrap());
            assert_eq!(rolled.unwrap().board().to_string(), sample["board"]);
        }
    }
}

#[cfg(feature = "serde")]
mod serde_forms {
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
}
