//! What a good player of Battle Lines weighs up.

use super::BattleLines;
use super::line::{Creature, Line, Training};
use super::numbers::Numbers;
use super::orders::LineOrder;
use super::rules::{melee, spacing, untrained};
use crate::battle::rules::victory::Losses;
use crate::battle::{Field, Odds, Order, Phase, Piece, UnitId, Victory};
use crate::players::{Effort, Leanings, Tactics, desperation, looks_away, pace};
use crate::table::{Base, Face, Length};

/// How many hit dice make the "fresh unit" that worth is counted in.
const COMPANY: f64 = 30.0;
/// How much better a new line must fight to be worth a move.
const WORTH_A_MOVE: f64 = 1.2;
/// A rank that cannot strike still fills gaps, and a short line turns quickly.
const HANDINESS: f64 = 0.04;
/// What a line loses for each file beyond so many, since it can hardly be brought to bear.
const TOO_LONG: f64 = 0.05;
const HANDY_FILES: u16 = 30;
/// How much worse it is than in other books to look away from the enemy, since a line pays to wheel back.
const UNWIELDY: f64 = 2.0;
/// The most moves that a line goes out of its way for an enemy that it outmatches.
const A_GOOD_MATCH: f64 = 1.5;

/// Victory counts soldiers, but it is hit dice that win the other melees.
fn value(field: Field, unit: UnitId) -> f64 {
    let figures = f64::from(field.read::<Line>(unit).figures);
    let hit_dice = field.read::<Creature>(unit).hit_dice;
    let army = field.get(unit).map_or(1, |&side| Losses::of(field, side).started.max(1));
    (figures * hit_dice.units() / COMPANY + 4.0 * figures / f64::from(army)) / 2.0
}

/// The hit dice that `ours` would deal for each that it took, head on.
fn exchange(numbers: &Numbers, ours: (&Creature, &Line), theirs: (&Creature, &Line)) -> f64 {
    let span = ours.1.frontage().min(theirs.1.frontage());
    let damage = |(creature, line): (&Creature, &Line), (enemy, their_line): (&Creature, &Line)| {
        let in_span = [line, their_line].map(|line| melee::soldiers_in(span, line));
        let row = melee::row(creature.hit_dice, melee::multiplier(in_span));
        let dice = line.files.min(in_span[0] + numbers.most_overhang);
        f64::from(dice) * melee::chance(melee::needs(row, enemy.armour_class)) * creature.damage.units()
    };
    damage(ours, theirs) / damage(theirs, ours).max(f64::EPSILON)
}

/// Whether it is on its way off the table with others nearer the enemy, so that a short line serves it best.
fn is_in_column(field: Field, piece: &Piece, enemy: &Piece) -> bool {
    let gap = |friend: &Piece| friend.rect.gap(&enemy.rect);
    matches!(field.level.victory, Victory::Exit { side, .. } if side == piece.side)
        && field.army(piece.side).any(|friend| gap(friend) + pace(field, piece) / 4 < gap(piece))
}

/// The spacing and depth that would do best against the nearest enemy, if it is clearly better than the present.
fn best_line(field: Field, piece: &Piece) -> Option<Order> {
    let unit = piece.id;
    let numbers = field.resource::<Numbers>();
    let enemy = field.enemies(piece.side).min_by_key(|enemy| enemy.rect.gap(&piece.rect))?;
    let creature = field.read::<Creature>(unit);
    let line = field.read::<Line>(unit);
    if is_in_column(field, piece, enemy) && untrained::undoing(&creature, &line).is_none() {
        return None;
    }
    // Its own natural spacing is what an untrained enemy will fight at, and its closest what a trained one can.
    let their_creature = field.read::<Creature>(enemy.id);
    let theirs = field.read::<Line>(enemy.id);
    let is_raw = their_creature.training == Training::Untrained;
    let their_line = Line { spacing: if is_raw { their_creature.height } else { their_creature.closest() }, ..theirs };
    let fighting = |line: &Line| match untrained::undoing(&creature, line) {
        Some(spacing::STRETCH) => 0.0,
        Some(_) => {
            0.5 * exchange(
                numbers,
                (&creature, &Line { spacing: creature.height, ..*line }),
                (&their_creature, &their_line),
            )
        }
        None => {
            exchange(numbers, (&creature, line), (&their_creature, &their_line))
                * (1.0 + HANDINESS * f64::from(line.ranks()))
        }
    };
    let merit = |line: &Line| fighting(line) / (1.0 + TOO_LONG * f64::from(line.files.saturating_sub(HANDY_FILES)));
    let is_sound = untrained::undoing(&creature, &line).is_none();
    let bar =
        f64::from(is_sound) * merit(&line) * if field.clock().phase == Phase::DEPLOY { 1.001 } else { WORTH_A_MOVE };
    let shapes = [creature.closest(), creature.height]
        .into_iter()
        .flat_map(|spacing| (1..=3).map(move |ranks| (spacing, ranks)));
    let scored = shapes.map(|(spacing, ranks)| {
        let spacing = Some(spacing);
        let ranks = Some(ranks);
        (
            merit(&spacing::redrawn(&line, spacing, ranks)),
            Order::from(LineOrder::Space { unit, spacing, ranks, anchor: None }),
        )
    });
    let better = scored.filter(|(merit, order)| *merit > bar && field.check(order).is_ok());
    better.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order)
}

