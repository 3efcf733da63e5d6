//! Measures the wall time and the peak memory of whole processes.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const MIN_DURATION: Duration = Duration::from_secs(2);
const DEFAULT_ROUND_COUNT: usize = 5;

/// Runs `command` once, and returns its milliseconds and its exit code.
pub fn run_command(command: &mut Command) -> (f64, Option<i32>) {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    (start.elapsed().as_secs_f64() * 1e3, status.code())
}

/// Returns the milliseconds of the fastest run of each command, which must exit with its code. The
/// commands alternate for at least `min_round_count` rounds, so that other load affects all equally.
pub fn measure_rounds<const N: usize>(
    min_round_count: usize,
    mut commands: [(Command, i32); N],
) -> [f64; N] {
    let (start, mut round_count, mut min_times) = (Instant::now(), 0, [f64::INFINITY; N]);
    while round_count < min_round_count || start.elapsed() < MIN_DURATION {
        for ((command, expected_code), min_time) in commands.iter_mut().zip(&mut min_times) {
            let (time, code) = run_command(command);
            assert_eq!(code, Some(*expected_code), "{command:?}");
            *min_time = min_time.min(time);
        }
        round_count += 1;
    }
    min_times
}

pub fn measure_commands<const N: usize>(commands: [(Command, i32); N]) -> [f64; N] {
    measure_rounds(DEFAULT_ROUND_COUNT, commands)
}

/// Returns the peak resident memory of `command` in megabytes, as GNU `time` reports it.
pub fn measure_peak_memory(command: &Command) -> f64 {
    let mut timed = Command::new("time");
    timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let report = String::from_utf8(timed.output().expect("GNU time runs").stderr).expect("UTF-8");
    report.lines().last().and_then(|line| line.parse::<f64>().ok()).expect("kilobytes") / 1024.0
}
