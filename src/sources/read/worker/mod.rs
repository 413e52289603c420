//! One thread's way from a block of bytes to judged games.

mod scanned;

use std::borrow::Cow;

use crate::chess::game::{Buffers, Code, Finding, Game, Kind, Needs, Place};
use crate::chess::notation::Language;
use crate::chess::pgn::{Damage, Span, Syntax, reader};
use crate::chess::replay::{self, Options};
use crate::chess::tuned::{Isa, Scanned, Scanner};
use crate::sources::read::chain::{Block, Chain, Guessed, Joined};
use crate::sources::read::clean::CleanGames;
use crate::sources::read::convert::{BrokenRow, Converted};
use crate::sources::read::rows::Rows;
use crate::sources::read::source::{Layout, Source};
use crate::sources::read::split::{Form, Segment, Splitter};
use crate::sources::records::{LeftOut, RecordBatch};
use crate::support::text::decode;

pub(crate) struct Worker {
    isa: Isa,
    scanner: Option<Scanner>,
    options: Options,
    needs: Needs,
    /// What the scan is asked for. Where clean games are counted, it has the tags too while most games need them for a
    /// finding, which saves 3.3% of the instructions where each game has one.
    framed: Needs,
    /// The clean games that were only counted, until the caller takes them. `None` if every game is handed over.
    pub clean: Option<CleanGames>,
    /// The last language but English that the judge has found, until the tuned path learns it for the next block.
    foreign: Option<&'static Language>,
    spare: Vec<Buffers>,
    /// An empty list, whose memory serves each block, which spares the faults of fresh pages.
    games: Vec<Game<'static>>,
    /// Games judged so far, and how many of them by the plain path.
    pub judged: u64,
    pub plain: u64,
    /// Rows of tables that could not be read, until the caller takes them.
    pub broken: Vec<BrokenRow>,
    /// Records of databases that are no games, until the caller takes them.
    pub left_out: Vec<LeftOut>,
}

/// A game that waits for the tuned replay.
struct Waiting<'a> {
    scan: Scanned,
    bytes: &'a [u8],
    /// Its place among the batch's games.
    index: usize,
}

/// The games of a block, while they are being read.
struct Batch<'a, S> {
    source: &'a Source,
    screen: S,
    games: Vec<Game<'a>>,
    waiting: Vec<Waiting<'a>>,
}

