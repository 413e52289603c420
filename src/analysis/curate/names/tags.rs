//! The tags that hold one kind of name.

use std::borrow::Cow;

use crate::chess::pgn::Header;

/// `White` and `Black`; or a tag such as `Team` with its forms for the sides, `WhiteTeam` and `BlackTeam`.
#[derive(Clone)]
pub(crate) struct NameTags {
    sides: [String; 2],
    plain: Option<String>,
}

impl Default for NameTags {
    fn default() -> Self {
        Self::new(None)
    }
}

impl NameTags {
    pub fn new(tag: Option<&str>) -> Self {
        let plain = tag.filter(|tag| !["player", "players"].iter().any(|word| tag.eq_ignore_ascii_case(word)));
        Self {
            sides: ["White", "Black"].map(|side| format!("{side}{}", plain.unwrap_or(""))),
            plain: plain.map(String::from),
        }
    }

    pub fn are_players(&self) -> bool {
        self.plain.is_none()
    }

    /// Whether the values are people's names, with surnames and initials.
    pub fn name_people(&self) -> bool {
        self.plain.as_ref().is_none_or(|tag| ["white", "black", "annotator"].contains(&&*tag.to_ascii_lowercase()))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.sides.iter().chain(&self.plain).map(String::as_str)
    }

    /// White's, Black's and the game's.
    pub fn values<'a>(&self, header: Header<'a>) -> [Option<Cow<'a, str>>; 3] {
        let [white, black] = self.sides.each_ref().map(|tag| header.named(tag));
        [white, black, self.plain.as_ref().and_then(|tag| header.named(tag))]
    }
}
