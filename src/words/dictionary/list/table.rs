//! A sample cut into fields: has it a header, and which column holds the words?

use std::collections::BTreeSet;

use super::cut::{Cutter, Quotes};
use super::entry::{is_number, is_one_word, is_phrase_of_words};
use super::heading;
use crate::words::ReadError;
use crate::words::text::Line;

/// Only this many fields of a line are looked at.
const MOST_FIELDS: usize = 32;

/// Whether at least half of `items` pass `test`, and at least one.
pub(super) fn is_usual<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> bool {
    let (all, passed) =
        items.into_iter().fold((0, 0), |(all, passed), item| (all + 1, passed + usize::from(test(item))));
    passed > 0 && 2 * passed >= all
}

/// Whether `words` rise, give or take one in ten, which other alphabets' orders account for.
pub(super) fn is_in_order<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let words: Vec<String> = words.map(str::to_lowercase).collect();
    10 * words.windows(2).filter(|pair| pair[0] >= pair[1]).count() < words.len()
}

pub(super) struct Row<'a> {
    pub(super) number: usize,
    pub(super) fields: Vec<&'a str>,
}

/// The sample, cut into fields.
pub(super) struct Table<'a> {
    pub(super) header: Option<Row<'a>>,
    pub(super) rows: Vec<Row<'a>>,
}

impl<'a> Table<'a> {
    /// Leaves out the lines that continue a quoted field.
    pub(super) fn of(lines: &[Line<'a>], cutter: Cutter) -> Result<Self, ReadError> {
        let (mut starts, mut quotes) = (Vec::new(), Quotes::Closed);
        for &line in lines {
            if !cutter.continues(line, &mut quotes)? {
                let column = cutter.fields(line.text).position(|field| !is_number(field)).unwrap_or(0);
                quotes = cutter.quotes_after(line, column);
                starts.push(line);
            }
        }
        Ok(Self::by_line(&starts, cutter))
    }

    pub(super) fn by_line(lines: &[Line<'a>], cutter: Cutter) -> Self {
        let row =
            |line: &Line<'a>| Row { number: line.number, fields: cutter.fields(line.text).take(MOST_FIELDS).collect() };
        let mut rows: Vec<Row<'a>> = lines.iter().map(row).collect();
        // A header row may stand under a title of one field.
        let is_header = |place: usize| {
            rows.len() == 1 && heading::is_only_labels(&rows[0].fields)
                || rows.get(place + 1).is_some_and(|body| {
                    let head = &rows[place].fields;
                    let stand_out = head.len() == body.fields.len()
                        && head.iter().zip(&body.fields).all(|(head, body)| heading::stands_out(head, body));
                    heading::is_header_row(head, &body.fields)
                        || stand_out && head.len() > 1 && !lines[place].text.contains(' ')
                })
        };
        let is_under_title =
            || rows.len() > 2 && rows[0].fields[1..].iter().all(|field| field.is_empty()) && rows[1].fields.len() > 1;
        let place = if is_under_title() && is_header(1) { Some(1) } else { is_header(0).then_some(0) };
        let header = place.and_then(|place| rows.drain(..=place).next_back());
        Self { header, rows }
    }

    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().filter_map(move |row| row.fields.get(column).copied())
    }

    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(|row| row.fields.len()).max().unwrap_or(0)
    }

    /// Whether a column holds a few values over and over, such as parts of speech.
    pub(super) fn is_category(&self, column: usize) -> bool {
        let filled = || self.column(column).filter(|field| !field.is_empty());
        let distinct = filled().collect::<BTreeSet<_>>().len();
        is_usual(filled(), heading::is_part_of_speech)
            || distinct <= 30 && 3 * distinct <= filled().count() && distinct > 0
    }

    pub(super) fn word_column(&self) -> usize {
        let is_text = |field: &str| {
            is_phrase_of_words(field) && field.split_whitespace().any(is_one_word) && !heading::is_missing_number(field)
        };
        let labelled =
            self.header.iter().find_map(|header| header.fields.iter().position(|label| heading::labels_words(label)));
        let has_texts =
            |&column: &usize| is_usual(&self.rows, |row| row.fields.get(column).is_some_and(|field| is_text(field)));
        let has_words = |column: &usize| is_usual(self.column(*column), is_one_word) && !self.is_category(*column);
        let mut texts = (0..self.width()).filter(has_texts);
        let first = texts.clone().next();
        let past_categories = first.filter(|&first| self.is_category(first)).and_then(|_| texts.find(has_words));
        labelled.or(past_categories).or(first).unwrap_or(0)
    }
}
