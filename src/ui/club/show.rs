//! A lesson in progress: where it has got to, and what each of the presenter's directions does.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::Listing;
use super::ballots::Calling;
use crate::battle::Game;
use crate::files::Shelf;
use crate::lesson::{Poll, Rehearsal, Slide, SlideKind};
use crate::ui::dialogs::Notice;
use crate::ui::host::Host;
use crate::ui::{Intent, Pace, Screen, UiSystems};
use crate::view::{Daylight, Scene};

/// How long battles are fought for between two frames.
const SLICE: Duration = Duration::from_millis(25);
/// How long an unattended show waits on a slide: a moment to look, and then this much a letter of its caption.
const READING_TIME: [Duration; 2] = [Duration::from_secs(3), Duration::from_millis(60)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Forward,
    Back,
    Choose(usize),
    /// Goes to the next question, or else back to the first.
    Question,
    Blank,
    Light,
    Notes,
    Menu,
    FullScreen(bool),
    /// Picks a tool up, or puts it down.
    Use(Tool),
    TakeOver,
    Drill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Spotlight,
    Tape,
}

#[derive(Resource)]
pub struct Show {
    shelf: Shelf,
    pub rehearsal: Rehearsal,
    pub place: usize,
    /// The lessons either side of this one, and which of them it is.
    programme: Vec<Listing>,
    lesson: usize,
    pub is_looping: bool,
    /// The slide of the answer that the room chose. With none, every answer is shown in turn.
    chosen: Option<usize>,
    pub poll: Option<Poll>,
    /// What most of the room has voted for, in the ballot on show.
    pub favourite: Option<usize>,
    pub calling: Option<Calling>,
    pub is_blank: bool,
    pub is_light: bool,
    pub has_menu: bool,
    pub has_notes: bool,
    pub tool: Option<Tool>,
    /// How long nothing has happened for.
    still_for: Duration,
}

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Show).and_then(resource_exists::<Show>);
    app.add_systems(OnEnter(Screen::Show), raise_the_curtain)
        .add_systems(OnExit(Screen::Show), |mut daylight: ResMut<Daylight>| daylight.0 = false)
        .add_systems(Update, (obey, carry_on).chain().run_if(is_showing).in_set(UiSystems::Drive));
}

impl Show {
    pub fn of(shelf: Shelf, rehearsal: Rehearsal) -> Self {
        Self {
            shelf,
            rehearsal,
            place: 0,
            programme: Vec::new(),
            lesson: 0,
            is_looping: false,
            chosen: None,
            poll: None,
            favourite: None,
            calling: None,
            is_blank: false,
            is_light: false,
            has_menu: false,
            has_notes: false,
            tool: None,
            still_for: Duration::ZERO,
        }
    }

    /// Every lesson that is to play unattended is tried before the first starts.
    pub fn from_programme(shelf: Shelf, programme: &[Listing], first: usize, is_looping: bool) -> Result<Self, String> {
        programme.iter().filter(|_| is_looping).try_for_each(|listing| listing.rehearse(shelf).map(drop))?;
        let rehearsal = programme.get(first).ok_or("There are no lessons.")?.rehearse(shelf)?;
        Ok(Self { programme: programme.to_vec(), lesson: first, is_looping, ..Self::of(shelf, rehearsal) })
    }

    pub fn slide(&self) -> &Slide {
        &self.rehearsal.slides[self.place]
    }

    pub fn game(&self) -> &Game {
        &self.rehearsal.games[self.slide().game]
    }

    /// The table as this slide leaves it.
    pub fn scene(&self) -> Option<Scene> {
        Scene::new(self.game(), self.slide().plays.end)
    }

    pub fn obey(&mut self, direction: Prompt, scene: &mut Scene) -> Result<(), String> {
        let was_blank = std::mem::take(&mut self.is_blank);
        let had_menu = std::mem::take(&mut self.has_menu);
        self.still_for = Duration::ZERO;
        match direction {
            // The room has not seen what the screen was hiding.
            Prompt::Forward | Prompt::Back if was_blank || had_menu => {}
            Prompt::Forward if scene.is_busy() => scene.skip(),
            Prompt::Forward => self.forward(scene)?,
            Prompt::Back if self.is_calling() => self.calling = None,
            Prompt::Back => self.back(scene)?,
            Prompt::Choose(choice) => self.choose(choice, scene),
            Prompt::Question => {
                let slides = &self.rehearsal.slides;
                let mut onward = (self.place..slides.len()).chain(0..self.place);
                let place = onward.find(|&place| slides[place].kind == SlideKind::Question);
                self.chosen = None;
                self.go(place.ok_or("This lesson puts no question to the room.")?, false, scene);
            }
            Prompt::Blank => self.is_blank = !was_blank,
            Prompt::Menu => self.has_menu = !had_menu,
            Prompt::Light => self.is_light ^= true,
            Prompt::Notes => self.has_notes ^= true,
            Prompt::Use(tool) => self.tool = Some(tool).filter(|_| self.tool != Some(tool)),
            Prompt::FullScreen(_) | Prompt::TakeOver | Prompt::Drill => {}
        }
        Ok(())
    }

    /// A slide of this step.
    fn find(&self, kind: SlideKind) -> Option<usize> {
        self.rehearsal.slides.iter().position(|slide| slide.step == self.slide().step && slide.kind == kind)
    }

