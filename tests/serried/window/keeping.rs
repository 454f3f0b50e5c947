//! Nothing that a person made or played is lost.

use std::sync::atomic::Ordering;

use bevy_egui::egui::Key;
use serried::files::backup::Backup;
use serried::ui::settings::Settings;
use serried::ui::storage::{AUTOSAVE, Folder, Medium, Store};
use serried::ui::{Intent, Launch, Screen};

use super::rig::*;
use crate::harness::*;

const ASIDE: &str = "Unfinished in turn 1, First Battle";

fn played(length: f64) -> Rig {
    let mut rig = Rig::level("first-battle", "human,human");
    rig.advance("greycoats", length);
    rig
}

fn begin_another(rig: &mut Rig) {
    rig.press(&["Menu", "Title screen", "First battle", "Begin the battle"]);
}

/// The hash of each battle in a folder.
fn hashes(rig: &Rig, folder: Folder) -> Vec<String> {
    let store = rig.store();
    let read = |key: &str| serried::books::SHELF.record(key, &store.read(key).unwrap().unwrap()).unwrap();
    rig.names(folder).iter().map(|name| read(&folder.key(name)).game.state().hash()).collect()
}

fn save_as(rig: &mut Rig, name: &str) {
    rig.press(&["Save"]);
    rig.write(name);
    rig.key(Key::Enter);
}

#[test]
fn each_battle_that_is_left_for_another_is_kept_but_an_untouched_one_is_not() {
    let mut rig = played(3.0);
    let first = rig.hash();
    begin_another(&mut rig);
    assert_eq!(rig.notice(), format!("“{ASIDE}” is kept under Saved battles."));
    rig.advance("greycoats", 5.0);
    let second = rig.hash();
    begin_another(&mut rig);
    begin_another(&mut rig);
    assert_eq!(hashes(&rig, Folder::ASIDE), [first, second]);
}

#[test]
fn loading_a_save_keeps_the_battle_in_hand_and_is_what_continue_brings_back() {
    let mut rig = played(3.0);
    save_as(&mut rig, "Ford");
    let saved = rig.hash();
    rig.advance("ironsides", 5.0);
    let later = rig.hash();
    rig.post(Intent::Load { key: Folder::SAVES.key("Ford"), replay: false });
    assert_eq!((rig.hash(), hashes(&rig, Folder::ASIDE)), (saved.clone(), vec![later.clone()]));

    let mut rig = rig.another(Launch::Title);
    rig.press(&["Continue"]);
    assert_eq!(rig.hash(), saved);
    rig.post(Intent::Load { key: Folder::ASIDE.key(ASIDE), replay: false });
    assert_eq!((rig.hash(), rig.names(Folder::ASIDE).len()), (later, 0), "it is the autosave again");
    assert_eq!(hashes(&rig, Folder::SAVES), [saved]);
}

#[test]
fn two_tabs_that_take_turns_keep_one_copy_of_each_battle() {
    let mut one = played(3.0);
    let mut two = one.another(launch_level("first-battle", "human,human", 9));
    for unit in ["ironsides", "forlorn"] {
        two.advance(unit, 2.0);
        assert_eq!(hashes(&two, Folder::ASIDE), [one.hash()]);
        one.advance(unit, 4.0);
        assert_eq!(hashes(&one, Folder::ASIDE), [two.hash()]);
    }
}

#[test]
fn only_the_last_five_finished_battles_are_kept() {
    let mut rig = Rig::title();
    for seed in 0..8 {
        let game = play_out(&bundled("first-battle"), "rush,rush", seed, |_| {});
        rig.receive(&serried::files::Record::write(&game, ["rush"; 2]));
    }
    assert_eq!(rig.names(Folder::ASIDE).len(), 5);
}

#[test]
fn one_tab_keeps_anothers_stars_and_choices() {
    let mut one = Rig::title();
    let mut two = one.another(Launch::Title);
    let mut starred = one.get::<Settings>().clone();
    starred.won.insert("raw-levy".to_owned());
    starred.interface_size = 0.85;
    one.post(Intent::Settle(starred));
    two.press(&["Settings", "Hidden"]);
    let settings = one.another(Launch::Title).get::<Settings>().clone();
    assert_eq!((settings.won.len(), settings.interface_size, settings.hints), (1, 0.85, false));
}

#[test]
fn with_storage_full_a_battle_is_not_left_unasked_and_is_stored_once_there_is_room() {
    let mut rig = played(3.0);
    save_as(&mut rig, "Ford");
    rig.memory.is_full.store(true, Ordering::Relaxed);
    rig.advance("ironsides", 5.0);
    let hash = rig.hash();
    assert!(rig.notice().contains("storage is full"));
    begin_another(&mut rig);
    assert_eq!((rig.dialog(), rig.hash()), (Some("unsaved"), hash.clone()));
    rig.press(&["Save it as a file"]);
    assert_eq!(serried::books::SHELF.record("file", &rig.handed_out()).unwrap().game.state().hash(), hash);

    rig.press(&["Make room", "Delete"]);
    rig.memory.is_full.store(false, Ordering::Relaxed);
    rig.press(&["Delete for good"]);
    let mut rig = rig.another(Launch::Title);
    rig.press(&["Continue"]);
    assert_eq!(rig.hash(), hash);
}

