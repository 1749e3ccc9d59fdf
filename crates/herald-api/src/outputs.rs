//! Whether the person can see and hear Herald.

use crate::operation::Request;

messages! {
    /// Says where banners go and whether sounds can be played.
    #[derive(Default)]
    GetOutputs {}

    Outputs {
        banners: BannerOutput,
        /// Whether there is a sound server to play to. Settings may mute it all the same.
        sound: bool,
    }
}

vocabulary! {
    BannerOutput {
        Display = "display",
        /// Printed, and answered in the terminal where Herald runs.
        Terminal = "terminal",
        /// Printed, and answered only in the dashboard.
        Log = "log",
    }
}

impl Request for GetOutputs {}
