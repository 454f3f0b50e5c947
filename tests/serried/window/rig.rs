//! The game's own plugins in an app with no window, and the hands that work it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::window::{RequestRedraw, WindowCloseRequested};
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, TouchPhase};
use bevy_egui::{EguiContext, EguiFullOutput, EguiInput, PrimaryEguiContext};
use serried::battle::{Game, Order};
use serried::books::SHELF;
use serried::online::Site;
use serried::table::Point;
use serried::ui::battle::Hand;
use serried::ui::dialogs::{Notice, OpenDialog};
use serried::ui::host::{Platform, Surroundings};
use serried::ui::probe::{self, Marks};
use serried::ui::settings::Settings;
use serried::ui::storage::{Folder, Medium, Store};
use serried::ui::{Intent, Launch, Library, Notes, Pace, Play, Postbox, Projector, Screen, Seeds};
use serried::view::{Lens, Loading, Scene};

use crate::harness::{Table, bundled};

pub const DESKTOP: [f32; 2] = [1280.0, 720.0];
pub const PHONE: [f32; 2] = [390.0, 664.0];
const FRAME: Duration = Duration::from_millis(100);

/// Storage that can be filled up.
#[derive(Default)]
pub struct Memory {
    pub files: Mutex<std::collections::BTreeMap<String, (String, i64)>>,
    pub is_full: AtomicBool,
}

impl Medium for Memory {
    fn read(&self, key: &str) -> Result<Option<String>, String> {
        Ok(self.files.lock().unwrap().get(key).map(|(text, _)| text.clone()))
    }

    fn write(&self, key: &str, text: &str, modified: i64) -> Result<(), String> {
        if self.is_full.load(Ordering::Relaxed) {
            return Err("Not saved: storage is full.".to_owned());
        }
        self.files.lock().unwrap().insert(key.to_owned(), (text.to_owned(), modified));
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), String> {
        let mut files = self.files.lock().unwrap();
        let file = files.remove(from).ok_or("no such file")?;
        files.insert(to.to_owned(), file);
        Ok(())
    }

    fn delete(&self, key: &str) -> Result<(), String> {
        self.files.lock().unwrap().remove(key).map(drop).ok_or("no such file".to_owned())
    }

    fn keys(&self, _: &str) -> Vec<String> {
        self.files.lock().unwrap().keys().cloned().collect()
    }

    fn modified(&self, key: &str) -> Option<i64> {
        self.files.lock().unwrap().get(key).map(|&(_, modified)| modified)
    }

    fn whereabouts(&self, _: &str) -> String {
        "Kept in memory.".to_owned()
    }
}

/// The last file, link or page that the game handed out.
#[derive(Clone, Default)]
pub struct OutTray(pub Arc<Mutex<String>>);

impl Platform for OutTray {
    fn pick_file(&self, _: &Postbox) {}

    fn save_file(&self, _: &str, _: Option<&str>, text: String, _: &Postbox) {
        *self.0.lock().unwrap() = text;
    }

    fn copy(&self, link: &str, postbox: &Postbox) {
        *self.0.lock().unwrap() = link.to_owned();
        postbox.post(Intent::Copied);
    }

    /// Whatever a monkey types, no test calls another machine.
    fn may_call(&self, site: &Site) -> bool {
        site.to_string().starts_with("http://127.0.0.1:")
    }

    fn print(&self, _: &str, page: &str, _: &Postbox) {
        *self.0.lock().unwrap() = page.to_owned();
    }
}

pub struct Rig {
    pub app: App,
    egui: Entity,
    pub memory: Arc<Memory>,
    pub size: [f32; 2],
    pub uses_touch: bool,
    out: OutTray,
    seed: u64,
    time: Duration,
    /// What the last frame drew.
    pub shapes: Vec<egui::epaint::ClippedShape>,
}

