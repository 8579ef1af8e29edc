use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::compile::Placement;
use crate::text::{controls_terminal, excerpt, is_invisible, quoted};
use crate::words::folding::is_joiner;

/// What stands on one cell of a [`Board`](super::Board).
///
/// | Text | Meaning |
/// |---|---|
/// | `a`, `qu`, `l·l` | One letter or several |
/// | `a\|o` | Either side. There may be more than two, each of any length |
/// | `de-`, `-ed` | Only first, or only last, in a word. It may be the whole word |
/// | `?` | Any one letter |
/// | `#` or `.` | A hole |
///
/// A tile keeps its text as typed, up to 256 bytes. Case and accents are folded when it is searched.
///
/// ```
/// use gridseek::words::Tile;
///
/// assert_eq!("Qu".parse::<Tile>()?.as_str(), "Qu");
/// assert_eq!(".".parse::<Tile>()?, Tile::HOLE);
/// assert!("a|".parse::<Tile>().is_err());
/// # Ok::<(), gridseek::words::TileError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tile(Text);

const INLINE: usize = 14;
/// A step on to a tile takes time in proportion to its size, and a budget must stay prompt.
pub(super) const MAX_BYTES: usize = 256;

/// Parsing a board must not allocate, since scoring one takes a microsecond.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Text {
    Inline { len: u8, bytes: [u8; INLINE] },
    Shared(Arc<String>),
}

/// One reading of a tile that is neither a hole nor a wildcard.
#[derive(Clone, Copy, Debug)]
pub(in crate::words) struct Side<'a> {
    pub(in crate::words) letters: &'a str,
    pub(in crate::words) placement: Placement,
    /// The tile has no other side.
    pub(in crate::words) is_whole: bool,
}

/// Why some text is not a [`Tile`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a tile: {reason}", quoted(text))]
pub struct TileError {
    text: String,
    reason: &'static str,
}

impl Tile {
    /// A cell that no path may use.
    pub const HOLE: Self = Self::from_ascii(b'#');
    /// A tile that stands for any one letter.
    pub const WILDCARD: Self = Self::from_ascii(b'?');

    /// The tile is valid only if `byte` is a letter, a digit, `#` or `?`.
    #[inline]
    const fn from_ascii(byte: u8) -> Self {
        let mut bytes = [0; INLINE];
        bytes[0] = byte;
        Self(Text::Inline { len: 1, bytes })
    }

    /// The tile for an ASCII letter. `q`, in either case, gets a `u`, with no branch.
    #[inline]
    pub(super) fn from_letter(byte: u8, q: Option<u8>) -> Self {
        let (mut bytes, is_q) = ([0; INLINE], u8::from(Some(byte | 0x20) == q));
        (bytes[0], bytes[1]) = (byte, b'u' * is_q);
        Self(Text::Inline { len: 1 + is_q, bytes })
    }

    #[inline]
    fn from_valid(text: &str) -> Self {
        let mut bytes = [0; INLINE];
        let Some(start) = bytes.get_mut(..text.len()) else { return Self(Text::Shared(Arc::new(text.to_owned()))) };
        start.copy_from_slice(text.as_bytes());
        Self(Text::Inline { len: text.len() as u8, bytes })
    }

