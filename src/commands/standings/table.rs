//! An event's standings as a listing.

use std::sync::Arc;

use super::columns::Figure;
use super::cross;
use crate::analysis::tournament::{
    Basis, EntrantRound, Event, Ranked, RatingList, RoundResult, Rules, Scores, Scoring, System, Tiebreak, rank,
};
use crate::query::value::{Type, Value};
use crate::run::output::{Columns, Listing};
use crate::support::text::{counted, listed};

/// What is not given follows from each event.
pub(crate) struct Regulations {
    pub tiebreaks: Option<Vec<Tiebreak>>,
    pub rules: Option<Rules>,
    pub rating_list: Option<RatingList>,
    pub k: Option<u32>,
}

/// The figures, and the headings of a cross-table that stands after the first few of them.
#[derive(Clone)]
pub(crate) struct Layout {
    figures: Vec<Figure>,
    grid: Vec<String>,
}

pub(crate) struct Standings<'a> {
    pub event: &'a Event,
    pub ranking: Vec<Ranked>,
    scores: Scores<'a>,
    pub tiebreaks: Vec<Tiebreak>,
    rules: Rules,
    regulations: &'a Regulations,
}

impl Layout {
    /// One layout for all these events. For people it leaves out what they would find empty.
    pub fn new(all: &[Standings], chosen: &[Figure], has_grid: bool, is_for_people: bool) -> Self {
        use Figure::*;
        let of_teams = all.iter().any(|standings| standings.event.is_of_teams);
        let mut figures = chosen.to_vec();
        if figures.is_empty() {
            figures.extend((!is_for_people).then_some(Event).into_iter().chain(has_grid.then_some(Number)));
            figures.extend(if of_teams {
                &[Rank, Team, Games, MatchPoints][..]
            } else {
                &[Rank, Title, Player, Federation, Rating, Games, Points]
            });
            figures.extend(unique(all.iter().flat_map(|standings| standings.shown_tiebreaks().map(Tiebreak))));
            figures.extend([Performance, RatingChange].into_iter().filter(|_| !of_teams));
            let is_telling = |figure| match figure {
                Title | Federation | Rating | Performance | RatingChange => {
                    all.iter().flat_map(|it| it.cells(figure)).any(|cell| cell != Value::Null)
                }
                Rank if has_grid => {
                    all.iter().any(|it| it.ranking.iter().zip(1..).any(|(ranked, number)| ranked.rank != number))
                }
                Games => !has_grid,
                _ => true,
            };
            figures.retain(|&figure| !is_for_people || is_telling(figure));
        }
        Self {
            figures,
            grid: unique(all.iter().filter(|_| has_grid).flat_map(|standings| cross::headings(standings.event))),
        }
    }
}

fn unique<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

impl<'a> Standings<'a> {
    pub fn new(event: &'a Event, regulations: &'a Regulations) -> Result<Self, String> {
        let rules = regulations.rules.unwrap_or_else(|| Rules::of(event));
        let tiebreaks = regulations.tiebreaks.clone().map_or_else(|| Tiebreak::of(event), Ok)?;
        let scores = Scores::new(event, rules);
        Ok(Self { event, ranking: rank(&scores, &tiebreaks), scores, tiebreaks, rules, regulations })
    }

    /// The event's tie-breaks. Teams also show their game points, unless the user has chosen the tie-breaks.
    fn shown_tiebreaks(&self) -> impl Iterator<Item = Tiebreak> {
        let has_game_points =
            self.event.is_of_teams && (self.regulations.tiebreaks.is_none() || self.ranks_by_game_points());
        self.tiebreaks.iter().copied().chain(has_game_points.then_some(Tiebreak::GAME_POINTS))
    }

    fn ranks_by_game_points(&self) -> bool {
        self.event.primary == Basis::GamePoints
    }

    fn rating_list(&self) -> RatingList {
        self.regulations.rating_list.unwrap_or_else(|| RatingList::of(self.event))
    }

