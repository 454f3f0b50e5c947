//! From where the pointer is to the legal move nearest to it. Every candidate goes through the rules' own check.

use crate::battle::rules::march::Way;
use crate::battle::rules::wheel;
use crate::battle::{Field, March, Order, Phase, Piece, Reason, Refusal, UnitId};
use crate::table::{Bearing, Face, Length, Point, Segment};

/// A heading within this many degrees of a unit's facing, or of a friend's, takes that facing.
pub const SNAP_DEGREES: i32 = 5;
/// How many stops are tried along a blocked path.
const STOPS: i64 = 60;

/// A move for one unit or several, cut short where it has to be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    /// The unit in hand first. Empty if they cannot go that way at all.
    pub marches: Vec<March>,
    /// What stopped it short of the pointer, other than the limit of its move.
    pub obstacle: Option<Refusal>,
}

impl Course {
    pub fn order(&self) -> Option<Order> {
        match self.marches[..] {
            [] => None,
            [march] => Some(Order::Move(march)),
            _ => Some(Order::MoveGroup { moves: self.marches.clone() }),
        }
    }

    fn checked(self, field: Field) -> Result<Self, Refusal> {
        self.order().map_or(Ok(()), |order| field.check(&order).map(drop)).map(|()| self)
    }
}

/// Takes `units`, in step, as near as they can get to the first of them standing at `wanted`.
pub fn steer(field: Field, units: &[UnitId], wanted: Point, keep_facing: bool) -> Course {
    let Some(lead) = units.first().and_then(|&unit| field.piece(unit).ok()) else { return Course::default() };
    if units.len() == 1
        && let Some(course) = beside_a_friend(field, lead, wanted)
    {
        return course;
    }
    let direct = straight_toward(field, lead, units, wanted, keep_facing);
    let shortfall = |course: &Course| course.marches.first().map_or(lead.base.at, |march| march.to).distance(wanted);
    let is_pinned = direct.obstacle.is_some()
        && direct.marches.first().is_none_or(|march| march.to.is_within(lead.base.depth / 2, lead.base.at));
    if !is_pinned {
        return direct;
    }
    // A unit in a tight line can go only straight ahead or back, so it slides along its neighbour.
    let along = lead.rect.world(Length::ZERO, Length(lead.rect.local(wanted).y));
    let slid = Course { obstacle: direct.obstacle, ..straight_toward(field, lead, units, along, true) };
    if shortfall(&slid) < shortfall(&direct) { slid } else { direct }
}

fn straight_toward(field: Field, lead: &Piece, units: &[UnitId], wanted: Point, keep_facing: bool) -> Course {
    let path = Segment::new(lead.base.at, wanted);
    let is_shuffle = path.length() < lead.base.depth / 2;
    let keep_facing = keep_facing || is_shuffle || units.len() > 1 || field.clock().phase == Phase::DEPLOY;
    let heading = Bearing::between(path.from, path.to)
        .filter(|&way| !keep_facing && lead.base.facing.turn_to(way).abs() > SNAP_DEGREES);
    let try_stop = |to: Point| {
        let in_step = |facing: Option<Bearing>| {
            let march = |&unit: &UnitId| {
                let base = field.base(unit);
                March { unit, to: base.at + (to - path.from), facing: facing.or(Some(base.facing)) }
            };
            Course { marches: units.iter().map(march).collect(), obstacle: None }.checked(field)
        };
        in_step(heading).or_else(|refusal| heading.and_then(|_| in_step(None).ok()).ok_or(refusal))
    };

    // The longest move that any of them could have this way: it may be a road's, if the road starts here.
    let limits = units.iter().filter_map(|&unit| field.piece(unit).ok()).map(|piece| {
        let setting_out = Way::of(&piece.base, piece.base.at + (path.at(1, STOPS) - path.from));
        let wheel =
            wheel::cost(field, piece, Bearing::between(path.from, path.to), heading.unwrap_or(piece.base.facing));
        field.book().allowance(field, piece.id, Some(&setting_out)).length - wheel
    });
    let limit = limits.min().filter(|_| field.clock().phase != Phase::DEPLOY).unwrap_or(path.length());
    if limit <= Length::ZERO && path.length() > Length::ZERO {
        return try_stop(path.at(1, STOPS))
            .unwrap_or_else(|obstacle| Course { marches: vec![], obstacle: Some(obstacle) });
    }
    let path = cut_to(path, limit);

    try_stop(path.to).unwrap_or_else(|obstacle| {
        let last_clear = (1..STOPS).rev().find(|&stop| try_stop(path.at(stop, STOPS)).is_ok());
        // The last stride is searched more finely, so that bases end up neatly together.
        let fine = last_clear
            .and_then(|stop| (0..20).rev().find_map(|part| try_stop(path.at(stop * 20 + part, STOPS * 20)).ok()));
        let beyond = last_clear.and_then(|stop| try_stop(path.at(stop + 1, STOPS)).err()).unwrap_or(obstacle);
        Course {
            obstacle: Some(beyond)
                .filter(|beyond| !matches!(beyond.reason, Reason::TooFar { .. } | Reason::Wheel { .. })),
            ..fine.unwrap_or_default()
        }
    })
}

