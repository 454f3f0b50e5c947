//! Missiles, engines and spells.

use serde_json::json;
use serried::battle::Outcome;

use super::*;

/// Red, one rank deep, with its front so many feet from the front of ten men in one rank.
fn at_range(red: &str, feet: f64) -> Table {
    field(&[&format!("r 200 17 0 {red}"), &format!("b 200 {} 180 figures=10", 23.0 + feet)])
}

#[test]
fn medium_range_is_two_harder_and_long_five_and_twice_that_for_an_arquebus() {
    let penalty = |missile: &str, feet| {
        at_range(&format!("figures=5; missile='{missile}'"), feet).factor(shoot("r", "b"), "fight.missiles", "r")
    };
    assert_eq!(
        [70.0, 70.1, 140.0, 140.1, 210.0].map(|feet| penalty("long-bow", feet)),
        [None, Some(-2.0), Some(-2.0), Some(-5.0), Some(-5.0)]
    );
    assert_eq!([50.0, 51.0, 151.0].map(|feet| penalty("arquebus", feet)), [None, Some(-4.0), Some(-10.0)]);
    assert_eq!(at_range("figures=5; missile='long-bow'", 210.1).shooting().refusal(shoot("r", "b")), "fight.missiles");
}

#[test]
fn cover_and_a_body_shield_help_against_missiles() {
    let units = ["r 200 200 0 figures=5; missile='long-bow'", "b 200 240 180 figures=5; shield='body'"];
    assert_eq!([charge("r", "b"), shoot("r", "b")].map(|order| field(&units).needs(order)), [[11, 11], [12, 12]]);
    assert_eq!(field_with(&units, &area("woods", [150.0, 230.0, 250.0, 260.0])).needs(shoot("r", "b")), [16, 16]);
}

#[test]
fn two_ranks_shoot_spread_evenly_over_the_nearest_men() {
    let events =
        duel("figures=12; ranks=3; missile='light-crossbow'", "figures=4; level=9").shooting().give(shoot("r", "b"));
    let mut foes: Vec<_> = rolls(&events)[0].men.iter().map(|throw| throw.foe).collect();
    foes.sort();
    assert_eq!(foes, [1, 1, 2, 2, 3, 3, 4, 4]);
}

#[test]
fn bows_loose_twice_and_others_wait_their_turns_until_the_shots_are_gone() {
    let flights = |keys: &str| {
        let mut t = duel(&format!("figures=1; {keys}"), "figures=1; level=30");
        [(); 4].map(|()| {
            t.give(Order::EndPhase);
            let flights =
                t.dice(&[3, 3, 3, 3]).0.apply(&shoot("r", "b")).map_or(0, |_| rolls(t.0.battle().events()).len());
            t.round(&[]);
            flights
        })
    };
    assert_eq!(flights("missile='short-bow'; shots=5"), [2, 2, 1, 0]);
    assert_eq!(flights("missile='light-crossbow'"), [1, 1, 1, 1]);
    assert_eq!(flights("missile='heavy-crossbow'"), [1, 0, 1, 0]);
    assert_eq!(flights("missile='arquebus'"), [1, 0, 0, 1]);
    assert_eq!(flights("type='ballista'"), [1, 0, 0, 1]);
}

#[test]
fn an_arquebus_bursts_on_one_or_two_and_its_tens_are_thrown_again() {
    let mut t = duel("figures=3; missile='arquebus'", "figures=3; level=9").shooting();
    let events = t.dice(&[2, 4, 3, 15, 10, 10, 3]).give(shoot("r", "b"));
    let results: Vec<_> = rolls(&events)[0].men.iter().map(|throw| (throw.outcome, throw.damage)).collect();
    assert_eq!(results, [(Outcome::Backfire, 4), (Outcome::Miss, 0), (Outcome::Hit, 23)]);
    assert!(cited(&events).contains(&"fight.arquebus"));
    assert_eq!((t.key("r", "hit-points"), t.key("r", "fouled")), (&json!([1, 5, 5]), &json!([1])));
    for _ in 0..3 {
        t.round(&[]);
    }
    assert_eq!(rolls(&t.shooting().give(shoot("r", "b")))[0].men.len(), 2);
}

#[test]
fn engines_ignore_armour_pivot_freely_and_do_not_move() {
    assert_eq!(
        [110.0, 111.0, 221.0].map(|feet| at_range("type='ballista'", feet).needs(shoot("r", "b"))[0]),
        [4, 6, 9]
    );
    assert_eq!([150.0, 320.0].map(|feet| at_range("type='catapult'", feet).needs(shoot("r", "b"))[0]), [14, 14]);
    for feet in [149.9, 320.1] {
        assert_eq!(at_range("type='catapult'", feet).shooting().refusal(shoot("r", "b")), "fight.engines");
    }
    let mut t = duel("type='catapult'", "figures=1");
    assert_eq!((t.refusal(march("r", 200.0, 201.0)), t.refusal(charge("r", "b"))), ("fight.engines", "fight.engines"));
    t.give(march_facing("r", 200.0, 200.0, 120));
    assert_eq!(t.key("r", "figures"), 3);
}

