//! Word lists: the [`Dictionary`] and its [`Word`]s.
//!
//! Loading is a pipeline. [`builder`] reads and decodes the input, [`list`] picks the words out of the text, [`collector`]
//! filters them, [`entries`] folds and sorts them, and [`index`] builds the alphabet and the trie.

mod builder;
mod collector;
mod entries;
mod index;
mod list;
mod report;
mod rolls;
mod strings;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

pub use builder::DictionaryBuilder;
pub use list::ListLayout;
pub use report::{LoadReport, SkipReason, Skipped};
use strings::{Spellings, StringList};

use super::alphabet::Alphabet;
use super::{Folding, Limits, ReadError};
use crate::engine::enumerate::TrieBounds;
use crate::search::SymbolBuffers;
use crate::trie::{EntryId, PackedTrie};

/// A list of words, folded and indexed for search.
///
/// It never changes once built. Clones share it, and threads read it with no locks. It takes about
/// 55 bytes for each English word.
///
/// ```
/// use gridseek::words::Dictionary;
///
/// let dictionary = Dictionary::from_words(["Maß", "Mass", "cat"])?;
/// let word = dictionary.get("MASS").expect("case is ignored");
/// assert_eq!(word.spellings().collect::<Vec<_>>(), ["Maß", "Mass"]);
/// assert_eq!((dictionary.len(), word.id().index(), word.length()), (2, 1, 4));
/// # Ok::<(), gridseek::words::ReadError>(())
/// ```
///
/// # Word list text
/// A list is in any order or case. A file is UTF-8, unless it has a byte order mark or you name its
/// [`Encoding`](super::Encoding). These layouts are read as they come:
///
/// - an entry on each line, perhaps after a bullet or a number;
/// - a table, if a column is headed `word`, or only one holds single words;
/// - words between commas, on one line or on lines of unequal length;
/// - a JSON array of strings.
///
/// Text that could be read in two ways, such as two columns of words, is an error that gives both. Name its
/// [`ListLayout`] to choose. Empty rows, `#` comments, repeats and headings are passed over. A phrase such as `art school`
/// is skipped whole, unless you [keep phrases](DictionaryBuilder::keep_phrases). The [`report`](Self::report) tells which
/// layout was read, and what was left out.
#[derive(Clone)]
pub struct Dictionary(Arc<Contents>);

struct Contents {
    alphabet: Alphabet,
    /// The folded words, sorted and distinct. A word's index here is its id, and its entry in the trie.
    folded: StringList,
    spellings: Spellings,
    /// By word. Empty unless a column of values was read.
    values: Vec<u64>,
    trie: PackedTrie,
    /// A cache for [`Solver::top`](super::Solver::top), which all the solvers of the whole list share.
    trie_bounds: Arc<TrieBounds>,
    limits: Limits,
    report: LoadReport,
    /// A cache for [`Dictionary::letters_to_roll`].
    letters_to_roll: OnceLock<Vec<(Box<str>, u64)>>,
}

/// A word's rank in its [`Dictionary`], in the order of the folded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub(super) EntryId);

impl WordId {
    /// The rank, from 0 and below [`Dictionary::len`], for looking up data of your own.
    pub const fn index(self) -> usize {
        self.0.index()
    }
}

/// A word of a [`Dictionary`]. It prints as the list first spells it.
#[derive(Clone, Copy)]
pub struct Word<'d> {
    contents: &'d Contents,
    id: WordId,
}

impl Dictionary {
    /// Sets the folding, a filter, the encoding, the layout or the limits before reading.
    pub fn builder<'f>() -> DictionaryBuilder<'f> {
        DictionaryBuilder::default()
    }

