//! What a unit could do from a spot, and what could be done to it there.

mod posture;

use super::appraisal::Appraisal;
use super::{Leanings, pace, way_out};
use crate::battle::rules::march::Way;
use crate::battle::{Action, Battle, Field, Order, Piece, UnitId};
use crate::table::{Base, Bounds, Face, Length, Rect};

/// No more enemies than this are thought of at once.
const MOST_ENEMIES: usize = 8;

/// A unit, with how far it can strike.
#[derive(Clone, Copy)]
struct Reach {
    piece: Piece,
    pace: Length,
    range: Option<Length>,
    /// For an enemy: the best charge that he has on anyone else, and the ground that it would go over.
    elsewhere: Option<(f64, Option<Rect>)>,
}

impl Reach {
    fn of(field: Field, piece: &Piece) -> Self {
        Self { piece: *piece, pace: pace(field, piece), range: field.book().range(field, piece.id), elsewhere: None }
    }

    fn furthest(&self) -> Length {
        self.pace.max(self.range.unwrap_or_default())
    }
}

/// Whether a charge is worth asking the rules about.
fn might_charge(from: &Rect, pace: Length, target: &Rect) -> bool {
    let ahead = from.local(target.centre);
    let slack = (from.half_width + target.spread()).0;
    from.centre.is_within(pace + from.spread() + target.spread(), target.centre)
        && ahead.x.abs() <= ahead.y + slack * 3 / 2
}

fn might_shoot(from: &Rect, range: Option<Length>, target: &Rect) -> bool {
    range.is_some_and(|range| from.centre.is_within(range + from.spread() + target.spread(), target.centre))
}

/// One unit, and everyone who could matter to it within a move.
pub struct Surroundings {
    own: Reach,
    /// Nearest first.
    enemies: Vec<Reach>,
    friends: Vec<Reach>,
    /// Any melee would keep it from leaving the table.
    is_bound_for_the_edge: bool,
}

impl Surroundings {
    pub fn of(field: Field, piece: &Piece) -> Self {
        let own = Reach::of(field, piece);
        let apart = |other: &Piece| other.base.at.distance(piece.base.at) - other.rect.spread() - piece.rect.spread();
        let mut enemies: Vec<_> = field.enemies(piece.side).collect();
        enemies.sort_by_cached_key(|enemy| apart(enemy));
        let enemies = enemies.into_iter().take(2 * MOST_ENEMIES).map(|enemy| Reach::of(field, enemy));
        let enemies = enemies.filter(|enemy| apart(&enemy.piece) <= own.pace + own.furthest().max(enemy.furthest()));
        let nearby = field.near(|| Bounds::at(piece.base.at).grown(own.pace * 3 + piece.rect.spread()));
        let friends = nearby.filter(|other| other.side == piece.side && other.id != piece.id);
        let friends = friends.filter(|friend| apart(friend) <= own.pace * 3);
        Self {
            own,
            enemies: enemies.take(MOST_ENEMIES).collect(),
            friends: friends.map(|friend| Reach::of(field, friend)).collect(),
            is_bound_for_the_edge: way_out(field, piece.id).is_some(),
        }
    }

