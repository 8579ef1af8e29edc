//! Folding: the normalization that makes two spellings of a word compare equal.
//!
//! There are three ways to fold a text, which give the same result. The first that applies is used:
//!
//! 1. ASCII is only put in lower case, unless an option affects it.
//! 2. Latin, Greek and Cyrillic with no combining marks are folded a character at a time, from a lazily filled table.
//! 3. Anything else goes through Unicode normalization and case folding, which are in [`options`].

mod options;

use std::fmt;
use std::sync::{Arc, OnceLock};

use options::{Options, with_nfc};
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, is_nfc_quick};

use super::Limits;
use super::letter_map::LetterMap;
use super::segmentation::letters;
use super::segmentation::{ALPHABETIC_END, is_standalone};
use crate::search::{Limit, LimitError};

/// Which differences between letters are ignored, alike on the board, in the list and in a query.
///
/// By default those are case (Unicode case folding, so `ß` is `ss`), composed against decomposed
/// accents (NFC), the final forms of Greek and Hebrew letters, zero-width joiners and non-joiners, and Arabic tatweel.
/// A letter is a grapheme of the folded text, but Thai `ำ` and Lao `ຳ` are letters of their own.
///
/// ```
/// use gridseek::words::Folding;
///
/// assert_eq!(Folding::new().fold("Maß"), "mass");
/// assert_eq!(Folding::new().strip_accents().keep("ñ").fold("Añádelo"), "añadelo");
/// assert_eq!(Folding::new().replace('ä', "ae").fold("BÄR"), "baer");
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Folding {
    options: Options,
    tables: Arc<OnceLock<Tables>>,
}

/// Look-up tables for one set of [`Options`]. They are made on first use, and shared by clones.
struct Tables {
    /// The case-folded letters that keep their accents. The numbers are unused.
    kept: LetterMap,
    /// For each case-folded letter that is replaced, an index into `replacements`.
    replacement_indices: LetterMap,
    replacements: Vec<String>,
    /// By code point, what that character folds to. It is `None` if the result could depend on the characters beside it,
    /// which is so unless the character and all that it folds to are [standalone](is_standalone).
    by_character: Vec<OnceLock<Option<Box<str>>>>,
}

/// A long word is folded this much at a time, with limits checked in between. It is about 100 microseconds' work.
const CHUNK_BYTES: usize = 1 << 12;
/// Nearly twice the longest emoji. Without such a limit, one letter could have any number of combining marks.
const MAX_BYTES_PER_LETTER: usize = 64;

/// A word of more bytes than this is refused before any of it is folded.
pub(super) fn max_word_bytes(limits: &Limits) -> usize {
    limits.get(Limit::WordLength).saturating_mul(MAX_BYTES_PER_LETTER).max(CHUNK_BYTES)
}

impl Folding {
    /// The default folding.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes the options, and drops the tables that were made for the old ones.
    fn changed(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        Self { tables: Arc::default(), ..self }
    }

    /// Pairs `I` with `ı` and `İ` with `i`, as Turkish and Azerbaijani do.
    pub fn turkish(self) -> Self {
        self.changed(|options| options.turkish = true)
    }

    /// Drops the accents of Latin and Greek letters, the strokes of letters such as `ø`, `ł` and `đ`, Cyrillic stress
    /// marks, and Hebrew and Arabic vowel points. Marks that make another letter stay, as in `й` and `ば`.
    pub fn strip_accents(self) -> Self {
        self.changed(|options| options.strips_accents = true)
    }

    /// Exempts these letters, in either case, from [`strip_accents`](Self::strip_accents).
    pub fn keep(self, letters: &str) -> Self {
        self.changed(|options| options.kept += letters)
    }

    /// Reads `letter`, in either case, as `text`, which may be several letters or none. This comes
    /// before accents are stripped. A tile that is left with no letters matches nothing.
    pub fn replace(self, letter: char, text: &str) -> Self {
        self.changed(|options| options.replacements.push((letter, text.to_owned())))
    }

    #[cfg(feature = "generate")]
    pub(super) fn is_turkish(&self) -> bool {
        self.fold("I") == "ı"
    }

    /// Also drops spaces, hyphens, apostrophes and full stops, so that a phrase is spelled by its letters alone.
    pub(super) fn dropping_separators(self) -> Self {
        self.changed(|options| options.drops_separators = true)
    }

    /// The variant that decides which letters a random board is drawn from. Stored seeds depend on it, so it must never
    /// change. Unlike the usual folding, it keeps Hebrew final letters, tatweel, strokes and full stops.
    pub(super) fn for_rolls(self) -> Self {
        self.changed(|options| options.is_for_rolls = true)
    }

    /// The folded form of `text`. Two texts are the same word if their folded forms are equal.
    #[must_use]
    pub fn fold(&self, text: &str) -> String {
        let mut folded = String::new();
        self.fold_onto(text, &mut folded);
        folded
    }

    /// Whether folding ASCII text only puts it in lower case.
    #[inline]
    pub(super) fn only_lowercases_ascii(&self) -> bool {
        !self.options.drops_separators && !self.options.turkish && self.options.replacements.is_empty()
    }

    /// Appends the folded form of `text` to `folded`.
    #[inline]
    pub(super) fn fold_onto(&self, text: &str, folded: &mut String) {
        let start = folded.len();
        if self.only_lowercases_ascii() && text.is_ascii() {
            folded.push_str(text);
            folded[start..].make_ascii_lowercase();
        } else if !self.try_fold_by_table(text, folded) {
            folded.truncate(start);
            self.fold_by_unicode_rules(text, folded);
        }
    }