    /// A room that has voted calls the result first, if there are dice to fall.
    fn choose(&mut self, choice: usize, scene: &mut Scene) {
        let Some(answer) = self.find(SlideKind::Answer(choice)) else { return };
        let has_a_call = self.favourite.is_some() && self.slide().kind == SlideKind::Question && self.calling.is_none();
        if has_a_call && let Some(upshot) = self.rehearsal.upshot(&self.rehearsal.slides[answer]) {
            self.calling = Some(Calling { choice, upshot });
            return;
        }
        self.chosen = Some(answer);
        self.go(answer, true, scene);
    }

    fn forward(&mut self, scene: &mut Scene) -> Result<(), String> {
        let voted_for = self.calling.map(|calling| calling.choice).or(self.favourite);
        if let Some(choice) = voted_for.filter(|_| self.slide().kind == SlideKind::Question) {
            self.choose(choice, scene);
            return Ok(());
        }
        // Its votes cannot be scored until the lab has answered.
        if self.favourite.is_some()
            && self.slide().kind == SlideKind::Odds
            && let Some(poll) = self.poll.as_mut().filter(|poll| !poll.is_done())
        {
            poll.hurry();
            return Ok(());
        }
        let odds = self.find(SlideKind::Odds).filter(|_| self.chosen == Some(self.place));
        let next = odds.unwrap_or(self.place + 1);
        if next < self.rehearsal.slides.len() {
            self.go(next, true, scene);
        } else if self.open(if self.is_looping { (self.lesson + 1) % self.programme.len() } else { self.lesson + 1 })? {
            self.go(0, true, scene);
        }
        Ok(())
    }

    fn back(&mut self, scene: &mut Scene) -> Result<(), String> {
        let earlier = match self.slide().kind {
            SlideKind::Odds => self.chosen,
            _ => self.chosen.take().and(self.find(SlideKind::Question)),
        };
        if let Some(place) = earlier.or(self.place.checked_sub(1)) {
            self.go(place, false, scene);
        } else if self.lesson > 0 && self.open(self.lesson - 1)? {
            self.go(self.rehearsal.slides.len() - 1, false, scene);
        }
        Ok(())
    }

    /// False if the programme has no such lesson.
    fn open(&mut self, lesson: usize) -> Result<bool, String> {
        let Some(listing) = self.programme.get(lesson) else { return Ok(false) };
        self.rehearsal = listing.rehearse(self.shelf)?;
        self.lesson = lesson;
        self.place = 0;
        self.chosen = None;
        self.poll = None;
        self.calling = None;
        Ok(true)
    }

    fn go(&mut self, place: usize, is_played: bool, scene: &mut Scene) {
        if self.rehearsal.slides[place].step != self.slide().step {
            self.chosen = None;
            self.poll = None;
        }
        let kind = self.rehearsal.slides[place].kind;
        self.calling.take_if(|calling| kind != SlideKind::Answer(calling.choice));
        self.favourite = None;
        self.place = place;
        let game = self.game();
        let plays = self.slide().plays.clone();
        let Some(new) = Scene::new(game, if is_played { plays.start } else { plays.end }) else { return };
        *scene = new;
        while let Some(unseen @ [_, ..]) = game.steps().get(scene.steps_queued..plays.end) {
            scene.enqueue_from(unseen);
        }
    }

    /// Counts the odds for a moment, if they are on show. True while there are more to count.
    fn count(&mut self, pace: Pace) -> bool {
        if self.slide().kind != SlideKind::Odds {
            return false;
        }
        self.poll = self.poll.take().or_else(|| Poll::of(&self.rehearsal, self.slide().step));
        let Some(poll) = self.poll.as_mut().filter(|poll| !poll.is_done()) else { return false };
        let mut slice = pace.slice(SLICE);
        while !poll.is_done() && slice.allows_a_step() {
            poll.count_one();
        }
        true
    }

    fn has_been_read(&self) -> bool {
        let letters = self.rehearsal.caption(self.slide()).chars().count() as u32;
        self.still_for > READING_TIME[0] + READING_TIME[1] * letters
    }

    fn bookmark(&self) -> Option<(&str, usize)> {
        Some((&self.programme.get(self.lesson)?.name, self.place))
    }
}

fn raise_the_curtain(mut commands: Commands, show: Option<Res<Show>>, host: Host, mut window: Single<&mut Window>) {
    let Some(show) = show else { return };
    if let Some(scene) = show.scene() {
        commands.insert_resource(scene);
    }
    host.platform.bookmark(show.bookmark());
    host.platform.fill_screen(&mut window, true);
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut show: ResMut<Show>,
    mut scene: ResMut<Scene>,
    mut daylight: ResMut<Daylight>,
    mut notice: ResMut<Notice>,
    host: Host,
    mut window: Single<&mut Window>,
) {
    for intent in intents.read() {
        let &Intent::Direct(direction) = intent else { continue };
        notice.clear();
        show.obey(direction, &mut scene).unwrap_or_else(|complaint| notice.say(complaint));
        host.platform.bookmark(show.bookmark());
        if let Prompt::FullScreen(on) = direction {
            host.platform.fill_screen(&mut window, on);
        }
    }
    daylight.set_if_neq(Daylight(show.is_light));
}

fn carry_on(
    mut show: ResMut<Show>,
    scene: Res<Scene>,
    pace: Res<Pace>,
    time: Res<Time<Real>>,
    mut intents: MessageWriter<Intent>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_unattended = show.is_looping && !show.is_blank && !show.has_menu;
    if show.count(*pace) || scene.is_busy() {
        show.still_for = Duration::ZERO;
        redraw.write(RequestRedraw);
    } else if is_unattended {
        show.still_for += time.delta();
        intents.write_batch(show.has_been_read().then_some(Intent::Direct(Prompt::Forward)));
        redraw.write(RequestRedraw);
    }
}
