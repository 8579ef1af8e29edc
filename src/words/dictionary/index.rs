//! Builds the alphabet and the trie for a sorted list of folded words.
//!
//! The trie labels its edges with *codes*: small numbers, of which a letter takes one, or several in a large alphabet. An
//! ASCII list has a fast path, in which counting the letters and turning them into codes are each one pass over the
//! bytes.

use super::strings::StringList;
use crate::trie::{Codebook, PackedTrie, TrieError};
use crate::words::Folding;
use crate::words::alphabet::Alphabet;
use crate::words::letter_map::LetterMap;
use crate::words::segmentation::letters;

/// `spare` is an allocation to reuse, or else to free before the trie is built.
pub(super) fn build(words: &StringList, folding: Folding, spare: Vec<u8>) -> Result<(Alphabet, PackedTrie), TrieError> {
    // CRLF is the only ASCII grapheme of more than one byte.
    let is_each_byte_a_letter = words.text.is_ascii() && !words.text.contains('\r');
    if is_each_byte_a_letter {
        let alphabet = Alphabet::new(folding, &count_ascii_letters(&words.text));
        let trie = build_ascii_trie(words, &alphabet, spare)?;
        Ok((alphabet, trie))
    } else {
        drop(spare);
        let alphabet = Alphabet::new(folding, &count_letters(words));
        let trie = build_trie(words, &alphabet)?;
        Ok((alphabet, trie))
    }
}

fn count_letters(words: &StringList) -> LetterMap {
    let mut counts = LetterMap::default();
    for word in words.iter() {
        for letter in letters(word) {
            *counts.entry(letter) += 1;
        }
    }
    counts
}

fn count_ascii_letters(text: &str) -> LetterMap {
    // With one histogram, each increment in a run of one letter would wait for the last. Four let them overlap.
    let mut histograms = [[0_u32; 256]; 4];
    let (groups, rest) = text.as_bytes().as_chunks::<4>();
    for group in groups {
        for (histogram, &byte) in histograms.iter_mut().zip(group) {
            histogram[usize::from(byte)] += 1;
        }
    }
    for &byte in rest {
        histograms[0][usize::from(byte)] += 1;
    }
    let mut counts = LetterMap::default();
    for byte in 0..0x80_u8 {
        let count: u64 = histograms.iter().map(|histogram| u64::from(histogram[usize::from(byte)])).sum();
        if count > 0 {
            *counts.entry(char::from(byte).encode_utf8(&mut [0])) = count;
        }
    }
    counts
}

fn build_trie(words: &StringList, alphabet: &Alphabet) -> Result<PackedTrie, TrieError> {
    let spelled = words.iter().map(|word| letters(word).map(|letter| alphabet.symbol(letter)));
    PackedTrie::encode(alphabet.counts(), spelled)
}

/// [`build_trie`], where each byte is a letter. `codes` is a buffer.
fn build_ascii_trie(words: &StringList, alphabet: &Alphabet, mut codes: Vec<u8>) -> Result<PackedTrie, TrieError> {
    let codebook = Codebook::new(alphabet.counts());
    if codebook.has_escapes() {
        // Some letters take several codes.
        return build_trie(words, alphabet);
    }
    let mut code_of_byte = [0; 256];
    for (code, letter) in (0..).zip(alphabet.letters()) {
        code_of_byte[usize::from(letter.as_bytes()[0])] = code;
    }
    codes.clear();
    codes.extend(words.text.as_bytes().iter().map(|&byte| code_of_byte[usize::from(byte)]));
    PackedTrie::new(codebook, codes, words.spans.clone())
}