const WIZARD: &str = "r 200 100 0 type='wizard'; level=5; spells=['fireball', 'cloudkill']";

#[test]
fn a_fireball_catches_twenty_to_thirty_of_a_long_pike_wall_and_three_skirmishers_at_most() {
    for figures in [60, 63] {
        let mut t = field(&[
            WIZARD,
            &format!("b 200 200 180 formation='pike-wall'; weapon='pike'; figures={figures}; ranks=3"),
        ]);
        assert!((20.0..=30.0).contains(&t.factor(cast("r", "fireball", 200.0, 200.0), "fight.fireball", "b").unwrap()));
    }
    let mut t = field(&[WIZARD, "b 200 200 180 formation='skirmish'; figures=9"]);
    let spots = (160..=240).flat_map(|x| [190, 197, 200, 205].map(|y| (f64::from(x), f64::from(y))));
    let caught = spots.filter_map(|(x, y)| t.factor(cast("r", "fireball", x, y), "fight.fireball", "b"));
    assert_eq!(caught.fold(0.0, f64::max), 3.0);
}

#[test]
fn a_fireball_is_cast_once_within_its_range_and_burns_friends_too_with_a_save_for_half() {
    let mut t = field(&[WIZARD, "r2 210 250 0 figures=1; level=5", "b 190 250 180 figures=2; level=3"]).shooting();
    assert_eq!(t.refusal(cast("r", "fireball", 200.0, 250.01)), "fight.fireball");
    t.dice(&[3, 3, 3, 3, 1, 14, 16, 15]).give(cast("r", "fireball", 200.0, 250.0));
    assert_eq!((t.key("r2", "hit-points"), t.key("b", "hit-points")), (&json!([19]), &json!([9, 2])));
    assert_eq!(t.refusal(cast("r", "cloudkill", 200.0, 120.0)), "table.turn");
    t.round(&[]);
    assert_eq!(t.shooting().refusal(cast("r", "fireball", 200.0, 250.0)), "fight.fireball");
}

#[test]
fn a_wizard_needs_to_see_the_spot() {
    let mut t =
        field_with(&[WIZARD, "b 200 200 180 figures=5"], &area("woods", [190.0, 140.0, 210.0, 150.0])).shooting();
    assert_eq!(t.refusal(cast("r", "fireball", 200.0, 200.0)), "table.sight");
    t.give(cast("r", "fireball", 260.0, 200.0));
}

#[test]
fn a_cloud_kills_by_level() {
    for (level, dice, left) in
        [(4, [1, 1], [0, 0]), (5, [15, 14], [25, 0]), (6, [11, 10], [30, 0]), (7, [10, 1], [25, 34])]
    {
        let mut t = field(&[WIZARD, &format!("b 200 135 180 figures=2; level={level}")]).shooting();
        assert_eq!(t.refusal(cast("r", "cloudkill", 200.0, 130.01)), "fight.cloudkill");
        t.dice(&dice).give(cast("r", "cloudkill", 200.0, 130.0));
        assert_eq!(*t.key("b", "hit-points"), json!(left), "level {level}");
    }
}

#[test]
fn a_cloud_drifts_ten_feet_a_turn_for_a_turn_a_level() {
    let mut t = field(&[WIZARD, "b 200 165 180 figures=2", "b2 200 185 180 figures=2"]).shooting();
    t.give(cast("r", "cloudkill", 200.0, 130.0));
    let rounds =
        [(); 6].map(|()| (deeds(&t.round(&[]), "b", Deed::Fall).len(), t.key("r", "clouds").as_array().unwrap().len()));
    assert_eq!(rounds, [(0, 1), (0, 1), (1, 1), (0, 1), (0, 0), (0, 0)]);
    assert_eq!(t.key("b2", "figures"), 2);
}

#[test]
fn men_who_march_through_a_cloud_breathe_it() {
    let mut t = field(&[WIZARD, "b 222 160 180 figures=2; movement=12"]).shooting();
    t.give(cast("r", "cloudkill", 200.0, 130.0));
    t.end_turn();
    assert_eq!(deeds(&t.give(march("b", 222.0, 105.0)), "b", Deed::Fall), [("fight.cloudkill", 1)]);
}
