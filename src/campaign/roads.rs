//! From one stage to the next.

use std::collections::BTreeSet;

use pathfinding::prelude::bfs_reach;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::{Engagement, Moment, Posting, War};
use crate::battle::Winner;
use crate::files::campaign::Road;
use crate::players::Player;

impl War {
    /// The roads that the last battle has opened, each with its place among the stage's.
    pub fn open_roads(&self) -> Vec<(usize, &Road)> {
        let Some(last) = self.battles().last().filter(|_| self.moment() == Moment::Crossroads) else {
            return Vec::new();
        };
        self.stage().roads.iter().enumerate().filter(|(_, road)| road.is_open_after(last.result)).collect()
    }

    /// The seat that has the choice of them: the winner's, or after a draw the first.
    pub fn chooser(&self) -> usize {
        let victor = self.battles().last().and_then(|last| last.result.victor());
        self.campaign.chooses.or(victor).map_or(0, |side| self.roll().seat(side))
    }

    pub fn road_after(&self, battle: &Engagement) -> Option<&Road> {
        self.campaign.stages.get(battle.stage)?.roads.get(battle.road?)
    }

    /// The stage that it is at, and every one that it might yet come to.
    pub fn stages_ahead(&self) -> Vec<usize> {
        let onward = |&place: &usize| match self.moment() {
            Moment::Over(_) => Vec::new(),
            Moment::Crossroads if place == self.place() => self.open_roads().iter().map(|(_, road)| road.to).collect(),
            _ => self.campaign.stages[place].roads.iter().map(|road| road.to).collect(),
        };
        bfs_reach(self.place(), onward).collect()
    }

    /// Whether every road from a stage leads to an ending.
    pub fn decides(&self, stage: usize) -> bool {
        let stages = &self.campaign.stages;
        stages[stage].roads.iter().all(|road| stages[road.to].winner.is_some())
    }

    /// The fewest and the most battles on any way from the start to an ending.
    pub fn span(&self) -> [usize; 2] {
        let stages = &self.campaign.stages;
        let mut lengths = Vec::new();
        let mut reached = BTreeSet::from([0]);
        // There is no loop, so every way comes to an end.
        for battles in 0..=stages.len() {
            lengths.extend(reached.iter().any(|&place| stages[place].winner.is_some()).then_some(battles));
            reached = reached.iter().flat_map(|&place| &stages[place].roads).map(|road| road.to).collect();
        }
        [lengths.first(), lengths.last()].map(|length| length.copied().unwrap_or(0))
    }

    pub fn take_road(&mut self, place: usize) -> Result<(), String> {
        if self.open_roads().iter().all(|&(open, _)| open != place) {
            return Err("That road is not open.".to_owned());
        }
        self.follow(place);
        Ok(())
    }

    /// Takes the only road, or the computer's choice of them.
    pub(super) fn go_on_unasked(&mut self) {
        let open: Vec<_> = self.open_roads().into_iter().map(|(place, _)| place).collect();
        let is_for_a_person = open.len() > 1 && self.course.players[self.chooser()] == Player::Human;
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed_of_the_day());
        if let Some(&place) = open.choose(rng).filter(|_| !is_for_a_person) {
            self.follow(place);
        }
    }

    /// By an open road to an ending with that winner, if there is one, so that its story is told.
    pub(super) fn end_for(&mut self, winner: Winner) {
        let ends_so = |(_, road): &(usize, &Road)| self.campaign.stages[road.to].winner == Some(winner);
        match self.open_roads().into_iter().find(ends_so) {
            Some((place, _)) => self.follow(place),
            None => self.course.moment = Moment::Over(winner),
        }
    }

    fn follow(&mut self, place: usize) {
        let campaign = self.campaign.clone();
        let road = &campaign.stages[self.place()].roads[place];
        if let Some(last) = self.course.battles.last_mut() {
            last.road = Some(place);
        }
        for (supplies, found) in self.course.supplies.iter_mut().zip(road.supplies) {
            *supplies = supplies.saturating_add(found);
        }
        for (unit, regiment) in &mut self.course.regiments {
            if regiment.posting == Posting::Awaited && road.joins.contains(unit) {
                let is_for_hire = campaign.enrolment(*unit).is_some_and(|enrolment| enrolment.cost.is_some());
                regiment.posting = if is_for_hire { Posting::ForHire } else { Posting::Serving };
            }
        }
        self.course.stage = road.to;
        match self.stage().winner {
            Some(winner) => self.course.moment = Moment::Over(winner),
            None => self.pitch_camp(),
        }
    }
}
