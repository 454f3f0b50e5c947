//! A unit's men, and the files that they stand in.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use crate::battle::Footprint;
use crate::table::{Face, Length, Point, Rect};

#[derive(Clone, Copy, Debug, Default)]
pub struct Man {
    pub hit_points: u16,
    /// His pike has lost its head.
    pub is_disarmed: bool,
    pub is_fouled: bool,
}

#[derive(Clone, Debug, Default)]
pub struct File {
    /// By number, front to rear. A fallen man keeps a place until the ranks close.
    pub men: SmallVec<[u16; 8]>,
    /// How many hedges of pikes its leader has passed.
    pub hedges: u8,
}

/// Counted from the front left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub rank: usize,
    pub file: usize,
}

#[derive(Component, Clone, Debug, Default)]
pub struct Men {
    /// All who were ever in the unit. A man's number is one more than his index.
    muster_roll: Vec<Man>,
    standing: u16,
    /// Left to right.
    pub files: Vec<File>,
    /// The feet between files, and between ranks.
    pub pitch: [Length; 2],
}

impl Men {
    pub fn new(muster_roll: Vec<Man>, files: Vec<File>, pitch: [Length; 2]) -> Self {
        let standing = muster_roll.iter().filter(|man| man.hit_points > 0).count() as u16;
        Self { muster_roll, standing, files, pitch }
    }

    pub fn muster_roll(&self) -> &[Man] {
        &self.muster_roll
    }

    pub fn mustered(&self) -> u16 {
        self.muster_roll.len() as u16
    }

    pub fn standing(&self) -> u16 {
        self.standing
    }

    pub fn man(&self, number: u16) -> Man {
        self.muster_roll.get(usize::from(number).wrapping_sub(1)).copied().unwrap_or_default()
    }

    fn man_mut(&mut self, number: u16) -> Option<&mut Man> {
        self.muster_roll.get_mut(usize::from(number).wrapping_sub(1))
    }

    pub fn stands(&self, number: u16) -> bool {
        self.man(number).hit_points > 0
    }

    /// True if it is the wound that brings him down.
    pub fn wound(&mut self, number: u16, damage: u16) -> bool {
        let Some(man) = self.man_mut(number).filter(|man| man.hit_points > 0) else { return false };
        man.hit_points = man.hit_points.saturating_sub(damage);
        let falls = man.hit_points == 0;
        self.standing -= u16::from(falls);
        falls
    }

    /// They fall outright.
    pub fn fell(&mut self, numbers: &[u16]) {
        for &number in numbers {
            self.wound(number, u16::MAX);
        }
    }

    pub fn disarm(&mut self, numbers: &[u16]) {
        for &number in numbers {
            if let Some(man) = self.man_mut(number) {
                man.is_disarmed = true;
            }
        }
    }

    /// Each takes his file past one hedge of pikes.
    pub fn pass_a_hedge(&mut self, numbers: &[u16]) {
        for number in numbers {
            if let Some(file) = self.files.iter_mut().find(|file| file.men.contains(number)) {
                file.hedges = file.hedges.saturating_add(1);
            }
        }
    }

    pub fn foul(&mut self, number: u16) {
        if let Some(man) = self.man_mut(number) {
            man.is_fouled = true;
        }
    }

    /// The length of the longest file.
    pub fn ranks(&self) -> usize {
        self.files.iter().map(|file| file.men.len()).max().unwrap_or(0)
    }

    pub fn footprint(&self) -> Footprint {
        Self::footprint_of(self.files.len(), self.ranks(), self.pitch)
    }

    pub fn footprint_of(files: usize, ranks: usize, [across, deep]: [Length; 2]) -> Footprint {
        Footprint { width: across * files as i64, depth: deep * ranks as i64 }
    }

    /// Whoever has a place, standing or not.
    pub fn holder(&self, place: Place) -> Option<u16> {
        self.files.get(place.file)?.men.get(place.rank).copied()
    }

    /// The man who stands in a place.
    pub fn at(&self, place: Place) -> Option<u16> {
        self.holder(place).filter(|&man| self.stands(man))
    }

    /// Everyone who stands, front to rear and left to right.
    pub fn posted(&self) -> impl Iterator<Item = (Place, u16)> {
        let places = (0..self.ranks()).flat_map(|rank| (0..self.files.len()).map(move |file| Place { rank, file }));
        places.filter_map(|place| Some((place, self.at(place)?)))
    }

    /// The places of the men who stand in one file, from the front.
    pub fn in_file(&self, file: usize) -> impl DoubleEndedIterator<Item = Place> {
        let ranks = self.files.get(file).map_or(0, |file| file.men.len());
        (0..ranks).map(move |rank| Place { rank, file }).filter(|&place| self.at(place).is_some())
    }

