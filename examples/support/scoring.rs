//! The options that say what words are worth.

use clap::Args;
use gridseek::words::{LengthTable, LetterValues, Solver};
use gridseek::{InputError, Pos, Shape};

use super::arguments::parse_pos;
use super::exit::Failure;

#[derive(Clone, Debug)]
struct LetterValue {
    letters: String,
    points: u64,
}

#[derive(Clone, Copy, Debug)]
struct Multiplier {
    cell: Pos,
    factor: u64,
}

#[derive(Clone, Copy, Debug)]
struct Bonus {
    length: u16,
    points: u64,
}

#[derive(Debug, Args)]
pub(crate) struct ScoringOptions {
    /// Up to this many cells of a word may stand for any letter
    #[arg(long, value_name = "K", default_value_t = 0)]
    swaps: usize,
    /// Score by letter values, such as aeio=1,nrst=2. Other letters are worth 1 [default: Boggle's points]
    #[arg(long, value_name = "LETTERS=N,...", value_delimiter = ',', value_parser = parse_letter_value)]
    values: Vec<LetterValue>,
    /// Multiply the letters on a cell, counted from 0, and score by letter values. May be repeated
    #[arg(long, value_name = "ROW,COL=N", value_parser = parse_multiplier)]
    letter_times: Vec<Multiplier>,
    /// Multiply the words through a cell, counted from 0, and score by letter values. May be repeated
    #[arg(long, value_name = "ROW,COL=N", value_parser = parse_multiplier)]
    word_times: Vec<Multiplier>,
    /// Add points, after the multipliers, to words of at least LEN letters. May be repeated
    #[arg(long, value_name = "LEN=POINTS", value_parser = parse_bonus)]
    bonus: Vec<Bonus>,
}

fn parse_letter_value(text: &str) -> Result<LetterValue, Failure> {
    let (letters, points) = text.rsplit_once('=').ok_or("expected letters and their value, such as aeio=1")?;
    Ok(LetterValue { letters: letters.trim().to_owned(), points: points.trim().parse()? })
}

fn parse_multiplier(text: &str) -> Result<Multiplier, Failure> {
    let (cell, factor) = text.split_once('=').ok_or("expected a cell and a factor, such as 1,2=3")?;
    Ok(Multiplier { cell: parse_pos(cell)?, factor: factor.trim().parse()? })
}

fn parse_bonus(text: &str) -> Result<Bonus, Failure> {
    let (length, points) = text.split_once('=').ok_or("expected a length and its points, such as 6=10")?;
    Ok(Bonus { length: length.trim().parse()?, points: points.trim().parse()? })
}

impl ScoringOptions {
    pub(crate) fn apply(&self, solver: Solver<'static>) -> Solver<'static> {
        let solver = solver.max_swaps(self.swaps);
        if self.values.is_empty() && self.multipliers().next().is_none() {
            return solver.scoring(self.with_bonuses(&LengthTable::boggle()));
        }
        let mut values = LetterValues::new(1).length_bonus(self.with_bonuses(&LengthTable::new([])));
        for LetterValue { letters, points } in &self.values {
            values = values.letters(letters, *points);
        }
        for &Multiplier { cell, factor } in &self.letter_times {
            values = values.letter_multiplier(cell, factor);
        }
        for &Multiplier { cell, factor } in &self.word_times {
            values = values.word_multiplier(cell, factor);
        }
        solver.scoring(values)
    }

    /// `base`, with each `--bonus` added to the lengths that earn it.
    fn with_bonuses(&self, base: &LengthTable) -> LengthTable {
        // A table's last entry stands for all longer words, and Boggle's points stop rising at eight letters.
        let longest = self.bonus.iter().map(|bonus| bonus.length).fold(8, u16::max);
        LengthTable::new((1..=longest).map(|length| {
            let earned = self.bonus.iter().filter(|bonus| bonus.length <= length);
            earned.map(|bonus| bonus.points).fold(base.points(length.into()), u64::saturating_add)
        }))
    }

    fn multipliers(&self) -> impl Iterator<Item = &Multiplier> {
        self.letter_times.iter().chain(&self.word_times)
    }

    /// Refuses a multiplier that is off a board of `shape`.
    pub(crate) fn check_multipliers(&self, shape: Shape) -> Result<(), InputError> {
        match self.multipliers().find(|multiplier| !shape.contains(multiplier.cell)) {
            Some(multiplier) => Err(InputError::OffGrid { pos: multiplier.cell, shape }),
            None => Ok(()),
        }
    }
}
