//! `herald quiet`.

use clap::{Args, Subcommand};
use herald_api::{
    GetQuietHours, QuietHours, QuietWindow, SetQuietHours, StartSilence, time_of_day,
};
use herald_client::Client;

use super::{list, reply_to, shorthand};
use crate::failure::Failure;
use crate::table::{local, table};

#[derive(Args)]
pub(super) struct Quiet {
    #[command(subcommand)]
    command: Option<Command>,
    /// Be silent until this time
    #[arg(long, value_name = "HH:MM")]
    until: Option<String>,
    /// Be silent for this long
    #[arg(long = "for", value_name = "MINUTES", value_parser = shorthand::number)]
    minutes: Option<f64>,
    /// Hold banners back too
    #[arg(long)]
    banners: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Say what is silenced now, and list the schedule
    Status,
    /// End the silence that is running
    Off,
    /// Add a window to the weekly schedule
    Add {
        #[arg(long, value_name = "HH:MM")]
        from: String,
        /// Earlier than --from means the next day
        #[arg(long, value_name = "HH:MM")]
        to: String,
        /// The days on which it starts, such as mon,tue [default: every day]
        #[arg(long, value_delimiter = ',')]
        days: Vec<String>,
        /// Hold banners back too
        #[arg(long)]
        banners: bool,
        /// When it ends, say in one sentence what was not spoken
        #[arg(long)]
        summary: bool,
    },
    /// Remove a window from the schedule
    Remove { id: String },
}

impl Quiet {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let schedule =
            || -> Result<_, Failure> { Ok(reply_to(client, &GetQuietHours::default())?.windows) };
        let mut request = SetQuietHours::default();
        match (self.command, self.until, self.minutes) {
            (Some(Command::Status), None, None) => {
                return list(client, GetQuietHours::default(), describe);
            }
            (Some(Command::Off), None, None) => request.resume = Some(true),
            (Some(Command::Add { from, to, days, banners, summary }), None, None) => {
                let mut window = QuietWindow::new(from, to);
                (window.days, window.sounds) = (Some(days), Some(true));
                window.banners = Some(banners || self.banners);
                window.speak_summary = Some(summary);
                request.windows.insert(schedule()?).push(window);
            }
            (Some(Command::Remove { id }), None, None) => {
                let windows = request.windows.insert(schedule()?);
                let index = windows.iter().position(|window| window.id.as_ref() == Some(&id));
                let unknown = || {
                    Failure::Other(format!("no window '{id}'; 'herald quiet status' lists them"))
                };
                windows.remove(index.ok_or_else(unknown)?);
            }
            (None, Some(until), None) if time_of_day(&until).is_none() => {
                return Err(Failure::usage("--until needs a time such as 07:30"));
            }
            (None, until, minutes) if until.is_some() != minutes.is_some() => {
                let silence = request.ad_hoc.insert(StartSilence::default());
                (silence.until, silence.minutes, silence.banners) =
                    (until, minutes, Some(self.banners));
            }
            _ => {
                return Err(Failure::usage(
                    "quiet needs exactly one of --until HH:MM or --for MINUTES (or off, status)",
                ));
            }
        }
        list(client, request, describe)
    }
}

fn describe(QuietHours { windows, status, .. }: QuietHours) -> String {
    let now = status.until.map_or_else(
        || "Nothing is silenced now.".to_owned(),
        |until| {
            format!(
                "Silenced until {}: {}.",
                local(until),
                silenced([status.speech, status.sounds, status.banners])
            )
        },
    );
    let row = |window: QuietWindow| {
        let days = window.days.filter(|days| !days.is_empty());
        [
            window.id.unwrap_or_default(),
            days.map_or_else(|| "every day".to_owned(), |days| days.join(" ")),
            window.start,
            window.end,
            silenced([window.speech, window.sounds, window.banners].map(|it| it == Some(true))),
        ]
    };
    let if_empty = "No schedule. To add one: herald quiet add --from 22:00 --to 07:00";
    let schedule =
        table(["WINDOW", "DAYS", "FROM", "TO", "SILENCES"], windows.into_iter().map(row), if_empty);
    format!("{now}\n\n{schedule}")
}

fn silenced(flags: [bool; 3]) -> String {
    let names = ["speech", "sounds", "banners"].into_iter().zip(flags);
    names.filter_map(|(name, is_set)| is_set.then_some(name)).collect::<Vec<_>>().join(", ")
}