    pub fn title(&self) -> &str {
        if self.event.about.name.is_empty() { "Standings" } else { &self.event.about.name }
    }

    /// The kind of event, and how it is ranked.
    pub fn summary(&self) -> String {
        let (event, about) = (self.event, &self.event.about);
        let occasion: Vec<String> = [about.site.clone(), about.start.map(|start| start.iso()).unwrap_or_default()]
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect();
        let system = if event.system == System::Swiss { "Swiss" } else { "Round robin" };
        let entrants = counted(event.entrants.len() as u64, if event.is_of_teams { "team" } else { "player" });
        let tiebreaks: Vec<String> = self.tiebreaks.iter().map(ToString::to_string).collect();
        let ties = match &tiebreaks[..] {
            [] => "No tie-breaks".into(),
            names => format!("Tie-breaks: {}, by FIDE's rules of {}", names.join(", "), self.rules.year()),
        };
        let usual = if event.is_of_teams { Scoring::OF_MATCHES } else { Scoring::OF_GAMES };
        let worth = |scoring: Scoring| {
            [RoundResult::Win, RoundResult::Draw, RoundResult::Loss].map(|it| scoring.points(it, None))
        };
        let [win, draw, loss] = worth(event.scoring);
        let points = match () {
            () if self.ranks_by_game_points() => "Game points rank first".into(),
            () if worth(usual) != [win, draw, loss] => {
                format!("A win, a draw and a loss score {win}, {draw} and {loss}")
            }
            () => String::new(),
        };
        let sentences = [
            occasion.join(", "),
            format!("{system} of {entrants} in {}", counted(event.rounds() as u64, "round")),
            points,
            ties,
        ];
        sentences
            .iter()
            .filter(|it| !it.is_empty())
            .map(|it| format!("{}.", it.trim_end_matches('.')))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// What the figures rest on, beyond the input.
    pub fn assumptions(&self, layout: &Layout) -> Vec<String> {
        let of_event = self.event.notices.iter().filter(|notice| notice.place.is_none());
        let mut assumptions: Vec<String> = of_event.map(|notice| notice.text.clone()).collect();
        let useless: Vec<&Tiebreak> =
            self.tiebreaks.iter().filter(|it| it.needs_ratings() && !self.scores.are_all_rated()).collect();
        assumptions.extend(
            (!useless.is_empty())
                .then(|| format!("Not everyone is rated, so {} cannot break ties", listed(&useless, "and"))),
        );
        if layout.figures.contains(&Figure::RatingChange)
            && self.cells(Figure::RatingChange).iter().any(|cell| *cell != Value::Null)
        {
            let k = self.regulations.k.map_or("20, or 10 from 2400".into(), |k| k.to_string());
            let list = if self.rating_list() == RatingList::Standard { "standard" } else { "rapid and blitz" };
            assumptions.push(format!("Rating changes are by the rules for {list} games, with K = {k}"));
        }
        assumptions
    }

    /// The cells of one column, in the order of the ranking.
    fn cells(&self, figure: Figure) -> Vec<Value<'static>> {
        let (event, list) = (self.event, self.rating_list());
        let values = if let Figure::Tiebreak(tiebreak) = figure { self.scores.values(tiebreak) } else { Vec::new() };
        let text = |text: &str| Value::text((!text.is_empty()).then(|| text.to_string()));
        let whole = |number: Option<f64>| Value::integer(number.map(|number| number as i64));
        let cell = |(ranked, number): (&Ranked, i64)| {
            let (index, entrant) = (ranked.entrant, &event.entrants[ranked.entrant]);
            let count = |test: &dyn Fn(&EntrantRound) -> bool| {
                Value::integer(Some(event.entries[index].iter().filter(|entry| entry.is_played && test(entry)).count()))
            };
            match figure {
                Figure::Event => text(&event.about.name),
                Figure::Number => Value::Integer(number),
                Figure::Rank => Value::integer(Some(ranked.rank)),
                Figure::Title => text(&entrant.title),
                Figure::Team if !event.is_of_teams => text(&entrant.team),
                Figure::Player | Figure::Team => text(&entrant.name),
                Figure::Federation => text(&entrant.federation),
                Figure::FideId => Value::integer(entrant.fide_id),
                Figure::Rating => Value::integer(entrant.rating),
                Figure::Games => count(&|_| true),
                Figure::Wins => count(&|entry| entry.result == RoundResult::Win),
                Figure::Draws => count(&|entry| entry.result == RoundResult::Draw),
                Figure::Losses => count(&|entry| entry.result == RoundResult::Loss),
                Figure::Points | Figure::MatchPoints => Value::Float(event.points(index)),
                Figure::Performance => whole(self.scores.performance(index)),
                Figure::RatingChange => whole(self.scores.rating_change(index, list, self.regulations.k)),
                Figure::Tiebreak(tiebreak) if tiebreak.is_place() => {
                    Value::integer(ranked.places.iter().rfind(|(by, _)| *by == tiebreak).map(|&(_, place)| place))
                }
                Figure::Tiebreak(tiebreak) if tiebreak.is_whole_number() => whole(values[index]),
                Figure::Tiebreak(_) => Value::float(values[index].map(|value| (value * 1e4).round() / 1e4)),
            }
        };
        self.ranking.iter().zip(1..).map(cell).collect()
    }

