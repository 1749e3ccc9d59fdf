//! What a screen reader is told, and what it can press.

use std::sync::Arc;

use accesskit::{Live, Node, NodeId, Role, Toggled, TreeUpdate};
use herald_api::scene::{Card, Press, Report};
use herald_render::AccessTree;

use crate::support::{PileScreen, pile, plain, question};

fn describe(tree: &mut AccessTree<()>, screen: &mut PileScreen) -> TreeUpdate {
    screen.draw();
    tree.add_pile((), &screen.view, &screen.views, (0, 0));
    tree.finish()
}

fn named<'a>(update: &'a TreeUpdate, label: &str) -> &'a (NodeId, Node) {
    update.nodes.iter().find(|(_, node)| node.label() == Some(label)).expect(label)
}

#[test]
fn a_banner_is_read_whole_and_without_its_markup() {
    let body = format!("{}See **[the log](https://ci.example)**", "line\n".repeat(20));
    let card = Card { app_name: "Acme".into(), ..plain("Failed", &body) };
    let update =
        describe(&mut AccessTree::default(), &mut PileScreen::showing(pile(&card, 1, false)));
    let (_, banner) = named(&update, &format!("Acme\nFailed\n{}See the log", "line\n".repeat(20)));
    assert_eq!((banner.role(), banner.live()), (Role::Alert, Some(Live::Polite)));
}

#[test]
fn opening_a_stack_announces_none_of_its_older_members() {
    let (mut tree, card) = (AccessTree::default(), plain("Done", "All green"));
    let mut screen = PileScreen::showing(pile(&card, 4, false));
    describe(&mut tree, &mut screen);
    screen.view.update(&pile(&card, 4, true));
    let nodes = describe(&mut tree, &mut screen).nodes;
    let banners = nodes.iter().filter(|(_, node)| node.role() == Role::Alert);
    let live: Vec<_> = banners.map(|(_, node)| node.live()).collect();
    assert_eq!(live, [Some(Live::Polite), None, None, None]);
}

#[test]
fn boxes_are_ticked_and_text_is_set_and_sent() {
    let mut tree = AccessTree::default();
    let mut screen = PileScreen::showing(pile(&question(&["lint", "test"], true), 1, false));
    let before = describe(&mut tree, &mut screen);
    assert!(named(&before, "Send").1.is_disabled());
    let [tick, field, send] =
        ["test", "Add a note…", "Send"].map(|it| tree.find(named(&before, it).0).unwrap().1);

    screen.view.press(&mut screen.views, &tick);
    field.set_text(&mut screen.renderer, &mut screen.views, "quickly");
    assert_eq!(named(&describe(&mut tree, &mut screen), "test").1.toggled(), Some(Toggled::True));
    let Some(Report::Pressed { press, .. }) = screen.view.press(&mut screen.views, &send) else {
        panic!("nothing was sent");
    };
    assert_eq!(press, Press::Answer { choices: vec![1], text: Some("quickly".into()) });
}

#[test]
fn a_choice_for_a_question_that_has_changed_cannot_be_pressed() {
    let (mut tree, mut card) = (AccessTree::default(), question(&["Yes"], false));
    let mut screen = PileScreen::showing(pile(&card, 1, false));
    let yes = named(&describe(&mut tree, &mut screen), "Yes").0;
    describe(&mut tree, &mut screen);
    assert!(tree.find(yes).is_some());

    card.fields.insert("title".into(), "Wipe the disk?".into());
    let view = screen.views.values_mut().next().unwrap();
    view.update(Arc::clone(&pile(&card, 1, false).cards[0]));
    describe(&mut tree, &mut screen);
    assert!(tree.find(yes).is_none());
}
