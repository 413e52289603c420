//! The `Termination` tag in one of a few words.

use super::fold;
use crate::chess::pgn::{Header, Key, Outcome};

/// Each word, and parts of the tag that mean it, in the languages of Chess.com. The first that fits counts.
const WORDS: [(&str, &[&str]); 18] = [
    ("normal", &["normal"]),
    ("unterminated", &["unterminated"]),
    ("time-forfeit", &["time", "temps", "tiempo", "tempo", "zeit", "tijd", "czas", "vremen", "sure"]),
    ("illegal-move", &["illegal"]),
    ("resignation", &["par abandon", "por abandono", "per abbandono"]),
    ("abandoned", &["abandon", "abbandon", "verlassen", "abgebrochen", "pokinu"]),
    ("adjudication", &["adjudicat", "tb "]),
    ("rules-infraction", &["infraction"]),
    ("resignation", &["resign", "aufgabe", "aufgegeben", "desist", "rendi", "opgave", "podda", "sdal", "sdach"]),
    ("stalemate", &["stalemate", " pat", "ahogado", "afogamento", "stallo"]),
    ("checkmate", &["checkmate", " mat", "schachmatt", "-mate", "scaccomatto", "schaakmat"]),
    ("agreement", &["agree", "accord", "acuerdo", "acordo", "einigung", "vereinbar", "soglas"]),
    ("repetition", &["repeti", "ripetiz", "fold", "wiederhol", "herhaling", "povtor"]),
    ("insufficient-material", &["insuffi", "insufi", "unzureichend", "ungenugend", "onvoldoende", "nedostat"]),
    ("fifty-moves", &["50", "fifty"]),
    ("forfeit", &["forfeit"]),
    ("emergency", &["emergency"]),
    ("death", &["death"]),
];

/// Whether a comment says that the game ended at its move.
pub(crate) fn is_announced(comment: &str) -> bool {
    const PHRASES: &str = "resign|agreed|on time|time ran out|flag fell|forfeit|game ended|gab auf|gibt auf|aufgegeben\
        |abandonne|abandona|abbandon|rinde|opgegeven|geeft op|sdal";
    const SUPPOSED: [&str; 4] = ["have resigned", "could resign", "should resign", "to resign"];
    let text = fold(comment).to_ascii_lowercase();
    let is_result = Outcome::from_tag(text.trim().as_bytes()).is_some_and(|result| result != Outcome::Unknown);
    let has = |phrase: &str| text.contains(phrase);
    is_result || PHRASES.split('|').any(has) && !SUPPOSED.into_iter().any(has)
}

pub(crate) fn of(header: Header) -> &'static str {
    let Some(mut text) = header.known(Key::Termination) else { return "unknown" };
    // The standard's own words need no search.
    let spells = |word: &str| {
        word.len() == text.len()
            && word
                .bytes()
                .zip(text.bytes())
                .all(|(ours, theirs)| ours == theirs.to_ascii_lowercase() || (ours, theirs) == (b'-', b' '))
    };
    if let Some(word) = ["normal", "time-forfeit", "abandoned", "unterminated"].into_iter().find(|word| spells(word)) {
        return word;
    }
    // Chess.com's sentence has the winner's name, which may hold any of the words.
    for name in [Key::White, Key::Black].into_iter().filter_map(|key| header.known(key)) {
        if let Some(rest) = text.strip_prefix(&*name).filter(|rest| rest.starts_with(' ')) {
            text = rest.to_string().into();
        }
    }
    let text = fold(&text).to_ascii_lowercase().replace("materi", "");
    let reason = text.rsplit_once(" won").map_or(text.as_str(), |(_, reason)| reason);
    WORDS
        .into_iter()
        .find(|(_, parts)| parts.iter().any(|part| reason.contains(part)))
        .map_or("other", |(word, _)| word)
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::game;

    #[test]
    fn the_cause_is_found_in_any_language_but_not_in_a_name() {
        let causes = [
            ("Time50 a gagné par abandon", "resignation"),
            ("Time50 won - game abandoned", "abandoned"),
            ("Time50 hat durch Schachmatt gewonnen", "checkmate"),
            ("Time50 выиграл по времени", "time-forfeit"),
            ("Game drawn by insufficient material", "insufficient-material"),
            ("death", "death"),
        ];
        for (sentence, word) in causes {
            let text = format!("[White \"Time50\"]\n[Termination \"{sentence}\"]\n*");
            assert_eq!(super::of(game(&text).header()), word, "{sentence}");
        }
    }
}
