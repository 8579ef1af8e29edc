//! The last checks, on a layout that has all its words: the message, unwanted paths anywhere, and a second cover.

use super::context::Context;
use super::layout::Layout;
use crate::compile::{Automaton, Cell, Stop};
use crate::engine::Meter;
use crate::engine::enumerate::EntryPath;
use crate::search::Scratch;
use crate::words::generate::Constraint;
use crate::words::generate::forbidden::BoardView;
use crate::words::generate::plan::{Plan, expect_valid};
use crate::words::generate::tiles::TileId;

/// The placer's result: a board that lacks only its filler.
#[derive(Default)]
pub(in crate::words::generate) struct Arrangement {
    /// By cell. Those for the filler are [`TileId::EMPTY`].
    pub(in crate::words::generate) tiles: Vec<TileId>,
    /// By required word, its cells.
    pub(in crate::words::generate) answers: Vec<Vec<Cell>>,
    /// The cells of the message.
    pub(in crate::words::generate) message: Vec<Cell>,
    /// By die, how many of its copies are taken.
    pub(in crate::words::generate) dice_used: Vec<usize>,
}

impl Arrangement {
    /// With no word and no message.
    pub(in crate::words::generate) fn of_template(plan: &Plan<'_>) -> Self {
        Self { tiles: plan.tiles.on_template.clone(), dice_used: vec![0; plan.source.dice.len()], ..Self::default() }
    }

    pub(super) fn of(layout: &Layout<'_>) -> Self {
        Self {
            tiles: layout.tiles.clone(),
            answers: layout.answers.clone(),
            message: Vec::new(),
            dice_used: layout.dice.used.clone(),
        }
    }
}

/// Why a layout will not do.
pub(super) struct Flaw {
    pub(super) constraint: Constraint,
    /// The cells at fault.
    pub(super) cells: Vec<Cell>,
}

pub(super) fn finish(
    context: &mut Context<'_>,
    scratch: &mut Scratch,
    meter: &mut Meter,
) -> Result<Result<Arrangement, Flaw>, Stop> {
    let plan = context.layout.problem.plan;
    meter.spend(64 + context.layout.tiles.len() / 4)?;
    let mut arrangement = Arrangement::of(&context.layout);
    if let Err(flaw) = write_message(&mut arrangement, &mut context.layout) {
        return Ok(Err(flaw));
    }
    let board = BoardView { tiles: &arrangement.tiles, ..context.layout.view() };
    let unwanted = context.unwanted.all(board, meter)?;
    if let Some(first) = unwanted.first() {
        let constraint = first.constraint.clone();
        return Ok(Err(Flaw { constraint, cells: unwanted.into_iter().flat_map(|path| path.cells).collect() }));
    }
    let cells = second_cover(plan, &arrangement, scratch, meter)?;
    Ok(if cells.is_empty() { Ok(arrangement) } else { Err(Flaw { constraint: Constraint::Cover, cells }) })
}

/// Writes the message on the vacant cells, in reading order. The layout is left as it was.
fn write_message(arrangement: &mut Arrangement, layout: &mut Layout<'_>) -> Result<(), Flaw> {
    let plan = layout.problem.plan;
    let tiles = plan.template.as_slice();
    let vacant = (0..tiles.len()).filter(|&cell| layout.is_vacant(cell as Cell) && !tiles[cell].is_hole());
    let cells: Vec<usize> = vacant.take(layout.problem.message.len()).collect();
    let mut written = Vec::new();
    let mut result = Ok(());
    for (cell, &tile) in cells.into_iter().zip(&layout.problem.message) {
        let held = arrangement.tiles[cell];
        if held == TileId::EMPTY && layout.dice.add(tile) {
            arrangement.tiles[cell] = tile;
            written.push(tile);
        } else if plan.tiles[held].only_reading() != plan.tiles[tile].only_reading() {
            result = Err(Flaw { constraint: Constraint::Message, cells: Vec::new() });
            break;
        }
        arrangement.message.push(cell as Cell);
    }
    arrangement.dice_used.clone_from(&layout.dice.used);
    for tile in written {
        layout.dice.remove(tile);
    }
    result
}

/// The cells on which another cover differs from the answers. Empty if there is no other, or the plan is not for a cover.
fn second_cover(
    plan: &Plan<'_>,
    arrangement: &Arrangement,
    scratch: &mut Scratch,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Stop> {
    let Some(solver) = &plan.cover_solver else { return Ok(Vec::new()) };
    let board = plan.board_of(&arrangement.tiles, meter)?;
    let mut covers = expect_valid(solver.covering_on(&board, scratch, meter))?;
    let cells_of =
        |automaton: &Automaton, found: EntryPath<'_>| automaton.cells_along(found.slots).collect::<Vec<Cell>>();
    let Some(first) = covers.next(meter, cells_of)? else { return Ok(Vec::new()) };
    let Some(second) = covers.next(meter, cells_of)? else { return Ok(Vec::new()) };
    let mut answer_from = vec![&[][..]; arrangement.tiles.len()];
    for answer in &arrangement.answers {
        answer_from[answer[0] as usize] = answer;
    }
    let paths = || first.iter().chain(&second);
    let differing: Vec<Cell> =
        paths().filter(|path| answer_from[path[0] as usize] != *path).flatten().copied().collect();
    // With a tile such as `a|o`, two covers may have the same paths and differ in a word.
    Ok(if differing.is_empty() { first.concat() } else { differing })
}
