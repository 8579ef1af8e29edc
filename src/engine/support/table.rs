//! Grows a hash table without keeping a search from its deadline.

use hashbrown::HashTable;

use crate::compile::{Interrupt, Stop};

/// Makes room for `more` items. [`HashTable::reserve`] would do so in one go, which for a gigabyte takes seconds.
#[inline]
pub(crate) fn reserve<T: Copy>(
    table: &mut HashTable<T>,
    more: usize,
    hash: impl Fn(&T) -> u64,
    interrupt: &mut impl Interrupt,
) -> Result<(), Stop> {
    if table.len() + more > table.capacity() {
        let mut larger = HashTable::with_capacity((table.len() + more).max(2 * table.len()));
        for (turn, item) in table.iter().enumerate() {
            interrupt.poll_at(turn)?;
            larger.insert_unique(hash(item), *item, &hash);
        }
        *table = larger;
    }
    Ok(())
}
