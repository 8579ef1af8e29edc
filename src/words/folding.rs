use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, OnceLock};

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Which differences between letters are ignored, alike on the board, in the list and in a query.
///
/// By default those are case (Unicode case folding, so `ß` is `ss`), composed against decomposed
/// accents (NFC), and zero-width joiners and non-joiners. A letter is a grapheme of the folded text.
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

/// Marks that show nothing and are not folded away, so that text with one would silently match nothing.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The graphemes of `text`, with a short cut for the common alphabets.
#[inline]
pub(super) fn letters(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut characters = rest.chars();
        let first = characters.next()?;
        let is_alone = stands_alone(first) && characters.next().is_none_or(stands_alone);
        let letter;
        (letter, rest) = rest.split_at(if is_alone { first.len_utf8() } else { rest.graphemes(true).next()?.len() });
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

    /// Drops the accents of Latin and Greek letters, Cyrillic stress marks, and Hebrew and Arabic
    /// vowel points. Marks that make another letter stay, as in `й` and `ば`, and so do strokes, as
    /// in `ø` and `ł`: [`replace`](Self::replace) those if you wish.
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

    /// The folded form of `text`. Two texts are the same word if their folded forms are equal.
    #[must_use]
    pub fn fold(&self, text: &str) -> String {
        let mut folded = String::new();
        self.fold_onto(text, &mut folded);
        folded
    }

    /// Whether ASCII folds to its lower case and no further.
    #[inline]
    pub(super) fn is_plain_for_ascii(&self) -> bool {
        !self.options.turkish && self.options.replacements.is_empty()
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
        if !self.options.strips_accents && self.options.replacements.is_empty() {
            return folded.extend(self.options.fold_case(text));
        }
        let tables = self.tables();
        let caseless: String = self.options.fold_case(text).collect();
        let replaced: String =
            letters(&caseless).map(|letter| tables.replacements.get(letter).map_or(letter, String::as_str)).collect();
        let mut stripped = String::new();
        for letter in letters(&replaced) {
            if self.options.strips_accents && !tables.kept.contains(letter) {
                strip(letter, &mut stripped);
            } else {
                stripped.push_str(letter);
            }
        }
        folded.extend(stripped.nfc());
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
        let turkish = self.turkish;
        let pair_dots = move |character| match character {
            'I' if turkish => 'ı',
            'İ' if turkish => 'i',
            other => other,
        };
        text.chars().filter(|&character| !is_joiner(character)).nfc().map(pair_dots).nfd().default_case_fold().nfc()
    }
}

fn strip(letter: &str, stripped: &mut String) {
    let is_latin_or_greek = |base| matches!(base, 'a'..='\u{2af}' | '\u{370}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}');
    let is_accent = |mark| matches!(mark, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}');
    // Stress marks, and Hebrew and Arabic points. Composed letters never hold these.
    let is_point = |mark| matches!(mark, '\u{300}' | '\u{301}' | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c7}' | '\u{64b}'..='\u{652}' | '\u{670}');
    let mut characters = letter.chars();
    match characters.next() {
        Some(base) if is_latin_or_greek(base) => stripped.extend(letter.nfd().filter(|&mark| !is_accent(mark))),
        base => stripped.extend(base.into_iter().chain(characters.filter(|&mark| !is_point(mark)))),
    }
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
