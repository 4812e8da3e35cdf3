// It works both when it is evaluated and as a file named _logbook on $fpath.
import { shellWord } from "../../platform/text.ts";
import { anyCommand, valueArms } from "./case-arms.ts";
import { type Outline, offerText } from "./outline.ts";

function commandArm({ path, commands, flags, offer }: Outline): string {
  const verbs = commands.map(({ name, summary }) => shellWord(`${name}:${summary}`));
  const names = flags.flatMap((flag) => flag.names.map((name) => shellWord(`${name}:${flag.description}`)));
  return `    ${shellWord(path)})
      offer=${verbs.length > 0 ? `@commands verbs=(${verbs.join(" ")})` : shellWord(offerText(offer))}
      flags=(${names.join(" ")}) ;;`;
}

export function zshCompletion(outlines: readonly Outline[]): string {
  return `#compdef logbook
# Tab completion for logbook. In ~/.zshrc, after compinit: eval "$(logbook completion zsh)"
_logbook() {
  local at=logbook folder=. offer= previous=\${words[CURRENT-1]} i
  local -a verbs flags names
  for ((i = 2; i < CURRENT; i++)); do
    [[ \${words[i-1]} == -C ]] && { folder=\${\${(Q)words[i]}/#\\~/$HOME}; continue; }
    case "$at \${words[i]}" in ${anyCommand(outlines)}) at="$at \${words[i]}" ;; esac
  done
  case "$at" in
${outlines.map(commandArm).join("\n")}
  esac
  if compset -P 1 '--*='; then previous=\${IPREFIX%=}
  elif [[ $PREFIX == -* ]]; then offer=@flags
  fi
  case "$at $previous" in
${valueArms(outlines)}
  esac
  case $offer in
    @commands) _describe command verbs ;;
    @flags) _describe flag flags ;;
    @files) _files ;;
    @folders) _files -/ ;;
    @*) names=(\${(f)"$(logbook -C "$folder" completion-names -- \${offer#@} "$previous" 2>/dev/null)"})
      _describe -V \${offer#@} names ;;
    *) compadd -- \${=offer} ;;
  esac
}
if [[ \${funcstack[1]} == _logbook ]]; then _logbook "$@"; else compdef _logbook logbook; fi`;
}
