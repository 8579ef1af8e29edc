//! What the placer is asked, compiled once for all its searches.
//!
//! Compiling it also refuses words that plainly cannot be placed: for want of tiles, or of cells.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::dice::DiceMatching;
use super::distances::{Sides, distances_from};
use super::partners::Partners;
use crate::compile::{Cell, Interrupt, Origins, Reuse, Topology, Way};
use crate::engine::Meter;
use crate::text::{counted, quoted};
use crate::trie::Symbol;
use crate::words::generate::Constraint;
use crate::words::generate::error::{Failure, impossible};
use crate::words::generate::geometry::adjacent_cells;
use crate::words::generate::plan::Plan;
use crate::words::generate::spelled_word::SpelledWord;
use crate::words::generate::spelling::{Speller, Spelling, TileCount};
use crate::words::generate::tiles::TileId;
use crate::words::segmentation::letters;

pub(in crate::words::generate) struct Problem<'p> {
    pub(in crate::words::generate) plan: &'p Plan<'p>,
    pub(in crate::words::generate) topology: &'p Topology,
    /// By cell, whether it is neither a hole nor barred.
    pub(in crate::words::generate) is_usable: Vec<bool>,
    /// By required word, forward and then backward.
    spellings: Vec<[Spelling; 2]>,
    /// By required word of a word search, the others that contain it or that it contains.
    pub(super) relatives: Vec<Vec<usize>>,
    /// By symbol, how many cells must show it: the most that any one word needs.
    pub(super) copies_needed: Vec<usize>,
    /// By tile, the index of its symbol if it is one letter and no more.
    pub(super) letter_of: Vec<Option<usize>>,
    pub(super) partners: Partners,
    /// How many cells the answers may take together.
    pub(super) used_cells: RangeInclusive<usize>,
    pub(super) message: Vec<TileId>,
    /// Present if a word must span the board.
    pub(super) sides: Option<Sides>,
    /// By cell, the steps to the nearest start, and to the nearest end. Empty where the rules do not fix them.
    steps_to_origins: [Vec<u32>; 2],
    /// By cell. Only crowded boards need them.
    adjacent: OnceLock<Vec<Vec<Cell>>>,
}

impl<'p> Problem<'p> {
    pub(in crate::words::generate) fn new(plan: &'p Plan<'p>, meter: &mut Meter) -> Result<Self, Failure> {
        let topology = plan.rules.topology();
        let mut is_usable = Vec::with_capacity(topology.cell_count());
        for (cell, tile) in plan.template.as_slice().iter().enumerate() {
            meter.poll_at(cell)?;
            is_usable.push(!tile.is_hole() && topology.is_open(cell as Cell));
        }
        let speller = Speller::new(&plan.tiles, &plan.alphabet);
        let mut spellings = Vec::new();
        for word in &plan.required {
            let refusal = || cannot_spell(Constraint::Contains(word.text.clone()), word, plan);
            let forward = speller.spell(&word.symbols, Way::Forward, meter)?.ok_or_else(refusal)?;
            let backward = speller.spell(&word.symbols, Way::Backward, meter)?.ok_or_else(refusal)?;
            spellings.push([forward, backward]);
        }
        let mut steps_to_origins = [Vec::new(), Vec::new()];
        for way in Way::BOTH {
            if let Origins::Only(cells) = plan.rules.origins(way) {
                steps_to_origins[way as usize] =
                    distances_from(cells.iter().copied().collect(), topology, &is_usable, meter)?;
            }
        }
        let letter_of = plan.tiles.iter().map(|(_, info)| match info.only_reading() {
            Some([symbol]) if symbol.is_ordinary() => Some(symbol.index()),
            _ => None,
        });
        let letter_of: Vec<Option<usize>> = letter_of.collect();
        let mut problem = Self {
            plan,
            topology,
            spellings,
            relatives: relatives(plan),
            copies_needed: vec![0; plan.alphabet.letters().len()],
            partners: Partners::new(&plan.required, &letter_of),
            letter_of,
            used_cells: 0..=0,
            message: spell_message(plan, &speller, meter)?,
            sides: plan.spanning.map(|_| Sides::new(topology, &is_usable, meter)).transpose()?,
            is_usable,
            adjacent: OnceLock::new(),
            steps_to_origins,
        };
        problem.count_copies_needed()?;
        problem.check_dice()?;
        problem.limit_used_cells()?;
        Ok(problem)
    }

