//! Requests that plainly cannot be met, refused before any board is tried.

mod cover;

use std::collections::BTreeMap;

use super::Constraint;
use super::error::{Failure, impossible};
use super::layout::{Canvas, longest_line, sure_fits};
use super::plan::Plan;
use super::workshop::Workshop;
use crate::compile::Interrupt;
use crate::engine::Meter;
use crate::random::Random;
use crate::search::{Reuse, SymbolBuffers};
use crate::text::quoted;
use crate::trie::Symbol;
use crate::words::folding::letters;
use crate::words::{Tile, Word};

pub(super) fn check(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    check_required(plan, meter)?;
    cover::check_spanning(plan)?;
    cover::check_cover(plan, meter)?;
    check_blocked(plan, meter)?;
    check_bands(plan, meter)
}

/// The most letters that one tile can give.
fn longest_face(plan: &Plan<'_>) -> usize {
    plan.faces.iter().chain(&plan.template_faces).map(|face| face.symbols.len()).fold(1, usize::max)
}

/// Whether every tile that can be on the board reads one way only.
fn has_one_reading(plan: &Plan<'_>) -> bool {
    let source_tiles = || plan.source.dice.iter().flat_map(|die| &die.tiles);
    let is_either_or = |tile: &Tile| tile.ascii() == 0 && tile.as_str().contains('|');
    !source_tiles().any(Tile::is_wildcard) && !source_tiles().chain(plan.template.as_slice()).any(is_either_or)
}

fn usable_cells(plan: &Plan<'_>) -> usize {
    plan.template
        .iter()
        .filter(|&(pos, tile)| !tile.is_hole() && !plan.request.solver.rules.movement().bars_cell(pos))
        .count()
}

/// At most how many of a letter a set of dice can show at once, where the dice are all there is.
fn supply(plan: &Plan<'_>, letter: Symbol) -> usize {
    let mut buffers = SymbolBuffers::default();
    let mut held_by = |tile: &Tile| {
        let in_side =
            |letters| plan.alphabet.spell(letters, &mut buffers).iter().filter(|&&symbol| symbol == letter).count();
        tile.sides().map(|side| side.letters).map(in_side).max().unwrap_or(0)
    };
    let dice = &plan.source.dice;
    if dice.len() == 1 || plan.open_cells.len() < plan.template.as_slice().len() {
        return usize::MAX;
    }
    let in_set: usize = dice.iter().map(|die| die.tiles.iter().map(&mut held_by).max().unwrap_or(0)).sum();
    in_set.saturating_mul(plan.open_cells.len().div_ceil(dice.len()))
}

fn check_required(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let source_tiles = || plan.source.dice.iter().flat_map(|die| &die.tiles);
    if plan.required.is_empty() || source_tiles().any(|tile| tile.is_wildcard()) {
        return Ok(());
    }
    let (cells, mut workshop) = (usable_cells(plan), Workshop::new(plan));
    let has_one_reading = has_one_reading(plan);
    let (longest_face, may_reuse) = (longest_face(plan), plan.automaton.topology().may_reuse());
    let room = cells.saturating_mul(longest_face);
    let canvas = Canvas::new(plan, &mut Random::new(0), meter)?;
    // A path that turns up saves loading a board for the word.
    let sure_fits = sure_fits(&canvas, meter)?;
    // The cells of the longest line, once some word needs it.
    let mut line = None;
    // Of each letter, the most that any one word needs.
    let mut needs: BTreeMap<Symbol, usize> = BTreeMap::new();
    for (number, (word, symbols)) in plan.request.required.iter().zip(&plan.required).enumerate() {
        let refuse = |reason: String| Err(impossible(Constraint::Contains(word.clone()), reason));
        let mut sorted = symbols.clone();
        sorted.sort_unstable();
        for run in sorted.chunk_by(|a, b| a == b) {
            let need = needs.entry(run[0]).or_default();
            *need = (*need).max(match plan.automaton.topology().reuse() {
                Reuse::Never => run.len(),
                Reuse::Revisit | Reuse::Stay => 1,
            });
        }
        let folded = plan.alphabet.folding().fold(&plan.required_texts[number]);
        if let Some(letter) = letters(&folded).find(|letter| plan.alphabet.symbol(letter) == Symbol::UNKNOWN) {
            return refuse(format!("{} is on no tile", quoted(letter)));
        } else if let Some(run) = sorted.chunk_by(|a, b| a == b).find(|run| needs[&run[0]] > supply(plan, run[0])) {
            let letter = &plan.alphabet.letters()[run[0].index()];
            return refuse(format!("too few of its cells can show {} at once", quoted(letter)));
        }
        let is_sure_to_fit = sure_fits[number];
        if line.is_none() && plan.is_word_search() && !is_sure_to_fit && !may_reuse {
            line = Some(longest_line(&canvas, meter)?);
        }
        if let Some(line) = line.filter(|line| !is_sure_to_fit && line.saturating_mul(longest_face) < symbols.len()) {
            return refuse(format!("it has {} letters, and the longest line has {line} cells", symbols.len()));
        } else if !is_sure_to_fit && !workshop.fits_blank_board(number, meter)? {
            return refuse(format!(
                "its {} letters do not fit on {cells} cells under these rules, or the tiles cannot spell it",
                symbols.len()
            ));
        } else if has_one_reading && needs.values().sum::<usize>() > room {
            return refuse(format!("with the words before it, it needs more letters than fit on {cells} cells"));
        }
    }
    Ok(())
}

