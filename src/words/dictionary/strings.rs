//! Compact storage for the text of a dictionary's words.

use crate::trie::{Spans, TrieError};

/// A list of strings, stored end to end in one allocation.
#[derive(Debug, Default)]
pub(super) struct StringList {
    pub(super) text: String,
    /// Where each string lies in `text`.
    pub(super) spans: Spans,
}

impl StringList {
    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        &self.text[self.spans.get(index)]
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) -> Result<(), TrieError> {
        self.text.push_str(text);
        self.end_string()
    }

    /// Makes a string of what has been appended to `text` since the last one ended.
    #[inline]
    pub(super) fn end_string(&mut self) -> Result<(), TrieError> {
        TrieError::check_size(self.text.len())?;
        self.spans.push(self.text.len());
        Ok(())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.text.shrink_to_fit();
        self.spans.shrink_to_fit();
    }
}

/// The words as the list spelled them, such as `Paris` for the folded `paris`. Most words are spelled only as they fold,
/// and take no room here.
#[derive(Debug, Default)]
pub(super) struct Spellings {
    /// For each of `texts`, the index of its word. They are in ascending order.
    pub(super) words: Vec<u32>,
    pub(super) texts: StringList,
}

impl Spellings {
    #[inline]
    pub(super) fn push(&mut self, word: usize, text: &str) -> Result<(), TrieError> {
        self.words.push(word as u32);
        self.texts.push(text)
    }

    /// The spellings of the word with this index.
    pub(super) fn of(&self, word: usize) -> impl ExactSizeIterator<Item = &str> + Clone {
        let first = self.words.partition_point(|&other| (other as usize) < word);
        let count = self.words[first..].iter().take_while(|&&other| other as usize == word).count();
        (first..first + count).map(|index| self.texts.get(index))
    }
}
