//! Folds the words of a list as they are added, then sorts them and merges those that fold alike.

use std::collections::HashSet;

use super::strings::{Spellings, StringList};
use crate::bits::{ones, pack};
use crate::search::Limit;
use crate::trie::{Spans, TrieError, compare};
use crate::words::{Folding, Limits, ReadErrorKind};

/// The words of a list. They are in the list's order, repeats included, until [`Self::sort_and_merge`].
#[derive(Debug)]
pub(super) struct Entries {
    pub(super) folding: Folding,
    pub(super) limits: Limits,
    pub(super) folded: StringList,
    pub(super) spellings: Spellings,
    /// One for each word, or none at all.
    pub(super) values: Vec<u64>,
}

impl Entries {
    pub(super) fn new(folding: Folding, limits: Limits) -> Self {
        Self { folding, limits, folded: StringList::default(), spellings: Spellings::default(), values: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.folded.len()
    }

    /// Adds `word`. It is an error if it folds to nothing, or passes a limit.
    #[inline]
    pub(super) fn add(&mut self, word: &str) -> Result<(), ReadErrorKind> {
        let start = self.folded.text.len();
        self.limits.check(Limit::ListWords, self.len() + 1)?;
        // Unlike `all`, `fold` has no early exit, so it takes no branch for each byte.
        let is_already_folded = self.folding.only_lowercases_ascii()
            && word.len() <= self.limits.get(Limit::WordLength)
            && word.bytes().fold(true, |all, byte| all & byte.is_ascii_lowercase());
        if is_already_folded {
            self.folded.text.push_str(word);
        } else {
            self.folding.fold_word_onto(word, &mut self.folded.text, &self.limits)?;
        }
        let folded = &self.folded.text[start..];
        if folded.is_empty() {
            return Err(ReadErrorKind::EmptyWord);
        }
        if !is_already_folded && folded != word {
            self.spellings.push(self.folded.len(), word)?;
        }
        Ok(self.folded.end_string()?)
    }

    /// A fast path for the usual kind of list, three times as quick as calling [`Self::add`] for each line.
    ///
    /// If `text` holds only lower-case ASCII letters and line ends, and is too short to pass any limit, this adds each
    /// line that is not blank. Otherwise it adds nothing, and returns false.
    pub(super) fn try_add_lowercase_lines(&mut self, text: &str) -> bool {
        // The length of the text bounds both the length of a word and the number of words.
        let is_within_limits = text.len() <= self.limits.get(Limit::WordLength)
            && self.len() + text.len() <= self.limits.get(Limit::ListWords)
            && self.folded.text.len() + text.len() < Spans::MAX_BYTES;
        // With `|` and `fold` there is no early exit, so the compiler can vectorize the test.
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() | (byte == b'\n') | (byte == b'\r');
        let applies = is_within_limits
            && self.folding.only_lowercases_ascii()
            && text.bytes().fold(true, |all, byte| all & is_allowed(byte));
        if applies {
            self.add_lowercase_lines(text.as_bytes());
        }
        applies
    }

    /// Finds the line ends 64 bytes at a time, as the set bits of a mask, and copies the words between them.
    fn add_lowercase_lines(&mut self, bytes: &[u8]) {
        // A copy of fixed size is one vector move, with no branch on the word's length. The next word overwrites the excess.
        const COPY_SIZE: usize = 16;
        let mut letters = vec![0; bytes.len() + COPY_SIZE];
        let mut letter_count = 0;
        let mut start = 0;
        for chunk_start in (0..=bytes.len()).step_by(64) {
            // Bytes past the end of the text count as line ends, so that the last word is ended too.
            let mut is_line_end = [1; 64];
            for (flag, &byte) in is_line_end.iter_mut().zip(&bytes[chunk_start..]) {
                *flag = u8::from(byte < b'a');
            }
            for end in ones(pack(&is_line_end)).map(|bit| chunk_start + bit as usize) {
                if end > start {
                    let len = end - start;
                    match bytes[start..].first_chunk::<COPY_SIZE>().filter(|_| len <= COPY_SIZE) {
                        Some(padded) => letters[letter_count..][..COPY_SIZE].copy_from_slice(padded),
                        None => letters[letter_count..][..len].copy_from_slice(&bytes[start..end]),
                    }
                    letter_count += len;
                    self.folded.spans.push(self.folded.text.len() + letter_count);
                }
                start = end + 1;
            }
        }
        self.folded.text.push_str(str::from_utf8(&letters[..letter_count]).expect("it is ASCII"));
    }

    /// Whether [`Self::sort_and_merge`] would change nothing.
    pub(super) fn is_sorted_and_distinct(&self) -> bool {
        let bytes = self.folded.text.as_bytes();
        let spans = &self.folded.spans;
        (1..spans.len()).all(|index| compare(bytes, spans.get(index - 1), spans.get(index)).order.is_lt())
    }

    /// Sorts the words by their folded text. Those that fold alike become one word, with each of their distinct spellings
    /// in the list's order.
    pub(super) fn sort_and_merge(&mut self) -> Result<(), TrieError> {
        // By a word's index before sorting, the index of its spelling. The table is left empty if no word has one.
        const NO_SPELLING: u32 = u32::MAX;
        let mut spelling_indices = vec![NO_SPELLING; if self.spellings.words.is_empty() { 0 } else { self.len() }];
        for (spelling_index, &word) in (0..).zip(&self.spellings.words) {
            spelling_indices[word as usize] = spelling_index;
        }
        let spelling_of = |old_index: u32| {
            let spelling_index = spelling_indices.get(old_index as usize).filter(|&&index| index != NO_SPELLING)?;
            Some(self.spellings.texts.get(*spelling_index as usize))
        };

        let mut merged = StringList::default();
        merged.text.reserve(self.folded.text.len());
        let sorted = self.folded.spans.sorted_copy(self.folded.text.as_bytes());
        // Assigning the copy frees the unsorted words before the merged ones are written.
        self.folded =
            StringList { text: String::from_utf8(sorted.bytes).expect("each word is UTF-8"), spans: sorted.spans };

        let mut merged_spellings = Spellings::default();
        let mut merged_values = Vec::new();
        // One set does for all the words, since a spelling folds to only one of them.
        let mut seen_spellings = HashSet::new();
        let mut run_start = 0;
        while run_start < self.folded.len() {
            let word = self.folded.get(run_start);
            let repeats =
                (run_start + 1..self.folded.len()).take_while(|&index| self.folded.get(index) == word).count();
            let old_indices = &sorted.order[run_start..=run_start + repeats];
            run_start += old_indices.len();
            if old_indices.iter().any(|&old_index| spelling_of(old_index).is_some()) {
                for &old_index in old_indices {
                    let spelling = spelling_of(old_index).unwrap_or(word);
                    if repeats == 0 || seen_spellings.insert(spelling) {
                        merged_spellings.push(merged.len(), spelling)?;
                    }
                }
            }
            if !self.values.is_empty() {
                merged_values.extend(old_indices.iter().map(|&old_index| self.values[old_index as usize]).max());
            }
            merged.push(word)?;
        }
        self.folded = merged;
        self.spellings = merged_spellings;
        self.values = merged_values;
        Ok(())
    }
}
