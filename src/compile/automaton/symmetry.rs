//! The rotations and reflections of a grid under which its rules stay the same.

use super::Automaton;
use crate::compile::{Cell, MoveSet, Way};
use crate::grid::{Orientation, Shape};

/// By cell, where a rotation or reflection takes it.
pub(crate) struct Symmetry(Vec<Cell>);

impl Symmetry {
    /// Those that take a rectangle of `shape` to itself. Some may move no cell, as when a single row is turned over.
    pub(crate) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let keeps_shape = Orientation::all().skip(1).filter(move |orientation| orientation.turn_shape(shape) == shape);
        keeps_shape
            .map(move |it| Self(shape.positions().map(|pos| shape.index_of(it.turn(shape, pos)) as Cell).collect()))
    }

    #[inline]
    pub(crate) fn image(&self, cell: Cell) -> Cell {
        self.0[cell as usize]
    }

    /// Whether it takes each cell to one with an equal item.
    pub(crate) fn preserves<T: PartialEq>(&self, by_cell: &[T]) -> bool {
        by_cell.iter().zip(&self.0).all(|(item, &image)| *item == by_cell[image as usize])
    }
}

impl Automaton {
    /// Whether `symmetry` takes every legal path to a legal path. The tiles are not looked at.
    pub(crate) fn rules_have(&self, symmetry: &Symmetry) -> bool {
        let topology = self.topology();
        let cells = || 0..topology.cell_count() as Cell;
        let keeps_role = |cell: Cell| {
            let image = symmetry.image(cell);
            topology.is_open(cell) == topology.is_open(image)
                && Way::BOTH.iter().all(|&way| self.origins(way).contains(cell) == self.origins(way).contains(image))
        };
        // Under straight rules, the steps in one direction must all go to one other direction.
        let maps_into = |from: MoveSet, to: MoveSet| {
            cells().all(|cell| {
                let mut has_images = true;
                topology.for_each_neighbour(Way::Forward, from, cell, |next| {
                    has_images &= topology.has_step(to, symmetry.image(cell), symmetry.image(next));
                });
                has_images
            })
        };
        let move_sets = topology.move_sets();
        cells().all(keeps_role) && move_sets.iter().all(|&from| move_sets.iter().any(|&to| maps_into(from, to)))
    }
}
