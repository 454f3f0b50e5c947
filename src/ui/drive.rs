//! The systems that take the battle on the table forward.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::dialogs::{Notice, OpenDialog};
use super::grades::{Attainment, Grade};
use super::settings::Settings;
use super::{Command, Intent, Pace, Play, Screen, UiSystems};
use crate::battle::Winner;
use crate::battle::rules::points::Degree;
use crate::files::bundle;
use crate::view::{Scene, Showing};

/// How long the computer may go on giving orders before a frame is drawn.
const THINKING_TIME: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    let has_battle = resource_exists::<Play>.and_then(resource_exists::<Scene>);
    let has_no_dialog = |dialog: Res<OpenDialog>| dialog.0.is_none();
    // A battle online does not wait for anyone's menu.
    let goes_on = has_no_dialog.or_else(|play: Option<Res<Play>>| play.is_some_and(|play| play.online.is_some()));
    app.add_systems(
        Update,
        (obey, (drive.run_if(goes_on), announce_result.run_if(has_no_dialog)).chain().run_if(in_state(Screen::Battle)))
            .chain()
            .run_if(has_battle)
            .in_set(UiSystems::Drive),
    );
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut play: ResMut<Play>,
    mut scene: ResMut<Scene>,
    mut notice: ResMut<Notice>,
) {
    for intent in intents.read() {
        let Intent::Play(command) = intent else { continue };
        match play.obey(command, &mut scene) {
            Ok(()) if matches!(command, Command::Skip | Command::Review(0) | Command::Caption(_)) => {}
            Ok(()) => notice.clear(),
            Err(rejection) => notice.reject(rejection, play.game().level()),
        }
        if let Some(news) = play.news.take() {
            notice.say(news);
        }
    }
}

fn drive(
    mut play: ResMut<Play>,
    mut scene: ResMut<Scene>,
    showing: Res<Showing>,
    pace: Res<Pace>,
    mut notice: ResMut<Notice>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut slice = pace.slice(THINKING_TIME);
    while slice.allows_a_step() {
        if play.hurried || showing.speed == 0.0 {
            scene.skip();
        }
        match play.step(&mut scene) {
            Ok(true) => _ = redraw.write(RequestRedraw),
            Ok(false) => break,
            Err(rejection) => return notice.reject(rejection, play.game().level()),
        }
        if let Some(news) = play.news.take() {
            notice.say(news);
        }
        // A replay shows every step, however fast.
        if play.review.is_some() {
            break;
        }
    }
}

fn announce_result(
    mut play: ResMut<Play>,
    scene: Res<Scene>,
    settings: Res<Settings>,
    mut intents: MessageWriter<Intent>,
) {
    let Some(winner) = scene.state.winner.filter(|_| !scene.is_busy() && play.review.is_none() && !play.result_shown)
    else {
        return;
    };
    play.result_shown = true;
    intents.write(Intent::Go(Screen::Result));
    let level = play.game().level();
    if let Some(side) = play.lone_human().filter(|_| play.online.is_none() && play.episode.is_none())
        && let Some(name) = bundle::played_as(level)
    {
        let mut settings = settings.clone();
        let result = match Degree::of(play.field()) {
            None => Attainment::Drawn,
            Some(degree) if winner == Winner::Side(side) => Attainment::Won(degree),
            Some(_) => Attainment::Lost,
        };
        settings.won.extend((winner == Winner::Side(side)).then(|| name.to_owned()));
        settings.best.note(name, Grade { result, opponent: play.players().0[1 - level.seat(side)] });
        intents.write(Intent::Settle(settings));
    }
}
