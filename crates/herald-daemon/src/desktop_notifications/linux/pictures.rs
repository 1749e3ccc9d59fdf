//! A notification's picture: raw pixels, a file, or the name of an icon.

use herald_api::{Notification, limits};
use png::{ColorType, Compression, Encoder};

use super::notice::Notice;
use crate::handlers::{Copies, among_neighbours};
use crate::pictures::data_uri;
use crate::tasks::blocking;

/// A 4K screenshot fits.
const LARGEST_PIXELS: usize = 32 << 20;

/// As they were sent, and so perhaps nonsense.
#[derive(Clone, Debug)]
pub(super) struct Pixels {
    pub(super) width: i32,
    pub(super) height: i32,
    /// Bytes from one row to the next.
    pub(super) stride: i32,
    pub(super) bits: i32,
    pub(super) channels: i32,
    pub(super) data: Vec<u8>,
}

/// Gives the notification the first picture that can be used, in the specification's order.
pub(super) async fn choose(notice: &mut Notice, notification: &mut Notification) -> Copies {
    let pixels = ["image-data", "image_data"].iter().find_map(|it| notice.hints.take_pixels(it));
    if let Some(picture) = encoded(pixels).await {
        return Copies::of_picture(picture, notification);
    }
    let path = ["image-path", "image_path"].iter().find_map(|name| notice.hints.text(name));
    // The app's own icon is on its banners already.
    for name in [path, Some(notice.app_icon.trim())].into_iter().flatten() {
        if !notice.names_its_app(name)
            && let Some(file) = file_for(name).await
        {
            notification.image = Some(file);
            return Copies::default();
        }
    }
    let oldest = encoded(notice.hints.take_pixels("icon_data")).await;
    oldest.map(|picture| Copies::of_picture(picture, notification)).unwrap_or_default()
}

async fn encoded(pixels: Option<Pixels>) -> Option<String> {
    let pixels = pixels?;
    let picture = blocking(move || pixels.to_png().map(|png| data_uri(&png))).await;
    picture
        .inspect_err(|reason| tracing::warn!("a program's image-data was left out: {reason}"))
        .ok()
}

/// Never a web address: a sandboxed program may have been denied the network.
async fn file_for(name: &str) -> Option<String> {
    if name.is_empty() || name.len() > limits::PATH {
        return None;
    }
    if name.starts_with('/') || name.starts_with("file://") {
        return Some(name.to_owned());
    }
    let name = name.to_owned();
    let file = among_neighbours(move |it| Ok(herald_agents::icon_named(it, &name))).await;
    file.ok()??.into_os_string().into_string().ok()
}

impl Pixels {
    fn to_png(&self) -> Result<Vec<u8>, String> {
        let color = match (self.bits, self.channels) {
            (8, 3) => ColorType::Rgb,
            (8, 4) => ColorType::Rgba,
            _ => return Err("it is not 8-bit RGB or RGBA".to_owned()),
        };
        if self.data.len() > LARGEST_PIXELS {
            return Err(format!("it is larger than {LARGEST_PIXELS} bytes"));
        }
        let packed = self.packed(color.samples()).ok_or("its size does not fit its data")?;
        let mut png = Vec::new();
        let mut encoder = Encoder::new(&mut png, self.width as u32, self.height as u32);
        encoder.set_color(color);
        encoder.set_compression(Compression::Fast);
        let written = encoder.write_header().and_then(|mut it| it.write_image_data(&packed));
        written.map(|()| png).map_err(|error| error.to_string())
    }

    /// Without the padding of its rows, which the last one may lack.
    fn packed(&self, channels: usize) -> Option<Vec<u8>> {
        let positive = |number: i32| usize::try_from(number).ok().filter(|it| *it > 0);
        let (height, stride) = (positive(self.height)?, positive(self.stride)?);
        let length = positive(self.width)?.checked_mul(channels)?;
        let rows = self.data.chunks(stride).take(height).map(|row| row.get(..length));
        Some(rows.collect::<Option<Vec<_>>>().filter(|rows| rows.len() == height)?.concat())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000, rng_seed: RngSeed::Fixed(1), ..Default::default()
        })]

        #[test]
        fn pixels_are_a_picture_exactly_if_their_sizes_add_up(
            [width, height] in prop::array::uniform2(prop_oneof![9 => -1..4, 1 => Just(i32::MAX)]),
            stride in prop_oneof![9 => -1..16, 1 => Just(i32::MAX)],
            channels in 2..6,
            length in 0..48_usize,
        ) {
            let pixels = Pixels { width, height, stride, bits: 8, channels, data: vec![7; length] };
            let row = i64::from(width) * i64::from(channels);
            let adds_up = width > 0 && height > 0 && matches!(channels, 3 | 4)
                && row <= stride.into()
                && (i64::from(height) - 1) * i64::from(stride) + row <= length as i64;
            let is_picture = pixels.to_png().map(|png| herald_render::picture::prepare(&png).is_some());
            prop_assert_eq!(is_picture.ok(), adds_up.then_some(true));
        }
    }
}
