//! Manoeuvres and long marches, which are only ever ordinary moves.

use serried::battle::{Field, Game, Order, Phase, UnitId};
use serried::players::manoeuvre::Manoeuvre;
use serried::players::{Journey, body_of, can_march};
use serried::table::{Length, Point};

use crate::harness::*;

const RUPERT: [&str; 5] = ["rupert", "wales", "maurice", "jbyron", "usher"];
const FOOT: [&str; 5] = ["gerard", "feilding", "wentworth", "belasyse", "nbyron"];

fn ids<const N: usize>(names: [&str; N]) -> Vec<UnitId> {
    names.map(UnitId::from).to_vec()
}

fn field(t: &Table) -> Field<'_> {
    t.0.battle().field()
}

/// Both sides stand still until the first is to move again.
fn next_turn(t: &mut Table) {
    let turn = field(t).clock().turn;
    while field(t).clock().turn == turn || field(t).clock().phase != Phase::MOVE {
        t.give(Order::EndPhase);
    }
}

/// Returns how many turns it took.
fn travel(t: &mut Table, mut journey: Journey) -> usize {
    let mut turns = 0;
    while journey.goes_on(field(t)) {
        let leg = journey.leg(field(t));
        t.give(leg.order().unwrap_or_else(|| panic!("stuck after {turns} turns: {leg:?}")));
        next_turn(t);
        turns += 1;
    }
    turns
}

fn distances(t: &Table, units: &[UnitId]) -> Vec<f64> {
    let at = |unit: &UnitId| field(t).base(*unit).at;
    units.iter().flat_map(|a| units.iter().map(move |b| at(a).distance(at(b)).units())).collect()
}

#[test]
fn a_wing_advances_in_step_at_the_pace_of_its_slowest() {
    let mut t = Table::of(EDGEHILL);
    let slowest = field(&t).book().allowance(field(&t), "usher".into(), None).length.units();
    let before = RUPERT.map(|unit| t.place(unit));
    let (leg, journey) = Manoeuvre::Advance.plan(field(&t), &ids(RUPERT));
    assert_eq!((leg.hindrance, journey), (None, None));
    t.give(leg.order().unwrap());
    assert_eq!(RUPERT.map(|unit| t.place(unit)), before.map(|(x, y, facing)| (x, y + slowest, facing)));
}

#[test]
fn an_advance_stops_short_together_and_leaves_only_one_who_cannot_stir() {
    let units = ["r infantry 5 5 0", "r2 infantry 12 5 0", "b infantry 18 33 180"];
    let t = table_with(&units, &area("lake", [10.0, 9.0, 15.0, 12.0]));
    let (leg, _) = Manoeuvre::Advance.plan(field(&t), &ids(["r", "r2"]));
    assert!(leg.marches.len() == 2 && leg.marches.iter().all(|march| (7700..=8000).contains(&march.to.y)), "{leg:?}");

    let t = table_with(&units, &area("lake", [10.0, 6.1, 15.0, 12.0]));
    let (leg, _) = Manoeuvre::Advance.plan(field(&t), &ids(["r", "r2"]));
    assert_eq!(leg.order(), Some(march_facing("r", 5.0, 11.0, 0)));
    assert_eq!(leg.hindrance.map(|refusal| refusal.rule.text()), Some("table.terrain"));
}

#[test]
fn a_wheel_keeps_the_dressing_and_the_inner_flank_marks_time() {
    for (manoeuvre, sign, inner) in [(Manoeuvre::WheelLeft, -1, "wentworth"), (Manoeuvre::WheelRight, 1, "gerard")] {
        let mut t = Table::of(EDGEHILL);
        let units = ids(FOOT);
        let before = distances(&t, &units);
        let pivot = field(&t).base(inner.into()).at;
        t.give(manoeuvre.plan(field(&t), &units).0.order().unwrap());
        let turns: Vec<_> =
            units.iter().map(|&unit| -field(&t).base(unit).facing.turn_to(Default::default())).collect();
        assert!(turns.iter().all(|&turn| turn == turns[0]) && turns[0] * sign >= 12, "{turns:?}");
        assert!(before.iter().zip(distances(&t, &units)).all(|(before, after)| (before - after).abs() < 0.01));
        assert!(field(&t).base(inner.into()).at.is_within(Length::whole(1), pivot));
    }
}

#[test]
fn a_chequer_forms_line_and_then_column() {
    let mut t = Table::of(EDGEHILL);
    let units = ids(FOOT);
    let body = |t: &Table| body_of(&units.iter().map(|&unit| field(t).piece(unit).unwrap()).collect::<Vec<_>>());
    let line = Manoeuvre::Line.plan(field(&t), &units).1.unwrap();
    assert_eq!(travel(&mut t, line), 1);
    assert!(body(&t).depth == Length::whole(2) && body(&t).width < Length::whole(22), "{:?}", body(&t));
    let column = Manoeuvre::Column.plan(field(&t), &units).1.unwrap();
    assert!(travel(&mut t, column) <= 4);
    assert!(body(&t).width <= Length(4100) && body(&t).facing.degrees() == 0, "{:?}", body(&t));
}

#[test]
fn a_long_march_goes_round_a_lake_and_a_body_keeps_its_dressing() {
    let units = ["r cavalry 18 3 0", "r2 cavalry 4 3 0", "r3 infantry 9 3 0", "b infantry 33 34 180"];
    let mut t = Table::of(&level_text("turns = 30", &units, &area("lake", [13.0, 12.0, 24.0, 20.0])));
    let journey = Journey::in_step(field(&t), &ids(["r"]), Point::from_units(18.0, 29.0));
    assert!(travel(&mut t, journey) <= 6);
    assert_eq!((t.place("r").0, t.place("r").1), (18.0, 29.0));

    // The spot is too near the edge for them both, so they stop where they fit.
    let journey = Journey::in_step(field(&t), &ids(["r2", "r3"]), Point::from_units(0.0, 21.0));
    assert_eq!(journey.turns(field(&t)), 4);
    assert_eq!(travel(&mut t, journey), 4);
    assert_eq!([t.place("r2"), t.place("r3")], [(2.0, 21.0, 0), (7.0, 21.0, 0)]);
}

#[test]
fn every_command_of_every_bundled_army_can_manoeuvre_legally() {
    for level in every_level().filter(|level| level.book.surface().has_facings()) {
        let mut t = Table(Game::new(level.clone(), 1).unwrap());
        t.give(Order::Begin);
        while field(&t).clock().phase != Phase::MOVE {
            t.give(Order::EndPhase);
        }
        for grouping in level.order_of_battle(field(&t).clock().side) {
            let can_go = grouping.units.iter().any(|&unit| can_march(field(&t), unit));
            for manoeuvre in
                [Manoeuvre::Advance, Manoeuvre::WheelLeft, Manoeuvre::WheelRight, Manoeuvre::Line, Manoeuvre::Column]
            {
                let (leg, _) = manoeuvre.plan(field(&t), &grouping.units);
                let verdict = leg.order().map(|order| field(&t).check(&order).is_ok());
                assert_eq!(
                    verdict,
                    can_go.then_some(true),
                    "{}, {}, {manoeuvre:?}: {leg:?}",
                    level.title,
                    grouping.name
                );
            }
        }
    }
}
