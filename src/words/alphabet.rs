//! Letters to symbols, and so boards to automata.

use std::collections::HashMap;

use super::folding::{ALPHABETIC_END, letters};
use super::phrase::is_separator;
use super::{Board, Folding, Limits, Tile};
use crate::compile::{Automaton, AutomatonBuilder, Interrupt, MAX_SLOTS, Placement, Stop};
use crate::engine::Meter;
use crate::search::{InputError, Limit, LimitError, SymbolBuffers};
use crate::trie::Symbol;

/// A value for each letter, with no hashing for Latin, Greek and Cyrillic.
#[derive(Clone, Debug)]
pub(super) struct LetterMap<V> {
    by_character: Vec<Option<V>>,
    others: HashMap<Box<str>, V>,
}

#[inline]
fn table_place(letter: &str) -> Option<usize> {
    match *letter.as_bytes() {
        [byte] => Some(usize::from(byte)),
        [high, low] if high >= 0xc0 => {
            Some(usize::from(high & 0x1f) << 6 | usize::from(low & 0x3f)).filter(|&place| place < ALPHABETIC_END)
        }
        _ => None,
    }
}

impl<V: Copy + Default> LetterMap<V> {
    pub(super) fn new() -> Self {
        Self { by_character: Vec::new(), others: HashMap::new() }
    }

    #[inline]
    pub(super) fn get(&self, letter: &str) -> Option<V> {
        match table_place(letter) {
            Some(place) => *self.by_character.get(place)?,
            None => self.others.get(letter).copied(),
        }
    }

    #[inline]
    pub(super) fn entry(&mut self, letter: &str) -> &mut V {
        let Some(place) = table_place(letter) else { return self.others.entry(letter.into()).or_default() };
        if place >= self.by_character.len() {
            self.by_character.resize(place + 1, None);
        }
        self.by_character[place].get_or_insert_default()
    }

    /// In byte order.
    fn sorted(&self) -> Vec<(Box<str>, V)> {
        let characters =
            ('\0'..).zip(&self.by_character).filter_map(|(letter, value)| Some((letter.to_string().into(), (*value)?)));
        let mut entries: Vec<(Box<str>, V)> =
            characters.chain(self.others.iter().map(|(letter, &value)| (letter.clone(), value))).collect();
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        entries
    }
}

/// Marks a tile that the ASCII table cannot settle.
const NOT_IN_TABLE: Symbol = Symbol::UNKNOWN;

/// Folded letters, numbered in sorted order.
#[derive(Clone, Debug)]
pub(super) struct Alphabet {
    folding: Folding,
    /// By symbol.
    letters: Vec<Box<str>>,
    counts: Vec<u64>,
    symbols: LetterMap<u32>,
    /// By [`Tile::ascii`].
    ascii_tiles: [Symbol; 256],
}

impl Alphabet {
    pub(super) fn new(folding: Folding, counts: &LetterMap<u64>) -> Self {
        let (letters, counts): (Vec<Box<str>>, Vec<u64>) = counts.sorted().into_iter().unzip();
        let mut symbols = LetterMap::new();
        (0..).zip(&letters).for_each(|(symbol, letter)| *symbols.entry(letter) = symbol);
        let mut alphabet = Self { folding, letters, counts, symbols, ascii_tiles: [NOT_IN_TABLE; 256] };
        let mut buffers = SymbolBuffers::default();
        for byte in b'!'..=b'~' {
            alphabet.ascii_tiles[usize::from(byte)] =
                match (byte, alphabet.spell(char::from(byte).encode_utf8(&mut [0]), &mut buffers)) {
                    (b'?', _) => Symbol::WILDCARD,
                    (b'#', _) | (_, [Symbol::UNKNOWN]) => Symbol::HOLE,
                    (_, &[symbol]) => symbol,
                    _ => NOT_IN_TABLE,
                };
        }
        alphabet
    }

