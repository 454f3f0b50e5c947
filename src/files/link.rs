//! A level or a battle as the fragment of an address: JSON, deflated, in URL-safe base64.
//!
//! It holds the orders and the dice thrown so far, and never a position or the seed of dice to come.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::packing::{self, Effort, Flaw};
use super::{Shelf, bundle};
use crate::battle::{Edition, Game, Level, Phase, Progress, SideId};

const FORMAT: u64 = 1;
const PREFIX: &str = "battle=";
/// The most characters that each way of sending a link carries, fewest first.
pub const CARRIERS: [(&str, usize); 3] = [("Discord", 2000), ("Telegram", 4096), ("mail", 8000)];
/// Room for the largest level, and its orders.
const MOST_UNPACKED: usize = 2 << 20;
const MOST_STEPS: usize = 5000;
const NO_BATTLE: &str = "it does not hold a battle";
const CUT_OFF: &str = "it is cut off or damaged; ask for the whole link, or for the file";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Source {
    Bundled(String),
    Text(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Contents<O> {
    format: u64,
    level: Source,
    players: [String; 2],
    /// Each order with its dice. The last may be waiting for one more.
    steps: Vec<(O, Vec<u8>)>,
    /// Of the position that they lead to.
    hash: String,
    /// The step at which each later edition of the rules took over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    editions: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to: Option<SideId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    by_hand: Vec<SideId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    every_die: bool,
}

/// A battle that has come by link.
pub struct Posted {
    pub game: Game,
    pub players: [String; 2],
    /// The side that it was sent to, if the link says.
    pub to: Option<SideId>,
}

/// Whether a link can hold a game, and if not why.
pub fn check(game: &Game) -> Result<(), String> {
    if game.state_after(0).clock.phase != Phase::MUSTER {
        return Err("it starts in the middle of another battle".to_owned());
    }
    if game.steps().len() >= MOST_STEPS {
        return Err(format!("it has more than the limit of {MOST_STEPS} orders"));
    }
    Ok(())
}

/// What follows the `#`. `to` is the side that whoever opens it is to play.
pub fn write(game: &Game, players: [&str; 2], to: Option<SideId>) -> String {
    let level = game.level();
    let pending = game.battle().pending();
    let steps = game.steps().iter().map(|step| (step.order.clone(), step.dice.clone()));
    let contents = Contents {
        format: FORMAT,
        level: bundle::name_of(level).map_or(Source::Text(level.source.clone()), |name| Source::Bundled(name.into())),
        players: players.map(str::to_owned),
        steps: steps.chain(pending.map(|pending| (pending.order.clone(), pending.tape.clone()))).collect(),
        hash: game.state().hash(),
        editions: Edition::takeovers(
            game.steps().iter().map(|step| step.edition).chain(pending.map(|_| Edition::default())),
        ),
        to,
        by_hand: game.battle().by_hand().to_vec(),
        every_die: game.battle().throws_every_die(),
    };
    format!("{PREFIX}{}", packing::pack(&serde_json::to_vec(&contents).unwrap_or_default(), Effort::Most))
}

/// The fragment of `text`, if that is a link to a battle.
pub fn fragment(text: &str) -> Option<&str> {
    text.split_once('#').map(|(_, fragment)| fragment).filter(|fragment| fragment.starts_with(PREFIX))
}

fn unpack(fragment: &str) -> Result<Contents<Box<RawValue>>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    // Mail folds a long line, and a sentence puts a full stop after it.
    let code: String = fragment.trim_start_matches(PREFIX).split_whitespace().collect();
    let json =
        packing::unpack(code.trim_end_matches(['.', ',', ')', '>']), MOST_UNPACKED).map_err(|flaw| match flaw {
            Flaw::TooBig => "it unpacks to more than the limit of 2 MiB",
            Flaw::Damaged => CUT_OFF,
        })?;
    let misread = |error| format!("{NO_BATTLE}: {error}");
    match serde_json::from_slice(&json).map_err(misread)? {
        Versioned { format: FORMAT } => serde_json::from_slice(&json).map_err(misread),
        Versioned { format } => Err(format!("this version of Serried reads link format {FORMAT}, not {format}")),
    }
}

impl Shelf {
    /// The battle that a fragment holds, played again through the rules.
    pub fn link(self, fragment: &str, seed: u64) -> Result<Posted, String> {
        let Contents { level, players, steps, hash, editions, to, by_hand, every_die, .. } = unpack(fragment)?;
        if steps.len() > MOST_STEPS {
            return Err(format!("it has more than the limit of {MOST_STEPS} orders"));
        }
        let level: Arc<Level> = match level {
            Source::Bundled(name) => self.bundled(&name).map_err(|error| error.cause)?.into(),
            Source::Text(text) => self.level("its level", &text).map_err(|error| error.to_string())?.into(),
        };
        const DIFFERS: &str = "it does not replay as it was played, so another version made it; ask for the file";
        let mut game = Game::new(level, seed).map_err(|error| error.to_string())?;
        let last = steps.len();
        for ((order, dice), number) in steps.into_iter().zip(1..) {
            // With every die asked for, an order that lacks one waits for it instead of drawing from the seed.
            let sides = game.level().sides.iter().map(|side| side.id).collect();
            game.battle_mut().set_by_hand(sides);
            game.battle_mut().throw_every_die(true);
            game.battle_mut().set_edition(Edition::of_step(number - 1, &editions));
            let order = self
                .order(game.level().book, order.get())
                .map_err(|mistake| format!("{NO_BATTLE}: {}", mistake.cause))?;
            let progress = game.repeat(order, dice);
            if !progress.is_ok_and(|progress| progress == Progress::Done || number == last) {
                return Err(DIFFERS.to_owned());
            }
        }
        game.battle_mut().set_edition(Edition::default());
        game.battle_mut().set_by_hand(by_hand);
        game.battle_mut().throw_every_die(every_die);
        game.reseed(seed);
        let to = to.filter(|&side| game.level().side(side).id == side);
        if game.state().hash() == hash { Ok(Posted { game, players, to }) } else { Err(DIFFERS.to_owned()) }
    }
}
