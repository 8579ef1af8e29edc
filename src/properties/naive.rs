//! Searches as anyone would first write them.

use std::collections::BTreeSet;

use super::note_naive;
use super::setting::Setting;
use crate::{Grid, Pos};

/// Past this many calls, a case is too large to check.
const PATIENCE: usize = 30_000;

/// A path, and for each letter the place in it of the cell that gives that letter.
pub(super) type Spelling = (Vec<Pos>, Vec<usize>);

/// Every way to spell `len` letters. `read` gives the positions that a cell can lead to from one.
pub(super) fn spellings(
    setting: &Setting,
    len: usize,
    read: &impl Fn(Pos, usize) -> Vec<usize>,
) -> Option<BTreeSet<Spelling>> {
    let (mut found, mut open): (_, Vec<Spelling>) = (BTreeSet::new(), vec![(Vec::new(), Vec::new())]);
    for _ in 0..PATIENCE {
        let Some((path, letters)) = open.pop() else { return note_naive(Some(found)) };
        if letters.len() < len {
            for cell in setting.moves(&path) {
                for end in read(cell, letters.len()) {
                    open.push((
                        [&path[..], &[cell]].concat(),
                        [letters.clone(), vec![path.len(); end - letters.len()]].concat(),
                    ));
                }
            }
        } else if setting.can_end(path[path.len() - 1]) {
            found.insert((path, letters));
        }
    }
    note_naive(None)
}

pub(super) fn paths(setting: &Setting, grid: &Grid<usize>, sequence: &[usize]) -> Option<BTreeSet<Vec<Pos>>> {
    let read = |cell, position: usize| if grid[cell] == sequence[position] { vec![position + 1] } else { Vec::new() };
    Some(spellings(setting, sequence.len(), &read)?.into_iter().map(|(path, _)| path).collect())
}

/// Every path of at most `most` cells.
pub(super) fn all_paths(setting: &Setting, most: usize) -> Option<Vec<Vec<Pos>>> {
    let (mut found, mut open): (_, Vec<Vec<Pos>>) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..PATIENCE {
        let Some(path) = open.pop() else { return Some(found) };
        if path.len() < most {
            open.extend(setting.moves(&path).into_iter().map(|cell| [&path[..], &[cell]].concat()));
        }
        if path.last().is_some_and(|&end| setting.can_end(end)) {
            found.push(path);
        }
    }
    None
}

pub(crate) fn longest_distinct(setting: &Setting, grid: &Grid<usize>) -> Option<usize> {
    let (mut longest, mut open): (_, Vec<Vec<Pos>>) = (0, vec![Vec::new()]);
    for _ in 0..PATIENCE {
        let Some(path) = open.pop() else { return Some(longest) };
        if path.last().is_some_and(|&end| setting.can_end(end)) {
            longest = longest.max(path.len());
        }
        let unused = setting.moves(&path).into_iter().filter(|&cell| path.iter().all(|&used| grid[used] != grid[cell]));
        open.extend(unused.map(|cell| [&path[..], &[cell]].concat()));
    }
    None
}
