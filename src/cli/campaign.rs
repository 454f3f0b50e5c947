//! `serried campaign`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::{Failure, Outcome};
use crate::books::SHELF;
use crate::campaign::{self, Posting, War};
use crate::files::bundle::CAMPAIGNS;
use crate::files::{self, FileError, disk};
use crate::players::{Player, Players};

#[derive(Args)]
pub struct Campaign {
    /// With none, the bundled campaigns are listed
    #[arg(value_name = "NAME|FILE|SAVE")]
    file: Option<PathBuf>,
    /// Two of idle, random, rush, swarm, easy, normal and hard; the last two may end in -bold, -cautious or -wily [default: normal,normal]
    #[arg(long, value_name = "A,B", requires = "file")]
    players: Option<Players>,
    /// Seeds the dice and the choice of roads [default: 0, or a save's own]
    #[arg(long, value_name = "N", requires = "file")]
    seed: Option<u64>,
    /// Stop after so many more battles
    #[arg(long, value_name = "N", requires = "file")]
    battles: Option<usize>,
    /// Write the save, after every battle
    #[arg(long, value_name = "FILE", requires = "file")]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

const COMPUTERS: Players = Players([Player::NORMAL; 2]);

/// The campaign or the save at a path or of a name, if that is what is there.
pub fn open_war(path: &Path, players: Players, seed: u64) -> Result<Option<War>, FileError> {
    let Ok(text) = disk::read_or_bundled(path) else { return Ok(None) };
    let is_one = files::campaign::is_one(&text) || files::campaign::is_a_save(&text);
    is_one.then(|| campaign::open(SHELF, &path.display().to_string(), &text, players, seed)).transpose()
}

impl Campaign {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        let Some(path) = &self.file else { return list(self.json, out) };
        let players = self.players.unwrap_or(COMPUTERS);
        if players.0.contains(&Player::Human) {
            return Err(Failure::Usage(
                "--players must be two computers; `serried play` opens a campaign for people".into(),
            ));
        }
        let name = path.display().to_string();
        let text = disk::read_or_bundled(path)?;
        let mut war = campaign::open(SHELF, &name, &text, players, self.seed.unwrap_or(0))?;
        if let Some(seed) = self.seed {
            war.reseed(seed);
        }
        war.seat(players);
        let save = |war: &War| self.save.as_ref().map(|path| disk::write(path, &war.write())).transpose();
        save(&war)?;
        for _ in 0..self.battles.unwrap_or(usize::MAX) {
            if war.winner().is_some() {
                break;
            }
            war.fight().map_err(|cause| FileError::whole(&name, cause))?;
            save(&war)?;
        }
        Ok(if self.json { writeln!(out, "{}", war.report()) } else { tell(&war, out) }?)
    }
}

fn list(as_json: bool, out: &mut impl Write) -> Outcome {
    let mut rows = Vec::new();
    for &(name, text) in CAMPAIGNS {
        let roll = SHELF.campaign(name, text)?.roll;
        let book = roll.book.rulebook();
        if as_json {
            rows.push(json!({"name": name, "title": roll.title, "book": book.id}));
        } else {
            writeln!(out, "{name:<24} {:<32} {}", roll.title, book.title)?;
        }
    }
    if as_json {
        writeln!(out, "{}", Value::from(rows))?;
    }
    Ok(())
}

fn tell(war: &War, out: &mut impl Write) -> io::Result<()> {
    let roll = war.roll();
    writeln!(out, "{}", roll.title)?;
    for (battle, number) in war.battles().iter().zip(1..) {
        writeln!(out, "\n{number}. {}. {}.", war.title_of(battle), battle.result.describe(roll))?;
        for (seat, side) in roll.sides.iter().enumerate() {
            writeln!(out, "   {}. {}", side.name, war.aftermath(battle, seat))?;
        }
    }
    for (seat, side) in roll.sides.iter().enumerate() {
        writeln!(out, "\n{}", side.name)?;
        for (unit, regiment) in war.regiments(seat) {
            let state = match (regiment.posting, war.lost_at(unit)) {
                (Posting::Serving, _) => {
                    format!("{}, {}", war.ladder().title(regiment.experience), war.strength(regiment))
                }
                (_, Some(place)) => format!("lost at {place}"),
                _ => continue,
            };
            writeln!(out, "   {:<32} {state}", roll.name_of(unit))?;
        }
    }
    writeln!(out, "\n{}.", war.standing())
}
