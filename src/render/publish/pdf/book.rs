//! Puts the title, the tables, the contents and the games on their pages.

use parley::Alignment;

use super::flow::{Flow, Frame, Spot};
use super::galley::{Band, Content, Galley, Line, Row};
use super::typeset::{Setting, Typesetter};
use crate::render::diagram::Phrase;
use crate::render::publish::table::PrintedTable;
use crate::render::publish::{Design, Publication};
use crate::support::text::shortened;

/// The widths that the contents keep for results and for page numbers.
const RESULTS: f32 = 40.0;
const NUMBERS: f32 = 28.0;
/// A table of so many rows is not parted between pages, and a longer one starts with at least so many.
const ROWS_TOGETHER: usize = 16;
/// The characters of each half of a running head.
const LONGEST_HEAD: usize = 56;

/// What goes on a page.
#[derive(Default)]
pub(super) struct Sheet {
    pub rows: Vec<(Spot, Row)>,
    pub links: Vec<Link>,
}

/// A line of the contents, and where it leads.
pub(super) struct Link {
    pub corner: Spot,
    pub size: [f32; 2],
    pub target: Spot,
}

pub(super) struct Book {
    /// The width and the height of each page.
    pub size: [f32; 2],
    pub sheets: Vec<Sheet>,
    /// The title of each table, of the contents and of each game, and where it starts.
    pub bookmarks: Vec<(String, Spot)>,
    /// A character that no font has.
    pub missing_letter: Option<char>,
    typesetter: Typesetter,
    /// A page with one column.
    page: Frame,
    flow: Flow,
}

impl Book {
    pub fn new(publication: Publication<Galley>, design: &Design) -> Self {
        let mut size = design.paper.points().map(|points| points as f32);
        if publication.articles.is_empty() && publication.tables.iter().any(PrintedTable::is_wide) {
            size.reverse();
        }
        let page = Frame::on_page(size, design, 1);
        let mut book = Self {
            size,
            sheets: Vec::new(),
            bookmarks: Vec::new(),
            missing_letter: None,
            typesetter: Typesetter::default(),
            page,
            flow: Flow::new(page),
        };
        if let Some(title) = &publication.title {
            book.add(title, Setting { size: 21.0, ..Setting::HEADING }.centred(), page.width);
        }
        publication.tables.iter().for_each(|table| book.add_table(table));
        let entries = book.add_contents(&publication, Phrase::Contents.of(design.language));
        let title = publication.title.clone().unwrap_or_default();
        let starts = book.add_games(publication, Frame::new(design, design.columns));
        entries.into_iter().zip(starts).for_each(|(entry, start)| book.refer(entry, start));
        book.add_heads_and_numbers(&title);
        book
    }

    fn put(&mut self, galley: Galley, spots: &[Spot]) {
        self.missing_letter = self.missing_letter.or(galley.missing_letter);
        for (&spot, row) in spots.iter().zip(galley.rows) {
            self.sheets.resize_with(self.sheets.len().max(spot.page + 1), Sheet::default);
            self.sheets[spot.page].rows.push((spot, row));
        }
    }

    fn pour(&mut self, galley: Galley) -> Vec<Spot> {
        let spots = self.flow.place(&galley.rows);
        self.put(galley, &spots);
        spots
    }

    /// Adds a paragraph, and gives the spots of its lines.
    fn add(&mut self, text: &str, setting: Setting, width: f32) -> Vec<Spot> {
        let galley = self.typesetter.set(text, setting, width);
        self.pour(galley)
    }

    /// Puts one line at a spot, outside the flow.
    fn write_at(&mut self, spot: Spot, text: &str, setting: Setting, width: f32) {
        let galley = self.typesetter.set(text, setting, width);
        self.put(galley, &[spot]);
    }

    /// The headings are repeated on each page of a long table.
    fn add_table(&mut self, table: &PrintedTable) {
        let width = self.page.width;
        let mut above = self.typesetter.set(&table.title, Setting::HEADING, width);
        above.append(self.typesetter.set(&table.summary, Setting::SMALL, width));
        let mut starts = Vec::new();
        for part in self.typesetter.table(table, width) {
            self.missing_letter = self.missing_letter.or(part.missing_letter);
            let Some((headings, rows)) = part.rows.split_first() else { continue };
            self.flow.make_room(Row::total(above.rows.iter().chain(part.rows.iter().take(1 + ROWS_TOGETHER))));
            starts.extend(self.pour(std::mem::take(&mut above)));
            for (index, row) in rows.iter().enumerate() {
                let needs_headings = index == 0 || !self.flow.fits(row.height);
                let headings = needs_headings.then(|| Row { keeps_with_next: true, ..headings.clone() });
                self.pour(Galley { rows: headings.into_iter().chain([row.clone()]).collect(), missing_letter: None });
            }
        }
        self.bookmarks.extend(starts.first().map(|&start| (table.title.clone(), start)));
        for note in &table.footnotes {
            self.add(note, Setting { size: 7.8, space_above: 3.0, ..Setting::SMALL }, width);
        }
    }

