//! The options of the word games, and the library values that they stand for.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use gridseek::words::{
    Board, BoardReader, Dictionary, DictionaryBuilder, Encoding, Folding, ListLayout, ReadError, ReadErrorKind, Solver,
};
use gridseek::{Eight, Four, Hex, Neighbourhood, Offset, Offsets, Pos, Rules, Wrap};

use super::arguments::{Limits, parse_pos};
use super::exit::{Failure, note};
use super::input::{Source, is_utf8, read_all};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Neighbours {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    Hex,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Reuse {
    Never,
    Revisit,
    Stay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Svg,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Layout {
    Lines,
    Definitions,
    Series,
    Json,
}

#[derive(Clone, Debug)]
struct Replacement {
    letter: char,
    text: String,
}

#[derive(Debug, Args)]
pub(crate) struct Game {
    /// Which cells touch. In hex, rows 1, 3, 5… (from 0) sit half a cell to the right
    #[arg(long, default_value = "8")]
    pub(crate) neighbours: Neighbours,
    /// Opposite edges join
    #[arg(long)]
    wrap: bool,
    /// Whether a cell may be used again: after a move (revisit), or also twice running (stay)
    #[arg(long, default_value = "never")]
    reuse: Reuse,
    /// Every step keeps the first step's direction
    #[arg(long)]
    pub(crate) straight: bool,
    /// No two diagonal steps cross in one 2x2 block
    #[arg(long)]
    no_crossing: bool,
    /// In place of the neighbours, if there are any.
    #[arg(skip)]
    pub(crate) moves: Vec<Offset>,
    /// Words start on this cell, counted from 0. May be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = parse_pos)]
    start: Vec<Pos>,
    /// Words end on this cell, counted from 0. May be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = parse_pos)]
    end: Vec<Pos>,
    /// A tile q means qu
    #[arg(long)]
    pub(crate) qu: bool,
    /// Ignore accents
    #[arg(long)]
    strip_accents: bool,
    /// Letters that --strip-accents leaves alone
    #[arg(long, value_name = "LETTERS", default_value = "", hide_default_value = true)]
    keep: String,
    /// Pair I with ı, and İ with i
    #[arg(long)]
    turkish: bool,
    /// Read a letter as other text, such as ä=ae. May be repeated
    #[arg(long, value_name = "LETTER=TEXT", value_parser = parse_replacement)]
    replace: Vec<Replacement>,
    /// The encoding of files that are not UTF-8 and have no byte order mark, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = |name: &str| Encoding::named(name).ok_or("no encoding has this name"))]
    pub(crate) encoding: Option<Encoding>,
    /// Take every line of a board for a row of tiles: no title, size or other decoration
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Debug, Args)]
pub(crate) struct List {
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

fn parse_replacement(text: &str) -> Result<Replacement, Failure> {
    let mut characters = text.chars();
    let parts = characters.next().zip(characters.as_str().strip_prefix('='));
    let (letter, text) = parts.ok_or("expected one letter, = and its text, such as ä=ae")?;
    Ok(Replacement { letter, text: text.to_owned() })
}

impl Game {
    pub(crate) fn rules(&self) -> Rules<'static> {
        let mut rules = match self.neighbours {
            _ if !self.moves.is_empty() => self.on(Offsets::new(self.moves.clone())),
            Neighbours::Four => self.on(Four),
            Neighbours::Eight => self.on(Eight),
            Neighbours::Hex => self.on(Hex),
        };
        if self.straight {
            rules = rules.straight();
        }
        if self.no_crossing {
            rules = rules.no_crossing();
        }
        if !self.start.is_empty() {
            rules = rules.starts(self.start.clone());
        }
        if !self.end.is_empty() {
            rules = rules.ends(self.end.clone());
        }
        rules.reuse(match self.reuse {
            Reuse::Never => gridseek::Reuse::Never,
            Reuse::Revisit => gridseek::Reuse::Revisit,
            Reuse::Stay => gridseek::Reuse::Stay,
        })
    }

    fn on(&self, neighbourhood: impl Neighbourhood + Send + Sync + 'static) -> Rules<'static> {
        if self.wrap { Rules::new(Wrap::new(neighbourhood)) } else { Rules::new(neighbourhood) }
    }

    pub(crate) fn folding(&self) -> Folding {
        let folding = if self.turkish { Folding::new().turkish() } else { Folding::new() };
        let folding = self.replace.iter().fold(folding, |folding, each| folding.replace(each.letter, &each.text));
        if self.strip_accents { folding.strip_accents().keep(&self.keep) } else { folding }
    }

    pub(crate) fn reader(&self) -> BoardReader {
        let reader = if self.qu { BoardReader::new().q_as_qu() } else { BoardReader::new() };
        if self.exact { reader.exact() } else { reader }
    }

    /// `argument` is `-` for standard input, the name of a file, or the board itself.
    pub(crate) fn board(&self, argument: &str) -> Result<Board, Failure> {
        match Source::of(argument) {
            Some(source) => {
                self.read(source, "--exact", |bytes, encoding| self.reader().encoding(encoding).read(bytes))
            }
            None => Ok(self.reader().parse(argument)?),
        }
    }

    /// Reads a word list, and notes what was made of it.
    pub(crate) fn list(&self, path: &Path, builder: DictionaryBuilder<'_>) -> Result<Dictionary, Failure> {
        let source = Source::File(path);
        let builder = builder.folding(self.folding());
        let list =
            self.read(source, "--column and --layout", |bytes, encoding| builder.encoding(encoding).read(bytes))?;
        note(format_args!("{source}: {}", list.report()));
        Ok(list)
    }

    /// Gives `read` the bytes and their encoding. `choices` are the options that settle an ambiguous text.
    fn read<T>(
        &self,
        source: Source<'_>,
        choices: &str,
        read: impl FnOnce(&mut dyn Read, Encoding) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        source.read(|source| {
            let result = match self.encoding {
                // One option serves both the list and the board, and either may be in UTF-8.
                Some(named) => {
                    let bytes = read_all(source)?;
                    read(&mut &bytes[..], if is_utf8(&bytes) { Encoding::UTF_8 } else { named })
                }
                None => read(source, Encoding::UTF_8),
            };
            result.map_err(|error| match error.kind() {
                ReadErrorKind::Undecodable(_) | ReadErrorKind::Binary => format!("{error} (see --encoding)").into(),
                ReadErrorKind::Ambiguous(_) | ReadErrorKind::FewWords { .. } => {
                    format!("{error} (see {choices})").into()
                }
                _ => error.into(),
            })
        })
    }
}

impl List {
    pub(crate) fn is_bundled(&self) -> bool {
        self.dict.is_none()
    }

    /// A builder with the layout that the options name.
    pub(crate) fn builder(&self) -> DictionaryBuilder<'static> {
        let named = self.layout.map(|layout| match layout {
            Layout::Lines => ListLayout::Lines,
            Layout::Definitions => ListLayout::Definitions,
            Layout::Series => ListLayout::Series,
            Layout::Json => ListLayout::Json,
        });
        let named = named.or(self.column.map(|column| ListLayout::Column(column.get() - 1)));
        named.into_iter().fold(Dictionary::builder(), DictionaryBuilder::layout)
    }

    pub(crate) fn solver(&self, game: &Game) -> Result<Solver<'static>, Failure> {
        if let Some(max_len) = self.max_len.filter(|&max_len| max_len < self.min_len) {
            return Err(
                format!("--max-len {max_len} is below --min-len {}, so no word could count", self.min_len).into()
            );
        }
        let dictionary = match &self.dict {
            Some(path) if self.phrases => game.list(path, self.builder().keep_phrases())?,
            Some(path) => game.list(path, self.builder())?,
            None => Dictionary::builder().folding(game.folding()).parse(include_str!("../data/english.txt"))?,
        };
        let solver = Solver::new(&dictionary).rules(game.rules()).min_len(self.min_len);
        Ok(self.max_len.into_iter().fold(solver, Solver::max_len))
    }
}