    #[inline]
    pub(super) fn spelling(&self, word: usize, way: Way) -> &Spelling {
        &self.spellings[word][way as usize]
    }

    #[inline]
    pub(in crate::words::generate) fn tile_count(&self, word: usize) -> TileCount {
        self.spelling(word, Way::Forward).tiles_from(0)
    }

    pub(super) fn total_tile_count(&self) -> TileCount {
        (0..self.spellings.len()).fold(TileCount::default(), |total, word| total + self.tile_count(word))
    }

    pub(in crate::words::generate) fn usable_cells(&self) -> usize {
        self.is_usable.iter().filter(|&&is_usable| is_usable).count()
    }

    /// Whether two answers may take the same cell.
    #[inline]
    pub(super) fn may_share(&self) -> bool {
        !self.plan.request.is_cover
    }

    /// Whether `word` is part of a cover, and is best laid along the edge of what is vacant. A spanning word should wander.
    pub(super) fn hugs_edges(&self, word: usize) -> bool {
        !self.may_share() && self.plan.spanning != Some(word)
    }

    /// Whether a path that is written going `way` may begin on `cell`.
    #[inline]
    pub(super) fn may_start(&self, cell: Cell, way: Way) -> bool {
        self.is_usable[cell as usize] && self.plan.rules.origins(way).contains(cell)
    }

    /// A lower bound on the steps from `cell` to one where a path that is written going `way` may stop.
    #[inline]
    pub(super) fn steps_to_end(&self, cell: Cell, way: Way) -> usize {
        self.steps_to_origins[way.opposite() as usize].get(cell as usize).map_or(0, |&steps| steps as usize)
    }

    /// The usable cells that a step joins to `cell`, either way.
    pub(in crate::words::generate) fn adjacent(&self, cell: Cell) -> &[Cell] {
        let list_of =
            |cell: Cell| adjacent_cells(self.topology, cell, |other| other != cell && self.is_usable[other as usize]);
        &self.adjacent.get_or_init(|| (0..self.is_usable.len() as Cell).map(list_of).collect())[cell as usize]
    }

    /// The constraint to name when `word` has no room.
    pub(super) fn constraint_of(&self, word: usize) -> Constraint {
        let text = self.plan.required[word].text.clone();
        if self.plan.spanning == Some(word) { Constraint::Spans(text) } else { Constraint::Contains(text) }
    }

    fn count_copies_needed(&mut self) -> Result<(), Failure> {
        // The bound counts a cell for each copy. That is wrong for a letter that may come on a tile with others, as in `qu`
        // or `a|o`, so such letters are left out.
        let mut is_counted = vec![true; self.copies_needed.len()];
        for (word, [spelling, _]) in self.plan.required.iter().zip(&self.spellings) {
            for start in 0..spelling.len() {
                for reading in spelling.readings(start).iter().filter(|it| self.letter_of[it.tile.index()].is_none()) {
                    for symbol in &word.symbols[start..reading.end as usize] {
                        is_counted[symbol.index()] = false;
                    }
                }
            }
        }
        let cells = self.usable_cells();
        let mut total = 0;
        for word in &self.plan.required {
            let mut symbols = word.symbols.clone();
            symbols.sort_unstable();
            for copies in symbols.chunk_by(|a, b| a == b).filter(|copies| is_counted[copies[0].index()]) {
                let needed = &mut self.copies_needed[copies[0].index()];
                let own = if self.topology.reuse() == Reuse::Never { copies.len() } else { 1 };
                total += own.saturating_sub(*needed);
                *needed = own.max(*needed);
            }
            if total > cells {
                let others = if total > word.symbols.len() { "with the words before it, " } else { "" };
                let reason = format!("{others}it needs more letters than fit on {}", counted(cells, "cell"));
                return Err(impossible(Constraint::Contains(word.text.clone()), reason));
            }
        }
        Ok(())
    }

