//! What must hold in any battle, tried on seeded random ones.

use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serried::battle::rules::march::check_footing;
use serried::battle::{Battle, Event, Field, Game, Order, Progress, Step, UnitId, Winner};
use serried::books::SHELF;
use serried::table::{Bearing, Length, Point};

use crate::harness::*;
use crate::records::reloaded;

/// A bundled level, who plays it, and a seed.
fn any_battle() -> impl Strategy<Value = (&'static str, &'static str, u64)> {
    (any_level(), prop::sample::select(&["rush,rush", "rush,random", "random,random"][..]), 0..10_000_u64)
}

/// Every id of a unit that is written anywhere in an order.
fn named_in(json: &Value, field: Field, named: &mut HashSet<UnitId>) {
    match json {
        Value::String(text) if field.number(text.as_str().into()).is_some() => _ = named.insert(text.as_str().into()),
        Value::Array(items) => {
            for item in items {
                named_in(item, field, named);
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                if !["order", "formation", "spell"].contains(&key.as_str()) {
                    named_in(value, field, named);
                }
            }
        }
        _ => {}
    }
}

#[derive(Clone, Copy, Debug)]
enum Detour {
    Undo,
    Redo,
    Reload,
}

fn detours() -> impl Strategy<Value = Vec<(u8, Detour)>> {
    let detour = prop_oneof![6 => Just(Detour::Undo), 4 => Just(Detour::Redo), 1 => Just(Detour::Reload)];
    prop::collection::vec((0..6_u8, detour), 0..40)
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn bases_never_overlap_or_leave_the_table_and_every_battle_ends((name, players, seed) in any_battle()) {
        let game = play_out(&bundled(name), players, seed, |game| {
            let field = game.battle().field();
            assert_eq!(misplaced(field), None);
            for piece in field.pieces {
                assert_eq!(check_footing(field, piece.id, &piece.base), Ok(()));
            }
        });
        prop_assert!(game.state().winner.is_some());
        let book = game.level().book.rulebook();
        prop_assert_eq!(game.events().flat_map(Event::rules).find(|&rule| book.rule(rule).is_none()), None);
    }
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn offers_are_accepted_and_refusals_and_previews_change_nothing((name, players, seed) in any_battle()) {
        let watched = play_out(&bundled(name), players, seed, |game| {
            let battle = game.battle_mut();
            let before = battle.state();
            let snapshot = battle.snapshot();
            let units: Vec<_> = battle.field().pieces.iter().map(|piece| piece.id).collect();
            let offers: Vec<_> = units.iter().flat_map(|&unit| battle.field().offers(unit)).collect();
            for order in &offers {
                assert_eq!(battle.apply(order), Ok(Progress::Done));
                battle.restore(&snapshot);
            }
            for (&unit, &target) in units.iter().zip(units.iter().rev()) {
                for order in [Order::Charge { unit, target }, Order::Shoot { unit, target }] {
                    if let Ok(Some(mut odds)) = battle.weigh(&order) {
                        battle.sample(&order, &mut odds, 1);
                    }
                    if !offers.contains(&order) {
                        assert!(battle.apply(&order).is_err(), "{order:?} is legal, and was not offered");
                    }
                }
            }
            assert_eq!(battle.state(), before);
        });
        let left_alone = play_out(&bundled(name), players, seed, |_| {});
        prop_assert_eq!(watched.steps(), left_alone.steps(), "nor do they touch the dice");
    }

    #[test]
    fn an_order_owns_up_to_every_unit_that_it_names((name, players, seed) in any_battle()) {
        let game = play_out(&bundled(name), players, seed, |_| {});
        for Step { order, .. } in game.steps() {
            let mut named = HashSet::new();
            named_in(&json!(order), game.battle().field(), &mut named);
            prop_assert_eq!(named, order.units().chain(order.target()).collect());
            prop_assert_eq!(&json!(order)["order"], order.kind().name());
        }
    }

    #[test]
    fn reading_only_what_has_changed_misses_nothing((name, players, seed) in any_battle()) {
        play_out(&bundled(name), players, seed, |game| assert_eq!(game.state().hash(), game.battle().state().hash()));
    }

    /// The view takes losses from events alone, until a step ends.
    #[test]
    fn the_events_of_a_step_tell_of_all_its_losses((name, players, seed) in any_battle()) {
        let game = play_out(&bundled(name), players, seed, |_| {});
        let book = game.level().book;
        let mut mirror = Battle::new(game.level().clone(), 0).unwrap();
        for Step { events, changes, .. } in game.steps() {
            let units_before = mirror.field().ids().count();
            let told: HashSet<_> = events.iter().filter_map(|event| mirror.enact(event)).collect();
            let left = |mirror: &Battle, unit| (book.strength(mirror.field(), unit).left, book.boxes(mirror.field(), unit));
            let shown: Vec<_> = told.iter().map(|&unit| (unit, left(&mirror, unit))).collect();
            mirror.revisit(changes).unwrap();
            // A line that scatters, and an odd hit on a stand, are seen only as the step ends.
            let is_regrouped = mirror.field().ids().count() != units_before;
            for (unit, (strength, boxes)) in shown.into_iter().filter(|_| !is_regrouped) {
                let (true_strength, true_boxes) = left(&mirror, unit);
                prop_assert_eq!(strength, true_strength, "{} in {:?}", unit, events);
                prop_assert!(boxes == true_boxes || book.rulebook().counts_melees() && boxes.abs_diff(true_boxes) == 1);
            }
        }
    }

    #[test]
    fn any_mix_of_undo_redo_save_and_load_gives_the_hash_of_a_straight_replay(
        (name, players, seed) in any_battle(),
        detours in detours(),
    ) {
        let straight = play_out(&bundled(name), players, seed, |_| {});
        let mut game = Game::new(straight.level().clone(), seed).unwrap();
        let play_on = |game: &mut Game, steps| {
            for step in straight.steps().iter().skip(game.steps().len()).take(steps) {
                assert_eq!(game.apply(&step.order), Ok(Progress::Done));
            }
        };
        for (steps, detour) in detours {
            play_on(&mut game, steps.into());
            match detour {
                Detour::Undo => _ = game.undo(),
                Detour::Redo => _ = game.redo(),
                Detour::Reload => game = reloaded(&game),
            }
        }
        play_on(&mut game, usize::MAX);
        prop_assert_eq!(game.battle().state().hash(), straight.state().hash());
    }
}

