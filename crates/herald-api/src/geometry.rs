//! Where banners and their controls are on screen.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AppId, NotificationId};

/// A rectangle in screen pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Frame {
    pub fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }
}

/// A banner that is on screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Banner {
    pub app: AppId,
    pub id: NotificationId,
    pub frame: Frame,
    pub controls: Vec<Control>,
}

impl Banner {
    pub fn new(app: AppId, id: NotificationId, frame: Frame, controls: Vec<Control>) -> Self {
        Self { app, id, frame, controls }
    }
}

/// Something on a banner that the person can press or type in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Control {
    /// An action's id, `dismiss`, `choice-N` (from 0), `field`, `send`, `cancel`, or one with a
    /// dot for a menu, a reminder or a stack, such as `snooze.15` or `stack.open`.
    pub id: String,
    pub label: String,
    pub frame: Frame,
}

impl Control {
    pub fn new(id: impl Into<String>, label: impl Into<String>, frame: Frame) -> Self {
        Self { id: id.into(), label: label.into(), frame }
    }
}
