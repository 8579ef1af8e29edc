//! A sample cut into fields: is it a table, and which column holds the words?

use std::collections::BTreeSet;

use super::cut::{self, Cutter, Quotes, SERIES_MARKS, Separator};
use super::entry::{is_number, is_one_word, is_phrase_of_words};
use super::heading;
use crate::words::text::{Line, trim};
use crate::words::{ReadError, ReadErrorKind};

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
            rows.get(place + 1).is_some_and(|body| {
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

    fn column(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().filter_map(move |row| row.fields.get(column).copied())
    }

    fn width(&self) -> usize {
        self.rows.iter().map(|row| row.fields.len()).max().unwrap_or(0)
    }

    /// Whether a column holds a few values over and over, such as parts of speech.
    fn is_category(&self, column: usize) -> bool {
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

    /// Whether every field is a word of the list, not just those of one column.
    pub(super) fn is_series(&self, lines: &[Line<'_>], cutter: Cutter) -> Result<bool, ReadError> {
        let Separator::Mark(mark) = cutter.separator else { return Ok(false) };
        let words_of =
            |line: &Line<'_>| cutter.series(cut::split_label(trim(line.text)).1).map(str::to_owned).collect::<Vec<_>>();
        let is_title = |line: &&Line<'_>| !cutter.separator.is_in(line.text);
        let lines: Vec<&Line<'_>> = lines.iter().skip_while(is_title).collect();
        let rows: Vec<Vec<String>> = lines.iter().map(|line| words_of(line)).collect();
        let (words, widest) =
            (|| rows.iter().flatten().map(String::as_str), rows.iter().map(Vec::len).max().unwrap_or(0));
        let is_short =
            |field: &str| field.split_whitespace().nth(2).is_none() && field.split_whitespace().all(is_one_word);
        let is_column = |column| {
            let fields = || self.column(column).filter(|field| !field.is_empty());
            self.is_category(column)
                || fields().next().is_some()
                    && (rows.len() > 1 || widest < 6)
                    && fields().all(|field| !is_short(cut::split_label(field).1.trim().trim_end_matches('.')))
        };
        let has_columns = self.header.is_some() || (0..self.width().min(4)).any(is_column);
        let is_one_row_of_words = rows.len() == 1
            && widest > 2
            && 2 * words().filter(|word| is_one_word(word)).count() > widest
            && !words().any(heading::is_part_of_speech);
        let is_labelled = |line: &&Line<'_>| {
            cut::split_label(trim(line.text)).0.is_some_and(|label| !label.contains(char::is_numeric))
        };
        let has_sections = self.header.is_none()
            && lines.iter().any(is_labelled)
            && words().all(is_one_word)
            && !words().any(heading::is_part_of_speech);
        if SERIES_MARKS.contains(&mark) && (is_one_row_of_words && self.header.is_none() || has_sections) {
            return Ok(true);
        }
        if !SERIES_MARKS.contains(&mark) || has_columns || widest < 2 || !is_usual(words(), is_short) {
            return Ok(false);
        }
        let runs_on = |line: &&Line<'_>| trim(line.text).ends_with(mark);
        let (last, others) = lines.split_last().expect("a line has two words");
        let is_typed = lines.iter().all(|line| !line.text.contains(mark) || line.text.contains(&format!("{mark} ")))
            || !mark.is_ascii();
        let is_wrapped = !others.is_empty() && others.iter().all(runs_on) && (is_typed || !runs_on(last));
        let is_table_of_two = widest == 2 && (rows.len() > 1 || !words().all(is_one_word));
        let is_mostly_words = 3 * words().filter(|word| is_one_word(word)).count() > 2 * words().count();
        if is_wrapped || rows.len() >= 10 && is_in_order(words()) || rows.len() == 1 && !is_table_of_two {
            Ok(true)
        } else if is_table_of_two || !is_mostly_words {
            Ok(false)
        } else if is_typed || widest > 8 || rows.iter().any(|row| row.len() != widest) || is_in_order(words()) {
            Ok(true)
        } else if rows.len() >= 5 && is_in_order(rows.iter().map(|row| row[0].as_str())) {
            Ok(false)
        } else {
            let cause = "these lines could be columns, or all words of the list; name the column or the layout";
            Err(ReadError::new(ReadErrorKind::Ambiguous(cause), Some(lines[0].number)))
        }
    }
}
