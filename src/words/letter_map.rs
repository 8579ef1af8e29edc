//! A map from letters to numbers: a directly indexed table for Latin, Greek and Cyrillic, and a hash map for the rest.

use std::collections::HashMap;

use super::segmentation::ALPHABETIC_END;

/// A number for each letter, such as its count or its points. A letter is a string, since it may be several characters.
#[derive(Clone, Debug, Default)]
pub(super) struct LetterMap {
    /// The letters that are one character below [`ALPHABETIC_END`], by code point.
    by_code_point: Vec<Option<u64>>,
    others: HashMap<Box<str>, u64>,
}

/// The index of `letter` in [`LetterMap::by_code_point`], if it belongs there.
#[inline]
fn table_index(letter: &str) -> Option<usize> {
    match *letter.as_bytes() {
        [byte] => Some(usize::from(byte)),
        // A two-byte character in UTF-8 is `110xxxxx 10xxxxxx`.
        [high, low] if high >= 0xc0 => {
            let code_point = usize::from(high & 0x1f) << 6 | usize::from(low & 0x3f);
            (code_point < ALPHABETIC_END).then_some(code_point)
        }
        _ => None,
    }
}

impl LetterMap {
    #[inline]
    pub(super) fn get(&self, letter: &str) -> Option<u64> {
        match table_index(letter) {
            Some(index) => *self.by_code_point.get(index)?,
            None => self.get_other(letter),
        }
    }

    /// The number for `letter`, which is inserted as 0 if it is missing.
    #[inline]
    pub(super) fn entry(&mut self, letter: &str) -> &mut u64 {
        let Some(index) = table_index(letter) else { return self.other_entry(letter) };
        if index >= self.by_code_point.len() {
            self.by_code_point.resize(index + 1, None);
        }
        self.by_code_point[index].get_or_insert_default()
    }

    // The hashing is in functions of its own, so that it is not inlined along with the table look-ups.
    fn get_other(&self, letter: &str) -> Option<u64> {
        self.others.get(letter).copied()
    }

    fn other_entry(&mut self, letter: &str) -> &mut u64 {
        self.others.entry(letter.into()).or_default()
    }

    /// The letters with their numbers, in byte order of the letters.
    pub(super) fn to_sorted_vec(&self) -> Vec<(Box<str>, u64)> {
        let mut entries: Vec<(Box<str>, u64)> = Vec::new();
        for (character, value) in ('\0'..).zip(&self.by_code_point) {
            if let Some(value) = *value {
                entries.push((character.to_string().into(), value));
            }
        }
        for (letter, &value) in &self.others {
            entries.push((letter.clone(), value));
        }
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        entries
    }
}