    /// Refuses words whose letters the dice cannot all show at once.
    fn check_dice(&self) -> Result<(), Failure> {
        let tiles = &self.plan.tiles;
        // By symbol, the tiles that are that letter.
        let mut tiles_of = vec![Vec::new(); self.copies_needed.len()];
        for ((tile, _), letter) in tiles.iter().zip(&self.letter_of) {
            letter.iter().for_each(|&letter| tiles_of[letter].push(tile));
        }
        let mut missing = self.copies_needed.clone();
        for letter in tiles.on_template.iter().filter_map(|tile| self.letter_of[tile.index()]) {
            missing[letter] = missing[letter].saturating_sub(1);
        }
        let mut dice = DiceMatching::new(tiles, self.plan.open_cell_count);
        for word in &self.plan.required {
            for symbol in &word.symbols {
                let copies = std::mem::take(&mut missing[symbol.index()]);
                // Where there is a choice of tiles, it is left to the search.
                if let [tile] = tiles_of[symbol.index()][..]
                    && !(0..copies).all(|_| dice.add(tile))
                {
                    let reason = format!(
                        "too few of its cells can show {} beside the other letters",
                        quoted(tiles[tile].tile.as_str())
                    );
                    return Err(impossible(Constraint::Contains(word.text.clone()), reason));
                }
            }
        }
        Ok(())
    }

    fn limit_used_cells(&mut self) -> Result<(), Failure> {
        let request = self.plan.request;
        let words = self.total_tile_count();
        let usable = self.usable_cells();
        if request.is_cover && !(words.fewest..=words.most).contains(&usable) {
            let tiles = usable.clamp(words.fewest, words.most);
            return Err(impossible(Constraint::Cover, format!("the words take {tiles} cells, and it has {usable}")));
        }
        // A barred cell takes no word, but it shows a tile, so it is part of the message.
        let cells = self.plan.template.as_slice().iter().filter(|tile| !tile.is_hole()).count();
        let message = self.message.len();
        let refuse = |take: &str, words: usize| {
            let and_message = if message > 0 { format!(" and the message {message}") } else { String::new() };
            let reason = format!("the words take {take} {words} cells{and_message}, but the board has {cells}");
            Err(impossible(Constraint::Message, reason))
        };
        let longest = (0..self.spellings.len()).map(|word| self.tile_count(word).fewest).max().unwrap_or(0);
        let least = match self.topology.reuse() {
            _ if request.is_cover => usable,
            Reuse::Never => longest.min(usable).max(self.copies_needed.iter().sum()),
            Reuse::Revisit | Reuse::Stay => self.copies_needed.iter().sum(),
        };
        if least + message > cells {
            return refuse("at least", least);
        }
        if !request.has_filler && words.most.min(usable) + message < cells {
            return refuse("at most", words.most.min(usable));
        }
        let most = cells - message;
        let fewest = if !request.has_filler {
            most
        } else if request.is_cover {
            usable
        } else {
            0
        };
        self.used_cells = fewest..=most.min(usable);
        Ok(())
    }
}

fn cannot_spell(constraint: Constraint, word: &SpelledWord, plan: &Plan<'_>) -> Failure {
    match letters(&word.letters).find(|letter| plan.alphabet.symbol(letter) == Symbol::UNKNOWN) {
        Some(letter) => impossible(constraint, format!("{} is on no tile", quoted(letter))),
        None => impossible(constraint, "the tiles cannot spell it"),
    }
}

/// A tile for each letter of the message, or a longer one, such as `qu`, where there is no such tile.
fn spell_message(plan: &Plan<'_>, speller: &Speller<'_>, meter: &mut Meter) -> Result<Vec<TileId>, Failure> {
    let refusal = || cannot_spell(Constraint::Message, &plan.message, plan);
    let spelling = speller.spell(&plan.message.symbols, Way::Forward, meter)?.ok_or_else(refusal)?;
    let mut tiles = Vec::new();
    let mut position = 0;
    while let Some(reading) = spelling.readings(position).first() {
        plan.tiles[reading.tile].only_reading().ok_or_else(refusal)?;
        tiles.push(reading.tile);
        position = reading.end as usize;
    }
    Ok(tiles)
}

fn relatives(plan: &Plan<'_>) -> Vec<Vec<usize>> {
    let mut relatives = vec![Vec::new(); plan.required.len()];
    for member in plan.substrings.iter().flat_map(|set| &set.members) {
        for &host in member.hosts.iter().filter(|&&host| host != member.index) {
            relatives[member.index].push(host);
            relatives[host].push(member.index);
        }
    }
    relatives
}
