//! The letters that an open cell may take, divided into *buckets* so that two letters that follow each other in a word are seldom in
//! the same one.
//!
//! A word then fits few of the paths in a class, which makes the bounds tight. In most languages the buckets are the vowels and the
//! consonants. Any division gives a true proof, so it need not be the best.

use std::ops::Range;

use crate::search::SymbolBuffers;
use crate::sort::sort_by_key;
use crate::trie::{EntryId, Symbol};
use crate::words::generate::letter_tile;
use crate::words::{Dictionary, Tile};

/// The most letters in a bucket, so that a term has 5 bits for each cell.
pub(super) const MAX_LETTERS: usize = 31;
/// How many words are looked at to find the vowels, spread evenly over the list.
const SAMPLE: usize = 4096;

/// An index into the list of [`OpenTile`]s.
pub(super) type Letter = usize;

/// A tile that an open cell may take.
#[derive(Clone)]
pub(super) struct OpenTile {
    pub(super) tile: Tile,
    /// One, except for `qu`.
    pub(super) symbols: Vec<Symbol>,
    /// How often its letter is in the list.
    pub(super) count: u32,
}

pub(super) fn open_tiles(dictionary: &Dictionary, q_as_qu: bool) -> Vec<OpenTile> {
    let alphabet = dictionary.alphabet();
    let mut buffers = SymbolBuffers::default();
    let mut tiles = Vec::new();
    for (symbol, (letter, &count)) in (0..).zip(alphabet.letters().iter().zip(alphabet.counts())) {
        let Some(tile) = letter_tile(letter) else { continue };
        let tile = if q_as_qu { tile.clone().with_qu().unwrap_or(tile) } else { tile };
        let symbols = alphabet.spell(tile.as_str(), &mut buffers).to_vec();
        if symbols.first() == Some(&Symbol(symbol)) {
            tiles.push(OpenTile { tile, symbols, count: u32::try_from(count).unwrap_or(u32::MAX) });
        }
    }
    tiles
}

/// Sorts `tiles` by bucket, with the commonest of each first, and returns the buckets.
pub(super) fn sort_into_buckets(tiles: &mut Vec<OpenTile>, dictionary: &Dictionary) -> Vec<Range<Letter>> {
    let is_vowel = vowels(dictionary);
    let is_consonant = |tile: &OpenTile| !is_vowel[tile.symbols[0].index()];
    let mut sorted: Vec<&OpenTile> = tiles.iter().collect();
    sort_by_key(&mut sorted, |tile| u64::from(is_consonant(tile)) << 32 | u64::from(!tile.count));
    *tiles = sorted.into_iter().cloned().collect();
    let vowel_count = tiles.partition_point(|tile| !is_consonant(tile));
    let mut buckets = Vec::new();
    for Range { start, end } in [0..vowel_count, vowel_count..tiles.len()] {
        buckets.extend((start..end).step_by(MAX_LETTERS).map(|first| first..end.min(first + MAX_LETTERS)));
    }
    buckets
}

/// By symbol, whether it is one. This is Sukhotin's algorithm: all letters begin as consonants, and the one that is beside most
/// consonants, less vowels, becomes a vowel, for as long as there is such a gain.
fn vowels(dictionary: &Dictionary) -> Vec<bool> {
    // By symbol, the symbol beside each of its occurrences.
    let mut beside = vec![Vec::new(); dictionary.alphabet().letters().len()];
    for entry in (0..dictionary.len()).step_by(dictionary.len().div_ceil(SAMPLE)) {
        let symbols: Vec<usize> = dictionary.trie().symbols(EntryId(entry as u32)).map(Symbol::index).collect();
        for pair in symbols.windows(2).filter(|pair| pair[0] != pair[1]) {
            beside[pair[0]].push(pair[1]);
            beside[pair[1]].push(pair[0]);
        }
    }
    let mut gains: Vec<i64> = beside.iter().map(|others| others.len() as i64).collect();
    let mut is_vowel = vec![false; beside.len()];
    while let Some(best) = (0..gains.len()).filter(|&it| !is_vowel[it] && gains[it] > 0).max_by_key(|&it| gains[it]) {
        is_vowel[best] = true;
        for &other in &beside[best] {
            gains[other] -= 2;
        }
    }
    is_vowel
}
