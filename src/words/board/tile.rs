//! A tile: the validated text on one cell of a board, stored inline if it is short.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::compile::Placement;
use crate::text::{controls_terminal, excerpt, is_invisible, quoted};
use crate::words::segmentation::is_joiner;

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

/// The most bytes that are stored with no allocation. With the length and the enum's tag, they make a tile 16 bytes.
const INLINE_BYTES: usize = 14;
/// The longest tile. A search step takes time in proportion to the size of its tile, so this bounds the time between two
/// checks of a budget.
pub(super) const MAX_BYTES: usize = 256;

/// A small-string optimization. Scoring a board takes about a microsecond, so parsing one cannot afford to allocate.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Text {
    /// The bytes past `len` are 0, so that the derived comparison and hash are right.
    Inline { len: u8, bytes: [u8; INLINE_BYTES] },
    /// `Arc<str>` would be two words, and make every tile larger.
    Shared(Arc<String>),
}

/// One alternative of a tile. `a|o` has two sides, and most tiles have one.
#[derive(Clone, Copy, Debug)]
pub(in crate::words) struct Side<'a> {
    /// The text, without the `-` that gives its placement.
    pub(in crate::words) letters: &'a str,
    pub(in crate::words) placement: Placement,
    pub(in crate::words) is_only_side: bool,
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
        let mut bytes = [0; INLINE_BYTES];
        bytes[0] = byte;
        Self(Text::Inline { len: 1, bytes })
    }

    /// The tile for an ASCII letter. If the letter is `takes_u`, in either case, a `u` is added. That is `Some(b'q')` or
    /// `None`.
    #[inline]
    pub(super) fn from_letter(byte: u8, takes_u: Option<u8>) -> Self {
        // Branch-free, since a `q` comes at random: the `u` is multiplied by 0 or 1. Setting bit 0x20 gives the lower case.
        let u_count = u8::from(Some(byte | 0x20) == takes_u);
        let mut bytes = [0; INLINE_BYTES];
        bytes[0] = byte;
        bytes[1] = b'u' * u_count;
        Self(Text::Inline { len: 1 + u_count, bytes })
    }

    /// `text` must have passed [`validate`].
    fn from_valid(text: &str) -> Self {
        let mut bytes = [0; INLINE_BYTES];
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

    /// The alternatives between the bars of `a|o`. A hole or a wildcard has its one character as its side.
    #[inline]
    pub(in crate::words) fn sides(&self) -> impl Iterator<Item = Side<'_>> {
        sides(self.as_str())
    }

    /// The tile with each side that is a lone `q` made `qu`, unless that makes it too large.
    #[inline]
    pub(in crate::words) fn with_qu(self) -> Result<Self, TileError> {
        match self.ascii() {
            q @ (b'q' | b'Q') => Ok(Self::from_letter(q, Some(b'q'))),
            0 if self.sides().any(|side| side.letters.eq_ignore_ascii_case("q")) => {
                add_u_to_sides(self.as_str()).parse()
            }
            _ => Ok(self),
        }
    }
}

/// Turns `q|-Q|a` into `qu|-Qu|a`.
fn add_u_to_sides(text: &str) -> String {
    let with_u = |side: &str| match side.trim_matches('-') {
        q @ ("q" | "Q") => side.replace(q, &format!("{q}u")),
        _ => side.to_owned(),
    };
    text.split('|').map(with_u).collect::<Vec<_>>().join("|")
}

#[inline]
fn sides(text: &str) -> impl Iterator<Item = Side<'_>> {
    // An array pattern compares characters in a simple loop, which is quicker on short text than the search for a `char`.
    text.split(['|']).map(|side| {
        let (letters, placement) = match (side.strip_suffix('-'), side.strip_prefix('-')) {
            (Some(letters), _) => (letters, Placement::First),
            (_, Some(letters)) => (letters, Placement::Last),
            _ => (side, Placement::Anywhere),
        };
        Side { letters, placement, is_only_side: side.len() == text.len() }
    })
}

/// Checks the text of any tile but a hole or a wildcard. The error is the reason to show the user.
fn validate(text: &str) -> Result<(), &'static str> {
    if text.len() > MAX_BYTES {
        return Err("it is over the limit of 256 bytes");
    }
    if text.is_empty() {
        return Err("it is empty; write `#` for a hole");
    }
    if matches!(text, "-" | "|") {
        return Err("`-` and `|` need letters; put spaces between all the tiles, as in `a|o de- t`");
    }
    text.chars().try_for_each(validate_character)?;
    for Side { letters, .. } in sides(text) {
        if letters.chars().all(is_joiner) {
            return Err("it has a side with no letters");
        }
        if letters.starts_with('-') || letters.ends_with('-') {
            return Err("it may have a `-` at one end only");
        }
    }
    Ok(())
}

fn validate_character(character: char) -> Result<(), &'static str> {
    match character {
        '/' | ',' | ';' | ':' | '"' | '`' => Err("it holds a separator or a quote"),
        '?' | '#' | '.' => Err("`?`, `#` and `.` stand only by themselves"),
        '[' | ']' | '{' | '}' => Err("brackets go only around rows of tiles, in pairs"),
        _ if is_invisible(character) => Err("it holds an invisible character"),
        _ if character.is_whitespace() => Err("it holds white space"),
        _ if controls_terminal(character) => Err("it holds a control character"),
        _ => Ok(()),
    }
}

impl FromStr for Tile {
    type Err = TileError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, TileError> {
        match text.as_bytes() {
            [b'#' | b'.'] => Ok(Self::HOLE),
            &[byte] if byte == b'?' || byte.is_ascii_alphanumeric() => Ok(Self::from_ascii(byte)),
            _ => match validate(text) {
                Ok(()) => Ok(Self::from_valid(text)),
                Err(reason) => Err(TileError { text: excerpt(text), reason }),
            },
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