    /// Gives the spot of each game's line.
    fn add_contents(&mut self, publication: &Publication<Galley>, heading: &str) -> Vec<Spot> {
        let entries = publication.contents();
        let width = self.page.width - RESULTS - NUMBERS;
        let mut spots = Vec::new();
        for (entry, number) in entries.iter().zip(1..) {
            let mut galley = self.typesetter.set(if number == 1 { heading } else { "" }, Setting::HEADING, width);
            let setting = Setting { space_above: 2.0, ..Setting::TEXT };
            galley.append(self.typesetter.set(&format!("{number}. {}", entry.text), setting, width));
            let Some(&spot) = self.pour(galley).last() else { continue };
            self.write_at(Spot { x: spot.x + width, ..spot }, entry.result, Setting::TEXT.centred(), RESULTS);
            spots.push(spot);
        }
        self.bookmarks.extend(spots.first().map(|&first| (heading.into(), first)));
        spots
    }

    /// Gives the spot where each game starts.
    fn add_games(&mut self, publication: Publication<Galley>, frame: Frame) -> Vec<Spot> {
        let headlines: Vec<String> = (0..publication.articles.len()).map(|index| publication.headline(index)).collect();
        let (mut all, mut spots, mut first_rows) = (Galley::default(), Vec::new(), Vec::new());
        self.flow.change(frame);
        for (headline, (_, body)) in headlines.iter().zip(publication.articles) {
            let mut galley = self.typesetter.set(headline, Setting::HEADING, frame.width);
            galley.append(body);
            first_rows.push(spots.len());
            spots.extend(self.flow.place(&galley.rows));
            all.append(galley);
        }
        self.flow.balance(&all.rows, &mut spots);
        self.put(all, &spots);
        let starts: Vec<Spot> = first_rows.into_iter().filter_map(|row| spots.get(row).copied()).collect();
        self.bookmarks.extend(headlines.into_iter().zip(starts.iter().copied()));
        starts
    }

    /// Completes a line of the contents with its game's page, and makes it a link.
    fn refer(&mut self, entry: Spot, target: Spot) {
        let setting = Setting { alignment: Alignment::End, ..Setting::TEXT };
        self.write_at(entry, &(target.page + 1).to_string(), setting, self.page.width);
        let size = [self.page.width, setting.line_height()];
        self.sheets[entry.page].links.push(Link { corner: entry, size, target });
    }

    /// Each page but the first has the title at its head, and the game or table that it starts with.
    fn add_heads_and_numbers(&mut self, title: &str) {
        let Frame { left: x, top, bottom, width, .. } = self.page;
        let setting = Setting { size: 8.0, ..Setting::SMALL };
        for page in 0..self.sheets.len() {
            self.write_at(Spot { page, x, y: bottom + 18.0 }, &(page + 1).to_string(), Setting::SMALL.centred(), width);
            if page == 0 {
                continue;
            }
            let head = Spot { page, x, y: top - 26.0 };
            let begun = self.bookmarks.partition_point(|(_, start)| start.page < page);
            let starts_page = |(_, start): &&(String, Spot)| *start == Spot { y: top, ..head };
            let running = self.bookmarks.get(begun).filter(starts_page).or(self.bookmarks[..begun].last());
            let running = running.map(|(name, _)| shortened(name, LONGEST_HEAD).into_owned()).unwrap_or_default();
            self.write_at(head, &shortened(title, LONGEST_HEAD), setting, width / 2.0);
            self.write_at(head, &running, Setting { alignment: Alignment::End, ..setting }, width);
            let rule = Band { left: 0.0, top: setting.line_height() + 2.0, width, height: 0.4, grey: 0 };
            let content = Content::Line(Line { bands: vec![rule], ..Line::default() });
            self.sheets[page].rows.push((head, Row { space_above: 0.0, height: 0.0, keeps_with_next: false, content }));
        }
    }
}
