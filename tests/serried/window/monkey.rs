//! Seeded random hands on the whole window. Nothing may panic, no screen may be a dead end, and no battle may be lost.
//!
//! `SERRIED_MONKEY` is how many actions to take in all.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Key, Modifiers, Pos2, TouchPhase, vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serried::books::SHELF;
use serried::campaign::War;
use serried::files::Record;
use serried::files::bundle::LEVELS;
use serried::ui::campaign::Episode;
use serried::ui::storage::{AUTOSAVE, Folder, Medium};
use serried::ui::{Intent, Launch, Play, Projector, Screen};
use serried::view::{Lens, Scene};

use super::rig::*;
use crate::harness::{bundled, play_out};

/// The actions of one visit, which starts with empty storage.
const A_VISIT: usize = 125;
const STARTS: usize = SHELF.0.len() + WAYS_IN.len() + 1;
const KEYS: &str = "Enter Enter Escape Space Backspace Delete Tab PageUp PageDown Left Right Up Down A B C D E F G H I K L M N O Q S T U W X Y 0 1 2 5";
/// The buttons that lead from the title screen to each of the others.
const WAYS_IN: [&[&str]; 10] = [
    &["Play"],
    &["Quick battle"],
    &["Club night"],
    &["Club night", "The Pike Wall"],
    &["Drill ground"],
    &["Lab", "100"],
    &["Editor"],
    &["First battle"],
    &["Campaigns", "A Summer in Arms", "Begin the campaign", "Army"],
    &["Campaigns", "A Summer in Arms", "Begin the campaign", "Muster your army", "To the briefing"],
];
/// The buttons that lead back, in the order to try them.
const WAYS_OUT: [&str; 8] = [
    "Title screen",
    "On with the campaign",
    "Close",
    "End the show",
    "Back to the charts",
    "Menu",
    "Back",
    "The troops",
];

struct Monkey {
    rig: Rig,
    rng: Xoshiro256PlusPlus,
    /// The seed and the record of the battle in hand, if it is worth keeping.
    in_hand: Option<(u64, String)>,
    seen: BTreeSet<String>,
}

