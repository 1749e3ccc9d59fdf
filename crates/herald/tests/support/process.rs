//! A child process that does not outlive its test.

use std::process::{Child, Command, Output};

use rustix::process::{Pid, Signal, kill_process};

use super::eventually;

pub(crate) struct Process(Option<Child>);

impl Process {
    #[track_caller]
    pub(crate) fn spawn(command: &mut Command) -> Self {
        match command.spawn() {
            Ok(child) => Self(Some(child)),
            Err(error) => panic!(
                "cannot run {:?}: {error}; scripts/test installs what the tests need",
                command.get_program()
            ),
        }
    }

    pub(crate) fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub(crate) fn pid(&self) -> Pid {
        Pid::from_child(self.0.as_ref().unwrap())
    }

    pub(crate) fn is_running(&mut self) -> bool {
        self.child().try_wait().unwrap().is_none()
    }

    /// Waits for it to exit by itself.
    pub(crate) fn finish(mut self) -> Output {
        eventually("a program to exit", || (!self.is_running()).then_some(()));
        self.0.take().unwrap().wait_with_output().unwrap()
    }

    pub(crate) fn end(self, signal: Signal) -> Output {
        kill_process(self.pid(), signal).unwrap();
        self.finish()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }
}
