//! `typedbg interface`.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::{CliError, ExitStatus};
use super::terminal;
use crate::interface::{self, InterfaceError, Monitor, Progress};

pub const EXAMPLES: &str = "\
Examples:
  typedbg interface                 the project's dependencies; outside a project, your GHC's libraries
  typedbg interface Data.Csv        also the package that exposes this module";

#[derive(clap::Args)]
pub struct Arguments {
    /// Modules to learn besides the project's dependencies, as they are imported
    #[arg(value_name = "MODULE")]
    modules: Vec<String>,
    /// Print the bundled interfaces anew, for assets/interfaces/bundle.bin
    #[arg(long, conflicts_with = "modules")]
    bundle: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitStatus, CliError> {
    if arguments.bundle {
        return print_bundle().map(|()| ExitStatus::Success);
    }
    let report = run_with_progress_bar(|monitor| {
        interface::learn_interfaces(Path::new("."), &arguments.modules, monitor)
    })?;
    terminal::print(&report)?;
    let errors = report.list_errors();
    errors.iter().for_each(|error| terminal::print_error(&CliError::new(error)));
    Ok(match (report.has_unknown_module(), errors.is_empty()) {
        (true, _) => ExitStatus::Refused,
        (false, false) => ExitStatus::Unchecked,
        (false, true) => ExitStatus::Success,
    })
}

fn print_bundle() -> Result<(), CliError> {
    let mut stdout = std::io::stdout();
    if stdout.is_terminal() {
        return Err(CliError::new("the bundle is binary; redirect standard output to a file"));
    }
    let bytes = run_with_progress_bar(interface::generate_bundle)?;
    stdout.write_all(&bytes).and_then(|()| stdout.flush()).map_err(CliError::new)
}

/// Calls `learn`, and draws its progress if standard error is a terminal.
fn run_with_progress_bar<T>(
    learn: impl FnOnce(Monitor) -> Result<T, InterfaceError>,
) -> Result<T, CliError> {
    let bar = ProgressBar::new_spinner();
    bar.enable_steady_tick(Duration::from_millis(100));
    let on_progress = &|progress: Progress| {
        let is_counted = progress.total_count > 0;
        let template = if is_counted { "{msg} [{bar:30}] {pos}/{len}" } else { "{msg} {spinner}" };
        if bar.message() != progress.task
            && let Ok(style) = ProgressStyle::with_template(template)
        {
            bar.set_style(style.progress_chars("=> "));
            bar.set_length(progress.total_count as u64);
            bar.set_message(progress.task);
        }
        bar.set_position(progress.completed_count as u64);
    };
    let result = learn(Monitor { on_progress, is_cancelled: &AtomicBool::new(false) });
    bar.finish_and_clear();
    result.map_err(CliError::new)
}
