// Each script, in its real shell. A shell that is not installed is skipped.
import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { launchCommand } from "../../src/setup/launch.ts";
import { LAUNCHER } from "../support/sandbox.ts";
import { solo } from "../support/scratch.ts";

/** Scripts that print what the shell offers for each of their arguments, and `==` after it. */
const DRIVERS = {
  bash: `eval "$(logbook completion bash)"
    for line; do
      read -ra COMP_WORDS <<<"\${line//=/ = }."
      COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      COMP_WORDS[COMP_CWORD]=\${COMP_WORDS[COMP_CWORD]%.}
      _logbook; printf '%s\\n' "\${COMPREPLY[@]}" ==
    done`,
  fish: `logbook completion fish | source
    for line in $argv; complete -C "$line" | string replace -r '^--.*=' ''; echo ==; end`,
  // zsh completes only in its line editor, so one runs on a pseudo-terminal and inserts every match.
  zsh: `zmodload zsh/zpty
    zpty editor zsh -f -i
    zpty -w editor 'PS1=; autoload -U compinit; compinit -u -D; eval "$(logbook completion zsh)"'
    zpty -w editor 'every() { _main_complete; compstate[insert]=all }; zle -C every complete-word every; bindkey ^I every'
    zpty -w editor 'tell() { print -r -- $BUFFER >>$HOME/told; BUFFER= }; zle -N tell; bindkey ^T tell; echo RE""ADY'
    zpty -r editor said '*READY*'
    for line; do zpty -w -n editor "$line"$'\\t\\C-t'; done
    zpty -w editor 'echo DO""NE'
    zpty -r editor said '*DONE*'
    for line; do read -r told; print -l -- \${=told#\${line%\${line##*[ =]}}} '=='; done <$HOME/told`,
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  test.skipIf(spawnSync(shell, ["-c", "true"]).status !== 0)(`${shell} completes commands, flags and names`, () => {
    const ana = solo();
    const id = ana.note("It's $(touch pwned): a note").slice(12);
    ana.ok("task", "add", "Retry chunks");
    const tools = ana.sandbox.folder("tools");
    tools.write({ logbook: `#!/bin/sh\nexec ${launchCommand(LAUNCHER)} "$@"\n`, driver }, 0o755);
    const expected = {
      "logbook pub": ["publish"],
      "logbook post-": [],
      "logbook key ": ["adopt", "enroll"],
      "logbook -C ../ana task unbl": ["unblock"],
      "logbook task add --body-": ["--body-file"],
      "logbook note --kind ": ["change", "decision", "finding", "rule"],
      "logbook list --scope=pr": ["private"],
      "logbook why people/a": ["people/ana.txt"],
      "logbook note --summary peo": [],
      "logbook task done re": ["retry-chunks"],
      "logbook -C ../remote.git task done re": [],
      "logbook show ": [id],
      "logbook config set attr": ["attribution"],
      "logbook config set transport ": ["branches", "refs"],
    };
    const env = { PATH: tools.dir + delimiter + ana.sandbox.env.PATH };
    const { stdout, stderr } = ana.exec(shell, [tools.path("driver"), ...Object.keys(expected)], { env });
    expect(stderr).toBe("");
    const offers = stdout.split("==\n").map((block) => block.match(/^[^\t\n]+/gm) ?? []);
    const lines = Object.keys(expected);
    // With no match, zsh leaves the word as it was typed.
    const offered = lines.map((line, at) => [line, offers[at].filter((word) => !line.endsWith(` ${word}`)).sort()]);
    expect(Object.fromEntries(offered)).toEqual(expected);
    expect(ana.git("status", "--porcelain")).toBe("");
  });
}

test("the shell is the user's own unless one is named", () => {
  const ana = solo();
  expect(ana.run(["completion"], { env: { SHELL: "/bin/zsh" } }).stdout).toMatch(/^#compdef logbook/);
  expect(ana.error(["completion", "tcsh"])).toMatchObject({ status: 2, message: "There is no completion for tcsh." });
});
