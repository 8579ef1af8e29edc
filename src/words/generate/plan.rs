//! A generator's request, checked and compiled.

use std::collections::BTreeMap;

use super::source::letter_tile;
use super::{Constraint, GenerateError, Generator, Objective, TileSource};
use crate::compile::{Automaton, Placement};
use crate::grid::Grid;
use crate::search::{InputError, Limit, LimitError, Speller};
use crate::trie::Symbol;
use crate::words::alphabet::Alphabet;
use crate::words::folding::letters;
use crate::words::{Board, Dictionary, LengthTable, Limits, Solver, Tile};

pub(super) struct Plan<'g> {
    pub(super) request: &'g Generator<'g>,
    pub(super) objective: Option<&'g Objective<'g>>,
    pub(super) source: TileSource,
    pub(super) template: Board,
    /// Sorted. A cell's place here is that of its die.
    pub(super) open_cells: Vec<usize>,
    /// The rules, compiled. It has no slots: each workshop loads its own.
    pub(super) automaton: Automaton,
    /// The letters of the source and the template.
    pub(super) alphabet: Alphabet,
    pub(super) faces: Vec<SourceFace>,
    pub(super) required: Vec<Vec<Symbol>>,
    pub(super) blocked: Option<Solver<'g>>,
}

/// One side of a tile that the source can give.
pub(super) struct SourceFace {
    pub(super) tile: Tile,
    pub(super) symbols: Vec<Symbol>,
    pub(super) placement: Placement,
}

pub(super) fn impossible(constraint: Constraint, reason: impl Into<String>) -> GenerateError {
    GenerateError::Impossible { constraint, reason: reason.into() }
}

impl<'g> Plan<'g> {
    pub(super) fn new(request: &'g Generator<'g>, objective: Option<&'g Objective<'g>>) -> Result<Self, GenerateError> {
        let (solver, folding) = (&request.solver, request.solver.dictionary.folding());
        let check =
            |limit, value| -> Result<(), InputError> { Limits::new().check(limit, value).map_err(LimitError::into) };
        let template = match &request.template {
            Some(template) => template.clone(),
            None => {
                check(Limit::Cells, request.shape.cell_count())?;
                Grid::from_fn(request.shape, |_| Tile::WILDCARD).expect("the size is within the limit").into()
            }
        };
        for word in request.required.iter().chain(&request.blocked) {
            let length = letters(&folding.fold(word)).count();
            check(Limit::WordLength, length)?;
            if length == 0 {
                return Err(InputError::EmptySequence.into());
            }
        }

        let source = request.source.clone().unwrap_or_else(|| {
            let mut source = TileSource::letters_of(&solver.dictionary);
            for word in &request.required {
                letters(&folding.fold(word)).filter_map(letter_tile).for_each(|tile| source.dice[0].allow(tile));
            }
            source
        });
        let source = if request.q_as_qu { source.q_as_qu() } else { source };
        if source.dice.is_empty() || source.dice.iter().any(|die| die.total_weight() == 0) {
            return Err(impossible(Constraint::Tiles, "there are no dice, or one has no face that can come up"));
        }
        let tiles: BTreeMap<&str, &Tile> =
            source.dice.iter().flat_map(|die| &die.tiles).map(|tile| (tile.as_str(), tile)).collect();
        let alphabet = Alphabet::of_tiles(folding.clone(), tiles.values().copied().chain(template.as_slice()));
        let spell = |text: &str| alphabet.spell(text, &mut Speller::default()).to_vec();
        let face =
            |tile: &Tile, letters, placement| SourceFace { tile: tile.clone(), symbols: spell(letters), placement };
        let lettered = tiles.values().filter(|tile| !tile.is_hole() && !tile.is_wildcard());
        let faces =
            lettered.flat_map(|tile| tile.sides().map(|side| face(tile, side.letters, side.placement))).collect();

        let blocked = Dictionary::builder().folding(folding.clone()).build(&request.blocked);
        if blocked.is_err() && !request.blocked.is_empty() {
            return Err(impossible(
                Constraint::Excludes(request.blocked[0].clone()),
                "the list of blocked words is too large",
            ));
        }
        let blocked_solver = |words| Solver::new(&words).rules(&solver.rules).min_len(1).scoring(LengthTable::new([]));
        Ok(Self {
            request,
            objective,
            open_cells: (0..)
                .zip(template.as_slice())
                .filter(|(_, tile)| tile.is_wildcard())
                .map(|(cell, _)| cell)
                .collect(),
            automaton: solver.rules.compile(template.shape())?,
            required: request.required.iter().map(|word| spell(word)).collect(),
            blocked: blocked.ok().map(blocked_solver),
            source,
            template,
            alphabet,
            faces,
        })
    }

    pub(super) fn needs_tally(&self) -> bool {
        self.objective.is_some() || self.request.word_count.is_some() || self.request.score.is_some()
    }

    /// The first constraint asked for, if there is any.
    pub(super) fn first_constraint(&self) -> Option<Constraint> {
        let request = self.request;
        (request.required.first().cloned().map(Constraint::Contains))
            .or(request.blocked.first().cloned().map(Constraint::Excludes))
            .or(request.word_count.as_ref().map(|_| Constraint::WordCount))
            .or(request.score.as_ref().map(|_| Constraint::Score))
            .or(request.uses_every_cell.then_some(Constraint::EveryCell))
            .or(self.objective.map(|_| Constraint::Objective))
    }

    /// The place of the die on `cell`, unless the template fixes its tile.
    pub(super) fn place_of(&self, cell: usize) -> Option<usize> {
        self.open_cells.binary_search(&cell).ok()
    }
}
