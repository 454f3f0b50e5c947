//! A campaign from the title screen, and what the result screen and the picker offer next.

use std::sync::atomic::Ordering;

use bevy_egui::egui::Key;
use serried::battle::Order;
use serried::battle::rules::points::Degree;
use serried::campaign::{Moment, Posting, War};
use serried::players::Player;
use serried::ui::campaign::Campaigning;
use serried::ui::grades::{Attainment, Grade, Grades};
use serried::ui::settings::Settings;
use serried::ui::storage::{AUTOSAVE, Folder, Medium};
use serried::ui::{Command, Intent, Launch, Play, Screen};

use super::rig::*;
use crate::campaigns::{THREE_FIELDS, regiment, won};

pub const RETREAT: [&str; 3] = ["Menu", "Sound the retreat", "Retreat"];
const TO_BATTLE: [&str; 3] = ["Muster your army", "To the briefing", "Begin the battle"];

impl Rig {
    pub fn war(&self) -> &War {
        &self.get::<Campaigning>().war
    }

    fn three_fields(size: [f32; 2], opponent: &str) -> Self {
        let mut rig = Self::open(Launch::Title, size, fresh_memory(), 1);
        rig.receive(THREE_FIELDS);
        rig.press(&[opponent, "Begin the campaign"]);
        rig
    }

    fn hurt(&mut self, unit: &str, hits: u8) {
        self.post(Command::Rule(Order::Set { unit: unit.into(), key: "hits".to_owned(), value: hits.into() }).into());
    }

    fn reloaded(&self) -> Self {
        let mut rig = self.another(Launch::Title);
        rig.press(&["Continue"]);
        rig
    }
}

#[test]
fn a_campaign_is_played_to_its_end_with_a_reload_between_any_two_steps() {
    for size in [DESKTOP, PHONE] {
        let mut rig = Rig::three_fields(size, "Idle").reloaded();
        rig.press(&TO_BATTLE);
        rig.hurt("r1", 8);
        let hash = rig.hash();
        let mut rig = rig.reloaded();
        assert_eq!((rig.screen(), rig.hash()), (Screen::Battle, hash));
        rig.press(&RETREAT);
        let mut rig = rig.reloaded();
        assert_eq!((rig.screen(), rig.mark("Fight on with the survivors")), (Screen::Result, None));
        assert!(rig.writing().contains("What it does to the armies"));
        rig.double_click("On with the campaign");
        let mut rig = rig.reloaded();
        assert_eq!((rig.war().battles().len(), regiment(rig.war(), "r1").left), (1, 11));
        rig.press(&["Muster your army", "Rebuild Redcoats", "Rebuild Redcoats less", "Duty of R2"]);
        let mut rig = rig.reloaded();
        rig.press(&TO_BATTLE);
        assert_eq!((rig.key_of("r1", "hits"), rig.key_of("r2", "hits")), (4.into(), serde_json::Value::Null));
        rig.press(&RETREAT[..2]);
        assert!(rig.writing().contains("It would also end the campaign"));
        rig.press(&["Retreat", "On with the campaign"]);
        let mut rig = rig.reloaded();
        assert!(rig.writing().contains("You have lost the campaign"));
        rig.press(&["Print the whole chronicle"]);
        assert!(rig.handed_out().contains("2. The Slope"));
        assert_eq!((rig.names(Folder::CAMPAIGNS).len(), rig.memory.read(AUTOSAVE).unwrap()), (1, None));
    }
}

#[test]
fn each_bundled_campaign_is_begun_from_the_title_screen_as_either_side() {
    for (title, side, players) in
        [("A Summer in Arms", 0, ["human", "normal"]), ("Five Shields", 1, ["normal", "human"])]
    {
        let mut rig = Rig::title();
        rig.press(&["Campaigns", title]);
        let name = rig.war().roll().sides[side].name.clone();
        rig.press(&[&name]);
        rig.double_click("Begin the campaign");
        assert_eq!((rig.war().players().names(), rig.names(Folder::CAMPAIGNS)), (players, vec![title.to_owned()]));
        for _ in 0..3 {
            rig.key(Key::Enter);
        }
        assert_eq!(rig.screen(), Screen::Battle);
    }
}

