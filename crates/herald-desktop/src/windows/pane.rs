//! A pane's pixels. Windows gives a click to any pixel that is not wholly clear, so the shadow is
//! a second window, which clicks pass through.

use std::{io, ptr, slice};

use herald_api::Frame;
use herald_render::{Cursor, Drawing, Image};
use herald_system::win32::check;
use windows_sys::Win32::Foundation::{POINT, SIZE};
use windows_sys::Win32::Graphics::Gdi::{
    AC_SRC_ALPHA, AC_SRC_OVER, BI_RGB, BITMAPINFO, BITMAPINFOHEADER, BLENDFUNCTION,
    CreateCompatibleDC, CreateDIBSection, DIB_RGB_COLORS, DeleteDC, DeleteObject, GdiFlush,
    HBITMAP, HDC, SelectObject,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    ULW_ALPHA, UpdateLayeredWindow, WS_EX_TRANSPARENT,
};

use super::window::Window;
use super::{Anchor, pointer};
use crate::display::{Pane, Point, Result, Screen};

pub(crate) struct PaneWindow {
    card: Window,
    shadow: Window,
    /// Of the card in the drawing, once there is one.
    inset: Option<Point>,
}

impl PaneWindow {
    pub(crate) fn new(_: &Anchor, pane: Pane) -> Result<Self> {
        let card = Window::new(&pointer::CLASS, 0)?;
        pointer::report_as(pane, &card);
        Ok(Self { card, shadow: Window::new(&pointer::CLASS, WS_EX_TRANSPARENT)?, inset: None })
    }

    pub(crate) fn draw(&mut self, _: &Screen, origin: Point, drawing: &Drawing) -> Result<()> {
        let Drawing { image, card, .. } = drawing;
        let mut bitmap = Bitmap::of(image)?;
        bitmap.show(*card, origin, &self.card)?;
        bitmap.clear(*card);
        bitmap.show(Frame::new(0, 0, image.width, image.height), origin, &self.shadow)?;
        if self.inset.replace(Point { x: card.x, y: card.y }).is_none() {
            self.shadow.show();
            self.card.show();
        }
        Ok(())
    }

    pub(crate) fn shift(&mut self, origin: Point) {
        let inset = self.inset.unwrap_or_default();
        self.card.move_to(Point { x: origin.x + inset.x, y: origin.y + inset.y });
        self.shadow.move_to(origin);
    }

    pub(crate) fn set_cursor(&self, cursor: Cursor) {
        pointer::set_cursor(&self.card, cursor);
    }
}

/// An image in the system's memory, selected into a context of its own.
struct Bitmap {
    context: HDC,
    handle: HBITMAP,
    bits: *mut u8,
    stride: usize,
    height: usize,
}

impl Bitmap {
    fn of(image: &Image) -> io::Result<Self> {
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: image.width.cast_signed(),
            // Negative for rows that run from the top.
            biHeight: -image.height.cast_signed(),
            biPlanes: 1,
            biBitCount: 32,
            biCompression: BI_RGB,
            ..BITMAPINFOHEADER::default()
        };
        let format = BITMAPINFO { bmiHeader: header, ..BITMAPINFO::default() };
        let (mut bits, none) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: `format` needs no palette at 32 bits, and `bits` is writable.
        let (context, handle) = unsafe {
            let context = CreateCompatibleDC(none);
            (context, CreateDIBSection(context, &format, DIB_RGB_COLORS, &mut bits, none, 0))
        };
        let (stride, height) = (image.width as usize * 4, image.height as usize);
        let mut bitmap = Self { context, handle, bits: bits.cast(), stride, height };
        if context.is_null() || handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: both were just made, and `Drop` deletes the context first.
        unsafe { SelectObject(context, handle) };
        image.write_argb(bitmap.bytes(), stride);
        Ok(bitmap)
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the section has this many bytes until it is deleted, and once flushed GDI is done
        // with them.
        unsafe {
            GdiFlush();
            slice::from_raw_parts_mut(self.bits, self.stride * self.height)
        }
    }

    fn clear(&mut self, Frame { x, y, width, height, .. }: Frame) {
        let stride = self.stride;
        for row in self.bytes().chunks_exact_mut(stride).skip(y as usize).take(height as usize) {
            row.iter_mut().skip(x as usize * 4).take(width as usize * 4).for_each(|it| *it = 0);
        }
    }

    /// Gives a window the place, size and pixels of one part of this, as it lies at `origin`.
    fn show(&self, part: Frame, origin: Point, window: &Window) -> io::Result<()> {
        let from = POINT { x: part.x, y: part.y };
        let to = POINT { x: origin.x + part.x, y: origin.y + part.y };
        let size = SIZE { cx: part.width.cast_signed(), cy: part.height.cast_signed() };
        let blend = BLENDFUNCTION {
            BlendOp: AC_SRC_OVER as u8,
            BlendFlags: 0,
            SourceConstantAlpha: u8::MAX,
            AlphaFormat: AC_SRC_ALPHA as u8,
        };
        let (window, screen) = (window.handle(), ptr::null_mut());
        // SAFETY: the handles are alive, and the system copies all that is pointed to.
        check(unsafe {
            UpdateLayeredWindow(
                window,
                screen,
                &to,
                &size,
                self.context,
                &from,
                0,
                &blend,
                ULW_ALPHA,
            )
        })
    }
}

impl Drop for Bitmap {
    fn drop(&mut self) {
        // SAFETY: both are ours alone, or null. A bitmap can be deleted once no context holds it.
        unsafe {
            DeleteDC(self.context);
            DeleteObject(self.handle);
        }
    }
}