#[test]
fn a_name_that_differs_only_in_case_asks_before_it_replaces() {
    let mut rig = played(3.0);
    save_as(&mut rig, "Ford");
    rig.advance("ironsides", 5.0);
    save_as(&mut rig, "ford");
    assert!(rig.dialog() == Some("save") && rig.writing().contains("“Ford” is saved already."));
    rig.press(&["Replace it"]);
    assert_eq!((rig.names(Folder::SAVES), hashes(&rig, Folder::SAVES)), (vec!["Ford".to_owned()], vec![rig.hash()]));
}

#[test]
fn a_save_is_announced_by_the_name_that_it_is_listed_under() {
    let mut rig = played(3.0);
    save_as(&mut rig, "Edge: 1/2");
    assert_eq!((rig.notice(), rig.names(Folder::SAVES)), ("Saved as “Edge- 1-2”.", vec!["Edge- 1-2".to_owned()]));
}

#[test]
fn a_save_shows_its_whole_name_and_its_date_on_a_phone() {
    let memory = fresh_memory();
    let name = "The second afternoon at the Wend, before lunch";
    memory.write(&Folder::SAVES.key(name), "{}", 1_000_000_000 + 43_200).unwrap();
    let mut rig = Rig::open(Launch::Title, PHONE, memory, 1);
    rig.press(&["Saved battles"]);
    assert!(rig.writing().contains(name) && rig.writing().contains(" Sep 2001, "), "{}", rig.writing());
}

#[test]
fn a_damaged_autosave_is_explained_and_kept() {
    let memory = fresh_memory();
    memory.write(AUTOSAVE, "{\"format\": 1, \"se", 0).unwrap();
    let mut rig = Rig::open(Launch::Title, DESKTOP, memory, 1);
    rig.press(&["Continue"]);
    assert!(rig.notice().starts_with("The last battle's autosave is damaged") && rig.notice().contains("cut off"));
    assert_eq!((rig.names(Folder::ASIDE), rig.mark("Continue")), (vec!["Damaged autosave".to_owned()], None));
}

#[test]
fn captions_outlast_their_dialog_and_a_lesson_can_be_exported_and_deleted() {
    let mut rig = played(3.0);
    rig.press(&["Menu", "Save as a lesson", "Caption 2"]);
    rig.write("The foot go forward.");
    let mut rig = rig.another(Launch::Title);
    rig.press(&["Continue", "Menu", "Save as a lesson", "Save it", "Menu", "Title screen"]);
    let mut rig = Rig::open(Launch::Club, [1280.0, 1400.0], rig.memory.clone(), 1);
    rig.press(&["File"]);
    assert!(rig.handed_out().contains("caption = \"The foot go forward.\""));
    rig.press(&["Delete", "Delete for good"]);
    assert_eq!((rig.names(Folder::LESSONS).len(), rig.mark("Delete")), (0, None));
}

#[test]
fn a_backup_restores_everything_and_writes_over_nothing() {
    let mut home = played(3.0);
    save_as(&mut home, "Ford");
    home.advance("ironsides", 5.0);
    home.press(&[
        "Menu",
        "Save as a lesson",
        "Save it",
        "Menu",
        "Edit this level",
        "Back",
        "Saved battles",
        "Back up everything",
    ]);
    let backup = home.handed_out();
    assert_eq!(Backup::read("backup", &backup).unwrap().files.len(), 5);

    let mut away = Rig::title();
    away.receive(&backup);
    assert_eq!(away.memory.keys(""), home.memory.keys(""));
    away.press(&["Continue"]);
    assert_eq!(away.hash(), home.hash());

    let mut newer = played(6.0);
    save_as(&mut newer, "ford");
    let before = newer.memory.files.lock().unwrap().clone();
    newer.receive(&backup);
    assert!(newer.notice().starts_with("Restored 4 files. For 2, different work"), "{}", newer.notice());
    assert_eq!(newer.names(Folder::SAVES), ["Ford 2", "ford"]);
    assert!(
        before
            .iter()
            .all(|(key, (text, _))| key == "settings.json" || newer.memory.read(key).unwrap().as_ref() == Some(text))
    );
    newer.receive(&backup);
    assert_eq!((newer.notice(), newer.screen()), ("Restored 0 files. Here already: 5.", Screen::Battle));
}

#[test]
fn a_backup_of_format_1_restores_into_a_folder_and_nowhere_outside_it() {
    let sample = include_str!("../../samples/format-1/backup.json");
    let folder = tempfile::TempDir::new().unwrap();
    let store = Store::at(folder.path().join("home"));
    let backup = Backup::read("sample", sample).unwrap();
    assert_eq!(store.restore(&backup), "Restored 4 files.");
    let (again, unreadable) = store.back_up();
    assert!(unreadable.is_empty() && backup.files[1..].iter().all(|file| again.files.contains(file)));
    assert_eq!(
        crate::cli::Folder::with(sample).run("check level.toml", "").out,
        "level.toml: sound; a backup of 4 files\n"
    );

    let hostile = sample.replace("saves/Ford", "saves/../../Ford").replace("\"editor.toml\"", "\"../editor.toml\"");
    let store = Store::at(folder.path().join("other"));
    assert!(store.restore(&Backup::read("sample", &hostile).unwrap()).contains("Not restored: 1."));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}
