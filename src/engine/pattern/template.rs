//! A pattern as the caller gave it, and the distinct *variants* that it has in its orientations.

use std::sync::Arc;

use crate::grid::{Grid, Orientation, Pos, Shape};

/// A caller's test, which can answer for a run of cells in one virtual call.
pub(crate) trait KeyTest<K>: Send + Sync {
    fn passes(&self, key: &K) -> bool;
    /// Clears the flag of each key that fails. Flags are 0 or 1.
    fn clear_failing(&self, keys: &[K], flags: &mut [u8]);
}

impl<K, F: Fn(&K) -> bool + Send + Sync> KeyTest<K> for F {
    fn passes(&self, key: &K) -> bool {
        self(key)
    }

    fn clear_failing(&self, keys: &[K], flags: &mut [u8]) {
        for (flag, key) in flags.iter_mut().zip(keys) {
            *flag &= u8::from(self(key));
        }
    }
}

/// What one cell must hold.
#[derive(Clone)]
pub(crate) enum Requirement<'c, K> {
    Is(K),
    /// The same as the cell at this place in the variant.
    SameAs(Pos),
    OneOf(Vec<K>),
    Passes(Arc<dyn KeyTest<K> + 'c>),
}

impl<K: PartialEq> Requirement<'_, K> {
    /// The cheaper kinds are tested first.
    fn rank(&self) -> u64 {
        match self {
            Self::Is(_) => 0,
            Self::SameAs(_) => 1,
            Self::OneOf(_) => 2,
            Self::Passes(_) => 3,
        }
    }
}

/// Two closures are known to be equal only if they are the same one.
impl<K: PartialEq> PartialEq for Requirement<'_, K> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Is(a), Self::Is(b)) => a == b,
            (Self::SameAs(a), Self::SameAs(b)) => a == b,
            (Self::OneOf(a), Self::OneOf(b)) => a == b,
            (Self::Passes(a), Self::Passes(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Condition<'c, K> {
    /// From the variant's top left cell.
    pub(super) pos: Pos,
    pub(super) requirement: Requirement<'c, K>,
}

/// The pattern in one orientation.
#[derive(Clone)]
pub(crate) struct Variant<'c, K> {
    pub(crate) orientation: Orientation,
    pub(super) shape: Shape,
    pub(super) conditions: Vec<Condition<'c, K>>,
    /// By cell, whether a condition reads it.
    footprint: Vec<bool>,
}

impl<K> Variant<'_, K> {
    /// Where two such variants both match, they are one copy of the pattern.
    pub(super) fn has_footprint_of(&self, other: &Self) -> bool {
        self.shape == other.shape && self.footprint == other.footprint
    }
}

#[derive(Clone)]
pub(crate) struct Template<'c, K> {
    /// `None` for a cell that may hold anything.
    pub(crate) cells: Grid<Option<Requirement<'c, K>>>,
    /// The cells of each set must hold equal values.
    pub(crate) alike: Vec<Vec<Pos>>,
}

impl<'c, K: Clone + PartialEq> Template<'c, K> {
    /// The variants in the first `count` of [`Orientation::all`], grouped by footprint. One that is known to equal another is left out.
    pub(crate) fn variants(&self, count: usize) -> Vec<Vec<Variant<'c, K>>> {
        let mut groups: Vec<Vec<Variant<'c, K>>> = Vec::new();
        for variant in Orientation::all().take(count).map(|orientation| self.variant(orientation)) {
            match groups.iter_mut().find(|group| group[0].has_footprint_of(&variant)) {
                Some(group) if group.iter().any(|known| known.conditions == variant.conditions) => {}
                Some(group) => group.push(variant),
                None => groups.push(vec![variant]),
            }
        }
        groups
    }

    fn variant(&self, orientation: Orientation) -> Variant<'c, K> {
        let shape = orientation.turn_shape(self.cells.shape());
        let turn = |pos| orientation.turn(self.cells.shape(), pos);
        let mut footprint = vec![false; shape.cell_count()];
        let mut conditions = Vec::new();
        for (pos, requirement) in self.cells.iter() {
            if let Some(requirement) = requirement.clone() {
                conditions.push(Condition { pos: turn(pos), requirement });
            }
        }
        for set in &self.alike {
            let Some(first) = set.iter().copied().map(turn).min() else { continue };
            footprint[shape.index_of(first)] = true;
            let others = set.iter().copied().map(turn).filter(|&pos| pos != first);
            conditions.extend(others.map(|pos| Condition { pos, requirement: Requirement::SameAs(first) }));
        }
        for condition in &conditions {
            footprint[shape.index_of(condition.pos)] = true;
        }
        // By rank and then by cell, so that equal variants have equal lists.
        conditions.sort_by_key(|condition| (condition.requirement.rank(), condition.pos));
        Variant { orientation, shape, conditions, footprint }
    }
}
