//! What is on screen, as a tree for screen readers.
//!
//! A node's id comes from what the node says. A button whose meaning changes becomes a new node,
//! so a press meant for the old one finds nothing.

mod speech;

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

use accesskit::{Action, Live, Node, NodeId, Role, Toggled, TreeId, TreeInfo, TreeUpdate};
use herald_api::scene::Slot;
use vello_cpu::kurbo::{Rect, Vec2};

pub(crate) use self::speech::words_of_recorder;
pub use self::speech::{words_of, words_of_follow_up};
use crate::sketch::{Region, Sketch};
use crate::target::Target;
use crate::{CardView, CardViews, PileView, PillView, Renderer};

const ROOT: NodeId = NodeId(0);

/// Something that a screen reader can press, through [`PileView::press`] or [`PillView::press`].
#[derive(Clone, Debug)]
pub struct Handle {
    /// `None` for a control of a pill or of a stack's footer.
    pub(crate) slot: Option<Slot>,
    pub(crate) target: Target,
}

impl Handle {
    /// Replaces the text of the field that this stands for, if it stands for one.
    pub fn set_text(&self, renderer: &mut Renderer, views: &mut CardViews, text: &str) {
        let slot = self.slot.filter(|_| self.target == Target::Field);
        if let Some(view) = slot.and_then(|slot| views.get_mut(&slot)) {
            view.retype(renderer, text);
        }
    }
}

/// Describes the screen again and again: add all that is on it, then [`finish`](Self::finish).
/// `P` is the caller's name for a pile or a pill, and positions are those of their drawings.
pub struct AccessTree<P> {
    nodes: Vec<(NodeId, Node)>,
    top_level: Vec<NodeId>,
    focus: Option<NodeId>,
    handles: HashMap<NodeId, (P, Handle)>,
    /// Those of the finished tree, which is the one that a screen reader presses.
    offered: HashMap<NodeId, (P, Handle)>,
    /// The newest banner that was announced. An older one that comes into sight is no news.
    heard_up_to: Option<Slot>,
    /// The banners that were news when they appeared. Their changes are announced too.
    live: BTreeSet<Slot>,
    still_live: BTreeSet<Slot>,
}

impl<P: Copy + Hash> AccessTree<P> {
    pub fn add_pile(&mut self, key: P, pile: &PileView, views: &CardViews, (x, y): (i32, i32)) {
        let origin = Vec2::new(x.into(), y.into());
        let cards = pile.cards(views).into_iter();
        let mut ids: Vec<_> = cards.map(|(view, at)| self.card(key, view, origin + at)).collect();
        if let Some(((footer, at), stack)) = pile.footer().zip(pile.pile().stack) {
            let label = format!("Stack of {} notifications", stack.count);
            ids = vec![self.group(key, label, ids, footer, origin + at)];
        }
        self.top_level.extend(ids);
    }

    pub fn add_pill(&mut self, key: P, pill: &PillView, (x, y): (i32, i32)) {
        let (sketch, at) = pill.sketch();
        let at = at + Vec2::new(x.into(), y.into());
        let id = self.group(key, pill.caption(), Vec::new(), sketch, at);
        self.top_level.push(id);
    }

    /// The whole tree.
    pub fn finish(&mut self) -> TreeUpdate {
        self.live = mem::take(&mut self.still_live);
        self.heard_up_to = self.heard_up_to.max(self.live.last().copied());
        self.offered = mem::take(&mut self.handles);
        let mut root = Node::new(Role::Window);
        root.set_label("Notifications");
        root.set_children(mem::take(&mut self.top_level));
        self.nodes.push((ROOT, root));
        TreeUpdate {
            nodes: mem::take(&mut self.nodes),
            tree: Some(TreeInfo::new(ROOT)),
            tree_id: TreeId::ROOT,
            focus: self.focus.take().unwrap_or(ROOT),
        }
    }

    /// What a node of the finished tree stands for.
    pub fn find(&self, node: NodeId) -> Option<(P, Handle)> {
        self.offered.get(&node).cloned()
    }

