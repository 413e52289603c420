//! `filter`: the selected games, copied or written anew.

use std::io::{self, Write};

use indexmap::IndexMap;

use super::{copy, loss};
use crate::input;
use crate::output::json;
use crate::pgn::{Element, Key, Outcome};
use crate::pipeline::{Job, Needs, Record};
use crate::replay::{Setup, Verdict};
use crate::rewrite::{Draft, Edits, Layout, Tree, standardise};
use crate::rules::Position;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Format {
    Pgn,
    Jsonl,
    /// Every position of the main line.
    Epd,
    /// The last position.
    Fen,
}

pub(crate) struct Filter {
    pub format: Format,
    /// The user has named the format, so rows of positions are turned into it too.
    pub is_named: bool,
    pub edits: Edits,
    /// `None` keeps the movetext as it was written, unless an edit changes it.
    pub layout: Option<Layout>,
    pub split_variations: bool,
    pub merge: bool,
    /// The tag that names each game's file.
    pub split_by: Option<String>,
}

#[derive(Default)]
pub(crate) struct Part {
    pub text: Vec<u8>,
    /// Where each game ends in `text`, and the value of its `split_by` tag.
    pub games: Vec<(usize, String)>,
    /// The heading of the table that the rows come from.
    pub heading: Option<String>,
    pub duplicates: Vec<u8>,
    pub dropped: u64,
    pub to_merge: Vec<Draft<'static>>,
    /// Games too damaged to be edited, which were copied if the format is PGN.
    pub unedited: u64,
    pub losses: Vec<(String, String)>,
}

impl Job for Filter {
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs { text: true, line: self.rewrites() || self.edits.add_opening }
    }

    fn work(&self, records: &[Record]) -> Part {
        let (mut part, mut text) = (Part::default(), String::new());
        part.text.reserve(records.iter().map(|record| record.text.len() + 4).sum());
        for record in records {
            if let Some(loss) = loss(record) {
                part.losses.push(loss);
            } else if record.is_duplicate {
                part.dropped += 1;
                copy(record, &mut part.duplicates);
            } else {
                text.clear();
                self.write(record, &mut text, &mut part);
                part.text.extend_from_slice(text.as_bytes());
                let key = self.split_by.as_ref().and_then(|name| record.header().named(name));
                part.games.push((part.text.len(), key.map(String::from).unwrap_or_default()));
            }
        }
        part
    }
}

impl Filter {
    fn rewrites(&self) -> bool {
        self.format != Format::Pgn || self.reshapes()
    }

    fn reshapes(&self) -> bool {
        self.layout.is_some() || self.edits.touch_moves() || self.split_variations || self.merge
    }

    fn copies(&self, record: &Record) -> bool {
        let as_it_is = match (&record.source.layout, self.format) {
            (input::Layout::Games, Format::Pgn) | (input::Layout::Lines, Format::Epd | Format::Fen) => true,
            _ => !self.is_named,
        };
        as_it_is && !self.reshapes() && !self.edits.touch_tags()
    }

