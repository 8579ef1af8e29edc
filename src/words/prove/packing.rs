//! How a term is packed into an integer.
//!
//! ```text
//! most significant                                      least significant
//! | cell n-1 | cell n-2 | … | cell 0 | points |
//! ```
//!
//! A cell's field holds the *code* of the letter that the term needs there: its place among the cell's letters, from 1. It is 0 if
//! the term needs none. A cell that has only one letter needs no field.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::class::Class;

/// An integer that holds a term. The narrower is twice as quick, and serves up to 12 cells.
pub(super) trait Term:
    Copy
    + Default
    + Ord
    + From<u32>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn truncate(wide: u128) -> Self;
    fn low_bits(self) -> u32;
    /// The place of its highest 1, or 0 if it has none.
    fn top_bit(self) -> u32;
    fn hash(self) -> u64;
}

macro_rules! impl_term {
    ($type:ty) => {
        impl Term for $type {
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn low_bits(self) -> u32 {
                self as u32
            }

            #[inline(always)]
            fn top_bit(self) -> u32 {
                (self | 1).ilog2()
            }

            #[inline(always)]
            fn hash(self) -> u64 {
                let wide = u128::from(self);
                (wide as u64 ^ (wide >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            }
        }
    };
}

impl_term!(u64);
impl_term!(u128);

/// Where the fields of a class's terms are. Field 0 is the points, and field `cell + 1` is that cell's.
pub(super) struct Fields<T> {
    /// By field, its lowest bit. One more entry marks the end of the last.
    pub(super) shifts: [u32; 32],
    /// By field, the bits of the cells' fields below it.
    pub(super) below: [T; 32],
    /// By bit, its field.
    pub(super) of_bit: [u8; 128],
    pub(super) points: T,
}

impl<T: Term> Fields<T> {
    pub(super) fn new(class: &Class<'_>, point_bits: u32) -> Self {
        let points = (1 << point_bits) - 1;
        let mut fields =
            Self { shifts: [0; 32], below: [T::default(); 32], of_bit: [0; 128], points: T::truncate(points) };
        fields.shifts[1] = point_bits;
        for (field, letters) in (1..).zip(&class.letters) {
            let start = fields.shifts[field];
            let end = start + if letters.len() > 1 { letters.len().ilog2() + 1 } else { 0 };
            fields.of_bit[start as usize..end as usize].fill(field as u8);
            fields.shifts[field + 1] = end;
            fields.below[field + 1] = T::truncate(u128::MAX >> (128 - end) & !points);
        }
        fields
    }

    /// The bits of one cell's field.
    pub(super) fn mask(&self, cell: usize) -> T {
        let shift = self.shifts[cell + 1];
        self.below[cell + 2] >> shift << shift
    }
}
