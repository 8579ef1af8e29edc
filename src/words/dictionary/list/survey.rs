//! Works out a list's layout from a sample of its lines.
//!
//! In turn: what is not a list of lines at all; the titles; bullets; definitions; the separator; and last, whether the
//! fields are columns or a series of words.

use super::cut::{self, Cutter, SERIES_MARKS, Separator};
use super::entry::{is_number, is_one_word, is_phrase_of_words, start_of};
use super::hunspell::{self, Stem};
use super::series::is_series;
use super::table::{Table, is_in_order, is_usual};
use super::{ListLayout, Options, Phrases, SAMPLE_LINES, heading, json};
use crate::words::literal::unquoted;
use crate::words::text::{Line, trim};
use crate::words::{ReadError, ReadErrorKind, TextBlock};

/// Only this much of a line is looked at.
const LINE_BYTES: usize = 1 << 12;
const MOST_TITLES: usize = 8;

/// In the order in which they are preferred.
const SEPARATORS: [Separator; 12] = {
    use Separator::{Dash, Gaps, Mark};
    [
        Mark('\t'),
        Mark(';'),
        Mark(','),
        Mark('|'),
        Mark('、'),
        Mark('，'),
        Mark('،'),
        Mark('•'),
        Dash,
        Mark(':'),
        Mark('='),
        Gaps,
    ]
};

pub(super) struct Plan {
    pub(super) layout: ListLayout,
    pub(super) cutter: Cutter,
    /// The lines above it are headings.
    pub(super) first_body_line: usize,
}

#[derive(Clone, Copy)]
struct Sampled<'a> {
    /// Not trimmed.
    line: Line<'a>,
    has_blank_after: bool,
}

impl<'a> Sampled<'a> {
    fn text(self) -> &'a str {
        trim(self.line.text)
    }
}

/// `#` may head a column of row numbers.
pub(super) fn is_content(trimmed_line: &str) -> bool {
    !trimmed_line.is_empty() && trimmed_line.strip_prefix('#').is_none_or(|rest| rest.starts_with(['\t', ',', ';']))
}

fn sample_of(blocks: &[TextBlock]) -> Vec<Sampled<'_>> {
    let mut sample: Vec<Sampled<'_>> = Vec::new();
    for line in blocks.iter().flat_map(TextBlock::lines) {
        let line = Line { text: start_of(line.text, LINE_BYTES), ..line };
        match (trim(line.text), sample.last_mut()) {
            ("", Some(last)) => last.has_blank_after = true,
            (text, _) if is_content(text) => sample.push(Sampled { line, has_blank_after: false }),
            _ => {}
        }
        if sample.len() == SAMPLE_LINES {
            break;
        }
    }
    sample
}

pub(super) fn plan(blocks: &[TextBlock], options: &Options) -> Result<Plan, ReadError> {
    let (sample, named) = (sample_of(blocks), options.layout);
    let mut cutter = Cutter { separator: Separator::None, has_bullets: false, has_other_quotes: false };
    let plain = |layout, first_body_line| Ok(Plan { layout, cutter, first_body_line });
    let Some(first) = sample.first().filter(|_| named != Some(ListLayout::Lines)) else {
        return plain(ListLayout::Lines, 0);
    };
    let is_bare = |sampled: &Sampled<'_>| sampled.line.text.chars().all(char::is_lowercase);
    if named.is_none() && options.affixes.is_none() && sample.iter().all(is_bare) {
        return plain(ListLayout::Lines, 0);
    }
    let may_be = |layout, is_likely: &dyn Fn() -> bool| named.map_or_else(is_likely, |named| named == layout);
    if may_be(ListLayout::Json, &|| json::opens_array(first.text())) {
        return plain(ListLayout::Json, 0);
    } else if may_be(ListLayout::Hunspell, &|| options.affixes.is_some() || is_hunspell(&sample)) {
        return plain(ListLayout::Hunspell, first.line.number + usize::from(count_in(first.text()).is_some()));
    } else if let Some(format) = foreign_format(first.text()).filter(|_| named.is_none()) {
        return Err(ReadError::new(ReadErrorKind::Format(format), Some(first.line.number)));
    }

    let mut body = &sample[..];
    while sample.len() - body.len() < MOST_TITLES && is_title(body) {
        body = &body[1..];
    }
    cutter.has_bullets = is_usual(body, |sampled| cut::strip_bullet(sampled.line.text).is_some());
    let lines = body.iter().filter(|sampled| !heading::is_rule(sampled.text())).map(|sampled| sampled.line);
    let lines: Vec<Line<'_>> =
        lines.filter_map(|line| Some(Line { text: cutter.after_bullet(line.text)?, ..line })).collect();
    let mut plan = plan_body(&lines, cutter, options)?;
    plan.first_body_line = plan.first_body_line.max(body[0].line.number);
    Ok(plan)
}

