//! A real battle: made in the editor, briefed, followed on the top bar, and set beside its history.

use bevy_egui::egui;
use serde_json::json;
use serried::battle::{Goal, Level, Order, Status, Victory, brief};
use serried::books::SHELF;
use serried::ui::editor::Editor;
use serried::ui::{Intent, Launch, Projector, Screen, theme};
use serried::view::Lens;
use serried::workshop::{Army, Wish};

use super::rig::*;
use crate::harness::*;

const SAMPLE: &str = include_str!("../../samples/format-1/real-battle.toml");
/// Tall enough that no page need be scrolled.
const TALL: [f32; 2] = [1300.0, 1280.0];

fn editor() -> Rig {
    let ground = "[[terrain]]\nkind = 'hill'\npoints = [[12, 2], [24, 2], [24, 10], [12, 10]]";
    let text = level_text("", &["r cavalry 18 6 0", "r2 cavalry 30 5 0", "b infantry 18 30 180"], ground);
    Rig::open(Launch::Editor(Some((SHELF.level("test", &text).unwrap().into(), None))), TALL, fresh_memory(), 1)
}

#[track_caller]
fn finished(rig: &Rig) -> &Level {
    assert_eq!(rig.notice(), "");
    rig.get::<Editor>().finished.as_ref().unwrap()
}

fn retype(rig: &mut Rig, field: &str, text: &str) {
    rig.clear(field);
    rig.write(text);
}

#[test]
fn guns_of_ones_own_a_hedge_two_objectives_and_a_break_point_are_made_by_clicks() {
    let mut rig = editor();
    rig.press(&["Rules", "New troops"]);
    retype(&mut rig, "What it is called", "Great Guns");
    rig.press(&["Modelled on", "Like artillery", "Add it", "Drawn as", "Drawn as heavy gun"]);
    retype(&mut rig, "Range", "48");
    rig.press(&["Units", "Great guns"]);
    rig.click(rig.spot(6.0, 4.0));
    rig.press(&["Ground", "Hedge"]);
    rig.click(rig.spot(10.0, 28.0));
    rig.click(rig.spot(26.0, 28.0));
    rig.press(&["Finish", "Sides", "Break point", "Breaks at 50% lost"]);
    rig.press(&["Terms", "Victory", "Points for objectives", "Needed to win", "Add an objective", "Points more"]);
    let level = finished(&rig);
    assert_eq!(
        brief::lists(level).into_iter().flat_map(|(_, lines)| lines).collect::<Vec<_>>(),
        [
            "Either side: Hold Hill 1 (3 points, required)",
            "Either side: Destroy enemy units (2 points each)",
            "Great guns: like artillery, but range 48″"
        ]
    );
    assert_eq!((level.sides[0].break_point, &level.units[3].keys["type"]), (Some(50), &json!("great-guns")));
    assert_eq!((level.rows[0].figure.as_str(), level.table.features[1].kind.is_obstacle()), ("heavy-gun", true));
}

#[test]
fn an_objective_goes_through_every_kind_and_goes_when_the_victory_changes() {
    let mut rig = editor();
    rig.press(&["Terms", "Victory", "Points for objectives", "Objective", "Get units off the table"]);
    rig.press(&["Way out", "By the east edge", "Units", "Only R2 (Red)"]);
    assert_eq!(brief::objectives(finished(&rig)), ["Red: Get R2 off the east edge (3 points)"]);
    rig.press(&["Objective", "Have no enemy in a place", "Scored by", "Only Blue scores it"]);
    assert_eq!(finished(&rig).objectives[0].goal, Goal::Clear("Hill 1".to_owned()));
    rig.press(&["Victory", "Survive"]);
    assert!(matches!(finished(&rig).victory, Victory::Survive { .. }) && finished(&rig).objectives.is_empty());
}

#[test]
fn a_unit_is_held_back_tethered_and_given_edges_and_a_command_is_given_a_general() {
    let mut rig = editor();
    rig.press(&[
        "r",
        "Held back",
        "Until turn more",
        "Or a foe within more",
        "Tether",
        "Stays near Hill 1",
        "Within more",
    ]);
    rig.press(&["r2", "In reserve", "Edge", "West", "Or north", "Returns if lost"]);
    rig.press(&[
        "Sides",
        "Units moved a turn more",
        "Commands",
        "Add a command",
        "r",
        "Done",
        "General",
        "General with R",
    ]);
    rig.press(&["The command's break point", "Quits at 60% lost", "Plan", "The computer's plan: hold"]);
    assert_eq!(
        brief::lists(finished(&rig)).into_iter().flat_map(|(_, lines)| lines).collect::<Vec<_>>(),
        [
            "Command 1 (Red): its general is with R; it quits at 60% lost",
            "Red: may move only 1 unit a turn",
            "R (Red): may not move until turn 4, an enemy within 1″ or an attack",
            "R (Red): must stay within 1″ of Hill 1",
            "R2 (Red): from the north or west on turn 2, and again whenever destroyed",
        ]
    );
}

