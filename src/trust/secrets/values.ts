// Tells a credential from the things that stand where one could: variables, placeholders, code and prose.

const PLACEHOLDER = new RegExp(
  `^(?:${[
    String.raw`\$[A-Z_][A-Z\d_]*|\$[a-z_]+|\$\d|\$[({].*|%\w+%|%[sv]|\{\{.*|\{\w*\}|<[\w -]*>?`,
    String.raw`\[REDACTED:[a-z-]+\]|[*x.…_-]+|[|>][+-]?|\d{4}-\d\d-\d\d(?:T[\d:.Z+-]*)?`,
    String.raw`(?:process\.env|os\.environ|env|secrets|self|this|config|cfg|settings|opts|options|args)[.[][\w.[\]'"]+`,
    String.raw`[A-Za-z_][A-Za-z_.]*\((?:["'].*|[\w., ]*\)?)`,
  ].join("|")})$`,
);

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|string|str|required|optional|redacted|empty|unset|missing|invalid|expired)$/i;

export function isPlaceholder(value: string): boolean {
  return value.trim() === "" || PLACEHOLDER.test(value) || KEYWORD.test(value);
}

/** Unlike a word, a number, an identifier or a path: letters mixed with digits or symbols, or in random case. */
export function looksRandom(value: string, shortest: number): boolean {
  if (value.length < shortest || isPlaceholder(value) || /^(?:~|\.{0,2})\/[\w./-]*[a-z]$/.test(value)) return false;
  const caseChanges = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  const isMixed = /[A-Za-z]/.test(value) && /\d|[!@#$%^&*+]./.test(value);
  return isMixed || (value.length >= 16 && caseChanges >= value.length / 5);
}

/** A quoted value (less its quotes, which may be escaped) or a bare one. */
export const VALUE = String.raw`(?<quote>\\?["'\x60])?(?<secret>(?<=["'\x60])(?:(?!\k<quote>)(?:\\.|[^\n\\])){1,2000}|(?<!["'\x60])[^\s"'\x60]{0,2000}[^\s"'\x60,;.)}\\])`;
