//! Times `typedbg check` beside Hugs and GHC, as whole processes, and prints Markdown tables.
//!
//! `cargo bench --bench check` times generated modules and projects. With `-- --projects` it times
//! only the projects, and with `-- PATH...` the given files and cabal packages. It needs `hugs`, `ghc`
//! and GNU `time`, and `cabal` for packages.

mod checkers;
mod commands;
mod modules;
mod project_workload;
mod projects;
mod shapes;
mod timing;
mod workload;

use std::path::PathBuf;

fn main() {
    let arguments = std::env::args_os().skip(1).filter(|argument| argument != "--bench");
    let paths: Vec<_> = arguments.map(PathBuf::from).collect();
    if paths.is_empty() {
        modules::print_peer_table();
        modules::print_size_table();
        modules::print_growth_table();
        projects::print_generated_table();
        commands::print_command_table();
    } else if paths == [PathBuf::from("--projects")] {
        projects::print_generated_table();
    } else {
        let (directories, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|p| p.is_dir());
        if !files.is_empty() {
            modules::print_file_summary(&files);
        }
        if !directories.is_empty() {
            projects::print_package_table(&directories);
        }
    }
}
