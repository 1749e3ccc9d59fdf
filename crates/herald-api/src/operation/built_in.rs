//! The names that a custom tool may not take.

use super::Operation;

/// Every tool that a later release adds starts with this, or is in [`KEPT`].
const PREFIX: &str = "herald_";

/// The tools that span operations.
#[rustfmt::skip]
const KEPT: &[&str] = &[
    "add_action_rule", "ask_user", "component_schema", "delete_history", "delete_template",
    "designer_snapshot", "dismiss", "get_manifest", "get_template", "history_search", "install_mcp",
    "list_history", "list_manifests", "list_shortcuts", "list_stacks", "list_templates",
    "put_manifest", "put_template", "relay_settings", "render_preview", "send_notification",
    "send_test", "set_quiet_hours", "set_settings", "snooze", "speak", "update_app_settings",
    "validate_template", "wait_for_answer", "wait_for_reply",
];

pub fn is_built_in(name: &str) -> bool {
    macro_rules! tools {
        ($($request:ty => $reply:ty, $spec:expr;)*) => { [$(<$request>::SPEC.tool),*] };
    }
    name.starts_with(PREFIX)
        || KEPT.contains(&name)
        || crate::operations!(tools).iter().flatten().any(|tool| tool.name == name)
}
