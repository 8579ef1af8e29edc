use crate::engine::choice::{CreditTerms, OVERRUN_MARGIN, Tuning};

/// The steps that the levels may take before they overrun.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Credit {
    left: u64,
    terms: CreditTerms,
    /// On this batch of starts.
    spent: u64,
}

impl Credit {
    pub(in crate::engine) fn new(terms: CreditTerms) -> Self {
        Self { terms, left: terms.most_saved, spent: 0 }
    }

    /// Goes on with what is left.
    pub(in crate::engine) fn change_terms(&mut self, terms: CreditTerms) {
        self.terms = terms;
    }

    /// Begins a batch of starts.
    pub(super) fn earn(&mut self, starts: usize) {
        (self.left, self.spent) = (self.left.min(self.terms.most_saved) + self.terms.per_start * starts as u64, 0);
    }

    /// Returns whether there was enough, and looks like being enough for the rest of the batch of starts, of which
    /// `share_done` estimates the part that is behind. Seeing an overrun coming saves most of the steps before it.
    #[inline]
    pub(super) fn pay(&mut self, steps: usize, share_done: impl FnOnce() -> f64) -> bool {
        let (steps, has_enough) = (steps as u64, self.left >= steps as u64);
        (self.left, self.spent) = (self.left.saturating_sub(steps), self.spent + steps);
        // The estimate is worthless at first.
        let is_hopeless = self.spent > Tuning::get().spare_steps
            && self.spent as f64 > OVERRUN_MARGIN * (self.spent + self.left) as f64 * share_done();
        if is_hopeless {
            self.left = 0;
        }
        has_enough && !is_hopeless
    }
}
