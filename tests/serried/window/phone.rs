//! What must be in sight on a small screen.

use bevy_egui::egui::{self, Rect};
use serried::ui::Projector;
use serried::view::Lens;

use super::rig::*;
use crate::harness::*;

#[test]
fn the_table_comes_first_and_the_hint_and_main_orders_need_no_scrolling() {
    let mut rig = Rig::open(launch_level("first-battle", "human,human", 2), PHONE, fresh_memory(), 1);
    let table = rig.get::<Lens>().window_on_table();
    assert!(table.top() < 60.0 && table.height() > 260.0, "{table:?}");
    assert!(rig.place_of("Drag one of your units").is_some() && rig.mark("Next unit").is_some());
    rig.press(&["greycoats"]);
    for words in ["Drag one of your units", "Move", "Charge", "Hold", "End moves"] {
        assert!(
            rig.place_of(words).is_some_and(|place| place.top() > table.bottom() && place.bottom() < PHONE[1]),
            "{words}"
        );
    }
}

#[test]
fn the_odds_never_hide_their_target() {
    for size in [PHONE, [664.0, 390.0], [768.0, 1024.0], [1024.0, 768.0]] {
        for (x, y) in [(3, 12), (18, 18), (33, 34)] {
            let units = [format!("r cavalry {x} {} 0", y - 8), format!("b infantry {x} {y} 180")];
            let t = table(&units.each_ref().map(String::as_str));
            let mut rig = Rig::open(launch(t, "human,human"), size, fresh_memory(), 1).by_touch();
            rig.press(&["r", "b"]);
            let corners = rig.game().battle().field().base("b".into()).rect().corners();
            let target = Rect::from_points(&corners.map(|corner| rig.get::<Lens>().pos_of(corner)));
            let title = rig.place_of("Charge B in the front").unwrap();
            let card = rig.context().memory(|memory| memory.area_rect(egui::Id::new("odds"))).unwrap_or(title);
            assert!(!card.intersects(target) && rig.mark("Confirm").is_some(), "{size:?}, {x}, {y}");
        }
    }
}

#[test]
fn the_top_bar_never_cuts_whose_turn_it_is() {
    let name = "The Army of the Eastern Association of Counties";
    for size in [PHONE, [320.0, 568.0], [1024.0, 768.0], DESKTOP] {
        let t = table_with(&["r cavalry 5 5 0", "b infantry 30 30 180"], &format!("name = {name:?}"));
        let mut rig = Rig::open(launch(t, "human,human"), size, fresh_memory(), 1);
        let place = rig.place_of(name).unwrap();
        assert!(place.bottom() <= 52.0 && place.right() < rig.find("Hint").x - 20.0, "{size:?}: {place:?}");
    }
}

#[test]
fn the_latest_blow_is_in_sight_without_scrolling() {
    let t = table(&["r infantry 18 10 0", "r2 infantry 24 10 0", "b infantry 20 18 180"]).shooting();
    let mut rig = Rig::open(launch(t, "human,human"), PHONE, fresh_memory(), 1);
    rig.press(&["Shoot", "Confirm"]);
    let end = rig.find("End shooting");
    let line = rig.place_of("R shoot").unwrap();
    assert!(line.bottom() < end.y && line.top() > end.y - 60.0, "{line:?}");
}
