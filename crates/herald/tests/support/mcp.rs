//! Talks to `herald-mcp` line by line, as a client does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use super::{PATIENCE, Process};

pub(crate) struct Mcp {
    process: Process,
    messages: Receiver<Value>,
    last_id: u64,
}

impl Mcp {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut process = Process::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let lines = BufReader::new(process.child().stdout.take().unwrap()).lines();
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line.parse().unwrap_or(Value::String(line))))
        });
        Self { process, messages, last_id: 0 }
    }

    pub(crate) fn process(&self) -> &Process {
        &self.process
    }

    pub(crate) fn write(&mut self, text: &str) {
        self.process.child().stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The next message from the server.
    pub(crate) fn read(&self) -> Value {
        self.messages.recv_timeout(PATIENCE).expect("a message from herald-mcp")
    }

    /// Sends a request and gives its id.
    pub(crate) fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params});
        self.write(&format!("{request}\n"));
        self.last_id
    }

    /// The whole response, which must be the next message.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let response = self.read();
        assert_eq!(response["id"], id, "{response}");
        response
    }

    /// Calls a tool without waiting for its result.
    pub(crate) fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        self.send("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    /// What the call `id` gives, which must be a success and the next message.
    #[track_caller]
    pub(crate) fn result(&self, id: u64) -> Value {
        self.report(id, false)
    }

    #[track_caller]
    pub(crate) fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let id = self.begin(tool, arguments);
        self.result(id)
    }

    /// The message of a call that must fail.
    #[track_caller]
    pub(crate) fn failure(&mut self, tool: &str, arguments: Value) -> String {
        self.refusal(tool, arguments)["error"].as_str().unwrap().to_owned()
    }

    /// All that a call which must fail reports.
    #[track_caller]
    pub(crate) fn refusal(&mut self, tool: &str, arguments: Value) -> Value {
        let id = self.begin(tool, arguments);
        self.report(id, true)
    }

    #[track_caller]
    fn report(&self, id: u64, is_error: bool) -> Value {
        let mut messages = std::iter::repeat_with(|| self.read());
        let response =
            messages.find(|message| message["method"] != "notifications/progress").unwrap();
        assert_eq!(
            (&response["id"], &response["result"]["isError"]),
            (&json!(id), &json!(is_error)),
            "{response}"
        );
        response["result"]["content"][0]["text"].as_str().unwrap().parse().unwrap()
    }

    pub(crate) fn cancel(&mut self, id: u64) {
        let cancellation = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}});
        self.write(&format!("{cancellation}\n"));
    }

    /// Ends its input, and gives its exit status and the messages not yet read.
    pub(crate) fn finish(mut self) -> (ExitStatus, Vec<Value>) {
        drop(self.process.child().stdin.take());
        (self.process.finish().status, self.messages.iter().collect())
    }
}
