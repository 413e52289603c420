//! What annotators put into a game for its diagrams.

use super::Mark;
use crate::query::classify::comment::commands;

use crate::chess::pgn::token::DIAGRAM;

/// ChessBase has two more signs, for a diagram from White's side and from Black's.
pub(crate) fn is_diagram(nag: u32) -> bool {
    matches!(nag, DIAGRAM | 220 | 221)
}

pub(super) fn asks_for_diagram(comment: &str) -> bool {
    let starts_with = |sign: &str| {
        comment.trim_start().strip_prefix(sign).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    comment.contains("[#]")
        || starts_with("#")
        || starts_with("Diagram")
        || starts_with("Diagramm")
        || starts_with("diagram")
        || comment.trim_end().ends_with(" #")
}

/// A comment's words for its reader: without commands, and without the sign that asks for a diagram.
pub(crate) fn prose(comment: &str) -> String {
    let (mut text, mut from) = (String::new(), 0);
    for (_, _, place) in commands(comment) {
        text += comment.get(from..place.start).unwrap_or_default();
        from = place.end;
    }
    let text = (text + &comment[from..]).replace("[#]", " ");
    let mut words: Vec<&str> = text.split_whitespace().collect();
    words.pop_if(|last| *last == "#");
    let is_sign = matches!(words[..], ["Diagram" | "Diagramm" | "diagram"] | ["Diagram" | "Diagramm", "#", ..]);
    words.drain(..usize::from(is_sign));
    words[usize::from(words.first() == Some(&"#"))..].join(" ")
}

pub(super) fn drawn_marks(comment: &str) -> Vec<Mark> {
    let of_command = |(name, value, _): (&str, &str, _)| match name {
        "cal" | "csl" => value.split(',').flat_map(str::parse).collect(),
        "draw" | "arrow" | "mark" => Vec::from_iter(scid_mark(value)),
        _ => Vec::new(),
    };
    commands(comment).flat_map(of_command).collect()
}

/// `arrow,b1,c3,green`, `circle,e4,red` or `e2 e4`. A colour that we lack becomes green.
fn scid_mark(value: &str) -> Option<Mark> {
    let mut words = value.split([',', ' ']);
    let squares: String = words.clone().filter(|word| word.len() == 2 && word.parse::<Mark>().is_ok()).collect();
    format!("{squares}:{}", words.next_back()?).parse().or_else(|_| squares.parse()).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn arrows_and_rings_are_read_in_each_dialect() {
        let marks = super::drawn_marks("[%calGb1c3][%csl Rd5] [%draw arrow,e2,e4,blue] [%draw circle,a1,pink]");
        assert_eq!(marks, ["b1c3", "d5:red", "e2e4:blue", "a1"].map(|mark| mark.parse().unwrap()));
    }

    #[test]
    fn prose_keeps_every_word_but_the_signs() {
        let comments =
            ["Diagram # White\n is [%cal Ge2e4] better", "[#] [%clk 0:01:00]", "Diagram #", "Diagram 3 shows #1"];
        assert_eq!(comments.map(super::prose), ["White is better", "", "", "Diagram 3 shows #1"]);
    }
}
