//! The few things in a hunspell `.aff` file that say which stems are words.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use super::hunspell::Stem;
use crate::grid::lines;
use crate::search::Limit;
use crate::words::text::read_file;
use crate::words::{Encoding, Limits, ReadError};

/// Empty suffixes kept for one flag. Real files have under a hundred.
const MOST_ENDINGS: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
enum FlagStyle {
    #[default]
    Character,
    Pair,
    Number,
}

#[derive(Clone, Debug, Default)]
pub(in crate::words::dictionary) struct Affixes {
    pub(in crate::words::dictionary) encoding: Option<Encoding>,
    style: FlagStyle,
    forbidden: Option<String>,
    only_in_compounds: Option<String>,
    needs_affix: Option<String>,
    /// If there are any, a stem's flags are a number, which is a place here. Place 0 holds their count.
    aliases: Vec<String>,
    /// By flag, the endings of the stems to which it gives a suffix that changes nothing. Most French stems need an
    /// affix, and are words by one of these.
    empty_suffixes: HashMap<String, Vec<String>>,
}

impl Affixes {
    /// Those of the `.aff` file beside the `.dic` file at `list`, if there is one.
    pub(in crate::words::dictionary) fn beside(list: &Path, limits: Limits) -> Result<Option<Self>, ReadError> {
        let is_dic = list.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dic"));
        let mut paths = ["aff", "AFF"].into_iter().map(|ending| list.with_extension(ending));
        let Some(path) = paths.find(|path| is_dic && path.is_file()) else { return Ok(None) };
        read_file(&path, limits, |file| {
            let mut bytes = Vec::new();
            let read = file.take(limits.get(Limit::FileBytes) as u64).read_to_end(&mut bytes);
            read.map(|_| Some(Self::parse(&bytes))).map_err(|error| ReadError::io(&error))
        })
    }

    fn parse(bytes: &[u8]) -> Self {
        // Real files have bytes that are not in their own encoding, in comments and unused flags.
        let decode = |encoding: Encoding| encoding.0.decode(bytes).0;
        let encoding = lines(&decode(Encoding::UTF_8)).find_map(|line| match fields(line) {
            ["SET", "microsoft-cp1251", ..] => Encoding::named("windows-1251"),
            ["SET", "TIS620-2533", ..] => Encoding::named("tis-620"),
            ["SET", name, ..] => Encoding::named(name),
            _ => None,
        });
        let (mut affixes, text) =
            (Self { encoding, ..Self::default() }, decode(encoding.unwrap_or(Encoding::WINDOWS_1252)));
        for line in lines(&text) {
            match fields(line) {
                ["FLAG", "long", ..] => affixes.style = FlagStyle::Pair,
                ["FLAG", "num", ..] => affixes.style = FlagStyle::Number,
                ["AF", flags, ..] => affixes.aliases.push(flags.to_owned()),
                ["FORBIDDENWORD", flag, ..] => affixes.forbidden = Some(flag.to_owned()),
                ["ONLYINCOMPOUND", flag, ..] => affixes.only_in_compounds = Some(flag.to_owned()),
                ["NEEDAFFIX" | "PSEUDOROOT", flag, ..] => affixes.needs_affix = Some(flag.to_owned()),
                _ => {}
            }
        }
        for line in lines(&text) {
            let ["SFX", flag, removed, added, ending] = fields(line) else { continue };
            let (added, further_flags) = added.split_once('/').unwrap_or((added, ""));
            if removed == added
                && !affixes.is_barred(further_flags)
                && !affixes.has(further_flags, &affixes.needs_affix)
            {
                let endings = affixes.empty_suffixes.entry(flag.to_owned()).or_default();
                endings.extend((endings.len() < MOST_ENDINGS).then(|| ending.to_owned()));
            }
        }
        affixes
    }

    fn each<'a>(&'a self, flags: &'a str) -> impl Iterator<Item = &'a str> {
        let mut rest =
            flags.parse().ok().and_then(|place: usize| self.aliases.get(place)).map_or(flags, String::as_str);
        std::iter::from_fn(move || {
            let after = |characters| rest.char_indices().nth(characters).map(|(place, _)| place);
            let end = match self.style {
                FlagStyle::Character => after(1),
                FlagStyle::Pair => after(2),
                FlagStyle::Number => rest.find(',').map(|comma| comma + 1),
            };
            let flag;
            (flag, rest) = rest.split_at(end.unwrap_or(rest.len()));
            (!flag.is_empty())
                .then(|| if let FlagStyle::Number = self.style { flag.trim_end_matches(',') } else { flag })
        })
    }

    fn has(&self, flags: &str, wanted: &Option<String>) -> bool {
        wanted.as_ref().is_some_and(|wanted| self.each(flags).any(|flag| flag == wanted))
    }

    fn is_barred(&self, flags: &str) -> bool {
        self.has(flags, &self.forbidden) || self.has(flags, &self.only_in_compounds)
    }

    /// Whether `stem` is a listed misspelling, or a word only in a compound or with an affix.
    pub(super) fn rules_out(&self, stem: &Stem<'_>) -> bool {
        let Some(flags) = stem.flags else { return false };
        let mut endings = self.each(flags).filter_map(|flag| self.empty_suffixes.get(flag)).flatten();
        self.is_barred(flags)
            || self.has(flags, &self.needs_affix) && !endings.any(|ending| has_ending(&stem.word, ending))
    }
}

/// The first five fields of a line. Missing ones are empty.
fn fields(line: &str) -> [&str; 5] {
    let mut fields = line.split_ascii_whitespace();
    std::array::from_fn(|_| fields.next().unwrap_or_default())
}

/// `ending` is letters, `.` for any, and classes such as `[aei]` and `[^s]`.
fn has_ending(word: &str, mut ending: &str) -> bool {
    let mut letters = word.chars().rev();
    while let Some(last) = ending.chars().next_back() {
        let Some(letter) = letters.next() else { return false };
        let is_match;
        (is_match, ending) = match ending.strip_suffix(']').and_then(|open| open.rsplit_once('[')) {
            Some((before, class)) => {
                (class.strip_prefix('^').map_or(class.contains(letter), |others| !others.contains(letter)), before)
            }
            None => (last == '.' || last == letter, &ending[..ending.len() - last.len_utf8()]),
        };
        if !is_match {
            return false;
        }
    }
    true
}
