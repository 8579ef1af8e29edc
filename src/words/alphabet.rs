//! Numbers the letters of a word list or a board, and translates words and boards into those numbers.
//!
//! The engines never see text. They see a [`Symbol`] for each folded letter, and an [`Automaton`] for a board. In an
//! automaton, a *slot* holds one symbol. A one-letter tile is one slot, and each side of any other tile is a chain of
//! slots, called a *face*.

use super::letter_map::LetterMap;
use super::phrase::is_separator;
use super::segmentation::letters;
use super::{Board, Folding, Limits, Tile};
use crate::compile::{Automaton, AutomatonBuilder, Interrupt, MAX_SLOTS, Placement, Stop};
use crate::engine::Meter;
use crate::search::{InputError, Limit, LimitError, SymbolBuffers};
use crate::trie::Symbol;

/// Marks a tile whose symbol cannot be looked up by one byte: it is not one ASCII character, or does not fold to one letter.
const NOT_IN_TABLE: Symbol = Symbol::UNKNOWN;

/// A set of folded letters. A letter's symbol is its index in byte order.
#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    folding: Folding,
    /// By symbol.
    letters: Vec<Box<str>>,
    /// By symbol, how often the letter occurs.
    counts: Vec<u64>,
    /// By letter, its symbol.
    symbols: LetterMap,
    /// By [`Tile::ascii`], the symbol for the tile's cell, or [`NOT_IN_TABLE`].
    ascii_tiles: [Symbol; 256],
}

impl Alphabet {
    /// The alphabet of the letters in `counts`, which are already folded with `folding`.
    pub(super) fn new(folding: Folding, counts: &LetterMap) -> Self {
        let (letters, counts): (Vec<Box<str>>, Vec<u64>) = counts.to_sorted_vec().into_iter().unzip();
        let mut symbols = LetterMap::default();
        for (symbol, letter) in (0..).zip(&letters) {
            *symbols.entry(letter) = symbol;
        }
        let mut alphabet = Self { folding, letters, counts, symbols, ascii_tiles: [NOT_IN_TABLE; 256] };
        let mut buffers = SymbolBuffers::default();
        for byte in b'!'..=b'~' {
            let spelled = alphabet.spell(char::from(byte).encode_utf8(&mut [0]), &mut buffers);
            alphabet.ascii_tiles[usize::from(byte)] = match (byte, spelled) {
                (b'?', _) => Symbol::WILDCARD,
                // No word can use a letter that is not in the alphabet, so its tile is as good as a hole.
                (b'#', _) | (_, [Symbol::UNKNOWN]) => Symbol::HOLE,
                (_, &[symbol]) => symbol,
                _ => NOT_IN_TABLE,
            };
        }
        alphabet
    }