    /// Finds what each enemy could do to its friends.
    pub fn look_to_its_friends(&mut self, battle: &mut Battle, with: &mut Weigher) {
        if with.leanings.rescue == 0.0 && with.leanings.diversion == 0.0 {
            return;
        }
        for enemy in self.enemies.iter_mut().filter(|enemy| !enemy.piece.engaged) {
            for friend in self.friends.iter().filter(|it| might_charge(&enemy.piece.rect, enemy.pace, &it.piece.rect)) {
                let order = Order::Charge { unit: enemy.piece.id, target: friend.piece.id };
                let Ok(Action::Charge(charge)) = battle.field().judge(&order) else { continue };
                let pinning =
                    if !friend.piece.engaged && self.is_bound_for_the_edge { with.leanings.pinning } else { 0.0 };
                let worth = with.appraisal.foresee(battle, &order).unwrap_or(0.0) + pinning;
                if worth > enemy.elsewhere.map_or(0.0, |(best, _)| best) {
                    enemy.elsewhere = Some((worth, Way::of(&enemy.piece.base, charge.touch.at).strip));
                }
            }
        }
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Piece> {
        self.enemies.iter().map(|enemy| &enemy.piece)
    }

    /// Whether it could strike or be struck before it next moves, if it went its whole move.
    pub fn is_quiet(&self) -> bool {
        self.enemies.is_empty()
    }

    /// How many of some units are free, and could be up with `base` in one move.
    fn at_hand(units: &[Reach], base: &Base) -> f64 {
        let is_at_hand = |it: &&Reach| it.piece.base.at.is_within(it.pace + it.piece.rect.spread(), base.at);
        units.iter().filter(|it| !it.piece.engaged).filter(is_at_hand).count() as f64
    }

    /// How many of its friends might draw an enemy's fire instead.
    fn friends_under_fire(&self, enemy: &Reach) -> f64 {
        let free = self.friends.iter().map(|friend| &friend.piece).filter(|friend| !friend.engaged);
        free.filter(|friend| might_shoot(&enemy.piece.rect, enemy.range, &friend.rect)).count() as f64
    }

    /// What it could do from `base`, less what could be done to it. The enemy's threats weigh `caution`.
    pub fn prospects(&self, battle: &mut Battle, with: &mut Weigher, base: Base, caution: f64) -> f64 {
        if self.is_quiet() {
            return 0.0;
        }
        let unit = self.own.piece.id;
        let rect = base.rect();
        let Weigher { appraisal, leanings, .. } = with;
        battle.suppose(unit, base, |battle| {
            let [mut shot, mut next_turn, mut under_fire, mut crossfire, mut rescue] = [0.0_f64; 5];
            let mut threats = [0.0_f64; 2];
            for enemy in &self.enemies {
                let Piece { id: target, rect: theirs, engaged, .. } = enemy.piece;
                if might_shoot(&rect, self.own.range, &theirs) {
                    shot = shot.max(appraisal.worth(battle, &Order::Shoot { unit, target }));
                }
                if might_charge(&rect, self.own.pace, &theirs) {
                    let likelihood = if engaged { leanings.next_turn_on_the_pinned } else { leanings.next_turn };
                    let worth = appraisal.foresee(battle, &Order::Charge { unit, target }).unwrap_or(0.0);
                    next_turn = next_turn.max(likelihood * worth);
                }
                if engaged || caution == 0.0 {
                    continue;
                }
                if might_shoot(&theirs, enemy.range, &rect) {
                    let fire = appraisal.worth(battle, &Order::Shoot { unit: target, target: unit });
                    under_fire = under_fire.max(fire);
                    crossfire += fire / (1.0 + self.friends_under_fire(enemy));
                }
                let (elsewhere, lane) = enemy.elsewhere.unwrap_or_default();
                let is_in_his_way = lane.is_some_and(|lane| lane.overlaps(&rect));
                rescue += if is_in_his_way { leanings.rescue * elsewhere } else { 0.0 };
                if might_charge(&theirs, enemy.pace, &rect)
                    && let Some(worth) = appraisal.foresee(battle, &Order::Charge { unit: target, target: unit })
                {
                    let threat = worth + if self.is_bound_for_the_edge { leanings.pinning } else { 0.0 };
                    let threat = threat - if is_in_his_way { 0.0 } else { leanings.diversion * elsewhere };
                    threats = [threats[0].max(threat), threats[1].max(threats[0].min(threat))];
                }
            }
            let support = 1.0 + leanings.support * Self::at_hand(&self.friends, &base);
            let threat = (threats[0] + leanings.second_threat * threats[1]) / support;
            let hopes = leanings.shot * shot + next_turn + self.posture(&base, leanings);
            hopes - caution * (threat - rescue + leanings.under_fire * under_fire) - leanings.crossfire * crossfire
        })
    }

    /// What follows from a charge on `target` that ends at `base`, beyond the melee itself.
    pub fn sequel(&self, battle: &mut Battle, with: &mut Weigher, base: Base, target: UnitId) -> f64 {
        let Weigher { appraisal, leanings, .. } = with;
        let unit = self.own.piece.id;
        let others: Vec<_> =
            self.enemies.iter().filter(|it| it.piece.id != target && !it.piece.engaged).copied().collect();
        let outnumbering = Self::at_hand(&self.friends, &base) - Self::at_hand(&others, &base);
        let flankers = others.iter().filter(|enemy| {
            leanings.exposure > 0.0
                && base.face_toward(enemy.piece.base.at) != Face::Front
                && might_charge(&enemy.piece.rect, enemy.pace, &base.rect())
        });
        let flankers: Vec<_> = flankers.map(|enemy| enemy.piece.id).collect();
        let worst = battle.suppose(unit, base, |battle| {
            let charges = flankers
                .iter()
                .filter_map(|&enemy| appraisal.foresee(battle, &Order::Charge { unit: enemy, target: unit }));
            charges.fold(0.0, f64::max)
        });
        let averted =
            self.enemies.iter().find(|it| it.piece.id == target).and_then(|it| it.elsewhere).map_or(0.0, |it| it.0);
        leanings.dash + leanings.rescue * averted + leanings.numbers * outnumbering.clamp(-3.0, 3.0)
            - leanings.exposure * worst
    }
}

/// What a player judges by, in one phase.
pub struct Weigher {
    pub appraisal: Appraisal,
    pub leanings: Leanings,
    /// Ground that the unit with right of way will march over in its next moves.
    pub lanes: Vec<Rect>,
}