#[test]
fn the_check_for_overlaps_can_fail() {
    let t = table(&["r infantry 18 10 0", "b infantry 18 20 30"]);
    let field = t.0.battle().field();
    for (x, y, verdict) in [(18.0, 14.0, None), (18.0, 12.5, Some("r")), (35.0, 20.0, Some("b"))] {
        let [red, blue] = *field.pieces else { panic!() };
        let pieces = [red, blue.moved_to(blue.base.placed(Point::from_units(x, y), blue.base.facing))];
        assert_eq!(misplaced(field.with_pieces(&pieces)).map(|unit| unit.text()), verdict);
    }
}

#[test]
fn a_snapshot_restores_into_another_world_and_across_a_change_of_units() {
    let game = play_out(&bundled("first-battle"), "rush,rush", 1, |_| {});
    let mut other = Battle::new(bundled("pitched-battle"), 0).unwrap();
    other.restore(&game.battle().snapshot());
    assert_eq!(other.state().units, game.state().units);
}

/// Whether any heading lets the charger creep up to the target, to within `margin`, without meeting the third unit.
fn creeps_into_contact(battle: &Battle, margin: i64) -> bool {
    let [charger, target, other] = battle.field().pieces else { panic!() };
    (-45..=45).any(|pivot| {
        let start = charger.base.placed(charger.base.at, charger.base.facing.turned(pivot)).rect();
        let lane = |run: i64, grow: i64| {
            let strip = start.sweep(Length(run));
            serried::table::Rect { half_width: strip.half_width + Length(grow), ..strip }
        };
        let contact = (20..=12_000 + margin).step_by(20).find(|&run| lane(run, margin).overlaps(&target.rect));
        contact.is_some_and(|run| !lane((run - margin).max(2), -margin).overlaps(&other.rect))
    })
}