    pub fn listing(&self, layout: &Layout) -> Listing {
        let place = |wanted: [Figure; 2]| layout.figures.iter().position(|figure| wanted.contains(figure));
        let start = place([Figure::Points, Figure::MatchPoints]).unwrap_or(layout.figures.len());
        let mut columns = Columns::new();
        self.add_figures(&layout.figures[..start], &mut columns);
        let mut footnotes = vec![self.legend(layout)];
        if !layout.grid.is_empty() {
            self.add_grid(&layout.grid, &mut columns);
            footnotes.push(cross::legend(self.event).into());
        }
        self.add_figures(&layout.figures[start..], &mut columns);
        footnotes.extend(self.assumptions(layout).into_iter().map(|text| text + "."));
        let name_column = place([Figure::Player, Figure::Team]).unwrap_or(usize::MAX);
        Listing {
            title: self.title().into(),
            summary: self.summary(),
            name_column: if name_column < start { name_column } else { name_column.saturating_add(layout.grid.len()) },
            grid: start..start + layout.grid.len(),
            opponents: if layout.grid.is_empty() { Vec::new() } else { cross::opponents(self.event, &self.ranking) },
            footnotes,
            ..Listing::of(&columns, &Vec::from_iter(0..self.ranking.len()))
        }
    }

    /// A row is a place in the ranking.
    fn add_figures(&self, figures: &[Figure], columns: &mut Columns<usize>) {
        for &figure in figures {
            let ((name, kind), cells) = (figure.heading(), self.cells(figure));
            columns.add(&name, kind, move |&row| cells[row].clone());
        }
    }

    fn add_grid(&self, headings: &[String], columns: &mut Columns<usize>) {
        let own = cross::headings(self.event);
        let rows = Arc::new(cross::rows(self.event, &self.ranking));
        for heading in headings {
            let (place, rows) = (own.iter().position(|own| own == heading), Arc::clone(&rows));
            columns.add(heading, Type::Text, move |&row| {
                Value::text(place.map(|place| rows[row][place].clone()).filter(|text| !text.is_empty()))
            });
        }
    }

    fn legend(&self, layout: &Layout) -> String {
        let meaning = |figure: &Figure| match figure {
            Figure::MatchPoints => Some("MP: match points.".into()),
            Figure::Tiebreak(tiebreak) => Some(format!("{tiebreak}: {}.", tiebreak.meaning())),
            _ => None,
        };
        layout.figures.iter().filter_map(meaning).collect::<Vec<_>>().join(" ")
    }
}
