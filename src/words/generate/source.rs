//! Where tiles come from. Every source is a list of weighted dice, and here a *face* is a side of a die.

use crate::random::Random;
use crate::words::{Dictionary, Tile};

/// Where a [`Generator`](super::Generator) gets its tiles: a set of dice, or letter frequencies.
///
/// ```
/// use gridseek::words::{Tile, TileSource};
///
/// let die: Vec<Tile> =
///     "a e qu th #".split(' ').map(str::parse).collect::<Result<_, _>>()?;
/// let dice = TileSource::dice(vec![die; 9]);
/// let mostly_a = TileSource::frequencies([("a".parse()?, 9), ("b".parse()?, 1)]);
/// # Ok::<(), gridseek::words::TileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct TileSource {
    pub(super) dice: Vec<Die>,
}

/// A die whose faces have weights. Letter frequencies are a single die, with a face for each letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Die {
    pub(super) tiles: Vec<Tile>,
    /// For each face, the sum of its weight and those of the faces before it.
    cumulative_weights: Vec<u64>,
}

impl Die {
    fn new(faces: impl IntoIterator<Item = (Tile, u32)>) -> Self {
        let mut total = 0;
        let (tiles, cumulative_weights) = faces
            .into_iter()
            .map(|(face, weight)| {
                total += u64::from(weight);
                (face, total)
            })
            .unzip();
        Self { tiles, cumulative_weights }
    }

    pub(super) fn total_weight(&self) -> u64 {
        self.cumulative_weights.last().copied().unwrap_or(0)
    }

    /// The index of a random face. The total weight must not be 0.
    pub(super) fn roll(&self, random: &mut Random) -> usize {
        let draw = random.below(self.total_weight());
        self.cumulative_weights.partition_point(|&weight| weight <= draw)
    }

    /// Makes sure that it has each of these faces, with at least the weight given. One of weight 0 is never rolled, but a required
    /// word can use it.
    pub(super) fn raise_weights(&mut self, least_weights: impl Iterator<Item = (Tile, u64)>) {
        let mut weights = self.cumulative_weights.clone();
        for face in (1..weights.len()).rev() {
            weights[face] -= weights[face - 1];
        }
        for (tile, least) in least_weights {
            match self.tiles.iter().position(|face| *face == tile) {
                Some(face) => weights[face] = least.max(weights[face]),
                None => {
                    self.tiles.push(tile);
                    weights.push(least);
                }
            }
        }
        for face in 1..weights.len() {
            weights[face] += weights[face - 1];
        }
        self.cumulative_weights = weights;
    }
}

impl TileSource {
    /// Dice, each given as its faces. They are shuffled into the cells and rolled. A board with
    /// more cells than dice uses the set again.
    pub fn dice(dice: impl IntoIterator<Item = impl IntoIterator<Item = Tile>>) -> Self {
        Self { dice: dice.into_iter().map(|faces| Die::new(faces.into_iter().map(|face| (face, 1)))).collect() }
    }

    /// Tiles drawn for each cell independently, each in proportion to its weight.
    pub fn frequencies(weights: impl IntoIterator<Item = (Tile, u32)>) -> Self {
        Self { dice: vec![Die::new(weights)] }
    }

    /// The folded letters of `dictionary`, as often as they occur in it. Punctuation is left out. Hebrew final letters
    /// and letters with a stroke are tiles of their own.
    pub fn letters_of(dictionary: &Dictionary) -> Self {
        let letters = dictionary.letters_to_roll();
        Self::frequencies(letters.filter_map(|(letter, count)| Some((letter_tile(letter)?, count as u32))))
    }

    /// The 16 dice of classic Boggle.
    pub fn boggle_classic() -> Self {
        Self::boggle(
            "aaciot abilty abjmoq acdemp acelrs adenvz ahmors biforx denosw dknotu eefhiy egkluy egintv ehinps elpstu gilruw",
        )
    }

    /// The 16 dice of newer Boggle sets.
    pub fn boggle_new() -> Self {
        Self::boggle(
            "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz",
        )
    }

    fn boggle(dice: &str) -> Self {
        Self::dice(dice.split(' ').map(|die| die.chars().filter_map(|face| Tile::try_from(face).ok()))).q_as_qu()
    }

    pub(super) fn q_as_qu(mut self) -> Self {
        for face in self.dice.iter_mut().flat_map(|die| &mut die.tiles) {
            if let Ok(with_qu) = face.clone().with_qu() {
                *face = with_qu;
            }
        }
        self
    }
}

/// The tile that shows `letter`, unless it is punctuation.
pub(in crate::words) fn letter_tile(letter: &str) -> Option<Tile> {
    // The range is the visible part of Unicode's General Punctuation block.
    let is_punctuation = |first: char| first.is_ascii_punctuation() || matches!(first, '·' | '\u{2010}'..='\u{205e}');
    letter.parse().ok().filter(|_| !letter.starts_with(is_punctuation))
}
