//! A trie of some words, with the required words that contain each of them.

use super::Constraint;
use super::error::{Failure, impossible};
use super::spelled_word::SpelledWord;
use crate::engine::Meter;
use crate::trie::{NodeId, PackedTrie, Symbol};
use crate::words::alphabet::Alphabet;

/// A word of a [`WordSet`].
pub(super) struct Member {
    /// Its index among the words that were given.
    pub(super) index: usize,
    /// The required words that have it as a substring, forward or backward. `snowman` is a *host* of `snow` and of `won`.
    pub(super) hosts: Vec<usize>,
}

pub(super) struct WordSet {
    pub(super) trie: PackedTrie,
    /// By entry of the trie.
    pub(super) members: Vec<Member>,
    /// The number of letters in the longest word.
    pub(super) max_len: usize,
}

impl WordSet {
    /// Leaves out each word that has a letter which is on no tile. `None` if none is left.
    pub(super) fn new(
        words: &[SpelledWord],
        required: &[SpelledWord],
        alphabet: &Alphabet,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Failure> {
        let possible = (0..words.len()).filter(|&index| words[index].is_in_alphabet());
        let members: Vec<Member> = possible.map(|index| Member { index, hosts: Vec::new() }).collect();
        let entries = members.iter().map(|member| &words[member.index].symbols);
        let Some(max_len) = entries.clone().map(Vec::len).max() else { return Ok(None) };
        let trie = PackedTrie::encode(alphabet.counts(), entries.map(|symbols| symbols.iter().copied()))
            .map_err(|error| impossible(Constraint::Tiles, error.to_string()))?;
        let mut set = Self { trie, members, max_len };
        for (host, word) in required.iter().enumerate().filter(|(_, word)| word.is_in_alphabet()) {
            let mut symbols = word.symbols.clone();
            set.add_host(host, &symbols, meter)?;
            symbols.reverse();
            set.add_host(host, &symbols, meter)?;
        }
        Ok(Some(set))
    }

    /// Makes `host` a host of each substring of `symbols` that is in the set.
    fn add_host(&mut self, host: usize, symbols: &[Symbol], meter: &mut Meter) -> Result<(), Failure> {
        for start in 0..symbols.len() {
            let mut node = NodeId::ROOT;
            for &symbol in &symbols[start..] {
                meter.spend(1)?;
                let Some(child) = self.trie.child(node, symbol) else { break };
                node = child;
                if let Some(entry) = self.trie.entry_at(node) {
                    let hosts = &mut self.members[entry.index()].hosts;
                    if hosts.last() != Some(&host) {
                        hosts.push(host);
                    }
                }
            }
        }
        Ok(())
    }
}
