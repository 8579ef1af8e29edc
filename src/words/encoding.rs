//! Text encodings: a wrapper that keeps `encoding_rs` out of the public API.

use std::fmt;

/// A text encoding.
///
/// Readers go by a byte order mark, or else by the encoding that you name, or else take UTF-8. They never guess.
///
/// ```
/// use gridseek::words::{Dictionary, Encoding};
///
/// let polish = Encoding::named("iso-8859-2").expect("a known label");
/// let dictionary =
///     Dictionary::builder().encoding(polish).read(&b"\xb3\xb1ka\n"[..])?;
/// assert!(dictionary.contains("łąka"));
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);
    /// Western European, a superset of Latin-1.
    pub const WINDOWS_1252: Self = Self(encoding_rs::WINDOWS_1252);

    /// The encoding with this label in the WHATWG Encoding Standard, such as `koi8-r` or `shift_jis`.
    pub fn named(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }
}

/// UTF-8.
impl Default for Encoding {
    fn default() -> Self {
        Self::UTF_8
    }
}

/// Prints the standard name.
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
