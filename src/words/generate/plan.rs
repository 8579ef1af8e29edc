//! A generator's request, checked and compiled into the read-only form that all runs share.
//!
//! Text becomes symbols (letters, as numbers), and tiles become faces. A *face* is one reading of a tile: `a|o` has two.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::copy::board_from_fn;
use super::eight_directions::with_eight_directions;
use super::error::{Failure, impossible};
use super::forbidden::ForbiddenWords;
use super::geometry::BoundingBox;
use super::source::letter_tile;
use super::{Constraint, Generator, Objective, TileSource};
use crate::compile::{Automaton, Interrupt, Placement};
use crate::engine::Meter;
use crate::search::{InputError, Limit, Rules, SymbolBuffers};
use crate::trie::Symbol;
use crate::words::alphabet::Alphabet;
use crate::words::phrase::is_separator;
use crate::words::segmentation::letters;
use crate::words::{Board, Dictionary, LengthTable, Limits, Solver, Tile};

pub(super) struct Plan<'g> {
    pub(super) request: &'g Generator<'g>,
    pub(super) objective: Option<&'g Objective<'g>>,
    pub(super) source: TileSource,
    /// The board to fill. Its wildcards are the *open* cells, and its other tiles stay as they are.
    pub(super) template: Cow<'g, Board>,
    /// In ascending order.
    pub(super) open_cells: Vec<usize>,
    /// The solver's rules, compiled. If any word is required, it holds the template's tiles too.
    pub(super) automaton: Automaton,
    /// The rules of `blocked_solver`, compiled. It holds no tiles.
    pub(super) blocked_automaton: Automaton,
    /// The letters of the source and the template.
    pub(super) alphabet: Alphabet,
    /// The faces of the source's tiles.
    pub(super) source_faces: Vec<TileFace>,
    /// The faces that only the template's tiles have.
    pub(super) template_faces: Vec<TileFace>,
    /// The required words, in the symbols of `alphabet`.
    pub(super) required: Vec<Vec<Symbol>>,
    /// The same words as text, less the separators that take no cell.
    pub(super) required_texts: Vec<String>,
    /// A solver whose dictionary is the blocked words, if there are any.
    pub(super) blocked_solver: Option<Solver<'g>>,
    /// A solver whose dictionary is the required words, if they must cover the board.
    pub(super) cover_solver: Option<Solver<'g>>,
    /// What packing a word search must not spell by accident: blocked words, and second copies of required ones.
    pub(super) forbidden: Vec<ForbiddenWords>,
    pub(super) spanning: Option<SpanningWord>,
}

/// One reading of a tile of the source or the template.
pub(super) struct TileFace {
    pub(super) tile: Tile,
    pub(super) symbols: Vec<Symbol>,
    /// Where in a word it may stand.
    pub(super) placement: Placement,
}

/// The required word that must touch two opposite sides of `bounds`.
#[derive(Clone, Copy)]
pub(super) struct SpanningWord {
    pub(super) word: usize,
    pub(super) bounds: BoundingBox,
}

impl<'g> Plan<'g> {
    pub(super) fn new(
        request: &'g Generator<'g>,
        objective: Option<&'g Objective<'g>>,
        meter: &mut Meter,
    ) -> Result<Self, Failure> {
        check_request(request)?;
        let template = match &request.template {
            Some(template) => Cow::Borrowed(template),
            None => Cow::Owned(board_from_fn(request.shape, |_| Tile::WILDCARD, meter)?),
        };
        let source = request.source.clone().unwrap_or_else(|| default_source(request));
        let source = if request.q_as_qu { source.q_as_qu() } else { source };
        if source.dice.is_empty() || source.dice.iter().any(|die| die.total_weight() == 0) {
            return Err(impossible(Constraint::Tiles, "there are no dice, or one has no face that can come up"));
        }

        let mut source_tiles = TileSet::new();
        for tile in source.dice.iter().flat_map(|die| &die.tiles) {
            source_tiles.insert(tile.as_str(), tile);
        }
        let folding = request.solver.dictionary.folding().clone();
        let alphabet = Alphabet::of_tiles(folding, source_tiles.values().copied().chain(template.as_slice()), meter)?;
        let mut open_cells = Vec::new();
        let mut fixed_tiles = TileSet::new();
        for (cell, tile) in template.as_slice().iter().enumerate() {
            meter.poll_at(cell)?;
            if tile.is_wildcard() {
                open_cells.push(cell);
            } else {
                fixed_tiles.insert(tile.as_str(), tile);
            }
        }
        let source_faces = faces_of(&source_tiles, &alphabet);
        let mut template_faces = faces_of(&fixed_tiles, &alphabet);
        template_faces.retain(|fixed| {
            !source_faces.iter().any(|face| face.symbols == fixed.symbols && face.placement == Placement::Anywhere)
        });

        let without_separators = |words: &[String]| -> Vec<String> {
            words.iter().map(|word| alphabet.phrase_letters(word).collect()).collect()
        };
        let spell_all =
            |words: &[String]| -> Vec<Vec<Symbol>> { words.iter().map(|word| spell(word, &alphabet)).collect() };
        let required_texts = without_separators(&request.required);
        let blocked_texts = without_separators(&request.blocked);
        let required = spell_all(&required_texts);

        let rules = &request.solver.rules;
        let is_straight = rules.movement().is_straight;
        let blocked_rules = if is_straight { with_eight_directions(rules, request.shape) } else { rules.clone() };
        let blocked_solver = solver_of(request, &blocked_texts, &blocked_rules, Constraint::Excludes)?;
        let cover_solver =
            if request.is_cover { solver_of(request, &required_texts, rules, Constraint::Contains)? } else { None };

        let mut automaton = Automaton::compile(rules.movement(), template.shape(), meter)?;
        let mut blocked_automaton = automaton.clone();
        let mut forbidden = Vec::new();
        if is_straight && blocked_solver.is_some() {
            blocked_automaton = Automaton::compile(blocked_rules.movement(), template.shape(), meter)?;
            let blocked = spell_all(&blocked_texts);
            forbidden.extend(ForbiddenWords::new(&alphabet, &blocked, blocked_automaton.shared_topology()));
        }
        if is_straight && request.each_once {
            forbidden.extend(ForbiddenWords::new(&alphabet, &required, automaton.shared_topology()));
        }
        if !required.is_empty() {
            alphabet.load(&template, &mut automaton.rebuild(), &mut SymbolBuffers::default(), meter)?;
        }
        let spanning = match request.spanning_index() {
            Some(word) => {
                BoundingBox::of(&template, automaton.topology(), meter)?.map(|bounds| SpanningWord { word, bounds })
            }
            None => None,
        };
        Ok(Self {
            request,
            objective,
            source,
            template,
            open_cells,
            automaton,
            blocked_automaton,
            alphabet,
            source_faces,
            template_faces,
            required,
            required_texts,
            blocked_solver,
            cover_solver,
            forbidden,
            spanning,
        })
    }

