//! The menu, as `com.canonical.dbusmenu`.

use std::collections::HashMap;
use std::mem;

use zbus::blocking::Connection;
use zbus::object_server::SignalEmitter;
use zbus::zvariant::Value;
use zbus::{block_on, fdo, interface};

use super::Choose;
use crate::tray::menu::{Entry, Kind};

pub(super) const PATH: &str = "/MenuBar";

type Properties = HashMap<&'static str, Value<'static>>;
/// An entry's id, its properties, and the layouts of its children.
type Layout = (i32, Properties, Vec<Value<'static>>);

pub(super) struct Menu {
    root: Entry,
    /// Grows when entries come or go.
    revision: u32,
    choose: Choose,
}

impl Menu {
    pub(super) fn new(root: Entry, choose: Choose) -> Self {
        Self { root, revision: 1, choose }
    }

    /// Announces no more than changed, since some panels close a menu whose layout is new.
    pub(super) fn show(bus: &Connection, root: Entry) -> zbus::Result<()> {
        let menu = bus.object_server().interface::<_, Self>(PATH)?;
        let (changed, revision) = menu.get_mut().replace(root);
        if !changed.is_empty() {
            block_on(Self::items_properties_updated(menu.signal_emitter(), changed, Vec::new()))?;
        }
        if let Some(revision) = revision {
            block_on(Self::layout_updated(menu.signal_emitter(), revision, 0))?;
        }
        Ok(())
    }

    /// Gives the entries that stay but differ, and the revision if there is a new one.
    fn replace(&mut self, root: Entry) -> (Vec<(i32, Properties)>, Option<u32>) {
        let before = mem::replace(&mut self.root, root);
        let changed = self.root.all().into_iter().filter_map(|entry| {
            let now = properties(entry, &[]);
            (properties(before.find(entry.id)?, &[]) != now).then_some((entry.id, now))
        });
        let ids = |root: &Entry| root.all().iter().map(|entry| entry.id).collect::<Vec<_>>();
        let is_rearranged = ids(&before) != ids(&self.root);
        self.revision += u32::from(is_rearranged);
        (changed.collect(), is_rearranged.then_some(self.revision))
    }

    fn entry(&self, id: i32) -> fdo::Result<&Entry> {
        self.root.find(id).ok_or_else(|| fdo::Error::InvalidArgs(format!("no menu entry {id}")))
    }
}

// In order, so that two quick clicks take effect as they were made.
#[interface(name = "com.canonical.dbusmenu", spawn = false)]
impl Menu {
    fn get_layout(
        &self,
        parent: i32,
        depth: i32,
        names: Vec<String>,
    ) -> fdo::Result<(u32, Layout)> {
        Ok((self.revision, layout(self.entry(parent)?, depth, &names)))
    }

    fn get_group_properties(&self, ids: Vec<i32>, names: Vec<String>) -> Vec<(i32, Properties)> {
        let wanted =
            self.root.all().into_iter().filter(|it| ids.is_empty() || ids.contains(&it.id));
        wanted.map(|entry| (entry.id, properties(entry, &names))).collect()
    }

    fn get_property(&self, id: i32, name: &str) -> fdo::Result<Value<'static>> {
        let value = properties(self.entry(id)?, &[]).remove(name);
        value.ok_or_else(|| fdo::Error::InvalidArgs(format!("menu entry {id} has no {name}")))
    }

    fn event(&self, id: i32, event: &str, data: Value<'_>, time: u32) -> fdo::Result<()> {
        _ = (data, time);
        if let (Some(choice), "clicked") = (self.entry(id)?.choice(), event) {
            (self.choose)(choice.clone());
        }
        Ok(())
    }

    /// Gives the ids that do not exist.
    fn event_group(&self, events: Vec<(i32, String, Value<'_>, u32)>) -> Vec<i32> {
        let failed = |(id, event, data, time): (_, String, _, _)| {
            self.event(id, &event, data, time).is_err().then_some(id)
        };
        events.into_iter().filter_map(failed).collect()
    }

    /// Whether the panel should fetch the entry again; changes are announced, so never.
    fn about_to_show(&self, id: i32) -> fdo::Result<bool> {
        self.entry(id).map(|_| false)
    }

    /// Gives the ids to fetch again, and those that do not exist.
    fn about_to_show_group(&self, mut ids: Vec<i32>) -> (Vec<i32>, Vec<i32>) {
        ids.retain(|&id| self.root.find(id).is_none());
        (Vec::new(), ids)
    }

    #[zbus(property)]
    fn version(&self) -> u32 {
        3
    }

    #[zbus(property)]
    fn status(&self) -> &str {
        "normal"
    }

    #[zbus(property)]
    fn text_direction(&self) -> &str {
        "ltr"
    }

    #[zbus(signal)]
    async fn items_properties_updated(
        emitter: &SignalEmitter<'_>,
        updated: Vec<(i32, Properties)>,
        removed: Vec<(i32, Vec<String>)>,
    ) -> zbus::Result<()>;

    #[zbus(signal)]
    async fn layout_updated(
        emitter: &SignalEmitter<'_>,
        revision: u32,
        parent: i32,
    ) -> zbus::Result<()>;
}

/// A negative `depth` has no limit.
fn layout(entry: &Entry, depth: i32, names: &[String]) -> Layout {
    let children = if depth == 0 { &[] } else { entry.children() };
    let child = |child| layout(child, depth.saturating_sub(1), names).into();
    (entry.id, properties(entry, names), children.iter().map(child).collect())
}

/// Those that are named, or all if none is.
fn properties(entry: &Entry, names: &[String]) -> Properties {
    let toggle = |kind: &'static str, is_on: bool| {
        vec![("toggle-type", kind.into()), ("toggle-state", i32::from(is_on).into())]
    };
    let mut all: Vec<(_, Value)> = match entry.kind {
        Kind::Label => vec![("enabled", false.into())],
        Kind::Separator => vec![("type", "separator".into())],
        Kind::Button(_) => Vec::new(),
        Kind::Checkbox(is_on, _) => toggle("checkmark", is_on),
        Kind::Radio(is_on, _) => toggle("radio", is_on),
        Kind::Submenu(_) => vec![("children-display", "submenu".into())],
    };
    if !entry.label.is_empty() {
        // A single underscore would mark a shortcut.
        all.push(("label", entry.label.replace('_', "__").into()));
    }
    all.retain(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name));
    all.into_iter().collect()
}
