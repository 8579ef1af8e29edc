//! What all the words of one search share.

use super::layout::Layout;
use super::problem::Problem;
use crate::random::Random;
use crate::words::generate::forbidden::UnwantedPaths;

/// Preferences. They change which layout is found, and how soon.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// At most this many of the starts that have a path are ranked and tried.
    pub(super) sample_size: usize,
    /// What each earlier word in the same direction adds to the cost of a start. A new tile costs 8.
    pub(super) direction_cost: u64,
    /// See [`StepOrder::Warnsdorff`](super::paths::StepOrder::Warnsdorff).
    pub(super) noise: u64,
    /// Whether an answer of a word search may lie wholly within another, as `snow` can in `snowman`.
    pub(super) may_nest: bool,
}

pub(super) struct Context<'p> {
    pub(super) layout: Layout<'p>,
    pub(super) settings: Settings,
    pub(super) random: Random,
    pub(super) unwanted: UnwantedPaths<'p>,
    // Whether a place was passed over because of the settings. If so, running out of places proves nothing.
    pub(super) has_skipped_starts: bool,
    pub(super) has_refused_nesting: bool,
}

impl<'p> Context<'p> {
    pub(super) fn new(problem: &'p Problem<'p>, settings: Settings, random: &mut Random) -> Self {
        Self {
            layout: Layout::new(problem),
            settings,
            random: Random::new(random.next()),
            unwanted: UnwantedPaths::new(&problem.plan.forbidden, &problem.plan.tiles),
            has_skipped_starts: false,
            has_refused_nesting: false,
        }
    }
}
