//! The tables of `elo`.

use crate::analysis::rating::{Estimates, Matches, Rated, RatingList, Sprt, Tally};
use crate::query::classify::Roll;
use crate::query::value::Type::{Float, Integer, Text};
use crate::query::value::Value;
use crate::run::output::{Columns, Listing};
use crate::support::text::{counted, first_named, printable};

/// The most players who are named for one reason why they have no rating.
const NAMED: usize = 8;

fn rounded(number: f64, places: i32) -> Value<'static> {
    let scale = 10f64.powi(places);
    Value::float(number.is_finite().then(|| (number * scale).round() / scale + 0.0))
}

/// A row of the list of ratings.
struct Player<'a> {
    /// `None` without a rating.
    rank: Option<usize>,
    number: u32,
    rated: &'a Rated,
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
    let mut rank = 0;
    let mut rows = Vec::new();
    for (index, &(rated, number)) in players.iter().enumerate() {
        let is_level = index > 0 && players[index - 1].0.rating.map(hundredths) == rated.rating.map(hundredths);
        rank = if is_level { rank } else { index + 1 };
        rows.push(Player { rank: rated.rating.map(|_| rank), number, rated });
    }
    let mut columns = Columns::<Player>::new();
    columns.add("rank", Integer, |row| Value::integer(row.rank));
    columns.add("player", Text, |row| name(roll, row.number));
    columns.add("games", Integer, |row| Value::Integer(row.rated.games as i64));
    columns.add("points", Float, |row| Value::Float(row.rated.points));
    columns.add("score", Float, move |row| rounded(100.0 * row.rated.points / row.rated.games, places.max(1)));
    columns.add("rating", Float, move |row| rounded(row.rated.rating.unwrap_or(f64::NAN), places));
    columns.add("error", Float, move |row| rounded(row.rated.error.unwrap_or(f64::NAN), places));
    columns.add("note", Text, |row| Value::text(row.rated.note));
    columns.add("fide_id", Integer, move |row| {
        Value::integer(roll.fide_id(row.number).filter(|_| !is_for_people || roll.has_namesake(row.number)))
    });
    if is_for_people {
        columns.drop_if_empty(&["note", "fide_id"], &rows);
    }
    Listing { name_column: 1, ..Listing::of(&columns, &rows) }
}

fn name(roll: &Roll, player: u32) -> Value<'static> {
    Value::Text(roll.name(player).to_string().into())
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

/// A row of the table of matches.
struct Match<'a> {
    players: [u32; 2],
    tally: &'a Tally,
    estimates: Estimates,
    /// The log-likelihood ratio, if there is a test.
    ratio: f64,
}

/// A row for each player and opponent.
pub(crate) fn matches(matches: &Matches, roll: &Roll, sprt: Option<Sprt>) -> Listing {
    let count = |number: u64| Value::integer(Some(number));
    let mut columns = Columns::<Match>::new();
    columns.add("player", Text, |row| name(roll, row.players[0]));
    columns.add("opponent", Text, |row| name(roll, row.players[1]));
    columns.add("games", Integer, move |row| count(row.tally.games.iter().sum()));
    for (name, half_points) in [("wins", 2), ("draws", 1), ("losses", 0)] {
        columns.add(name, Integer, move |row| count(row.tally.games[half_points]));
    }
    for half_points in 0..5 {
        columns.add(&format!("pairs_{half_points}"), Integer, move |row| count(row.tally.pairs[half_points]));
    }
    columns.add("unpaired", Integer, move |row| count(row.tally.unpaired()));
    columns.add("time_losses", Integer, move |row| count(row.tally.time_losses));
    columns.add("illegal_moves", Integer, move |row| count(row.tally.illegal_moves));
    columns.add("elo", Float, |row| rounded(row.estimates.elo[0], 2));
    columns.add("elo_error", Float, |row| rounded(row.estimates.elo[1], 2));
    columns.add("nelo", Float, |row| rounded(row.estimates.normalised[0], 2));
    columns.add("nelo_error", Float, |row| rounded(row.estimates.normalised[1], 2));
    columns.add("los", Float, |row| rounded(row.estimates.superiority, 2));
    if let Some(sprt) = sprt {
        let [lower, upper] = sprt.bounds();
        columns.add("llr", Float, |row| rounded(row.ratio, 2));
        columns.add("llr_lower", Float, move |_| rounded(lower, 2));
        columns.add("llr_upper", Float, move |_| rounded(upper, 2));
        columns.add("verdict", Text, move |row| Value::word(row.ratio.is_finite().then(|| sprt.verdict(row.ratio))));
    }
    let rows = matches.tallies.iter().map(|(&players, tally)| {
        let sample = tally.sample();
        let ratio = sprt.map_or(f64::NAN, |sprt| sprt.log_likelihood_ratio(&sample));
        Match { players, tally, estimates: sample.estimates(), ratio }
    });
    Listing::of(&columns, &rows.collect::<Vec<_>>())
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