/// As much of `path` as is within `limit`, even after rounding.
fn cut_to(path: Segment, limit: Length) -> Segment {
    let cut = |spare: i64| Segment::new(path.from, path.at((limit.0 - spare).max(0), path.length().0));
    [path, cut(0), cut(1)].into_iter().find(|part| part.length() <= limit).unwrap_or(cut(2))
}

/// The move that lines a unit up on a friend's flank, if `wanted` is near enough to mean that.
fn beside_a_friend(field: Field, piece: &Piece, wanted: Point) -> Option<Course> {
    let friends = field.army(piece.side).filter(|friend| friend.id != piece.id);
    let places = friends.flat_map(|friend| {
        let across = (friend.base.width + piece.base.width) / 2;
        let fronts_level = (friend.base.depth - piece.base.depth) / 2;
        [across, -across].map(|right| (friend.rect.world(right, fronts_level), friend.base.facing))
    });
    let mut near = places.filter(|(to, _)| to.is_within(piece.base.depth / 3, wanted) && *to != piece.base.at);
    near.find_map(|(to, facing)| {
        Course { marches: vec![March { unit: piece.id, to, facing: Some(facing) }], obstacle: None }.checked(field).ok()
    })
}

/// The facing toward `pointer`, snapped to one that the unit or a friend already has.
pub fn facing_toward(field: Field, unit: UnitId, centre: Point, pointer: Point) -> Option<Bearing> {
    let wanted = Bearing::between(centre, pointer)?;
    let near = field.army(field.piece(unit).ok()?.side).map(|friend| friend.base.facing);
    Some(
        near.filter(|facing| facing.turn_to(wanted).abs() < SNAP_DEGREES)
            .min_by_key(|facing| facing.turn_to(wanted).abs())
            .unwrap_or(wanted),
    )
}

/// The outline of where a unit's centre can go this turn.
pub fn reach(field: Field, unit: UnitId) -> Vec<Point> {
    if field.clock().phase == Phase::DEPLOY || !field.may_move(unit) {
        return Vec::new();
    }
    let Ok(piece) = field.piece(unit) else { return Vec::new() };
    let from = piece.base.at;
    let far = field.book().allowance(field, unit, None).length * 2;
    let furthest = |degrees| {
        let course = straight_toward(field, piece, &[unit], from + Bearing::new(degrees).direction().times(far), false);
        course.marches.first().map_or(from, |march| march.to)
    };
    (0..360).step_by(3).map(furthest).collect()
}

/// `unit` and the friends that stand in one line with it, and are free to move.
pub fn line_of(field: Field, unit: UnitId) -> Vec<UnitId> {
    let mut line: Vec<&Piece> = field.piece(unit).into_iter().collect();
    let is_next_to = |piece: &Piece, member: &Piece| {
        member.base.facing.turn_to(piece.base.facing).abs() <= 3 * SNAP_DEGREES
            && matches!(member.base.face_toward(piece.base.at), Face::Left | Face::Right)
            && member.rect.gap(&piece.rect) <= piece.base.width.min(piece.base.depth * 2)
    };
    while let Some(next) = field.pieces.iter().find(|piece| {
        line.iter().all(|member| member.id != piece.id)
            && field.may_move(piece.id)
            && line.iter().any(|member| is_next_to(piece, member))
    }) {
        line.push(next);
    }
    line.iter().map(|piece| piece.id).collect()
}
