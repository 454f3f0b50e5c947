//! The result: who won, the story of the battle, and then each side's luck.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use super::history::history_ui;
use super::luck::luck_ui;
use super::story::{course_ui, parts_ui, section_ui};
use crate::battle::narrate::{self, counted};
use crate::battle::story::Story;
use crate::battle::{Side, Victory, Winner, account};
use crate::campaign::War;
use crate::players::Players;
use crate::ui::battle::scoreboard::score_ui;
use crate::ui::battle::{Naming, paint_labels, plans_ui, retype_ui};
use crate::ui::campaign::{Bidding, Campaigning, Episode, aftermath_ui};
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::dialogs::Dialog;
use crate::ui::online::{Visit, Wish, strip};
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Command, Intent, Intents, Play, Screen, UiSystems, theme};
use crate::view::{Lens, Scene};

#[derive(Resource)]
struct Told {
    story: Story,
    /// The campaign as this battle will leave it.
    forecast: Option<War>,
}

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Result).and_then(resource_exists::<Told>);
    app.add_systems(OnEnter(Screen::Result), tell)
        .add_systems(EguiPrimaryContextPass, draw.run_if(is_shown).in_set(UiSystems::Screen));
}

fn tell(mut commands: Commands, play: Res<Play>, campaign: Option<Res<Campaigning>>) {
    let forecast = campaign.and_then(|campaign| campaign.forecast(&play, play.game()));
    commands.insert_resource(Told { story: Story::of(play.game()).unwrap_or_default(), forecast });
}

fn draw(mut canvas: Canvas, play: Res<Play>, told: Res<Told>, mut lens: ResMut<Lens>, scene: Res<Scene>) {
    canvas.draw("result", |ui, intents| {
        widgets::tall_panel(ui, "result", 480.0).frame(widgets::panel(theme::PANEL, 18)).show(ui, |ui| {
            widgets::footer(ui, "onward", |ui| onward_ui(ui, &play, intents));
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show_keyed(ui, |ui| result_ui(ui, &play, &scene, &told, intents));
        });
        let table = ui.available_rect_before_wrap();
        lens.show_all();
        lens.show_in(ui, table);
        paint_labels(&ui.painter_at(table), &lens, &scene, &Naming::default());
    });
}

fn result_ui(ui: &mut Ui, play: &Play, scene: &Scene, Told { story, forecast }: &Told, intents: &mut Intents) {
    let level = play.game().level();
    let state = play.game().state();
    let Some(winner) = state.winner else { return };
    let verdict = match (winner, play.lone_human()) {
        (Winner::Draw, _) => "A drawn battle",
        (Winner::Side(side), Some(human)) if side != human => "Defeat",
        (Winner::Side(_), Some(_)) => "Victory",
        (Winner::Side(_), None) => "The day is won",
    };
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.label(theme::heading(verdict, 40.0).color(theme::GOLD));
    ui.label(theme::heading(
        format!("{}, after {}", narrate::verdict(play.field()).unwrap_or_default(), counted(state.clock.turn, "turn")),
        21.0,
    ));
    let holders = state.places.iter().map(|(place, holder)| {
        format!(" {place}: held by {}.", holder.map_or("nobody", |side| &level.side(side).name))
    });
    let ending = account::ending(play.game());
    ui.label(theme::muted(format!("{}. {ending}{}", level.title, holders.collect::<String>())));
    if let Some((war, battle)) = forecast.as_ref().and_then(|war| Some((war, war.battles().last()?))) {
        section_ui(ui, "What it does to the armies");
        aftermath_ui(ui, war, battle);
    }
    history_ui(ui, play.game());
    for side in level.sides.iter().filter(|_| level.victory == Victory::Points) {
        section_ui(ui, &format!("Points: {}", side.name));
        score_ui(ui, play.field(), side.id);
    }
    let has_a_plan =
        |side: &Side| play.referee.memory().plan_on(side.id, 1).is_some_and(|plan| !plan.briefs.is_empty());
    if level.sides.iter().any(has_a_plan) {
        section_ui(ui, "The computer's plan");
        plans_ui(ui, play, 1);
        ui.label(theme::muted("The replay draws it on the table, and each change in it."));
    }
    course_ui(ui, story, scene, intents);
    parts_ui(ui, story, play.game());
    section_ui(ui, "Luck");
    luck_ui(ui, play.game());
}

