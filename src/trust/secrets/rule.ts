/** A stretch of text that must not leave. */
export interface Secret {
  readonly start: number;
  readonly end: number;
  readonly kind: string;
}

/**
 * Finds one kind of secret. Every pattern must take linear time: it starts at a literal or at the
 * start of a word, and any repetition that can fail is bounded.
 */
export interface Rule {
  readonly kind: string;
  /** With the flags `dg`. The secret is the group named `secret`, or else the whole match. */
  readonly pattern: RegExp;
  readonly accepts?: (secret: string, groups: Readonly<Record<string, string | undefined>>) => boolean;
}

type Cue = (text: string) => boolean;

export interface RuleList {
  /** True of every text that one of the rules matches. Compiling all the patterns takes a sixth of Node's start. */
  readonly cue: Cue;
  readonly rules: readonly Rule[];
}

/** In any letter case. */
export function anyOf(...stretches: readonly string[]): Cue {
  return (text) => {
    const small = text.toLowerCase();
    return stretches.some((stretch) => small.includes(stretch));
  };
}

export function withCue(cue: Cue, rules: readonly Rule[]): RuleList {
  return { cue, rules };
}

export function applyRule(rule: Rule, text: string): Secret[] {
  return [...text.matchAll(rule.pattern)].flatMap((match) => {
    const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length];
    const isSecret = end > start && (rule.accepts?.(text.slice(start, end), match.groups ?? {}) ?? true);
    return isSecret ? [{ start, end, kind: rule.kind }] : [];
  });
}

export function mask(kind: string): string {
  return `[REDACTED:${kind}]`;
}

export const MASK = /\[REDACTED:[a-z-]{1,30}\]/g;