/// The name of the format that a list's first line shows, if it is one that is not read.
fn foreign_format(line: &str) -> Option<&'static str> {
    if line.starts_with("{\\rtf") {
        Some("an RTF document")
    } else if line.starts_with("%PDF") {
        Some("a PDF document")
    } else if line.starts_with('{') {
        Some("a JSON object")
    } else {
        (line.starts_with('<') && line.contains('>') && line.len() > 5).then_some("HTML or XML")
    }
}

/// The count of entries, if `line` is one. `06` is not.
fn count_in(line: &str) -> Option<usize> {
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let is_alone =
        rest.is_empty() || rest.trim_start().starts_with('#') || rest.strip_prefix('\t').is_some_and(is_number);
    digits.parse().ok().filter(|_| is_alone && !digits.starts_with('0'))
}

/// A count is not enough, since a plain list may begin with a number, and a few of its words may hold a slash.
fn is_hunspell(sample: &[Sampled<'_>]) -> bool {
    let Some(count) = count_in(sample[0].text()) else { return false };
    let entries = || sample[1..].iter().filter(|sampled| !hunspell::is_comment(sampled.line.text));
    let flagged = entries().filter(|sampled| Stem::of(sampled.text()).is_plainly_flagged()).count();
    let has_comments = sample.get(1).is_some_and(|second| hunspell::is_comment(second.line.text));
    // Some large files have no flags for thousands of lines.
    let is_large_count =
        count >= 10_000 && sample.len() == SAMPLE_LINES && !is_usual(entries(), |sampled| is_number(sampled.text()));
    flagged > 0 && 10 * flagged >= entries().count() || has_comments && entries().next().is_some() || is_large_count
}

/// Whether the first of `lines` is plainly a title or a count, whatever the layout under it.
fn is_title(lines: &[Sampled<'_>]) -> bool {
    let [first, second, ..] = *lines else { return false };
    let (head, body) = (first.text(), second.text());
    let is_marked = head.ends_with(':') || head.starts_with("sep=") || heading::is_rule(head);
    let is_underlined = heading::is_rule(body) && !head.contains('|');
    let is_count = count_in(head).is_some() && !head.contains('\t') && !is_number(body);
    let is_set_apart = first.has_blank_after && !(second.has_blank_after && lines.len() > 2);
    let is_sentence = |text: &str| {
        text.split_whitespace().nth(2).is_some() && !text.split(SERIES_MARKS).all(|part| is_one_word(trim(part)))
    };
    let differs = heading::stands_out(cut::headword(head), cut::headword(body)) && !head.contains(SERIES_MARKS)
        || is_sentence(head) && !is_sentence(body);
    is_marked || is_underlined || is_count || is_set_apart && differs
}

fn plan_body(lines: &[Line<'_>], mut cutter: Cutter, options: &Options) -> Result<Plan, ReadError> {
    let named = options.layout;
    let Some(first) = lines.first() else {
        return Ok(Plan { layout: named.unwrap_or(ListLayout::Lines), cutter, first_body_line: 0 });
    };
    let under_first = |is_heading: bool| first.number + usize::from(is_heading && lines.len() > 1);
    if cutter.has_bullets && named.is_none() && is_usual(lines, |line| cut::has_further_items(line.text)) {
        let cutter = Cutter { separator: Separator::Gaps, ..cutter };
        return Ok(Plan { layout: ListLayout::Series, cutter, first_body_line: 0 });
    }
    cutter.separator = separator_of(lines, cutter, options);
    let starts_with_field = || {
        is_usual(lines, |line| {
            cutter.separator != Separator::None
                && cutter.fields(line.text).next().is_some_and(|field| !field.contains(' '))
        })
    };
    if named.map_or_else(
        || !starts_with_field() && has_definitions(lines, options.phrases),
        |named| named == ListLayout::Definitions,
    ) {
        let is_in_capitals = |line: &Line<'_>| !cut::headword(line.text).contains(char::is_lowercase);
        let is_title = !is_in_capitals(first) && lines[1..].iter().all(is_in_capitals);
        let cutter = Cutter { separator: Separator::None, ..cutter };
        return Ok(Plan { layout: ListLayout::Definitions, cutter, first_body_line: under_first(is_title) });
    }
    cutter.has_other_quotes =
        is_usual(lines, |line| cutter.fields(line.text).any(|field| unquoted(field).is_some_and(is_one_word)));

    let table = Table::of(lines, cutter)?;
    let lacks_separator = cutter.separator != Separator::None && !cutter.separator.is_in(first.text);
    let stands_out = lacks_separator && !trim(first.text).starts_with(char::is_lowercase);
    let layout = match named {
        Some(layout) => layout,
        None if cutter.separator == Separator::None => {
            if lines.len() == 1 && first.text.split_whitespace().nth(2).is_some() && options.phrases == Phrases::Skipped
            {
                return Err(ReadError::new(ReadErrorKind::OneLine, Some(first.number)));
            }
            ListLayout::Lines
        }
        None if is_series(&table, lines, cutter)? => ListLayout::Series,
        None => ListLayout::Column(table.word_column()),
    };
    let is_heading = match layout {
        ListLayout::Series => stands_out,
        _ if table.header.is_some() => true,
        _ => {
            let is_plainer = |line: &Line<'_>| {
                cutter.separator.is_in(line.text) && heading::stands_out(first.text, cut::headword(line.text))
            };
            lacks_separator && lines[1..].iter().all(is_plainer)
        }
    };
    let first_body_line = table.header.as_ref().map_or(0, |header| header.number + 1).max(under_first(is_heading));
    Ok(Plan { layout, cutter, first_body_line: if is_heading { first_body_line } else { 0 } })
}

/// The separator that most lines have, and that leaves a word in most.
fn separator_of(lines: &[Line<'_>], cutter: Cutter, options: &Options) -> Separator {
    let merit = |&separator: &Separator| {
        let cutter = Cutter { separator, ..cutter };
        let table = Table::of(lines, cutter).unwrap_or_else(|_| Table::by_line(lines, cutter));
        let is_entry = |field: &&str| {
            is_one_word(unquoted(field).unwrap_or(field))
                || options.phrases == Phrases::Kept && is_phrase_of_words(field) && !is_number(field)
        };
        let cut_rows = || table.rows.iter().filter(|row| row.fields.len() > 1);
        let is_separator = table.rows.is_empty() || is_usual(&table.rows, |row| row.fields.len() > 1);
        is_separator.then(|| {
            (
                cut_rows().filter(|row| row.fields.iter().any(is_entry)).count(),
                cut_rows().filter(|row| is_entry(&row.fields[0])).count(),
            )
        })
    };
    // In `Pets: cat, dog`, the colon ends a label.
    let is_labelled_series = |line: &Line<'_>| match cut::split_label(trim(line.text)) {
        (Some(label), words) => {
            heading::stands_out(label, trim(words))
                && cutter.series(words).nth(1).is_some()
                && cutter.series(words).all(is_one_word)
        }
        (None, _) => false,
    };
    let is_present = |&&separator: &&Separator| {
        lines.iter().any(|line| separator.is_in(line.text))
            && !(separator == Separator::Mark(':')
                && is_usual(lines, |line| is_labelled_series(line) || line.text.contains("://")))
    };
    let present = SEPARATORS.iter().rev().filter(is_present);
    let best = present.filter_map(|separator| Some((merit(separator)?, *separator))).max_by_key(|&(merit, _)| merit);
    match (best, options.layout) {
        (Some((_, Separator::Mark(mark))), Some(ListLayout::Series)) if SERIES_MARKS.contains(&mark) => {
            Separator::Mark(mark)
        }
        (_, Some(ListLayout::Series)) | (None, Some(ListLayout::Column(_))) => Separator::Spaces,
        (Some((_, Separator::Gaps)), Some(ListLayout::Column(_))) if options.phrases == Phrases::Skipped => {
            Separator::Spaces
        }
        (Some((_, separator)), _) => separator,
        (None, _) => Separator::None,
    }
}

/// Whether the lines of several words are definitions, not phrases.
fn has_definitions(lines: &[Line<'_>], phrases: Phrases) -> bool {
    let longer: Vec<(&str, &str)> =
        lines.iter().filter_map(|line| trim(line.text).split_once(char::is_whitespace)).collect();
    let is_all_long = 10 * longer.len() >= 9 * lines.len();
    let is_definition = |head: &str, rest: &str| {
        let next = cut::headword(rest);
        let changes_case = !head.contains(char::is_lowercase)
            && head.contains(char::is_uppercase)
            && rest.contains(char::is_lowercase)
            // `BBC news` is a phrase, if those are wanted.
            && (phrases == Phrases::Skipped || longer.len() >= 10);
        let is_marked = rest.contains(['[', '<', '{'])
            || rest.starts_with(['(', '/'])
            || next.ends_with('.') && heading::is_part_of_speech(next);
        // `take a break` is a phrase, but a list of phrases has single words too.
        let reads_as_one = is_all_long
            && phrases == Phrases::Skipped
            && ["a", "an", "the", "to"].contains(&next)
            && rest.len() > next.len();
        is_one_word(cut::headword(head)) && (changes_case || is_marked || reads_as_one)
    };
    let marked = longer.iter().filter(|(head, rest)| is_definition(head, trim(rest))).count();
    // Failing any mark: headwords in order, before long texts that are not the rest of a sorted list.
    let are_headwords = || {
        let all_words = longer.iter().flat_map(|(head, rest)| [*head].into_iter().chain(rest.split_whitespace()));
        longer.len() >= 10
            && is_in_order(longer.iter().map(|(head, _)| *head))
            && !is_in_order(all_words)
            && is_usual(&longer, |(_, rest)| rest.split_whitespace().nth(2).is_some())
            && 2 * longer.len() >= lines.len()
            && phrases == Phrases::Skipped
    };
    marked > 0 && 2 * marked >= longer.len() && 3 * marked >= lines.len() || are_headwords()
}
