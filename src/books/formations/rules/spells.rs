//! `fight.fireball` and `fight.cloudkill`.

use bevy_ecs::prelude::*;

use super::strides::Strides;
use super::tortoise;

use crate::battle::rules::shooting::{is_in_sight, screens};
use crate::battle::rules::{SIGHT, TURN};
use crate::battle::{
    Action, Deed, Die, Effect, Event, Factor, Field, Formation, Order, OrderKind, Ordered, Outcome, Reason, Refusal,
    Roll, RuleId, Spell, Throw, Tray, UnitId,
};
use crate::books::formations::events::FightEvent;
use crate::books::formations::kit::Kind;
use crate::books::formations::numbers::Numbers;
use crate::books::formations::troop::{CLOUD, Cloud, FIRE, Magic, Troop, TroopsMut, troop};
use crate::table::{Bearing, Bounds, Length, Point, Rect, Segment};

pub const FIREBALL: RuleId = RuleId::new("fight.fireball");
pub const CLOUDKILL: RuleId = RuleId::new("fight.cloudkill");

const CLOUD_RANGE: Length = Length::whole(30);
const CLOUD_DRIFT: Length = Length::whole(10);
const MOST_FIRE_DICE: u8 = 10;

/// The ground that a spell covers.
#[derive(Clone, Copy)]
pub enum Area {
    Circle(Point, Length),
    Cloud(Rect),
}

impl Area {
    pub fn of(numbers: &Numbers, wizard: &Troop, spell: Spell, at: Point) -> Self {
        if spell == FIRE {
            Self::Circle(at, numbers.fireball_radius)
        } else {
            Self::Cloud(Cloud::cast(wizard, at).rect())
        }
    }

    fn holds(self, point: Point) -> bool {
        match self {
            Self::Circle(centre, radius) => point.is_within(radius, centre),
            Self::Cloud(rect) => rect.distance_to(point) == Length::ZERO,
        }
    }

    pub fn outline(self) -> Vec<Point> {
        match self {
            Self::Circle(centre, radius) => {
                (0..360).step_by(6).map(|way| centre + Bearing::new(way).direction().times(radius)).collect()
            }
            Self::Cloud(rect) => rect.corners().to_vec(),
        }
    }

    /// The men of a unit whose centres are inside it or on its edge, and where they stand.
    pub fn catches(self, troop: &Troop) -> Vec<(u16, Point)> {
        let rect = troop.base().rect();
        let is_near = match self {
            Self::Circle(centre, radius) => rect.distance_to(centre) <= radius,
            Self::Cloud(cloud) => cloud.overlaps(&rect),
        };
        let men = (troop.is_active() && is_near).then(|| troop.men.posted()).into_iter().flatten();
        men.map(|(place, man)| (man, troop.men.spot(&rect, place))).filter(|&(_, spot)| self.holds(spot)).collect()
    }

    fn victims(self, troops: &TroopsMut) -> Vec<(UnitId, Vec<u16>)> {
        let caught = troops
            .iter()
            .map(|(unit, troop)| (unit, self.catches(&troop).into_iter().map(|(man, _)| man).collect::<Vec<_>>()));
        caught.filter(|(_, men)| !men.is_empty()).collect()
    }
}

pub fn rule_for(spell: Spell) -> RuleId {
    match spell {
        FIRE => FIREBALL,
        CLOUD => CLOUDKILL,
        _ => TURN,
    }
}

pub fn range(level: u8, spell: Spell) -> Length {
    if spell == FIRE { Length::whole(100 + 10 * i64::from(level)) } else { CLOUD_RANGE }
}

pub fn check_muster(troop: &Troop) -> Result<(), Refusal> {
    let is_layman = troop.kit.kind != Kind::Wizard;
    troop
        .magic
        .spells
        .iter()
        .try_for_each(|&spell| troop.refuse(rule_for(spell), "has spells, but is not a wizard").when(is_layman))
}

pub fn check(field: Field, wizard: &Troop, spell: Spell, at: Point) -> Result<(), Refusal> {
    let unit = *wizard.id;
    let rule = rule_for(spell);
    let from = wizard.position.0;
    wizard.refuse(rule, "knows no such spell: there are fireball and cloudkill").when(rule == TURN)?;
    wizard.refuse(rule, "does not have that spell left").when(!wizard.magic.spells.contains(&spell))?;
    let wanted = from.distance(at);
    let most = range(wizard.kit.level, spell);
    Refusal { rule, reason: Reason::Beyond { unit, wanted, most } }.when(wanted > most)?;
    field.check_unengaged(unit)?;
    let others = screens(field, field.piece(unit)?, Bounds::of(Segment::new(from, at)), |other| {
        other.rect.distance_to(at) == Length::ZERO
    });
    wizard.refuse(SIGHT, "cannot see that spot").when(!is_in_sight(field, Segment::new(from, at), [from, at], others))
}

