//! Imports point one way: a module uses only those before it, and no two files import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// In the order of `docs/architecture.md`.
const MODULES: &str = "support::text support::shards support::ledger \
    chess::rules chess::notation chess::tablebase chess::polyglot chess::repertoire chess::pgn chess::game chess::replay chess::tuned \
    sources::storage sources::records sources::databases sources::input sources::read \
    query::value query::value_list query::classify query::fields query::expression query::select \
    analysis::annotate analysis::stats analysis::repair analysis::curate analysis::tournament analysis::rating analysis::tree \
    render::diagram render::publish run::session run::engine run::pipeline run::output commands cli api fuzzing";

/// A path such as `["chess", "rules", "square", "Square"]`.
type Name = Vec<String>;

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Each file by its module, without its tests.
fn sources() -> BTreeMap<Name, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let parts = path.strip_prefix(&root).unwrap().with_extension("");
        let module = parts.iter().map(|part| part.to_string_lossy().into()).filter(|part| part != "mod").collect();
        let text = std::fs::read_to_string(&path).unwrap();
        (module, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_string())
    };
    files(&root).into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs")).map(source).collect()
}

/// The full names that a file imports with `use`, or passes on with `pub use`.
fn names(module: &Name, text: &str, starts: &[&str]) -> Vec<Name> {
    let mut names = Vec::new();
    for statement in
        starts.iter().flat_map(|start| text.split(start).skip(1)).map(|rest| rest.split(';').next().unwrap())
    {
        let (path, items) = statement.split_once('{').unwrap_or(("", statement));
        for item in items.trim_end_matches('}').split(',').filter_map(|item| item.split_whitespace().next()) {
            let mut name = module.clone();
            for part in format!("{path}{item}").split("::") {
                match part {
                    "crate" => name.clear(),
                    "super" => drop(name.pop()),
                    "self" => {}
                    _ => name.push(part.into()),
                }
            }
            names.push(name);
        }
    }
    names
}

/// The file that defines a name.
fn home(name: &Name, sources: &BTreeMap<Name, String>) -> Name {
    let module =
        (0..=name.len()).rev().map(|length| name[..length].to_vec()).find(|module| sources.contains_key(module));
    let Some(module) = module else { return Vec::new() };
    let passed_on = names(&module, &sources[&module], &["\npub use ", "\npub(crate) use ", "\nuse "]);
    let is_it = |other: &&Name| {
        *other != name
            && other.len() > module.len() + 1
            && other.starts_with(&module)
            && other.last() == name.get(module.len())
    };
    passed_on.iter().find(is_it).map_or(module.clone(), |other| home(other, sources))
}

fn imports() -> BTreeSet<(Name, Name)> {
    let sources = sources();
    let of_file = |(module, text): (&Name, &String)| -> Vec<(Name, Name)> {
        let homes = names(module, text, &["\nuse "]).into_iter().map(|name| home(&name, &sources));
        homes.filter(|home| !home.is_empty() && home != module).map(|home| (module.clone(), home)).collect()
    };
    sources.iter().flat_map(of_file).collect()
}

#[test]
fn no_two_files_import_each_other() {
    let imports = imports();
    let name = |path: &str| path.split('/').map(String::from).collect();
    assert!(imports.contains(&(name("chess/rules/position"), name("chess/rules/square"))));
    let mutual: Vec<_> = imports.iter().filter(|(from, to)| imports.contains(&(to.clone(), from.clone()))).collect();
    assert!(mutual.is_empty(), "{mutual:?}");
}

#[test]
fn a_module_uses_only_those_before_it() {
    let holds = |module: &str, name: &Name| module.split("::").zip(name).all(|(ours, theirs)| ours == theirs);
    let place = |name: &Name| MODULES.split_whitespace().position(|module| holds(module, name)).unwrap();
    let upward: Vec<_> = imports().into_iter().filter(|(from, to)| place(to) > place(from)).collect();
    assert!(upward.is_empty(), "{upward:?}");
}
