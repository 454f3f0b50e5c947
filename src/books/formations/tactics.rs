//! What a good player of Formations weighs up.

use super::Formations;
use super::kit::{Kind, Kit, Missile, Shield};
use super::numbers::Numbers;
use super::rules::{movement, phalanx, spells};
use super::troop::{FIRE, Troop, troop};
use crate::battle::rules::march::Way;

use super::orders::{self, FightOrder};
use crate::battle::{Ammo, Effect, Field, Formation, Odds, Order, Phase, Piece, UnitId};
use crate::players::{Effort, Leanings, Tactics, desperation, impatience, lines_an_obstacle, looks_away};
use crate::table::{Base, Face, Length, Point, Terrain};

/// How many common soldiers make the "fresh unit" that worth is counted in.
const COMPANY: f64 = 30.0;
/// What an engine, or a wizard for each spell, is worth in men.
const WEAPON: f64 = 15.0;
const AN_ELEPHANT: f64 = 7.0;
/// A volley that would do less than this is not worth the ammunition.
const WASTED_VOLLEY: f64 = 0.004;
/// A spell is kept for a target worth this much.
const WASTED_SPELL: f64 = 0.15;
/// Below this many weeks a phalanx goes round bad ground.
const SURE_FOOTED: u8 = 17;
/// How much worse it is than in other books to look away from the enemy, since a line pays to wheel back.
const UNWIELDY: f64 = 2.2;
/// How near fighters come, beyond their charge, before loose troops close up.
const TIME_TO_FORM: Length = Length::whole(130);
/// Fewer than this are not worth a tortoise.
const FEWEST_BOWS: u16 = 8;
/// What it costs to be caught on the move.
const WALL_UNSET: f64 = 0.45;
const NO_COUNTER_CHARGE: f64 = 0.12;
const COMING_APART: f64 = 0.7;
const HIGH_GROUND: f64 = 0.04;
/// The moves that are lost in going after shooters who can keep out of reach.
const A_WILD_GOOSE: f64 = 3.0;

/// The volleys that shooters give up by charging, as a share of their worth.
const SILENCED: f64 = 0.9;
/// What pikes and shot are worth to each other, side by side.
const PIKE_AND_SHOT: f64 = 0.3;

fn value(troop: &Troop) -> f64 {
    let weapons = troop.magic.spells.len() + usize::from(troop.kit.is_engine());
    let each = if troop.kit.kind == Kind::Elephant { AN_ELEPHANT } else { 1.0 };
    (each * f64::from(troop.men.standing()) + WEAPON * weapons as f64) / COMPANY
}

/// What it is worth to bring down `men` of a unit.
fn toll(troop: &Troop, men: f64) -> f64 {
    value(troop) * (men / f64::from(troop.men.standing().max(1))).min(1.0)
}

fn worth(field: Field, order: &Order, odds: &Odds) -> Option<f64> {
    let numbers = field.resource::<Numbers>();
    let ours = troop(field, order.units().next()?).ok()?;
    let Some(theirs) = order.target().and_then(|target| troop(field, target).ok()) else {
        let caught = odds.notes.iter().filter_map(|note| {
            let Effect::Count(men) = note.effect else { return None };
            let victim = troop(field, note.unit).ok()?;
            Some(toll(&victim, men.into()) * if victim.side == ours.side { -2.0 } else { 1.0 })
        });
        return Some(caught.sum::<f64>() - WASTED_SPELL);
    };
    let Some((face, outcomes)) = odds.melee else {
        let volley = odds.strikes.first()?;
        let hit_points = f64::from(numbers.hit_points(theirs.kit));
        return Some(
            toll(&theirs, volley.mean_hits * volley.handful?.damage.min(hit_points) / hit_points) - WASTED_VOLLEY,
        );
    };
    let sample = &odds.sample;
    let lost =
        |troop: &Troop, routs: f64, fallen| routs * value(troop) + (1.0 - routs) * toll(troop, sample.mean(fallen));
    let fight = lost(&theirs, outcomes.win, sample.enemy_losses()) - lost(&ours, outcomes.lose, sample.own_losses);
    // Much of a melee that is already under way would be won without help, and help at the front adds little.
    let fight =
        if theirs.is_engaged() && fight > 0.0 { fight * if face == Face::Front { 0.1 } else { 0.8 } } else { fight };
    let fight = fight
        - if is_a_shooter(ours.kit, *ours.formation) && ours.ammo.shots > 0 { SILENCED * value(&ours) } else { 0.0 };
    Some(fight + desperation(field, *ours.id) * value(&ours))
}

