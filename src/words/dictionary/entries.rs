//! A list's words while they are gathered, then sorted and merged.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::{Contents, Dictionary, LoadReport};
use crate::bits::{ones, pack};
use crate::search::Limit;
use crate::trie::{Codebook, PackedTrie, Spans, TrieError, compare};
use crate::words::alphabet::{Alphabet, LetterMap};
use crate::words::folding::letters;
use crate::words::{Folding, Limits, ReadErrorKind};

/// Many strings in one allocation.
#[derive(Debug, Default)]
pub(super) struct Texts {
    text: String,
    spans: Spans,
}

impl Texts {
    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        &self.text[self.spans.get(index)]
    }

    #[inline]
    fn push(&mut self, text: &str) -> Result<(), TrieError> {
        self.text.push_str(text);
        self.close()
    }

    #[inline]
    fn close(&mut self) -> Result<(), TrieError> {
        TrieError::check_size(self.text.len()).map(|()| self.spans.push(self.text.len()))
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn shrink_to_fit(&mut self) {
        self.text.shrink_to_fit();
        self.spans.shrink_to_fit();
    }
}

/// The spellings of the words that are not simply spelled as they fold.
#[derive(Debug, Default)]
pub(super) struct Spellings {
    /// Sorted: the word that each text belongs to.
    words: Vec<u32>,
    texts: Texts,
}

impl Spellings {
    #[inline]
    fn push(&mut self, word: usize, text: &str) -> Result<(), TrieError> {
        self.words.push(word as u32);
        self.texts.push(text)
    }

    /// Those of all the spellings, end to end.
    pub(super) fn characters(&self) -> impl Iterator<Item = char> {
        self.texts.text.chars()
    }

    pub(super) fn of(&self, word: usize) -> impl ExactSizeIterator<Item = &str> + Clone {
        let first = self.words.partition_point(|&other| (other as usize) < word);
        let count = self.words[first..].iter().take_while(|&&other| other as usize == word).count();
        (first..first + count).map(|index| self.texts.get(index))
    }
}

#[derive(Debug)]
pub(super) struct Entries {
    folding: Folding,
    limits: Limits,
    folded: Texts,
    spellings: Spellings,
}

