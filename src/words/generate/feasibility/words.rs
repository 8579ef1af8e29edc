//! Refuses required words that cannot be spelled or do not fit, and blocked words that a required word would spell.

use super::limits::{each_tile_has_one_reading, max_copies, max_letters_per_tile, source_tiles, usable_cells};
use crate::compile::{Reuse, Stop};
use crate::engine::Meter;
use crate::random::Random;
use crate::search::SymbolBuffers;
use crate::text::quoted;
use crate::trie::{EntryId, NodeId, PackedTrie, Symbol};
use crate::words::Tile;
use crate::words::generate::Constraint;
use crate::words::generate::error::{Failure, impossible};
use crate::words::generate::insert_word::fits_template;
use crate::words::generate::layout::{PartialBoard, longest_line, words_known_to_fit};
use crate::words::generate::plan::{Plan, SpanningWord};
use crate::words::generate::workspace::Workspace;
use crate::words::segmentation::letters;

pub(super) fn check_required(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    if plan.required.is_empty() || source_tiles(plan).any(Tile::is_wildcard) {
        return Ok(());
    }
    let cells = usable_cells(plan);
    let letters_per_tile = max_letters_per_tile(plan);
    let has_one_reading = each_tile_has_one_reading(plan);
    let may_reuse = plan.automaton.topology().may_reuse();
    let mut workspace = Workspace::new(plan);
    let empty_board = PartialBoard::new(plan, &mut Random::new(0), meter)?;
    // Random paths are far cheaper than `fits_template`, which loads a whole board for each word.
    let known_to_fit = words_known_to_fit(&empty_board, meter)?;
    // The cells of the longest line, measured when a word first needs it.
    let mut line_cells = None;
    // By symbol, the most copies that any one word so far needs. The board needs at least their sum.
    let mut copies_needed = vec![0; plan.alphabet.letters().len()];
    let mut letters_needed = 0;
    for (word, (text, symbols)) in plan.request.required.iter().zip(&plan.required).enumerate() {
        let refuse = |reason: String| Err(impossible(Constraint::Contains(text.clone()), reason));
        let folded = plan.alphabet.folding().fold(&plan.required_texts[word]);
        if let Some(letter) = letters(&folded).find(|letter| plan.alphabet.symbol(letter) == Symbol::UNKNOWN) {
            return refuse(format!("{} is on no tile", quoted(letter)));
        }
        let mut sorted = symbols.clone();
        sorted.sort_unstable();
        for copies in sorted.chunk_by(|a, b| a == b) {
            let symbol = copies[0];
            let needed = match plan.automaton.topology().reuse() {
                Reuse::Never => copies.len(),
                Reuse::Revisit | Reuse::Stay => 1,
            };
            if needed > max_copies(plan, symbol) {
                let letter = &plan.alphabet.letters()[symbol.index()];
                return refuse(format!("too few of its cells can show {} at once", quoted(letter)));
            }
            let more = needed.saturating_sub(copies_needed[symbol.index()]);
            copies_needed[symbol.index()] += more;
            letters_needed += more;
        }
        if !known_to_fit[word] {
            let len = symbols.len();
            if line_cells.is_none() && plan.is_word_search() && !may_reuse {
                line_cells = Some(longest_line(&empty_board, meter)?);
            }
            if let Some(line_cells) = line_cells
                && line_cells.saturating_mul(letters_per_tile) < len
            {
                return refuse(format!("it has {len} letters, and the longest line has {line_cells} cells"));
            }
            if !fits_template(&mut workspace, word, meter)? {
                return refuse(format!(
                    "its {len} letters do not fit on {cells} cells under these rules, or the tiles cannot spell it"
                ));
            }
        }
        if has_one_reading && letters_needed > cells.saturating_mul(letters_per_tile) {
            return refuse(format!("with the words before it, it needs more letters than fit on {cells} cells"));
        }
    }
    Ok(())
}

/// Refuses a spanning word that is too short to cross the board, or that is straight and of the wrong length.
pub(super) fn check_spanning(plan: &Plan<'_>) -> Result<(), Failure> {
    let Some(SpanningWord { word, bounds }) = plan.spanning else { return Ok(()) };
    let movement = plan.request.solver.rules.movement();
    // With irregular moves, or across a joined edge, one step may reach the far side.
    let Some(moves) = movement.neighbourhood.regular_moves().filter(|moves| !moves.wraps) else { return Ok(()) };
    let distances = moves.by_row_parity.into_iter().flatten().flat_map(|offset| [offset.down(), offset.right()]);
    let Some(longest_step) = distances.map(isize::unsigned_abs).max() else { return Ok(()) };

    let refuse = |reason| Err(impossible(Constraint::Spans(plan.request.required[word].clone()), reason));
    let letters = plan.required[word].len();
    let (rows, cols) = (bounds.extent(0), bounds.extent(1));
    if longest_step.saturating_mul(letters - 1) < rows.min(cols) - 1 {
        return refuse(format!("its {letters} letters cannot reach across {} cells", rows.min(cols)));
    }
    // On a hex grid the moves differ between even and odd rows, so a line does not advance evenly.
    let advances_one_cell_per_letter = plan.is_word_search()
        && longest_step == 1
        && movement.reuse == Reuse::Never
        && moves.by_row_parity[0] == moves.by_row_parity[1]
        && max_letters_per_tile(plan) == 1;
    // Any word spans a board of one row or one column.
    let has_spanning_length = [rows, cols].iter().any(|&extent| extent == 1 || extent == letters);
    if advances_one_cell_per_letter && !has_spanning_length {
        return refuse(format!("it has {letters} letters, and a line from side to side has {rows} or {cols} cells"));
    }
    Ok(())
}

pub(super) fn check_blocked(plan: &Plan<'_>, meter: &mut Meter) -> Result<(), Failure> {
    let Some(solver) = &plan.blocked_solver else { return Ok(()) };
    let blocked = &solver.dictionary;
    let movement = solver.rules.movement();
    // Part of a path is a path too, unless that part cuts a tile or misses a fixed end. A word search allows a blocked word
    // within an answer.
    let checks_substrings = !movement.is_straight && !movement.has_fixed_ends() && max_letters_per_tile(plan) == 1;
    let mut buffers = SymbolBuffers::default();
    for (text, bare_text) in plan.request.required.iter().zip(&plan.required_texts) {
        let symbols = blocked.alphabet().spell(bare_text, &mut buffers);
        let substring = if checks_substrings { first_entry_within(blocked.trie(), symbols, meter)? } else { None };
        meter.stop().map_or(Ok(()), Err)?;
        if let Some(clash) = blocked.get(bare_text).or(substring.map(|entry| blocked.word_at(entry))) {
            let reason = format!("it is spelled by a word that the board must {}", Constraint::Contains(text.clone()));
            return Err(impossible(Constraint::Excludes(clash.text().to_owned()), reason));
        }
    }
    Ok(())
}

/// The leftmost entry of `trie` that is a substring of `symbols`, and of those the shortest.
fn first_entry_within(trie: &PackedTrie, symbols: &[Symbol], meter: &mut Meter) -> Result<Option<EntryId>, Stop> {
    for start in 0..symbols.len() {
        let mut node = NodeId::ROOT;
        for &symbol in &symbols[start..] {
            meter.spend(1)?;
            let Some(child) = trie.child(node, symbol) else { break };
            node = child;
            if let Some(entry) = trie.entry_at(node) {
                return Ok(Some(entry));
            }
        }
    }
    Ok(None)
}
