//! Gives each tile that is written a die of its own: a bipartite matching, kept up to date by augmenting paths.
//!
//! If the only die with a `z` is showing an `a`, the `a` moves to another die that has one, and so on.

use crate::words::generate::tiles::{TileId, TileTable};

pub(super) struct DiceMatching<'p> {
    table: &'p TileTable,
    /// How many of each die there are. A board with more open cells than dice uses the set again.
    copies: usize,
    /// By die, how many of its copies show a written tile.
    pub(super) used: Vec<usize>,
    /// By tile, and then in the order of its dice, how many copies of that die show it.
    shown: Vec<Vec<usize>>,
}

/// How a search for a free die reached one: `tile` would move on to it, from the die `from` unless it is the new tile.
#[derive(Clone, Copy)]
struct Link {
    tile: TileId,
    from: Option<usize>,
}

impl<'p> DiceMatching<'p> {
    pub(super) fn new(table: &'p TileTable, open_cells: usize) -> Self {
        let dice = table.on_dice.len();
        let shown = table.iter().map(|(_, info)| vec![0; info.dice.len()]).collect();
        Self { table, copies: open_cells.div_ceil(dice), used: vec![0; dice], shown }
    }

    /// Finds a die for one more `tile`. Returns `false` if no assignment of the dice has room for it.
    #[inline]
    pub(super) fn add(&mut self, tile: TileId) -> bool {
        let dice = &self.table[tile].dice;
        let Some(index) = dice.iter().position(|&die| self.used[die] < self.copies) else {
            return self.add_by_moving_others(tile);
        };
        self.used[dice[index]] += 1;
        self.shown[tile.index()][index] += 1;
        true
    }

    /// `tile` must have been added.
    #[inline]
    pub(super) fn remove(&mut self, tile: TileId) {
        let shown = &mut self.shown[tile.index()];
        if let Some(index) = shown.iter().position(|&count| count > 0) {
            shown[index] -= 1;
            self.used[self.table[tile].dice[index]] -= 1;
        }
    }

    /// A breadth-first search over the dice for an augmenting path.
    #[inline(never)]
    fn add_by_moving_others(&mut self, tile: TileId) -> bool {
        let table = self.table;
        let mut links = vec![None; self.used.len()];
        let mut queue = Vec::new();
        let mut reach_dice_of = |queue: &mut Vec<usize>, link: Link| {
            for &die in &table[link.tile].dice {
                if links[die].is_none() {
                    links[die] = Some(link);
                    queue.push(die);
                }
            }
        };
        reach_dice_of(&mut queue, Link { tile, from: None });
        let mut expanded = 0;
        let free_die = loop {
            let Some(&die) = queue.get(expanded) else { return false };
            if self.used[die] < self.copies {
                break die;
            }
            for &tile in &table.on_dice[die] {
                if *self.shown_on(die, tile) > 0 {
                    reach_dice_of(&mut queue, Link { tile, from: Some(die) });
                }
            }
            expanded += 1;
        };
        self.used[free_die] += 1;
        let mut die = free_die;
        while let Some(Link { tile, from }) = links[die] {
            *self.shown_on(die, tile) += 1;
            let Some(from) = from else { break };
            *self.shown_on(from, tile) -= 1;
            die = from;
        }
        true
    }

    fn shown_on(&mut self, die: usize, tile: TileId) -> &mut usize {
        let index = self.table[tile].dice.partition_point(|&other| other < die);
        &mut self.shown[tile.index()][index]
    }
}