    /// The tile's text.
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Text::Inline { len, bytes } => {
                str::from_utf8(&bytes[..usize::from(*len)]).expect("it was copied from a str")
            }
            Text::Shared(text) => text,
        }
    }

    /// Whether it is [`Tile::HOLE`].
    pub fn is_hole(&self) -> bool {
        self.ascii() == b'#'
    }

    /// Whether it is [`Tile::WILDCARD`].
    pub fn is_wildcard(&self) -> bool {
        self.ascii() == b'?'
    }

    /// The text if it is one byte, else 0.
    #[inline]
    pub(in crate::words) fn ascii(&self) -> u8 {
        match self.0 {
            Text::Inline { len: 1, bytes } => bytes[0],
            _ => 0,
        }
    }

    /// The text if it is two ASCII letters.
    #[inline]
    pub(in crate::words) fn ascii_pair(&self) -> Option<[u8; 2]> {
        match self.0 {
            Text::Inline { len: 2, bytes } => {
                Some([bytes[0], bytes[1]]).filter(|pair| pair.iter().all(u8::is_ascii_alphabetic))
            }
            _ => None,
        }
    }

    #[inline]
    pub(in crate::words) fn sides(&self) -> impl Iterator<Item = Side<'_>> {
        sides(self.as_str())
    }

    /// The tile with each side that is a lone `q` made `qu`, unless that makes it too large.
    #[inline]
    pub(in crate::words) fn with_qu(self) -> Result<Self, TileError> {
        match self.ascii() {
            0 if self.sides().any(|side| side.letters.eq_ignore_ascii_case("q")) => {
                let mend = |side: &str| match side.trim_matches('-') {
                    q @ ("q" | "Q") => side.replace(q, &format!("{q}u")),
                    _ => side.to_owned(),
                };
                self.as_str().split('|').map(mend).collect::<Vec<_>>().join("|").parse()
            }
            q @ (b'q' | b'Q') => Ok(Self::from_letter(q, Some(b'q'))),
            _ => Ok(self),
        }
    }
}

#[inline]
fn sides(text: &str) -> impl Iterator<Item = Side<'_>> {
    text.split(['|']).map(|side| {
        let (letters, placement) = match (side.strip_suffix('-'), side.strip_prefix('-')) {
            (Some(letters), _) => (letters, Placement::First),
            (_, Some(letters)) => (letters, Placement::Last),
            _ => (side, Placement::Anywhere),
        };
        Side { letters, placement, is_whole: side.len() == text.len() }
    })
}

fn fault_in(text: &str) -> Option<&'static str> {
    let character_fault = |character: char| match character {
        '/' | ',' | ';' | ':' | '"' | '`' => Some("it holds a separator or a quote"),
        '?' | '#' | '.' => Some("`?`, `#` and `.` stand only by themselves"),
        '[' | ']' | '{' | '}' => Some("brackets go only around rows of tiles, in pairs"),
        _ if is_invisible(character) => Some("it holds an invisible character"),
        _ if character.is_whitespace() => Some("it holds white space"),
        _ => controls_terminal(character).then_some("it holds a control character"),
    };
    let side_fault = |side: Side<'_>| match side.letters {
        _ if text.is_empty() => Some("it is empty; write `#` for a hole"),
        _ if matches!(text, "-" | "|") => {
            Some("`-` and `|` need letters; put spaces between all the tiles, as in `a|o de- t`")
        }
        letters if letters.chars().all(is_joiner) => Some("it has a side with no letters"),
        letters if letters.starts_with('-') || letters.ends_with('-') => Some("it may have a `-` at one end only"),
        _ => None,
    };
    let size_fault = (text.len() > MAX_BYTES).then_some("it is over the limit of 256 bytes");
    size_fault.or_else(|| text.chars().find_map(character_fault)).or_else(|| sides(text).find_map(side_fault))
}

impl FromStr for Tile {
    type Err = TileError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, TileError> {
        match text.as_bytes() {
            [b'#' | b'.'] => Ok(Self::HOLE),
            &[byte] if byte == b'?' || byte.is_ascii_alphanumeric() => Ok(Self::from_ascii(byte)),
            _ => fault_in(text)
                .map_or_else(|| Ok(Self::from_valid(text)), |reason| Err(TileError { text: excerpt(text), reason })),
        }
    }
}

impl TryFrom<char> for Tile {
    type Error = TileError;

    fn try_from(character: char) -> Result<Self, TileError> {
        character.encode_utf8(&mut [0; 4]).parse()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tile").field(&self.as_str()).finish()
    }
}
