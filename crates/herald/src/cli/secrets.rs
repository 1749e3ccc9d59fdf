//! Secrets, taken in ways that keep them out of the process list and the shell's history.
//!
//! What was typed in the wrong place may be the secret itself, so no error here repeats it.

use std::collections::BTreeMap;
use std::env;
use std::io::{self, IsTerminal};

use clap::Args;

use crate::failure::Failure;

#[derive(Args)]
pub(super) struct SecretOptions {
    /// Ask for this secret's value on the terminal, without showing it
    #[arg(long = "secret", value_name = "NAME")]
    typed: Vec<String>,
    /// Take a secret's value from an environment variable
    #[arg(long = "secret-env", value_name = "NAME=VARIABLE")]
    in_variables: Vec<String>,
}

impl SecretOptions {
    /// Prompts last, so that nothing is typed in vain.
    pub(super) fn read(&self) -> Result<BTreeMap<String, String>, Failure> {
        if !self.typed.iter().all(|name| is_name(name)) {
            return Err(Failure::usage(
                "--secret takes only a secret's name, and then asks for its value. In a script, \
                 use --secret-env NAME=VARIABLE",
            ));
        }
        let mut values = BTreeMap::new();
        for pair in &self.in_variables {
            let (name, variable) = (pair.split_once('=').filter(|(name, _)| is_name(name)))
                .ok_or_else(|| Failure::usage("--secret-env needs NAME=VARIABLE"))?;
            values.insert(name.to_owned(), from_variable(&format!("secret {name}"), variable)?);
        }
        for name in &self.typed {
            values.insert(name.clone(), from_terminal(&format!("Value of {name}"))?);
        }
        Ok(values)
    }
}

pub(super) fn from_variable(secret: &str, variable: &str) -> Result<String, Failure> {
    env::var(variable).ok().filter(|value| !value.trim().is_empty()).ok_or_else(|| {
        Failure::usage(format!(
            "--secret-env: the variable for the {secret} is empty or not exported. Give its name, \
             without a $"
        ))
    })
}

pub(super) fn from_terminal(prompt: &str) -> Result<String, Failure> {
    let needs_terminal = || Failure::usage("--secret needs a terminal to ask on; use --secret-env");
    // An agent's command may have inherited a terminal on which nobody expects a prompt.
    if !io::stdin().is_terminal() && !io::stderr().is_terminal() {
        return Err(needs_terminal());
    }
    rpassword::prompt_password(format!("{prompt} (not shown): ")).map_err(|error| {
        match error.kind() {
            io::ErrorKind::Interrupted | io::ErrorKind::UnexpectedEof => Failure::Interrupted,
            _ => needs_terminal(),
        }
    })
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}