    /// The alphabet of the letters on `tiles`. Repeats of an ASCII tile are skipped for speed, so they are not in its counts.
    pub(super) fn of_tiles<'a>(
        folding: Folding,
        tiles: impl Iterator<Item = &'a Tile>,
        interrupt: &mut impl Interrupt,
    ) -> Result<Self, Stop> {
        let mut counts = LetterMap::default();
        let mut folded = String::new();
        let mut is_seen = [false; 256];
        for (index, tile) in tiles.enumerate() {
            interrupt.poll_at(index)?;
            let byte = tile.ascii();
            if tile.is_hole() || tile.is_wildcard() || byte != 0 && is_seen[usize::from(byte)] {
                continue;
            }
            is_seen[usize::from(byte)] = true;
            count_letters_of_tile(tile, &folding, &mut folded, &mut counts);
        }
        Ok(Self::new(folding, &counts))
    }

    pub(super) fn folding(&self) -> &Folding {
        &self.folding
    }

    /// By symbol.
    pub(super) fn letters(&self) -> &[Box<str>] {
        &self.letters
    }

    /// By symbol, how often the letter occurs.
    pub(super) fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// [`Symbol::UNKNOWN`] if the letter is not in the alphabet.
    #[inline]
    pub(super) fn symbol(&self, folded_letter: &str) -> Symbol {
        self.symbols.get(folded_letter).map_or(Symbol::UNKNOWN, |symbol| Symbol(symbol as u32))
    }

    /// Folds `text`, and returns the symbol of each letter.
    #[inline]
    pub(super) fn spell<'s>(&self, text: &str, buffers: &'s mut SymbolBuffers) -> &'s [Symbol] {
        buffers.folded.clear();
        self.folding.fold_onto(text, &mut buffers.folded);
        self.spell_folded(buffers)
    }

    /// The symbol of each letter of the text in `buffers.folded`.
    #[inline]
    pub(super) fn spell_folded<'s>(&self, buffers: &'s mut SymbolBuffers) -> &'s [Symbol] {
        buffers.symbols.clear();
        buffers.symbols.extend(letters(&buffers.folded).map(|letter| self.symbol(letter)));
        &buffers.symbols
    }

    /// The letters of `text` that take a cell. Separators, such as spaces and hyphens, are left out unless they are in the
    /// alphabet or `text` has nothing else.
    #[inline]
    pub(super) fn phrase_letters<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let is_all_separators = letters(text).all(is_separator);
        letters(text).filter(move |letter| !is_separator(letter) || is_all_separators || self.has_any_letter_of(letter))
    }

    fn has_any_letter_of(&self, text: &str) -> bool {
        letters(&self.folding.fold(text)).any(|letter| self.symbol(letter) != Symbol::UNKNOWN)
    }

    /// [`Self::spell`], for a word or phrase to search for, whose length is untrusted. `None` if the meter stopped first.
    pub(super) fn spell_query<'s>(
        &self,
        word: &str,
        limits: &Limits,
        buffers: &'s mut SymbolBuffers,
        meter: &mut Meter,
    ) -> Result<Option<&'s [Symbol]>, InputError> {
        const LETTERS_PER_POLL: usize = 1 << 12;
        let SymbolBuffers { folded, symbols } = buffers;
        let mut is_stopped = false;
        folded.clear();
        self.folding.fold_word_while(word, folded, limits, &mut |bytes| {
            is_stopped = meter.spend(bytes).is_err();
            !is_stopped
        })?;
        symbols.clear();
        if is_stopped {
            return Ok(None);
        }
        for letter in self.phrase_letters(folded) {
            symbols.push(self.symbol(letter));
            if symbols.len() % LETTERS_PER_POLL == 0 && meter.poll().is_err() {
                return Ok(None);
            }
        }
        if symbols.is_empty() { Err(InputError::EmptySequence) } else { Ok(Some(symbols)) }
    }

    /// Gives `builder` the symbols of the tiles of `board`.
    ///
    /// The first pass is one table look-up for each tile, with no branch. Only a board with tiles that are not in the table
    /// needs a second.
    #[inline]
    pub(super) fn load(
        &self,
        board: &Board,
        builder: &mut AutomatonBuilder<'_>,
        buffers: &mut SymbolBuffers,
        interrupt: &mut impl Interrupt,
    ) -> Result<(), Stop> {
        const TILES_PER_POLL: usize = 1 << 16;
        let mut needs_second_pass = false;
        builder.set_symbol_count(self.letters.len());
        for tiles in board.as_slice().chunks(TILES_PER_POLL) {
            // Only a full chunk polls, so that a small board never reads the clock.
            if tiles.len() == TILES_PER_POLL {
                interrupt.poll()?;
            }
            builder.push_cells(tiles.iter().map(|tile| {
                let symbol = self.ascii_tiles[usize::from(tile.ascii())];
                needs_second_pass |= symbol == NOT_IN_TABLE;
                symbol
            }));
        }
        if needs_second_pass { self.load_tiles_not_in_table(board, builder, buffers, interrupt) } else { Ok(()) }
    }

    /// Replaces each [`NOT_IN_TABLE`] in `builder` with the tile's symbol or faces.
    fn load_tiles_not_in_table(
        &self,
        board: &Board,
        builder: &mut AutomatonBuilder<'_>,
        buffers: &mut SymbolBuffers,
        interrupt: &mut dyn Interrupt,
    ) -> Result<(), Stop> {
        const BYTES_PER_POLL: usize = 1 << 12;
        let mut bytes_since_poll = 0;
        for (cell, tile) in board.as_slice().iter().enumerate() {
            if builder.symbol(cell) != NOT_IN_TABLE {
                continue;
            }
            // The cell stays a hole if no word can use any of its sides.
            builder.set_symbol(cell, Symbol::HOLE);
            if let Some(symbols) = self.spell_ascii_pair(tile) {
                builder.add_face(cell, &symbols, Placement::Anywhere);
                continue;
            }
            for side in tile.sides() {
                bytes_since_poll += side.letters.len();
                if bytes_since_poll > BYTES_PER_POLL {
                    bytes_since_poll = 0;
                    interrupt.poll()?;
                }
                match self.spell(side.letters, buffers) {
                    symbols if symbols.is_empty() || symbols.contains(&Symbol::UNKNOWN) => {}
                    &[symbol] if side.is_only_side && side.placement == Placement::Anywhere => {
                        builder.set_symbol(cell, symbol)
                    }
                    symbols => builder.add_face(cell, symbols, side.placement),
                }
            }
        }
        Ok(())
    }

    /// A fast path for a tile of two ASCII letters, such as Boggle's `qu`.
    #[inline]
    fn spell_ascii_pair(&self, tile: &Tile) -> Option<[Symbol; 2]> {
        let pair = tile.ascii_pair().filter(|_| self.folding.only_lowercases_ascii())?;
        let symbols = pair.map(|byte| self.ascii_tiles[usize::from(byte)]);
        symbols.iter().all(|symbol| symbol.is_ordinary()).then_some(symbols)
    }
}

/// Adds the folded letters on each side of `tile` to `counts`. `folded` is a buffer.
fn count_letters_of_tile(tile: &Tile, folding: &Folding, folded: &mut String, counts: &mut LetterMap) {
    for side in tile.sides() {
        folded.clear();
        folding.fold_onto(side.letters, folded);
        for letter in letters(folded) {
            *counts.entry(letter) += 1;
        }
    }
}

/// Each letter of a tile takes a slot, so a board that is within the limit on cells can still have too many slots.
#[inline]
pub(super) fn check_slot_count(automaton: &Automaton) -> Result<(), LimitError> {
    LimitError::check(Limit::Cells, MAX_SLOTS, automaton.slot_count())
}
