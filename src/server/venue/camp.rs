//! A campaign's camp, which is kept with the battle that came before it.

use super::sequel::refused;
use super::{Venue, damaged};
use crate::campaign::{Moment, War};
use crate::online::protocol::{CampAsk, Reply};
use crate::online::{Asker, Fault, FaultKind};
use crate::players::Players;

impl Venue {
    /// The save of the campaign that this battle is part of.
    pub fn campaign(&self) -> Result<String, Fault> {
        let stored = self.fittings.database.campaign(&self.id)?;
        stored.ok_or(FaultKind::NotFound.because("This battle is not part of a campaign."))
    }

    /// Returns the save. The first player to come to camp after the battle makes its result final.
    pub fn camp(&mut self, offered: &[String], ask: CampAsk) -> Result<String, Fault> {
        let stored = self.campaign()?;
        let is_between_battles = self.bout.game().state().winner.is_some() && self.bout.lineup().rematch.is_none();
        let asker = match self.tokens.asker(offered, false) {
            Ok(asker) if is_between_battles => asker,
            _ if ask == CampAsk::Look => return Ok(stored),
            Ok(_) => return Err(FaultKind::Stale.because("The armies are not in camp.")),
            Err(fault) => return Err(fault),
        };
        let mut war = self.after_the_battle(&stored)?;
        let has_marched = self.decide(&mut war, asker, ask)?;
        let save = war.write();
        if save != stored {
            self.fittings.database.store_campaign(&self.id, &save)?;
            self.audience.tell(&Reply::Campaign(save.clone()));
        }
        if self.bout.note_camp(has_marched, war.winner().is_some()) {
            self.commit(None, None, None)?;
        }
        if war.moment() == Moment::Camp && self.bout.lineup().awaited_in_camp().is_empty() {
            let level = war.level().map_err(refused)?;
            war.march().map_err(refused)?;
            self.follow_with(&level.source, Some(&war))?;
        }
        Ok(save)
    }

    fn after_the_battle(&mut self, save: &str) -> Result<War, Fault> {
        let mut war = War::read(self.fittings.shelf, "its campaign", save).map_err(damaged)?;
        // The host may have handed a seat to the computer, or taken one back.
        let player = |seat| self.bout.lineup().seats[self.bout.game().level().seat(war.side(seat))].player;
        war.seat(Players([player(0), player(1)]));
        if war.moment() == Moment::Battle {
            let record = self.record()?;
            war.end_battle(self.bout.game(), &record).map_err(damaged)?;
        }
        Ok(war)
    }

    /// Returns the place of a seat that has now marched.
    fn decide(&self, war: &mut War, asker: Asker, ask: CampAsk) -> Result<Option<usize>, Fault> {
        let seat_of = |place: usize| war.roll().seat(self.bout.game().level().sides[place].id);
        match (ask, asker) {
            (CampAsk::Look, _) => Ok(None),
            (CampAsk::Road(road), Asker::Seat(place)) if seat_of(place) == war.chooser() => {
                war.take_road(road).map_err(refused)?;
                Ok(None)
            }
            (CampAsk::March(orders), Asker::Seat(place)) => {
                let seat = seat_of(place);
                war.order(seat, *orders).and_then(|()| war.check_ready(seat)).map_err(refused)?;
                Ok(Some(place))
            }
            _ => Err(FaultKind::Forbidden.because("That is for another to decide.")),
        }
    }
}
