//! The unseen window that takes the keyboard, and hears of the screens and the session.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::time::Duration;
use std::{io, ptr};

use herald_api::Frame;
use herald_system::win32::check;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::RemoteDesktop::{
    NOTIFY_FOR_THIS_SESSION, WTSRegisterSessionNotification,
};
use windows_sys::Win32::System::StationsAndDesktops::{
    GetProcessWindowStation, GetUserObjectInformationW, UOI_FLAGS, USEROBJECTFLAGS,
};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_CONTROL, VK_MENU, VK_SHIFT};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    DefWindowProcW, GetForegroundWindow, LWA_ALPHA, SW_HIDE, SetForegroundWindow,
    SetLayeredWindowAttributes, ShowWindow, WINDOWPOS, WM_CHAR, WM_CLOSE, WM_DISPLAYCHANGE,
    WM_DPICHANGED, WM_GETOBJECT, WM_KEYDOWN, WM_KILLFOCUS, WM_SETTINGCHANGE, WM_WINDOWPOSCHANGING,
    WM_WTSSESSION_CHANGE, WS_EX_TRANSPARENT, WSF_VISIBLE, WTS_SESSION_LOCK, WTS_SESSION_UNLOCK,
};
use windows_sys::core::w;

use super::window::{Class, Window};
use super::{input_method, messages, narrator, window_manager};
use crate::display::{Event, Result, Screen};
use crate::keys::windows::{Characters, Modifiers, virtual_key};
use crate::mailbox::Waker;
use crate::native::inbox::{self, Notice};

const CLASS: Class = Class { name: w!("HeraldAnchor"), procedure };

thread_local! {
    /// Never destroyed, as a screen reader may ask after it at any time.
    static WINDOW: OnceCell<&'static Window> = const { OnceCell::new() };
    static CHARACTERS: RefCell<Characters> = RefCell::default();
}

pub(crate) struct Anchor {
    window: &'static Window,
    /// The window that had the keyboard.
    lender: Cell<HWND>,
}

impl Anchor {
    pub(crate) fn open() -> Result<Self> {
        if !has_desktop() {
            return Err("this Windows session has no desktop, as over SSH or in a service".into());
        }
        let window = match Self::window() {
            Some(window) => window,
            None => create()?,
        };
        Ok(Self { window, lender: Cell::default() })
    }

    pub(super) fn window() -> Option<&'static Window> {
        WINDOW.with(|window| window.get().copied())
    }

    pub(crate) fn waker(&self) -> Waker {
        Arc::new(messages::waker(self.window.handle()))
    }

    pub(crate) fn dispatch(&self, timeout: Option<Duration>) {
        messages::dispatch(timeout);
    }

    pub(crate) fn has_keyboard(&self) -> bool {
        foreground() == self.window.handle()
    }

    pub(crate) fn take_keyboard(&self) {
        self.lender.set(foreground());
        window_manager::bring_forward(self.window.handle());
    }

    pub(crate) fn give_keyboard_back(&self) {
        let lender = self.lender.take();
        // SAFETY: the system checks a handle, so it is no matter if the lender has closed.
        if self.has_keyboard() && unsafe { SetForegroundWindow(lender) } == 0 {
            // SAFETY: the window is alive. Hiding it makes Windows choose another.
            unsafe { ShowWindow(self.window.handle(), SW_HIDE) };
            self.window.show();
        }
    }

    pub(crate) fn set_typing_area(&self, _: &Screen, area: Frame) {
        input_method::set_typing_area(self.window.handle(), area);
    }

    pub(crate) fn discard_preedit(&self) {
        input_method::discard(self.window.handle());
    }
}

fn create() -> io::Result<&'static Window> {
    // SAFETY: the context is one of the system's constants. It must be set before any window is made.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
    let window: &Window = Box::leak(Box::new(Window::new(&CLASS, WS_EX_TRANSPARENT)?));
    // SAFETY: the window is never destroyed, so it need not be unregistered.
    let registered = unsafe {
        SetLayeredWindowAttributes(window.handle(), 0, 0, LWA_ALPHA);
        check(WTSRegisterSessionNotification(window.handle(), NOTIFY_FOR_THIS_SESSION))
    };
    if let Err(error) = registered {
        tracing::warn!(%error, "a locked screen will count as away only once it is idle");
    }
    window.show();
    Ok(WINDOW.with(|once| *once.get_or_init(|| window)))
}

fn has_desktop() -> bool {
    let mut flags = USEROBJECTFLAGS::default();
    let (buffer, size) = ((&raw mut flags).cast(), size_of::<USEROBJECTFLAGS>() as u32);
    // SAFETY: the buffer has the stated size, and the station's handle is not ours to close.
    unsafe {
        GetUserObjectInformationW(
            GetProcessWindowStation(),
            UOI_FLAGS,
            buffer,
            size,
            ptr::null_mut(),
        )
    };
    flags.dwFlags & WSF_VISIBLE as u32 != 0
}

fn foreground() -> HWND {
    // SAFETY: it takes no argument.
    unsafe { GetForegroundWindow() }
}

fn modifiers() -> Modifiers {
    // SAFETY: it takes any number.
    let is_down = |key: u16| unsafe { GetKeyState(key.into()) } < 0;
    Modifiers { shift: is_down(VK_SHIFT), control: is_down(VK_CONTROL), alt: is_down(VK_MENU) }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    mut lparam: LPARAM,
) -> LRESULT {
    match message {
        WM_KEYDOWN => inbox::post_input(virtual_key(wparam as u8, modifiers()).map(Event::Key)),
        WM_CHAR => {
            let key = CHARACTERS.with_borrow_mut(|characters| characters.feed(wparam as u16));
            inbox::post_input(key.map(Event::Key));
        }
        WM_KILLFOCUS => inbox::post(Notice::KeyboardLeft),
        WM_DISPLAYCHANGE | WM_DPICHANGED | WM_SETTINGCHANGE => inbox::post(Notice::Screens),
        WM_WTSSESSION_CHANGE => match wparam as u32 {
            WTS_SESSION_LOCK => inbox::post(Notice::Locked(true)),
            WTS_SESSION_UNLOCK => inbox::post(Notice::Locked(false)),
            _ => {}
        },
        // Windows moves it when another monitor becomes the main one.
        WM_WINDOWPOSCHANGING => {
            // SAFETY: this message points at a position for the window to amend.
            if let Some(position) = unsafe { (lparam as *mut WINDOWPOS).as_mut() } {
                (position.x, position.y) = (0, 0);
            }
        }
        // As by Alt+F4 in a field.
        WM_CLOSE => return 0,
        WM_GETOBJECT => {
            if let Some(answer) = narrator::answer(wparam, lparam) {
                return answer;
            }
        }
        _ if input_method::takes(window, message, &mut lparam) => return 0,
        _ => {}
    }
    // SAFETY: the message goes on as it came, but for one flag or a position.
    unsafe { DefWindowProcW(window, message, wparam, lparam) }
}
