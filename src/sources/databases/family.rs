//! Which files belong to which database.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Family {
    ChessBase,
    Scid4,
    Scid5,
}

impl Family {
    const ALL: [Self; 3] = [Self::ChessBase, Self::Scid4, Self::Scid5];

    /// The endings of the files that are read, with that of the index first.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::ChessBase => &["cbh", "cbg", "cba", "cbp", "cbt", "cbc", "cbs", "cbe", "cbj"],
            Self::Scid4 => &["si4", "sg4", "sn4"],
            Self::Scid5 => &["si5", "sg5", "sn5"],
        }
    }

    /// The family whose index has this name.
    pub fn of_index(name: &str) -> Option<Self> {
        let (_, ending) = name.rsplit_once('.')?;
        Self::ALL.into_iter().find(|family| family.endings()[0].eq_ignore_ascii_case(ending))
    }
}

/// ChessBase's search indexes, keys and settings. They hold no games, and belong to a database only if they lie beside
/// its index.
const AIDS: &str = "cbb cbgi cbl cbm cbtt cib cib2 cit cit2 ck1 ck2 ck3 ckn cko cp1 cp2 cp3 cpn cpo flags ico ini pgi";

/// The file beside `path` that has another ending, in lower or in upper case.
fn sibling(path: &Path, ending: &str) -> Option<PathBuf> {
    [ending.into(), ending.to_ascii_uppercase()].into_iter().map(|it| path.with_extension(it)).find(|it| it.is_file())
}

/// The index of the database that a file belongs to. That index may be missing.
pub(crate) fn index_of(path: &Path) -> Option<(Family, PathBuf)> {
    let ending = path.extension()?.to_str()?.to_ascii_lowercase();
    if AIDS.split(' ').any(|aid| aid == ending) {
        return Some((Family::ChessBase, sibling(path, "cbh")?));
    }
    let family = Family::ALL.into_iter().find(|family| family.endings().contains(&ending.as_str()))?;
    let index = family.endings()[0];
    if ending == index {
        return Some((family, path.into()));
    }
    Some((family, sibling(path, index).unwrap_or_else(|| path.with_extension(index))))
}

/// The files that there are of the database with this index, each with its ending.
pub(crate) fn parts_of(family: Family, index: &Path) -> Vec<(&'static str, PathBuf)> {
    let (own, others) = (family.endings()[0], &family.endings()[1..]);
    let own = index.is_file().then(|| (own, index.to_path_buf()));
    own.into_iter().chain(others.iter().filter_map(|&ending| Some((ending, sibling(index, ending)?)))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_of_a_database_leads_to_its_index() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["CLUB.CBH", "CLUB.CBG", "CLUB.ini", "other.ini"] {
            std::fs::write(path(name), "").unwrap();
        }
        for name in ["CLUB.CBG", "CLUB.ini", "CLUB.CBH"] {
            let (family, index) = index_of(&path(name)).unwrap();
            assert_eq!((family, parts_of(family, &index).len()), (Family::ChessBase, 2));
        }
        assert_eq!(index_of(&path("other.ini")), None);
        assert_eq!(index_of(&path("a.b.sg5")), Some((Family::Scid5, path("a.b.si5"))));
    }
}
