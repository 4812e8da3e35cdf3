// It keeps to bash 3.2, which macOS ships, and needs no bash-completion package.
import { shellWord } from "../../platform/text.ts";
import { anyCommand, valueArms } from "./case-arms.ts";
import { type Outline, offerText } from "./outline.ts";

function commandArm({ path, commands, flags, offer }: Outline): string {
  const next = commands.length > 0 ? commands.map(({ name }) => name) : offer;
  const names = flags.flatMap((flag) => flag.names).join(" ");
  return `    ${shellWord(path)}) offer=${shellWord(offerText(next))} flags=${shellWord(names)} ;;`;
}

export function bashCompletion(outlines: readonly Outline[]): string {
  return `# Tab completion for logbook. In ~/.bashrc: eval "$(logbook completion bash)"
_logbook() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  local at=logbook folder=. offer= flags= word i
  for ((i = 1; i < COMP_CWORD; i++)); do
    word=\${COMP_WORDS[i]}
    [[ \${COMP_WORDS[i-1]} == -C ]] && { folder=\${word/#\\~/$HOME}; continue; }
    case "$at $word" in ${anyCommand(outlines)}) at="$at $word" ;; esac
  done
  # bash splits --kind=change into three words.
  if [[ $current == = ]]; then current=
  elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}
  fi
  case "$at" in
${outlines.map(commandArm).join("\n")}
  esac
  [[ $current == -* ]] && offer=$flags
  case "$at $previous" in
${valueArms(outlines)}
  esac
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    case $offer in
      @files) compgen -f -- "$current" ;;
      @folders) compgen -d -- "$current" ;;
      # compgen -W would expand these names, which others may have written.
      @*) logbook -C "$folder" completion-names -- "\${offer#@}" "$previous" 2>/dev/null |
        while IFS=: read -r word _; do [[ $word == "$current"* ]] && printf '%s\\n' "$word"; done ;;
      *) compgen -W "$offer" -- "$current" ;;
    esac
  )
  [[ $offer == @f* ]] && compopt -o filenames 2>/dev/null
  return 0
}
complete -F _logbook logbook`;
}
