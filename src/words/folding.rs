use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, OnceLock};

use caseless::Caseless;
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use unicode_segmentation::UnicodeSegmentation;

use super::Limits;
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Options {
    turkish: bool,
    strips_accents: bool,
    drops_separators: bool,
    /// See [`Folding::for_rolls`].
    is_for_rolls: bool,
    kept: String,
    replacements: Vec<(char, String)>,
}

/// The options, with their own letters folded.
struct Tables {
    kept: HashSet<String>,
    replacements: HashMap<String, String>,
    /// What each character that [`stands_alone`] folds to, if that is another such, or is several.
    alone: Vec<OnceLock<Option<Box<str>>>>,
}

/// Text is folded this much at a time where it may be vast: about 100 microseconds' work.
const PIECE_BYTES: usize = 1 << 12;
/// Nearly twice the longest emoji. Without it, one letter could have any number of marks.
const MOST_BYTES_PER_LETTER: usize = 64;

/// A word of more bytes is refused before any of it is folded.
pub(super) fn too_many_bytes(limits: &Limits) -> usize {
    limits.get(Limit::WordLength).saturating_mul(MOST_BYTES_PER_LETTER).max(PIECE_BYTES)
}

/// Latin, Greek and Cyrillic end here.
pub(super) const ALPHABETIC_END: usize = 0x530;

/// Whether a character is a letter by itself, and folds alike, whatever other such are beside it.
#[inline]
fn stands_alone(character: char) -> bool {
    matches!(character, ' '..='\u{2ff}' | '\u{370}'..='\u{482}' | '\u{48a}'..='\u{52f}')
}

pub(super) fn is_joiner(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}')
}

/// Arabic tatweel and its like in N'Ko and Mongolian, which only stretch the join between two letters.
pub(super) fn is_tatweel(character: char) -> bool {
    matches!(character, '\u{640}' | '\u{7fa}' | '\u{180a}')
}

/// Thai sara am and Lao am. Unicode puts them in the grapheme before, but word games give them a cell.
pub(super) const SARA_AM: [char; 2] = ['\u{e33}', '\u{eb3}'];

/// The graphemes of `text`, with a short cut for the common alphabets. Board text is cut into tiles by these.
#[inline]
pub(super) fn graphemes(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut characters = rest.chars();
        let first = characters.next()?;
        let is_alone = stands_alone(first) && characters.next().is_none_or(stands_alone);
        let grapheme;
        (grapheme, rest) = rest.split_at(if is_alone { first.len_utf8() } else { rest.graphemes(true).next()?.len() });
        Some(grapheme)
    })
}

/// The letters of a word: its graphemes, but with [`SARA_AM`] as a letter of its own.
#[inline]
pub(super) fn letters(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut graphemes = graphemes(text);
    let mut left_over = "";
    std::iter::from_fn(move || {
        let grapheme = if left_over.is_empty() { graphemes.next()? } else { left_over };
        // Most graphemes are too short to hold the three bytes of a sara am after another character.
        if grapheme.len() < 4 {
            left_over = "";
            return Some(grapheme);
        }
        let sara_am = grapheme.char_indices().skip(1).find(|(_, character)| SARA_AM.contains(character));
        let letter;
        (letter, left_over) = grapheme.split_at(sara_am.map_or(grapheme.len(), |(start, _)| start));
        Some(letter)
    })
}

impl Folding {
    /// The default folding.
    pub fn new() -> Self {
        Self::default()
    }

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

    /// So that a phrase is spelled by its letters alone.
    pub(super) fn dropping_separators(self) -> Self {
        self.changed(|options| options.drops_separators = true)
    }

    /// The folding that decides which tiles a plain roll draws from. Stored seeds depend on it, so it must never change:
    /// it keeps Hebrew final letters, tatweel, strokes and full stops.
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

    /// Whether ASCII letters fold to their lower case and no further.
    #[inline]
    pub(super) fn is_plain_for_ascii(&self) -> bool {
        !self.options.drops_separators && !self.options.turkish && self.options.replacements.is_empty()
    }

    #[inline]
    pub(super) fn fold_onto(&self, text: &str, folded: &mut String) {
        let start = folded.len();
        if self.is_plain_for_ascii() && text.is_ascii() {
            folded.push_str(text);
            folded[start..].make_ascii_lowercase();
        } else if self.fold_by_table(text, folded).is_none() {
            folded.truncate(start);
            self.fold_in_full(text, folded);
        }
    }

    /// [`Self::fold_onto`], for a word that may be vast. It stops soon past the limit on a word's length.
    #[inline]
    pub(super) fn fold_word_onto(&self, word: &str, folded: &mut String, limits: &Limits) -> Result<(), LimitError> {
        self.fold_word_while(word, folded, limits, |_| true)
    }

    /// [`Self::fold_word_onto`], which shows `goes_on` the size of each piece of a long word first, and ends at a no.
    #[inline]
    pub(super) fn fold_word_while(
        &self,
        word: &str,
        folded: &mut String,
        limits: &Limits,
        mut goes_on: impl FnMut(usize) -> bool,
    ) -> Result<(), LimitError> {
        let (start, most) = (folded.len(), limits.get(Limit::WordLength));
        if word.len() <= PIECE_BYTES {
            self.fold_onto(word, folded);
            let may_be_over = folded.len() - start > most;
            return if may_be_over {
                limits.check(Limit::WordLength, letters(&folded[start..]).count())
            } else {
                Ok(())
            };
        } else if word.len() > too_many_bytes(limits) {
            return limits.check(Limit::WordLength, most + 1);
        }
        let mut length = 0;
        for piece in pieces(word).take_while(|piece| goes_on(piece.len())) {
            let start = folded.len();
            self.fold_onto(piece, folded);
            length += letters(&folded[start..]).count();
            limits.check(Limit::WordLength, length)?;
        }
        Ok(())
    }

