//! Finds the title and the header row of a list. A row is dropped only if it cannot be an entry.

use super::entry::{self, DELIMITERS, Phrases, is_number};
use super::rows::Row;
use super::separator::Separator;
use crate::text::quoted;
use crate::words::ReadError;
use crate::words::text::{Line, numbered_lines, trim};

/// Headings are looked for among this many rows.
pub(super) const FIRST_ROWS: usize = 16;

/// What R, SQL, Python and Ruby write for a number that is missing.
const MISSING_VALUES: [&str; 4] = ["na", "null", "none", "nil"];

/// A first line that stands apart from the rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Title {
    pub(super) line: usize,
    /// It must be a heading: it is underlined, or is Excel's `sep=;`, or counts the lines under it.
    is_certain: bool,
}

impl Title {
    pub(super) fn find(text: &str) -> Option<Self> {
        let mut lines = numbered_lines(text, 1);
        let first = lines.find(|line| entry::is_content(line.text))?;
        let next = lines.clone().next()?;
        let mut others = lines.filter(|line| entry::is_content(line.text));
        let is_count = || trim(first.text).parse().is_ok_and(|count: usize| count == others.clone().count());
        if entry::is_horizontal_rule(next.text) || trim(first.text).trim_matches('"').starts_with("sep=") || is_count()
        {
            return Some(Self { line: first.number, is_certain: true });
        }
        // An empty line sets the first line apart, unless every line has one after it. So some two of the other lines must be
        // adjacent, or there must be only one, which holds several words.
        let is_above_series = others.clone().nth(1).is_none()
            && others.clone().any(|line| line.text.contains(DELIMITERS) || trim(line.text).contains(' '));
        let mut previous = 0;
        let follows_directly = |line: Line<'_>| std::mem::replace(&mut previous, line.number) + 1 == line.number;
        let is_set_apart = entry::is_empty_row(next.text) && (is_above_series || others.any(follows_directly));
        is_set_apart.then_some(Self { line: first.number, is_certain: false })
    }

    /// Whether to drop it. `rows` are the list's first, and begin with this one.
    pub(super) fn is_heading(
        self,
        rows: &[Row<'_>],
        separator: Separator,
        phrases: Phrases,
    ) -> Result<bool, ReadError> {
        let [first, second, ..] = rows else { return Ok(self.is_certain) };
        // When cut at spaces, any sentence has several fields, so that is no evidence of a table row.
        let is_like_second = separator != Separator::Space
            && could_share_table(first, second)
            && first.nonempty_fields().count() == second.nonempty_fields().count();
        if self.is_certain || entry::is_section_heading(first.field(0)) && first.nonempty_fields().count() == 1 {
            Ok(true)
        } else if is_like_second || entry::after_bullet(trim(first.line.text)).is_some() {
            Ok(false)
        } else if first.nonempty_fields().any(|field| phrases.is_entry(field)) {
            Err(title_or_entry(first, "remove the empty line under an entry"))
        } else {
            Ok(true)
        }
    }
}

/// The error for a row that could be either.
fn title_or_entry(row: &Row<'_>, remedy: &str) -> ReadError {
    let text = quoted(trim(row.line.text));
    ReadError::ambiguous(
        format!("{text} could be a heading or an entry; start a heading with `#`, or {remedy}"),
        row.line.number,
    )
}

/// Whether `row` could be a row of the same table as `other`: it has several fields, and numbers in the same columns.
fn could_share_table(row: &Row<'_>, other: &Row<'_>) -> bool {
    let mut pairs = row.fields.iter().zip(&other.fields).filter(|(one, other)| !one.is_empty() && !other.is_empty());
    row.nonempty_fields().count() > 1 && pairs.all(|(one, other)| is_number(one) == is_number(other))
}

/// A row that names the columns. It and the rows above it hold no entries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) line: usize,
    /// The column that is headed `word`, if only one is.
    pub(super) word_column: Option<usize>,
}

