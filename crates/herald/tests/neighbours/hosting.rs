//! The hosting guide's configuration, in a real nginx, and its unit, before systemd's own check.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::relay::{Relay, text};
use crate::support::{HERALD, Herald, Process, eventually, example, repository};

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Gives it with its origin. Its certificate is `fullchain.pem` in the relay's home.
fn nginx_before(relay: &Relay) -> (Process, String) {
    let (home, address) =
        (relay.host.home(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE \
        -keyout privkey.pem -out fullchain.pem";
    output_of(relay.host.command("openssl").args(certify.split_whitespace()));
    let server = example("docs/hosting-a-relay.md", "nginx", "server")
        .replace("/etc/letsencrypt/live/relay.example.com/", "")
        .replace("listen 443", &format!("listen {address}"))
        .replace("http://127.0.0.1:8787", &relay.origin());
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"));
    let folders = folders.concat();
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {folders} {server} }}"
    );
    fs::write(home.join("nginx.conf"), config).unwrap();
    let mut nginx = relay.host.command(repository().join("target/test-tools/nginx/usr/sbin/nginx"));
    let nginx = Process::spawn(nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(home));
    eventually("nginx to listen", || TcpStream::connect(address).ok());
    (nginx, format!("https://localhost:{}", address.port()))
}

#[test]
fn a_desktop_and_an_agent_meet_over_tls_behind_nginx() {
    let relay = Relay::with(&["--trusted-proxy", "127.0.0.1"], &[]);
    let ((_nginx, origin), certificate) =
        (nginx_before(&relay), relay.host.home().join("fullchain.pem"));
    let mut herald = Herald::started();
    let pairing = ["relay", "pair", &origin, "--secret", relay.secret()];
    assert!(String::from_utf8_lossy(&herald.run(&pairing).stdout).contains("certificate"));
    herald.stop();
    herald.set_env("SSL_CERT_FILE", &certificate);
    herald.start();
    output_of(herald.command(HERALD).args(pairing));
    let tested = herald.post("/v1/relay/test", json!({}));
    assert_eq!(
        (&tested["roundTrip"], &tested["browserCheckActive"]),
        (&json!(true), &json!(false))
    );

    let bearer = format!("Authorization: Bearer {}", herald.agent_key("bot"));
    let curl = |path: &str, more: &[&str]| -> Value {
        let mut curl = herald.command("curl");
        curl.args(["-sS", "-H", &bearer, "--cacert"])
            .arg(&certificate)
            .arg(format!("{origin}{path}"));
        output_of(curl.args(more)).parse().unwrap()
    };
    assert_eq!(text(&curl("/.well-known/oauth-authorization-server", &[])["issuer"]), origin);
    curl("/v1/notify", &["-d", r#"{"notificationId": "a", "title": "Which?"}"#]);
    let page = herald.open_page();
    page.press(
        &page.banner_with("actions"),
        json!({"reply": {"action": "reply", "text": "Zürich"}}),
    )
    .ok();
    assert_eq!(curl("/v1/replies/a?wait=30", &[])["reply"], "Zürich");
}

#[test]
fn systemd_finds_nothing_wrong_with_the_unit() {
    let (host, name) = (Herald::new(), "herald-relay.service");
    let unit = fs::read_to_string(repository().join("deploy").join(name)).unwrap();
    fs::write(host.home().join(name), unit.replace("/usr/local/bin/herald", HERALD)).unwrap();
    let findings =
        output_of(host.command("systemd-analyze").arg("verify").arg(host.home().join(name)));
    assert!(!findings.contains(name), "{findings}");
}
