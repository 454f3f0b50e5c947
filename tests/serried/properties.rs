//! What must hold in any battle, tried on seeded random ones.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serried::battle::rules::march::check_room;
use serried::battle::{Battle, Game, Level, Order, Progress, Winner};
use serried::books::SHELF;
use serried::table::{Bearing, Length, Point};

use crate::harness::*;
use crate::records::reloaded;

fn random_battles(seeds: u64, mut watch: impl FnMut(&mut Game)) -> Vec<Game> {
    let mut games = Vec::new();
    // One grand battle has as many orders as eight of any other.
    let share = |level: &Level| if level.units.len() > 20 { seeds.div_ceil(8) } else { seeds };
    for (level, seed) in every_level().flat_map(|level| (0..share(&level)).map(move |seed| (level.clone(), seed))) {
        games.push(play_out(
            &level,
            ["random,random", "rush,random", "rush,rush"][seed as usize % 3],
            seed,
            &mut watch,
        ));
    }
    games
}

#[test]
fn bases_never_overlap_or_leave_the_table_and_every_battle_ends() {
    let games = random_battles(24, |game| {
        let field = game.battle().field();
        for piece in field.pieces {
            assert_eq!(
                check_room(field, piece.id, &piece.base),
                Ok(()),
                "{}, seed {}",
                game.level().title,
                game.seed()
            );
        }
    });
    for game in games {
        assert!(game.state().winner.is_some());
        let book = game.level().book.rulebook();
        assert!(
            game.events().flat_map(|event| event.rules()).all(|rule| book.rule(rule).is_some()),
            "every rule cited is in the reference"
        );
    }
}

#[test]
fn offers_are_accepted_and_refusals_and_previews_change_nothing() {
    let mut offered = 0;
    let watched = random_battles(3, |game| {
        let battle = game.battle_mut();
        let (before, snapshot) = (battle.state(), battle.snapshot());
        let pieces = battle.field().pieces.to_vec();
        for order in pieces.iter().flat_map(|piece| battle.field().offers(piece.id)).collect::<Vec<_>>() {
            assert_eq!(battle.apply(&order), Ok(Progress::Done));
            battle.restore(&snapshot);
            offered += 1;
        }
        for (unit, target) in pieces.iter().zip(pieces.iter().rev()).map(|(a, b)| (a.id, b.id)) {
            for order in [Order::Charge { unit, target }, Order::Shoot { unit, target }] {
                battle.weigh(&order).into_iter().flatten().for_each(|mut odds| battle.sample(&order, &mut odds, 1));
                assert!(battle.field().check(&order).is_ok() || battle.apply(&order).is_err());
            }
        }
        assert_eq!(battle.state(), before);
    });
    assert!(offered > 300);
    for (watched, left_alone) in watched.iter().zip(random_battles(3, |_| {})) {
        assert_eq!(watched.steps(), left_alone.steps(), "nor do they touch the dice");
    }
}

#[test]
fn any_mix_of_undo_redo_save_and_load_gives_the_hash_of_a_straight_replay() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for straight in random_battles(2, |_| {}) {
        let mut game = Game::new(straight.level().clone(), straight.seed()).unwrap();
        while let Some(next) = straight.steps().get(game.steps().len()) {
            match rng.random_range(0..30) {
                0 => game = reloaded(&game),
                1..=6 => _ = game.undo(),
                7..=10 => _ = game.redo(),
                _ => assert_eq!(game.apply(&next.order), Ok(Progress::Done)),
            }
        }
        assert_eq!(game.battle().state().hash(), straight.state().hash());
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
        let (battle, trials) = (t.0.battle_mut(), 4000);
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
