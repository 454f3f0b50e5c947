//! Who is at this screen, and what they may see and do at this moment.

use super::Play;
use crate::battle::{Order, SideId, UnitId};
use crate::online::CampaignNews;
use crate::ui::online::Visit;

impl Play {
    /// The side of the one person at this screen, who is playing the computer or is playing online.
    pub fn lone_human(&self) -> Option<SideId> {
        if let Some(visit) = &self.online {
            return visit.side(self.game().level());
        }
        let sides = self.game().level().sides.each_ref();
        let [first, second] = sides.map(|side| Some(side.id).filter(|&side| self.referee.is_human(side)));
        first.xor(second)
    }

    /// The side whose secrets may be shown: of two people at one screen, the one whose turn it is.
    pub fn reader(&self) -> Option<SideId> {
        let is_at_this_screen = |&side: &SideId| self.online.is_none() && self.referee.is_human(side);
        self.lone_human().or(Some(self.field().clock().side).filter(is_at_this_screen))
    }

    /// Whether a unit of the deciding side takes its orders from this screen.
    pub fn leads(&self, unit: UnitId) -> bool {
        self.online.as_ref().is_none_or(|visit| visit.leads(self.game().level(), unit))
    }

    /// Whether the question that waits, if one does, is for this screen.
    pub fn is_asked(&self) -> bool {
        self.online.as_ref().is_none_or(|visit| visit.guest.is_awaited())
    }

    /// Whether the screen is showing the battle as it goes on, rather than a replay or the umpire's panel.
    pub(super) fn is_live(&self) -> bool {
        self.review.is_none() && !self.is_umpired
    }

    pub fn awaits_order(&self) -> bool {
        self.is_live() && self.is_asked() && self.referee.awaits_order()
    }

    /// In a battle by post, the order that waits may be the other player's.
    pub fn can_withdraw(&self) -> bool {
        let is_own = self.notes.side.is_none_or(|holder| holder == self.field().clock().side);
        is_own && self.review.is_none() && self.referee.can_withdraw()
    }

    pub fn can_undo(&self) -> bool {
        let online = self.online.as_ref().map(|visit| visit.may(|seat| seat.may_undo));
        self.is_live() && online.unwrap_or_else(|| self.referee.can_undo())
    }

    pub fn online_campaign(&self) -> Option<&CampaignNews> {
        self.online.as_ref()?.guest.lineup.campaign.as_ref()
    }

    pub fn is_of_a_campaign(&self) -> bool {
        self.episode.is_some() || self.online_campaign().is_some()
    }

    pub fn may_retreat(&self) -> bool {
        let is_senior = |visit: &Visit| visit.guest.company.seat.is_some_and(|seat| visit.guest.lineup.is_senior(seat));
        self.awaits_order() && self.field().check(&Order::Retreat).is_ok() && self.online.as_ref().is_none_or(is_senior)
    }

    pub fn can_redo(&self) -> bool {
        self.online.as_ref().map_or(self.game().can_redo(), |visit| visit.may(|seat| seat.may_redo))
    }
}
