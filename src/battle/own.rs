//! How the engine carries an order or an event of a type that only its book knows.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

/// Any plain data that can be compared and written.
pub trait Payload: Any + Debug + Send + Sync {
    fn as_any(&self) -> &dyn Any;

    fn equals(&self, other: &dyn Any) -> bool;

    fn json(&self) -> Value;
}

impl<T: Any + Debug + Send + Sync + PartialEq + Serialize> Payload for T {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn json(&self) -> Value {
        serde_json::json!(self)
    }
}

/// A book's own value, behind the trait that says all that the engine needs to know of it.
#[derive(Debug)]
pub struct Own<T: ?Sized>(pub(super) Arc<T>);

impl<T: Payload + ?Sized> Own<T> {
    pub(super) fn downcast<Wanted: Any>(&self) -> Option<&Wanted> {
        T::as_any(&self.0).downcast_ref()
    }
}

impl<T: ?Sized> Deref for Own<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> Clone for Own<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Payload + ?Sized> PartialEq for Own<T> {
    fn eq(&self, other: &Self) -> bool {
        T::equals(&self.0, T::as_any(&other.0))
    }
}

impl<T: Payload + ?Sized> Serialize for Own<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::json(&self.0).serialize(serializer)
    }
}
