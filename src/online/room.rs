//! A room on a club night: what its phones are shown, how they have voted, and the evening's score.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Fault, FaultKind, Lineup};

const MOST_MEMBERS: usize = 500;
const MOST_BALLOTS: usize = 500;
const MOST_OPTIONS: usize = 8;
const MOST_SLATE_BYTES: usize = 8 << 10;
const LEADERS: usize = 8;

/// What the presenter is showing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slate {
    pub title: String,
    pub caption: String,
    pub ballot: Option<Ballot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Ballot {
    /// The same whenever the show comes back to it, so that it scores once.
    pub id: String,
    pub options: Vec<String>,
    pub is_open: bool,
    /// The options that score, once that is known, and something to say of each.
    pub right: Option<Vec<usize>>,
    pub notes: Vec<String>,
    pub points: u8,
}

/// For the presenter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub present: usize,
    /// The ballot on show, and the votes for each of its options.
    pub votes: Option<(String, Vec<u32>)>,
    pub leaders: Vec<(String, u32)>,
}

/// For one phone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pocket {
    pub name: String,
    pub token: String,
    pub slate: Slate,
    pub voted: Option<usize>,
    pub score: u32,
    /// From 1. Equal scores share a place.
    pub place: usize,
    pub members: usize,
    pub dealt: Option<Dealt>,
}

/// A member's part in the battle that was dealt out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dealt {
    /// None for one who is to watch.
    pub command: Option<String>,
    /// What follows the site's address in the link.
    pub fragment: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Room {
    members: Vec<Member>,
    slate: Slate,
    polls: BTreeMap<String, Votes>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Member {
    token: String,
    name: String,
    score: u32,
    dealt: Option<Dealt>,
    /// How many commands they have been dealt this evening.
    commands: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Votes {
    by_member: BTreeMap<usize, usize>,
    is_scored: bool,
}

impl Room {
    pub fn member(&self, is_their_token: impl Fn(&str) -> bool) -> Option<usize> {
        self.members.iter().position(|member| is_their_token(&member.token))
    }

    pub fn name_of(&self, member: usize) -> &str {
        &self.members[member].name
    }

    /// A second of one name is given a number, so that the score tells them apart.
    pub fn admit(&mut self, name: &str, token: String) -> Result<usize, Fault> {
        if self.members.len() >= MOST_MEMBERS {
            return Err(FaultKind::TooOften.because(format!("The room is full: it holds {MOST_MEMBERS}.")));
        }
        let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        let name = names.find(|name| self.members.iter().all(|member| member.name != *name)).unwrap_or_default();
        self.members.push(Member { token, name, score: 0, dealt: None, commands: 0 });
        Ok(self.members.len() - 1)
    }

    /// A ballot is scored the first time that its answer is shown, and takes no vote after that.
    pub fn post(&mut self, mut slate: Slate) -> Result<(), Fault> {
        if serde_json::json!(slate).to_string().len() > MOST_SLATE_BYTES {
            return Err(FaultKind::TooMuch.because("This step has too much writing to send to the phones."));
        }
        if let Some(ballot) = &mut slate.ballot {
            let is_one_too_many = self.polls.len() >= MOST_BALLOTS && !self.polls.contains_key(&ballot.id);
            if is_one_too_many || ballot.options.len() > MOST_OPTIONS {
                let limits = format!("A room takes {MOST_BALLOTS} questions, of {MOST_OPTIONS} answers each.");
                return Err(FaultKind::TooMuch.because(limits));
            }
            let votes = self.polls.entry(ballot.id.clone()).or_default();
            if let Some(right) = ballot.right.as_ref().filter(|_| !votes.is_scored) {
                for (&member, _) in votes.by_member.iter().filter(|(_, option)| right.contains(option)) {
                    self.members[member].score += u32::from(ballot.points);
                }
                votes.is_scored = true;
            }
            ballot.is_open &= !votes.is_scored;
        }
        self.slate = slate;
        Ok(())
    }

    /// A later vote takes the place of the member's first.
    pub fn vote(&mut self, member: usize, id: &str, option: usize) -> Result<(), Fault> {
        let open = self.slate.ballot.as_ref().filter(|ballot| ballot.id == id && ballot.is_open);
        let ballot = open.ok_or(FaultKind::Stale.because("Too late: that vote has closed."))?;
        if option >= ballot.options.len() {
            return Err(FaultKind::Malformed.because("There is no such answer."));
        }
        self.polls.entry(id.to_owned()).or_default().by_member.insert(member, option);
        Ok(())
    }

    /// A member for each seat, as far as those `present` go round: a side each in turn, the least favoured first.
    pub fn draft(&self, present: &[usize], lineup: &Lineup) -> Vec<Option<usize>> {
        let mut members = present.to_vec();
        members.sort_by_key(|&member| (self.members[member].commands, std::cmp::Reverse(self.members[member].score)));
        let mut places: Vec<_> = (0..lineup.seats.len()).collect();
        places.sort_by_key(|&place| lineup.seats[place].command);
        let mut holders = vec![None; places.len()];
        for (place, member) in places.into_iter().zip(members) {
            holders[place] = Some(member);
        }
        holders
    }

    pub fn deal(&mut self, part_of: impl Fn(usize) -> Dealt) {
        for (index, member) in self.members.iter_mut().enumerate() {
            let dealt = part_of(index);
            member.commands += u32::from(dealt.command.is_some());
            member.dealt = Some(dealt);
        }
    }

    fn votes_on_show(&self) -> Option<(&Ballot, &Votes)> {
        let ballot = self.slate.ballot.as_ref()?;
        Some((ballot, self.polls.get(&ballot.id)?))
    }

    pub fn count(&self, present: usize) -> Count {
        let votes = self.votes_on_show().map(|(ballot, votes)| {
            let votes_for = |option| votes.by_member.values().filter(|&&voted| voted == option).count() as u32;
            (ballot.id.clone(), (0..ballot.options.len()).map(votes_for).collect())
        });
        let mut members: Vec<_> = self.members.iter().collect();
        members.sort_by_key(|member| std::cmp::Reverse(member.score));
        let leaders = members.into_iter().take(LEADERS).map(|member| (member.name.clone(), member.score)).collect();
        Count { present, votes, leaders }
    }

    pub fn pocket(&self, member: usize) -> Pocket {
        let Member { token, name, score, dealt, .. } = self.members[member].clone();
        Pocket {
            name,
            token,
            slate: self.slate.clone(),
            voted: self.votes_on_show().and_then(|(_, votes)| votes.by_member.get(&member).copied()),
            score,
            place: 1 + self.members.iter().filter(|other| other.score > score).count(),
            members: self.members.len(),
            dealt,
        }
    }
}
