//! How much each consideration weighs with a player. Worth is counted in fresh units.

use super::Temperament;

#[derive(Clone, Copy, Debug)]
pub struct Leanings {
    /// The worst charge that the enemy could make on a spot, against what its errand would have it fear.
    pub caution: f64,
    /// The next worst charge, and the worst shot, against that charge.
    pub second_threat: f64,
    pub under_fire: f64,
    /// All the shots that could be aimed at a spot, each shared among those whom it might be aimed at.
    pub crossfire: f64,
    /// How much each free friend at hand takes from a threat.
    pub support: f64,
    /// How far a threat is discounted for what that enemy could do to a friend instead.
    pub diversion: f64,
    /// What it is worth to keep an enemy from charging a friend, by charging him or standing in his way.
    pub rescue: f64,
    /// A shot from a spot.
    pub shot: f64,
    /// How much more a shot is worth when it and those of friends could finish the target.
    pub massed_fire: f64,
    /// What the odds of a charge promise.
    pub blows: f64,
    /// A charge next turn against one now: on an enemy who is free to move, and on one who is held in a melee.
    pub next_turn: f64,
    pub next_turn_on_the_pinned: f64,
    /// What any charge is worth for its own sake.
    pub dash: f64,
    /// What the enemy could then do to the charger's flanks.
    pub exposure: f64,
    /// What a charge gains for each free friend by which the enemies round it are outnumbered.
    pub numbers: f64,
    /// Stopping a unit that is trying to leave the table.
    pub pinning: f64,
    /// Getting nearer the enemy, and getting to or standing in a place, against what its errand would give for that.
    pub eagerness: f64,
    pub covetousness: f64,
    /// How many moves a unit goes out of its way to join a melee.
    pub rallying: f64,
    /// Looking at the flank of an enemy who is held in a melee; having a free enemy off its own; being in a friend's way.
    pub menace: f64,
    pub open_flank: f64,
    pub masking: f64,
    /// A friend on a flank, looking the same way.
    pub guarded_flank: f64,
    /// Facing away from its command's front, and giving ground, once the command is committed.
    pub facing: f64,
    pub giving_ground: f64,
    /// Being a whole move from its station in the line.
    pub dressing: f64,
    /// How many of its own moves a command may get ahead of the rest.
    pub lead: f64,
}

impl Leanings {
    /// Each unit for itself.
    pub const SWARM: Self = Self {
        caution: 1.0,
        second_threat: 0.0,
        under_fire: 0.25,
        crossfire: 0.0,
        support: 0.0,
        diversion: 0.0,
        rescue: 0.0,
        shot: 1.0,
        massed_fire: 0.0,
        blows: 1.0,
        next_turn: 0.25,
        next_turn_on_the_pinned: 0.25,
        dash: 0.0,
        exposure: 0.0,
        numbers: 0.0,
        pinning: 0.2,
        eagerness: 1.0,
        covetousness: 1.0,
        rallying: 1.0,
        menace: 0.0,
        open_flank: 0.0,
        masking: 0.0,
        guarded_flank: 0.02,
        facing: 0.0,
        giving_ground: 0.0,
        dressing: 0.0,
        lead: 0.0,
    };

    /// Blind to what the enemy could do.
    pub const EASY: Self = Self { caution: 0.0, ..Self::SWARM };

    /// A fair start for any book.
    pub const ORDERLY: Self = Self {
        second_threat: 0.3,
        support: 0.1,
        diversion: 0.5,
        rescue: 0.6,
        next_turn_on_the_pinned: 0.5,
        exposure: 0.3,
        numbers: 0.03,
        pinning: 0.6,
        guarded_flank: 0.04,
        facing: 0.06,
        giving_ground: 0.06,
        dressing: 0.3,
        lead: 0.5,
        ..Self::SWARM
    };

    pub fn tempered(self, temperament: Temperament) -> Self {
        match temperament {
            Temperament::Steady => self,
            Temperament::Bold => Self {
                caution: self.caution * 0.6,
                dash: self.dash + 0.06,
                eagerness: self.eagerness * 1.8,
                lead: self.lead + 2.0,
                ..self
            },
            Temperament::Cautious => Self {
                caution: self.caution * 1.3,
                dash: self.dash - 0.04,
                eagerness: self.eagerness * 0.8,
                guarded_flank: self.guarded_flank * 1.5,
                lead: 0.0,
                ..self
            },
            Temperament::Wily => Self { next_turn_on_the_pinned: self.next_turn_on_the_pinned * 1.2, ..self },
        }
    }
}
