use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Length, Point};

/// The length of a [`Direction`].
const ONE: i64 = 1 << 30;

/// Sines of 0° to 90°, summed from the series while compiling: `f64::sin` differs between targets.
const SINES: [i64; 91] = {
    let mut sines = [0; 91];
    let mut degrees = 0;
    while degrees <= 90 {
        let angle = degrees as f64 * std::f64::consts::PI / 180.0;
        let mut sum = 0.0;
        let mut term = angle;
        let mut power = 1.0;
        while power < 30.0 {
            sum += term;
            term *= -angle * angle / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        sines[degrees] = (sum * ONE as f64 + 0.5) as i64;
        degrees += 1;
    }
    sines
};

/// A compass bearing in whole degrees: 0 north, 90 east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Bearing(u16);

impl Bearing {
    pub fn new(degrees: i32) -> Self {
        Self(degrees.rem_euclid(360) as u16)
    }

    /// The whole degree nearest the line between two points, unless they are the same point.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let run = to - from;
        let folded = Point::new(run.x.abs(), run.y.abs());
        let error = |degrees: usize| Point::new(SINES[degrees], SINES[90 - degrees]).cross(folded);
        let mut low = 0;
        let mut high = 90;
        while high - low > 1 {
            let middle = (low + high) / 2;
            if error(middle) < 0 { low = middle } else { high = middle }
        }
        let angle = if error(low).abs() <= error(high).abs() { low } else { high } as i32;
        let angle = if run.y < 0 { 180 - angle } else { angle };
        (from != to).then(|| Self::new(if run.x < 0 { -angle } else { angle }))
    }

    pub fn degrees(self) -> i32 {
        self.0.into()
    }

    pub fn turned(self, clockwise: i32) -> Self {
        Self::new(self.degrees() + clockwise)
    }

    /// The shorter turn to `other`, clockwise being positive.
    pub fn turn_to(self, other: Self) -> i32 {
        (other.degrees() - self.degrees() + 540) % 360 - 180
    }

    pub fn direction(self) -> Direction {
        let within = usize::from(self.0 % 90);
        let sine = SINES[within];
        let cosine = SINES[90 - within];
        Direction(match self.0 / 90 {
            0 => Point::new(sine, cosine),
            1 => Point::new(cosine, -sine),
            2 => Point::new(-sine, -cosine),
            _ => Point::new(-cosine, sine),
        })
    }
}

impl<'de> Deserialize<'de> for Bearing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let degrees = f64::deserialize(deserializer)?;
        if degrees.fract() == 0.0 {
            Ok(Self::new(degrees.rem_euclid(360.0) as i32))
        } else {
            Err(de::Error::custom(format_args!("a facing is in whole degrees, not {degrees}")))
        }
    }
}

/// A unit vector. A move may run between whole degrees, so this is finer than a [`Bearing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(Point);

impl Direction {
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let run = to - from;
        let length = (run.dot(run) as f64).sqrt();
        let scaled = |part: i64| (part as f64 / length * ONE as f64).round() as i64;
        (from != to).then(|| Self(Point::new(scaled(run.x), scaled(run.y))))
    }

    pub fn right(self) -> Self {
        Self(Point::new(self.0.y, -self.0.x))
    }

    pub fn times(self, length: Length) -> Point {
        Point::new(unscaled(self.0.x * length.0), unscaled(self.0.y * length.0))
    }

    /// How far `offset` reaches in this direction.
    pub fn measure(self, offset: Point) -> i64 {
        unscaled(self.0.dot(offset))
    }
}

/// Divides by [`ONE`], with a half rounded away from zero. Most of the table's geometry comes down to this.
fn unscaled(scaled: i64) -> i64 {
    (scaled + ONE / 2 - i64::from(scaled < 0)) >> ONE.ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_rounds_as_a_division_does() {
        for halves in -5..=5 {
            for scaled in halves * ONE / 2 - 1..=halves * ONE / 2 + 1 {
                assert_eq!(unscaled(scaled), crate::table::divide(scaled, ONE), "{scaled}");
            }
        }
    }

    #[test]
    fn every_bearing_is_found_again_from_a_point_along_it() {
        for bearing in (0..360).map(Bearing::new) {
            let along = bearing.direction().times(Length::whole(5));
            assert_eq!(Bearing::between(Point::default(), along), Some(bearing));
            assert!((along.distance(Point::default()).0 - 5000).abs() <= 1);
        }
    }

    #[test]
    fn the_shorter_turn_crosses_north() {
        assert_eq!(Bearing::new(350).turn_to(Bearing::new(10)), 20);
        assert_eq!(Bearing::new(10).turn_to(Bearing::new(350)), -20);
    }
}