    /// [`Self::fold_onto`], for a word of untrusted length. It gives up soon after passing the limit on a word's length.
    #[inline]
    pub(super) fn fold_word_onto(&self, word: &str, folded: &mut String, limits: &Limits) -> Result<(), LimitError> {
        self.fold_word_while(word, folded, limits, &mut |_| true)
    }

    /// [`Self::fold_word_onto`], but interruptible. Before each chunk of a long word, `should_continue` is given the chunk's
    /// size in bytes. If it returns false, the rest of the word is left out, with no error.
    #[inline]
    pub(super) fn fold_word_while(
        &self,
        word: &str,
        folded: &mut String,
        limits: &Limits,
        should_continue: &mut dyn FnMut(usize) -> bool,
    ) -> Result<(), LimitError> {
        if word.len() > CHUNK_BYTES {
            return self.fold_long_word(word, folded, limits, should_continue);
        }
        let start = folded.len();
        self.fold_onto(word, folded);
        // A letter is at least one byte, so letters need counting only if the bytes are over the limit.
        if folded.len() - start > limits.get(Limit::WordLength) {
            limits.check(Limit::WordLength, letter_count(&folded[start..]))?;
        }
        Ok(())
    }

    fn fold_long_word(
        &self,
        word: &str,
        folded: &mut String,
        limits: &Limits,
        should_continue: &mut dyn FnMut(usize) -> bool,
    ) -> Result<(), LimitError> {
        if word.len() > max_word_bytes(limits) {
            // The letters are never counted, so the error gives the least number that is over the limit.
            return limits.check(Limit::WordLength, limits.get(Limit::WordLength) + 1);
        }
        let mut length = 0;
        let mut rest = word;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = split_first_chunk(rest);
            if !should_continue(chunk.len()) {
                break;
            }
            let start = folded.len();
            self.fold_onto(chunk, folded);
            length += letter_count(&folded[start..]);
            limits.check(Limit::WordLength, length)?;
        }
        Ok(())
    }

    /// Returns false at the first character that the table cannot fold. The output so far is then left in `folded`.
    fn try_fold_by_table(&self, text: &str, folded: &mut String) -> bool {
        let table = &self.tables().by_character;
        for character in text.chars() {
            let Some(entry) = table.get(character as usize) else { return false };
            match entry.get_or_init(|| self.fold_standalone(character)).as_deref() {
                // Pushing one byte avoids a call to `memcpy`.
                Some(byte) if byte.len() == 1 => folded.push(char::from(byte.as_bytes()[0])),
                Some(text) => folded.push_str(text),
                None => return false,
            }
        }
        true
    }

    /// An entry of [`Tables::by_character`].
    fn fold_standalone(&self, character: char) -> Option<Box<str>> {
        let mut folded = String::new();
        self.fold_by_unicode_rules(character.encode_utf8(&mut [0; 4]), &mut folded);
        (is_standalone(character) && folded.chars().all(is_standalone)).then(|| folded.into())
    }

    /// Folds case, replaces letters, strips accents, and then replaces final forms.
    fn fold_by_unicode_rules(&self, text: &str, folded: &mut String) {
        let options = &self.options;
        let mut append = |characters: &mut dyn Iterator<Item = char>| {
            folded.extend(characters.map(|character| options.without_final_form(character)));
        };
        if !options.strips_accents && options.replacements.is_empty() {
            return options.with_folded_case(text, &mut append);
        }
        let tables = self.tables();
        let mut replaced = String::new();
        for letter in letters(&options.fold_case(text)) {
            replaced.push_str(self.replacement_for(letter).unwrap_or(letter));
        }
        let mut stripped = String::new();
        for letter in letters(&replaced) {
            if options.strips_accents && tables.kept.get(letter).is_none() {
                options.strip_accents_onto(letter, &mut stripped);
            } else {
                stripped.push_str(letter);
            }
        }
        with_nfc(&mut stripped.chars(), &mut append);
    }

    /// What replaces the case-folded `letter`. A final form with no replacement of its own takes that of its usual form.
    fn replacement_for(&self, letter: &str) -> Option<&str> {
        let tables = self.tables();
        let index = tables.replacement_indices.get(letter).or_else(|| {
            let usual_form = self.options.without_final_form(letter.parse().ok()?);
            tables.replacement_indices.get(usual_form.encode_utf8(&mut [0; 4]))
        })?;
        Some(&tables.replacements[index as usize])
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::new(&self.options))
    }
}

impl Tables {
    fn new(options: &Options) -> Self {
        let mut kept = LetterMap::default();
        for letter in letters(&options.fold_case(&options.kept)) {
            *kept.entry(letter) = 1;
        }
        let mut replacement_indices = LetterMap::default();
        let mut replacements = Vec::new();
        for (letter, text) in &options.replacements {
            *replacement_indices.entry(&options.fold_case(&letter.to_string())) = replacements.len() as u64;
            replacements.push(options.fold_case(text));
        }
        Self { kept, replacement_indices, replacements, by_character: vec![OnceLock::new(); ALPHABETIC_END] }
    }
}

fn letter_count(text: &str) -> usize {
    letters(text).count()
}

/// Splits off [`CHUNK_BYTES`] or a little more, at a point where folding the two parts gives the same as folding the whole.
fn split_first_chunk(text: &str) -> (&str, &str) {
    let cannot_combine_backward = |first: char| {
        canonical_combining_class(first) == 0 && is_nfc_quick(std::iter::once(first)) == IsNormalized::Yes
    };
    let mut len = 0;
    for letter in letters(text) {
        if len >= CHUNK_BYTES && letter.starts_with(cannot_combine_backward) {
            break;
        }
        len += letter.len();
    }
    text.split_at(len)
}

impl PartialEq for Folding {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tables, &other.tables) || self.options == other.options
    }
}

impl Eq for Folding {}

impl fmt::Debug for Folding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Folding").field(&self.options).finish()
    }
}