    /// A dictionary of `words`, each taken as given.
    ///
    /// # Errors
    /// If there are none, or one is empty, or a limit is passed.
    pub fn from_words(words: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, ReadError> {
        Self::builder().build(words)
    }

    /// Reads [word list text](Self#word-list-text). For a string, use `text.parse()`.
    ///
    /// # Errors
    /// If reading fails, the text is not a word list, or a limit is passed.
    pub fn from_reader(source: impl Read) -> Result<Self, ReadError> {
        Self::builder().read(source)
    }

    /// Reads a file of [word list text](Self#word-list-text).
    ///
    /// # Errors
    /// As for [`Self::from_reader`], naming the file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::builder().open(path)
    }

    /// The number of words, counting those that fold alike once.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.0.folded.len()
    }

    /// The word that `text` folds to, if it is listed.
    pub fn get(&self, text: &str) -> Option<Word<'_>> {
        let mut buffers = SymbolBuffers::default();
        self.folding().fold_word_onto(text, &mut buffers.folded, &self.0.limits).ok()?;
        let entry = self.0.trie.find(self.0.alphabet.spell_folded(&mut buffers).iter().copied().map(Some))?;
        Some(self.word_at(entry))
    }

    /// Whether `text` folds to a listed word.
    pub fn contains(&self, text: &str) -> bool {
        self.get(text).is_some()
    }

    /// The word with this id, or `None` if it is past the last. An id means nothing in another dictionary.
    pub fn word(&self, id: WordId) -> Option<Word<'_>> {
        (id.index() < self.len()).then(|| self.word_at(id.0))
    }

    /// Every word, in the order of their ids.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + ExactSizeIterator + Clone {
        (0..self.len() as u32).map(|index| self.word_at(EntryId(index)))
    }

    /// The folding that its words, and the boards solved with it, go through.
    pub fn folding(&self) -> &Folding {
        self.0.alphabet.folding()
    }

    /// How it was read, and what was skipped.
    pub fn report(&self) -> &LoadReport {
        &self.0.report
    }

    #[inline]
    pub(super) fn word_at(&self, entry: EntryId) -> Word<'_> {
        Word { contents: &self.0, id: WordId(entry) }
    }

    #[inline]
    pub(super) fn alphabet(&self) -> &Alphabet {
        &self.0.alphabet
    }

    #[inline]
    pub(super) fn trie(&self) -> &PackedTrie {
        &self.0.trie
    }

    pub(super) fn trie_bounds(&self) -> Arc<TrieBounds> {
        Arc::clone(&self.0.trie_bounds)
    }
}

/// Reads [word list text](Dictionary#word-list-text).
impl FromStr for Dictionary {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::builder().parse(text)
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dictionary").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<'d> Word<'d> {
    /// Its id in the dictionary.
    pub fn id(self) -> WordId {
        self.id
    }

    /// The list's first spelling of it.
    pub fn text(self) -> &'d str {
        self.spellings().next().unwrap_or_default()
    }

    /// Each of the list's spellings of it, in the list's order.
    pub fn spellings(self) -> impl Iterator<Item = &'d str> + Clone {
        let listed = self.contents.spellings.of(self.id.index());
        // No spelling is stored for a word that is only ever spelled as it folds.
        let folded = (listed.len() == 0).then(|| self.folded());
        listed.chain(folded)
    }

    /// Its folded form.
    pub fn folded(self) -> &'d str {
        self.contents.folded.get(self.id.index())
    }

    /// The number of letters in its folded form.
    pub fn length(self) -> usize {
        self.contents.trie.entry_len(self.id.0)
    }

    /// Its value in the list, if a [column of values](DictionaryBuilder::value_column) was read. Of the spellings that fold
    /// alike, it has the greatest.
    pub fn value(self) -> Option<u64> {
        self.contents.values.get(self.id.index()).copied()
    }

    pub(super) fn folding(self) -> &'d Folding {
        self.contents.alphabet.folding()
    }
}

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

impl fmt::Debug for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Word").field(&self.text()).finish()
    }
}

/// Words are equal if their folded forms are.
impl PartialEq for Word<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.folded() == other.folded()
    }
}

impl Eq for Word<'_> {}

impl Hash for Word<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded().hash(state);
    }
}
