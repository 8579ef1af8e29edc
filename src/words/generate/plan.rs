//! A generator's request, checked and compiled into the read-only form that all runs share.

use std::borrow::Cow;

use super::eight_directions::with_eight_directions;
use super::error::{Failure, impossible};
use super::filler::default_source;
use super::forbidden::ForbiddenWords;
use super::source::letter_tile;
use super::spelled_word::SpelledWord;
use super::tiles::{TileId, TileTable};
use super::word_set::WordSet;
use super::{Constraint, Generator, Objective, TileSource};
use crate::compile::{Automaton, Interrupt, Stop};
use crate::engine::Meter;
use crate::grid::{Grid, Shape};
use crate::search::{InputError, Limit};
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
    pub(super) open_cell_count: usize,
    /// The solver's rules, compiled. It holds no tiles.
    pub(super) rules: Automaton,
    /// The letters that the tiles can show.
    pub(super) alphabet: Alphabet,
    pub(super) tiles: TileTable,
    /// Each word once.
    pub(super) required: Vec<SpelledWord>,
    /// The index of the required word that must touch two opposite sides.
    pub(super) spanning: Option<usize>,
    /// It has no letters if there is none.
    pub(super) message: SpelledWord,
    /// For a word search, the required words with those that contain them.
    pub(super) substrings: Option<WordSet>,
    /// The blocked words, and the required ones if they may have no second copy.
    pub(super) forbidden: Vec<ForbiddenWords>,
    /// A solver whose dictionary is the required words, if they must cover the board.
    pub(super) cover_solver: Option<Solver<'g>>,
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
            None => Cow::Owned(board_from_fn(request.shape, &|_| Tile::WILDCARD, meter)?),
        };
        let source = request.source.clone().unwrap_or_else(|| default_source(request));
        let source = if request.q_as_qu { source.q_as_qu() } else { source };
        if source.dice.is_empty() || source.dice.iter().any(|die| die.total_weight() == 0) {
            return Err(impossible(Constraint::Tiles, "there are no dice, or one has no face that can come up"));
        }
        let alphabet = alphabet_of(request, &source, &template, meter)?;
        let tiles = TileTable::new(&source, &template, &alphabet, meter)?;

        let required = SpelledWord::distinct(request.required.iter().chain(&request.spanning), &alphabet);
        if required.iter().any(|word| word.symbols.is_empty()) {
            return Err(InputError::EmptySequence.into());
        }
        let spanning = request.spanning.as_ref().map(|text| SpelledWord::new(text, &alphabet));
        let mut plan = Self {
            request,
            objective,
            open_cell_count: tiles.on_template.iter().filter(|&&tile| tile == TileId::EMPTY).count(),
            rules: Automaton::compile(request.solver.rules.movement(), template.shape(), meter)?,
            spanning: spanning.and_then(|spanning| required.iter().position(|word| word.letters == spanning.letters)),
            message: SpelledWord::new(&request.message_letters(), &alphabet),
            substrings: None,
            forbidden: Vec::new(),
            cover_solver: None,
            source,
            template,
            alphabet,
            tiles,
            required,
        };
        plan.forbid_second_copies(meter)?;
        plan.forbid_blocked_words(meter)?;
        if plan.is_word_search() {
            plan.substrings = WordSet::new(&plan.required, &plan.required, &plan.alphabet, meter)?;
        }
        if request.is_cover && !plan.required.is_empty() {
            let builder = Dictionary::builder().folding(plan.alphabet.folding().clone());
            let dictionary = builder
                .build(plan.required.iter().map(|word| &word.letters))
                .map_err(|error| impossible(Constraint::Cover, error.to_string()))?;
            let solver = Solver::new(&dictionary).rules(&request.solver.rules);
            plan.cover_solver = Some(solver.min_len(1).scoring(LengthTable::new([])));
        }
        Ok(plan)
    }

    fn forbid_second_copies(&mut self, meter: &mut Meter) -> Result<(), Failure> {
        if self.request.each_once
            && let Some(words) = WordSet::new(&self.required, &self.required, &self.alphabet, meter)?
        {
            let constraints = self.required.iter().map(|word| Constraint::Once(word.text.clone())).collect();
            self.forbidden.push(ForbiddenWords { words, rules: self.rules.clone(), constraints });
        }
        Ok(())
    }

    fn forbid_blocked_words(&mut self, meter: &mut Meter) -> Result<(), Failure> {
        let blocked = SpelledWord::distinct(self.request.blocked.iter(), &self.alphabet);
        let Some(words) = WordSet::new(&blocked, &self.required, &self.alphabet, meter)? else { return Ok(()) };
        for member in &words.members {
            let word = &blocked[member.index];
            if member.hosts.iter().any(|&host| self.required[host].symbols == word.symbols) {
                return Err(impossible(Constraint::Excludes(word.text.clone()), "it is a required word too"));
            }
        }
        let shape = self.template.shape();
        let rules = if self.is_word_search() {
            Automaton::compile(with_eight_directions(&self.request.solver.rules, shape).movement(), shape, meter)?
        } else {
            self.rules.clone()
        };
        let constraints = blocked.into_iter().map(|word| Constraint::Excludes(word.text)).collect();
        self.forbidden.push(ForbiddenWords { words, rules, constraints });
        Ok(())
    }

    pub(super) fn is_word_search(&self) -> bool {
        self.request.solver.rules.movement().is_straight
    }

    /// Whether there are answers, and any cells will do for them.
    pub(super) fn may_bend_answers(&self) -> bool {
        let is_layout_fixed = self.request.is_cover || self.spanning.is_some() || !self.message.symbols.is_empty();
        !self.required.is_empty() && !self.is_word_search() && !is_layout_fixed
    }

    /// The board that has `tiles`. An empty cell is a hole.
    pub(super) fn board_of(&self, tiles: &[TileId], interrupt: &mut dyn Interrupt) -> Result<Board, Stop> {
        board_from_fn(self.template.shape(), &|cell| self.tiles[tiles[cell]].tile.clone(), interrupt)
    }
}