#[test]
fn the_charge_finder_agrees_with_brute_force_also_mirrored_and_rotated() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let views: [fn(Point, i32) -> (Point, i32); 3] = [
        |at, facing| (at, facing),
        |at, facing| (Point::new(36_000 - at.x, at.y), -facing),
        |at, facing| (Point::new(at.y, 36_000 - at.x), facing + 90),
    ];
    let mut verdicts = [0, 0];
    for _ in 0..250 {
        let places = [(); 3].map(|()| {
            (Point::new(rng.random_range(8000..28_000), rng.random_range(8000..28_000)), rng.random_range(0..360))
        });
        let battles = views.map(|view| {
            let units = places.iter().zip(["r", "b", "b2"]).map(|(&(at, facing), id)| {
                let (at, facing) = view(at, facing);
                format!("{id} cavalry {} {} {}", Length(at.x), Length(at.y), Bearing::new(facing).degrees())
            });
            let units: Vec<_> = units.collect();
            let level =
                SHELF.level("test", &level_text("", &units.iter().map(String::as_str).collect::<Vec<_>>(), "")).ok()?;
            Battle::new(Arc::new(level), 0).ok()
        });
        let [Some(plain), Some(mirrored), Some(rotated)] = &battles else { continue };
        let found = [plain, mirrored, rotated].map(|battle| battle.field().judge(&charge("r", "b")).is_ok());
        assert_eq!(found, [found[0]; 3], "{places:?}");
        // The two measure differently, so a case within a twentieth of an inch may go either way.
        let is_cramped = plain.field().pieces[0].rect.gap(&plain.field().pieces[1].rect) < Length(1500);
        if !is_cramped {
            assert_eq!(creeps_into_contact(plain, if found[0] { 50 } else { -50 }), found[0], "{places:?}");
            verdicts[usize::from(found[0])] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

/// Long lines pay for their pivot, so the sweep asks the rules what each heading leaves of the move.
#[test]
fn long_lines_charge_whenever_a_sweep_finds_a_heading_also_mirrored_and_rotated() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let mut verdicts = [0, 0];
    for _ in 0..200 {
        let places =
            [(); 2].map(|()| (rng.random_range(140..260), rng.random_range(140..260), rng.random_range(0..360)));
        let views: [fn((i32, i32, i32)) -> (i32, i32, i32); 3] =
            [|it| it, |(x, y, way)| (400 - x, y, -way), |(x, y, way)| (y, 400 - x, way + 90)];
        let battles = views.map(|view| {
            let [(x, y, way), (east, north, facing)] = places.map(view);
            let units = [
                &format!("r {x} {y} {way} figures=16; ranks=2"),
                &*format!("b {east} {north} {facing} figures=15; ranks=3"),
            ];
            Battle::new(Arc::new(SHELF.level("test", &crate::formations::text(&units, "")).ok()?), 0).ok()
        });
        let [Some(plain), Some(mirrored), Some(rotated)] = &battles else { continue };
        let found = [plain, mirrored, rotated].map(|battle| battle.field().judge(&charge("r", "b")).is_ok());
        assert_eq!(found, [found[0]; 3], "{places:?}");

        let [charger, target] = plain.field().pieces else { panic!() };
        let margin = if found[0] { 300 } else { -300 };
        let reaches = (-45..=45).any(|pivot: i32| {
            let wheel = f64::from((pivot.abs() - 15).max(0)).to_radians() * 24_f64.hypot(6.0);
            let start = charger.base.placed(charger.base.at, charger.base.facing.turned(pivot)).rect();
            let lane = start.sweep(Length::from_units(60.0 - wheel) + Length(margin));
            serried::table::Rect { half_width: lane.half_width + Length(margin), ..lane }.overlaps(&target.rect)
        });
        if target.rect.distance_to(charger.base.at) > Length::whole(26) {
            assert_eq!(reaches, found[0], "{places:?}");
            verdicts[usize::from(reaches)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn fought_melees_agree_with_their_previews() {
    let hill = area("hill", [12.0, 17.5, 24.0, 24.0]);
    for (red, blue, ground) in [
        ("r swordsmen 18 10 0", "b cavalry 18 18 90", ""),
        ("r cavalry 18 10 0 hits = 4", "b infantry 18 18 0", hill.as_str()),
        ("r dragoons 18 10 0 bonus = -1", "b reiters 18 18 180 hits = 5", "[house-rules]\naverage-dice = true"),
    ] {
        let mut t = Table::of(&level_text("turns = 60", &[red, blue], ground));
        let previewed = t.odds(charge("r", "b")).melee.unwrap().1.win;
        t.give(charge("r", "b"));
        let battle = t.0.battle_mut();
        let trials = 4000;
        let start = battle.snapshot();
        let wins = (0..trials).filter(|&seed| {
            battle.restore(&start);
            battle.reseed(seed, 0);
            while battle.winner().is_none() {
                battle.apply(&turn_to_face("b")).or_else(|_| battle.apply(&Order::EndPhase)).unwrap();
            }
            battle.winner() == Some(Winner::Side("red".into()))
        });
        let fought = wins.count() as f64 / trials as f64;
        assert!((fought - previewed).abs() < 0.025, "{red} against {blue}: fought {fought}, previewed {previewed}");
    }
}
