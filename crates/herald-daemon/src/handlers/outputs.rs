//! Whether the person can see and hear Herald.

use herald_api::scene::Surface;
use herald_api::{BannerOutput, Error, GetOutputs, Outputs};

use super::{Call, Handle, off_thread};

impl Handle for GetOutputs {
    async fn handle(self, call: Call<'_>) -> Result<Outputs, Error> {
        let banners = match call.shared.screen.surface() {
            Surface::Display => BannerOutput::Display,
            Surface::Terminal => BannerOutput::Terminal,
            Surface::Log => BannerOutput::Log,
        };
        // Finding out may take a connection to the sound server.
        let shared = call.shared.clone();
        off_thread(move || Ok(Outputs::new(banners, shared.sounds.can_be_heard()))).await
    }
}
