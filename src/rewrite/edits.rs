//! The changes that `filter` can make to each game.

use std::borrow::Cow;

use foldhash::HashMap;

use super::Draft;
use crate::classify::{annotation, opening};
use crate::pgn::{Element, Key, Outcome};
use crate::pipeline::Record;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strip {
    pub comments: bool,
    pub clocks: bool,
    pub evals: bool,
    pub variations: bool,
    pub nags: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Edits {
    pub strip: Strip,
    /// The plies that are kept.
    pub cut: Option<usize>,
    pub keep_tags: Option<Vec<String>>,
    pub drop_tags: Vec<String>,
    pub set_tags: Vec<(String, String)>,
    /// Players' new names by their old ones.
    pub names: HashMap<String, String>,
    pub add_opening: bool,
}

/// Without these, the moves would mean something else.
const NEEDED: [Key; 3] = [Key::Fen, Key::SetUp, Key::Variant];

impl Edits {
    pub fn touch_moves(&self) -> bool {
        let Strip { comments, clocks, evals, variations, nags } = self.strip;
        comments || clocks || evals || variations || nags || self.cut.is_some()
    }

    pub fn touch_tags(&self) -> bool {
        self.keep_tags.is_some()
            || self.add_opening
            || self.drop_tags.len() + self.set_tags.len() + self.names.len() > 0
    }

    /// Gives a draft the game's movetext, and edits both.
    pub fn apply<'a>(&'a self, record: &Record<'a>, mut draft: Draft<'a>) -> Draft<'a> {
        if record.regular_movetext().is_some_and(|movetext| self.strip.leaves_only_moves(movetext)) {
            draft.elements.extend(record.judged.line.iter().map(|ply| Element::Move(ply.played())));
        } else {
            draft.read_movetext(record);
            self.strip.apply(&mut draft);
        }
        self.cut.into_iter().for_each(|plies| cut(&mut draft, plies));
        self.retag(record, &mut draft);
        draft
    }

    pub fn retag<'a>(&'a self, record: &Record, draft: &mut Draft<'a>) {
        let among = |names: &[String], name: &str| names.iter().any(|other| other.eq_ignore_ascii_case(name));
        if self.keep_tags.is_some() || !self.drop_tags.is_empty() {
            let wanted = |name: &str| {
                self.keep_tags.as_ref().is_none_or(|kept| among(kept, name)) && !among(&self.drop_tags, name)
            };
            draft
                .tags
                .retain(|(name, _)| wanted(name) || NEEDED.iter().any(|key| key.name().eq_ignore_ascii_case(name)));
        }
        for key in [Key::White, Key::Black].into_iter().filter(|_| !self.names.is_empty()) {
            if let Some(new) = draft.tag(key.name()).and_then(|old| self.names.get(old.trim())) {
                draft.set_tag(key.name(), new);
            }
        }
        if let Some(opening) = self.add_opening.then(|| opening::of(&record.judged)).flatten() {
            draft.set_tag(Key::Eco.name(), opening.eco);
            draft.set_tag(Key::Opening.name(), opening.name);
            // The name has the variation in it.
            draft.tags.retain(|(name, _)| !name.eq_ignore_ascii_case(Key::Variation.name()));
        }
        for (name, value) in &self.set_tags {
            draft.set_tag(name, value);
            draft.result = Outcome::from_tag(value.as_bytes())
                .filter(|_| Key::of(name.as_bytes()) == Key::Result)
                .unwrap_or(draft.result);
        }
    }
}

impl Strip {
    /// Whether the replayed main line is all that would be left of regular movetext, which spares reading it again.
    fn leaves_only_moves(self, movetext: &[u8]) -> bool {
        (self.comments || memchr::memchr(b'{', movetext).is_none())
            && (self.nags || memchr::memchr3(b'$', b'!', b'?', movetext).is_none())
            && (self.variations || memchr::memchr(b'(', movetext).is_none())
    }

    fn apply(self, draft: &mut Draft) {
        let mut depth = 0;
        draft.elements.retain_mut(|element| {
            depth += usize::from(matches!(element, Element::Open));
            let inside = depth > 0;
            depth -= usize::from(matches!(element, Element::Close));
            match element {
                _ if inside && self.variations => false,
                Element::Nag(_) => !self.nags,
                Element::Comment(_) if self.comments => false,
                Element::Comment(text) if self.clocks || self.evals => {
                    *text = self.cleaned(std::mem::take(text));
                    !text.trim_ascii().is_empty()
                }
                _ => true,
            }
        });
    }

    fn cleaned(self, comment: Cow<str>) -> Cow<str> {
        let (mut kept, mut from) = (String::new(), 0);
        // The score, depth and time of an engine's comment go together.
        if let Some((_, _, length)) = annotation::engine_comment(&comment).filter(|_| self.evals) {
            from = comment.len() - comment[length..].trim_start_matches([',', ' ']).len();
        }
        for (name, _, place) in annotation::commands(&comment) {
            if self.clocks && matches!(name, "clk" | "emt" | "egt" | "mct" | "timestamp")
                || self.evals && matches!(name, "eval" | "evp")
            {
                kept += comment.get(from..place.start).unwrap_or_default().trim_ascii_end();
                from = place.end;
            }
        }
        if from == 0 { comment } else { (kept + comment[from..].trim_ascii_end()).into() }
    }
}

/// Drops what follows so many plies, in every line. The result stays, since it is the game's and not the position's.
fn cut(draft: &mut Draft, plies: usize) {
    let (mut outer, mut length) = (Vec::new(), 0usize);
    let before = draft.elements.len();
    draft.elements.retain(|element| match element {
        Element::Open => {
            outer.push(length);
            let kept = length <= plies;
            length = if kept { length.saturating_sub(1) } else { length };
            kept
        }
        Element::Close => {
            length = outer.pop().unwrap_or(length);
            length <= plies
        }
        other => {
            length += usize::from(matches!(other, Element::Move(_) | Element::Unplayed(_)));
            length <= plies
        }
    });
    if draft.elements.len() < before && draft.tag(Key::PlyCount.name()).is_some() {
        draft.set_tag(Key::PlyCount.name(), length.min(plies).to_string());
    }
}