impl Header {
    /// `rows` are the list's first.
    pub(super) fn find(rows: &[Row<'_>], title: Option<Title>) -> Option<Self> {
        let is_title = |row: &Row<'_>| title.is_some_and(|title| title.line == row.line.number);
        let header_at = |index: usize| {
            let row = &rows[index];
            let below = &rows[index + 1..];
            let labels_words = |label: &str| ["word", "words"].iter().any(|name| label.eq_ignore_ascii_case(name));
            let word_columns: Vec<usize> =
                (0..row.fields.len()).filter(|&column| labels_words(row.field(column))).collect();
            let word_column = word_columns.first().copied().filter(|_| word_columns.len() == 1);
            let labels_numbers = |column: usize| {
                let label = row.field(column);
                let is_in_label = |character: char| character.is_alphanumeric() || " _-()%".contains(character);
                let is_label = label == "#" || label.starts_with(char::is_alphabetic) && label.chars().all(is_in_label);
                // What stands for a missing number is no label, and nor is anything that the column has twice.
                let is_missing = MISSING_VALUES.iter().any(|missing| label.eq_ignore_ascii_case(missing));
                let is_repeated = rows[..index]
                    .iter()
                    .any(|above| !is_title(above) && could_share_table(above, row) && above.field(column) == label);
                is_label
                    && !is_missing
                    && !is_repeated
                    && label.parse::<f64>().is_err()
                    && below.iter().all(|row| is_number(row.field(column)))
            };
            // `word` is an entry, not a label, in `word,500` and `word - a unit of language`, and under rows that look
            // like data.
            let is_header = (!word_columns.is_empty() || (0..row.fields.len()).any(labels_numbers))
                && row.fields.len() > 1
                && !row.nonempty_fields().any(|label| is_number(label) || label.split(' ').count() > 3)
                && rows[..index].iter().all(|above| is_title(above) || !could_share_table(above, &below[0]));
            is_header.then_some((row, Self { line: row.line.number, word_column }))
        };
        let headers = (0..rows.len().saturating_sub(1)).filter_map(header_at);
        // The first, unless it is a title such as `Words,` above a fuller one.
        headers.min_by_key(|(row, _)| row.nonempty_fields().count() == 1).map(|(_, header)| header)
    }
}

/// Refuses a first row that could be an entry, but differs from all the rows under it as a heading would. Examples are
/// `Animals` or `Name,Meaning` above `cat,a small pet`, and a row with no number or bullet above `1. cat` or `- cat`.
pub(super) fn refuse_possible_heading(rows: &[Row<'_>], phrases: Phrases) -> Result<(), ReadError> {
    let [first, below @ ..] = rows else { return Ok(()) };
    let kind = |row: &Row<'_>, column: usize| (row.field(column).is_empty(), entry::is_word(row.field(column)));
    // A first phrase among single words is no sign of a heading, since it is skipped or kept as any other is.
    let could_be_label = |column: usize| first.field(column).is_empty() || entry::is_word(first.field(column));
    let stands_out = |column: usize| {
        below[0].fields.len() > 1
            && could_be_label(column)
            && below.iter().all(|row| kind(row, column) != kind(first, column))
    };
    if below.len() < 2
        || first.nonempty_fields().any(is_number)
        || !first.nonempty_fields().any(|field| phrases.is_entry(field))
    {
        return Ok(());
    }
    let has_bullet = |row: &Row<'_>| entry::after_bullet(trim(row.line.text)).is_some();
    let starts_list =
        match below[0].line.text.split(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty())
        {
            Some(number) => number.parse() == Ok(1) && has_bullet(&below[0]),
            None => below.iter().all(has_bullet),
        };
    if !has_bullet(first) && starts_list {
        Err(title_or_entry(first, "give an entry a bullet or a number"))
    } else if !(0..below[0].fields.len()).any(stands_out) {
        Ok(())
    } else if first.nonempty_fields().count() == 1 {
        Err(title_or_entry(first, "fill in an entry's other fields"))
    } else {
        Err(title_or_entry(first, "keep it as an entry by naming the column"))
    }
}

/// Refuses `a. cat` above `b. dog`, since the letters could be labels or initials.
pub(super) fn refuse_lettered_rows(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let has_label = |row: &Row<'_>, label: &str| {
        row.field(0).split_once(". ").is_some_and(|(start, _)| start.eq_ignore_ascii_case(label))
    };
    let is_lettered = |pair: &&[Row<'_>]| {
        [["a", "b"], ["i", "ii"]].iter().any(|[one, two]| has_label(&pair[0], one) && has_label(&pair[1], two))
    };
    let Some(pair) = rows.windows(2).find(is_lettered) else { return Ok(()) };
    let text = quoted(pair[0].field(0));
    let message =
        format!("{text} could begin with a label or an initial; write labels as `a)`, or name the layout: lines");
    Err(ReadError::ambiguous(message, pair[0].line.number))
}
