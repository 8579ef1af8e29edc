use std::ops::Range;
use std::sync::Arc;

use bitvec::vec::BitVec;

use super::{Cell, Links, MAX_CELLS, MAX_LANES, Pass, STRAYS, Stray, Topology, Way};
use crate::grid::{Pos, Shape};
use crate::neighbourhood::Direction;
use crate::search::meter::Meter;
use crate::search::{InputError, Limit, LimitError, Reuse, Rules, Stop};

/// Cells whose steps are asked for at once.
const RUN: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Lane {
    offset: i32,
    /// 0 for all, unless lines are straight.
    direction: usize,
}

struct Compiler {
    lanes: Vec<Lane>,
    lane_loads: Vec<usize>,
    links: [Links; 2],
}

impl Topology {
    pub(crate) fn check(rules: &Rules<'_>, shape: Shape) -> Result<(), InputError> {
        LimitError::check(Limit::Cells, MAX_CELLS, shape.cell_count())?;
        rules.check_shape(shape)
    }

    pub(crate) fn compile_unmetered(rules: &Rules<'_>, shape: Shape) -> Result<Arc<Self>, InputError> {
        Self::check(rules, shape)?;
        Ok(Arc::new(Self::compile(rules, shape, &mut Meter::unlimited()).expect("an unlimited meter never stops")))
    }

    /// `shape` has passed [`Self::check`].
    pub(crate) fn compile(rules: &Rules<'_>, shape: Shape, meter: &mut Meter) -> Result<Self, Stop> {
        let open = open_cells(rules, shape, meter)?;
        let links = |endpoints: Option<&[Pos]>| Links {
            lanes: vec![0; shape.cell_count()],
            origins: endpoints.map_or_else(|| open.clone(), |cells| only(cells, shape, &open)),
            ..Links::default()
        };
        let links = [links(rules.starts.as_deref()), links(rules.ends.as_deref())];
        let mut compiler = Compiler { lanes: Vec::new(), lane_loads: Vec::new(), links };
        compiler.add_moves(rules, shape, &open, meter)?;

        let Compiler { lanes, lane_loads, mut links } = compiler;
        for (index, lane) in lanes.iter().enumerate() {
            [links[0].offsets[index], links[1].offsets[index]] = [lane.offset, -lane.offset];
        }
        for links in &mut links {
            links.origin_count = links.origins.count_ones();
            links.strays.sort_unstable();
            links.strays.dedup();
            meter.poll()?;
        }
        let pass = |direction: usize| {
            let serves = |lane: &Lane| lane.offset == 0 || lane.direction == direction;
            Pass { lanes: lanes.iter().rev().fold(0, |mask, lane| mask << 1 | u32::from(serves(lane))), direction }
        };
        let passes = (0..if rules.straight { rules.moves.directions().max(1) } else { 1 }).map(pass).collect();
        let (identity, reuse) = (rules.identity.clone(), rules.reuse);
        let mut topology = Self { shape, identity, reuse, lane_loads, passes, links, neighbour_masks: Vec::new() };
        if shape.cell_count() <= 64 {
            topology.neighbour_masks = topology.passes.iter().map(|&pass| topology.masks_of(pass)).collect();
        }
        Ok(topology)
    }

    fn masks_of(&self, pass: Pass) -> [u64; 64] {
        let mut masks = [0; 64];
        for (cell, mask) in (0..self.cell_count() as Cell).zip(&mut masks) {
            self.for_each_neighbour(Way::Forward, pass, cell, |to| *mask |= 1 << to);
        }
        masks
    }
}

impl Compiler {
    fn add_moves(&mut self, rules: &Rules<'_>, shape: Shape, open: &BitVec, meter: &mut Meter) -> Result<(), Stop> {
        let has_bars = !rules.cell_bars.is_empty() || !rules.step_bars.is_empty();
        let mut buffer = vec![0; RUN.min(shape.cols())];
        let mut unpolled = 0;
        // From the middle, so that the common offsets get lanes before those that wrap an edge.
        let rows = (shape.rows() / 2..shape.rows()).chain(0..shape.rows() / 2);
        for first in rows.flat_map(|row| (0..shape.cols()).step_by(RUN).map(move |col| Pos::new(row, col))) {
            let (start, offsets) = (shape.index_of(first), &mut buffer[..RUN.min(shape.cols() - first.col)]);
            if rules.reuse == Reuse::Stay {
                for cell in (start..start + offsets.len()).filter(|&cell| open[cell]) {
                    self.add(Lane { offset: 0, direction: 0 }, cell..cell + 1);
                }
            }
            for direction in 0..rules.moves.directions() {
                rules.moves.offsets(shape, first, Direction::new(direction), offsets);
                for (from, offset) in (start..).zip(&mut *offsets).take_while(|_| has_bars) {
                    let to = from.wrapping_add_signed(*offset as isize);
                    if *offset != 0
                        && (!open[from] || !open[to] || rules.bars_step(shape.pos_of(from), shape.pos_of(to)))
                    {
                        *offset = 0;
                    }
                }
                let mut cell = start;
                for run in offsets.chunk_by(|a, b| a == b) {
                    if run[0] != 0 {
                        let lane = Lane { offset: run[0], direction: if rules.straight { direction } else { 0 } };
                        self.add(lane, cell..cell + run.len());
                    }
                    cell += run.len();
                }
                unpolled += offsets.len();
                if unpolled >= 8 * RUN {
                    unpolled = 0;
                    meter.poll()?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, lane: Lane, cells: Range<usize>) {
        // The lane for staying is in every pass, so it must never be turned into strays.
        let has_room = self.lanes.len() < MAX_LANES - 1 || lane.offset == 0;
        let index = self.lanes.iter().position(|&known| known == lane).or_else(|| {
            has_room.then(|| {
                self.lanes.push(lane);
                self.lane_loads.push(0);
                self.lanes.len() - 1
            })
        });
        let target = |cell: usize| cell.wrapping_add_signed(lane.offset as isize);
        let bit = index.map_or(STRAYS, |index| 1 << index);
        let [forward, backward] = &mut self.links;
        forward.lanes[cells.clone()].iter_mut().for_each(|mask| *mask |= bit);
        backward.lanes[target(cells.start)..target(cells.end)].iter_mut().for_each(|mask| *mask |= bit);
        match index {
            Some(index) => self.lane_loads[index] += cells.len(),
            None => cells.for_each(|cell| {
                let (from, to, direction) = (cell as Cell, target(cell) as Cell, lane.direction);
                forward.strays.push(Stray { from, direction, to });
                backward.strays.push(Stray { from: to, direction, to: from });
            }),
        }
    }
}

fn open_cells(rules: &Rules<'_>, shape: Shape, meter: &mut Meter) -> Result<BitVec, Stop> {
    let mut open = BitVec::repeat(true, shape.cell_count());
    if !rules.cell_bars.is_empty() {
        for (cell, pos) in shape.positions().enumerate() {
            meter.poll_at(cell)?;
            open.set(cell, !rules.bars_cell(pos));
        }
    }
    open.set_uninitialized(false);
    Ok(open)
}

fn only(cells: &[Pos], shape: Shape, open: &BitVec) -> BitVec {
    let mut chosen = BitVec::repeat(false, open.len());
    cells.iter().map(|&pos| shape.index_of(pos)).for_each(|cell| chosen.set(cell, open[cell]));
    chosen
}