/// Men in the line of battle who carry javelins are there to fight, and throw them on the way in.
fn is_a_shooter(kit: &Kit, formation: Formation) -> bool {
    kit.shoots().is_some_and(|missile| {
        missile != Missile::Javelin || formation == Formation::Skirmish || kit.shield == Shield::None
    })
}

fn is_a_fighter(field: Field, unit: UnitId) -> bool {
    field.get::<Kit>(unit).is_some_and(|kit| !is_a_shooter(kit, field.read(unit)) && kit.kind != Kind::Wizard)
}

/// The enemy's fighters who are free to move, each with how far it is from charging `base`; negative if it could now.
fn threats<'w>(field: Field<'w>, troop: &Troop, base: &Base) -> impl Iterator<Item = (&'w Piece, Length)> + use<'w> {
    let rect = base.rect();
    let fighters = field.enemies(*troop.side).filter(move |enemy| !enemy.engaged && is_a_fighter(field, enemy.id));
    fighters.map(move |enemy| (enemy, enemy.rect.gap(&rect) - field.book().allowance(field, enemy.id, None).length))
}

/// Whether a unit at `base` would be a wall with shot beside it, or that shot.
fn is_pike_and_shot(field: Field, troop: &Troop, base: &Base) -> bool {
    let is_wall = |unit| field.read::<Formation>(unit) == Formation::PikeWall;
    let is_shot = |unit| {
        field.get::<Kit>(unit).is_some_and(|kit| is_a_shooter(kit, field.read(unit)))
            && field.read::<Ammo>(unit).shots > 0
    };
    let is_partner =
        |other: &&Piece| is_wall(*troop.id) && is_shot(other.id) || is_shot(*troop.id) && is_wall(other.id);
    field
        .army(*troop.side)
        .filter(is_partner)
        .any(|other| other.base.facing == base.facing && other.rect.touches(&base.rect()))
}

/// How many bows, crossbows and guns could soon be shooting at a unit.
fn bows_in_range(field: Field, piece: &Piece) -> u16 {
    let archers = field.enemies(piece.side).filter(|enemy| !enemy.engaged).filter_map(|enemy| {
        let troop = troop(field, enemy.id)
            .ok()
            .filter(|troop| !troop.kit.is_engine() && troop.ammo.shots > 0 && troop.kit.missile != Missile::Javelin)?;
        let range = field.resource::<Numbers>().shot(troop.kit)?.long;
        (enemy.rect.gap(&piece.rect) <= range).then_some(troop.men.standing())
    });
    archers.sum()
}

/// Changes of formation worth trying, best first.
fn drills(field: Field, piece: &Piece, troop: &Troop) -> Vec<Order> {
    let unit = piece.id;
    let numbers = field.resource::<Numbers>();
    let nearest = field.enemies(piece.side).map(|enemy| enemy.rect.gap(&piece.rect)).min().unwrap_or_default();
    let breathing_space =
        threats(field, troop, &piece.base).map(|(_, space)| space).min().unwrap_or(Length::whole(1000));
    let charge_reach = movement::pace(numbers, troop.kit, Formation::Phalanx).length;
    // It takes more bows to make it raise a roof than to make it keep one, so that it does not dither.
    let is_roofed = *troop.formation == Formation::Tortoise;
    let enough_bows = if is_roofed { FEWEST_BOWS } else { (troop.men.standing() * 5 / 4).max(3 * FEWEST_BOWS) };
    let wants_a_roof = bows_in_range(field, piece) >= enough_bows && nearest > charge_reach;
    let is_on_bad_ground = field.table().has_under(&piece.rect, |kind| kind.is_broken() || kind.is_woods());
    let form = |formation| orders::form(unit, formation);
    match *troop.formation {
        Formation::Tortoise if !wants_a_roof => vec![form(Formation::Phalanx)],
        Formation::Loose | Formation::Phalanx
            if wants_a_roof
                && troop.kit.weeks >= 10
                && nearest > charge_reach * 2
                && breathing_space > charge_reach
                && field.check(&form(Formation::Tortoise)).is_ok() =>
        {
            vec![form(Formation::Tortoise)]
        }
        Formation::Phalanx
            if field.table().has_at(piece.base.at, Terrain::is_woods) && breathing_space > Length::whole(60) =>
        {
            vec![form(Formation::Loose)]
        }
        // With only shooters left to catch, speed is worth more than drill.
        Formation::Phalanx | Formation::PikeWall
            if nearest > charge_reach
                && !field.enemies(piece.side).any(|enemy| is_a_fighter(field, enemy.id))
                && (troop.kit.weeks < 12 || is_on_bad_ground) =>
        {
            vec![form(Formation::Loose)]
        }
        Formation::Loose
            if !is_a_shooter(troop.kit, Formation::Loose) && !is_on_bad_ground && breathing_space < TIME_TO_FORM =>
        {
            vec![form(Formation::PikeWall), form(Formation::Phalanx)]
        }
        Formation::Loose if is_a_shooter(troop.kit, Formation::Loose) && fears_fire(field, piece) => {
            vec![form(Formation::Skirmish)]
        }
        Formation::Skirmish => squad_drills(field, piece, troop),
        _ => Vec::new(),
    }
}

fn fears_fire(field: Field, piece: &Piece) -> bool {
    field.enemies(piece.side).filter_map(|enemy| troop(field, enemy.id).ok()).any(|wizard| {
        let reach = spells::range(wizard.kit.level, FIRE) + Length::whole(60);
        wizard.magic.spells.contains(&FIRE) && piece.rect.distance_to(wizard.position.0) <= reach
    })
}

/// One squad covers while its fellow moves, so long as it has nothing in the open to shoot at.
fn squad_drills(field: Field, piece: &Piece, squad: &Troop) -> Vec<Order> {
    let unit = piece.id;
    let range = field.book().range(field, piece.id).unwrap_or_default();
    let origin = |unit| field.level.origin(unit).map(|muster| muster.id);
    let mut fellows = field.army(piece.side).filter(|other| other.id != unit && origin(other.id) == origin(unit));
    let is_covered = fellows.any(|other| troop(field, other.id).is_ok_and(|other| other.activity.covering));
    let mut exposed = field.enemies(piece.side).filter(|enemy| !field.table().has_at(enemy.base.at, Terrain::is_cover));
    let has_a_shot = exposed.any(|enemy| field.judge(&Order::Shoot { unit, target: enemy.id }).is_ok());
    let mut coming =
        threats(field, squad, &piece.base).filter(|(enemy, _)| piece.base.face_toward(enemy.base.at) == Face::Front);
    let should_cover = coming.any(|(_, space)| space < range * 3 / 4) && !is_covered && !has_a_shot;
    let split = squad.kit.shoots().map(|_| FightOrder::Split { unit });
    split.into_iter().chain(should_cover.then_some(FightOrder::Cover { unit })).map(Order::from).collect()
}

impl Tactics for Formations {
    fn worth(&self, field: Field, order: &Order, odds: Option<&Odds>) -> f64 {
        odds.and_then(|odds| worth(field, order, odds)).unwrap_or_default()
    }

    fn value(&self, field: Field, unit: UnitId) -> f64 {
        troop(field, unit).map_or(0.0, |troop| value(&troop))
    }

    fn effort(&self) -> Effort {
        Effort { steps: 3_000, turns: 4 }
    }

    fn leanings(&self) -> Leanings {
        Leanings {
            caution: 1.3,
            under_fire: 0.5,
            crossfire: 0.5,
            rescue: 0.4,
            shot: 1.8,
            massed_fire: 1.0,
            next_turn: 0.35,
            next_turn_on_the_pinned: 0.55,
            dash: 0.08,
            exposure: 0.35,
            numbers: 0.015,
            eagerness: 1.4,
            covetousness: 1.1,
            menace: 0.03,
            guarded_flank: 0.025,
            dressing: 0.35,
            lead: 0.7,
            ..Leanings::ORDERLY
        }
    }

    fn why(&self, _: Field, order: &Order) -> String {
        let Some(order) = order.own() else { return String::new() };
        let why = match *order {
            FightOrder::Form { formation: Some(Formation::Tortoise), .. } => "form tortoise, against the arrows",
            FightOrder::Form { formation: Some(Formation::Phalanx), .. } => "form phalanx, since a melee is coming",
            FightOrder::Form { formation: Some(Formation::PikeWall), .. } => "form a pike wall, and then stand still",
            FightOrder::Form { formation: Some(Formation::Skirmish), .. } => {
                "spread out, so that a spell or a volley catches few"
            }
            FightOrder::Form { formation: Some(Formation::Loose), .. } => {
                "go loose, since pace now matters more than order"
            }
            FightOrder::Split { .. } => "split, so that one squad can cover while the other moves",
            FightOrder::Cover { .. } => "stand and cover, to shoot whoever comes on",
            FightOrder::Join { .. } => "join up, to stand a melee",
            FightOrder::Form { formation: None, .. } => "change depth, to suit the enemy in front",
        };
        why.to_owned()
    }

    fn ground_worth(&self, field: Field, unit: UnitId, base: &Base) -> f64 {
        let Ok(troop) = troop(field, unit) else { return 0.0 };
        let home = troop.base();
        let table = field.table();
        let numbers: &Numbers = field.resource();
        let caught_moving = match *troop.formation {
            Formation::PikeWall if !numbers.sarissas => WALL_UNSET,
            Formation::Phalanx => NO_COUNTER_CHARGE,
            _ => 0.0,
        };
        let is_caught = *base != home
            && caught_moving > 0.0
            && threats(field, &troop, base).any(|(_, space)| space <= Length::ZERO);
        let stumbles = phalanx::chance_to_stumble(numbers, table, &troop, &Way::of(&home, base.at));
        let mut clouds = field
            .ids()
            .filter_map(|maker| super::troop::troop(field, maker).ok())
            .flat_map(|maker| &maker.magic.clouds);
        let chokes = clouds.any(|cloud| cloud.rect().gap(&base.rect()) < Length::whole(12));
        let risks = [
            (true, UNWIELDY * looks_away(field, unit, base)),
            (is_caught, caught_moving),
            (stumbles.is_some(), COMING_APART * stumbles.unwrap_or_default()),
            (chokes, 0.8),
            (numbers.slopes && table.height(base.at) > 0, -HIGH_GROUND),
            (true, -lines_an_obstacle(field, base)),
            (is_pike_and_shot(field, &troop, base) && impatience(field, *troop.side) < 1.0, -PIKE_AND_SHOT),
            (troop.kit.shoots().is_some() && table.has_at(base.at, Terrain::is_cover), -0.05),
        ];
        -value(&troop) * risks.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum::<f64>()
    }

    fn is_a_skirmisher(&self, field: Field, unit: UnitId) -> bool {
        troop(field, unit)
            .is_ok_and(|troop| !is_a_fighter(field, unit) && (troop.ammo.shots > 0 || !troop.magic.spells.is_empty()))
    }

    fn stand_off(&self, field: Field, unit: UnitId) -> Length {
        let Ok(troop) = troop(field, unit) else { return Length::ZERO };
        let spell = troop.magic.spells.iter().map(|&spell| spells::range(troop.kit.level, spell)).max();
        let shot = field
            .resource::<Numbers>()
            .shot(troop.kit)
            .filter(|_| troop.ammo.shots > 0 && is_a_shooter(troop.kit, *troop.formation))
            .map(|shot| shot.medium);
        spell.or(shot).unwrap_or(troop.footprint.depth)
    }

    fn detour(&self, field: Field, unit: UnitId, enemy: UnitId) -> f64 {
        let pace = |unit| field.book().allowance(field, unit, None).length;
        let can_run = !is_a_fighter(field, enemy) && field.check_unengaged(enemy).is_ok() && pace(enemy) >= pace(unit);
        -A_WILD_GOOSE * f64::from(is_a_fighter(field, unit) && can_run)
    }

    fn drill(&self, field: Field, piece: &Piece) -> Option<Order> {
        let troop = troop(field, piece.id).ok().filter(|_| field.clock().phase == Phase::MOVE)?;
        drills(field, piece, &troop).into_iter().find(|order| field.check(order).is_ok())
    }

    fn shuns(&self, field: Field, unit: UnitId, at: Point) -> bool {
        let is_raw = field.get::<Kit>(unit).is_some_and(|kit| kit.weeks < SURE_FOOTED);
        phalanx::needs_good_ground(field.resource(), field.read(unit))
            && field.table().has_at(at, |kind| kind.is_woods() || is_raw && kind.is_broken())
    }
}
