//! The tools of the `notify` and `settings` toolsets that are one operation each.

use super::{Impact, Tool, Toolset};

pub(super) const GET_REPLIES: Tool = Tool::new(
    "get_replies",
    "Read replies",
    Impact::Changes,
    "Read what the person typed into the Reply field of earlier notifications, oldest first, \
     without waiting. Set consume to remove what is returned from the queue.",
)
.defaulting_app();

pub(super) const EXPAND_STACK: Tool = Tool::new(
    "expand_stack",
    "Open or fold a stack",
    Impact::Sets,
    "Open a stack so that the person sees each of its banners, or fold it again. list_stacks gives \
     the app and group of each.",
)
.defaulting_app();

pub(super) const RESHOW_NOTIFICATION: Tool = Tool::new(
    "reshow_notification",
    "Show a notification again",
    Impact::Changes,
    "Show a notification from History again, with its sound. Its record becomes unread and keeps \
     any reply. A question cannot be shown again.",
)
.within(Toolset::Settings);

pub(super) const EXPORT_HISTORY: Tool = Tool::new(
    "export_history",
    "Export History",
    Impact::Sets,
    "Write every History record to a JSON file. Without path the records are returned instead, \
     which can be far too much to read; to look something up, use history_search.",
)
.within(Toolset::Settings);

pub(super) const REGISTER_APP: Tool = Tool::new(
    "register_app",
    "Register an app",
    Impact::Sets,
    "Give a sender a name, an icon and defaults for its banners. What you leave out keeps its \
     value. Sending needs no registration.",
)
.within(Toolset::Settings);

pub(super) const DELETE_APP: Tool = Tool::new(
    "delete_app",
    "Delete an app",
    Impact::Removes,
    "Close an app's banners and erase its History, settings, manifest and templates, for good. Call \
     it only when the person asks. To quieten an app, use update_app_settings.",
)
.within(Toolset::Settings);

pub(super) const LIST_APPS: Tool = Tool::new(
    "list_apps",
    "List apps",
    Impact::ReadOnly,
    "List the senders that Herald knows, each with its settings, and the sounds and displays to \
     choose from.",
)
.within(Toolset::Settings);

pub(super) const GET_SETTINGS: Tool = Tool::new(
    "get_settings",
    "Read settings",
    Impact::ReadOnly,
    "Read Herald's global settings, with what each one accepts.",
)
.within(Toolset::Settings);

pub(super) const GET_QUIET_HOURS: Tool = Tool::new(
    "get_quiet_hours",
    "Read quiet hours",
    Impact::ReadOnly,
    "Read the quiet-hours schedule, and whether speech, sounds or banners are being held back just \
     now.",
)
.within(Toolset::Settings);

pub(super) const LIST_APPROVALS: Tool = Tool::new(
    "list_approvals",
    "List approvals",
    Impact::ReadOnly,
    "List the templates whose commands, scripts and Shortcuts the person has allowed, and say \
     whether each follow-up would run unattended. No tool can grant an approval.",
)
.within(Toolset::Settings);

pub(super) const REVOKE_APPROVAL: Tool = Tool::new(
    "revoke_approval",
    "Revoke an approval",
    Impact::Removes,
    "Withdraw a template's approval, when the person asks, so that its code asks again before it \
     runs. Only they can grant it again.",
)
.within(Toolset::Settings);

pub(super) const VOICE_STATUS: Tool = Tool::new(
    "voice_status",
    "Read the state of speech",
    Impact::ReadOnly,
    "Say which engine speaks and with which voices, whether the models for speech and for voice \
     replies are installed, how far an installation is, and why speech last failed.",
)
.within(Toolset::Settings);

pub(super) const INSTALL_VOICE: Tool = Tool::new(
    "install_voice",
    "Install a voice model",
    Impact::Changes,
    "Start or cancel the download of Kokoro (a natural voice, 340 MB) or Whisper (transcribes voice \
     replies, 292 MB), when the person asks. It returns at once; voice_status gives the progress. \
     Kokoro speaks only once set_settings makes it the voiceEngine.",
)
.within(Toolset::Settings)
.reaching_out();