#[test]
fn the_other_side_can_move_first_and_each_keeps_its_colours() {
    let mut rig = editor();
    let dress = |level: &Level| level.sides.each_ref().map(|side| (side.id, side.colour, side.flag));
    let [first, second] = dress(finished(&rig));
    rig.press(&["Sides", "Moves second"]);
    assert_eq!(dress(finished(&rig)), [second, first]);
    rig.press(&["Briefing", "Back", "Undo"]);
    assert_eq!(dress(finished(&rig)), [first, second]);
}

#[test]
fn a_unit_that_lines_a_hedge_says_so_in_the_editor_and_in_battle_and_playing_adds_nothing_to_undo() {
    let mut rig = editor();
    rig.press(&["Ground", "Hedge"]);
    rig.click(rig.spot(25.0, 6.5));
    rig.click(rig.spot(35.0, 6.5));
    rig.press(&["Finish", "r"]);
    assert!(!rig.writing().contains("It lines"));
    rig.press(&["r2"]);
    assert!(rig.writing().contains("It lines the hedge"));
    rig.press(&["Play it", "r2"]);
    assert!(rig.writing().contains("It lines the hedge"));
    rig.press(&["Menu", "Edit this level", "Undo"]);
    assert_eq!(finished(&rig).table.features.len(), 1);
}

#[test]
fn the_editor_writes_hints_variants_and_history() {
    let mut rig = editor();
    rig.press(&[
        "Terms",
        "Hints",
        "Add a hint",
        "On turn more",
        "Whose hint",
        "For Blue",
        "Order",
        "When a unit can charge",
    ]);
    retype(&mut rig, "What it says", "Charge now.");
    rig.press(&["History"]);
    retype(&mut rig, "What really happened", "It rained.");
    rig.press(&["Who won", "Blue won"]);
    retype(&mut rig, "Sources", "A diary");
    rig.press(&["Rules", "Variants", "Add a variant", "What changes", "Hits to eliminate", "Value more"]);
    rig.press(&["Whose", "R2", "What changes", "Type", "Value more"]);
    let level = finished(&rig);
    let hint = &level.hints[0];
    assert_eq!((hint.text.as_str(), hint.turn, hint.side), ("Charge now.", Some(1), Some("blue".into())));
    assert_eq!(level.history.as_ref().unwrap().sources, ["A diary"]);
    assert_eq!(json!(level.variants[0].set), json!({"house-rules.hits-to-eliminate": 16, "r2.type": "dragoons"}));
    rig.press(&["Drop r2.type", "Remove"]);
    assert!(finished(&rig).variants.is_empty());
}

#[test]
fn the_top_bar_shows_how_near_each_army_is_to_breaking_and_the_score_even_on_a_phone() {
    for (size, score) in [(DESKTOP, "5 points"), (PHONE, "5 pts")] {
        let mut t = Table::of(&SAMPLE.replace("side = \"king\"\nrequired = true", ""));
        t.give(Order::Set { unit: "foot".into(), key: "status".to_owned(), value: "eliminated".into() });
        t.give(Order::Set { unit: "guns".into(), key: "status".to_owned(), value: "eliminated".into() });
        let mut rig = Rig::open(launch(t, "human,human"), size, fresh_memory(), 1);
        for words in ["1 unit from breaking", "3 units from breaking", score, "3 more units may move"] {
            assert!(rig.place_of(words).is_some(), "{words}: {}", rig.writing());
        }
        rig.press(&["How it stands"]);
        assert!(rig.dialog() == Some("standing") && rig.writing().contains("Rupert's Wing"));
    }
}

#[test]
fn a_sides_own_briefing_is_shown_to_it_alone() {
    let mut rig = Rig::title();
    rig.post(Intent::Brief(SHELF.level("test", SAMPLE).unwrap().into()));
    assert!(rig.writing().contains("before dusk"));
    rig.press(&["Parliament (blue)"]);
    assert!(!rig.writing().contains("before dusk"));
    rig.press(&["Begin the battle", "Menu", "Briefing"]);
    assert!(rig.writing().contains("How to win") && !rig.writing().contains("before dusk"));
}

#[test]
fn the_result_sets_history_beside_the_battle_and_gives_the_degree_and_the_points() {
    let game = play_out(&SHELF.level("test", SAMPLE).unwrap().into(), "idle,idle", 0, |_| {});
    let mut rig = Rig::open(launch(Table(game), "human,human"), TALL, fresh_memory(), 1);
    if rig.screen() != Screen::Result {
        rig.press(&["Result"]);
    }
    let [theirs, ours] = ["Both armies claimed the day.", "The King lost 0 of 5"].map(|it| rig.place_of(it).unwrap());
    assert!(theirs.right() < ours.left() && theirs.y_range().intersects(ours.y_range()));
    for words in ["A marginal victory for Parliament", "Required, not met", "A parish register"] {
        assert!(rig.writing().contains(words), "{words}: {}", rig.writing());
    }
}

