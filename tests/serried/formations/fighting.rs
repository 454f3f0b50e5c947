//! The base game hand to hand. A round's dice begin with each unit's initiative, red's first.

use serde_json::json;

use super::*;

fn charged(red: &str, blue: &str) -> Table {
    let mut t = duel(red, blue);
    t.give(charge("r", "b"));
    t
}

/// `fight.sequence`
#[test]
fn both_sides_move_and_shoot_before_one_melee_and_cohesion() {
    let phase = |event: &Event| {
        if let Event::Phase(clock) = event { Some(format!("{} {}", clock.side, clock.phase)) } else { None }
    };
    let phases: Vec<_> = alone("figures=1", "").round(&[]).iter().filter_map(phase).collect();
    assert_eq!(phases, ["red shoot", "blue move", "blue shoot", "blue melee", "blue cohesion", "red move"]);
}

#[test]
fn a_unit_moves_five_feet_a_point_and_half_that_over_slow_ground() {
    assert_eq!(alone("figures=5; movement=9", "").refusal(march("r", 200.0, 245.01)), "fight.allowance");
    for kind in ["woods", "light-woods", "town", "rough", "steep-hill"] {
        let mut t = alone("figures=5", &area(kind, [210.0, 220.0, 250.0, 225.0]));
        assert_eq!(t.refusal(march("r", 200.0, 230.01)), "fight.allowance", "{kind}");
        t.give(march("r", 200.0, 230.0));
    }
    alone("figures=5", &area("hill", [150.0, 220.0, 250.0, 225.0])).give(march("r", 200.0, 260.0));
    let slowed =
        field_with(&["r 200 200 0 figures=5", "b 200 240 180 figures=5"], &area("rough", [150.0, 220.0, 250.0, 225.0]))
            .refusal(charge("r", "b"));
    assert_eq!(slowed, "fight.allowance");
}

#[test]
fn a_hit_needs_thac0_less_armour_class_but_one_misses_and_twenty_hits() {
    for (level, armour, needs) in [(0, "none", 10), (1, "chain", 15), (5, "plate", 13), (30, "none", 2)] {
        assert_eq!(
            duel(&format!("figures=1; level={level}"), &format!("figures=1; armour='{armour}'"))
                .needs(charge("r", "b")),
            [needs; 2]
        );
    }
    assert_eq!(
        duel("figures=1", &format!("{PHALANX}; figures=10; armour='full-plate'")).needs(charge("r", "b")),
        [20, 20]
    );
    for (face, hits) in [(9, 0), (10, 1)] {
        assert_eq!(
            rolled(&charged("figures=1", "figures=1").round(&[1, 2, face]), "r", "fight.melee")[1].hits,
            Some(hits)
        );
    }
}

#[test]
fn a_flank_is_one_easier_to_hit_and_the_rear_two() {
    let bonus = |facing| {
        field(&["r 200 200 0 figures=2", &format!("b 200 240 {facing} figures=4; ranks=2")]).factor(
            charge("r", "b"),
            "fight.attack",
            "r",
        )
    };
    assert_eq!([180, 90, 0].map(bonus), [None, Some(1.0), Some(2.0)]);
}

#[test]
fn a_man_has_five_hit_points_a_level_or_four() {
    assert_eq!(
        [0, 1, 3].map(|level| alone(&format!("figures=1; level={level}"), "").key("r", "hit-points").clone()),
        [json!([4]), json!([5]), json!([15])]
    );
    for (damage, fallen) in [(4, vec![]), (5, vec![("fight.wounds", 1)])] {
        assert_eq!(deeds(&charged("figures=1", "figures=1").round(&[1, 2, 20, damage]), "b", Deed::Fall), fallen);
    }
}

#[test]
fn files_fill_from_behind_and_empty_ones_close_toward_the_middle() {
    let mut t = charged("figures=1", "figures=6; ranks=2; morale=30");
    t.round(&[1, 2, 20, 6]);
    assert_eq!((t.key("b", "files"), t.size("b")), (&json!([[1, 4], [5], [3, 6]]), (18.0, 12.0)));
    t.round(&[1, 2, 20, 6]);
    assert_eq!(
        (t.key("b", "files"), t.size("b"), t.place("b")),
        (&json!([[1, 4], [3, 6]]), (12.0, 12.0), (200.0, 240.0, 180))
    );
}

#[test]
fn those_opposite_and_one_more_at_each_end_strike() {
    let events = charged("figures=20; ranks=2", "figures=4").round(&[]);
    assert_eq!((blows(&events, "r"), blows(&events, "b")), (6, 4));
}