    /// The letters on `tiles`.
    pub(super) fn of_tiles<'a>(
        folding: Folding,
        tiles: impl Iterator<Item = &'a Tile>,
        interrupt: &mut impl Interrupt,
    ) -> Result<Self, Stop> {
        let (mut counts, mut folded, mut is_known) = (LetterMap::new(), String::new(), [false; 256]);
        for (turn, tile) in tiles.enumerate() {
            interrupt.poll_at(turn)?;
            if tile.is_hole() || tile.is_wildcard() {
                continue;
            }
            if tile.ascii() == 0 || !std::mem::replace(&mut is_known[usize::from(tile.ascii())], true) {
                for side in tile.sides() {
                    folded.clear();
                    folding.fold_onto(side.letters, &mut folded);
                    letters(&folded).for_each(|letter| *counts.entry(letter) += 1);
                }
            }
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

    /// By symbol, how often it occurs.
    pub(super) fn counts(&self) -> &[u64] {
        &self.counts
    }

    #[inline]
    pub(super) fn symbol(&self, folded_letter: &str) -> Symbol {
        self.symbols.get(folded_letter).map_or(Symbol::UNKNOWN, Symbol)
    }

    #[inline]
    pub(super) fn spell<'s>(&self, text: &str, buffers: &'s mut SymbolBuffers) -> &'s [Symbol] {
        buffers.folded.clear();
        self.folding.fold_onto(text, &mut buffers.folded);
        self.spell_folded(buffers)
    }

    #[inline]
    pub(super) fn spell_folded<'s>(&self, buffers: &'s mut SymbolBuffers) -> &'s [Symbol] {
        buffers.symbols.clear();
        buffers.symbols.extend(letters(&buffers.folded).map(|letter| self.symbol(letter)));
        &buffers.symbols
    }

    /// The letters of `text` that take a cell: all but the separators that no tile has, unless there is nothing else.
    #[inline]
    pub(super) fn phrase_letters<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let is_phrase = !letters(text).all(is_separator);
        let is_on_a_tile =
            |letter| letters(&self.folding.fold(letter)).any(|folded| self.symbol(folded) != Symbol::UNKNOWN);
        letters(text).filter(move |letter| !is_separator(letter) || !is_phrase || is_on_a_tile(letter))
    }

    /// [`Self::spell`], for a word or phrase to search for, which may be vast. `None` if the meter stopped first.
    #[inline]
    pub(super) fn spell_query<'s>(
        &self,
        word: &str,
        limits: &Limits,
        buffers: &'s mut SymbolBuffers,
        meter: &mut Meter,
    ) -> Result<Option<&'s [Symbol]>, InputError> {
        const RUN: usize = 1 << 12;
        let SymbolBuffers { folded, symbols } = buffers;
        let mut is_whole = true;
        folded.clear();
        self.folding.fold_word_while(word, folded, limits, |bytes| {
            is_whole = meter.spend(bytes).is_ok();
            is_whole
        })?;
        symbols.clear();
        let mut rest = self.phrase_letters(folded).map(|letter| self.symbol(letter));
        while is_whole {
            let before = symbols.len();
            symbols.extend(rest.by_ref().take(RUN));
            if symbols.len() - before < RUN {
                return if symbols.is_empty() { Err(InputError::EmptySequence) } else { Ok(Some(symbols)) };
            }
            is_whole = meter.poll().is_ok();
        }
        Ok(None)
    }

    /// Gives `builder` the tiles of `board`.
    #[inline]
    pub(super) fn load(
        &self,
        board: &Board,
        builder: &mut AutomatonBuilder<'_>,
        buffers: &mut SymbolBuffers,
        interrupt: &mut impl Interrupt,
    ) -> Result<(), Stop> {
        const TILES_PER_POLL: usize = 1 << 16;
        let mut has_others = false;
        builder.set_symbol_count(self.letters.len());
        for tiles in board.as_slice().chunks(TILES_PER_POLL) {
            if tiles.len() == TILES_PER_POLL {
                interrupt.poll()?;
            }
            builder.push_cells(tiles.iter().map(|tile| {
                let symbol = self.ascii_tiles[usize::from(tile.ascii())];
                has_others |= symbol == NOT_IN_TABLE;
                symbol
            }));
        }
        if has_others { self.load_others(board, builder, buffers, interrupt) } else { Ok(()) }
    }

    /// Two ASCII letters, such as `qu`, need only the table.
    #[inline]
    fn spell_pair(&self, tile: &Tile) -> Option<[Symbol; 2]> {
        let pair = tile.ascii_pair().filter(|_| self.folding.is_plain_for_ascii())?;
        Some(pair.map(|byte| self.ascii_tiles[usize::from(byte)]))
            .filter(|pair| pair.iter().all(|symbol| symbol.is_ordinary()))
    }

    fn load_others(
        &self,
        board: &Board,
        builder: &mut AutomatonBuilder<'_>,
        buffers: &mut SymbolBuffers,
        interrupt: &mut dyn Interrupt,
    ) -> Result<(), Stop> {
        const BYTES_PER_POLL: usize = 1 << 12;
        let mut unpolled = 0;
        for (cell, tile) in board.as_slice().iter().enumerate() {
            if builder.symbol(cell) != NOT_IN_TABLE {
                continue;
            }
            builder.set_symbol(cell, Symbol::HOLE);
            if let Some(symbols) = self.spell_pair(tile) {
                builder.add_face(cell, &symbols, Placement::Anywhere);
                continue;
            }
            for side in tile.sides() {
                unpolled += side.letters.len();
                if unpolled > BYTES_PER_POLL {
                    unpolled = 0;
                    interrupt.poll()?;
                }
                match self.spell(side.letters, buffers) {
                    symbols if symbols.is_empty() || symbols.contains(&Symbol::UNKNOWN) => {}
                    &[symbol] if side.is_whole && side.placement == Placement::Anywhere => {
                        builder.set_symbol(cell, symbol)
                    }
                    symbols => builder.add_face(cell, symbols, side.placement),
                }
            }
        }
        Ok(())
    }
}

/// Long tiles can take a board that is within the limit on cells past the limit on slots.
#[inline]
pub(super) fn check_slots(automaton: &Automaton) -> Result<(), LimitError> {
    LimitError::check(Limit::Cells, MAX_SLOTS, automaton.slot_count())
}
