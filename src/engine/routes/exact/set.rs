//! A set of numbers below 64 × `W`, held in registers.

use std::ops::{BitAnd, BitOr, Not};

use crate::bits::{self, ones_at};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn contains(self, number: usize) -> bool {
        bits::contains(&self.0, number % (64 * W))
    }

    #[inline]
    pub(super) fn with(mut self, number: usize) -> Self {
        bits::insert(&mut self.0, number % (64 * W));
        self
    }

    #[inline]
    pub(super) fn without(mut self, number: usize) -> Self {
        bits::remove(&mut self.0, number % (64 * W));
        self
    }

    #[inline]
    pub(super) fn members(self) -> impl Iterator<Item = usize> {
        (0..W).flat_map(move |place| ones_at(place, self.0[place])).map(|number| number as usize)
    }
}

/// Word by word, since a slice would hash its length too.
impl<const W: usize> std::hash::Hash for Set<W> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word ^ word >> 32));
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] & other.0[place]))
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] | other.0[place]))
    }
}

impl<const W: usize> Not for Set<W> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