#[test]
fn a_club_enters_a_result_from_a_real_table_and_two_people_take_turns_in_camp() {
    let mut rig = Rig::three_fields([1280.0, 1000.0], "A person");
    rig.press(&["Muster Red", "Muster Blue", "To the briefing", "Enter a result", "Red", "Clear"]);
    rig.press(&["Redcoats less", "Redcoats less", "R2 foremost", "Redcoats foremost", "B1 broken", "B2 broken"]);
    for key in [Key::Enter, Key::Escape] {
        rig.key(key);
    }
    rig.press(&["Decisive", "Enter a decisive victory for Red", "Correct the result", "Clear"]);
    assert!(rig.war().battles().is_empty());
    rig.double_click("Enter a clear victory for Red");
    let war = rig.war();
    assert_eq!((war.battles().len(), war.battles()[0].result), (1, won("red", Degree::Clear)));
    assert_eq!([regiment(war, "r1").left, regiment(war, "b1").left, regiment(war, "b2").left], [14, 0, 5]);
    assert_eq!((war.honours("r1".into()).len(), war.honours("r2".into()).len()), (1, 0));

    assert_eq!(rig.mark("Take this road"), None);
    rig.press(&["Hill", "Take this road", "Muster Red", "Recruit Hired"]);
    assert!(rig.writing().contains("5 of 4 march: rest 1 more") && rig.mark("Muster Blue").is_none());
    rig.press(&["Duty of R4", "Muster Blue", "Advise me", "To the briefing", "Begin the battle"]);
    assert_eq!((rig.key_of("hired", "side"), rig.key_of("ally", "side")), ("red".into(), "blue".into()));
    assert_eq!(regiment(rig.war(), "b1").posting, Posting::Lost);
}

#[test]
fn a_past_battle_is_replayed_and_nothing_changes() {
    let mut rig = Rig::three_fields(DESKTOP, "Rush");
    rig.press(&TO_BATTLE);
    rig.press(&["End moves"]);
    rig.press(&RETREAT);
    let end = rig.hash();
    rig.press(&["On with the campaign"]);
    let stored = rig.store().back_up().0;
    rig.press(&["Battles", "Replay battle 1"]);
    assert_eq!((rig.hash(), rig.get::<Play>().review.is_some()), (end, true));
    rig.press(&["Menu", "To the campaign map"]);
    assert_eq!((rig.screen(), rig.war().battles().len()), (Screen::Campaign, 1));
    let texts =
        |backup: serried::files::backup::Backup| backup.files.into_iter().map(|file| file.text).collect::<Vec<_>>();
    assert_eq!(texts(rig.store().back_up().0), texts(stored));
}

#[test]
fn a_campaigns_battle_and_an_ordinary_one_never_take_each_others_place() {
    let mut rig = Rig::three_fields(DESKTOP, "Idle");
    rig.press(&TO_BATTLE);
    rig.advance("r1", 3.0);
    let in_the_campaign = rig.hash();
    rig.press(&["Menu", "Title screen", "First battle", "Begin the battle"]);
    rig.advance("greycoats", 3.0);
    let ordinary = rig.hash();
    rig.press(&["Menu", "Title screen", "Campaigns", "Open", "Go on with the battle"]);
    assert_eq!(rig.hash(), in_the_campaign);
    rig.post(Intent::Load { key: AUTOSAVE.to_owned(), replay: false });
    assert_eq!(rig.hash(), ordinary);
}

#[test]
fn two_tabs_that_change_one_campaign_both_keep_theirs() {
    let mut first = Rig::three_fields(DESKTOP, "Idle");
    let mut second = first.reloaded();
    first.press(&TO_BATTLE);
    second.press(&["Muster your army", "Duty of R2"]);
    assert!(second.notice().contains("goes on as “Three Fields 2”"), "{}", second.notice());
    first.advance("r1", 3.0);
    second.press(&["OK", "Duty of R3"]);
    let moment = |name| {
        let text = first.memory.read(&Folder::CAMPAIGNS.key(name)).unwrap().unwrap();
        War::read(serried::books::SHELF, name, &text).unwrap().moment()
    };
    assert_eq!(["Three Fields", "Three Fields 2"].map(moment), [Moment::Battle, Moment::Camp]);
    assert_eq!(first.names(Folder::CAMPAIGNS).len(), 2);
}

