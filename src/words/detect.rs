//! Decodes text that has no byte order mark and no named encoding.
//!
//! It is UTF-8 or one *legacy* encoding. The first line that is not ASCII settles which, with the help of the lines after it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{Encoding, ReadErrorKind};

/// Bytes past ASCII that are enough to tell legacy encodings apart.
const ENOUGH_EVIDENCE: usize = 1 << 13;
/// With fewer than this, text that could be Western is taken to be.
const SCANT_EVIDENCE: usize = 12;
/// With fewer than this, so is text whose accents are all of one of [`WESTERN_ACCENTS`].
const THIN_EVIDENCE: usize = 100;
/// Portuguese, French, Spanish, Italian and Catalan, and German and the Nordic languages.
const WESTERN_ACCENTS: [&str; 5] = ["áàâãçéêíóôõúü", "àâæçéèêëîïôœùûü", "áéíñóúü", "àçéèíïóòúùü", "äöüßåæøé"];

pub(super) fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn is_utf8(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok()
}

fn evidence(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
}

/// Whether [`settle`] would gain from more than these whole lines.
pub(super) fn wants_more(lines: &[u8]) -> bool {
    !is_utf8(lines) && evidence(lines) < ENOUGH_EVIDENCE
}

/// The encoding of a text that goes on with these whole lines, or `None` if they are ASCII. `fallback` is the legacy
/// encoding to assume.
pub(super) fn settle(lines: &[u8], fallback: Option<Encoding>) -> Option<Encoding> {
    if is_utf8(lines) {
        return (!lines.is_ascii()).then_some(Encoding::UTF_8);
    }
    let marked = || lines.split(ends_line).filter(|line| !line.is_ascii());
    let legacy = fallback.unwrap_or_else(|| guess_legacy(marked().filter(|line| !is_utf8(line))));
    // A line of legacy text may be UTF-8 by chance, as `RÓŻA` is in Latin-2.
    let is_chance =
        |line| 2 * marked().filter(|line| is_utf8(line)).count() <= marked().count() && is_legible(line, legacy);
    Some(if marked().next().is_some_and(|first| is_utf8(first) && !is_chance(first)) {
        Encoding::UTF_8
    } else {
        legacy
    })
}

fn guess_legacy<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Encoding {
    let (mut sample, mut seen) = (Vec::new(), 0);
    for line in lines {
        let start = &line[..line.len().min(16 * ENOUGH_EVIDENCE)];
        sample.extend(start.iter().chain(b"\n"));
        seen += evidence(start);
        if seen >= ENOUGH_EVIDENCE {
            break;
        }
    }
    let western = Encoding::WINDOWS_1252.0.decode_without_bom_handling(&sample).0.to_lowercase();
    let has_only = |accents: &&str| western.chars().all(|letter| letter.is_ascii() || accents.contains(letter));
    if could_be_western(&western)
        && (seen < SCANT_EVIDENCE || seen < THIN_EVIDENCE && WESTERN_ACCENTS.iter().any(has_only))
    {
        return Encoding::WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    Encoding(detector.guess(None, Utf8Detection::Deny))
}

/// Western words are mostly ASCII, and have no symbols among their letters.
pub(super) fn could_be_western(text: &str) -> bool {
    let accented = text.chars().filter(|letter| letter.is_alphabetic() && !letter.is_ascii()).count();
    let is_odd =
        |symbol: char| !symbol.is_ascii() && !symbol.is_alphabetic() && !"\u{a0}‘’“”–—…·•«»€×".contains(symbol);
    accented <= 1 + 2 * text.chars().filter(char::is_ascii_alphabetic).count() && !text.contains(is_odd)
}

/// Whether `line` reads as words in `legacy`. UTF-8 read that way has symbols, or capitals in mid-word: `bÃ¤r`.
fn is_legible(line: &[u8], legacy: Encoding) -> bool {
    let Some(text) = legacy.0.decode_without_bom_handling_and_without_replacement(line) else { return false };
    let turns_capital =
        |(before, letter): (char, char)| before.is_lowercase() && letter.is_uppercase() && !letter.is_ascii();
    // Windows-1252 has letters at both ends of many a UTF-8 pair, but no word has those pairs.
    legacy != Encoding::WINDOWS_1252
        && text.chars().all(|part| part.is_ascii() || part.is_alphabetic())
        && !text.chars().zip(text.chars().skip(1)).any(turns_capital)
}

/// Adds one `line` to `text`, if it is in the `settled` encoding.
pub(super) fn decode_line(line: &[u8], settled: Encoding, text: &mut String) -> Result<(), ReadErrorKind> {
    match str::from_utf8(line) {
        Ok(line) if settled == Encoding::UTF_8 || line.is_ascii() => text.push_str(line),
        Err(_) if settled == Encoding::UTF_8 => return Err(ReadErrorKind::MixedEncodings),
        Ok(_) if !is_legible(line, settled) => return Err(ReadErrorKind::MixedEncodings),
        _ => {
            let decoded = settled.0.decode_without_bom_handling_and_without_replacement(line);
            text.push_str(&decoded.ok_or(ReadErrorKind::Undecodable(settled))?);
        }
    }
    Ok(())
}
