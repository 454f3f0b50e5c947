//! The room's part in an evening: its votes, by phone or by hand, and how often it has been right.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Show;
use super::ballots::VOTE_POINTS;
use crate::lesson::CHOICE_LETTERS;
use crate::online::Site;
use crate::online::protocol::RoomKey;
use crate::online::room::{Ballot, Count, Slate};
use crate::ui::dialogs::Notice;
use crate::ui::online::{Ticket, milliseconds};
use crate::ui::storage::Store;
use crate::ui::{Intent, Screen, UiSystems};
use crate::view::Scene;

const KEY: &str = "evening.json";
/// After so many milliseconds untouched, it is another evening.
const NIGHT: i64 = 12 * 60 * 60 * 1000;

/// What the presenter may ask about the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomPrompt {
    /// Shows or hides the code and the score. If the room is not open, it first asks to open it.
    Door,
    /// At a server, or else inside this program.
    Open(Option<Site>),
    Close,
    /// Starts or stops counting hands.
    Hands,
    /// So many more hands for an option.
    Hand(usize, i32),
    Deal,
}

#[derive(Resource, Default)]
pub struct Evening {
    pub kept: Kept,
    pub link: Link,
    pub count: Count,
    /// What is on show.
    pub slate: Option<Slate>,
    pub is_counting_hands: bool,
    pub shows_the_door: bool,
}

/// What a reload must not lose.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Kept {
    /// The server where the room is open. One inside this program is not kept, since it must be agreed to afresh.
    pub site: Option<Site>,
    pub key: Option<RoomKey>,
    /// The title of the lesson that was last dealt out, and its battle.
    pub dealt: Option<(String, Ticket)>,
    /// Each of these is by ballot.
    pub phones: BTreeMap<String, Vec<u32>>,
    hands: BTreeMap<String, Vec<u32>>,
    was_right: BTreeMap<String, bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    Closed,
    Calling(Site),
    Open(Site),
    Trouble(String),
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Evening>()
        .add_systems(Startup, take_up)
        .add_systems(Update, count_hands.in_set(UiSystems::Obey))
        .add_systems(Update, (follow_the_show, keep).chain().in_set(UiSystems::Keep));
}

impl Evening {
    pub fn ballot(&self) -> Option<&Ballot> {
        self.slate.as_ref()?.ballot.as_ref()
    }

    /// For each option of the ballot on show, by phone and by hand together.
    pub fn votes(&self) -> Vec<u32> {
        let Some(ballot) = self.ballot() else { return Vec::new() };
        let of = |votes: &BTreeMap<String, Vec<u32>>, option| {
            *votes.get(&ballot.id).and_then(|it| it.get(option)).unwrap_or(&0)
        };
        (0..ballot.options.len()).map(|option| of(&self.kept.phones, option) + of(&self.kept.hands, option)).collect()
    }

    /// Of those that tie, the first.
    pub fn favourite(&self) -> Option<usize> {
        let votes = self.votes();
        let most = votes.iter().max().filter(|&&most| most > 0)?;
        votes.iter().position(|count| count == most)
    }

    /// How often the favourite has been the answer.
    pub fn score(&self) -> Option<String> {
        let outcomes = &self.kept.was_right;
        let right = outcomes.values().filter(|&&was_right| was_right).count();
        (!outcomes.is_empty()).then(|| format!("The room has got {right} of {} right", outcomes.len()))
    }

    /// What the projector says of the ballot on show.
    pub fn news(&self) -> Option<String> {
        let ballot = self.ballot()?;
        let votes = self.votes();
        let total: u32 = votes.iter().sum();
        let Some(right) = &ballot.right else {
            return match self.link {
                _ if !ballot.is_open => None,
                _ if self.is_counting_hands => Some("Counting hands: 1, 2, 3 or a click adds one".to_owned()),
                Link::Open(_) => Some(format!("{} of {} have voted", total, total.max(self.count.present as u32))),
                Link::Calling(_) | Link::Trouble(_) => Some("The room is cut off: H counts hands".to_owned()),
                Link::Closed => None,
            };
        };
        let favourite = self.favourite()?;
        let verdict = if ballot.points == VOTE_POINTS {
            let best: Vec<_> = right.iter().map(|&choice| CHOICE_LETTERS[choice]).collect();
            format!("The room chose {}. The lab says {}.", CHOICE_LETTERS[favourite], best.join(" or "))
        } else {
            let called: u32 = right.iter().filter_map(|&option| votes.get(option)).sum();
            format!("Better off: {}. {called} of {total} called it.", ballot.options[*right.first()?])
        };
        let leaders = self.count.leaders.iter().filter(|(_, score)| *score > 0).take(3);
        let leaders: Vec<_> = leaders.map(|(name, score)| format!("{name} {score}")).collect();
        let points = if leaders.is_empty() { String::new() } else { format!(" Points: {}", leaders.join(", ")) };
        Some(format!("{verdict}\n{}.{points}", self.score()?))
    }
}

fn count_hands(mut intents: MessageReader<Intent>, mut evening: ResMut<Evening>, mut notice: ResMut<Notice>) {
    for intent in intents.read() {
        let open = evening.ballot().filter(|ballot| ballot.is_open).cloned();
        match (intent, open) {
            (Intent::Room(RoomPrompt::Hands), Some(_)) => evening.is_counting_hands ^= true,
            (Intent::Room(RoomPrompt::Hands), None) => notice.say("This step has no vote. V goes to the next.".into()),
            (&Intent::Room(RoomPrompt::Hand(option, more)), Some(ballot)) if option < ballot.options.len() => {
                evening.is_counting_hands = true;
                let hands = evening.kept.hands.entry(ballot.id).or_default();
                hands.resize(ballot.options.len(), 0);
                hands[option] = hands[option].saturating_add_signed(more);
            }
            _ => {}
        }
    }
}

pub(super) fn follow_the_show(
    mut evening: ResMut<Evening>,
    show: Option<ResMut<Show>>,
    scene: Option<Res<Scene>>,
    screen: Res<State<Screen>>,
) {
    let Some((mut show, scene)) = show.zip(scene).filter(|_| **screen == Screen::Show) else {
        evening.slate = None;
        return;
    };
    evening.slate = Some(show.slate(&scene));
    let ballot = evening.ballot().cloned();
    evening.is_counting_hands &= ballot.as_ref().is_some_and(|ballot| ballot.is_open);
    show.favourite = evening.favourite();
    if let Some((Ballot { id, right: Some(right), .. }, favourite)) = ballot.zip(show.favourite) {
        evening.kept.was_right.entry(id).or_insert(right.contains(&favourite));
    }
}

fn take_up(mut evening: ResMut<Evening>, store: Res<Store>) {
    let is_tonights = store.modified(KEY).is_some_and(|seconds| milliseconds() - 1000 * seconds < NIGHT);
    let stored = store.read(KEY).ok().flatten().filter(|_| is_tonights);
    evening.kept = stored.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
}

fn keep(evening: Res<Evening>, store: Res<Store>, mut stored: Local<Option<Kept>>) {
    if *stored.get_or_insert_with(|| evening.kept.clone()) != evening.kept {
        *stored = Some(evening.kept.clone());
        // The show goes on without it, and only a reload would notice.
        _ = store.save(KEY, &serde_json::json!(evening.kept).to_string());
    }
}