#[test]
fn a_campaign_moves_in_a_backup_or_as_a_file_even_when_storage_is_full() {
    let mut rig = Rig::three_fields(DESKTOP, "Idle");
    rig.memory.is_full.store(true, Ordering::Relaxed);
    rig.press(&["Muster your army", "Duty of R2", "OK", "Save it as a file"]);
    let file = rig.handed_out();
    rig.press(&["Leave", "Five Shields"]);
    assert_eq!(rig.war().roll().title, "Three Fields");
    rig.press(&["OK", "Leave", "Back", "Saved battles", "Back up everything"]);

    let mut elsewhere = Rig::title();
    elsewhere.receive(&rig.handed_out());
    assert_eq!(elsewhere.names(Folder::CAMPAIGNS), ["Three Fields", "Three Fields 2"]);
    elsewhere.receive(&file);
    assert_eq!((elsewhere.war().orders(0), elsewhere.names(Folder::CAMPAIGNS).len()), (rig.war().orders(0), 2));
}

#[test]
fn a_damaged_campaign_says_why_and_stays_stored() {
    let mut rig = Rig::title();
    rig.memory.write("campaigns/Torn.json", "{\"serried-campaign\": 1, \"camp", 0).unwrap();
    rig.press(&["Campaigns", "Open"]);
    assert!(rig.notice().contains("cut off"), "{}", rig.notice());
    assert_eq!((rig.screen(), rig.names(Folder::CAMPAIGNS).len()), (Screen::Campaigns, 1));
}

#[test]
fn the_survivors_fight_on_under_the_same_players() {
    let mut rig = Rig::level("first-battle", "idle,human");
    rig.hurt("greycoats", 6);
    rig.press(&RETREAT);
    rig.press(&["Fight on with the survivors", "Begin the battle"]);
    assert_eq!((rig.key_of("greycoats", "hits"), rig.get::<Play>().players().names()), (3.into(), ["idle", "human"]));
    assert!(rig.game().level().briefing.starts_with("The survivors of First Battle"));
}

#[test]
fn the_picker_shows_the_best_result_and_suggests_the_next_battle() {
    let mut rig = Rig::level("first-battle", "human,normal");
    rig.press(&RETREAT);
    rig.press(&["Another battle"]);
    assert!(rig.writing().contains("Lost to Normal"));
    rig.press(&["Play the next", "Begin the battle"]);
    assert_eq!(
        (rig.game().level().title.as_str(), rig.get::<Play>().players().names()),
        ("First Battle", ["human", "easy"])
    );

    rig.change_settings(|settings| {
        settings.won.extend(["first-battle", "pitched-battle"].map(String::from));
        settings.best.note("first-battle", Grade { result: Attainment::Won(Degree::Clear), opponent: Player::HARD });
    });
    rig.press(&RETREAT);
    let mut rig = rig.another(Launch::Title);
    rig.press(&["Play"]);
    assert!(rig.writing().contains("★★ Clear win against Hard") && !rig.writing().contains("Next: First Battle"));
    assert_eq!(rig.get::<Settings>().best.of("first-battle").unwrap().opponent, Player::HARD);
    rig.press(&["Play the campaign"]);
    assert_eq!(rig.war().roll().title, "A Summer in Arms");
}

#[test]
fn any_win_outranks_a_loss_and_then_the_opponent_counts_before_the_degree() {
    let ascending = [
        (Attainment::Lost, Player::HARD),
        (Attainment::Drawn, Player::Easy),
        (Attainment::Won(Degree::Decisive), Player::Idle),
        (Attainment::Won(Degree::Decisive), Player::Easy),
        (Attainment::Won(Degree::Marginal), Player::NORMAL),
        (Attainment::Won(Degree::Clear), Player::NORMAL),
        (Attainment::Won(Degree::Marginal), Player::HARD),
    ];
    let grades = ascending.map(|(result, opponent)| Grade { result, opponent });
    for &[worse, better] in grades.array_windows() {
        let mut best = Grades::default();
        for grade in [worse, better, worse] {
            best.note("ford", grade);
        }
        assert_eq!(best.of("ford"), Some(better));
    }
    let mut best = Grades::default();
    best.note("ford", grades[6]);
    best.note("hill", grades[5]);
    let suggestion = best.suggest(&[("ford", true), ("hill", true)]).unwrap();
    assert_eq!((suggestion.place, suggestion.opponent), (1, Player::HARD));
}
