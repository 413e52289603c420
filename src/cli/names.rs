//! `arbiter names`.

use super::format::{self, RowOutput};
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::commands::names::{self, Names};
use crate::curate::NameTags;
use crate::curate::names::{Census, propose};
use crate::text::{counted, thousands};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter names archive/ -o names.csv
  arbiter filter archive/ --rename names.csv -o renamed.pgn
  arbiter names games.pgn --of Event --all")]
pub(super) struct Args {
    /// The values of this tag, and not players; Team also stands for WhiteTeam and BlackTeam
    #[arg(long, value_name = "TAG")]
    of: Option<String>,
    /// Also list the spellings that stay, without a new name
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    rows: RowOutput,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let (job, shape) = (Names(NameTags::new(args.of.as_deref())), args.rows.shape(names::columns())?);
    let mut files = run.transaction();
    let mut table = format::table(&shape, files.open(args.rows.output.as_deref())?)?;
    let mut census = Census::default();
    run.execute(&job, |part| {
        census.absorb(&part);
        Ok(())
    })?;
    let proposals = propose(&census, job.0.name_people());
    table.write_all(proposals.iter().filter(|proposal| args.all || proposal.new.is_some()).map(names::cells))?;
    let status = run.commit(files, [table.finish()?])?;
    let renamed = proposals.iter().filter(|proposal| proposal.new.is_some()).count() as u64;
    let mut note = format!("{}, {} to rename", counted(census.len() as u64, "spelling"), thousands(renamed));
    match proposals.iter().filter(|proposal| proposal.is_ambiguous).count() as u64 {
        0 if census.len() == 0 => {
            note += &format!(": no game has a value for {}", args.of.as_deref().unwrap_or("White or Black"))
        }
        0 => {}
        ambiguous => note += &format!(", and {} that could be several people, which --all shows", thousands(ambiguous)),
    }
    common.note(&note);
    Ok(status)
}
