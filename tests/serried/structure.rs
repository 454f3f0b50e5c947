//! The shape of the code, as `docs/architecture.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use pathfinding::directed::strongly_connected_components::strongly_connected_components;
use regex::Regex;
use serried::books::SHELF;
use walkdir::WalkDir;

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");

/// Each file under a folder, by its path from `src`, without comments or unit tests.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/src/");
    let files = WalkDir::new(format!("{root}{folder}"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let read = |entry: walkdir::DirEntry| {
        let text = fs::read_to_string(entry.path()).unwrap();
        let lines =
            text.lines().take_while(|&line| line != "#[cfg(test)]").filter(|line| !line.trim().starts_with("//"));
        let path = entry.path().strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        (path, lines.collect::<Vec<_>>().join("\n"))
    };
    files.map(read).collect()
}

/// What the first group of `pattern` matches, each time.
fn found<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found.get(1).unwrap().as_str()).collect()
}

#[test]
fn each_folder_imports_only_from_those_above_it_and_none_names_a_book() {
    let (table, _) = ARCHITECTURE.split_once("\n## ").unwrap();
    let layers = found(r"(?m)^\| `(\w+)` \|", table);
    assert_eq!(layers, found(r"(?m)^pub mod (\w+);", include_str!("../../src/lib.rs")));
    for (place, layer) in layers.iter().enumerate() {
        for (path, text) in sources(layer) {
            for imported in found(r"crate::(\w+)::", &text) {
                assert!(layers[..=place].contains(&imported), "{path} imports {imported}");
            }
            for book in SHELF.0.iter().filter(|_| *layer != "books") {
                assert!(!text.contains(&format!("{}::", book.rulebook().id.replace('-', "_"))), "{path} names a book");
            }
        }
    }
}

/// The modules of a book that each of its files imports. A `mod.rs` only lists the others, and is left out.
fn imports_within(book: &str) -> BTreeMap<String, BTreeSet<String>> {
    let folder = format!("books/{book}/");
    let module = |path: &str| path.trim_start_matches(&folder).trim_end_matches(".rs").replace('/', "::");
    let files = sources(&folder).into_iter().filter(|(path, _)| !path.ends_with("/mod.rs"));
    let modules: BTreeMap<_, _> = files.map(|(path, text)| (module(&path), text)).collect();
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for (from, text) in &modules {
        let parent = from.rsplit_once("::").map_or(String::new(), |(parent, _)| format!("{parent}::"));
        let text = text.replace(&format!("crate::books::{book}::"), "@").replace("super::", &format!("@{parent}"));
        let imported = imports.entry(from.clone()).or_default();
        for path in found(r"@([\w:]+(?:\{[^}]*)?)", &text) {
            let (stem, list) = path.split_once('{').unwrap_or((path, ""));
            for item in list.split(',').map(|item| format!("{stem}{}::", item.trim())) {
                imported.extend(modules.keys().filter(|to| item.starts_with(&format!("{to}::"))).cloned());
            }
        }
    }
    imports
}

#[test]
fn no_files_of_a_book_import_each_other_in_a_ring() {
    for book in SHELF.0 {
        let imports = imports_within(&book.rulebook().id.replace('-', "_"));
        assert!(imports["wording"].contains("events"), "the imports were not found");
        let modules: Vec<_> = imports.keys().collect();
        let mut rings = strongly_connected_components(&modules, |&module| &imports[module]);
        rings.retain(|ring| ring.len() > 1);
        assert!(rings.is_empty(), "{rings:?}");
    }
}

#[test]
fn the_architecture_names_only_files_and_types_that_exist() {
    let files = sources("");
    let code: String = files.iter().map(|(_, text)| text.as_str()).collect();
    let words: BTreeSet<_> = found(r"(\w+)", &code).into_iter().collect();
    for file in found(r"`([\w/]+\.rs)`", ARCHITECTURE).into_iter().filter(|file| !file.starts_with("tests/")) {
        assert!(files.iter().any(|(path, _)| path.ends_with(file)), "{file}");
    }
    for item in found(r"`((?:\w+::)*[A-Z]\w+(?:::\w+)*)`", ARCHITECTURE) {
        assert!(item.split("::").all(|word| words.contains(word)), "{item}");
    }
}

#[test]
fn no_loop_is_written_as_a_closure() {
    for (path, text) in sources("") {
        assert!(found(r"(into_iter\(\)\s*\.for_each)", &text).is_empty(), "{path}");
    }
}
