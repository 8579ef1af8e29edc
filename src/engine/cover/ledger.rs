//! A table from keys of any length to numbers. When it is full or crowded it takes no more, so it may miss a key, but
//! never invents one.

use crate::compile::{Stop, filled};
use crate::engine::Meter;
use crate::hash::fast_hash;

/// Places looked at for one key.
const PROBES: usize = 16;

#[derive(Clone, Copy, Default)]
struct Place {
    hash: u32,
    /// Where its key begins in [`Ledger::words`], or 0 if it is vacant.
    key: u32,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// None, or a power of two.
    places: Vec<Place>,
    /// For each entry its value, its key's length, and its key.
    words: Vec<u64>,
    len: usize,
}

fn hash_of(key: &[u64]) -> u32 {
    // Each word is mixed by itself, since keys differ in their high bits too.
    (key.iter().fold(0, |hash: u64, word| fast_hash(hash.rotate_left(29) ^ word)) >> 32) as u32
}

fn probes(hash: u32, places: usize) -> impl Iterator<Item = usize> {
    let first = ((u64::from(hash) * places as u64) >> 32) as usize;
    (first..first + PROBES.min(places)).map(move |place| place & (places - 1))
}

impl Ledger {
    #[inline]
    pub(super) fn get(&self, key: &[u64]) -> Option<u64> {
        let hash = hash_of(key);
        let places = probes(hash, self.places.len()).map(|place| self.places[place]).take_while(|place| place.key != 0);
        let mut firsts = places.filter(|place| place.hash == hash).map(|place| place.key as usize);
        let is_key = |&first: &usize| {
            self.words[first - 1] == key.len() as u64 && self.words[first..].iter().zip(key).all(|(a, b)| a == b)
        };
        firsts.find(is_key).map(|first| self.words[first - 2])
    }

    /// The value that `key` has. If it has none, that is now `value`, room allowing.
    pub(super) fn get_or_insert(&mut self, key: &[u64], value: u64, meter: &mut Meter) -> Result<u64, Stop> {
        meter.spend(8 + key.len())?;
        // Both lists may be doubled, and one copied.
        let bytes = 2 * size_of_val(&self.words[..]) + 3 * size_of_val(&self.places[..]);
        if let Some(known) = self.get(key) {
            return Ok(known);
        } else if bytes < meter.table_bytes().min(u32::MAX as usize) / 2 {
            if 2 * self.len >= self.places.len() {
                let larger = filled(Place::default(), (2 * self.places.len()).max(64), meter)?;
                for place in std::mem::replace(&mut self.places, larger).into_iter().filter(|place| place.key != 0) {
                    meter.spend(1)?;
                    self.add(place);
                }
            }
            self.words.extend([value, key.len() as u64]);
            self.add(Place { hash: hash_of(key), key: self.words.len() as u32 });
            self.words.extend(key);
            self.len += 1;
        }
        Ok(value)
    }

    fn add(&mut self, new: Place) {
        if let Some(vacant) = probes(new.hash, self.places.len()).find(|&place| self.places[place].key == 0) {
            self.places[vacant] = new;
        }
    }
}
