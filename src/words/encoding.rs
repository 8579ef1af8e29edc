use std::fmt;

/// A text encoding.
///
/// ```
/// use gridseek::words::{Dictionary, Encoding};
///
/// let polish = Encoding::named("iso-8859-2").expect("a known label");
/// let dictionary = Dictionary::builder().encoding(polish).read(&b"\xb3\xb1ka\n"[..])?;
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

    /// What a byte order mark or a pattern of zero bytes shows, at the start of a text.
    pub(super) fn sniff(start: &[u8]) -> Option<Self> {
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(start) {
            return Some(Self(encoding));
        }
        // UTF-16 with no mark: line ends, or all the letters, have a zero on one side only.
        let units = start[..start.len().min(1024)].as_chunks::<2>().0;
        let fits = |unit: fn([u8; 2]) -> u16| {
            let units = || units.iter().map(|&bytes| unit(bytes));
            let is_control = |unit: u16| unit < 0x20 && !matches!(unit, 9 | 10 | 13 | 0x1a);
            let has_ascii = units().any(|unit| matches!(unit, 10 | 13)) || units().all(|unit| unit < 0x100);
            units().len() > 1 && has_ascii && !units().any(is_control)
        };
        let little = fits(u16::from_le_bytes).then_some(Self(encoding_rs::UTF_16LE));
        little.or_else(|| fits(u16::from_be_bytes).then_some(Self(encoding_rs::UTF_16BE)))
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