/// Each spell, thrown as near as it will go to each enemy, wherever that catches him and no friend.
pub fn propose(field: Field, wizard: &Troop) -> Vec<Order> {
    if wizard.magic.spells.is_empty() {
        return Vec::new();
    }
    let mut spells = wizard.magic.spells.clone();
    let from = wizard.position.0;
    spells.dedup();
    let mut enemies: Vec<_> = field.enemies(*wizard.side).collect();
    enemies.sort_by_key(|enemy| enemy.base.at.distance_squared(from));
    let aims =
        enemies.iter().flat_map(|enemy| spells.iter().map(move |&spell| (enemy, spell))).filter_map(
            |(enemy, spell)| {
                let line = Segment::new(from, enemy.base.at);
                let reach = range(wizard.kit.level, spell) - Length(2);
                let at = line.at(reach.min(line.length()).0, line.length().0);
                let area = Area::of(field.resource(), wizard, spell, at);
                let catches = |unit| troop(field, unit).is_ok_and(|troop| !area.catches(&troop).is_empty());
                (catches(enemy.id) && !field.army(*wizard.side).any(|friend| catches(friend.id)))
                    .then_some(Order::Cast { unit: *wizard.id, spell, at })
            },
        );
    aims.collect()
}

/// Whether a wizard may cast now, with a spell that could catch an enemy. A cloud can be laid to wait for one.
pub fn could_be_of_use(field: Field, wizard: &Troop) -> bool {
    let unit = *wizard.id;
    let reach = range(wizard.kit.level, FIRE) + field.resource::<Numbers>().fireball_radius;
    let is_in_reach = || field.enemies(*wizard.side).any(|enemy| enemy.rect.distance_to(wizard.position.0) <= reach);
    let has_use = wizard.magic.spells.contains(&CLOUD) || wizard.magic.spells.contains(&FIRE) && is_in_reach();
    has_use
        && field.check_moment(OrderKind::Cast).is_ok()
        && field.check_readiness(unit, OrderKind::Cast).and(field.check_unengaged(unit)).is_ok()
}

pub(super) fn cast(ordered: Res<Ordered>, numbers: Res<Numbers>, mut troops: TroopsMut, mut tray: Tray) {
    let Action::Own(Order::Cast { unit, spell, at }) = ordered.0 else { return };
    let Some(wizard) = troops.get(unit) else { return };
    let area = Area::of(&numbers, &wizard, spell, at);
    let cloud = Cloud::cast(&wizard, at);
    let question = wizard.question(FIREBALL, Die::D6);
    let dice = wizard.kit.level.clamp(1, MOST_FIRE_DICE);
    if let Some(mut wizard) = troops.get_mut(unit) {
        wizard.acted.shot = true;
        wizard.magic.spend(spell, cloud);
    }
    tray.events.push(Event::Cast { rule: rule_for(spell), unit, spell, at });
    let fire = (spell == FIRE).then(|| tray.dice.roll_together(question, dice.into()));
    if let Some(roll) = &fire {
        tray.show(roll.clone());
    }
    for (unit, men) in area.victims(&troops) {
        match &fire {
            Some(roll) => burn(unit, &men, roll.total() as u16, &mut troops, &mut tray),
            None => poison(unit, &men, &mut troops, &mut tray),
        }
    }
}

/// What a tortoise gains against a spell, or fails to.
pub fn shelter(troop: &Troop, spell: Spell) -> Option<Factor> {
    let (rule, effect) = if spell == FIRE {
        (tortoise::BLAST, Effect::Add(tortoise::SAVE_BONUS))
    } else {
        (tortoise::PIERCED, Effect::Cancel)
    };
    (*troop.formation == Formation::Tortoise).then_some(Factor { rule, unit: *troop.id, effect })
}

