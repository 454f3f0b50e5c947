//! A read-only account of the screen for tests, since a canvas has nothing to select.
//!
//! A page opened with `?probe` keeps it in `window.serriedProbe`. A desktop window writes it to the file that
//! `SERRIED_PROBE` names.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Id};
use serde_json::{Map, Value, json};

use super::battle::Hand;
use super::campaign::Campaigning;
use super::canvas::{Egui, Projector};
use super::club::{Evening, Link, Show};
use super::dialogs::{Notice, OpenDialog};
use super::drill::Drill;
use super::editor::Editor;
use super::lab::Lab;
use super::stopwatch::{self, Stopwatch};
use super::{Play, Screen, UiSystems};
use crate::lab::Sitting;
use crate::lesson::Poll;
use crate::view::{Lens, Scene};

/// What can be pressed, by name.
#[derive(Clone, Default)]
pub struct Marks(pub Vec<(String, egui::Pos2)>);

pub(super) fn plugin(app: &mut App) {
    if is_wanted() {
        app.add_plugins((stopwatch::plugin, marking))
            .add_systems(EguiPrimaryContextPass, report.in_set(UiSystems::Report));
    }
}

/// Keeps each frame's [`Marks`] in egui's memory.
pub fn marking(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, clear.in_set(UiSystems::Prepare));
}

/// Notes where something can be pressed, if anyone is watching.
pub fn mark(context: &egui::Context, name: &str, at: egui::Pos2) {
    context.data_mut(|data| {
        if let Some(mut marks) = data.remove_temp::<Marks>(Id::NULL) {
            marks.0.push((name.to_owned(), at));
            data.insert_temp(Id::NULL, marks);
        }
    });
}

fn clear(mut egui: Egui) {
    egui.get_mut().data_mut(|data| _ = data.insert_temp(Id::NULL, Marks::default()));
}

fn report(
    mut egui: Egui,
    (screen, dialog, notice): (Res<State<Screen>>, Res<OpenDialog>, Res<Notice>),
    lens: Res<Lens>,
    battle: (Option<Res<Play>>, Option<Res<Scene>>, Res<Hand>),
    (drill, show, lab, editor): (Option<Res<Drill>>, Option<Res<Show>>, Option<Res<Lab>>, Option<Res<Editor>>),
    (stopwatch, evening, campaign): (Res<Stopwatch>, Res<Evening>, Option<Res<Campaigning>>),
) {
    let context = egui.get_mut();
    let pixels = |at: egui::Pos2| json!([at.x, at.y].map(|points| (points * context.zoom_factor()).round()));
    let marks = context.data(|data| data.get_temp::<Marks>(Id::NULL)).unwrap_or_default();
    let mut account = json!({
        "frame": context.cumulative_frame_nr(),
        "screen": format!("{:?}", **screen).to_lowercase(),
        "dialog": dialog.0.as_ref().map(<&str>::from),
        "notice": notice.text(),
        "milliseconds": *stopwatch,
        "widgets": marks.0.into_iter().map(|(name, at)| (name, pixels(at))).collect::<Map<_, _>>(),
    });
    if let (Link::Open(site), Some(key)) = (&evening.link, &evening.kept.key) {
        let (votes, news) = (evening.votes(), evening.news());
        account["room"] = json!({"link": site.room(&key.code), "count": evening.count, "votes": votes, "news": news});
    }
    if let Some((show, scene)) = show.zip(battle.1.as_ref()).filter(|_| **screen == Screen::Show) {
        account["show"] = json!({
            "title": show.rehearsal.lesson.level.title,
            "slide": show.place + 1,
            "slides": show.rehearsal.slides.len(),
            "caption": show.caption(),
            "hash": scene.state.hash(),
            "animating": scene.is_busy() || lens.is_gliding(),
            "counted": show.poll.as_ref().map(Poll::is_done),
            "blank": show.is_blank,
            "menu": show.has_menu,
        });
    }
    if let (Some(play), Some(scene), hand) = battle
        && matches!(**screen, Screen::Battle | Screen::Result)
    {
        let field = play.field();
        let units = scene.on_table().map(|(unit, pose)| {
            let about = json!({"pixel": pixels(lens.pos(pose.at)), "may-move": field.may_move(unit), "offers": field.offers(unit), "led": play.leads(unit)});
            (unit.to_string(), about)
        });
        account["battle"] = json!({
            "state": play.game().state(),
            "hash": play.game().state().hash(),
            "steps": play.game().steps().len(),
            "steps-shown": scene.steps_queued,
            "animating": scene.is_busy() || lens.is_gliding(),
            "awaits-order": play.awaits_order(),
            "selected": hand.selected,
            "hint": hand.counsel.as_ref().map(|counsel| &counsel.reason),
            "players": play.players().names(),
            "pixels-a-length": lens.scale() * context.zoom_factor(),
            "units": units.collect::<Map<String, Value>>(),
        });
        if let Some(visit) = &play.online {
            account["online"] = json!({
                "status": visit.status(scene.state.winner.is_some()),
                "settled": visit.is_settled(),
                "battle": visit.ticket.pass.battle,
                "company": visit.guest.company,
                "lineup": visit.guest.lineup,
                "chat": visit.guest.chat,
            });
        }
    }
    if let Some(Campaigning { war, .. }) = campaign.as_deref().filter(|_| **screen == Screen::Campaign) {
        account["campaign"] = war.report();
        account["campaign"]["moment"] = json!(war.moment());
        account["campaign"]["roads"] = war.open_roads().into_iter().map(|(_, road)| war.road_name(road)).collect();
    }
    if let Some(drill) = drill.filter(|_| **screen == Screen::Drill) {
        let findings = drill.findings.iter().map(
            |finding| json!({"title": finding.title, "battles": finding.tally.battles, "wins": finding.tally.wins}),
        );
        account["drill"] = json!({"findings": findings.collect::<Value>(), "winner": drill.fight.as_ref().map(|play| play.game().state().winner)});
    }
    if let Some(lab) = lab.filter(|_| **screen == Screen::Lab) {
        let cases = lab.sitting.iter().flat_map(|sitting| &sitting.cases);
        let rows = cases.map(|it| json!({"title": it.title(), "battles": it.tally.battles, "wins": it.tally.wins}));
        account["lab"] = json!({
            "rows": rows.collect::<Value>(),
            "finished": lab.sitting.as_ref().map(Sitting::is_finished),
            "complaint": lab.form.cases.as_ref().err(),
            "replayed-winner": lab.replay.as_ref().map(|replay| replay.play.game().state().winner),
        });
    }
    if let Some(editor) = editor.filter(|_| **screen == Screen::Editor) {
        account["editor"] =
            json!({"text": editor.blueprint.level().source, "complaint": editor.finished.as_ref().err()});
    }
    publish(&account.to_string());
}

#[cfg(not(target_arch = "wasm32"))]
fn is_wanted() -> bool {
    std::env::var_os("SERRIED_PROBE").is_some()
}

#[cfg(not(target_arch = "wasm32"))]
fn publish(account: &str) {
    if let Some(Err(error)) =
        std::env::var_os("SERRIED_PROBE").map(|path| crate::files::disk::write(path.as_ref(), account))
    {
        error_once!("{error}");
    }
}

#[cfg(target_arch = "wasm32")]
fn is_wanted() -> bool {
    super::launch::parameter("probe").is_some()
}

#[cfg(target_arch = "wasm32")]
fn publish(account: &str) {
    _ = web_sys::js_sys::Reflect::set(&web_sys::js_sys::global(), &"serriedProbe".into(), &account.into());
}