impl Entries {
    pub(super) fn new(folding: Folding, limits: Limits) -> Self {
        Self { folding, limits, folded: Texts::default(), spellings: Spellings::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.folded.len()
    }

    /// Adds `word`, unless it folds to nothing.
    #[inline]
    pub(super) fn add(&mut self, word: &str) -> Result<(), ReadErrorKind> {
        let start = self.folded.text.len();
        self.limits.check(Limit::ListWords, self.len() + 1)?;
        let is_folded = self.folding.is_plain_for_ascii()
            && word.len() <= self.limits.get(Limit::WordLength)
            && word.bytes().fold(true, |all, byte| all & byte.is_ascii_lowercase());
        if is_folded {
            self.folded.text.push_str(word);
        } else {
            self.folding.fold_word_onto(word, &mut self.folded.text, &self.limits)?;
        }
        let folded = &self.folded.text[start..];
        if folded.is_empty() {
            return Err(ReadErrorKind::EmptyWord);
        }
        if !is_folded && folded != word {
            self.spellings.push(self.folded.len(), word)?;
        }
        Ok(self.folded.close()?)
    }

    /// Adds each line of `text` that is not blank, if they are all lower-case ASCII that is within the limits. Returns
    /// whether they were. Most lists are like that, and taking a line at a time costs three times as much.
    pub(super) fn add_plain_lines(&mut self, text: &str) -> bool {
        let is_plain = |byte: u8| byte.is_ascii_lowercase() | (byte == b'\n') | (byte == b'\r');
        let is_within_limits = text.len() <= self.limits.get(Limit::WordLength)
            && self.len() + text.len() <= self.limits.get(Limit::ListWords)
            && self.folded.text.len() + text.len() < Spans::MAX_BYTES;
        if !is_within_limits
            || !self.folding.is_plain_for_ascii()
            || !text.bytes().fold(true, |all, byte| all & is_plain(byte))
        {
            return false;
        }
        // Copying a fixed number of bytes needs no branch on a word's length. The next word overwrites the excess.
        const COPIED: usize = 16;
        let bytes = text.as_bytes();
        let mut letters = vec![0; bytes.len() + COPIED];
        let mut letter_count = 0;
        let mut start = 0;
        // The last chunk is padded with line ends, so that the last word is closed.
        for chunk_start in (0..=bytes.len()).step_by(64) {
            let mut is_line_end = [1; 64];
            is_line_end.iter_mut().zip(&bytes[chunk_start..]).for_each(|(flag, &byte)| *flag = u8::from(byte < b'a'));
            for end in ones(pack(&is_line_end)).map(|bit| chunk_start + bit as usize) {
                if end > start {
                    match bytes[start..].first_chunk::<COPIED>().filter(|_| end - start <= COPIED) {
                        Some(padded) => letters[letter_count..][..COPIED].copy_from_slice(padded),
                        None => letters[letter_count..][..end - start].copy_from_slice(&bytes[start..end]),
                    }
                    letter_count += end - start;
                    self.folded.spans.push(self.folded.text.len() + letter_count);
                }
                start = end + 1;
            }
        }
        self.folded.text.push_str(str::from_utf8(&letters[..letter_count]).expect("it is ASCII"));
        true
    }

    /// `spare` is memory to reuse. That of the list's text saves a twentieth of the time, in page faults.
    pub(super) fn finish(mut self, mut report: LoadReport, mut spare: Vec<u8>) -> Result<Dictionary, TrieError> {
        let (bytes, spans, listed) = (self.folded.text.as_bytes(), &self.folded.spans, self.len());
        if !(1..listed).all(|index| compare(bytes, spans.get(index - 1), spans.get(index)).order.is_lt()) {
            // Sorting is when the most memory is in use.
            spare = Vec::new();
            self.sort_and_merge()?;
        }
        report.set_totals(self.len(), listed - self.len());
        let Self { folding, limits, mut folded, mut spellings } = self;
        folded.shrink_to_fit();
        spellings.texts.shrink_to_fit();
        let (alphabet, trie) = if is_bytewise(&folded) {
            let alphabet = Alphabet::new(folding, &count_bytes(&folded));
            let trie = encode_bytes(&folded, &alphabet, spare)?;
            (alphabet, trie)
        } else {
            drop(spare);
            let mut counts = LetterMap::new();
            folded.iter().for_each(|word| letters(word).for_each(|letter| *counts.entry(letter) += 1));
            let alphabet = Alphabet::new(folding, &counts);
            let trie = encode(&folded, &alphabet)?;
            (alphabet, trie)
        };
        Ok(Dictionary(Arc::new(Contents {
            alphabet,
            folded,
            spellings,
            trie,
            limits,
            report,
            letters_to_roll: OnceLock::new(),
        })))
    }

    fn sort_and_merge(&mut self) -> Result<(), TrieError> {
        const AS_FOLDED: u32 = u32::MAX;
        let mut spelling_of = vec![AS_FOLDED; if self.spellings.words.is_empty() { 0 } else { self.len() }];
        (0..).zip(&self.spellings.words).for_each(|(spelling, &word)| spelling_of[word as usize] = spelling);
        let own_spelling = |entry: u32| {
            let spelling = spelling_of.get(entry as usize).filter(|&&spelling| spelling != AS_FOLDED)?;
            Some(self.spellings.texts.get(*spelling as usize))
        };

        let (mut folded, mut spellings, mut seen) = (Texts::default(), Spellings::default(), HashSet::new());
        folded.text.reserve(self.folded.text.len());
        let sorted = self.folded.spans.sorted_copy(self.folded.text.as_bytes());
        self.folded = Texts { text: String::from_utf8(sorted.bytes).expect("each word is UTF-8"), spans: sorted.spans };
        let mut first = 0;
        while first < self.folded.len() {
            let word = self.folded.get(first);
            let repeats = (first + 1..self.folded.len()).take_while(|&place| self.folded.get(place) == word).count();
            let alike = &sorted.order[first..=first + repeats];
            first += alike.len();
            if alike.iter().any(|&entry| own_spelling(entry).is_some()) {
                for spelling in alike.iter().map(|&entry| own_spelling(entry).unwrap_or(word)) {
                    if alike.len() == 1 || seen.insert(spelling) {
                        spellings.push(folded.len(), spelling)?;
                    }
                }
            }
            folded.push(word)?;
        }
        (self.folded, self.spellings) = (folded, spellings);
        Ok(())
    }
}

/// Whether each byte is a letter. CRLF is the one ASCII grapheme of two.
fn is_bytewise(folded: &Texts) -> bool {
    folded.text.is_ascii() && !folded.text.contains('\r')
}

fn count_bytes(folded: &Texts) -> LetterMap<u64> {
    // Four tallies, so that a run of one letter does not wait on one counter.
    let mut tallies = [[0_u32; 256]; 4];
    let (groups, rest) = folded.text.as_bytes().as_chunks::<4>();
    for group in groups {
        tallies.iter_mut().zip(group).for_each(|(tally, &byte)| tally[usize::from(byte)] += 1);
    }
    rest.iter().for_each(|&byte| tallies[0][usize::from(byte)] += 1);
    let mut counts = LetterMap::new();
    for byte in 0..0x80_u8 {
        let count: u64 = tallies.iter().map(|tally| u64::from(tally[usize::from(byte)])).sum();
        if count > 0 {
            *counts.entry(char::from(byte).encode_utf8(&mut [0])) = count;
        }
    }
    counts
}

fn encode(folded: &Texts, alphabet: &Alphabet) -> Result<PackedTrie, TrieError> {
    let spelled = folded.iter().map(|word| letters(word).map(|letter| alphabet.symbol(letter)));
    PackedTrie::encode(alphabet.counts(), spelled)
}

/// [`encode`], where each byte is a letter. `codes` is overwritten.
fn encode_bytes(folded: &Texts, alphabet: &Alphabet, mut codes: Vec<u8>) -> Result<PackedTrie, TrieError> {
    let codebook = Codebook::new(alphabet.counts());
    if codebook.has_escapes() {
        return encode(folded, alphabet);
    }
    let mut code_of = [0; 256];
    (0..).zip(alphabet.letters()).for_each(|(code, letter)| code_of[usize::from(letter.as_bytes()[0])] = code);
    codes.clear();
    codes.extend(folded.text.as_bytes().iter().map(|&byte| code_of[usize::from(byte)]));
    PackedTrie::new(codebook, codes, folded.spans.clone())
}
