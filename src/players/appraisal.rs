//! What an order is worth, by the game's own odds.

use std::hash::{BuildHasher, Hash};

use fnv::FnvBuildHasher;
use rustc_hash::FxHashMap;

use super::Tactics;
use super::sandbox::Sandbox;
use super::terms::{bounty, has_bounties};
use crate::battle::rules::charge::Charge;
use crate::battle::rules::march::Way;
use crate::battle::rules::obstacle;
use crate::battle::{Acted, Action, Ammo, Battle, Contacts, Field, Formation, Odds, Order, Piece, UnitId};
use crate::table::{Base, Face, Length, Terrain};

/// A foreseen charge is priced once for each of this many grades of a unit's strength.
const GRADES: u32 = 3;
/// Shots are told apart by this many bands of range, and charges on a line by this many shares of it.
const BANDS: i64 = 6;
const SHARES: i64 = 2;

/// An attack, as far as its worth goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Likeness {
    manner: Manner,
    face: Face,
    units: [Standing; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Manner {
    Charge { is_hindered: bool, is_over_bad_ground: bool, share: i64, nicety: u8 },
    Shot { band: i64, is_covered: bool },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Standing {
    /// The same for units that the level lists alike, unless they are fighting.
    sort: u64,
    value: u64,
    grade: u32,
    formation: Formation,
    width: Length,
    is_loaded: bool,
    has_moved: bool,
    melees: usize,
    /// A bit for each kind of ground that it is on, and its height.
    ground: (u32, usize),
}

impl Likeness {
    /// Without what makes little difference to a melee that may never be fought.
    fn roughly(mut self) -> Self {
        for standing in &mut self.units {
            *standing = Standing { value: 0, is_loaded: true, ground: (0, standing.ground.1), ..*standing };
        }
        self.units[0].has_moved = true;
        if let Manner::Charge { share, .. } = &mut self.manner {
            *share = -1;
        }
        self
    }
}

/// What an attack is worth for its blows alone, and its chances of finishing the target and the attacker.
#[derive(Clone, Copy, Default)]
struct Price {
    worth: f64,
    finishes: [f64; 2],
    wins: f64,
    is_sampled: bool,
}

/// The attacks that have been priced in one phase, so that a like one need not be.
#[derive(Default)]
pub struct Appraisal {
    prices: FxHashMap<Likeness, Price>,
    sorts: FxHashMap<UnitId, u64>,
    bounties: FxHashMap<UnitId, f64>,
    sandbox: Sandbox,
}

impl Appraisal {
    /// What an order would gain the side that gave it now, or nothing if it could not be given.
    pub fn worth(&mut self, battle: &mut Battle, order: &Order) -> f64 {
        self.appraise(battle, order, false).unwrap_or(0.0)
    }

    /// Roughly what it would gain at some later time, if it could be given.
    pub fn foresee(&mut self, battle: &mut Battle, order: &Order) -> Option<f64> {
        self.appraise(battle, order, true)
    }

    /// The chance that a charge wins its melee, once its worth has been asked.
    pub fn wins(&mut self, field: Field, charge: &Charge) -> f64 {
        let likeness = self.likeness(field, &Action::Charge(*charge));
        let keys = [likeness, likeness.map(Likeness::roughly)];
        keys.iter().flatten().find_map(|key| self.prices.get(key)).map_or(0.0, |price| price.wins)
    }

    fn appraise(&mut self, battle: &mut Battle, order: &Order, is_foreseen: bool) -> Option<f64> {
        let action = battle.field().judge(order).ok()?;
        let likeness = self.likeness(battle.field(), &action);
        let rough = likeness.filter(|_| is_foreseen && matches!(action, Action::Charge(_))).map(Likeness::roughly);
        let known = [likeness, rough].into_iter().flatten().find_map(|key| self.prices.get(&key).copied());
        let Price { worth, finishes, .. } = known.unwrap_or_else(|| {
            let price = price(battle, &mut self.sandbox, order, is_foreseen);
            self.prices.extend(rough.filter(|_| price.is_sampled).or(likeness).map(|key| (key, price)));
            price
        });
        let field = battle.field();
        let Some((unit, target)) = order.units().next().zip(order.target()) else { return Some(worth) };
        Some(worth + finishes[0] * self.bounty(field, target) - finishes[1] * self.bounty(field, unit))
    }

    fn bounty(&mut self, field: Field, unit: UnitId) -> f64 {
        *self.bounties.entry(unit).or_insert_with(|| if has_bounties(field) { bounty(field, unit) } else { 0.0 })
    }

    fn likeness(&mut self, field: Field, action: &Action) -> Option<Likeness> {
        let tactics = field.provided::<dyn Tactics>()?;
        let table = field.table();
        match *action {
            Action::Charge(charge) => {
                let [unit, target] = [field.piece(charge.unit).ok()?, field.piece(charge.target).ok()?];
                let shorter = charge.end.width.min(target.base.width).max(Length(1));
                let overlap = charge.end.overlap(Face::Front, &target.base);
                let is_long = field.book().rulebook().long_lines && charge.face == Face::Front;
                let manner = Manner::Charge {
                    is_hindered: charge.is_hindered,
                    is_over_bad_ground: Way::of(&unit.base, charge.touch.at).crosses(table, Terrain::is_broken),
                    share: if is_long { ((overlap * SHARES).0 / shorter.0).min(SHARES - 1) } else { 0 },
                    nicety: tactics.nicety(field, &charge),
                };
                let face = if charge.face.is_flank() { Face::Left } else { charge.face };
                let units = [(unit, &charge.end), (target, &target.base)];
                Some(Likeness { manner, face, units: units.map(|it| self.standing(field, tactics, it)) })
            }
            Action::Shoot { unit, target, aim } => {
                let range = field.book().range(field, unit).unwrap_or_default().0.max(1);
                let [unit, target] = [field.piece(unit).ok()?, field.piece(target).ok()?];
                let manner = Manner::Shot {
                    band: unit.base.front().distance(aim).0 * BANDS / range,
                    is_covered: obstacle::covers(table, unit.base.at, &target.base),
                };
                let mut units = [unit, target].map(|piece| self.standing(field, tactics, (piece, &piece.base)));
                // Where a shot comes from matters no more than its range says.
                units[0].ground = (0, 0);
                Some(Likeness { manner, face: Face::Front, units })
            }
            _ => None,
        }
    }

    fn standing(&mut self, field: Field, tactics: &dyn Tactics, (piece, base): (&Piece, &Base)) -> Standing {
        let unit = piece.id;
        let listed = || {
            let keys = field.muster(unit).map(|muster| serde_json::json!(muster.keys).to_string());
            digest((keys, field.level.seat(piece.side), field.level.led_by(unit).is_some()))
        };
        let strength = field.book().strength(field, unit);
        let under = field.table().features.iter().filter(|feature| feature.shape.contains(base.at));
        let telling =
            under.map(|feature| feature.kind).filter(|kind| kind.is_cover() || kind.is_broken() || kind.is_crossing());
        Standing {
            sort: if piece.engaged {
                digest(field.number(unit))
            } else {
                *self.sorts.entry(unit).or_insert_with(listed)
            },
            value: tactics.value(field, unit).to_bits(),
            grade: (strength.left * GRADES).div_ceil(strength.started.max(1)),
            formation: field.read(unit),
            width: base.width,
            is_loaded: field.read::<Ammo>(unit).is_loaded(),
            has_moved: field.read::<Acted>(unit).moved,
            melees: field.get::<Contacts>(unit).map_or(0, |contacts| contacts.engaged.len()),
            ground: (telling.fold(0, |kinds, kind| kinds | 1 << kind as u32), field.table().height(base.at)),
        }
    }
}

fn digest(of: impl Hash) -> u64 {
    FnvBuildHasher::default().hash_one(of)
}

fn price(battle: &mut Battle, sandbox: &mut Sandbox, order: &Order, is_foreseen: bool) -> Price {
    let Some(tactics) = battle.field().provided::<dyn Tactics>() else { return Price::default() };
    let mut odds = battle.weigh(order).ok().flatten();
    if let Some(odds) = &mut odds
        && odds.melee.is_some()
        && !odds.is_settled()
    {
        let trials = tactics.trials();
        sandbox.sample(battle, order, odds, if is_foreseen { trials / 2 } else { trials });
    }
    let field = battle.field();
    let wins = odds.as_ref().and_then(|odds| odds.melee).map_or(0.0, |(_, outcomes)| outcomes.win);
    let is_sampled = odds.as_ref().is_some_and(|odds| !odds.exact);
    let finishes = odds.as_ref().zip(order.target()).map(|(odds, target)| finishes(field, target, odds));
    Price {
        worth: tactics.worth(field, order, odds.as_ref()),
        finishes: finishes.unwrap_or_default(),
        wins,
        is_sampled,
    }
}

fn finishes(field: Field, target: UnitId, odds: &Odds) -> [f64; 2] {
    match odds.melee {
        // To win one bout of such a melee is only to drive the enemy back.
        Some((_, outcomes)) if field.book().rulebook().counts_melees() => [outcomes.win / 3.0, outcomes.lose / 3.0],
        Some((_, outcomes)) => [outcomes.win, outcomes.lose],
        None => {
            let hits = odds.strikes.first().map_or(0.0, |shot| shot.mean_hits);
            [(hits / f64::from(field.book().boxes(field, target).max(1))).min(1.0) / 2.0, 0.0]
        }
    }
}
