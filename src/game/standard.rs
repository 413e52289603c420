//! The tag section of the standard's export format.

use super::{Game, Node};
use crate::notation::fen;
use crate::pgn::{Key, Outcome, Tag};

impl Game<'_> {
    /// Puts the seven tags first, and keeps every other where it was. No value changes its meaning.
    pub fn standardise(&mut self) {
        self.movetext = None;
        self.spell_names();
        self.put_roster_first();
        self.standardise_result();
        self.standardise_start();
    }

    /// Other readers know the tags that they act on by their exact names only.
    fn spell_names(&mut self) {
        for index in 0..self.tags.len() {
            let Tag { key, name, .. } = self.tags[index];
            if key <= Key::Variant && name.text(&self.text) != key.name() {
                self.tags[index].name = self.store(key.name());
            }
        }
    }

    /// Of a tag that stands twice, the earlier value is kept in a comment.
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
        let notes: Vec<Node> = notes.iter().map(|note| Node::Comment(self.store(note))).collect();
        self.nodes.splice(..0, notes);
    }

    /// The signs for a forfeit say more than a score would, and stay.
    fn standardise_result(&mut self) {
        let Some(written) = self.header().raw(Key::Result).filter(|value| !value.contains(['+', 'F'])) else { return };
        let score = Outcome::from_tag(written.as_bytes()).filter(|&score| score != Outcome::DoubleForfeit);
        if let Some(score) = score.filter(|score| score.text() != written) {
            self.tags[Key::Result as usize] = self.new_tag(Key::Result.name(), score.text());
        }
    }

    fn standardise_start(&mut self) {
        let Some(written) = self.header().raw(Key::Fen).filter(|written| written.len() > 1) else { return };
        let standard = fen::to_string(&self.start);
        // Other readers need rooks' files or a tag to know Chess960.
        let fields = if self.start.castles_classically() || self.header().find(Key::Variant).is_some() { 2 } else { 3 };
        if written.split(' ').take(fields).ne(standard.split(' ').take(fields)) {
            self.set_tag(Key::Fen.name(), &standard);
        }
        if self.header().find(Key::SetUp).is_none() {
            let place = self.tags.iter().position(|tag| tag.key == Key::Fen).unwrap_or(self.tags.len());
            let set_up = self.new_tag(Key::SetUp.name(), "1");
            self.tags.insert(place, set_up);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::replay::game;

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
}
