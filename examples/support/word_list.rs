//! The options that choose a word list, and the [`Solver`] for it.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use gridseek::words::{Dictionary, DictionaryBuilder, ListLayout, Solver};

use super::exit::Failure;
use super::game::GameOptions;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Layout {
    Lines,
    Definitions,
    Series,
    Json,
}

#[derive(Debug, Args)]
pub(crate) struct ListOptions {
    /// The word list [default: a bundled English one]
    #[arg(long, value_name = "FILE")]
    dict: Option<PathBuf>,
    /// How the list is laid out [default: whichever alone fits]
    #[arg(long, conflicts_with = "column")]
    layout: Option<Layout>,
    /// The column of the list that holds the words, from 1 [default: the one headed word, or the only one of words]
    #[arg(long, value_name = "N")]
    column: Option<NonZeroUsize>,
    /// Keep the list's phrases. Spaces, hyphens, apostrophes and full stops then take no cell
    #[arg(long)]
    phrases: bool,
    /// The fewest letters in a word
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_len: usize,
    /// The most letters in a word
    #[arg(long, value_name = "N")]
    max_len: Option<usize>,
}

impl ListOptions {
    pub(crate) fn is_bundled(&self) -> bool {
        self.dict.is_none()
    }

    /// A builder with the layout that the options name.
    pub(crate) fn builder(&self) -> DictionaryBuilder<'static> {
        let layout = match (self.layout, self.column) {
            (Some(Layout::Lines), _) => ListLayout::Lines,
            (Some(Layout::Definitions), _) => ListLayout::Definitions,
            (Some(Layout::Series), _) => ListLayout::Series,
            (Some(Layout::Json), _) => ListLayout::Json,
            (None, Some(column)) => ListLayout::Column(column.get() - 1),
            (None, None) => return Dictionary::builder(),
        };
        Dictionary::builder().layout(layout)
    }

    pub(crate) fn solver(&self, game: &GameOptions) -> Result<Solver<'static>, Failure> {
        let min_len = self.min_len;
        if let Some(max_len) = self.max_len
            && max_len < min_len
        {
            return Err(format!("--max-len {max_len} is below --min-len {min_len}, so no word could count").into());
        }
        let dictionary = match &self.dict {
            Some(path) if self.phrases => game.read_list(path, self.builder().keep_phrases())?,
            Some(path) => game.read_list(path, self.builder())?,
            None => Dictionary::builder().folding(game.folding()).parse(include_str!("../data/english.txt"))?,
        };
        let mut solver = Solver::new(&dictionary).rules(game.rules()).min_len(min_len);
        if let Some(max_len) = self.max_len {
            solver = solver.max_len(max_len);
        }
        Ok(solver)
    }
}
