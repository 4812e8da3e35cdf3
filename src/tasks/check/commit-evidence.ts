// Which commits say that a piece of work is done, and how surely.
import type { RecentCommit } from "../../git/history/recent-commits.ts";
import { termsOf } from "../../index/terms.ts";
import { MINUTE } from "../../platform/clock.ts";
import { sum } from "../../platform/lists.ts";
import { slugLikeIn } from "../model/slugs.ts";
import { namesClosedBy } from "./closings.ts";

const CONFIDENCES = ["high", "medium", "low"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export interface Sign {
  readonly commit: RecentCommit;
  readonly confidence: Confidence;
  readonly reason: string;
  /** The commit says outright whether it is done, so its words add nothing. */
  readonly isFinal?: boolean;
}

export function surestFirst(a: { confidence: Confidence }, b: { confidence: Confidence }): number {
  return CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence);
}

export interface Sought {
  readonly text: string;
  readonly slug?: string;
  readonly created: number;
}

/** Nearly every title and subject has one, so they prove little. */
const VERBS = "add fix update make use remove implement support improve change feat chore handle allow should need";

/** How a subject may open, and the most that its commit then proves. It is no doubt if the task opens so too. */
const OPENINGS: readonly (readonly [words: string, most: Confidence, doubt: string])[] = [
  ["wip|draft|start|begin|prepare|try|todo|partial|fixup!|squash!", "low", "reads as unfinished"],
  ["remove|delete|drop|disable", "low", "takes something away"],
  ["(?:(?:add|write) (?:an? )?)?(?:tests?|docs?)|document", "medium", "may only test or describe it"],
];
const DOUBTS = OPENINGS.map(([words, most, doubt]) => ({
  pattern: new RegExp(String.raw`^(?:\w+(?:\(.*?\))?!?: )?\[?(?:${words})(?![a-z])`, "i"),
  most,
  doubt,
}));
const DENIES = /(?:\bnot|n't|\bpart(?:ial)?ly) +(?:yet +|fully +)?\w+:? +(?:task +)?(?:\[\[|`)?$/i;
const BODY_READ = 2000;
const LEAST_SHARE = 0.45;

export interface Evidence {
  /** What the commits have that may be a slug. */
  readonly names: readonly string[];
  /** Whether the commits have enough of a text's distinct terms. Most of a large backlog has too few. */
  mayShow(terms: readonly string[]): boolean;
  /** For one task or line, the surest first. */
  signsFor(sought: Sought): Sign[];
}

export function evidenceIn(all: readonly RecentCommit[]): Evidence {
  const reverted = new Set(all.map(({ subject }) => subject.match(/^Revert "(.*)"$/)?.[1]));
  const commits = all.filter(({ subject }) => !reverted.has(subject) && !subject.startsWith('Revert "'));
  const verbs = new Set(termsOf(VERBS).sequence);
  /** For each term or slug, the commits that have it, and how much it counts there. */
  const postings = new Map<string, Map<RecentCommit, number>>();
  const post = (term: string, commit: RecentCommit, share: number): void =>
    void postings.set(term, (postings.get(term) ?? new Map()).set(commit, share));
  for (const commit of commits) {
    const body = commit.body.slice(0, BODY_READ);
    for (const term of termsOf(body).sequence) post(term, commit, 0.6);
    for (const term of termsOf(commit.subject).sequence) post(term, commit, 1);
    for (const token of slugLikeIn(`${commit.subject}\n${body}`)) post(`[[${token}]]`, commit, 1);
  }
  const mayShow = (terms: readonly string[]): boolean => {
    let balance = 0;
    for (const term of terms) balance += (postings.has(term) ? 1 : 0) - (verbs.has(term) ? 0 : LEAST_SHARE);
    return balance > -1e-9;
  };
  const signsFor = ({ text, slug, created }: Sought): Sign[] => {
    const terms = [...new Set(termsOf(text).sequence)];
    const weightOf = (term: string): number => (verbs.has(term) ? 0.25 : 1);
    const scores = new Map<RecentCommit, { share: number; telling: number }>();
    for (const term of terms) {
      for (const [commit, share] of postings.get(term) ?? []) {
        const score = scores.get(commit) ?? { share: 0, telling: 0 };
        scores.set(commit, {
          share: score.share + share * weightOf(term),
          telling: score.telling + Number(!verbs.has(term)),
        });
      }
    }
    const whole = sum(terms.map(weightOf));
    const worded = [...scores].flatMap(([commit, { share, telling }]) => byWords(commit, share / whole, telling));
    const named = slug
      ? [...(postings.get(`[[${slug}]]`)?.keys() ?? [])].flatMap((commit) => bySlug(commit, slug))
      : [];
    const isUnsettled = ({ commit }: Sign): boolean => !named.some((sign) => sign.commit === commit && sign.isFinal);
    const signs = [...named, ...worded.filter(isUnsettled)].flatMap((sign) => withDoubts(sign, text, created));
    return signs.sort(surestFirst);
  };
  const names = [...postings.keys()].flatMap((term) => term.match(/^\[\[(.*)\]\]$/)?.[1] ?? []);
  return { names, mayShow, signsFor };
}

function byWords(commit: RecentCommit, share: number, telling: number): Sign[] {
  const confidence = share >= 0.85 && telling > 1 ? "high" : share >= 0.6 && telling > 1 ? "medium" : "low";
  const isEnough = telling > 1 ? share >= LEAST_SHARE : share > 0.99;
  return isEnough ? [{ commit, confidence, reason: `has ${Math.round(share * 100)}% of its words` }] : [];
}

/** A slug of one word is also just a word, unless it is marked as a slug. */
function mentionOf(message: string, slug: string): "denies" | "closes" | "names" | undefined {
  const leads = message.split(slug).slice(0, -1);
  if (namesClosedBy(message).includes(slug)) return "closes";
  const isMarked = slug.includes("-") || leads.some((lead) => lead.endsWith("[["));
  if (!isMarked) return undefined;
  return leads.some((lead) => DENIES.test(lead.slice(-40))) ? "denies" : "names";
}

function bySlug(commit: RecentCommit, slug: string): Sign[] {
  const mention = mentionOf(`${commit.subject}\n${commit.body}`, slug);
  if (mention === "denies") return [{ commit, confidence: "low", reason: "names it as not done", isFinal: true }];
  if (mention === "closes") return [{ commit, confidence: "high", reason: "says that it closes it", isFinal: true }];
  return mention ? [{ commit, confidence: "medium", reason: "names it" }] : [];
}

function withDoubts(sign: Sign, text: string, created: number): Sign[] {
  const { commit, confidence, reason } = sign;
  const opening = DOUBTS.find(({ pattern }) => !sign.isFinal && pattern.test(commit.subject) && !pattern.test(text));
  if (opening && CONFIDENCES.indexOf(opening.most) > CONFIDENCES.indexOf(confidence))
    return [{ commit, confidence: opening.most, reason: `${reason}, but ${opening.doubt}` }];
  if (commit.authored >= created - MINUTE) return [sign];
  const lower = CONFIDENCES[CONFIDENCES.indexOf(confidence) + 1];
  return lower ? [{ commit, confidence: lower, reason: `${reason}, but is older than it` }] : [];
}
