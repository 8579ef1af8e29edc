//! A generator's request, checked and compiled.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::error::{Failure, impossible};
use super::layout::{Bounds, Watch};
use super::sightlines::sightlines;
use super::source::letter_tile;
use super::{Constraint, Generator, Objective, TileSource};
use crate::compile::{Automaton, Interrupt, Placement, Stop};
use crate::engine::Meter;
use crate::grid::{Grid, Shape};
use crate::search::{InputError, Limit, Rules, SymbolBuffers};
use crate::trie::Symbol;
use crate::words::alphabet::Alphabet;
use crate::words::folding::letters;
use crate::words::phrase::is_separator;
use crate::words::{Board, Dictionary, LengthTable, Limits, Solver, Tile};

pub(super) struct Plan<'g> {
    pub(super) request: &'g Generator<'g>,
    pub(super) objective: Option<&'g Objective<'g>>,
    pub(super) source: TileSource,
    pub(super) template: Cow<'g, Board>,
    /// Sorted. A cell's place here is that of its die.
    pub(super) open_cells: Vec<usize>,
    /// The rules, compiled, and the template if any word is required. Each workshop loads its own boards.
    pub(super) automaton: Automaton,
    /// The rules of `blocked`, compiled. It has no slots.
    pub(super) blocked_automaton: Automaton,
    /// The letters of the source and the template.
    pub(super) alphabet: Alphabet,
    pub(super) faces: Vec<SourceFace>,
    /// The faces that only the template's tiles have.
    pub(super) template_faces: Vec<SourceFace>,
    pub(super) required: Vec<Vec<Symbol>>,
    /// The same words as text, less the separators that take no cell.
    pub(super) required_texts: Vec<String>,
    pub(super) blocked: Option<Solver<'g>>,
    /// For a cover, a solver of the required words.
    pub(super) coverer: Option<Solver<'g>>,
    /// For a word search.
    pub(super) watches: Vec<Watch>,
    /// The place of the spanning word, and the sides that it must touch.
    spanning: Option<(usize, Bounds)>,
}

/// One side of a tile that the source can give, or the template has.
pub(super) struct SourceFace {
    pub(super) tile: Tile,
    pub(super) symbols: Vec<Symbol>,
    pub(super) placement: Placement,
}

/// A board of `shape` made tile by tile, which can be interrupted.
pub(super) fn lay_out(shape: Shape, mut tile: impl FnMut(usize) -> Tile, meter: &mut Meter) -> Result<Board, Stop> {
    let mut tiles = Vec::with_capacity(shape.cell_count());
    for cell in 0..shape.cell_count() {
        meter.poll_at(cell)?;
        tiles.push(tile(cell));
    }
    Ok(Grid::from_vec(shape, tiles).expect("there is a tile for each cell").into())
}

/// A clone that can be interrupted.
pub(super) fn copy_of(board: &Board, meter: &mut Meter) -> Result<Board, Stop> {
    lay_out(board.shape(), |cell| board.as_slice()[cell].clone(), meter)
}

/// Refuses a request that makes no sense, whatever its budget.
fn check_request(request: &Generator<'_>) -> Result<(), InputError> {
    let (limits, mut folded) = (Limits::new(), String::new());
    if request.template.is_none() {
        limits.check(Limit::Cells, request.shape.cell_count())?;
    }
    for word in request.required.iter().chain(&request.blocked) {
        folded.clear();
        request.solver.dictionary.folding().fold_word_onto(word, &mut folded, &limits)?;
        if folded.is_empty() {
            return Err(InputError::EmptySequence);
        }
    }
    request.solver.rules.check_shape(request.shape)
}

/// The dictionary's letters, and any others that the required words need.
fn default_source(request: &Generator<'_>) -> TileSource {
    let (dictionary, mut needed) = (&request.solver.dictionary, BTreeMap::new());
    let folded: Vec<String> = request.required.iter().map(|word| dictionary.folding().fold(word)).collect();
    for letter in folded.iter().flat_map(|word| letters(word)).filter(|letter| !is_separator(letter)) {
        *needed.entry(letter).or_insert(0_u32) += 1;
    }
    let tiles = needed.iter().filter_map(|(letter, &count)| Some((letter_tile(letter)?, count)));
    let count = |is_known| -> u32 {
        needed
            .iter()
            .filter(|(letter, _)| (dictionary.alphabet().symbol(letter) != Symbol::UNKNOWN) == is_known)
            .map(|(_, count)| count)
            .sum()
    };
    // Russian answers would stand out from English filler.
    if request.solver.rules.movement().is_straight && count(false) > count(true) && tiles.clone().next().is_some() {
        return TileSource::frequencies(tiles);
    }
    let mut source = TileSource::letters_of(dictionary);
    tiles.for_each(|(tile, _)| source.dice[0].allow(tile));
    source
}

