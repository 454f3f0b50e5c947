//! Asking before a retreat, with all that would come of it.

use bevy_egui::egui::Ui;

use crate::battle::narrate::{self, listed};
use crate::battle::rules::retreat::cut_off;
use crate::battle::{Game, Order};
use crate::campaign::War;
use crate::ui::campaign::Campaigning;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, Play};

/// A paragraph to each.
pub fn consequences(play: &Play, campaign: Option<&Campaigning>) -> Vec<String> {
    let Some(after) = retreated(play.game()) else { return Vec::new() };
    let field = play.field();
    let verdict = narrate::verdict(after.battle().field()).unwrap_or_default();
    let escape = match listed(cut_off(field).map(|unit| field.level.name_of(unit))).as_str() {
        "" => "Nobody is locked in melee, so all who are left get away.".to_owned(),
        names => format!("Locked in melee, and so cut off and broken: {names}. The rest get away."),
    };
    let in_the_campaign = |war: War| match (war.winner(), war.battles().last()) {
        (None, Some(battle)) => {
            format!("The campaign goes on. {}", war.aftermath(battle, war.roll().seat(field.clock().side)))
        }
        _ => format!("It would also end the campaign. {}.", war.standing()),
    };
    let forecast = campaign.and_then(|campaign| campaign.forecast(play, &after)).map(in_the_campaign);
    [format!("The battle ends here. {verdict}."), escape].into_iter().chain(forecast).collect()
}

fn retreated(game: &Game) -> Option<Game> {
    let mut after = game.fork(game.steps().len()).ok()?;
    after.apply(&Order::Retreat).ok()?;
    Some(after)
}

pub fn retreat_ui(ui: &mut Ui, play: &Play, consequences: &[String], intents: &mut Intents) {
    for paragraph in consequences {
        ui.label(paragraph);
    }
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if button("Retreat").width(half).enabled(play.may_retreat()).pressed(ui) {
            intents.extend([Intent::CloseDialog, Order::Retreat.into()]);
        }
        intents.extend(button("Stand and fight").width(half).primary(true).pressed(ui).then_some(Intent::CloseDialog));
    });
}