    /// The outermost men along one side of the base.
    pub fn edge(&self, side: Face) -> Vec<Place> {
        let files = 0..self.files.len();
        let ranks = 0..self.ranks();
        let in_rank =
            |rank| files.clone().map(move |file| Place { rank, file }).filter(|&place| self.at(place).is_some());
        match side {
            Face::Front => files.clone().filter_map(|file| self.in_file(file).next()).collect(),
            Face::Rear => files.clone().filter_map(|file| self.in_file(file).next_back()).collect(),
            Face::Left => ranks.filter_map(|rank| in_rank(rank).next()).collect(),
            Face::Right => ranks.filter_map(|rank| in_rank(rank).next_back()).collect(),
        }
    }

    /// Where a place is on the table, when the unit's base is `base`.
    pub fn spot(&self, base: &Rect, Place { rank, file }: Place) -> Point {
        let [across, deep] = self.pitch;
        let into = |pitch: Length, index: usize| pitch * (2 * index as i64 + 1) / 2;
        base.world(into(across, file) - base.half_width, base.half_depth - into(deep, rank))
    }

    /// The men of every file move up over its fallen. Returns the new leader of each file that has one.
    pub fn step_up(&mut self) -> Vec<Option<u16>> {
        (0..self.files.len()).map(|file| self.fill(file)).collect()
    }

    fn fill(&mut self, file: usize) -> Option<u16> {
        let mut men = std::mem::take(&mut self.files.get_mut(file)?.men);
        let old_leader = men.first().copied();
        men.sort_by_key(|&man| !self.stands(man));
        let leader = men.first().copied();
        self.files[file].men = men;
        leader.filter(|_| leader != old_leader)
    }

    pub fn has_gaps(&self) -> bool {
        self.files.iter().map(|file| file.men.len()).sum::<usize>() > self.standing.into()
    }

    /// Files fill from behind, and empty files close up.
    pub fn close(&mut self) {
        let mut files = std::mem::take(&mut self.files);
        for file in files.iter_mut() {
            file.men.retain(|man| self.stands(*man));
        }
        files.retain(|file| !file.men.is_empty());
        self.files = files;
    }

    /// How many files and ranks `men` make when told to stand `ranks` deep.
    pub fn shape(men: u16, ranks: u16) -> (usize, usize) {
        let files = men.div_ceil(ranks.max(1));
        (files.into(), men.div_ceil(files.max(1)).into())
    }

    /// Draws up `men` in order, with any short rank at the rear and in the middle.
    pub fn rank_up(&mut self, men: &[u16], ranks: u16) {
        let (files, _) = Self::shape(men.len() as u16, ranks);
        self.files = vec![File::default(); files];
        for rank in men.chunks(files.max(1)) {
            let rest = self.files.iter_mut().skip((files - rank.len()) / 2);
            for (file, &man) in rest.zip(rank) {
                file.men.push(man);
            }
        }
    }

    pub fn rerank(&mut self, ranks: u16) {
        self.rank_up(&self.posted().map(|(_, man)| man).collect::<Vec<_>>(), ranks);
    }

    /// The men of some files as a unit of their own, numbered afresh, with `fallen` more on its roll.
    pub fn detachment(&self, files: &[File], fallen: usize) -> Self {
        let mut muster_roll = Vec::new();
        let mut renumber = |&man: &u16| {
            muster_roll.push(self.man(man));
            muster_roll.len() as u16
        };
        let files =
            files.iter().map(|file| File { men: file.men.iter().map(&mut renumber).collect(), hedges: 0 }).collect();
        muster_roll.resize(muster_roll.len() + fallen, Man::default());
        let mut men = Self::new(muster_roll, files, self.pitch);
        men.close();
        men
    }

    /// This unit with `count` men standing: the hindmost fall, or the fallen rise with `hit_points` and then new men come.
    pub fn recounted(&self, count: u16, hit_points: u16) -> Self {
        let fallen = (1..=self.mustered().max(count)).filter(|&man| !self.stands(man));
        let order: Vec<_> = self.posted().map(|(_, man)| man).chain(fallen).take(count.into()).collect();
        let mut muster_roll = vec![Man::default(); self.mustered().max(count).into()];
        for &man in &order {
            muster_roll[usize::from(man) - 1] =
                if self.stands(man) { self.man(man) } else { Man { hit_points, ..Man::default() } };
        }
        let mut men = Self::new(muster_roll, Vec::new(), self.pitch);
        men.rank_up(&order, count.div_ceil(self.files.len().max(1) as u16).min(self.ranks().max(1) as u16));
        men
    }

    /// These men and `other`'s in one body, as deep as these stood.
    pub fn joined(&self, other: &Self) -> Self {
        let theirs = other.posted().map(|(_, man)| man + self.mustered());
        let all: Vec<_> = self.posted().map(|(_, man)| man).chain(theirs).collect();
        let mut men = Self::new([self.muster_roll(), other.muster_roll()].concat(), Vec::new(), self.pitch);
        men.rank_up(&all, self.ranks() as u16);
        men
    }
}
