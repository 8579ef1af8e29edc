//! The kinds of number that a cost can be, and how each is held as a `u64` that sorts as it does.

use crate::engine::cheapest::OVERFLOW;

/// A number that a step or a cell can cost: any primitive integer or float. A search fails if it meets one that is negative or NaN.
///
/// Integers are added as `u64`, and floats as `f64`. Those are rounded as they are added, so totals that agree to about twelve digits
/// count as equal: for the cells and the number of the cheapest paths, and against a radius.
///
/// An answer that would have an infinite cost is an overflow. To bar a step, use the [`Rules`](crate::Rules) or
/// [`carrying`](crate::Cheapest::carrying).
#[diagnostic::on_unimplemented(message = "a cost must be a primitive integer or float, not `{Self}`")]
pub trait Cost: Copy + Sealed {
    /// The cost of a path: `u64` or `f64`.
    type Total: Cost + Total;
}

/// Keeps other crates from implementing [`Cost`], and the engine's form of a cost out of the public interface.
pub trait Sealed {
    /// The sum of a total, in the engine's form, and this cost. `None` if this one is negative or NaN.
    fn added_to(self, total: u64) -> Option<u64>;
}

/// The cost of a whole path.
#[allow(unreachable_pub, reason = "Rust 1.89 misses that `Cost` names it")]
pub trait Total {
    /// Totals that are this close in the engine's form count as equal.
    const TOLERANCE: u64;

    /// From the engine's form.
    fn decode(total: u64) -> Self;
}

impl Total for u64 {
    const TOLERANCE: u64 = 0;

    #[inline]
    fn decode(total: u64) -> Self {
        total
    }
}

impl Total for f64 {
    /// In units in the last place. Each addition rounds by up to half of one.
    const TOLERANCE: u64 = 1 << 13;

    #[inline]
    fn decode(total: u64) -> Self {
        Self::from_bits(total)
    }
}

/// A primitive integer. One impl of [`Cost`] covers them all, so that the total of a literal such as `1` is known to be a `u64`
/// before the literal's own type is.
pub trait Integer: Copy + TryInto<u128> {}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {}
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl<I: Integer> Cost for I {
    type Total = u64;
}

impl<I: Integer> Sealed for I {
    #[inline]
    fn added_to(self, total: u64) -> Option<u64> {
        let cost: u128 = self.try_into().ok()?;
        Some(u64::try_from(cost).unwrap_or(OVERFLOW).saturating_add(total))
    }
}

impl Cost for f64 {
    type Total = f64;
}

impl Sealed for f64 {
    #[inline]
    fn added_to(self, total: u64) -> Option<u64> {
        // The bits of floats that are not negative sort as the floats do.
        let sum = Self::from_bits(total) + self;
        // A cost too small to show in the sum still raises it, or a cycle of such steps would seem to be free.
        let raised = sum.to_bits().max(total + u64::from(self > 0.0));
        (self >= 0.0).then_some(if sum.is_finite() { raised } else { OVERFLOW })
    }
}

impl Cost for f32 {
    type Total = f64;
}

impl Sealed for f32 {
    #[inline]
    fn added_to(self, total: u64) -> Option<u64> {
        f64::from(self).added_to(total)
    }
}