impl Monkey {
    fn new(visit: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(visit);
        let size = [DESKTOP, PHONE, [1024.0, 768.0]][visit as usize / STARTS % 3];
        let memory = fresh_memory();
        if rng.random_bool(0.2) {
            memory.write("settings.json", r#"{"format": 1, "speed": 2}"#, 0).unwrap();
        }
        // Each book, each way in from the title screen, and a result.
        let turn = visit as usize % STARTS;
        let launch = SHELF.0.get(turn).map_or(Launch::Title, |book| {
            let names = LEVELS.iter().map(|&(name, _)| name);
            let names: Vec<_> = names.filter(|name| bundled(name).book.rulebook().id == book.rulebook().id).collect();
            let players = ["human,rush", "human,human", "easy,human"].choose(&mut rng).unwrap();
            launch_level(names.choose(&mut rng).unwrap(), players, visit)
        });
        let mut rig = Rig::open(launch, size, memory, visit);
        rig.uses_touch |= rng.random_bool(0.3);
        match turn.checked_sub(SHELF.0.len()).map(|index| WAYS_IN.get(index)) {
            Some(Some(way_in)) => rig.press(way_in),
            Some(None) => {
                rig.receive(&Record::write(&play_out(&bundled("raw-levy"), "rush,rush", visit, |_| {}), ["human"; 2]))
            }
            None => {}
        }
        Self { rig, rng, in_hand: None, seen: BTreeSet::new() }
    }

    fn anywhere(&mut self) -> Pos2 {
        self.rig.context().viewport_rect().lerp_inside(vec2(self.rng.random(), self.rng.random()))
    }

    /// A widget, a unit, or anywhere at all.
    fn somewhere(&mut self) -> Pos2 {
        let mut marks = self.rig.marks();
        // These are the player's own choice to lose something, or to leave.
        marks.retain(|(name, _)| !["Quit", "Delete for good", "Replace it"].contains(&name.as_str()));
        let widget = marks.choose(&mut self.rng).map(|&(_, at)| at);
        let world = self.rig.app.world();
        let units = world.get_resource::<Scene>().into_iter().flat_map(Scene::on_table);
        let units: Vec<_> = units.map(|(_, pose)| world.resource::<Lens>().pos(pose.at)).collect();
        let unit = units.choose(&mut self.rng).copied();
        let chosen = match self.rng.random_range(0..10) {
            0..6 => widget,
            6..9 => unit,
            _ => None,
        };
        chosen.unwrap_or_else(|| self.anywhere())
    }

    fn wait(&mut self, most: usize) {
        (0..most).take_while(|_| self.rig.frame(Vec::new())).for_each(drop);
    }

    fn act(&mut self) {
        let at = self.somewhere();
        let to = if self.rng.random() {
            at + vec2(self.rng.random_range(-90.0..90.0), self.rng.random_range(-90.0..90.0))
        } else {
            self.somewhere()
        };
        let key = Key::from_name(KEYS.split(' ').collect::<Vec<_>>().choose(&mut self.rng).unwrap()).unwrap();
        match self.rng.random_range(0..100) {
            0..45 => self.rig.tap(at),
            45..53 => {
                for _ in 0..2 {
                    self.rig.tap(at);
                }
            }
            53..70 => {
                self.rig.carry(at, to);
                self.rig.pointer(TouchPhase::End, to);
            }
            70..74 => {
                self.rig.carry(at, to);
                self.rig.pointer(TouchPhase::Cancel, to);
            }
            74..77 if self.rig.uses_touch => {
                self.rig.carry(at, to);
                for (phase, finger) in
                    [(TouchPhase::Start, at), (TouchPhase::Move, at + vec2(70.0, 30.0)), (TouchPhase::End, at)]
                {
                    self.rig.second_finger(phase, finger);
                }
                self.rig.pointer(TouchPhase::End, to);
            }
            74..93 => {
                for pressed in [true, false] {
                    self.rig.key_event(key, pressed, Modifiers::NONE);
                }
            }
            93..96 => {
                let key = *[Key::Z, Key::Y].choose(&mut self.rng).unwrap();
                for pressed in [true, false] {
                    self.rig.key_event(key, pressed, Modifiers::COMMAND);
                }
            }
            96..99 => {
                _ = self.rig.frame(vec![egui::Event::Text(
                    ["7", "é ", "../", ", -1"].choose(&mut self.rng).unwrap().to_string(),
                )])
            }
            _ => self.reload(),
        }
        let patience = self.rng.random_range(1..6);
        self.wait(patience);
    }

    /// Continue must bring back the very position at which a person had to decide.
    fn reload(&mut self) {
        self.wait(3);
        self.keep_watch();
        let play = self.rig.app.world().get_resource::<Play>().filter(|play| play.awaits_order());
        let hash_if = |episode| play.filter(|play| play.episode == episode).map(|play| play.game().state().hash());
        let (decided, in_a_campaign) = (hash_if(None), hash_if(Some(Episode::Present)));
        let uses_touch = self.rig.uses_touch;
        self.rig = self.rig.another(Launch::Title);
        self.rig.uses_touch = uses_touch;
        if let Some(hash) = decided {
            let record = SHELF.record(AUTOSAVE, &self.rig.memory.read(AUTOSAVE).unwrap().unwrap()).unwrap();
            assert_eq!(record.game.state().hash(), hash);
        }
        if let Some(hash) = in_a_campaign {
            let store = self.rig.store();
            let read = |key: &str| War::read(SHELF, key, &store.read(key).unwrap().unwrap()).unwrap();
            let mut battles = store.list(Folder::CAMPAIGNS).into_iter().filter_map(|it| read(&it.key).battle().ok());
            assert!(battles.any(|record| record.game.state().hash() == hash), "a campaign's battle was lost");
        }
        if self.rig.memory.read(AUTOSAVE).unwrap().is_some() && self.rng.random_bool(0.8) {
            self.rig.post(Intent::Load { key: AUTOSAVE.to_owned(), replay: false });
            assert_eq!(self.rig.notice(), "");
        }
    }

    /// When the autosave turns to another battle, the last must be stored somewhere else.
    fn keep_watch(&mut self) {
        self.seen.insert(format!("{:?}", self.rig.screen()));
        let Some(play) = self.rig.app.world().get_resource::<Play>().filter(|play| play.episode.is_none()) else {
            return;
        };
        self.seen.insert(play.game().level().book.rulebook().id.clone());
        let text = self.rig.memory.read(AUTOSAVE).unwrap().unwrap();
        let is_worth_keeping = !play.notes.is_spare && play.game().state().winner.is_none();
        let earlier = std::mem::replace(&mut self.in_hand, is_worth_keeping.then(|| (play.game().seed(), text)));
        let Some((seed, earlier)) = earlier.filter(|&(seed, _)| seed != play.game().seed()) else { return };
        let store = self.rig.store();
        let kept = [Folder::ASIDE, Folder::SAVES].into_iter().flat_map(|folder| store.list(folder));
        let steps = |text: &str| {
            SHELF.record("kept", text).map(|record| (record.game.seed(), record.game.steps().len())).unwrap()
        };
        let least = steps(&earlier).1;
        let mut kept = kept.map(|entry| steps(&store.read(&entry.key).unwrap().unwrap()));
        assert!(kept.any(|(kept_seed, steps)| kept_seed == seed && steps >= least), "a battle was lost");
    }

    fn press_one_of(&mut self, names: &[&str]) -> bool {
        let Some(at) = names.iter().find_map(|name| self.rig.mark(name)) else { return false };
        self.rig.tap(at);
        for _ in 0..6 {
            self.rig.frame(Vec::new());
        }
        self.keep_watch();
        true
    }

    /// A battle that waits for a person must show something that takes it on.
    fn check_the_battle_can_go_on(&mut self) {
        const ONWARD: [&str; 9] = [
            "End ",
            "Begin the round",
            "Battle Formation",
            "Skip ahead",
            "Cancel",
            "Back to the",
            "Result",
            "Done",
            "Yes",
        ];
        if self.rig.screen() == Screen::Battle && self.rig.dialog().is_none() {
            let is_throwing = self.rig.game().battle().pending().is_some() || self.rig.get::<Play>().is_umpired;
            let shows_a_way = |rig: &mut Rig| {
                rig.frame(Vec::new());
                rig.marks().iter().any(|(name, _)| ONWARD.iter().any(|start| name.starts_with(start)))
            };
            // A panel whose contents have grown takes a frame to catch up.
            assert!(is_throwing || (0..3).any(|_| shows_a_way(&mut self.rig)), "{:?}", self.rig.marks());
        }
    }

    fn find_the_way_out(&mut self) {
        for _ in 0..30 {
            for _ in 0..6 {
                self.rig.frame(Vec::new());
            }
            self.check_the_battle_can_go_on();
            if self.rig.screen() == Screen::Title && self.rig.dialog().is_none() {
                return;
            }
            let ways =
                if self.rig.dialog().is_some_and(|dialog| dialog != "menu") { &["Close"][..] } else { &WAYS_OUT };
            if !self.press_one_of(&["OK"]) && !self.press_one_of(ways) {
                self.rig.key(Key::Escape);
            }
        }
        panic!("no way out of {:?}: {:?}", self.rig.screen(), self.rig.marks());
    }
}

#[test]
fn a_monkey_finds_no_panic_no_dead_end_and_no_lost_battle() {
    let actions = std::env::var("SERRIED_MONKEY").map_or(3500, |actions| actions.parse().unwrap());
    let visit = |visit: usize| {
        let outcome = std::panic::catch_unwind(|| {
            let mut monkey = Monkey::new(visit as u64);
            for _ in 0..A_VISIT {
                monkey.act();
                monkey.keep_watch();
            }
            monkey.find_the_way_out();
            monkey.seen
        });
        outcome.map_err(|_| visit)
    };
    let outcomes: Vec<_> = (0..actions / A_VISIT).into_par_iter().map(visit).collect();
    let failed: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    assert!(failed.is_empty(), "visits {failed:?} failed");
    let seen: BTreeSet<_> = outcomes.into_iter().flatten().flatten().collect();
    let screens =
        ["Title", "Picker", "Briefing", "Battle", "Result", "Drill", "Lab", "Quick", "Editor", "Club", "Show"];
    let wanted = SHELF.0.iter().map(|book| book.rulebook().id.as_str()).chain(screens);
    assert_eq!(wanted.filter(|&name| !seen.contains(name)).collect::<Vec<_>>(), [""; 0]);
}
