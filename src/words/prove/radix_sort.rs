//! Sorts terms by their cells. A pass on the most significant digit splits them until each part fits the cache. Each part is then
//! sorted from its least significant digit up, which has no branch to mispredict.

use std::ops::Range;

use super::packing::Term;
use crate::compile::Stop;
use crate::engine::Meter;

/// Up to this many, a comparison sort is the quickest.
const FEW_TERMS: usize = 256;
const TERMS_IN_CACHE: usize = 1 << 16;
/// If it would take more passes than this, splitting on the most significant digit is quicker.
const MAX_PASSES: u32 = 4;
const MAX_DIGIT_BITS: u32 = 11;

/// Sorts by `bits`, above which the terms all agree. `spare` is as long as they are.
pub(super) fn sort<T: Term>(terms: &mut [T], spare: &mut [T], bits: Range<u32>, meter: &mut Meter) -> Result<(), Stop> {
    if terms.len() <= FEW_TERMS {
        meter.spend(2 * terms.len())?;
        terms.sort_unstable();
        return Ok(());
    }
    let mut ends = [0; 1 << MAX_DIGIT_BITS];
    let passes = (bits.end - bits.start).div_ceil(terms.len().ilog2().min(MAX_DIGIT_BITS));
    if passes == 0 {
        return Ok(());
    }
    if terms.len() <= TERMS_IN_CACHE && passes <= MAX_PASSES {
        let digit_bits = (bits.end - bits.start).div_ceil(passes);
        let (mut from, mut to) = (terms, spare);
        for shift in bits.step_by(digit_bits as usize) {
            counting_sort(from, to, shift, &mut ends[..1 << digit_bits], meter)?;
            std::mem::swap(&mut from, &mut to);
        }
        if passes % 2 == 1 {
            to.copy_from_slice(from);
        }
        return Ok(());
    }
    let digit_bits = (bits.end - bits.start).min(terms.len().ilog2() - 3).min(MAX_DIGIT_BITS);
    let shift = bits.end - digit_bits;
    counting_sort(terms, spare, shift, &mut ends[..1 << digit_bits], meter)?;
    let mut start = 0;
    for end in ends[..1 << digit_bits].iter().map(|&end| end as usize) {
        terms[start..end].copy_from_slice(&spare[start..end]);
        sort(&mut terms[start..end], &mut spare[start..end], bits.start..shift, meter)?;
        start = end;
    }
    Ok(())
}

/// A stable sort by one digit. `places` has an entry for each value of the digit, and is left with where its terms end.
fn counting_sort<T: Term>(
    from: &[T],
    to: &mut [T],
    shift: u32,
    places: &mut [u32],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mask = places.len() - 1;
    places.fill(0);
    for chunk in from.chunks(TERMS_IN_CACHE) {
        meter.spend(chunk.len() / 4)?;
        for &term in chunk {
            places[(term >> shift).low_bits() as usize & mask] += 1;
        }
    }
    let mut total = 0;
    for place in places.iter_mut() {
        total += std::mem::replace(place, total);
    }
    for chunk in from.chunks(TERMS_IN_CACHE) {
        meter.spend(chunk.len() / 2)?;
        for &term in chunk {
            let place = &mut places[(term >> shift).low_bits() as usize & mask];
            to[*place as usize] = term;
            *place += 1;
        }
    }
    Ok(())
}