fn check_blocked(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let Some(blocked) = &plan.blocked else { return Ok(()) };
    let (rules, dictionary) = (&blocked.rules, &blocked.dictionary);
    // Part of a path is a path too, unless that part cuts a tile or misses a fixed end.
    let parts_count = !rules.movement().is_straight && !rules.movement().has_fixed_ends() && longest_face(plan) == 1;
    let mut buffers = SymbolBuffers::default();
    for (text, word) in plan.request.required.iter().zip(&plan.required_texts) {
        let (trie, symbols) = (dictionary.trie(), dictionary.alphabet().spell(word, &mut buffers));
        let part = (0..symbols.len()).take_while(|_| parts_count).find_map(|start| {
            let mut node = crate::trie::NodeId::ROOT;
            let rest = symbols[start..].iter().take_while(|_| meter.spend(1).is_ok());
            let nodes = rest.map_while(|&symbol| trie.child(node, symbol).inspect(|&child| node = child));
            nodes.filter_map(|node| trie.entry_at(node)).next()
        });
        meter.stop().map_or(Ok(()), Err)?;
        if let Some(clash) = dictionary.get(word).or(part.map(|entry| dictionary.word_at(entry))) {
            let reason = format!("it is spelled by a word that the board must {}", Constraint::Contains(text.clone()));
            return Err(impossible(Constraint::Excludes(clash.text().to_owned()), reason));
        }
    }
    Ok(())
}

/// The ways to put one or more of `cells` in order, which bounds the paths with no cell twice. Past 20 it saturates.
fn arrangements(cells: usize) -> u64 {
    (1..=cells.min(21) as u64).fold(0_u64, |ways, cells| ways.saturating_add(1).saturating_mul(cells))
}

fn check_bands(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let (request, solver) = (plan.request, &plan.request.solver);
    if request.word_count.is_none() && request.score.is_none() && !request.uses_every_cell {
        return Ok(());
    }
    let (longest, most_paths) = match plan.automaton.topology().reuse() {
        Reuse::Never => (usable_cells(plan).saturating_mul(longest_face(plan)), arrangements(usable_cells(plan))),
        Reuse::Revisit | Reuse::Stay => (usize::MAX, u64::MAX),
    };
    let is_playable = |word: &Word<'_>| (solver.min_len..=longest.min(solver.max_len)).contains(&word.length());
    let mut certain: Vec<Word<'_>> =
        plan.required_texts.iter().filter_map(|word| solver.dictionary.get(word)).filter(is_playable).collect();
    certain.sort_unstable_by_key(|word| word.id());
    certain.dedup();

    for (constraint, range) in [(Constraint::WordCount, &request.word_count), (Constraint::Score, &request.score)] {
        let is_count = constraint == Constraint::WordCount;
        let worth = |word: Word<'_>| if is_count { Some(1) } else { solver.scoring.score_by_length(word.length()) };
        let Some(range) = range else { continue };
        let least = certain.iter().filter_map(|&word| worth(word)).fold(0, u64::saturating_add);
        // Summed only until the range is within reach.
        let mut most = 0_u64;
        let mut playable = solver.dictionary.words().filter(is_playable).enumerate();
        while let Some((turn, word)) = playable.next().filter(|_| most < *range.start()) {
            meter.poll_at(turn)?;
            most = most.saturating_add(worth(word).unwrap_or(u64::MAX));
        }
        if range.is_empty() {
            return Err(impossible(constraint, "the range is empty"));
        } else if most < *range.start() {
            return Err(impossible(constraint, format!("all the listed words that could fit come to only {most}")));
        } else if least > *range.end() {
            return Err(impossible(constraint, format!("the words that it must contain come to {least} already")));
        }
    }
    let needs_more_paths = request.word_count.as_ref().is_some_and(|range| *range.start() > most_paths);
    if needs_more_paths && has_one_reading(plan) && solver.swaps == 0 {
        return Err(impossible(Constraint::WordCount, format!("it has no more than {most_paths} paths")));
    }
    let allows_no_word = request.word_count.as_ref().is_some_and(|range| *range.end() == 0);
    if request.uses_every_cell
        && request.required.is_empty()
        && usable_cells(plan) > 0
        && (allows_no_word || !solver.dictionary.words().any(|word| is_playable(&word)))
    {
        return Err(impossible(Constraint::EveryCell, "no word can be on it"));
    }
    Ok(())
}
