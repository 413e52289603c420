//! The tables of `elo`.

use crate::classify::Roll;
use crate::output::{Column, Listing};
use crate::rating::{Matches, RatingList, Sprt, Tally};
use crate::text::{counted, first_named, printable};
use crate::value::Type::{self, Float, Integer, Text};
use crate::value::Value;

/// Those who are named for one reason why they have no rating.
const NAMED: usize = 8;

fn rounded(number: f64, places: i32) -> Value<'static> {
    let scale = 10f64.powi(places);
    Value::float(number.is_finite().then(|| (number * scale).round() / scale + 0.0))
}

fn columns(kinds: &[(&str, Type)]) -> Vec<Column> {
    kinds.iter().map(|&(name, kind)| Column::new(name, kind)).collect()
}

/// The best first, and those without a rating last.
pub(crate) fn ratings(list: &RatingList, roll: &Roll, is_for_people: bool) -> Listing {
    let places = if is_for_people { 0 } else { 2 };
    let mut players: Vec<_> = list.players.iter().zip(0..).filter(|(player, _)| player.games > 0.0).collect();
    let hundredths = |rating: f64| (100.0 * rating).round() as i64;
    players.sort_by_key(|&(player, number)| {
        (
            std::cmp::Reverse((player.rating.map(hundredths), hundredths(player.points / player.games))),
            roll.name(number),
        )
    });
    let kinds = [
        ("rank", Integer),
        ("player", Text),
        ("games", Integer),
        ("points", Float),
        ("score", Float),
        ("rating", Float),
        ("error", Float),
        ("note", Text),
        ("fide_id", Integer),
    ];
    let mut listing = Listing { columns: columns(&kinds), name_column: 1, ..Listing::default() };
    let mut rank = 0;
    for (index, &(player, number)) in players.iter().enumerate() {
        let is_level = index > 0 && players[index - 1].0.rating.map(hundredths) == player.rating.map(hundredths);
        rank = if is_level { rank } else { index + 1 };
        let [rating, error] = [player.rating, player.error].map(|number| rounded(number.unwrap_or(f64::NAN), places));
        listing.rows.push(vec![
            Value::integer(player.rating.map(|_| rank)),
            Value::Text(roll.name(number).to_string().into()),
            Value::Integer(player.games as i64),
            Value::Float(player.points),
            rounded(100.0 * player.points / player.games, places.max(1)),
            rating,
            error,
            Value::text(player.note),
            Value::integer(roll.fide_id(number).filter(|_| !is_for_people || roll.has_namesake(number))),
        ]);
    }
    // People are spared the last two columns where those are empty.
    for column in (kinds.len() - 2..kinds.len()).rev().filter(|_| is_for_people) {
        if listing.rows.iter().all(|row| row[column] == Value::Null) {
            listing.columns.remove(column);
            listing.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    listing
}

/// A sentence for each reason why some have no rating.
pub(crate) fn unrated(list: &RatingList, roll: &Roll) -> Vec<String> {
    let mut unrated: Vec<(&str, &str)> = list
        .players
        .iter()
        .zip(0..)
        .filter(|(player, _)| player.games > 0.0)
        .filter_map(|(player, number)| Some((player.note?, roll.name(number))))
        .collect();
    unrated.sort_unstable();
    let sentence = |group: &[(&str, &str)]| {
        let names: Vec<&str> = group.iter().map(|&(_, name)| name).collect();
        format!("no finite rating for {}: {}", first_named(&names, NAMED), group[0].0)
    };
    unrated.chunk_by(|a, b| a.0 == b.0).map(sentence).collect()
}

/// A row for each player and opponent.
pub(crate) fn matches(matches: &Matches, roll: &Roll, sprt: Option<Sprt>) -> Listing {
    let counts = "games wins draws losses pairs_0 pairs_1 pairs_2 pairs_3 pairs_4 unpaired time_losses illegal_moves";
    let mut kinds = vec![("player", Text), ("opponent", Text)];
    kinds.extend(counts.split(' ').map(|name| (name, Integer)));
    kinds.extend("elo elo_error nelo nelo_error los".split(' ').map(|name| (name, Float)));
    kinds.extend(
        [("llr", Float), ("llr_lower", Float), ("llr_upper", Float), ("verdict", Text)]
            .into_iter()
            .filter(|_| sprt.is_some()),
    );
    let row = |(players, tally): (&[u32; 2], &Tally)| {
        let ([losses, draws, wins], sample) = (tally.games, tally.sample());
        let estimates = sample.estimates();
        let mut row = Vec::from(players.map(|player| Value::Text(roll.name(player).to_string().into())));
        let counts = [losses + draws + wins, wins, draws, losses].into_iter().chain(tally.pairs);
        row.extend(
            counts
                .chain([tally.unpaired(), tally.time_losses, tally.illegal_moves])
                .map(|count| Value::integer(Some(count))),
        );
        row.extend(
            estimates
                .elo
                .into_iter()
                .chain(estimates.normalised)
                .chain([estimates.superiority])
                .map(|figure| rounded(figure, 2)),
        );
        if let Some(sprt) = sprt {
            let ratio = sprt.log_likelihood_ratio(&sample);
            row.extend([ratio].into_iter().chain(sprt.bounds()).map(|figure| rounded(figure, 2)));
            row.push(Value::word(ratio.is_finite().then(|| sprt.verdict(ratio))));
        }
        row
    };
    Listing { columns: columns(&kinds), rows: matches.tallies.iter().map(row).collect(), ..Listing::default() }
}

/// For people: a few lines for each match, from the side of the player who came first.
pub(crate) fn match_reports(matches: &Matches, roll: &Roll, sprt: Option<Sprt>) -> String {
    let figure = |number: f64| if number.is_finite() { format!("{:.2}", number + 0.0) } else { "-".into() };
    let mut reports = Vec::new();
    for (&[player, opponent], tally) in matches.tallies.iter().filter(|([player, opponent], _)| player < opponent) {
        let ([losses, draws, wins], theirs, sample) =
            (tally.games, &matches.tallies[&[opponent, player]], tally.sample());
        let estimates = sample.estimates();
        let mut lines = vec![("Games", format!("{}: {wins} won, {draws} drawn, {losses} lost", losses + draws + wins))];
        if tally.pairs != [0; 5] {
            lines.push((
                "Pairs",
                format!(
                    "{:?} by half-points from 0 to 4, and {}",
                    tally.pairs,
                    counted(tally.unpaired(), "unpaired game")
                ),
            ));
        }
        let sample_words =
            if tally.pairs == [0; 5] { "all games, since they were not played in pairs" } else { "the pairs alone" };
        lines.push(("Figures of", sample_words.into()));
        lines.extend(
            [("Elo", estimates.elo), ("Normalised", estimates.normalised)]
                .map(|(name, figures)| (name, figures.map(figure).join(" ± "))),
        );
        lines.push(("LOS", format!("{}%", figure(estimates.superiority))));
        if let Some(sprt) = sprt {
            let (ratio, [first, second]) = (sprt.log_likelihood_ratio(&sample), sprt.hypotheses);
            let verdict = match sprt.verdict(ratio) {
                "continue" => "more games are needed".into(),
                accepted => format!("{accepted} is accepted"),
            };
            lines.push((
                "LLR",
                format!(
                    "{} ({}) for [{first}, {second}]: {verdict}",
                    figure(ratio),
                    sprt.bounds().map(figure).join(", ")
                ),
            ));
        }
        for (name, [ours, theirs]) in [
            ("Time losses", [tally.time_losses, theirs.time_losses]),
            ("Illegal moves", [tally.illegal_moves, theirs.illegal_moves]),
        ] {
            lines.extend((ours + theirs > 0).then(|| (name, format!("{ours}, and the opponent {theirs}"))));
        }
        let title = [player, opponent].map(|player| printable(roll.name(player))).join(" against ");
        reports
            .push(lines.iter().fold(title + "\n", |text, (name, figures)| text + &format!("  {name:14}{figures}\n")));
    }
    reports.join("\n")
}
