//! A base in the view's own terms, which can be part of the way between two places.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::vec;
use crate::table::{Base, Bearing, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub at: Vec2,
    /// Radians anticlockwise from north.
    pub angle: f32,
    pub size: Vec2,
}

impl Pose {
    pub fn of(base: &Base) -> Self {
        Self {
            at: vec(base.at),
            angle: -(base.facing.degrees() as f32).to_radians(),
            size: vec([base.width, base.depth].into()),
        }
    }

    pub(super) fn placed(self, at: Point, facing: Bearing) -> Self {
        Self { at: vec(at), angle: -(facing.degrees() as f32).to_radians(), ..self }
    }

    /// A point given as shares of the half-width and half-depth, to the right and ahead.
    pub fn spot(&self, right: f32, ahead: f32) -> Vec2 {
        self.at + Vec2::from_angle(self.angle).rotate(Vec2::new(right, ahead) * self.size / 2.0)
    }

    /// How far outside the base a point is, square to its nearest side; negative inside.
    pub fn gap_to(&self, at: Vec2) -> f32 {
        (Vec2::from_angle(-self.angle).rotate(at - self.at).abs() - self.size / 2.0).max_element()
    }

    /// The same question, quickly answered for a point that is far off.
    pub fn is_within(&self, margin: f32, at: Vec2) -> bool {
        let reach = self.size.element_sum() / 2.0 + 2.0 * margin;
        self.at.distance_squared(at) < reach * reach && self.gap_to(at) < margin
    }

    pub fn corners(&self) -> [Vec2; 4] {
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(right, ahead)| self.spot(right, ahead))
    }

    pub fn ahead(&self) -> Vec2 {
        Vec2::from_angle(self.angle).perp()
    }

    pub(super) fn toward(self, goal: Self, share: f32) -> Self {
        let turn = (goal.angle - self.angle + PI).rem_euclid(TAU) - PI;
        Self { at: self.at.lerp(goal.at, share), angle: self.angle + turn * share, ..self }
    }
}