/// With animation off, and a site for links to lead to.
pub fn fresh_memory() -> Arc<Memory> {
    let memory = Memory::default();
    memory.write("settings.json", r#"{"format": 1, "speed": 0, "site": "https://example.org/"}"#, 0).unwrap();
    memory.into()
}

pub fn launch(Table(game): Table, players: &str) -> Launch {
    Launch::Battle(game.into(), players.parse().unwrap(), Notes::fresh())
}

pub fn launch_level(name: &str, players: &str, seed: u64) -> Launch {
    launch(Table(Game::new(bundled(name), seed).unwrap()), players)
}

impl Rig {
    pub fn open(launch: Launch, size: [f32; 2], memory: Arc<Memory>, seed: u64) -> Self {
        let mut app = App::new();
        let out = OutTray::default();
        app.add_plugins((bevy::app::TaskPoolPlugin::default(), TimePlugin, StatesPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_message::<RequestRedraw>()
            .add_message::<FileDragAndDrop>()
            .add_message::<WindowCloseRequested>()
            .insert_resource(Library(SHELF))
            .insert_resource(launch)
            .insert_resource(Store(memory.clone()))
            .insert_resource(Surroundings(Box::new(out.clone())))
            .insert_resource(Seeds::following(seed))
            .insert_resource(Pace::Steps(20))
            .add_plugins((serried::ui::plugin, probe::marking))
            .add_systems(PostUpdate, bevy_egui::run_egui_context_pass_loop_system);
        let world = app.world_mut();
        world.spawn(Window { resolution: size.map(|side| side as u32).into(), ..default() });
        let egui = world.spawn(PrimaryEguiContext).id();
        world.resource_mut::<NextState<Loading>>().set(Loading::Done);
        let uses_touch = size == PHONE;
        let mut rig = Self { app, egui, memory, size, uses_touch, out, seed, time: Duration::ZERO, shapes: Vec::new() };
        rig.settle();
        rig
    }

    pub fn title() -> Self {
        Self::open(Launch::Title, DESKTOP, fresh_memory(), 1)
    }

    pub fn level(name: &str, players: &str) -> Self {
        Self::open(launch_level(name, players, 2), DESKTOP, fresh_memory(), 1)
    }

    /// Both sides are people.
    pub fn at(table: Table) -> Self {
        Self::open(launch(table, "human,human"), DESKTOP, fresh_memory(), 1)
    }

    pub fn resize(&mut self, size: [f32; 2]) {
        self.size = size;
        let world = self.app.world_mut();
        world.query::<&mut Window>().single_mut(world).unwrap().resolution = size.map(|side| side as u32).into();
        self.settle();
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.get::<Settings>().clone();
        change(&mut settings);
        self.post(Intent::Settle(settings));
    }

    pub fn by_touch(self) -> Self {
        Self { uses_touch: true, ..self }
    }

    /// Another tab, or this one reloaded.
    pub fn another(&self, launch: Launch) -> Self {
        Self::open(
            launch,
            self.size,
            self.memory.clone(),
            self.seed.wrapping_mul(31) + 1 + self.time.as_millis() as u64,
        )
    }

    pub fn context(&mut self) -> egui::Context {
        self.app.world_mut().get_mut::<EguiContext>(self.egui).unwrap().get_mut().clone()
    }

    /// True if the window would stay awake for another.
    pub fn frame(&mut self, events: Vec<Event>) -> bool {
        self.time += FRAME;
        let context = self.context();
        let screen_rect =
            Some(egui::Rect::from_min_size(Pos2::ZERO, egui::Vec2::from(self.size) / context.zoom_factor()));
        let input = egui::RawInput { screen_rect, time: Some(self.time.as_secs_f64()), events, ..default() };
        self.app.world_mut().get_mut::<EguiInput>(self.egui).unwrap().0 = input;
        self.app.update();
        let world = self.app.world_mut();
        let mut output = world.get_mut::<EguiFullOutput>(self.egui).unwrap().0.take().unwrap();
        output.textures_delta.clear();
        self.shapes = output.shapes;
        let wants_a_redraw = world.resource_mut::<Messages<RequestRedraw>>().drain().count() > 0;
        wants_a_redraw || context.has_requested_repaint()
    }

    pub fn settle(&mut self) {
        let mut quiet = 0;
        for _ in 0..5000 {
            quiet = if self.frame(Vec::new()) { 0 } else { quiet + 1 };
            if quiet == 2 {
                return;
            }
        }
        panic!("the window never went to sleep");
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn screen(&self) -> Screen {
        **self.get::<State<Screen>>()
    }

    pub fn dialog(&self) -> Option<&'static str> {
        self.get::<OpenDialog>().0.as_ref().map(Into::into)
    }

    pub fn notice(&self) -> &str {
        self.get::<Notice>().text().unwrap_or_default()
    }

    pub fn game(&self) -> &Game {
        self.get::<Play>().game()
    }

    pub fn hash(&self) -> String {
        self.game().state().hash()
    }

    pub fn hand(&self) -> &Hand {
        self.get()
    }

    pub fn orders(&self) -> Vec<Order> {
        self.game().steps().iter().map(|step| step.order.clone()).collect()
    }

    pub fn key_of(&self, unit: &str, key: &str) -> serde_json::Value {
        serde_json::json!(self.game().state())["units"][unit][key].clone()
    }

    pub fn store(&self) -> Store {
        self.get::<Store>().clone()
    }

    pub fn names(&self, folder: Folder) -> Vec<String> {
        let mut names: Vec<_> = self.store().list(folder).into_iter().map(|entry| entry.name).collect();
        names.sort();
        names
    }

    pub fn handed_out(&self) -> String {
        self.out.0.lock().unwrap().clone()
    }

    pub fn post(&mut self, intent: Intent) {
        self.get::<Postbox>().post(intent);
        self.settle();
    }

    pub fn receive(&mut self, text: &str) {
        self.post(Intent::Receive { name: "file".to_owned(), text: text.to_owned() });
    }

    pub fn marks(&mut self) -> Vec<(String, Pos2)> {
        self.context().data(|data| data.get_temp::<Marks>(egui::Id::NULL)).unwrap_or_default().0
    }

    /// The topmost widget of that name.
    pub fn mark(&mut self, name: &str) -> Option<Pos2> {
        self.marks().into_iter().rfind(|(mark, _)| mark == name).map(|(_, at)| at)
    }

    /// All the writing that can be seen.
    pub fn writing(&self) -> String {
        fn gather(shape: &egui::Shape, clip: egui::Rect, lines: &mut Vec<String>) {
            match shape {
                egui::Shape::Vec(shapes) => {
                    for shape in shapes.iter() {
                        gather(shape, clip, lines);
                    }
                }
                egui::Shape::Text(text) if clip.intersects(text.visual_bounding_rect()) => {
                    lines.push(text.galley.rows.iter().flat_map(|row| &row.glyphs).map(|glyph| glyph.chr).collect());
                }
                _ => {}
            }
        }
        let mut lines = Vec::new();
        for clipped in self.shapes.iter() {
            gather(&clipped.shape, clipped.clip_rect, &mut lines);
        }
        lines.join("\n")
    }

    /// Where a piece of writing is, if all of it can be seen.
    pub fn place_of(&self, words: &str) -> Option<egui::Rect> {
        self.shapes.iter().find_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if text.galley.text().contains(words) && !text.galley.elided => {
                Some(text.visual_bounding_rect()).filter(|&place| clipped.clip_rect.contains_rect(place))
            }
            _ => None,
        })
    }

    pub fn spot(&self, x: f64, y: f64) -> Pos2 {
        self.get::<Lens>().pos_of(Point::from_units(x, y))
    }

    /// A widget, or else a unit.
    #[track_caller]
    pub fn find(&mut self, name: &str) -> Pos2 {
        let unit = self.app.world().get_resource::<Scene>().and_then(|scene| scene.pose(name.into()));
        let found = self.mark(name).or(unit.map(|pose| self.get::<Lens>().pos(pose.at)));
        found.unwrap_or_else(|| {
            panic!("no {name:?} among {:?}", self.marks().iter().map(|mark| &mark.0).collect::<Vec<_>>())
        })
    }

    fn touch(&self, finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
        Event::Touch { device_id: egui::TouchDeviceId(0), id: egui::TouchId(finger), phase, pos, force: None }
    }

    /// The events that bevy_egui makes of a mouse, or of the first finger.
    pub fn pointer(&mut self, phase: TouchPhase, pos: Pos2) -> bool {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        let mut events = Vec::from_iter(self.uses_touch.then(|| self.touch(0, phase, pos)));
        match phase {
            TouchPhase::Start => events.extend([Event::PointerMoved(pos), button(true)]),
            TouchPhase::Move => events.push(Event::PointerMoved(pos)),
            TouchPhase::End => {
                events.extend([button(false)].into_iter().chain(self.uses_touch.then_some(Event::PointerGone)))
            }
            TouchPhase::Cancel if self.uses_touch => events.push(Event::PointerGone),
            TouchPhase::Cancel => events.push(Event::WindowFocused(false)),
        }
        self.frame(events)
    }

    pub fn second_finger(&mut self, phase: TouchPhase, pos: Pos2) {
        self.frame(vec![self.touch(1, phase, pos)]);
    }

    /// With no wait afterwards.
    pub fn tap(&mut self, at: Pos2) {
        self.pointer(TouchPhase::Start, at);
        self.pointer(TouchPhase::End, at);
    }

    pub fn click(&mut self, at: Pos2) {
        self.tap(at);
        self.settle();
    }

    #[track_caller]
    pub fn press(&mut self, names: &[&str]) {
        for name in names {
            let at = self.find(name);
            self.click(at);
        }
    }

    /// Slowly enough for the screen to have changed in between.
    #[track_caller]
    pub fn double_click(&mut self, name: &str) {
        let at = self.find(name);
        self.tap(at);
        self.frame(Vec::new());
        self.frame(Vec::new());
        self.click(at);
    }

    /// Presses and moves, without letting go.
    pub fn carry(&mut self, from: Pos2, to: Pos2) {
        self.pointer(TouchPhase::Start, from);
        for share in [0.3, 0.6, 1.0] {
            self.pointer(TouchPhase::Move, from.lerp(to, share));
        }
    }

    #[track_caller]
    pub fn drag(&mut self, name: &str, to: Pos2) {
        let from = self.find(name);
        self.carry(from, to);
        self.pointer(TouchPhase::End, to);
        self.settle();
    }

    /// Drags a unit so far north.
    #[track_caller]
    pub fn advance(&mut self, unit: &str, length: f64) {
        let at = self.game().battle().field().base(unit.into()).at + Point::from_units(0.0, length);
        self.drag(unit, self.get::<Lens>().pos_of(at));
    }

    pub fn key_event(&mut self, key: Key, pressed: bool, modifiers: Modifiers) -> bool {
        let event = Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![Event::ModifiersChanged(if pressed { modifiers } else { Modifiers::NONE }), event])
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.key_event(key, true, modifiers);
        self.key_event(key, false, modifiers);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    pub fn write(&mut self, text: &str) {
        self.frame(vec![Event::Text(text.to_owned())]);
        self.settle();
    }

    /// Empties a field, and leaves the focus in it.
    #[track_caller]
    pub fn clear(&mut self, field: &str) {
        self.press(&[field]);
        self.chord(Modifiers::COMMAND, Key::A);
        self.key(Key::Backspace);
    }
}