#[test]
fn a_sleeper_is_marked_and_shows_how_near_an_enemy_may_come() {
    let mut rig = Rig::level("sleeping-giants", "human,human");
    let giants = rig.find("giants");
    rig.click(giants);
    assert!(rig.writing().contains("waiting"), "{}", rig.writing());
    let field = rig.game().battle().field();
    let base = field.pieces.iter().find(|piece| piece.id.text() == "giants").unwrap().rect;
    let gaps: Vec<_> = (rig.shapes.iter())
        .filter_map(|clipped| match clipped.shape {
            egui::Shape::Circle(dot) if dot.fill == theme::RUST => Some(rig.get::<Lens>().under(dot.center)),
            _ => None,
        })
        .map(|dot| base.distance_to(dot).units().round())
        .collect();
    assert!(gaps.len() > 20 && gaps.iter().all(|&gap| gap == 30.0), "{gaps:?}");
}

#[test]
fn a_quick_battle_is_given_a_size_and_both_its_armies() {
    let mut rig = Rig::open(Launch::Title, TALL, fresh_memory(), 1);
    rig.press(&["Quick battle", "Size more", "Size more", "Guns more"]);
    let second = rig.marks().into_iter().map(|(name, _)| name).rfind(|name| name.ends_with(" pts")).unwrap();
    rig.press(&[&second, "Dragoons more", "Dragoons more", "Edit"]);
    let level = finished(&rig);
    let army = |seat| level.units.iter().filter(move |unit| level.seat(unit.side) == seat);
    assert_eq!([army(0).count(), army(1).count()], [9, 10]);
    assert!(
        army(0).any(|unit| unit.keys["type"] == "artillery") && army(1).any(|unit| unit.keys["type"] == "dragoons")
    );
}

#[test]
fn a_chosen_army_survives_a_change_of_size_and_the_size_tells_the_truth() {
    let mut rig = Rig::open(Launch::Title, TALL, fresh_memory(), 1);
    rig.press(&["Quick battle", "Guns more", "Guns more"]);
    assert!(rig.writing().contains("8 units against 6"), "{}", rig.writing());
    rig.press(&["Size more", "Size more", "Size less"]);
    assert!(rig.writing().contains("9 units against 7"), "{}", rig.writing());
    rig.press(&["Edit"]);
    let level = finished(&rig);
    let guns = level.units.iter().filter(|unit| level.seat(unit.side) == 0 && unit.keys["type"] == "artillery");
    assert!(guns.count() >= 2);
}

#[test]
fn a_chosen_army_grows_by_more_than_one_kind_and_stops_at_the_limits() {
    let book = SHELF.0[0];
    let chosen = Army(vec![3, 0, 0, 2, 1, 0, 0]);
    let mut wish = Wish { armies: [Some(chosen.clone()), None], ..Wish::of(1) };
    let mut step_to_the_limit = |step| {
        for _ in 0..25 {
            wish.resize(book, step);
        }
        wish.armies[0].clone().unwrap()
    };
    let grown = step_to_the_limit(1);
    assert_eq!(grown.units(), 20);
    assert!(grown.0.iter().zip(&chosen.0).all(|(now, before)| now >= before), "{grown:?}");
    assert!(grown.0.iter().zip(&chosen.0).filter(|(now, before)| now > before).count() > 1, "{grown:?}");
    assert_eq!(step_to_the_limit(-1).units(), 1);
}

#[test]
fn a_reserve_that_never_came_is_not_announced_after_the_battle() {
    let units = ["r cavalry 18 6 0", "b infantry 18 30 180"];
    let late = "[[unit]]\nid = 'late'\nside = 'blue'\ntype = 'infantry'\nat = [6, 33]\nfacing = 180\n\
                arrives = { turn = 1, roll = 6, edge = 'north' }";
    let text = level_text("turns = 1", &units, late);
    let level = SHELF.level("test", &text).unwrap().into();
    let whole = play_out(&level, "idle,idle", 0, |_| {});
    assert_eq!(whole.state().units.values().filter(|unit| unit.status == Status::Reserve).count(), 1);
    assert!(Rig::at(Table(whole.fork(0).unwrap())).writing().contains("due on a 6+"));
    assert!(!Rig::at(Table(whole)).writing().contains("due on"));
}

#[test]
fn a_lesson_is_printed_from_its_list_and_its_notes_are_shown_only_when_asked_for() {
    let mut rig = Rig::open(Launch::Title, [1280.0, 2400.0], fresh_memory(), 1);
    let (name, text) = serried::files::bundle::LESSONS.iter().find(|(_, text)| text.contains("\nnotes = ")).unwrap();
    let lesson = SHELF.lesson(name, text).unwrap();
    let notes = &lesson.steps[0].notes[..30];
    rig.press(&["Club night", &format!("Print {}", lesson.level.title)]);
    assert!(rig.handed_out().contains("Speaker's notes"));
    rig.press(&[&lesson.level.title]);
    rig.resize(DESKTOP);
    assert!(!rig.writing().contains(notes));
    rig.key(egui::Key::N);
    assert!(rig.writing().contains(notes), "{}", rig.writing());
}
