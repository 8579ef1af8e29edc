//! The tiles of a generator that is given no [`TileSource`].

use super::source::letter_tile;
use super::{Generator, TileSource};
use crate::trie::Symbol;
use crate::words::Tile;
use crate::words::letter_map::LetterMap;
use crate::words::phrase::is_separator;
use crate::words::segmentation::letters;

/// The dictionary's letters, and those of the required words and the message.
///
/// A letter that only the answers had would give them away. So each letter that the dictionary lacks is made as common as its
/// average letter. In a word search, where a rare letter is the first thing that a player looks for, so is every letter of an
/// answer.
pub(super) fn default_source(request: &Generator<'_>) -> TileSource {
    let dictionary = &request.solver.dictionary;
    let message = request.message_letters();
    let mut counts = LetterMap::default();
    for text in request.required.iter().chain(&request.spanning).chain([&message]) {
        for letter in letters(&dictionary.folding().fold(text)).filter(|letter| !is_separator(letter)) {
            *counts.entry(letter) += 1;
        }
    }
    let is_listed = |letter: &str| dictionary.alphabet().symbol(letter) != Symbol::UNKNOWN;
    let mut listed = 0;
    let mut unlisted = 0;
    let mut tiles: Vec<(Tile, u32)> = Vec::new();
    for (letter, count) in counts.to_sorted_vec() {
        *if is_listed(&letter) { &mut listed } else { &mut unlisted } += count;
        tiles.extend(letter_tile(&letter).map(|tile| (tile, count as u32)));
    }
    // Words in another script are filled with their own letters: Russian answers would stand out from English filler.
    if unlisted > listed && !tiles.is_empty() {
        return TileSource::frequencies(tiles);
    }

    let mut source = TileSource::letters_of(dictionary);
    let is_word_search = request.solver.rules.movement().is_straight;
    let die = &mut source.dice[0];
    let average = (die.total_weight() / die.tiles.len().max(1) as u64).max(1);
    let least_weights = tiles.into_iter().map(|(tile, _)| {
        let is_raised = is_word_search || !is_listed(tile.as_str());
        (tile, if is_raised { average } else { 0 })
    });
    die.raise_weights(least_weights);
    source
}
