//! One pane's window.
//!
//! Its pixels are its background, so it appears complete and the server repaints it unaided.

use std::mem;

use herald_render::{Drawing, Image};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClipOrdering, ConfigureWindowAux, ConnectionExt,
    CreateGCAux, CreateWindowAux, EventMask, GcontextWrapper, ImageFormat, Pixmap, PropMode,
    Rectangle, StackMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::server::Server;
use crate::display::{Point, Result, ScreenId};

pub(super) struct PaneWindow {
    pub(super) id: Window,
    pub(super) screen: ScreenId,
    origin: Point,
    content: Content,
}

struct Content {
    pixmap: Pixmap,
    width: u16,
    height: u16,
    visible: Vec<Rectangle>,
    clickable: Rectangle,
}

impl PaneWindow {
    pub(super) fn show(
        server: &Server,
        screen: ScreenId,
        origin: Point,
        drawing: &Drawing,
        translucent: bool,
    ) -> Result<Self> {
        let content = Content::upload(server, drawing, translucent)?;
        Ok(Self { id: create(server, origin, &content)?, screen, origin, content })
    }

    pub(super) fn redraw(
        &mut self,
        server: &Server,
        origin: Point,
        drawing: &Drawing,
        translucent: bool,
    ) -> Result<()> {
        let connection = &server.connection;
        let old = mem::replace(&mut self.content, Content::upload(server, drawing, translucent)?);
        self.origin = origin;

        let Content { pixmap, width, height, .. } = self.content;
        let background = ChangeWindowAttributesAux::new().background_pixmap(pixmap);
        connection.change_window_attributes(self.id, &background)?;
        let geometry = position(origin).width(u32::from(width)).height(u32::from(height));
        connection.configure_window(self.id, &geometry)?;
        self.content.cut_out(server, self.id)?;
        connection.clear_area(false, self.id, 0, 0, 0, 0)?;
        connection.free_pixmap(old.pixmap)?;
        Ok(())
    }

    pub(super) fn shift(&mut self, server: &Server, origin: Point) -> Result<()> {
        self.origin = origin;
        server.connection.configure_window(self.id, &position(origin))?;
        Ok(())
    }

    pub(super) fn raise(&self, server: &Server) -> Result<()> {
        let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
        server.connection.configure_window(self.id, &on_top)?;
        Ok(())
    }

    /// Swaps the window for a new one that looks the same.
    pub(super) fn replace(&mut self, server: &Server) -> Result<()> {
        let old = mem::replace(&mut self.id, create(server, self.origin, &self.content)?);
        server.connection.destroy_window(old)?;
        Ok(())
    }

    pub(super) fn destroy(self, server: &Server) -> Result<()> {
        server.connection.destroy_window(self.id)?;
        server.connection.free_pixmap(self.content.pixmap)?;
        Ok(())
    }
}

fn position(origin: Point) -> ConfigureWindowAux {
    ConfigureWindowAux::new().x(origin.x).y(origin.y)
}

fn create(server: &Server, origin: Point, content: &Content) -> Result<Window> {
    let Server { connection, atoms, .. } = server;
    let input = EventMask::KEY_PRESS
        | EventMask::FOCUS_CHANGE
        | EventMask::ENTER_WINDOW
        | EventMask::LEAVE_WINDOW
        | EventMask::POINTER_MOTION
        | EventMask::BUTTON_PRESS
        | EventMask::BUTTON_RELEASE;
    let attributes = CreateWindowAux::new()
        .override_redirect(1)
        .background_pixmap(content.pixmap)
        .border_pixel(0)
        .colormap(server.colormap)
        .event_mask(input);
    let id = connection.generate_id()?;
    connection.create_window(
        server.depth,
        id,
        server.root,
        origin.x as i16,
        origin.y as i16,
        content.width,
        content.height,
        0,
        WindowClass::INPUT_OUTPUT,
        server.visual,
        &attributes,
    )?;

    let (set, string) = (PropMode::REPLACE, AtomEnum::STRING);
    connection.change_property8(set, id, AtomEnum::WM_CLASS, string, b"herald\0Herald\0")?;
    connection.change_property8(set, id, AtomEnum::WM_NAME, string, b"Herald")?;
    connection.change_property8(set, id, atoms._NET_WM_NAME, atoms.UTF8_STRING, b"Herald")?;
    let kind = [atoms._NET_WM_WINDOW_TYPE_NOTIFICATION];
    connection.change_property32(set, id, atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &kind)?;
    content.cut_out(server, id)?;
    connection.map_window(id)?;
    Ok(id)
}