    fn card(&mut self, key: P, view: &CardView, at: Vec2) -> NodeId {
        let (card, sketch) = (view.card(), view.sketch());
        let (slot, speech) = (card.slot, speech::of(card, sketch));
        // "Yes" to another question is another button.
        let asked = card.is_asking().then_some(&speech);
        let mut node = bounded(Role::Alert, sketch.bounds() + at);
        for region in &sketch.regions {
            let Some(name) = name_of(region) else { continue };
            let id = id_of((slot, asked, name));
            // A link that wraps has a region on each line.
            if self.handles.contains_key(&id) {
                continue;
            }
            let control = self.card_control(id, view, region, at);
            self.offer(id, control, key, Some(slot), &region.target);
            node.push_child(id);
        }
        if Some(slot) > self.heard_up_to || card.consent.is_some() || self.live.contains(&slot) {
            self.still_live.insert(slot);
            node.set_live(Live::Polite);
        }
        node.set_label(speech);
        let id = id_of(("card", slot));
        if view.is_enabled(&Target::Body) {
            self.offer(id, node, key, Some(slot), &Target::Body);
        } else {
            self.nodes.push((id, node));
        }
        id
    }

    fn card_control(&mut self, id: NodeId, view: &CardView, region: &Region, at: Vec2) -> Node {
        let mut node = control(region, at);
        match &region.target {
            Target::Choice(index) if view.card().prompt.as_ref().is_some_and(|it| it.multiple) => {
                node.set_role(Role::CheckBox);
                node.set_toggled(Toggled::from(view.is_ticked(*index)));
            }
            Target::Link(link) => {
                node.set_role(Role::Link);
                node.set_label(link.as_str());
            }
            Target::Field => {
                let mut run = bounded(Role::TextRun, region.frame + at);
                let lengths = view.typed().chars().map(|it| it.len_utf8() as u8);
                run.set_character_lengths(lengths.collect::<Vec<_>>());
                run.set_value(view.typed());
                self.nodes.push((id_of(("text", id.0)), run));
                node.set_role(Role::TextInput);
                node.push_child(id_of(("text", id.0)));
                node.add_action(Action::SetValue);
            }
            _ => {}
        }
        if matches!(&region.target, Target::Action(id) if view.card().running.as_ref() == Some(id))
        {
            node.set_busy();
        }
        if let Some(is_open) = view.is_open(&region.target) {
            node.set_expanded(is_open);
        }
        if !view.is_enabled(&region.target) {
            node.set_disabled();
        }
        if view.focused() == Some(&region.target) {
            node.add_action(Action::Focus);
            self.focus = Some(id);
        }
        node
    }

    /// A node that holds `children`, and then the controls of `sketch`.
    fn group(
        &mut self,
        key: P,
        label: String,
        children: Vec<NodeId>,
        sketch: &Sketch,
        at: Vec2,
    ) -> NodeId {
        let mut group = bounded(Role::Group, sketch.bounds() + at);
        group.set_label(label);
        group.set_children(children);
        for region in &sketch.regions {
            let id = id_of(("group", key, name_of(region)));
            self.offer(id, control(region, at), key, None, &region.target);
            group.push_child(id);
        }
        let id = id_of(("group", key));
        self.nodes.push((id, group));
        id
    }

    fn offer(&mut self, id: NodeId, mut node: Node, key: P, slot: Option<Slot>, target: &Target) {
        node.add_action(Action::Click);
        self.nodes.push((id, node));
        self.handles.insert(id, (key, Handle { slot, target: target.clone() }));
    }
}

impl<P> Default for AccessTree<P> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            top_level: Vec::new(),
            focus: None,
            handles: HashMap::new(),
            offered: HashMap::new(),
            heard_up_to: None,
            live: BTreeSet::new(),
            still_live: BTreeSet::new(),
        }
    }
}

/// What tells a region from the others of its card; `None` if a screen reader has no use for it.
fn name_of(region: &Region) -> Option<(Option<String>, &str)> {
    match &region.target {
        Target::Link(link) => Some((None, link)),
        target => Some((Some(target.control_id()?), &region.label)),
    }
}

fn control(region: &Region, at: Vec2) -> Node {
    let mut node = bounded(Role::Button, region.frame + at);
    node.set_label(region.label.as_str());
    // Otherwise it would be announced along with its banner.
    node.set_live(Live::Off);
    if let Some(id) = region.target.control_id() {
        node.set_author_id(id);
    }
    node
}

fn bounded(role: Role, Rect { x0, y0, x1, y1 }: Rect) -> Node {
    let mut node = Node::new(role);
    node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
    node
}

fn id_of(identity: impl Hash) -> NodeId {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    NodeId(hasher.finish())
}
