//! The tag section of the standard's export format.

use super::{Game, Node, Setup};
use crate::chess::notation::fen;
use crate::chess::pgn::{Date, Key, Outcome, Tag, write};

impl Game<'_> {
    /// Puts the seven tags first, and keeps every other where it was. No value changes its meaning.
    pub fn standardise(&mut self) {
        self.movetext = None;
        self.standardise_names();
        self.put_roster_first();
        self.standardise_date();
        self.standardise_result();
        if !self.variant().is_chess() && self.header().known(Key::Variant).is_none() {
            self.set_tag(Key::Variant.name(), self.variant().tag());
        }
        self.standardise_start();
    }

    /// Other readers know the tags that they act on by their exact names only, and refuse punctuation in any name.
    fn standardise_names(&mut self) {
        for index in 0..self.tags.len() {
            let Tag { key, name, .. } = self.tags[index];
            let name = name.text(&self.text);
            if key <= Key::Variant && name != key.name() {
                self.tags[index].name = self.store(key.name());
            } else if key == Key::Other && name.contains(write::is_foreign_to_names) {
                self.tags[index].name = self.store(&name.replace(write::is_foreign_to_names, "_"));
            }
        }
    }

    fn note(&mut self, text: &str) {
        let note = Node::Comment(self.store(text));
        self.nodes.insert(0, note);
    }

    /// A date that cannot be wholly read is kept in a comment.
    fn standardise_date(&mut self) {
        let Some(written) = self.header().get(Key::Date).filter(|written| !Date::is_standard(written)) else { return };
        let date = Date::parse(written.as_bytes()).filter(|date| date.exists()).unwrap_or_default();
        let standard = date.standard();
        let significant = |text: &str| text.chars().filter(|c| c.is_alphanumeric() && *c != '0').count();
        let note = (date.day == 0 && significant(&written) > significant(&standard) || written.contains(':'))
            .then(|| format!("arbiter: the record had the date \"{written}\""));
        self.set_tag(Key::Date.name(), &standard);
        if let Some(note) = note {
            self.note(&note);
        }
    }

    /// Puts the seven standard tags first. Of a tag that stands twice, the earlier value is kept in a comment.
    fn put_roster_first(&mut self) {
        let mut notes = Vec::new();
        for (place, &key) in Key::ROSTER.iter().enumerate() {
            let mut last = None;
            while let Some(index) = self.tags[place..].iter().position(|tag| tag.key == key) {
                let (header, new) = (self.header(), self.tags[place + index]);
                if let Some(old) = last.map(|old| header.value(&old)).filter(|old| *old != header.value(&new)) {
                    notes.push(format!("arbiter: the record also had {} \"{old}\"", key.name()));
                }
                last = Some(self.tags.remove(place + index));
            }
            let unknown = match key {
                Key::Date => "????.??.??",
                Key::Result => self.marker.text(),
                _ => "?",
            };
            let tag = last.unwrap_or_else(|| self.new_tag(key.name(), unknown));
            self.tags.insert(place, tag);
        }
        for note in notes.iter().rev() {
            self.note(note);
        }
    }

    /// Where the tag or the marker says only `*`, the other fills it in. The signs for a forfeit say more than a score
    /// would, and stay.
    fn standardise_result(&mut self) {
        if self.marker == Outcome::Unknown {
            self.marker = self.result;
        }
        let Some(written) = self.header().raw(Key::Result).filter(|value| !value.contains(['+', 'F'])) else { return };
        let score = match Outcome::from_tag(written.as_bytes()) {
            None if !matches!(written.trim(), "" | "?") => return,
            Some(Outcome::DoubleForfeit) => return,
            _ => self.result,
        };
        if score.text() != written {
            self.tags[Key::Result as usize] = self.new_tag(Key::Result.name(), score.text());
        }
    }

    fn standardise_start(&mut self) {
        let Some(written) = self.header().raw(Key::Fen).filter(|written| written.len() > 1) else {
            if self.header().raw(Key::SetUp) == Some("1") {
                self.set_tag(Key::SetUp.name(), "0");
            }
            return;
        };
        let standard = fen::to_string(&self.start);
        // Other readers need rooks' files or a tag to know Chess960.
        let fields = if self.start.castles_classically() || self.header().find(Key::Variant).is_some() { 2 } else { 3 };
        let differs = written.split(' ').take(fields).ne(standard.split(' ').take(fields));
        if self.setup != Setup::Unknown && (differs || written.split(' ').count() != standard.split(' ').count()) {
            self.set_tag(Key::Fen.name(), &standard);
        }
        match self.header().raw(Key::SetUp) {
            Some("1") => {}
            Some(_) => self.set_tag(Key::SetUp.name(), "1"),
            None => {
                let place = self.tags.iter().position(|tag| tag.key == Key::Fen).unwrap_or(self.tags.len());
                let set_up = self.new_tag(Key::SetUp.name(), "1");
                self.tags.insert(place, set_up);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::game;

    #[test]
    fn the_roster_comes_first_and_no_value_is_lost() {
        let mut game =
            game("[Board \"3\"]\n[white \"A\"]\n[White \"B\"]\n[Result \"½-½\"]\n[fen \"4k3/8/8/8/8/8/8/4K3 w\"]\n½-½");
        game.standardise();
        let names: Vec<&str> = game.header().pairs().map(|(name, _)| name).collect();
        assert_eq!(names.join(" "), "Event Site Date Round White Black Result Board SetUp FEN");
        assert!(game.pgn().contains("[White \"B\"]\n[Black \"?\"]\n[Result \"1/2-1/2\"]"));
        assert!(game.pgn().ends_with("{arbiter: the record also had White \"A\"} 1/2-1/2\n\n"));
    }

    #[test]
    fn a_date_takes_the_standard_form_and_is_noted_where_that_says_less() {
        for (written, standard, is_noted) in [
            ("2024-3-9", "2024.03.09", false),
            ("2024", "2024.??.??", false),
            ("03/09/2024", "2024.??.??", true),
            ("?", "????.??.??", false),
        ] {
            let text = format!("[Date \"{written}\"]\n*");
            let mut game = game(&text);
            game.standardise();
            assert_eq!(
                (game.header().named("Date").unwrap().as_ref(), game.comments().count() == 1),
                (standard, is_noted)
            );
        }
    }
}