impl Content {
    fn upload(server: &Server, drawing: &Drawing, translucent: bool) -> Result<Self> {
        let Drawing { image, card, .. } = drawing;
        let (width, height) = (u16::try_from(image.width)?, u16::try_from(image.height)?);
        let pixmap = server.connection.generate_id()?;
        server.connection.create_pixmap(server.depth, pixmap, server.root, width, height)?;
        put_image(server, pixmap, image)?;

        let whole = Rectangle { x: 0, y: 0, width, height };
        let visible = if translucent { vec![whole] } else { opaque_bands(image) };
        let (x, y) = (card.x as i16, card.y as i16);
        let clickable = Rectangle { x, y, width: card.width as u16, height: card.height as u16 };
        Ok(Self { pixmap, width, height, visible, clickable })
    }

    /// Rounds the corners where nothing blends them, and lets clicks through the shadow.
    fn cut_out(&self, server: &Server, window: Window) -> Result<()> {
        if server.has.shape {
            for (kind, area) in [(SK::BOUNDING, &*self.visible), (SK::INPUT, &[self.clickable])] {
                let order = ClipOrdering::UNSORTED;
                server.connection.shape_rectangles(SO::SET, kind, order, window, 0, 0, area)?;
            }
        }
        Ok(())
    }
}

fn put_image(server: &Server, pixmap: Pixmap, image: &Image) -> Result<()> {
    const REQUEST_HEADER: usize = 32;
    let connection = &server.connection;
    let stride = image.width as usize * 4;
    let mut pixels = image.to_argb();
    if server.is_big_endian {
        pixels.chunks_exact_mut(4).for_each(<[u8]>::reverse);
    }

    let context = GcontextWrapper::create_gc(connection, pixmap, &CreateGCAux::new())?;
    let rows_per_request = (connection.maximum_request_bytes() - REQUEST_HEADER) / stride;
    for (index, rows) in pixels.chunks(rows_per_request * stride).enumerate() {
        connection.put_image(
            ImageFormat::Z_PIXMAP,
            pixmap,
            context.gcontext(),
            image.width as u16,
            (rows.len() / stride) as u16,
            0,
            (index * rows_per_request) as i16,
            0,
            server.depth,
            rows,
        )?;
    }
    Ok(())
}

/// The mostly opaque part of a convex shape, as bands of equal rows.
fn opaque_bands(image: &Image) -> Vec<Rectangle> {
    let is_opaque = |&[.., alpha]: &[u8; 4]| alpha >= 128;
    let mut bands: Vec<Rectangle> = Vec::new();
    for (y, row) in (0..).zip(image.pixels.as_chunks().0.chunks(image.width as usize)) {
        let Some(first) = row.iter().position(is_opaque) else { continue };
        let last = row.iter().rposition(is_opaque).unwrap_or(first);
        let (x, width) = (first as i16, (last - first + 1) as u16);
        match bands.last_mut() {
            Some(band) if (band.x, band.width, band.y + band.height as i16) == (x, width, y) => {
                band.height += 1;
            }
            _ => bands.push(Rectangle { x, y, width, height: 1 }),
        }
    }
    bands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shape_leaves_out_transparent_corners() {
        let alphas = [[0, 200, 90], [255; 3], [255; 3], [0; 3]];
        let pixels = alphas.as_flattened().iter().flat_map(|&alpha| [0, 0, 0, alpha]).collect();
        let bands = opaque_bands(&Image { width: 3, height: 4, pixels });
        let bands: Vec<_> = bands.iter().map(|b| (b.x, b.y, b.width, b.height)).collect();
        assert_eq!(bands, [(1, 0, 1, 1), (0, 1, 3, 2)]);
    }
}