impl Worker {
    pub fn new(isa: Isa, options: Options, needs: Needs) -> Self {
        Self {
            isa,
            scanner: Scanner::new(isa, &options, needs),
            options,
            needs,
            framed: needs,
            clean: None,
            foreign: None,
            spare: Vec::new(),
            games: Vec::new(),
            judged: 0,
            plain: 0,
            broken: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// Has the worker count the games that the tuned path finds clean, and hand over only the others. Nothing but their
    /// verdicts must be needed, and no game be screened out.
    pub fn count_clean_games(&mut self) {
        self.clean = Some(CleanGames::default());
    }

    /// Judges the games that end in a block, and hands them to `work` with any stray lines.
    ///
    /// `in_turn` must call its argument once, with the source's chain, after the block before has done so. `screen`
    /// sees each game with its tags, and one that it refuses is dropped without being replayed.
    pub fn process<T>(
        &mut self,
        source: &Source,
        block: Block,
        in_turn: impl FnOnce(&mut dyn FnMut(&mut Chain)),
        screen: impl Fn(&Game) -> bool,
        work: impl FnOnce(&mut [Game]) -> T,
    ) -> T {
        self.begin_block();
        let mut splitter = Splitter { source, scanner: self.scanner.as_mut(), needs: self.framed, is_guessing: true };
        let mut guessed = Guessed::scan(&mut splitter, block);
        let mut joined = None;
        splitter.is_guessing = false;
        in_turn(&mut |chain| joined = Some(chain.join(&mut splitter, block, guessed.take())));
        let Some(Joined { seam_text, seam: (mut seam, first), mut body }) = joined else { return work(&mut []) };

        if let Layout::Records(records) = &source.layout {
            let mut converted = Converted::default();
            converted.add(&mut splitter, records, &seam_text, &seam, first);
            if let Some((guessed, place)) = &body {
                converted.add(&mut splitter, records, &block.text[guessed.start..], &guessed.segment, *place);
            }
            return self.judge_converted(source, converted, screen, work);
        }
        match &mut body {
            _ if !matches!(source.layout, Layout::Games) => {}
            Some((guessed, _)) => self.sift(&mut [&mut seam, &mut guessed.segment]),
            None => self.sift(&mut [&mut seam]),
        }
        let count = seam.entries.len() + body.as_ref().map_or(0, |(guessed, _)| guessed.segment.entries.len());
        let mut batch = self.new_batch(source, screen, count);
        self.read_segment(&seam_text, seam, first, &mut batch);
        if let Some((guessed, place)) = body {
            self.read_segment(&block.text[guessed.start..], guessed.segment, place, &mut batch);
        }
        self.finish_batch(batch, work)
    }

    /// As [`Self::process`], for a batch whose first record has the number `first`. This takes some of the `indices`,
    /// or all of them, and `work` learns whether none are left.
    pub fn process_records<T>(
        &mut self,
        source: &Source,
        records: &mut dyn RecordBatch,
        first: u64,
        indices: &mut &[usize],
        screen: Option<&dyn Fn(&Game) -> bool>,
        work: impl FnOnce(&mut [Game], bool) -> T,
    ) -> T {
        self.begin_block();
        let mut splitter = Splitter { source, scanner: self.scanner.as_mut(), needs: self.framed, is_guessing: false };
        let mut converted = Converted::default();
        converted.add_batch(&mut splitter, records, first, indices, screen, &self.options);
        let is_last = indices.is_empty();
        let screen = |game: &Game| screen.is_none_or(|screen| screen(game));
        self.judge_converted(source, converted, screen, |games| work(games, is_last))
    }

    fn begin_block(&mut self) {
        let Some(scanner) = &mut self.scanner else { return };
        scanner.clear();
        if let Some(language) = self.foreign.take() {
            scanner.learn(language);
        }
    }

    fn judge_converted<T>(
        &mut self,
        source: &Source,
        Converted { text, mut segment, mut broken, mut left_out }: Converted,
        screen: impl Fn(&Game) -> bool,
        work: impl FnOnce(&mut [Game]) -> T,
    ) -> T {
        self.broken.append(&mut broken);
        self.left_out.append(&mut left_out);
        self.sift(&mut [&mut segment]);
        let mut batch = self.new_batch(source, screen, segment.entries.len());
        self.read_segment(text.as_bytes(), segment, Place::default(), &mut batch);
        self.finish_batch(batch, work)
    }

    /// An empty batch, with room for so many games.
    fn new_batch<'a, S>(&mut self, source: &'a Source, screen: S, count: usize) -> Batch<'a, S> {
        Batch { source, screen, games: std::mem::take(&mut self.games), waiting: Vec::with_capacity(count) }
    }

    fn finish_batch<S, T>(&mut self, mut batch: Batch<S>, work: impl FnOnce(&mut [Game]) -> T) -> T {
        self.replay(&mut batch);
        let done = work(&mut batch.games);
        self.spare.extend(batch.games.iter_mut().filter(|game| game.has_buffers()).map(Game::take_buffers));
        self.games = recycled(batch.games);
        done
    }

