//! Pictures of banners and of the Designer, and what is said of a template's collapsing.

use std::sync::Arc;

use herald_api::scene::Card;
use herald_api::template::{BuiltinLook, Template};
use herald_render::{Canvas, Image, Look, Outline, Pose, Remark, Renderer, Theme, outline};
use serde_json::json;

use crate::support::{PileScreen, Screen, agent, card, custom, now, pile, plain};

fn preview(card: &Card, pose: Pose) -> Image {
    Renderer::new().preview(Arc::new(card.clone()), &pose, &now())
}

#[test]
fn a_preview_has_the_pixels_of_the_banner() {
    let card = agent(&[("title", "Done"), ("status", "done"), ("body", "All **green**")]);
    for (theme, scale, stack_count, stack_expanded) in
        [(Theme::Light, 1.0, 1, false), (Theme::Dark, 1.5, 4, false), (Theme::Light, 1.0, 2, true)]
    {
        let mut screen = PileScreen::showing(pile(&card, stack_count, stack_expanded));
        screen.look = Look { theme, scale, ..Look::default() };
        let pose = Pose { theme, scale, stack_count, stack_expanded, reply: None };
        assert_eq!(preview(&card, pose), screen.draw().image);
    }
}

#[test]
fn a_reply_is_previewed_with_or_without_an_action_for_it() {
    let replying = || Pose { reply: Some("On it".into()), ..Pose::default() };
    let card = agent(&[("title", "Done")]);
    let mut screen = Screen::showing(card.clone());
    screen.click("reply");
    screen.write("On it");
    screen.view.blur();
    screen.pointer(herald_render::PointerEvent::Left);
    assert_eq!(preview(&card, replying()), screen.draw().image);
    assert_eq!(preview(&Card { actions: Vec::new(), ..card }, replying()), screen.draw().image);
}

#[test]
fn a_preview_keeps_its_scale_however_tall_it_is() {
    let template =
        json!({"collapseEmpty": false, "grid": {"rowSizes": [4000, 4000, 4000], "width": 160}});
    let image = preview(&card(serde_json::from_value(template).unwrap(), &[]), Pose::default());
    assert_eq!((image.width, image.height), (160, 8192));
}

#[test]
fn the_outline_names_what_is_empty_and_what_collapses() {
    let text = |behavior| json!({"type": "text", "binding": "{absent}", "emptyBehavior": behavior});
    let cells = json!([
        {"id": "gone", "row": 1, "col": 1, "component": text("collapse")},
        {"id": "kept", "row": 0, "col": 0, "component": text("keep")},
    ]);
    let expected = Outline {
        empty_cells: vec!["kept".into(), "gone".into()],
        collapsed_cells: vec!["gone".into()],
        collapsed_rows: vec![1],
        collapsed_cols: vec![1, 2],
    };
    assert_eq!(outline(&card(custom(json!(["auto", 40, "fill"]), cells), &[])), expected);
}

#[test]
fn a_builtin_is_known_by_its_layout_and_not_by_its_name() {
    let builtin = Template::builtin(&BuiltinLook::default());
    let mut edited = builtin.clone();
    edited.cells.iter_mut().find(|cell| cell.id == "image").unwrap().row_span = 2;
    let copy = Template { name: "mine".into(), ..builtin.clone() };
    let [builtin, copy, edited] = [builtin, copy, edited]
        .map(|template| Card { actions: agent(&[]).actions, ..card(template, &[("title", "Hi")]) });
    assert_eq!(preview(&copy, Pose::default()), preview(&builtin, Pose::default()));
    assert_eq!([copy, edited].map(|card| outline(&card).collapsed_cols), [vec![0], vec![]]);
}

#[test]
fn the_designer_shows_the_selection_and_the_remarks_at_twice_its_size() {
    let (mut renderer, card) = (Renderer::new(), Arc::new(plain("Done", "All green")));
    let bare = Canvas { width: 600, height: 400, selected: None, remarks: Vec::new() };
    let remark = Remark { is_error: true, cell: Some("title".into()), text: "wrong ".repeat(99) };
    let selected = Canvas { selected: Some("body".into()), ..bare.clone() };
    let faulted = Canvas { remarks: vec![remark; 500], ..bare.clone() };
    let [bare, selected, faulted] = [bare, selected, faulted]
        .map(|it| renderer.designer_canvas(Arc::clone(&card), &it, &now()));
    assert_eq!((bare.width, bare.height), (1200, 800));
    assert!(bare != selected && bare != faulted);
}
