//! A command as each system's login item spells it. No word has a control character.

/// An XDG autostart entry.
pub(super) fn desktop_entry(words: &[String]) -> String {
    let exec: Vec<_> = words.iter().map(|word| exec_word(word)).collect();
    format!(
        "[Desktop Entry]\n\
         Type=Application\n\
         Name=Herald\n\
         Comment=Shows notifications from your agents and scripts\n\
         Icon=preferences-system-notifications\n\
         Exec={}\n\
         Terminal=false\n\
         StartupNotify=false\n",
        exec.join(" ")
    )
}

pub(super) fn desktop_entry_program(text: &str) -> Option<String> {
    let exec = text.lines().find_map(|line| line.strip_prefix("Exec="))?;
    shlex::Shlex::new(&exec.replace(r"\\", r"\").replace("%%", "%")).next()
}

fn exec_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "/._-".contains(it)) {
        return word.to_owned();
    }
    // Backslashes are read twice: as in any value of the file, and then within the quotes.
    let escaped = word
        .replace('\\', r"\\\\")
        .replace('"', r#"\\""#)
        .replace('`', r"\\`")
        .replace('$', r"\\$")
        .replace('%', "%%");
    format!("\"{escaped}\"")
}

/// A launchd property list. It has no `KeepAlive`, so Herald stays quit once the person quits it.
pub(super) fn launch_agent(label: &str, words: &[String]) -> String {
    let escaped = |word: &str| word.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let arguments: String =
        words.iter().map(|word| format!("    <string>{}</string>\n", escaped(word))).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>{label}</string>
  <key>ProgramArguments</key>
  <array>
{arguments}  </array>
  <key>RunAtLoad</key>
  <true/>
  <key>ProcessType</key>
  <string>Interactive</string>
</dict>
</plist>
"#
    )
}

pub(super) fn launch_agent_program(text: &str) -> Option<String> {
    let (_, arguments) = text.split_once("<key>ProgramArguments</key>")?;
    let (program, _) = arguments.split_once("<string>")?.1.split_once("</string>")?;
    Some(program.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
}

/// A batch file for the Startup folder. Code page 65001 makes `cmd` read the rest as UTF-8.
pub(super) fn startup_script(words: &[String]) -> String {
    let quoted = |word: &String| {
        // Backslashes before the closing quote would escape it.
        let trailing = &word[word.trim_end_matches('\\').len()..];
        format!("\"{}{trailing}\"", word.replace('%', "%%").replace('"', "\"\""))
    };
    let command: Vec<_> = words.iter().map(quoted).collect();
    format!("@echo off\r\nchcp 65001 >nul\r\nstart \"Herald\" /min {}\r\n", command.join(" "))
}

pub(super) fn startup_script_program(text: &str) -> Option<String> {
    let (program, _) = text.split_once("/min \"")?.1.split_once('"')?;
    Some(program.replace("%%", "%"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(words: &[&str]) -> Vec<String> {
        words.iter().map(|&word| word.to_owned()).collect()
    }

    #[test]
    fn a_desktop_entry_quotes_only_what_needs_it() {
        let entry = desktop_entry(&words(&["/opt/my apps/herald", "serve", r#"/a\b$c"d%e"#, ""]));
        let exec = r#"Exec="/opt/my apps/herald" serve "/a\\\\b\\$c\\"d%%e" """#;
        assert!(entry.lines().any(|line| line == exec), "{entry}");
    }

    #[test]
    fn each_item_gives_back_its_program() {
        let program = r"/Ann's R&D\<100%> $1/herald";
        let words = words(&[program, "serve"]);
        assert_eq!(desktop_entry_program(&desktop_entry(&words)).unwrap(), program);
        assert_eq!(launch_agent_program(&launch_agent("herald", &words)).unwrap(), program);
        assert_eq!(startup_script_program(&startup_script(&words)).unwrap(), program);
    }

    #[test]
    fn a_launch_agent_escapes_markup() {
        let list = launch_agent("herald", &words(&["/R&D/<herald>", "serve"]));
        let arguments = "<array>\n    <string>/R&amp;D/&lt;herald&gt;</string>\n    \
                         <string>serve</string>\n  </array>";
        assert!(list.contains(arguments), "{list}");
    }

    #[test]
    fn a_startup_script_expands_nothing() {
        let script = startup_script(&words(&[r"C:\R&D 100%\herald.exe", "--support-dir", r"D:\"]));
        let start = r#"start "Herald" /min "C:\R&D 100%%\herald.exe" "--support-dir" "D:\\""#;
        assert_eq!(script.split_terminator("\r\n").last(), Some(start));
    }
}
