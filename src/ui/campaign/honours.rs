//! The Honours page: what each unit has done, and those that will not come back.

use bevy_egui::egui::{RichText, Ui};

use super::Campaigning;
use super::screen::{cards_ui, sides_ui};
use crate::battle::UnitId;
use crate::battle::narrate::counted;
use crate::campaign::{Posting, War};
use crate::ui::screens::section_ui;
use crate::ui::theme;

pub(super) fn honours_ui(ui: &mut Ui, campaign: &mut Campaigning) {
    sides_ui(ui, campaign);
    let war = &campaign.war;
    let mut regiments: Vec<_> = war.regiments(campaign.seat).collect();
    regiments.sort_by_cached_key(|&(unit, regiment)| std::cmp::Reverse((war.honours(unit).len(), regiment.experience)));
    for (posting, heading) in [(Posting::Serving, "The roll of honour"), (Posting::Lost, "The fallen")] {
        let units: Vec<_> = regiments.iter().filter(|(_, regiment)| regiment.posting == posting).collect();
        if !units.is_empty() {
            section_ui(ui, heading);
        }
        cards_ui(ui, &units, |ui, &&(unit, _)| record_ui(ui, war, unit));
    }
}

fn record_ui(ui: &mut Ui, war: &War, unit: UnitId) {
    ui.label(theme::heading(war.roll().name_of(unit), 20.0));
    let end = war.lost_at(unit).map(|place| format!(" · lost at {place}")).unwrap_or_default();
    let battles = counted(war.battles_fought(unit), "battle");
    ui.label(theme::muted(format!("{} · {battles}{end}", war.rank_of(unit))));
    if let Some(enrolment) = war.campaign.enrolment(unit).filter(|enrolment| !enrolment.story.is_empty()) {
        ui.label(RichText::new(&enrolment.story).size(13.5));
    }
    for honour in war.honours(unit) {
        ui.label(theme::bold(honour).size(13.5).color(theme::GOLD));
    }
}