    fn read_segment<'a>(
        &mut self,
        text: &'a [u8],
        segment: Segment,
        first: Place,
        batch: &mut Batch<'a, impl Fn(&Game) -> bool>,
    ) {
        let source = batch.source;
        let mut rows = source.rows();
        // Rows are too short for each to be validated by vectors.
        let end = segment.entries.last().filter(|_| rows.is_some()).map_or(0, |last| last.range.end);
        let valid = simdutf8::basic::from_utf8(&text[..end]).unwrap_or_default();
        for entry in segment.entries {
            let bytes = &text[entry.range.clone()];
            let place = batch.games.len();
            let buffers = self.spare.pop().unwrap_or_default();
            let game = batch.games.push_mut(Game::new(&source.origin, first.moved(entry.place), buffers));
            let syntax = match (entry.form, &mut rows) {
                // Such a run has replayed the block already.
                (Form::Tuned(scan, tags), _) if self.clean.is_some() => {
                    scan.frame(game);
                    self.settle(game, bytes, scan, &segment.tags[tags], source);
                    continue;
                }
                (Form::Tuned(scan, tags), _) => {
                    match self.frame_scanned(game, bytes, scan, &segment.tags[tags], source) {
                        Some(scan) if (batch.screen)(game) => {
                            batch.waiting.push(Waiting { scan, bytes, index: place });
                            continue;
                        }
                        Some(_) => None,
                        None => Some(reparse_scanned(game)),
                    }
                }
                (Form::Plain(syntax), _) => Some(decode_parsed(game, bytes, *syntax, source)),
                (Form::Proved(proved), _) => {
                    proved.fill_in(game);
                    self.judged += 1;
                    continue;
                }
                (Form::Row, Some(rows)) => {
                    game.kind = Kind::Row;
                    if valid.get(entry.range).is_some_and(|row| self.read_without_tags(game, row, rows)) {
                        if (batch.screen)(game) {
                            self.judged += 1;
                        } else {
                            batch.games.pop();
                        }
                        continue;
                    }
                    let line = decode(bytes, source.code_page);
                    let row = rows.parse(&line);
                    game.text = row.text.into();
                    game.length = line.len();
                    Some(row.syntax)
                }
                (form, _) => {
                    game.set_text(decode(bytes, source.code_page));
                    game.kind = if matches!(form, Form::Gap) { Kind::Gap } else { Kind::Stray };
                    game.findings.extend(skipped(game));
                    continue;
                }
            };
            if !syntax.is_some_and(|syntax| self.screen_and_judge(game, &syntax, &batch.screen)) {
                self.spare.push(game.take_buffers());
                batch.games.truncate(place);
            }
        }
    }

    /// Says whether the game is wanted.
    fn screen_and_judge(&mut self, game: &mut Game, syntax: &Syntax, screen: impl Fn(&Game) -> bool) -> bool {
        replay::frame(game, syntax);
        // Which braces nest, and so where the game's result is, shows only in the replay.
        let is_wanted = syntax.may_nest || screen(game);
        if is_wanted {
            self.judge(game, syntax);
        }
        is_wanted && (!syntax.may_nest || screen(game))
    }

    /// Whether a row's tags are not wanted and it has no finding. It is then read as far as it is wanted.
    #[inline(always)]
    fn read_without_tags(&self, game: &mut Game, row: &str, rows: &Rows) -> bool {
        let is_enough = self.needs.includes(Needs::VERDICT) && !self.needs.includes(Needs::TAGS);
        if !is_enough
            || self.scanner.is_none()
            || self.options.language.is_some()
            || !self.options.rules.variant.is_chess()
        {
            return false;
        }
        let Some(parts) = rows.parts(row.as_bytes()) else { return false };
        let judged = self.isa.run(
            #[inline(always)]
            || replay::judge_parts(row, parts, self.options.rules.is_chess960, self.needs, game),
        );
        if judged.is_none() {
            *game = Game { kind: Kind::Row, ..Game::new(game.origin, game.place, game.take_buffers()) };
        }
        judged.is_some()
    }

    fn judge(&mut self, game: &mut Game, syntax: &Syntax) {
        if self.needs.includes(Needs::VERDICT) || syntax.may_nest {
            replay::judge(game, syntax, &self.options);
            self.judged += 1;
            self.plain += 1;
            if !std::ptr::eq(game.language, Language::ENGLISH) && !game.language.is_descriptive() {
                self.foreign = Some(game.language);
            }
        }
        game.trim(self.needs);
    }
}

/// An empty list in the same memory, which no longer borrows from a block.
fn recycled(mut games: Vec<Game>) -> Vec<Game<'static>> {
    games.clear();
    games.into_iter().map(Game::into_owned).collect()
}

/// The scan has seen that the input does not end in the middle of this game.
fn reparse_scanned(game: &Game) -> Syntax {
    Syntax { ends_abruptly: false, ..reader::reparse(game.text.as_bytes(), false) }
}

/// Gives a game its text, and the syntax that points into that.
fn decode_parsed<'a>(game: &mut Game<'a>, bytes: &'a [u8], syntax: Syntax, source: &Source) -> Syntax {
    game.set_text(decode(bytes, source.code_page));
    match &game.text {
        Cow::Borrowed(_) => syntax,
        // Only the start of such a game is held.
        Cow::Owned(text) if matches!(syntax.damage, Some((Damage::TooLarge, _))) => Syntax {
            tags: reader::reparse(text.as_bytes(), false).tags,
            damage: Some((Damage::TooLarge, Span::default())),
            ..syntax
        },
        Cow::Owned(text) => reader::reparse_converted(text.as_bytes(), &syntax),
    }
}

fn skipped(line: &Game) -> Option<Finding> {
    let warning = |message| Finding::new(Code::SkippedText, Span::new(0..line.length), message);
    match line.kind {
        Kind::Stray if line.origin.is_converted => {
            Some(warning("this part of the table holds no game, and is skipped"))
        }
        Kind::Stray if line.origin.heading.is_some() => Some(warning("this row holds no position, and is skipped")),
        Kind::Stray => Some(
            warning("this line holds moves but belongs to no game, and is skipped")
                .help("a game starts with its tags, or with `1.` at the start of a line"),
        ),
        _ => None,
    }
}
