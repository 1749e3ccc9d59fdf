//! Every setting, declared once. Validation, `schema` and the tools' arguments derive from these.

use super::rules::Accepts::{Boolean, Integer, Number, OneOf, Revocation, Text, Word};
use super::rules::{Setting, Table};
use super::{MAIN_DISPLAY, TooltipLevel, VoiceEngine};
use crate::manifest::Opens;
use crate::speech::{LANGUAGE, VOICE};
use crate::{Corner, StackingLevel, limits};

#[rustfmt::skip]
pub const GLOBAL: Table = Table(&[
    Setting::new("port", "General", Integer(1024, 65_535),
        "The loopback port of the API.").restarting_server(),
    Setting::new("launchAtLogin", "General", Boolean,
        "Start Herald when the person logs in."),
    Setting::new("muteAllSounds", "General", Boolean,
        "Play no sound, however urgent."),
    Setting::new("stacking", "General", OneOf(StackingLevel::WORDS),
        "Which banners share a stack: a family of apps, one app, one app's group, or none."),
    Setting::new("historyCapPerApp", "General", Integer(1, 100_000),
        "How many records each app keeps. Lowering it deletes the oldest at once."),
    Setting::new("desktopNotifications", "General", Boolean,
        "On Linux, show every program's notifications, unless another server does."),
    Setting::new("tooltipLevel", "Tooltips", OneOf(TooltipLevel::WORDS),
        "Whether tooltips add a description to the name."),
    Setting::new("voiceEngine", "Voice", OneOf(VoiceEngine::WORDS),
        "What speaks."),
    Setting::new("voiceDefault", "Voice", Word(VOICE),
        "The Kokoro voice of an app that has none of its own."),
    Setting::new("voiceSpeed", "Voice", Number(0.5, 2.0),
        "The speed of speech; 1 is normal."),
    Setting::new("voiceLang", "Voice", Word(LANGUAGE),
        "The language of speech."),
    Setting::new("voiceSystem", "Voice", Text(256),
        "The system's voice; null for its default.").or_null(),
    Setting::new("inboundPort", "Webhooks", Integer(1024, 65_535),
        "A second loopback port, which serves only webhooks and takes any Host, for a tunnel or \
         reverse proxy; null for none.").or_null(),
    Setting::new("awayAfterSeconds", "Agents", Integer(1, 86_400),
        "Seconds without a key or the pointer after which the person is away."),
    Setting::new("replyResumesAgent", "Agents", Boolean,
        "A turn that ends while the person is away waits for a reply, which becomes the next \
         prompt."),
]);

#[rustfmt::skip]
pub const PER_APP: Table = Table(&[
    Setting::new("sound", "Defaults", Text(1024),
        "none, a sound's name or a file."),
    Setting::new("persistent", "Defaults", Boolean,
        "Banners stay until they are closed."),
    Setting::new("timeout", "Defaults", Number(0.0, 86_400.0),
        "Seconds until a banner closes by itself; 0 for no limit."),
    Setting::new("corner", "Banners", OneOf(Corner::WORDS),
        "Where banners appear; null follows the app's registration.").or_null(),
    Setting::new("display", "Banners", Word(DISPLAY),
        "main, or an id from options.displays."),
    Setting::new("muteBanners", "Banners", Boolean,
        "Show no banners, except questions. Records stay unread, and sounds still play."),
    Setting::new("stacking", "Banners", OneOf(StackingLevel::WORDS),
        "Which banners share a stack; null follows the global level.").or_null(),
    Setting::new("opens", "Banners", Word(Opens::FORM),
        "The application that Open brings forward; null for the app's own.").or_null(),
    Setting::new("speak", "Voice", Boolean,
        "The app may speak."),
    Setting::new("voice", "Voice", Word(VOICE),
        "The app's voice; null follows voiceDefault.").or_null(),
    Setting::new("urgentBreaksQuiet", "Voice", Boolean,
        "Notifications with priority urgent ignore quiet hours."),
    Setting::new("revokeCommands", "Approvals", Revocation,
        "true withdraws every approval of the app's own code."),
    Setting::new("revokeCallbackHost", "Approvals", Revocation,
        "true withdraws the approval of the app's callback host."),
]);

const DISPLAY: limits::Form = limits::Form {
    longest: 32,
    allows: |id| id == MAIN_DISPLAY || !id.is_empty() && id.bytes().all(|it| it.is_ascii_digit()),
    description: "main, or the digits of an id from options.displays",
};