    pub(super) fn is_word_search(&self) -> bool {
        self.request.solver.rules.movement().is_straight
    }

    /// Whether evaluating a board means counting and scoring all its words.
    pub(super) fn needs_tally(&self) -> bool {
        self.objective.is_some() || self.request.word_count.is_some() || self.request.score.is_some()
    }

    /// The index of `cell` in `open_cells`, unless the template fixes its tile.
    pub(super) fn open_index(&self, cell: usize) -> Option<usize> {
        self.open_cells.binary_search(&cell).ok()
    }
}

/// Refuses a request that makes no sense, whatever its budget.
fn check_request(request: &Generator<'_>) -> Result<(), InputError> {
    let limits = Limits::new();
    let mut folded = String::new();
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
    let dictionary = &request.solver.dictionary;
    let folded: Vec<String> = request.required.iter().map(|word| dictionary.folding().fold(word)).collect();
    let mut letter_counts = BTreeMap::new();
    let mut known = 0;
    let mut unknown = 0;
    for letter in folded.iter().flat_map(|word| letters(word)).filter(|letter| !is_separator(letter)) {
        *letter_counts.entry(letter).or_insert(0_u32) += 1;
        if dictionary.alphabet().symbol(letter) == Symbol::UNKNOWN {
            unknown += 1_usize;
        } else {
            known += 1;
        }
    }
    let needed_tiles: Vec<(Tile, u32)> =
        letter_counts.iter().filter_map(|(letter, &count)| Some((letter_tile(letter)?, count))).collect();
    // A word search in another script is filled with its own letters: Russian answers would stand out from English filler.
    if request.solver.rules.movement().is_straight && unknown > known && !needed_tiles.is_empty() {
        return TileSource::frequencies(needed_tiles);
    }
    let mut source = TileSource::letters_of(dictionary);
    for (tile, _) in needed_tiles {
        source.dice[0].add_unrolled_face(tile);
    }
    source
}

/// Distinct tiles, in the order of their text.
type TileSet<'t> = BTreeMap<&'t str, &'t Tile>;

fn faces_of(tiles: &TileSet<'_>, alphabet: &Alphabet) -> Vec<TileFace> {
    let mut faces = Vec::new();
    for &tile in tiles.values().filter(|tile| !tile.is_hole() && !tile.is_wildcard()) {
        for side in tile.sides() {
            let symbols = spell(side.letters, alphabet);
            faces.push(TileFace { tile: tile.clone(), symbols, placement: side.placement });
        }
    }
    faces
}

fn spell(text: &str, alphabet: &Alphabet) -> Vec<Symbol> {
    alphabet.spell(text, &mut SymbolBuffers::default()).to_vec()
}

/// A solver that finds just `words`, or `None` if there are none. An error names the `constraint` of the first word.
fn solver_of<'g>(
    request: &Generator<'_>,
    words: &[String],
    rules: &Rules<'g>,
    constraint: fn(String) -> Constraint,
) -> Result<Option<Solver<'g>>, Failure> {
    let Some(first) = words.first() else { return Ok(None) };
    let Ok(dictionary) = Dictionary::builder().folding(request.solver.dictionary.folding().clone()).build(words) else {
        return Err(impossible(constraint(first.clone()), "its list of words is too large"));
    };
    Ok(Some(Solver::new(&dictionary).rules(rules).min_len(1).scoring(LengthTable::new([]))))
}
