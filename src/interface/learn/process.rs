//! Runs the programs of a toolchain, reporting progress and stopping on cancellation.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::interface::error::InterfaceError;

pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The state of a run of `typedbg interface`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub task: &'static str,
    pub completed_count: usize,
    /// Zero if the task has no steps to count.
    pub total_count: usize,
}

/// How the caller observes and cancels a run.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
    pub is_cancelled: &'a AtomicBool,
}

impl Monitor<'_> {
    pub(super) fn start_task(&self, task: &'static str) {
        (self.on_progress)(Progress { task, completed_count: 0, total_count: 0 });
    }

    pub(super) fn check_cancellation(&self) -> Result<(), InterfaceError> {
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => Err(InterfaceError::Cancelled),
            false => Ok(()),
        }
    }
}

pub(super) struct Process<'a> {
    pub command: &'a mut Command,
    /// Completes the sentence "GHC failed to".
    pub task: &'static str,
    pub input: &'a str,
}

impl Process<'_> {
    /// Returns the standard output, after calling `on_line` with each of its lines.
    pub fn run(
        self,
        monitor: Monitor,
        mut on_line: impl FnMut(&str) + Send,
    ) -> Result<String, InterfaceError> {
        // Files, unlike pipes, cannot fill up while the other stream is being read.
        let (mut input, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(self.input.as_bytes())?;
        input.rewind()?;
        let command = self.command.env("GHC_CHARENC", "UTF-8");
        let mut child =
            command.stdin(input).stdout(Stdio::piped()).stderr(errors.try_clone()?).spawn()?;
        let stdout = child.stdout.take().ok_or_else(|| io::Error::other("no standard output"))?;
        let output = thread::scope(|scope| {
            let reader = scope.spawn(move || {
                let mut output = String::new();
                for line in BufReader::new(stdout).split(b'\n') {
                    let start = output.len();
                    output.push_str(String::from_utf8_lossy(&line?).trim_end_matches('\r'));
                    on_line(&output[start..]);
                    output.push('\n');
                }
                io::Result::Ok(output)
            });
            while !reader.is_finished() {
                if monitor.check_cancellation().is_err() {
                    child.kill()?;
                }
                thread::sleep(POLL_INTERVAL);
            }
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        let status = child.wait()?;
        monitor.check_cancellation()?;
        if status.success() {
            return Ok(output?);
        }
        let mut message = Vec::new();
        errors.rewind()?;
        errors.read_to_end(&mut message)?;
        let message = String::from_utf8_lossy(&message).trim().to_owned();
        let output = if message.is_empty() { status.to_string() } else { message };
        Err(InterfaceError::Process { task: self.task, output })
    }
}
