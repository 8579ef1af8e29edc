//! One sort for every type of item.
//!
//! The standard sorts are compiled afresh for each type and closure, at some kilobytes of machine code each. So engines sort
//! slices of plain numbers with those, and anything else with this.

/// Up to this length, insertion sort is quicker than anything that allocates.
const SHORT: usize = 24;

/// A stable sort. `key` gives a number that is the item's rank.
#[inline]
pub(crate) fn sort_by_key<T: Copy>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if items.len() > SHORT {
        return sort_long(items, &key);
    }
    for sorted in 1..items.len() {
        let item = items[sorted];
        let mut index = sorted;
        while index > 0 && key(&item) < key(&items[index - 1]) {
            items[index] = items[index - 1];
            index -= 1;
        }
        items[index] = item;
    }
}

fn sort_long<T: Copy>(items: &mut [T], key: &dyn Fn(&T) -> u64) {
    let mut order: Vec<(u64, usize)> = items.iter().map(key).zip(0..).collect();
    order.sort_unstable();
    let unsorted = items.to_vec();
    for (item, (_, index)) in items.iter_mut().zip(order) {
        *item = unsorted[index];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for len in 0..3 * SHORT as u64 {
            let mut items: Vec<(u64, u64)> = (0..len).map(|index| ((index * index + len) % 11, len - index)).collect();
            let mut wanted = items.clone();
            wanted.sort_by_key(|item| item.0);
            sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, wanted);
        }
    }
}