    fn write(&self, record: &Record, text: &mut String, part: &mut Part) {
        if self.copies(record) {
            if part.heading.is_none() && !record.source.heading.is_empty() {
                part.heading = Some(record.source.heading.clone());
            }
            return copy(record, &mut part.text);
        }
        if let Some(movetext) = record.regular_movetext().filter(|_| !self.rewrites()) {
            let mut draft = Draft::tagged(record.header(), &record.judged);
            self.edits.retag(record, &mut draft);
            if draft.result == record.judged.result {
                draft.write_tags(text);
                return text.extend([&*String::from_utf8_lossy(movetext), "\n\n"]);
            }
        }
        let judged = &record.judged;
        let damaged = judged.verdict != Verdict::Valid && self.format == Format::Pgn && record.game().damage.is_some();
        if damaged || judged.setup == Setup::Unknown && (self.merge || matches!(self.format, Format::Epd | Format::Fen))
        {
            part.unedited += 1;
            if self.format == Format::Pgn {
                copy(record, &mut part.text);
            }
            return;
        }
        let keeps_tags = !(self.edits.touch_tags() || self.edits.cut.is_some() || self.merge || self.split_variations)
            && self.format == Format::Pgn;
        let section = record
            .regular_movetext()
            .filter(|_| keeps_tags)
            .map(|movetext| &record.text[..record.text.len() - movetext.len()]);
        if let Some(section) = section.filter(|section| section.ends_with(b"]\n\n")) {
            part.text.extend_from_slice(section);
            return self.render(&self.edits.apply(record, Draft::untagged(judged)), None, text);
        }
        let mut draft = self.edits.apply(record, Draft::tagged(record.header(), judged));
        if record.is_position() && self.format == Format::Pgn {
            standardise(&mut draft);
        }
        if self.merge {
            let elements = draft.elements.into_iter().map(Element::into_owned).collect();
            let needed =
                draft.tags.iter().filter(|(name, _)| matches!(Key::of(name.as_bytes()), Key::Fen | Key::Variant));
            let tags = needed.map(|(name, value)| (name.to_string().into(), value.to_string().into())).collect();
            return part.to_merge.push(Draft { tags, start: draft.start, elements, result: Outcome::Unknown });
        }
        if !self.split_variations || !draft.elements.contains(&Element::Open) {
            return self.render(&draft, Some(record), text);
        }
        let mut tree = Tree::default();
        tree.add(std::mem::take(&mut draft.elements).into_iter().map(Element::into_owned));
        for line in tree.lines() {
            draft.elements = line;
            self.render(&draft, Some(record), text);
            // Only the main line was played to that result.
            draft.result = Outcome::Unknown;
            draft.tags.retain(|(name, _)| Key::of(name.as_bytes()) != Key::PlyCount);
            if draft.tag(Key::Result.name()).is_some() {
                draft.set_tag(Key::Result.name(), "*");
            }
        }
    }

    fn render(&self, draft: &Draft, record: Option<&Record>, out: &mut String) {
        let layout = self.layout.unwrap_or(Layout::STANDARD);
        match self.format {
            Format::Pgn => draft.write_pgn(layout, out),
            Format::Epd => draft.write_epd(out),
            Format::Fen => draft.write_fen(out),
            Format::Jsonl => {
                out.push('{');
                if let Some(record) = record {
                    out.push_str("\"file\":");
                    json::string(&record.source.name, out);
                    out.push_str(&format!(
                        ",\"game\":{},\"verdict\":\"{}\",",
                        record.place.game,
                        record.judged.verdict.name()
                    ));
                }
                draft.write_json(layout.notation, json::string, out);
                out.push_str("}\n");
            }
        }
    }
}

/// One tree for each start position.
#[derive(Default)]
pub(crate) struct Merged(IndexMap<Position, (Draft<'static>, Tree)>);

impl Merged {
    pub fn add(&mut self, mut draft: Draft<'static>) {
        let elements = std::mem::take(&mut draft.elements);
        self.0.entry(draft.start.identity()).or_insert_with(|| (draft, Tree::default())).1.add(elements);
    }

    pub fn write(self, filter: &Filter, out: &mut dyn Write) -> io::Result<()> {
        self.0.into_values().try_for_each(|(first, tree)| {
            let (mut draft, mut text) = (Draft { elements: tree.elements(), ..first }, String::new());
            draft.tags.push((Key::Event.name().into(), "Merged games".into()));
            standardise(&mut draft);
            filter.edits.set_tags.iter().for_each(|(name, value)| draft.set_tag(name, value));
            filter.render(&draft, None, &mut text);
            out.write_all(text.as_bytes())
        })
    }
}

/// `--count`.
pub(crate) struct Count;

impl Job for Count {
    type Part = u64;

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn work(&self, records: &[Record]) -> u64 {
        records.len() as u64
    }

    fn prints(_: &u64) -> bool {
        false
    }
}
