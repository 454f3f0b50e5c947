use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Thousandths of the book's unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub i64);

impl Length {
    pub const ZERO: Self = Self(0);
    /// The largest figure a file may hold; products of two stay well inside an `i64`.
    pub const LIMIT: f64 = 100_000.0;

    pub const fn whole(units: i64) -> Self {
        Self(units * 1000)
    }

    pub fn from_units(units: f64) -> Self {
        Self((units.clamp(-Self::LIMIT, Self::LIMIT) * 1000.0).round() as i64)
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn units(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.units().fmt(f)
    }
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 1000 == 0 {
            serializer.serialize_i64(self.0 / 1000)
        } else {
            serializer.serialize_f64(self.units())
        }
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let units = f64::deserialize(deserializer)?;
        if units.abs() <= Self::LIMIT {
            Ok(Self::from_units(units))
        } else {
            Err(de::Error::custom(format_args!("a length is at most {}", Self::LIMIT)))
        }
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Length {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self(self.0 * times)
    }
}

impl Div<i64> for Length {
    type Output = Self;
    fn div(self, parts: i64) -> Self {
        Self(self.0 / parts)
    }
}
