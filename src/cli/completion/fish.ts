import type { Flag, Offer, Outline } from "./outline.ts";

function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

function offering(offer: Offer): string {
  if (offer === "files") return "-F";
  if (offer === "folders") return "-f -a '(__fish_complete_directories)'";
  if (typeof offer === "string") return `-f -k -a '(__logbook_names ${offer})'`;
  return offer.length > 0 ? `-f -a ${quoted(offer.join(" "))}` : "-f";
}

function flagRule({ names, description, offer }: Flag): string {
  const spellings = names.map((name) => name.replace(/^--?/, (dashes) => (dashes === "--" ? "-l " : "-s ")));
  return [...spellings, ...(offer ? ["-r", offering(offer)] : []), "-d", quoted(description)].join(" ");
}

function rulesOf({ path, commands, flags, offer }: Outline): string[] {
  const verbs = commands.map(({ name, summary }) => `-f -a ${name} -d ${quoted(summary)}`);
  return [offering(offer), ...verbs, ...flags.map(flagRule)].map(
    (rule) => `complete -c logbook -n '__logbook_at ${path}' ${rule}`,
  );
}

export function fishCompletion(outlines: readonly Outline[]): string {
  return `# Tab completion for logbook: logbook completion fish > ~/.config/fish/completions/logbook.fish
function __logbook_at
  set -l at logbook
  set -l previous
  for word in (commandline -opc)[2..-1]
    if test "$previous" != -C; and contains -- "$at $word" ${outlines.map(({ path }) => quoted(path)).join(" ")}
      set at "$at $word"
    end
    set previous $word
  end
  test "$at" = "$argv"
end

function __logbook_names
  set -l words (commandline -opc)
  set -l folder .
  if set -l at (contains -i -- -C $words)
    set folder (string replace -r '^~' -- $HOME $words[(math $at + 1)])
  end
  logbook -C "$folder" completion-names -- $argv $words[-1] 2>/dev/null | string replace : \\t
end

complete -c logbook -e
${outlines.flatMap(rulesOf).join("\n")}`;
}
