//! One run's working memory, and the loading of boards into it, so that the engines can search them for one word.

use super::plan::{Plan, TileFace};
use crate::compile::{Automaton, AutomatonBuilder, Stop};
use crate::engine::Meter;
use crate::search::{InputError, Scratch};
use crate::words::Board;

pub(super) struct Workspace<'p> {
    pub(super) plan: &'p Plan<'p>,
    /// The board that was last loaded, in the plan's alphabet.
    pub(super) automaton: Automaton,
    pub(super) scratch: Scratch,
    /// Whether this run accepts an answer that lies wholly within another, as `snow` can in `snowman`.
    pub(super) may_nest: bool,
}

impl<'p> Workspace<'p> {
    pub(super) fn new(plan: &'p Plan<'p>) -> Self {
        Self { plan, automaton: plan.automaton.without_slots(), scratch: Scratch::new(), may_nest: true }
    }

    /// Loads `board`, to be searched under the rules that are compiled in `rules`. The builder can still add faces.
    pub(super) fn load(
        &mut self,
        rules: &Automaton,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<AutomatonBuilder<'_>, Stop> {
        self.automaton.copy_rules_from(rules);
        let mut builder = self.automaton.rebuild();
        self.plan.alphabet.load(board, &mut builder, &mut self.scratch.buffers, meter)?;
        meter.spend(4 * board.as_slice().len())?;
        Ok(builder)
    }

    /// Loads `board`, and lets each of `blank_cells`, which must be holes in it, be read as any of `faces`.
    pub(super) fn load_with_blanks(
        &mut self,
        board: &Board,
        blank_cells: &[usize],
        faces: &[&TileFace],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut builder = self.load(&self.plan.automaton, board, meter)?;
        let symbols_per_blank: usize = faces.iter().map(|face| face.symbols.len()).sum();
        for &cell in blank_cells {
            meter.spend(4 * symbols_per_blank)?;
            for face in faces {
                builder.add_face(cell, &face.symbols, face.placement);
            }
        }
        Ok(())
    }
}

/// Unwraps a solver's result. Its input cannot be invalid, since the plan has compiled the same rules for the same shape.
pub(super) fn expect_valid<T>(result: Result<T, InputError>) -> T {
    result.expect("the plan checked the rules and the size")
}