    fn fold_by_table(&self, text: &str, folded: &mut String) -> Option<()> {
        let tables = self.tables();
        for character in text.chars() {
            let fold = || {
                let mut alone = String::new();
                self.fold_in_full(character.encode_utf8(&mut [0; 4]), &mut alone);
                (stands_alone(character) && alone.chars().all(stands_alone)).then(|| alone.into())
            };
            match tables.alone.get(character as usize)?.get_or_init(fold).as_deref()? {
                byte if byte.len() == 1 => folded.push(char::from(byte.as_bytes()[0])),
                text => folded.push_str(text),
            }
        }
        Some(())
    }

    fn fold_in_full(&self, text: &str, folded: &mut String) {
        let finish = |character| if self.options.is_for_rolls { character } else { without_final_form(character) };
        if !self.options.strips_accents && self.options.replacements.is_empty() {
            return folded.extend(self.options.fold_case(text).map(finish));
        }
        let tables = self.tables();
        let caseless: String = self.options.fold_case(text).collect();
        let replacement = |letter: &str| {
            let of_usual_form = || tables.replacements.get(letter.parse().map(finish).ok()?.encode_utf8(&mut [0; 4]));
            tables.replacements.get(letter).or_else(of_usual_form)
        };
        let replaced: String =
            letters(&caseless).map(|letter| replacement(letter).map_or(letter, String::as_str)).collect();
        let mut stripped = String::new();
        for letter in letters(&replaced) {
            if self.options.strips_accents && !tables.kept.contains(letter) {
                self.options.strip(letter, &mut stripped);
            } else {
                stripped.push_str(letter);
            }
        }
        folded.extend(stripped.nfc().map(finish));
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| {
            let fold = |text: &str| self.options.fold_case(text).collect::<String>();
            let replacements = self.options.replacements.iter();
            Tables {
                kept: letters(&fold(&self.options.kept)).map(str::to_owned).collect(),
                replacements: replacements.map(|(letter, text)| (fold(&letter.to_string()), fold(text))).collect(),
                alone: vec![OnceLock::new(); ALPHABETIC_END],
            }
        })
    }
}

impl Options {
    fn fold_case<'a>(&self, text: &'a str) -> impl Iterator<Item = char> + use<'a> {
        let Self { turkish, drops_separators, is_for_rolls, .. } = *self;
        let is_dropped = move |character: char| match character {
            _ if is_tatweel(character) => !is_for_rolls,
            '.' if is_for_rolls => false,
            _ => is_joiner(character) || drops_separators && super::phrase::separates(character),
        };
        let pair_dots = move |character| match character {
            'I' if turkish => 'ı',
            'İ' if turkish => 'i',
            other => other,
        };
        text.chars()
            .filter(move |&character| !is_dropped(character))
            .nfc()
            .map(pair_dots)
            .nfd()
            .default_case_fold()
            .nfc()
    }

    fn strip(&self, letter: &str, stripped: &mut String) {
        let is_latin_or_greek =
            |base| matches!(base, 'a'..='\u{2af}' | '\u{370}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}');
        let is_accent =
            |mark| matches!(mark, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}');
        // Stress marks, and Hebrew and Arabic points. Composed letters never hold these.
        let is_point = |mark| matches!(mark, '\u{300}' | '\u{301}' | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c7}' | '\u{64b}'..='\u{652}' | '\u{670}');
        let mut characters = letter.chars();
        match characters.next() {
            Some(base) if is_latin_or_greek(base) => {
                let unaccented = letter.nfd().filter(|&mark| !is_accent(mark));
                stripped.extend(unaccented.map(|base| if self.is_for_rolls { base } else { without_stroke(base) }));
            }
            base => stripped.extend(base.into_iter().chain(characters.filter(|&mark| !is_point(mark)))),
        }
    }
}

/// Unicode does not decompose a stroke or a bar as it does an accent. `letter` is in lower case.
fn without_stroke(letter: char) -> char {
    match letter {
        'ⱥ' => 'a',
        'ƀ' => 'b',
        'ȼ' => 'c',
        'đ' => 'd',
        'ɇ' => 'e',
        'ǥ' => 'g',
        'ħ' => 'h',
        'ɨ' => 'i',
        'ɉ' => 'j',
        'ł' | 'ƚ' => 'l',
        'ø' | 'ɵ' => 'o',
        'ᵽ' => 'p',
        'ɍ' => 'r',
        'ŧ' | 'ⱦ' => 't',
        'ʉ' => 'u',
        'ɏ' => 'y',
        'ƶ' => 'z',
        other => other,
    }
}

/// Five Hebrew letters are written another way at the end of a word. Case folding sees to Greek sigma.
fn without_final_form(character: char) -> char {
    match character {
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        other => other,
    }
}

/// `text` in pieces of [`PIECE_BYTES`] or a little more, which fold alike apart and together.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let joins_nothing_before = |first: char| {
        canonical_combining_class(first) == 0 && is_nfc_quick(std::iter::once(first)) == IsNormalized::Yes
    };
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut len = 0;
        for letter in letters(rest) {
            if len >= PIECE_BYTES && letter.starts_with(joins_nothing_before) {
                break;
            }
            len += letter.len();
        }
        let piece;
        (piece, rest) = rest.split_at(len);
        (len > 0).then_some(piece)
    })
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
