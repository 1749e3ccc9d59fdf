//! One node's numbers, in Prometheus's text format.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Default)]
pub(crate) struct Metrics {
    /// By the first digit of the status, less one.
    responses: [Counter; 5],
    pub(crate) notifications: Counter,
    pub(crate) duplicates: Counter,
    pub(crate) replies: Counter,
    pub(crate) events_delivered: Counter,
    pub(crate) event_failures: Counter,
    pub(crate) pushes_delivered: Counter,
    pub(crate) push_failures: Counter,
    pub(crate) failed_transactions: Counter,
    pub(crate) refused_connections: Counter,
    pub(crate) connections: Gauge,
    pub(crate) streams: Gauge,
    pub(crate) waits: Gauge,
}

#[derive(Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    pub(crate) fn add(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

/// Counts the values that [`Gauge::hold`] gave and that are still alive.
#[derive(Default)]
pub(crate) struct Gauge(Arc<()>);

impl Gauge {
    pub(crate) fn hold(&self) -> impl Send + use<> {
        self.0.clone()
    }
}

impl Metrics {
    pub(crate) fn count_response(&self, status: u16) {
        self.responses.get(usize::from(status / 100 - 1)).inspect(|class| class.add());
    }

    pub(crate) fn render(&self) -> String {
        let mut text = String::new();
        let mut family = |name: &str, kind: &str, help: &str, samples: &[(String, u64)]| {
            let name = format!("herald_relay_{name}");
            _ = writeln!(text, "# HELP {name} {help}\n# TYPE {name} {kind}");
            samples.iter().for_each(|(labels, value)| _ = writeln!(text, "{name}{labels} {value}"));
        };
        let version = format!("{{version=\"{}\"}}", herald_api::VERSION);
        family("build_info", "gauge", "The version.", &[(version, 1)]);
        let classes = (1..).zip(&self.responses);
        let classes =
            classes.map(|(digit, it)| (format!("{{class=\"{digit}xx\"}}"), it.0.load(Relaxed)));
        family("responses_total", "counter", "HTTP responses.", &Vec::from_iter(classes));
        for (name, Counter(count), help) in [
            ("notifications_total", &self.notifications, "Notifications accepted."),
            ("duplicates_total", &self.duplicates, "Sends that repeated a notificationId."),
            ("replies_total", &self.replies, "Replies stored."),
            ("events_delivered_total", &self.events_delivered, "Events that a callback took."),
            (
                "event_failures_total",
                &self.event_failures,
                "Attempts that a callback did not take.",
            ),
            ("pushes_delivered_total", &self.pushes_delivered, "Pushes that a service took."),
            ("push_failures_total", &self.push_failures, "Attempts that it did not take."),
            ("failed_transactions_total", &self.failed_transactions, "Database failures."),
            ("refused_connections_total", &self.refused_connections, "Connections over a limit."),
        ] {
            family(name, "counter", help, &[(String::new(), count.load(Relaxed))]);
        }
        for (name, Gauge(held), help) in [
            ("connections", &self.connections, "Open HTTP connections."),
            ("streams", &self.streams, "Connected desktops."),
            ("waits", &self.waits, "Agents and phones that are waiting."),
        ] {
            family(name, "gauge", help, &[(String::new(), Arc::strong_count(held) as u64 - 1)]);
        }
        text
    }
}
