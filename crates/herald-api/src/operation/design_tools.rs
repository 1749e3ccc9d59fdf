//! The tools of the `design` toolset that are one operation each.

use super::{Impact, Tool};

pub(super) const DELETE_MANIFEST: Tool = Tool::design(
    "delete_manifest",
    "Delete a manifest",
    Impact::Removes,
    "Delete an app's manifest and the animations that it installed, when the person asks. The \
     app, its templates and its History stay, but it no longer has a default template.",
);

pub(super) const DUPLICATE_TEMPLATE: Tool = Tool::design(
    "duplicate_template",
    "Copy a template",
    Impact::Changes,
    "Save a copy of a saved or built-in template, to start a design from it or to give it to \
     another app. Nothing is overwritten.",
);

pub(super) const RENAME_TEMPLATE: Tool = Tool::design(
    "rename_template",
    "Rename a template",
    Impact::Displaces,
    "Give a saved template another name. It stays the default if it was. Senders that use the old \
     name get the built-in look, and the person must approve its code again.",
);

pub(super) const SET_DEFAULT_TEMPLATE: Tool = Tool::design(
    "set_default_template",
    "Choose the default template",
    Impact::Sets,
    "Choose the template for an app's notifications that name none; leave name out to have no \
     default. The app needs a manifest (put_manifest).",
);

pub(super) const EXPORT_TEMPLATE_BUNDLE: Tool = Tool::design(
    "export_template_bundle",
    "Export a template",
    Impact::Sets,
    "Pack a template and its animations into a .heraldtemplate file, to share it or move it to \
     another machine. Give path, or the whole bundle comes back as base64. Scripts, Shortcuts and \
     images are not packed.",
);

pub(super) const IMPORT_TEMPLATE_BUNDLE: Tool = Tool::design(
    "import_template_bundle",
    "Import a template",
    Impact::Displaces,
    "Save the template of a .heraldtemplate file and install its animations. A namesake is \
     overwritten only with onConflict replace. Any code in it waits for the person's approval.",
);

pub(super) const LIST_ASSETS: Tool = Tool::design(
    "list_assets",
    "List assets",
    Impact::ReadOnly,
    "List the animations and images that Herald keeps for an app, with the templates that play \
     each animation. Call it before you refer to a file in a template.",
);

pub(super) const UPLOAD_ASSET: Tool = Tool::design(
    "upload_asset",
    "Upload an asset",
    Impact::Sets,
    "Keep a copy of a Lottie (.json) or Rive (.riv) animation or of an image, up to 10 MB, for an \
     app's templates. It replaces a file of the same name. The result says how to show it. Lottie \
     plays; Rive is only stored.",
);

pub(super) const DELETE_ASSET: Tool = Tool::design(
    "delete_asset",
    "Delete an asset",
    Impact::Removes,
    "Delete one of an app's animations or images, for good. The result names the templates that \
     still refer to it.",
);

pub(super) const LIST_SYMBOLS: Tool = Tool::design(
    "list_symbols",
    "Find symbols",
    Impact::ReadOnly,
    "Find icon names for a template's symbol keys, by words such as 'bell' or 'rain'. Suffixes \
     such as .fill and .circle work on every name. Call it instead of guessing: an unknown name \
     draws no icon.",
);

pub(super) const RIVE_CHECK: Tool = Tool::design(
    "rive_check",
    "Check a Rive component",
    Impact::ReadOnly,
    "Check that a rive component is valid and that its file is there. Herald has no Rive runtime, \
     so loaded is always false and the cell draws a placeholder; for motion, use a lottie \
     component or an animated image.",
);

pub(super) const SET_FOLLOW_UP: Tool = Tool::design(
    "set_follow_up",
    "Set a follow-up",
    Impact::Sets,
    "Have a template run one Shortcut, script, command or offered action when its banner goes \
     unanswered for a while, or turn that off. It saves the template and approves nothing: \
     needsApproval says whether the person must still allow it.",
);
