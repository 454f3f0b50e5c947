//! The table's wooden edge, and the floor of the room round it.

use bevy::prelude::*;

use super::paint::{Painting, rectangle, scatter};

pub const FLOOR: Color = Color::srgb_u8(0x5e, 0x4a, 0x38);
const WOOD: Color = Color::srgb_u8(0x4e, 0x2e, 0x1a);

/// The width of the wooden edge, in modelling inches.
pub const EDGE: f32 = 0.6;
/// How many floorboards lie along the table's longer side, and on each side of its middle.
const BOARDS_A_TABLE: f32 = 22.0;
const BOARDS: i16 = 66;
/// How many times as long as it is wide a board is.
const BOARD_LENGTH: i16 = 11;

/// It is laid over whatever terrain runs off the table.
pub fn paint(size: Vec2, inch: f32) -> Painting {
    let mut painting = Painting::default();
    let table = Rect::from_corners(Vec2::ZERO, size);
    paint_floor(&mut painting, table.inflate(EDGE * inch / 2.0));
    let mut band = |from: f32, to: f32, colour: Color, blur: f32| {
        let [inner, outer] = [from, to].map(|out| rectangle(Vec2::splat(-out * inch), size + out * inch));
        for side in 0..4 {
            // The light is from the north-west.
            let lit = if colour == WOOD && side >= 2 { colour.lighter(0.015) } else { colour };
            painting.fill(&[inner[side], outer[side], outer[(side + 1) % 4], inner[(side + 1) % 4]], lit, blur * inch);
        }
    };
    band(0.0, 0.1, Color::srgba(0.0, 0.02, 0.0, 0.4), 0.3);
    band(0.02, EDGE, WOOD, 0.03);
    for (out, tone) in [(0.06, 0.06), (0.22, -0.008), (0.34, 0.012), (0.45, -0.01), (0.57, 0.03)] {
        band(out, out + 0.015, if tone > 0.0 { WOOD.lighter(tone) } else { WOOD.darker(-tone) }, 0.03);
    }
    painting
}

fn paint_floor(painting: &mut Painting, table: Rect) {
    let width = table.size().max_element() / BOARDS_A_TABLE;
    let room = Rect::from_center_half_size(table.center(), Vec2::splat(width * f32::from(BOARDS)));
    let around = [
        Rect::new(room.min.x, room.min.y, room.max.x, table.min.y),
        Rect::new(room.min.x, table.max.y, room.max.x, room.max.y),
        Rect::new(room.min.x, table.min.y, table.min.x, table.max.y),
        Rect::new(table.max.x, table.min.y, room.max.x, table.max.y),
    ];
    // The table's shadow falls to the south-east, and the room darkens toward its walls.
    let shadow = Rect::from_center_size(table.center() + Vec2::new(0.25, -0.45) * width, table.size());
    let light = |at: Vec2| {
        let gap = at.distance(at.clamp(shadow.min, shadow.max)) / width;
        (0.55 + 0.45 * gap / 0.9).min(1.0) - (gap / 60.0).min(0.3)
    };
    for part in around {
        painting.fill(&rectangle(part.min, part.max), FLOOR.darker(0.045), 0.0);
    }
    let lengths = BOARDS / BOARD_LENGTH + 1;
    let boards = (-BOARDS..BOARDS).flat_map(|row| (-lengths..lengths).map(move |column| (row, column)));
    for ((row, column), seed) in boards.zip(0..) {
        let size = Vec2::new(BOARD_LENGTH.into(), 1.0) * width;
        let corner = table.center() + Vec2::new(f32::from(column) + scatter((row + BOARDS) as u32), row.into()) * size;
        let board = Rect::from_corners(corner, corner + size).inflate(-0.018 * width);
        let wood = FLOOR.lighter(0.022 * scatter(seed));
        for shown in around.map(|part| part.intersect(board)).into_iter().filter(|shown| !shown.is_empty()) {
            let is_shaded = !shown.intersect(shadow.inflate(width)).is_empty();
            let cells = if is_shaded { UVec2::new(33, 3) } else { UVec2::ONE };
            painting.wash(shown, cells, |at| Color::BLACK.to_srgba().mix(&wood.to_srgba(), light(at)).into());
        }
    }
}
