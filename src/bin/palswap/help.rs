//! `palswap --help`, with the commands grouped by job, which clap does not do itself.

use std::fmt::Write;

use clap::{Command, CommandFactory};

const JOBS: &[(&str, &[&str])] = &[
    ("Try it on some art", &["preview", "recolor"]),
    ("Keep a game's palettes in palswap.toml", &["init", "adopt", "build"]),
    ("Find and repair what would not swap", &["check", "tidy", "carry", "colors"]),
    ("Work with one palette texture", &["extract", "learn", "apply", "encode", "convert"]),
    ("Set up", &["godot", "shader", "completions"]),
];

/// With each subcommand's summary and examples, which clap otherwise leaves until that one is run.
pub fn described() -> Command {
    crate::Command::command().mut_subcommands(|own| {
        let mut built = own.clone();
        built.build();
        let [about, examples] = [built.get_about(), built.get_after_help()];
        own.about(about.cloned().unwrap_or_default())
            .after_help(examples.cloned().unwrap_or_default())
    })
}

/// Lists each subcommand with its summary and the first of its examples.
pub fn grouped() -> Command {
    let command = described();
    let styles = command.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let width = command.get_subcommands().map(|own| own.get_name().len()).max().unwrap_or(0);
    let mut list = String::new();
    for (job, names) in JOBS {
        let _ = writeln!(list, "{header}{job}:{header:#}");
        for own in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let about = own.get_about().cloned().unwrap_or_default();
            let examples = own.get_after_help().map(ToString::to_string).unwrap_or_default();
            let example = examples.lines().nth(1).unwrap_or_default().trim();
            let _ = writeln!(list, "  {literal}{:width$}{literal:#}  {about}", own.get_name());
            let _ = writeln!(list, "  {:width$}    {example}", "");
        }
        list.push('\n');
    }
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{{before-help}}\
         {header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    command
        .before_help(list.trim_end().to_owned())
        .after_help("`palswap COMMAND --help` has a command's flags, and more examples.")
        .help_template(template)
}
