//! The book's components and resources as the keys that levels, reports and records hold.

use bevy_ecs::prelude::*;
use serde::Deserialize;
use serde::de::Error as _;
use serde_json::{Error, Result, Value, json};

use super::RULEBOOK;
use super::creature::{Health, Hoist, Kind, Powers, Profile, Turn, creature};
use super::numbers::Numbers;
use super::rules::chain::Chains;
use super::rules::{banner, chain};
use super::shapes::Shape;
use super::situation::{Habits, Round};
use super::squares::SIDE;
use crate::battle::{Facing, Field, Footprint, Keys, Row, SideId, UnitId, add_keys};
use crate::table::Bearing;

/// A unit's keys, read.
struct Sheet {
    profile: Profile,
    health: Health,
    turn: Turn,
    powers: Powers,
}

impl Sheet {
    fn of(numbers: &Numbers, keys: &Keys) -> Result<Self> {
        let kind = Row::<Kind>::deserialize(keys.get("type").unwrap_or(&Value::Null))?;
        let mut all = numbers.creatures.get(&kind).cloned().unwrap_or_default();
        add_keys(&mut all, &Powers::of(*kind));
        all.extend(keys.clone());
        let most = all.get("hit-points").cloned().unwrap_or_default();
        all.entry("most-hit-points").or_insert(most);
        let is_member = keys.get("chain").is_some_and(|chain| chain != 0);
        let profile = Profile::deserialize(&all)?;
        let mut health = Health::deserialize(&all)?;
        let wounds = keys.get("wounds").map(u16::deserialize).transpose()?;
        health.hit_points = health.hit_points.saturating_sub(wounds.unwrap_or(0));
        let powers = Powers::deserialize(&all)?;
        Ok(Self { profile, health, turn: Turn { is_member, ..Turn::deserialize(&all)? }, powers })
    }
}

pub fn write(unit: &mut EntityWorldMut, keys: &Keys) -> Result<()> {
    RULEBOOK.check_keys(keys, &["hit-points"]).map_err(Error::custom)?;
    let Sheet { profile, health, turn, powers } = Sheet::of(unit.resource(), keys)?;
    let side = SIDE * profile.kind.size().into();
    // Facing counts for nothing, but a base at an angle would stray off its squares.
    let facing = unit.get::<Facing>().map_or(0, |facing| (facing.0.degrees() + 45) / 90 * 90);
    unit.insert((Footprint { width: side, depth: side }, Facing(Bearing::new(facing)), profile, health, turn, powers));
    Ok(())
}

/// What a creature labours under or enjoys, by name.
pub fn conditions(field: Field, unit: UnitId) -> Vec<&'static str> {
    let health: Health = field.read(unit);
    let conditions = [
        (health.hit_points == 0, "incapacitated"),
        (health.prone, "prone"),
        (health.fears.is_some(), "frightened"),
        (health.dodging, "dodging"),
        (creature(field, unit).is_ok_and(|it| banner::has_heroism(field, &it)), "heroism"),
        (health.hoist != Hoist::Lowered, "concentrating"),
    ];
    conditions.into_iter().filter(|&(holds, _)| holds).map(|(_, name)| name).collect()
}

fn chain_keys(field: Field, side: SideId) -> Value {
    json!({"chain": chain::strength(field, side), "shape": chain::figure(field, side).shape})
}

pub fn read_common(field: Field) -> Keys {
    let of_side = |side| json!([chain_keys(field, side), banner::bearer(field, side).is_some()]);
    field.level.sides.iter().map(|side| (side.id.to_string(), of_side(side.id))).collect()
}

pub fn read(field: Field, unit: UnitId) -> Keys {
    let mut keys = Keys::new();
    add_keys(&mut keys, &field.read::<Profile>(unit));
    add_keys(&mut keys, &field.read::<Health>(unit));
    keys.insert("conditions".to_owned(), conditions(field, unit).into());
    match creature(field, unit) {
        Ok(member) if member.turn.is_member => add_keys(&mut keys, &chain_keys(field, member.side)),
        _ => add_keys(&mut keys, &json!({"chain": 0, "shape": Shape::None})),
    }
    add_keys(&mut keys, &field.read::<Turn>(unit));
    add_keys(&mut keys, &field.read::<Powers>(unit));
    keys
}

/// Hit points that an umpire gives may be more than the creature had, and one that he lays down leaves its chain.
pub fn amend(keys: &mut Keys, key: &str, value: Value) {
    if key == "hit-points" && value.as_u64() > keys.get("most-hit-points").and_then(Value::as_u64) {
        keys.insert("most-hit-points".to_owned(), value.clone());
    }
    keys.insert(key.to_owned(), value);
}

pub fn read_situation(field: Field) -> Keys {
    let mut keys = Keys::new();
    add_keys(&mut keys, field.resource::<Round>());
    add_keys(&mut keys, field.resource::<Habits>());
    keys
}

pub fn write_situation(world: &mut World, keys: &Keys) -> Result<()> {
    world.insert_resource(Round::deserialize(keys)?);
    world.insert_resource(Habits::deserialize(keys)?);
    world.insert_resource(Chains::of(Field::new(world)));
    Ok(())
}
