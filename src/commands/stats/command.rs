//! A whole run of `stats`.

use std::path::PathBuf;

use super::groups::GroupRows;
use super::job::Stats;
use super::order::Order;
use super::view::View;
use crate::analysis::stats::{Census, Grouping, Groups, Merge, Per, Plan, Tally, Totals};
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::query::classify::Name;
use crate::query::expression::items;
use crate::run::output::{Sink, repeated};
use crate::run::session::{Error, Session};
use crate::sources::input::{Input, read_text};
use crate::support::text::{counted, listed};

pub(crate) struct Options {
    /// Lists of the keys of the groups.
    pub by: Vec<String>,
    /// What a row counts. By default, games are counted unless something is asked of a player.
    pub per: Option<Per>,
    /// Lists of figures of one's own.
    pub columns: Vec<String>,
    /// The name of the one person whose games are counted.
    pub profile: Option<String>,
    pub include_invalid: bool,
    /// The inputs are saved tallies, and no games.
    pub merge: bool,
    /// The file for the exact tally.
    pub save: Option<PathBuf>,
    pub view: View,
}

impl Options {
    fn plan(&self, selection: &Selection) -> Plan {
        let is_usual = self.by.is_empty() && self.columns.is_empty();
        let usual_keys: &[&str] = match (&self.profile, self.per) {
            _ if !is_usual || self.per == Some(Per::Move) => &[],
            (Some(_), _) => &["color", "opening"],
            (None, Some(Per::Player)) => &["player"],
            (None, _) => &[],
        };
        let by = items(&self.by).into_iter().chain(usual_keys.iter().map(ToString::to_string)).collect();
        let is_of_players = selection.criteria.names_players() && !is_usual;
        let per = self.per.or(is_of_players.then_some(Per::Player));
        Plan { by, columns: items(&self.columns), per, profile: self.profile.clone() }
    }

    fn order(&self, grouping: &Grouping) -> Result<Order, Error> {
        Order::new(self.view.sort.as_deref(), grouping).map_err(Error::in_option("sort"))
    }
}

/// Counts games. Without a sink, the tally is only saved.
pub(crate) fn stats(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Option<Sink>,
) -> Result<Report, Error> {
    let grouping = Grouping::new(&options.plan(selection))
        .map_err(|fault| Error::Option { name: fault.option, cause: fault.cause })?;
    if let Some(twice) = repeated(&GroupRows::new(&grouping, &Groups::default(), false).columns()) {
        let advice = format!("name one otherwise, as in `other={twice}`");
        return Err(Error::Usage(format!("there would be two columns named `{twice}`; {advice}")));
    }
    if !options.merge {
        options.order(&grouping)?;
    }
    Run::start(session, selection, |mut run| {
        let mut census = Census::new(grouping, options.include_invalid);
        census.has_totals &= options.save.is_some() || options.view.shows_totals(&census.grouping);
        let mut files = run.transaction();
        let out = sink.map(|sink| files.open(sink)).transpose()?;
        let saved = options.save.as_deref().map(|path| files.open_file(path)).transpose()?;
        let mut tally = if options.merge { merge(&run, &census)? } else { count(&mut run, census)? };
        let grouping = tally.grouping().map_err(|error| Error::Input(error.to_string()))?;
        grouping.check_range(&tally.groups).map_err(Error::Input)?;
        if let Some(mut saved) = saved {
            tally.save(&mut saved)?;
            files.stage(saved)?;
        }
        if let Some(out) = out.filter(|_| run.failures == 0 || tally.totals.games > 0) {
            options.order(&grouping)?.apply(options.view.reverse, &grouping, &mut tally.groups);
            files.stage(options.view.write(&mut tally, &grouping, !options.by.is_empty(), out)?)?;
        }
        let report = run.commit(files, None)?;
        run.note_left_out(tally.totals.skipped);
        note_variants(session, &tally.totals);
        if grouping.is_profile() && tally.totals.games > 0 && tally.lessons.analysed == 0 && !options.merge {
            session.remark("no game has evaluations; after `arbiter analyse`, a profile says what to work on");
        }
        Ok(report)
    })
}

/// Says so if games of several variants were counted together.
fn note_variants(session: &Session, totals: &Totals) {
    let variants = totals.games_by_variant();
    if variants.iter().len() > 1 {
        let counts = variants.ranked().into_iter().map(|(name, games)| format!("{} of {name}", counted(games, "game")));
        session.remark(&format!("counted {}; --by variant parts them", listed(counts, "and")));
    }
}

fn count(run: &mut Run, census: Census) -> Result<Tally, Error> {
    if let Some(name) = &census.grouping.plan.profile {
        run.selector.require_player(Name::new(name));
    }
    if census.grouping.is_profile() {
        run.note_repertoire_sides();
    }
    run.selector.matches = census.matches();
    let job = Stats::new(census, run.selector.players());
    let mut groups = Groups::default();
    let workers = run.execute(&job, |part| {
        groups.absorb(part);
        Ok(())
    })?;
    let (tally, others) = job.finish(workers, groups);
    if !others.is_empty() {
        const NAMED: usize = 5;
        let more = (others.len() > NAMED).then(|| format!("{} more", others.len() - NAMED));
        let names = listed(others.iter().take(NAMED).map(|name| format!("`{name}`")).chain(more), "and");
        run.session
            .remark(&format!("a profile is one player, so {names} stayed out of it; `--profile '=NAME'` picks one"));
    }
    Ok(tally)
}

fn merge(run: &Run, census: &Census) -> Result<Tally, Error> {
    let misuse = || {
        let cause = "it takes the files that --save wrote, and no selectors: those belong to the runs that save";
        Error::Option { name: "merge", cause: cause.into() }
    };
    if !run.selector.is_empty() {
        return Err(misuse());
    }
    let mut all = (census.grouping.plan != Plan::default() || census.include_invalid).then(|| census.tally());
    for input in &run.inputs {
        let text = match input {
            Input::File { path, .. } => read_text(path).map_err(Error::in_file(input.name()))?,
            Input::Unreadable { name, cause } => return Err(Error::in_file(name)(cause)),
            _ => return Err(misuse()),
        };
        let part = Tally::load(text.as_bytes()).map_err(Error::in_file(input.name()))?;
        match &mut all {
            Some(all) => all.merge(part).map_err(Error::in_file(input.name()))?,
            None => all = Some(part),
        }
    }
    Ok(all.unwrap_or_default())
}
