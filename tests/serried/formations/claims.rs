//! The article's claims, in the lab, with each side moving first. `--nocapture` prints the manual's figures.

use std::sync::Arc;

use super::*;

const BATTLES: u64 = 400;

/// Red's share of the wins and its mean fallen, with red moving first and then second.
fn trial(name: &str, turns: u16, units: [&str; 2]) -> [(f64, f64); 2] {
    let mut level = SHELF.level("test", &text(&units, "")).unwrap();
    level.turns = turns;
    let results = [0, 1].map(|seat| {
        let tally = fight(&Arc::new(level.clone()), "rush,rush", BATTLES);
        level.sides.swap(0, 1);
        (tally.mean(tally.wins[seat]), tally.mean(tally.fallen[seat]))
    });
    let [first, second] = results.map(|(wins, fallen)| format!("{:.0}% | {fallen:.1}", 100.0 * wins));
    println!("| {name} | {first} | {second} |");
    results
}

fn swords_against_pikes(armour: &str, shield: &str, stance: &str) -> [(f64, f64); 2] {
    let swords = format!("r 200 150 0 figures=30; ranks=3; weapon='long-sword'; armour='{armour}'; shield='{shield}'");
    let pikes = format!("b 200 270 180 {PIKES}; armour='leather'; stance='{stance}'");
    trial(&format!("{armour}, {shield} shield, wall on {stance}"), 40, [&swords, &pikes])
}

#[test]
fn charging_a_standing_wall_is_ruinous_in_light_armour_and_possible_in_plate() {
    for (wins, fallen) in
        ["leather", "chain"].into_iter().flat_map(|armour| swords_against_pikes(armour, "none", "hold"))
    {
        assert!(wins < 0.03 && fallen > 12.0);
    }
    assert!(swords_against_pikes("plate", "none", "hold").iter().all(|&(wins, _)| (0.08..0.4).contains(&wins)));
    assert!(swords_against_pikes("plate", "medium", "hold").iter().all(|&(wins, _)| (0.25..0.6).contains(&wins)));
}

#[test]
fn a_standing_wall_does_better_than_an_advancing_one() {
    for armour in ["chain", "plate"] {
        let [standing, advancing] = ["hold", "advance"].map(|stance| swords_against_pikes(armour, "none", stance));
        assert!(standing.iter().zip(advancing).all(|(standing, advancing)| standing.0 + 0.2 < advancing.0));
    }
}

#[test]
fn depth_wins_head_on_and_loses_when_flanked() {
    let hoplites = format!("{PHALANX}; armour='scale'; weeks=18");
    let deep = format!("{hoplites}; figures=50; ranks=5");
    let thin = format!("b 200 270 180 {hoplites}; figures=20; ranks=2");
    assert!(
        trial("five deep, head on", 40, [&format!("r 200 150 0 {deep}"), &thin]).iter().all(|&(wins, _)| wins > 0.7)
    );
    assert!(
        trial("five deep, flanked", 40, [&format!("r 200 150 90 {deep}; stance='hold'"), &thin])
            .iter()
            .all(|&(wins, _)| wins < 0.1)
    );

    let [deep, wide] = [("r 200 180 0", 5), ("b 200 230 180", 2)]
        .map(|(place, ranks)| format!("{place} {hoplites}; figures=40; ranks={ranks}"));
    assert!(
        trial("forty deep against forty wide", 40, [&deep, &wide])
            .iter()
            .all(|&(wins, _)| (0.35..0.65).contains(&wins))
    );
}

#[test]
fn a_tortoise_loses_far_fewer_to_arrows_than_a_phalanx_and_no_fewer_to_a_catapult() {
    let bows = "b 200 240 180 figures=20; ranks=2; missile='long-bow'; stance='hold'";
    let men = |formation| {
        let arms = if formation == "pike-wall" { "weapon='pike'" } else { "shield='body'" };
        format!("r 200 30 0 figures=30; ranks=3; armour='leather'; formation='{formation}'; {arms}; morale=30")
    };
    // Each is given the turns that it takes to come within a charge.
    let [tortoise, phalanx, pikes] = [("tortoise", 9), ("phalanx", 4), ("pike-wall", 3)]
        .map(|(formation, turns)| trial(&format!("{formation} under bows"), turns, [&men(formation), bows]));
    for seat in 0..2 {
        assert!(tortoise[seat].1 < 1.0 && phalanx[seat].1 > 3.0 && pikes[seat].1 > 15.0);
    }
    let catapult = "b 200 240 180 type='catapult'";
    let [tortoise, phalanx] = ["tortoise", "phalanx"].map(|formation| {
        trial(&format!("{formation} under a catapult"), 10, [&format!("{}; stance='hold'", men(formation)), catapult])
    });
    assert!(tortoise.iter().zip(phalanx).all(|(tortoise, phalanx)| tortoise.1 >= phalanx.1 && phalanx.1 > 5.0));
}
