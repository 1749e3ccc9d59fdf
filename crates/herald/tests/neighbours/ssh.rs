//! An agent on another machine, through a real `ssh -R` on loopback.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;

use rustix::process::{getgid, getuid};
use serde_json::{Value, json};

use crate::support::hooks::{bash, claude, permission};
use crate::support::{Herald, Process, eventually, repository};

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn wait_for(port: u16, what: &str) {
    eventually(what, || TcpStream::connect(("127.0.0.1", port)).ok());
}

/// As root, the server would want a user and a folder of its own on this machine.
fn user() -> u32 {
    if getuid().is_root() { 65_534 } else { getuid().as_raw() }
}

/// A server that lets in `guest` with the key `key` of this home, and only to forward ports.
fn serve_ssh(far: &Herald, port: u16) -> Process {
    let installed = repository().join("target/test-tools/sshd/usr");
    assert!(installed.exists(), "run scripts/test, which installs sshd");
    let prepare = "mkdir server && cp -RL \"$0\" server/usr && ssh-keygen -q -t ed25519 -N '' -f key \
        && cp key.pub server && ssh-keygen -q -t ed25519 -N '' -f server/host && chown -R \"$1\" server \
        && chmod o+x .";
    let prepared =
        far.command("sh").args(["-c", prepare]).arg(installed).arg(user().to_string()).status();
    assert!(prepared.unwrap().success());

    let folder = far.home().join("server");
    let mut config = format!(
        "ListenAddress 127.0.0.1:{port}\nHostKey {0}/host\nAuthorizedKeysFile {0}/key.pub\n\
         PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nMaxSessions 0\nLogLevel ERROR\n",
        folder.display()
    );
    // Newer servers are several programs.
    for (option, name) in [("SshdSessionPath", "sshd-session"), ("SshdAuthPath", "sshd-auth")] {
        let program = folder.join("usr/lib/openssh").join(name);
        config.extend(program.exists().then(|| format!("{option} {}\n", program.display())));
    }
    fs::write(folder.join("config"), config).unwrap();
    fs::write(
        folder.join("passwd"),
        format!("guest:*:{}:{}::/:/bin/false\n", user(), getgid().as_raw()),
    )
    .unwrap();
    let mut server = far.command(folder.join("usr/sbin/sshd"));
    // It has a list of users of its own, so that no account of this machine takes part.
    server.env("LD_PRELOAD", "libnss_wrapper.so").env("NSS_WRAPPER_GROUP", "/etc/group");
    server.env("NSS_WRAPPER_PASSWD", folder.join("passwd"));
    let server =
        Process::spawn(server.uid(user()).args(["-D", "-e", "-f"]).arg(folder.join("config")));
    wait_for(port, "sshd");
    server
}

#[test]
fn questions_hooks_and_tools_cross_on_a_token_that_can_do_nothing_else() {
    let (near, mut far) = (Herald::started(), Herald::new());
    let page = near.open_page();
    let printed =
        near.run(&["token", "create", "--app", "agent.claude-code", "--ssh", "me@buildbox"]);
    let printed = String::from_utf8(printed.stdout).unwrap();
    let line = |start| printed.lines().find_map(|line| line.trim().strip_prefix(start)).unwrap();
    assert_eq!(line("Host "), "buildbox");
    // The printed port may be in use where the tests run.
    let (ssh_port, forwarded) = (free_port(), free_port());
    let forward =
        line("RemoteForward ").replacen(line("export HERALD_PORT="), &forwarded.to_string(), 1);
    far.set_env("HERALD_PORT", forwarded.to_string());
    far.set_env("HERALD_TOKEN", line("export HERALD_TOKEN="));

    let _server = serve_ssh(&far, ssh_port);
    let options = format!(
        "-N -F none -i key -p {ssh_port} -o LogLevel=ERROR -o BatchMode=yes -o StrictHostKeyChecking=no \
         -o UserKnownHostsFile=/dev/null -o IdentityAgent=none -o ExitOnForwardFailure=yes -o"
    );
    let mut ssh = far.command("ssh");
    ssh.args(options.split(' ')).arg(format!("RemoteForward={forward}")).arg("guest@127.0.0.1");
    let tunnel = Process::spawn(&mut ssh);
    wait_for(forwarded, "the tunnel");

    let asking = far.spawn(&["ask", "Deploy?", "--choice", "yes", "--choice", "no"]);
    page.press(&page.banner_with("prompt"), json!({"answer": {"choices": [0]}})).ok();
    assert_eq!(asking.finish().stdout, b"yes\n");

    let hook = far.hook("claude-code", &claude("PermissionRequest", bash("make install")));
    let banner = page.banner_with("consent");
    let host = near.sessions()[0]["host"].as_str().unwrap().to_owned();
    assert_eq!(
        (&banner["details"], &banner["hasPlace"]),
        (&json!([format!("shop @ {host}")]), &json!(false))
    );
    page.press(&banner, json!({"consent": "once"})).ok();
    assert_eq!(hook.decision(), permission(json!({"behavior": "allow"})));

    let mut server = far.mcp(&["--agent", "claude-code"]);
    assert!(server.call("herald_status", json!({}))["hint"].is_null());
    server.call("send_notification", json!({"title": "Installed"}));
    assert_eq!(near.unread()[0]["host"], host);
    assert!(server.failure("list_history", json!({})).contains("sender token"));
    for words in [
        &["history"][..],
        &["status"],
        &["away"],
        &["token", "list"],
        &["notify", "--app", "a", "--title", "t"],
    ] {
        let output = far.run(words);
        assert!(String::from_utf8_lossy(&output.stdout).contains("forbidden"), "{output:?}");
    }

    drop(tunnel);
    assert_eq!(
        far.hook("claude-code", &claude("PermissionRequest", bash("ls"))).decision(),
        Value::Null
    );
}