/// `fight.fireball` and `tortoise.blast`
fn burn(unit: UnitId, men: &[u16], damage: u16, troops: &mut TroopsMut, tray: &mut Tray) {
    let Some(troop) = troops.get(unit) else { return };
    let base: u8 = [19, 17, 17, 16, 16, 14, 14].get(usize::from(troop.kit.level)).copied().unwrap_or(13);
    let question = troop.question(FIREBALL, Die::D20);
    let roof = shelter(&troop, FIRE);
    let (needs, [if_saved, if_not]) = match roof {
        Some(_) => (base.saturating_add_signed(-tortoise::SAVE_BONUS), [0, damage / 2]),
        None => (base, [damage / 2, damage]),
    };
    let roll = Roll { needs: Some(base), factors: roof.into_iter().collect(), ..Roll::of(question) };
    suffer(roll, men, troops, tray, |face| (needs, if face >= needs { if_saved } else { if_not }));
}

/// `fight.cloudkill`
fn poison(unit: UnitId, men: &[u16], troops: &mut TroopsMut, tray: &mut Tray) {
    let Some(troop) = troops.get(unit) else { return };
    let roll = |die, needs| Roll {
        needs,
        factors: shelter(&troop, CLOUD).into_iter().collect(),
        ..Roll::of(troop.question(CLOUDKILL, die))
    };
    match troop.kit.level {
        0..=4 => {
            if let Some(mut troop) = troops.get_mut(unit) {
                troop.men.fell(men);
            }
            tray.tell(CLOUDKILL, unit, Deed::Fall, men.to_vec());
        }
        level @ (5 | 6) => {
            let needs = if level == 5 { 15 } else { 11 };
            suffer(roll(Die::D20, Some(needs)), men, troops, tray, |face| {
                (needs, if face >= needs { 0 } else { u16::MAX })
            });
        }
        _ => suffer(roll(Die::D10, None), men, troops, tray, |face| (0, face.into())),
    }
}

/// Each man throws a die, from which `fate` gives what he needed to save, if he could, and the damage that he takes.
fn suffer(mut roll: Roll, men: &[u16], troops: &mut TroopsMut, tray: &mut Tray, fate: impl Fn(u8) -> (u8, u16)) {
    let rule = roll.rule;
    let unit = roll.unit;
    let mut fallen = Vec::new();
    let Some(question) = troops.get(unit).map(|troop| troop.question(rule, roll.die)) else { return };
    let Some(mut troop) = troops.get_mut(unit) else { return };
    for &man in men {
        let face = tray.dice.face(question, men.len());
        let (needs, damage) = fate(face);
        let outcome = if needs > 0 && face >= needs { Outcome::Pass } else { Outcome::Fail };
        let damage = if damage == u16::MAX { troop.men.man(man).hit_points } else { damage };
        if troop.men.wound(man, damage) {
            fallen.push(man);
        }
        roll.add(face, Throw { damage, ..Throw::new(man, 0, needs, outcome) });
    }
    tray.show(roll);
    tray.tell(rule, unit, Deed::Fall, fallen);
}

pub(super) fn any_cloud(makers: Query<&Magic>) -> bool {
    makers.iter().any(|magic| !magic.clouds.is_empty())
}

/// A man who walks into a cloud, or through it, breathes it.
pub(super) fn poison_passers_by(strides: Res<Strides>, mut troops: TroopsMut, mut tray: Tray) {
    for stride in &strides.0 {
        let clouds: Vec<_> = troops.iter().flat_map(|(_, troop)| troop.magic.clouds.iter().map(Cloud::rect)).collect();
        let Some(troop) = troops.get(stride.unit) else { continue };
        let walk =
            |place| Segment::new(troop.men.spot(&stride.from.rect(), place), troop.men.spot(&stride.to.rect(), place));
        let caught = troop.men.posted().filter(|&(place, _)| clouds.iter().any(|cloud| cloud.is_cut_by(walk(place))));
        poison(stride.unit, &caught.map(|(_, man)| man).collect::<Vec<_>>(), &mut troops, &mut tray);
    }
}

/// At the end of each turn a cloud thins away, or rolls on over whoever is in its path.
pub(super) fn drift(mut troops: TroopsMut, mut tray: Tray) {
    let mut drifted = Vec::new();
    troops.for_each(|unit, mut maker| {
        maker.magic.clouds.retain(|cloud| cloud.turns > 1);
        for cloud in &mut maker.magic.clouds {
            let from = cloud.at;
            cloud.at = from + cloud.facing.direction().times(CLOUD_DRIFT);
            cloud.turns -= 1;
            drifted.push((FightEvent::Drift { rule: CLOUDKILL, unit, from, to: cloud.at }, cloud.rect()));
        }
    });
    for (event, rect) in drifted {
        tray.events.push(event);
        for (unit, men) in Area::Cloud(rect).victims(&troops) {
            poison(unit, &men, &mut troops, &mut tray);
        }
    }
}