#[test]
fn the_lower_initiative_strikes_first_and_a_tie_strikes_together() {
    let winner = |dice: &[u8]| {
        let mut t = charged("figures=1", "figures=1; weapon='short-sword'");
        t.round(&[dice, &[20, 6, 20, 6]].concat());
        t.winner()
    };
    assert_eq!([[1, 5], [1, 4], [1, 3]].map(|dice| winner(&dice)), [Some("red"), Some("draw"), Some("blue")]);
}

#[test]
fn lances_and_standing_pikes_do_double_on_the_turn_that_horse_charge() {
    let horse = "type='horse'; figures=4; ranks=2; weapon='lance'";
    let mut t = duel(horse, "figures=2; level=9");
    assert_eq!((t.size("r"), t.key("r", "allowance")), ((12.0, 20.0), &json!(90)));
    assert_eq!(t.factor(charge("r", "b"), "fight.horse", "r"), Some(2.0));
    t.give(charge("r", "b"));
    assert_eq!([(); 2].map(|()| rolled(&t.round(&[1, 9, 20, 3]), "r", "fight.melee")[1].men[0].damage), [6, 3]);

    let mut t = duel(horse, PIKES);
    assert_eq!(t.factor(charge("r", "b"), "fight.horse", "b"), Some(2.0));
    t.end_turn();
    t.give(march("b", 200.0, 239.0));
    assert_eq!(t.factor(charge("r", "b"), "fight.horse", "b"), None);
}

#[test]
fn morale_is_rolled_at_each_quarter_lost_and_a_formation_steadies_it() {
    let shot = |blue: &str, dice: &[u8]| {
        let mut t = duel("type='ballista'", blue).shooting();
        t.dice(&[20, 6, 6]).give(shoot("r", "b"));
        let limits: Vec<_> =
            rolled(&t.round(dice), "b", "fight.morale").iter().map(|roll| roll.at_most.unwrap()).collect();
        (limits, t.key("b", "cohesion").as_str().unwrap().to_owned(), t.winner())
    };
    assert_eq!(shot("figures=5", &[]), (vec![], "formed".into(), None));
    assert_eq!(shot("figures=4", &[6, 6]), (vec![12], "formed".into(), None));
    assert_eq!(shot("figures=4", &[6, 7]), (vec![12], "routed".into(), Some("red")));
    assert_eq!(shot("figures=2", &[]).0, [12, 10]);
    assert_eq!(shot("figures=4; formation='pike-wall'; weapon='pike'", &[]).0, [14]);
}

#[test]
fn from_the_third_turn_the_unit_that_has_lost_more_rolls_and_ever_harder() {
    let pressed = |red: &str, blue: &str, first_round: &[u8]| {
        let mut t = charged(red, blue);
        let rounds = [t.round(first_round), t.round(&[]), t.round(&[]), t.round(&[])];
        rounds.map(|round| {
            rolls(&round)
                .iter()
                .find(|roll| roll.rule.text() == "fight.press")
                .map(|roll| (roll.unit.text(), roll.at_most.unwrap()))
        })
    };
    assert_eq!(pressed("figures=9", "figures=9", &[1, 2, 20, 6]), [None, None, Some(("b", 12)), Some(("b", 11))]);
    assert_eq!(pressed("figures=9", "figures=9", &[]), [None; 4], "on a tie neither rolls");
    assert_eq!(
        pressed("figures=9", &format!("{PHALANX}; figures=30; ranks=3"), &[])[2],
        Some(("r", 12)),
        "full ranks count"
    );
    assert_eq!(pressed(&format!("{PHALANX}; figures=30; ranks=3"), PIKES, &[]), [None; 4], "not with a pike wall");
}

#[test]
fn victory_counts_men_and_a_routed_unit_is_lost_whole() {
    let units = ["r 200 200 0 type='ballista'", "b 200 240 180 figures=100; ranks=10"];
    let mut t = Table::of(&text(&units, "").replace("turns = 40", "turns = 1")).shooting();
    t.dice(&[20, 6, 6]).give(shoot("r", "b"));
    t.round(&[]);
    assert_eq!((t.winner(), t.key("b", "figures")), (Some("red"), &json!(99)));
}

/// fight.melee
#[test]
fn a_man_whose_foe_has_just_fallen_strikes_the_next() {
    let events =
        charged("figures=4; ranks=1; weapon='short-sword'", "figures=2; ranks=1").round(&[1, 10, 20, 6, 20, 6]);
    let struck: Vec<_> = rolled(&events, "r", "fight.melee")[1].men[..2].iter().map(|throw| throw.foe).collect();
    assert_ne!(struck[0], struck[1], "the first two both began opposite the same man");
}
