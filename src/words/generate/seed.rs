//! Mixes a request into its seed.
//!
//! Annealing changes a board only as far as it must. So if an easy and a hard puzzle of one day began with the same roll, they
//! would end with half their cells the same.

use super::plan::Plan;
use crate::random::Random;

/// It is the same on every platform. The budget and the threads are left out, since the board must not depend on them.
pub(super) fn mix_with_request(seed: u64, plan: &Plan<'_>) -> u64 {
    let request = plan.request;
    let solver = &request.solver;
    let movement = solver.rules.movement();
    let mut state = seed;
    let mut add = |value: u64| state = Random::new(state ^ value).next();

    let texts = plan.required.iter().chain([&plan.message]).map(|word| &word.letters);
    for text in texts.chain(&request.blocked).chain(request.conditions.iter().map(|condition| &condition.name)) {
        text.bytes().map(u64::from).chain([u64::MAX]).for_each(&mut add);
    }
    let condition_ranges = request.conditions.iter().map(|condition| Some(&condition.range));
    for range in [request.word_count.as_ref(), request.score.as_ref()].into_iter().chain(condition_ranges) {
        range.map_or([1, 0], |range| [*range.start(), *range.end()]).into_iter().for_each(&mut add);
    }
    let sizes = [
        request.shape.rows(),
        request.shape.cols(),
        plan.open_cell_count,
        plan.spanning.map_or(0, |word| word + 1),
        solver.dictionary.len(),
        solver.min_len,
        solver.max_len,
        solver.swaps,
        movement.neighbourhood.directions(),
        movement.reuse as usize,
    ];
    // `usize::MAX` means no limit, and differs between platforms.
    sizes.into_iter().for_each(|size| add(size as u32 as u64));
    let flags = [
        request.each_once,
        request.uses_every_cell,
        request.is_cover,
        request.has_filler,
        movement.is_straight,
        movement.neighbourhood.joins_edges(request.shape),
        plan.rules.topology().blocks().is_some(),
    ];
    flags.into_iter().map(u64::from).for_each(&mut add);
    add(plan.objective.map_or(0, |objective| objective.target.to_bits()));
    state
}
