//! All that is published, before it is put into one file.

use super::Heading;
use super::table::PrintedTable;

/// A `Body` is an article in the format at hand.
pub(crate) struct Publication<Body> {
    pub title: Option<String>,
    /// Results and standings, which stand before the games.
    pub tables: Vec<PrintedTable>,
    pub articles: Vec<(Heading, Body)>,
}

/// A game's line of the contents.
pub(super) struct Entry<'a> {
    pub text: String,
    pub result: &'a str,
}

impl<Body> Publication<Body> {
    /// What a browser's tab or a viewer's window shows.
    pub(super) fn name(&self) -> &str {
        let of_game = self.articles.first().map(|(heading, _)| &heading.players);
        self.title.as_ref().or(of_game).or(self.tables.first().map(|table| &table.title)).map_or("", |name| name)
    }

    /// A single game has no contents. An occasion that all games share is not repeated in them.
    pub(super) fn contents(&self) -> Vec<Entry<'_>> {
        let [(first, _), _, ..] = &self.articles[..] else { return Vec::new() };
        let is_one_occasion = self.articles.iter().all(|(heading, _)| heading.occasion == first.occasion);
        let text = |heading: &Heading| match is_one_occasion || heading.occasion.is_empty() {
            true => heading.players.clone(),
            false => format!("{}, {}", heading.players, heading.occasion),
        };
        self.articles.iter().map(|(heading, _)| Entry { text: text(heading), result: &heading.result }).collect()
    }

    /// The line above a game, which has its number if there are several.
    pub(super) fn headline(&self, index: usize) -> String {
        let players = &self.articles[index].0.players;
        if self.articles.len() > 1 { format!("{}. {players}", index + 1) } else { players.clone() }
    }
}
