//! The changes that `filter` can make to each game.

use foldhash::HashMap;

use super::NameTags;
use crate::chess::game::{Game, Needs};
use crate::chess::pgn::Key;
use crate::query::classify::{comment, opening};
use crate::query::expression::{Context, Expression, Subject};
use crate::query::fields::{At, Field, Template};
use crate::query::select::Mark;
use crate::query::value::Value;

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Strip {
    pub comments: bool,
    pub clocks: bool,
    pub evals: bool,
    pub variations: bool,
    pub nags: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AddOpening {
    Always,
    Missing,
}

#[derive(Clone)]
pub(crate) enum TagValue {
    Filled(Template),
    Computed(Box<Expression>),
}

impl TagValue {
    fn fields(&self) -> Vec<&Field> {
        match self {
            Self::Filled(template) => template.fields().collect(),
            Self::Computed(expression) => expression.fields().collect(),
        }
    }

    fn needs(&self) -> Needs {
        if let Self::Computed(expression) = self { expression.needs() } else { Needs::PLACE }
    }

    fn of(&self, game: &Game) -> Option<String> {
        match self {
            Self::Filled(template) => Some(template.fill(&At::new(game)).numbered(0)),
            Self::Computed(expression) => match expression.read(&mut Context::new(game), Subject::Game) {
                Value::Null => None,
                Value::Float(number) => Some(((number * 1e6).round() / 1e6 + 0.0).to_string()),
                value => Some(value.to_text()),
            },
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Edits {
    pub strip: Strip,
    /// The plies that are kept.
    pub cut: Option<usize>,
    pub keep_tags: Option<Vec<String>>,
    pub drop_tags: Vec<String>,
    pub set_tags: Vec<(String, TagValue)>,
    /// New names by the old ones, and the tags that have them.
    pub names: HashMap<String, String>,
    pub name_tags: NameTags,
    pub add_opening: Option<AddOpening>,
    /// A comment for each position at which the selector's query holds.
    pub comment: Option<String>,
}

impl Edits {
    fn touch_moves(&self) -> bool {
        self.strip != Strip::default() || self.cut.is_some() || self.comment.is_some()
    }

    fn remove_tags(&self) -> bool {
        self.keep_tags.is_some() || !self.drop_tags.is_empty()
    }

    /// Whether a tag is set on which the meaning of the moves depends.
    pub fn set_start(&self) -> bool {
        self.set_tags.iter().any(|(name, _)| matches!(Key::of(name.as_bytes()), Key::Fen | Key::SetUp | Key::Variant))
    }

    pub fn is_empty(&self) -> bool {
        !self.touch_moves()
            && !self.remove_tags()
            && self.add_opening.is_none()
            && self.set_tags.is_empty()
            && self.names.is_empty()
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.set_tags.iter().flat_map(|(_, value)| value.fields())
    }

    pub fn needs(&self) -> Needs {
        let sets_result = self.set_tags.iter().any(|(name, _)| Key::of(name.as_bytes()) == Key::Result);
        let of_edits = match () {
            () if self.touch_moves() || sets_result => Needs::MOVETEXT,
            () if self.add_opening.is_some() => Needs::TAGS | Needs::MOVES,
            () if self.is_empty() => Needs::PLACE,
            () => Needs::TAGS | Needs::VERDICT,
        };
        of_edits | self.set_tags.iter().map(|(_, value)| value.needs()).collect()
    }

    /// Makes every change but the removal of tags.
    pub fn apply(&self, game: &mut Game, mark: &Mark) {
        self.apply_with(game, mark, |_| {});
    }

    pub fn rename(&self, game: &mut Game) {
        for tag in self.name_tags.all().filter(|_| !self.names.is_empty()) {
            if let Some(new) = game.header().named(tag).and_then(|old| self.names.get(old.trim())) {
                game.set_tag(tag, new);
            }
        }
    }

    /// The same as [`Edits::apply`], with a further change between the renaming and the edits that read tags.
    pub fn apply_with(&self, game: &mut Game, mark: &Mark, after_renaming: impl FnOnce(&mut Game)) {
        self.rename(game);
        after_renaming(game);
        if let Some((policy, opening)) = self.add_opening.and_then(|policy| Some((policy, opening::of(game)?))) {
            self.remove_unwanted(game, |key| matches!(key, Key::Eco | Key::Opening));
            for (key, value) in [(Key::Eco, opening.eco), (Key::Opening, opening.name)] {
                if policy == AddOpening::Always || game.header().known(key).is_none() {
                    game.set_tag(key.name(), value);
                }
            }
            if policy == AddOpening::Always {
                // The name has the variation in it.
                game.remove_tag(Key::Variation);
            }
        }
        self.strip.apply(game);
        if let Some(text) = &self.comment {
            let plies = mark.matching_plies(game);
            game.comment_at(|ply| plies.has(ply), text);
        }
        if let Some(plies) = self.cut {
            game.cut(plies);
        }
        self.set_tags(game);
    }

    pub fn set_tags(&self, game: &mut Game) {
        for (name, value) in &self.set_tags {
            let Some(value) = value.of(game) else { continue };
            if !self.is_wanted(name) {
                game.retain_tags(|other| !other.eq_ignore_ascii_case(name));
            }
            game.set_tag(name, &value);
        }
    }

    fn is_wanted(&self, name: &str) -> bool {
        let among = |names: &[String]| names.iter().any(|other| other.eq_ignore_ascii_case(name));
        self.keep_tags.as_deref().is_none_or(among) && !among(&self.drop_tags)
    }

    fn remove_unwanted(&self, game: &mut Game, is_meant: impl Fn(Key) -> bool) {
        if self.remove_tags() {
            game.retain_tags(|name| self.is_wanted(name) || !is_meant(Key::of(name.as_bytes())));
        }
    }

    /// Removes tags. This comes last, so that a split or the search for duplicates can still read them.
    pub fn finish(&self, game: &mut Game) {
        if !self.remove_tags() {
            return;
        }
        let has_opening = self.add_opening.is_some() && opening::of(game).is_some();
        let is_set = |name: &str| {
            self.set_tags.iter().any(|(set, _)| set.eq_ignore_ascii_case(name))
                || has_opening && matches!(Key::of(name.as_bytes()), Key::Eco | Key::Opening)
        };
        game.retain_tags(|name| self.is_wanted(name) || is_set(name));
    }
}

impl Strip {
    pub fn apply(self, game: &mut Game) {
        if self.variations {
            game.strip_variations();
        }
        if self.nags {
            game.strip_nags();
        }
        if self.comments {
            game.strip_comments();
        } else if self.clocks || self.evals {
            game.edit_comments(|comment| self.cleaned(comment));
        }
    }

    /// `None` if the comment has nothing to lose.
    fn cleaned(self, comment: &str) -> Option<String> {
        let (mut kept, mut from) = (String::new(), 0);
        // The score, depth and time of an engine's comment go together.
        if let Some(comment::EngineWords { length, .. }) = comment::engine_words(comment).filter(|_| self.evals) {
            from = comment.len() - comment[length..].trim_start_matches([',', ' ']).len();
        }
        for (name, _, place) in comment::commands(comment) {
            if self.clocks && matches!(name, "clk" | "emt" | "egt" | "mct" | "timestamp")
                || self.evals && matches!(name, "eval" | "evp")
            {
                kept += comment.get(from..place.start).unwrap_or_default().trim_ascii_end();
                from = place.end;
            }
        }
        (from > 0).then(|| kept + comment[from..].trim_ascii_end())
    }
}

#[cfg(test)]
mod tests {
    use super::{AddOpening, Edits, Strip};
    use crate::chess::replay::game;

    #[test]
    fn clocks_go_and_the_words_around_them_stay() {
        let strip = Strip { clocks: true, ..Strip::default() };
        assert_eq!(strip.cleaned("good [%clk 0:01:00] move [%eval 0.3]").unwrap(), "good move [%eval 0.3]");
        assert_eq!(strip.cleaned("good"), None);
    }

    #[test]
    fn a_tag_is_removed_last_and_not_if_it_was_set() {
        let edits = Edits { keep_tags: Some(Vec::new()), add_opening: Some(AddOpening::Always), ..Edits::default() };
        let mut game = game("[Event \"Cup\"]\n\n1. e4 c5 *");
        edits.apply(&mut game, &crate::query::select::Mark::default());
        assert!(game.pgn().starts_with("[Event "));
        edits.finish(&mut game);
        assert_eq!(game.pgn(), "[ECO \"B20\"]\n[Opening \"Sicilian Defense\"]\n\n1. e4 c5 *\n\n");
    }
}
