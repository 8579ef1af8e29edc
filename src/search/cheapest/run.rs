//! Runs the engine for a question about cheapest paths, and turns its failures into public errors.

use crate::compile::Topology;
use crate::engine::cheapest::{Expander, Failure, Model, Query};
use crate::neighbourhood::ShapeError;
use crate::search::{Context, InputError, Searcher};

/// `None` if the budget ran out.
pub(in crate::search) fn ask<K, Answer>(
    searcher: &Searcher<'_, K>,
    expander: &mut Expander<impl Model>,
    context: &mut Context<'_>,
    question: impl FnOnce(Query<'_>) -> Result<Answer, Failure>,
) -> Result<Option<Answer>, InputError> {
    let automaton = &searcher.automaton;
    let query =
        Query::new(automaton, searcher.rules.movement(), expander, &mut context.scratch.cheapest, context.meter);
    match question(query) {
        Ok(answer) => Ok(Some(answer)),
        Err(failure) => input_error(failure, automaton.topology()).map_or(Ok(None), Err),
    }
}

fn input_error(failure: Failure, topology: &Topology) -> Option<InputError> {
    Some(match failure {
        Failure::Stopped => return None,
        Failure::NegativeCost(cell) => InputError::NegativeCost { pos: topology.pos_of(cell) },
        Failure::Overflow(cell) => InputError::CostOverflow { pos: topology.pos_of(cell) },
        Failure::Crossing(cell) => InputError::Crossing { pos: topology.pos_of(cell) },
        Failure::SharedStep => {
            let reason = "two straight lines share a step, so only `Routes` can count their paths";
            ShapeError::new(topology.shape(), reason).into()
        }
    })
}