impl<'g> Plan<'g> {
    pub(super) fn new(
        request: &'g Generator<'g>,
        objective: Option<&'g Objective<'g>>,
        meter: &mut Meter,
    ) -> Result<Self, Failure> {
        let (solver, folding) = (&request.solver, request.solver.dictionary.folding());
        check_request(request)?;
        let template = match &request.template {
            Some(template) => Cow::Borrowed(template),
            None => Cow::Owned(lay_out(request.shape, |_| Tile::WILDCARD, meter)?),
        };
        let source = request.source.clone().unwrap_or_else(|| default_source(request));
        let source = if request.q_as_qu { source.q_as_qu() } else { source };
        if source.dice.is_empty() || source.dice.iter().any(|die| die.total_weight() == 0) {
            return Err(impossible(Constraint::Tiles, "there are no dice, or one has no face that can come up"));
        }
        let tiles: BTreeMap<&str, &Tile> =
            source.dice.iter().flat_map(|die| &die.tiles).map(|tile| (tile.as_str(), tile)).collect();
        let alphabet = Alphabet::of_tiles(folding.clone(), tiles.values().copied().chain(template.as_slice()), meter)?;
        let spell = |text: &str| alphabet.spell(text, &mut SymbolBuffers::default()).to_vec();
        let face = |tile: &Tile, letters: &str, placement| SourceFace {
            tile: tile.clone(),
            symbols: spell(letters),
            placement,
        };
        let faces_of = |tiles: BTreeMap<&str, &Tile>| -> Vec<SourceFace> {
            let lettered = tiles.into_values().filter(|tile| !tile.is_hole() && !tile.is_wildcard());
            lettered.flat_map(|tile| tile.sides().map(|side| face(tile, side.letters, side.placement))).collect()
        };
        let (mut open_cells, mut fixed_tiles) = (Vec::new(), BTreeMap::new());
        for (cell, tile) in template.as_slice().iter().enumerate() {
            meter.poll_at(cell)?;
            open_cells.extend(tile.is_wildcard().then_some(cell));
            fixed_tiles.extend((!tile.is_wildcard()).then(|| (tile.as_str(), tile)));
        }
        let (faces, mut template_faces) = (faces_of(tiles), faces_of(fixed_tiles));
        template_faces.retain(|fixed| {
            !faces.iter().any(|face| face.symbols == fixed.symbols && face.placement == Placement::Anywhere)
        });

        let bare = |words: &[String]| {
            words.iter().map(|word| alphabet.phrase_letters(word).collect()).collect::<Vec<String>>()
        };
        let (required_texts, blocked_texts) = (bare(&request.required), bare(&request.blocked));
        let required: Vec<Vec<Symbol>> = required_texts.iter().map(|word| spell(word)).collect();
        let solver_of = |words: &[String], rules: &Rules<'g>, constraint: fn(String) -> Constraint| {
            let Some(first) = words.first() else { return Ok(None) };
            let Ok(dictionary) = Dictionary::builder().folding(folding.clone()).build(words) else {
                return Err(impossible(constraint(first.clone()), "its list of words is too large"));
            };
            Ok(Some(Solver::new(&dictionary).rules(rules).min_len(1).scoring(LengthTable::new([]))))
        };
        let is_straight = solver.rules.movement().is_straight;
        let blocked_rules = if is_straight { sightlines(&solver.rules, request.shape) } else { solver.rules.clone() };
        let blocked = solver_of(&blocked_texts, &blocked_rules, Constraint::Excludes)?;
        let coverer =
            if request.is_cover { solver_of(&required_texts, &solver.rules, Constraint::Contains)? } else { None };

        let mut automaton = Automaton::compile(solver.rules.movement(), template.shape(), meter)?;
        let mut blocked_automaton = automaton.clone();
        let mut watches = Vec::new();
        if is_straight && blocked.is_some() {
            blocked_automaton = Automaton::compile(blocked_rules.movement(), template.shape(), meter)?;
            let words: Vec<Vec<Symbol>> = blocked_texts.iter().map(|word| spell(word)).collect();
            watches.extend(Watch::new(&alphabet, &words, blocked_automaton.shared_topology()));
        }
        if is_straight && request.each_once {
            watches.extend(Watch::new(&alphabet, &required, automaton.shared_topology()));
        }
        if !required.is_empty() {
            alphabet.load(&template, &mut automaton.rebuild(), &mut SymbolBuffers::default(), meter)?;
        }
        let spanning = match request.spanning_place() {
            Some(word) => {
                Bounds::of(&template, |cell| automaton.topology().is_open(cell), meter)?.map(|bounds| (word, bounds))
            }
            None => None,
        };
        Ok(Self {
            request,
            objective,
            open_cells,
            automaton,
            blocked_automaton,
            required,
            required_texts,
            blocked,
            coverer,
            watches,
            spanning,
            source,
            template,
            alphabet,
            faces,
            template_faces,
        })
    }

    pub(super) fn spanning(&self) -> Option<(usize, &Bounds)> {
        self.spanning.as_ref().map(|(word, bounds)| (*word, bounds))
    }

    pub(super) fn is_word_search(&self) -> bool {
        self.request.solver.rules.movement().is_straight
    }

    pub(super) fn needs_tally(&self) -> bool {
        self.objective.is_some() || self.request.word_count.is_some() || self.request.score.is_some()
    }

    /// The place of the die on `cell`, unless the template fixes its tile.
    pub(super) fn place_of(&self, cell: usize) -> Option<usize> {
        self.open_cells.binary_search(&cell).ok()
    }
}