/// Unwraps a solver's result. Its input cannot be invalid, since the plan has compiled the same rules for the same shape.
pub(super) fn expect_valid<T>(result: Result<T, InputError>) -> T {
    result.expect("the plan checked the rules and the size")
}

/// It can be interrupted, since a board of a million cells takes long enough to miss a deadline.
fn board_from_fn(shape: Shape, tile_of: &dyn Fn(usize) -> Tile, interrupt: &mut dyn Interrupt) -> Result<Board, Stop> {
    let mut tiles = Vec::with_capacity(shape.cell_count());
    for cell in 0..shape.cell_count() {
        interrupt.poll_at(cell)?;
        tiles.push(tile_of(cell));
    }
    Ok(Grid::from_vec(shape, tiles).expect("there is a tile for each cell").into())
}

/// Refuses a request that makes no sense, whatever its budget.
fn check_request(request: &Generator<'_>) -> Result<(), InputError> {
    let limits = Limits::new();
    let mut folded = String::new();
    if request.template.is_none() {
        limits.check(Limit::Cells, request.shape.cell_count())?;
    }
    for word in request.required.iter().chain(&request.spanning).chain(&request.blocked) {
        folded.clear();
        request.solver.dictionary.folding().fold_word_onto(word, &mut folded, &limits)?;
        if folded.is_empty() {
            return Err(InputError::EmptySequence);
        }
    }
    request.solver.dictionary.folding().fold_word_onto(&request.message, &mut String::new(), &limits)?;
    request.solver.rules.check_shape(request.shape)
}

fn alphabet_of(
    request: &Generator<'_>,
    source: &TileSource,
    template: &Board,
    meter: &mut Meter,
) -> Result<Alphabet, Stop> {
    let folding = request.solver.dictionary.folding();
    let source_tiles = source.dice.iter().flat_map(|die| &die.tiles);
    // A wildcard that is rolled can stand for any letter of the words.
    let mut wildcard_letters = Vec::new();
    if source_tiles.clone().any(Tile::is_wildcard) {
        for word in request.required.iter().chain(&request.spanning).chain(&request.blocked) {
            wildcard_letters
                .extend(letters(&folding.fold(word)).filter(|it| !is_separator(it)).filter_map(letter_tile));
        }
    }
    Alphabet::of_tiles(folding.clone(), source_tiles.chain(template.as_slice()).chain(&wildcard_letters), meter)
}
