use std::fmt;

/// A text encoding.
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

    /// What a byte order mark or the pattern of the bytes shows, at the start of a text.
    pub(super) fn sniff(start: &[u8]) -> Option<Self> {
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(start) {
            return Some(Self(encoding));
        }
        // UTF-16 with no mark: in the common alphabets, every other byte is one that text never has.
        // Only the first line is looked at, so the answer does not depend on how much has arrived.
        let first_line = start.iter().take(1024).take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        let units = start[..start.len().min(first_line.max(4))].as_chunks::<2>().0;
        let fits = |unit: fn([u8; 2]) -> u16| {
            units.len() > 1 && units.iter().all(|&bytes| matches!(unit(bytes), 9 | 10 | 13 | 0x20..0x700))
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