impl Tactics for BattleLines {
    fn worth(&self, field: Field, order: &Order, odds: Option<&Odds>) -> f64 {
        let (&Order::Charge { unit, target }, Some(Odds { melee: Some((face, outcomes)), sample, .. })) = (order, odds)
        else {
            return 0.0;
        };
        let lost = |unit, flees: f64, fallen| {
            let share = sample.mean(fallen) / f64::from(field.read::<Line>(unit).figures.max(1));
            value(field, unit) * (flees + (1.0 - flees) * share)
        };
        let fight = lost(target, outcomes.win, sample.enemy_losses()) - lost(unit, outcomes.lose, sample.own_losses);
        // Much of a melee that is already under way would be won without help.
        let is_helping = field.check_unengaged(target).is_err() && fight > 0.0 && *face == Face::Front;
        fight * if is_helping { 0.5 } else { 1.0 } + desperation(field, unit) * value(field, unit)
    }

    fn value(&self, field: Field, unit: UnitId) -> f64 {
        value(field, unit)
    }

    fn effort(&self) -> Effort {
        Effort { steps: 14_000, turns: 5 }
    }

    // Its melees are quick to play, and so even that a few would mislead.
    fn trials(&self) -> u32 {
        48
    }

    // One turn's odds say little about a melee that lasts for several.
    fn deference(&self) -> f64 {
        0.1
    }

    fn leanings(&self) -> Leanings {
        Leanings {
            caution: 1.4,
            second_threat: 0.25,
            diversion: 0.4,
            rescue: 0.5,
            blows: 1.3,
            next_turn: 0.27,
            next_turn_on_the_pinned: 0.6,
            dash: 0.06,
            exposure: 0.1,
            numbers: 0.02,
            eagerness: 1.6,
            covetousness: 0.7,
            rallying: 0.0,
            guarded_flank: 0.03,
            facing: 0.06,
            giving_ground: 0.01,
            dressing: 0.3,
            lead: 0.8,
            ..Leanings::ORDERLY
        }
    }

    fn why(&self, field: Field, order: &Order) -> String {
        let Some(&LineOrder::Space { unit, spacing, ranks, .. }) = order.own() else { return String::new() };
        let creature = field.read::<Creature>(unit);
        let old = field.read::<Line>(unit);
        let new = spacing::redrawn(&old, spacing, ranks);
        let why = if untrained::undoing(&creature, &old).is_some() {
            "since it could not fight as it stands"
        } else if new.spacing < old.spacing {
            "to put more soldiers in the span"
        } else if new.frontage() > old.frontage() {
            "to cover more ground"
        } else {
            "to keep a rank in hand"
        };
        format!("form at {} apart and {} deep, {why}", field.level.measure(new.spacing), new.ranks())
    }

    fn ground_worth(&self, field: Field, unit: UnitId, base: &Base) -> f64 {
        -UNWIELDY * looks_away(field, unit, base) * value(field, unit)
    }

    fn stand_off(&self, field: Field, unit: UnitId) -> Length {
        field.base(unit).depth
    }

    fn detour(&self, field: Field, unit: UnitId, enemy: UnitId) -> f64 {
        let [ours, theirs] = [unit, enemy].map(|unit| (field.read::<Creature>(unit), field.read::<Line>(unit)));
        let hit_dice = |(creature, line): &(Creature, Line)| creature.hit_dice.units() * f64::from(line.figures.max(1));
        let exchange = exchange(field.resource(), (&ours.0, &ours.1), (&theirs.0, &theirs.1));
        A_GOOD_MATCH * (exchange * hit_dice(&ours) / hit_dice(&theirs)).ln().clamp(-1.0, 1.0)
    }

    fn drill(&self, field: Field, piece: &Piece) -> Option<Order> {
        // An open flank will not wait.
        let flanks = |enemy: &Piece| {
            enemy.base.face_toward(piece.base.at) != Face::Front
                && field.check(&Order::Charge { unit: piece.id, target: enemy.id }).is_ok()
        };
        let is_sound = untrained::undoing(&field.read(piece.id), &field.read(piece.id)).is_none();
        best_line(field, piece).filter(|_| !(is_sound && field.enemies(piece.side).any(flanks)))
    }
}
