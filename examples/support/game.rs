//! The options that every word game has: the rules of a path, and how letters and boards are read.

use std::io::Read;
use std::path::Path;

use clap::{Args, ValueEnum};
use gridseek::words::{
    Board, BoardReader, BoardSvg, Dictionary, DictionaryBuilder, Encoding, Folding, LetterCase, ReadError,
    ReadErrorKind,
};
use gridseek::{Eight, Four, Hex, Neighbourhood, Offset, Offsets, Pos, Rules, Wrap};

use super::arguments::{BudgetOptions, parse_pos};
use super::exit::{Failure, note};
use super::input::{Source, read_all};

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

#[derive(Clone, Debug)]
struct Replacement {
    letter: char,
    text: String,
}

#[derive(Debug, Args)]
pub(crate) struct GameOptions {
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
    /// If not empty, the only steps allowed, in place of `neighbours`. `generate --directions` sets it.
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
    pub(crate) limits: BudgetOptions,
}

fn parse_replacement(text: &str) -> Result<Replacement, Failure> {
    let mut characters = text.chars();
    let (Some(letter), Some('=')) = (characters.next(), characters.next()) else {
        return Err("expected one letter, = and its text, such as ä=ae".into());
    };
    Ok(Replacement { letter, text: characters.collect() })
}

impl GameOptions {
    pub(crate) fn rules(&self) -> Rules<'static> {
        let mut rules = match self.neighbours {
            _ if !self.moves.is_empty() => self.base_rules(Offsets::new(self.moves.iter().copied())),
            Neighbours::Four => self.base_rules(Four),
            Neighbours::Eight => self.base_rules(Eight),
            Neighbours::Hex => self.base_rules(Hex),
        };
        if self.straight {
            rules = rules.straight();
        }
        if self.no_crossing {
            rules = rules.no_crossing();
        }
        if !self.start.is_empty() {
            rules = rules.starts(&self.start);
        }
        if !self.end.is_empty() {
            rules = rules.ends(&self.end);
        }
        rules.reuse(match self.reuse {
            Reuse::Never => gridseek::Reuse::Never,
            Reuse::Revisit => gridseek::Reuse::Revisit,
            Reuse::Stay => gridseek::Reuse::Stay,
        })
    }

    fn base_rules(&self, neighbourhood: impl Neighbourhood + Send + Sync + 'static) -> Rules<'static> {
        if self.wrap { Rules::new(Wrap::new(neighbourhood)) } else { Rules::new(neighbourhood) }
    }

    pub(crate) fn folding(&self) -> Folding {
        let mut folding = if self.turkish { Folding::new().turkish() } else { Folding::new() };
        for Replacement { letter, text } in &self.replace {
            folding = folding.replace(*letter, text);
        }
        if self.strip_accents { folding.strip_accents().keep(&self.keep) } else { folding }
    }

    pub(crate) fn svg<'b>(&self, board: &'b Board) -> BoardSvg<'b> {
        let svg = board.svg().case(if self.turkish { LetterCase::TurkishCapitals } else { LetterCase::Capitals });
        if self.neighbours == Neighbours::Hex { svg.staggered() } else { svg }
    }

    pub(crate) fn board_reader(&self) -> BoardReader {
        let reader = if self.qu { BoardReader::new().q_as_qu() } else { BoardReader::new() };
        if self.exact { reader.exact() } else { reader }
    }

    /// `argument` is `-` for standard input, the name of a file, or the board itself.
    pub(crate) fn read_board(&self, argument: &str) -> Result<Board, Failure> {
        match Source::named_by(argument) {
            Some(source) => {
                self.read(source, "--exact", |bytes, encoding| self.board_reader().encoding(encoding).read(bytes))
            }
            None => Ok(self.board_reader().parse(argument)?),
        }
    }

    /// Reads a word list, and says on standard error how many words were kept and skipped.
    pub(crate) fn read_list(&self, path: &Path, builder: DictionaryBuilder<'_>) -> Result<Dictionary, Failure> {
        let source = Source::File(path);
        let builder = builder.folding(self.folding());
        let list =
            self.read(source, "--column and --layout", |bytes, encoding| builder.encoding(encoding).read(bytes))?;
        note(format_args!("{source}: {}", list.report()));
        Ok(list)
    }

    /// Gives `read` the bytes and their encoding. An error about ambiguous text points to `helpful_options`.
    fn read<T>(
        &self,
        source: Source<'_>,
        helpful_options: &str,
        read: impl FnOnce(&mut dyn Read, Encoding) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        source.read(|source| {
            let result = match self.encoding {
                // One option serves both the list and the board, and either may be in UTF-8.
                Some(named) => {
                    let bytes = read_all(source)?;
                    // UTF-16 can be valid UTF-8 too, but has zero bytes.
                    let is_utf8 = str::from_utf8(&bytes).is_ok() && !bytes.contains(&0);
                    read(&mut &bytes[..], if is_utf8 { Encoding::UTF_8 } else { named })
                }
                None => read(source, Encoding::UTF_8),
            };
            result.map_err(|error| match error.kind() {
                ReadErrorKind::Undecodable(_) | ReadErrorKind::Binary => format!("{error} (see --encoding)").into(),
                ReadErrorKind::Ambiguous(_) | ReadErrorKind::FewWords { .. } => {
                    format!("{error} (see {helpful_options})").into()
                }
                _ => error.into(),
            })
        })
    }
}
