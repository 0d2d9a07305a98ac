//! The user's options for sbatch, parsed as its `getopt` does: `--time=5`, `--time 5`, `--tim=5`,
//! `-t5` or `-Ht 5`.

use crate::failure::Failure;

const SHORT_NAMES: [(char, &str); 19] = [
    ('a', "array"),
    ('B', "extra-node-info"),
    ('c', "cpus-per-task"),
    ('D', "chdir"),
    ('d', "dependency"),
    ('F', "nodefile"),
    ('G', "gpus"),
    ('H', "hold"),
    ('h', "help"),
    ('k', "no-kill"),
    ('N', "nodes"),
    ('n', "ntasks"),
    ('O', "overcommit"),
    ('Q', "quiet"),
    ('s', "oversubscribe"),
    ('V', "version"),
    ('v', "verbose"),
    ('W', "wait"),
    ('w', "nodelist"),
];
/// These never take the next word as their value.
const FLAGS: &str = "contiguous exclusive get-user-env help hold ignore-pbs nice no-kill no-requeue overcommit \
    oversubscribe parsable propagate quiet reboot requeue spread-job test-only usage use-min-nodes verbose version wait";
const CLASHES: [(&str, &str); 6] = [
    (
        "array",
        "this command chooses the array; see --shards and --max-running",
    ),
    ("chdir", "the jobs run in --dir"),
    ("wrap", "it would replace the count's script"),
    ("quiet", "the merge needs the array's id, which it hides"),
    (
        "wait",
        "the merge must be submitted while the array is queued",
    ),
    (
        "test-only help usage version",
        "it submits nothing; see --dry-run",
    ),
];
/// What the merge, which takes one core for a moment, is not to ask for or to wait for.
const ONLY_FOR_TASKS: &str = "cores-per-socket cpus-per-gpu cpus-per-task dependency exclusive extra-node-info gpu-bind \
    gpu-freq gpus gpus-per-node gpus-per-socket gpus-per-task gres gres-flags mem mem-per-gpu mincpus nodefile nodelist \
    nodes ntasks ntasks-per-core ntasks-per-gpu ntasks-per-node ntasks-per-socket sockets-per-node tres-per-task";

/// Each option's long name, which may be cut short, with its words.
pub struct Options(Vec<(String, Vec<String>)>);

impl Options {
    /// Refuses those that would leave the count without its script, its array or its merge.
    pub fn parse(words: &[String]) -> Result<Self, Failure> {
        let mut options = Vec::new();
        let mut words = words.iter().cloned().peekable();
        while let Some(mut word) = words.next() {
            while !word.is_empty() {
                let (name, option, rest) = first_option(&word)?;
                if let Some((_, cause)) = CLASHES.iter().find(|(names, _)| is_among(&name, names)) {
                    return Err(Failure::usage(format!(
                        "sbatch's {option} can't be used here: {cause}"
                    )));
                }
                let lacks_value = if option.starts_with("--") {
                    !option.contains('=')
                } else {
                    option.len() == 2
                };
                // A site's own flag is unknown here, and mustn't hide the option after it.
                let value = words.next_if(|next| {
                    lacks_value && !is_among(&name, FLAGS) && !next.starts_with('-')
                });
                options.push((name, [option].into_iter().chain(value).collect()));
                word = rest;
            }
        }
        Ok(Self(options))
    }

    pub fn for_tasks(&self) -> Vec<String> {
        self.0.iter().flat_map(|(_, words)| words.clone()).collect()
    }

    pub fn for_merge(&self) -> Vec<String> {
        self.0
            .iter()
            .filter(|(name, _)| !is_among(name, ONLY_FOR_TASKS))
            .flat_map(|(_, words)| words.clone())
            .collect()
    }
}

/// The name and the text of a word's first option, and the other short ones that follow it.
fn first_option(word: &str) -> Result<(String, String, String), Failure> {
    let no_option = || {
        Failure::usage(format!(
            "{word:?} is no option, so sbatch would take it for the script"
        ))
    };
    let mut letters = word
        .strip_prefix('-')
        .filter(|rest| *rest != "-")
        .ok_or_else(no_option)?
        .chars();
    let letter = letters.next().ok_or_else(no_option)?;
    let rest = letters.as_str();
    if letter == '-' {
        return Ok((
            rest.split('=').next().unwrap_or_default().into(),
            word.into(),
            String::new(),
        ));
    }
    let name = SHORT_NAMES
        .iter()
        .find(|&&(short, _)| short == letter)
        .map_or(word, |&(_, name)| name);
    if is_among(name, FLAGS) && !rest.is_empty() && letter != 'k' {
        return Ok((name.into(), format!("-{letter}"), format!("-{rest}")));
    }
    Ok((name.into(), word.into(), String::new()))
}

/// A name may be cut short.
fn is_among(name: &str, names: &str) -> bool {
    names
        .split_whitespace()
        .any(|whole| whole.starts_with(name))
}