pub fn onward_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    retype_ui(ui, play, intents);
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    ui.add_space(6.0);
    match &play.online {
        _ if play.is_of_a_campaign() => campaign_ui(ui, play, intents),
        Some(visit) => again_online_ui(ui, visit, intents),
        None => again_ui(ui, play, intents),
    }
    let fifth = widgets::share(ui, 5);
    ui.horizontal(|ui| {
        if button("Replay").named("Watch the replay").width(fifth).pressed(ui) {
            intents.extend([Intent::Go(Screen::Battle), Command::Review(0).into(), Command::Roll(true).into()]);
        }
        if button("Save").width(fifth).pressed(ui) {
            intents.push(Intent::Open(Dialog::save(play.game())));
        }
        if button("Print").width(fifth).pressed(ui) {
            intents.push(Intent::Open(Dialog::print(play.game())));
        }
        if button("Share").width(fifth).pressed(ui) {
            intents.push(Intent::Open(Dialog::share(play)));
        }
        if button("As a lesson").named("Save as a lesson").width(fifth).pressed(ui) {
            intents.push(Intent::Open(Dialog::lesson(play)));
        }
    });
}

const FIGHT_ON: &str = "Fight on with the survivors";

fn campaign_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let has_a_sequel = play.online.as_ref().is_some_and(|visit| visit.guest.lineup.rematch.is_some());
    let (label, intent): (_, Intent) = match play.episode {
        Some(Episode::Past) => ("Back to the campaign", Bidding::Return.into()),
        _ if has_a_sequel => ("Go to the next battle", Wish::Rematch.into()),
        _ => ("On with the campaign", Bidding::Return.into()),
    };
    let quarter = widgets::share(ui, 4);
    ui.horizontal(|ui| {
        if let Some(visit) = &play.online {
            strip::chat_button_ui(ui, visit, quarter, intents);
        }
        let onward = button(label).width(ui.available_width()).primary(true);
        let onward = if play.episode == Some(Episode::Past) { onward.key(egui::Key::Escape) } else { onward };
        intents.extend(onward.pressed(ui).then_some(intent));
    });
}

fn again_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    let [first, second] = play.players().0;
    let rematch = if first == second { "Fight it again" } else { "Rematch, sides swapped" };
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if button(rematch).width(half).primary(true).pressed(ui) {
            intents.push(Intent::Start(play.game().level().clone(), Players([second, first])));
        }
        intents.extend(button(FIGHT_ON).width(half).pressed(ui).then_some(Intent::FightOnWithSurvivors));
    });
    ui.horizontal(|ui| {
        intents.extend(button("Another battle").width(half).pressed(ui).then_some(Intent::Go(Screen::Picker)));
        intents.extend(button("Title screen").width(half).pressed(ui).then_some(Intent::Go(Screen::Title)));
    });
}

fn again_online_ui(ui: &mut Ui, visit: &Visit, intents: &mut Intents) {
    let lineup = &visit.guest.lineup;
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        let is_joined = visit.guest.is_joined();
        let mut offer = |ui: &mut Ui, label, width, is_allowed, wish: Wish| {
            intents
                .extend(button(label).width(width).primary(true).enabled(is_allowed).pressed(ui).then(|| wish.into()));
        };
        if lineup.rematch.is_some() {
            return offer(ui, "Go to the rematch", ui.available_width(), is_joined, Wish::Rematch);
        }
        let rematch = if lineup.seats.len() == 2 { "Rematch, sides swapped" } else { "Rematch" };
        offer(ui, rematch, half, is_joined && visit.may_speak(), Wish::Rematch);
        offer(ui, FIGHT_ON, half, is_joined && visit.may_speak(), Wish::FightOn);
    });
    ui.horizontal(|ui| {
        strip::chat_button_ui(ui, visit, half, intents);
        intents.extend(button("My battles").width(half).pressed(ui).then_some(Intent::Go(Screen::Online)));
    });
}
