// Finds the sentence or two of a message that say why, by their wording. The lists lean towards taking a sentence:
// a reason that is missed is lost, while a weak one still has to be about the very lines at hand.
import { oneLine } from "../../platform/text.ts";

/** Words that join a deed to its cause. */
const BECAUSE =
  /\b(?:because|otherwise|so that|due to|owing to|in order to|the reason|caused by|work(?:s|ed|ing)?[ -]?around|to (?:avoid|prevent)|since (?!v?\d)|weil|damit|sonst|parce qu|afin d|sinon|porque|para (?:evitar|que)|ya que|perch[eé]|omdat)|потому|чтобы|иначе|из-за|так как|因为|由于|否则|为了|避免|导致|ため|ので|때문|위해/i;

const PURPOSE =
  /\b(?:so|as (?:it|they|this|that|the|we|there)|which|thus|hence|therefore|to (?:make|keep|let|allow|ensure|reduce|save|fix|stop|match|help|get|have|be|work|enable|support|simplify|speed|improve|catch|protect)|(?:avoid|prevent|allow|caus|mak|sav|reduc)ing|for (?:consistency|compatibility|safety|speed|performance)|th(?:is|at) (?:also )?(?:avoids|allows|keeps|stops)|instead of|rather than|and not|no longer|not (?:needed|used|supported)|needed|required)\b|^To \w+/i;

const TROUBLE =
  /\b(?:fail\w*|br[oe]a?k(?:e|en|s)?|crash\w*|hang\w*|leak\w*|race|deadlock\w*|overflow\w*|corrupt\w*|wrong\w*|incorrect\w*|regress\w*|bug\w*|slow\w*|flak[ye]\w*|los[te]s?|twice|times? out|timed out|never|cannot|unable|must|requires?|used to|previously|before this|without this|would|could|(?:does|did|do|is|was|can|wo)(?:n't|'t| not))\b/i;

/** What a message says that it did, in the imperative, the present or the past. */
const VERBS = `add adjust allow apply avoid bump call change check clean cleanup configure convert copy correct create
  define delete deprecate disable document drop enable ensure expand export expose extend extract fix format free handle
  implement import improve include initialise initialize inline install introduce keep log make made mark merge migrate
  modify move pass polish prepare print put refactor regenerate release remove rename reorder reorganise reorganize
  replace restore restructure return revert reword rework rewrite rewrote run set show simplify skip sort split stop
  support swap switch sync test tidy tidied tweak unify update upgrade use wire wrap write wrote address`.split(/\s+/);

const LEAD_IN =
  /^(?:[\w./()-]+: )?(?:(?:also|and|then|finally|additionally|first|next|while (?:here|at it)|in addition),? )?(?:(?:in )?this(?: (?:commit|patch|change|pr|pull request))?,? |(?:we|i|it)(?:'ve| have)? )?(?:(?:also|just|simply|only) )?/i;

const STATES = /\b(?:is|are|was|were|has|have|does|can|may|might|must|needs?)\b/;

/** One of those words that is the subject of its sentence: "This check was idle", "Setting it twice will hang". */
const AS_SUBJECT =
  /^(?:[a-z]+|[a-z]+ing(?: (?!that|which|when|if|where|what)\S+){1,6}?) (?:is|are|was|were|has|had|can|could|will|would|might|fails?|failed)\b(?! (?:now|also)\b)/;

/** A deed told in the passive, or as its result. */
const OUTCOME =
  /\bnow \w|\b(?:is|are|was|were|been) (?:also )?(?:added|updated|removed|renamed|moved|changed|replaced|included|adjusted|unchanged)\b|^(?:no (?:functional|behaviou?r\w*|logic|user)|see |part of|related to|thanks|new |tests? |minor |various |misc|all tests|generated with|signed)/i;

/** Lines that name people, tickets and tools. */
const REFERENCE =
  /^\W*(?:[\w-]+[ -](?:by|to|in|on|id|with):|(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|bug|cc|link|see(?: also)?|issue|pr|part of|follow-?up(?: to)?):? +(?:\S*#\d|http|[A-Z]+-\d|[0-9a-f]{7})|cherry picked from|this reverts commit|generated with|\[\d+\]:? http|(?:[A-Z][\w-]+-[\w-]+|Confidence|Blast|Undo|Certainty|Reversibility|Provenance|Follows|Supersedes|Expires|Related|Tested|Author|Date): |commit [0-9a-f]{40}|squashed commit|https?:\S+$)/i;

const LATER = { each: 0.3, most: 2 };
const LEAST_WORDS = 5;
const LONGEST_PAIR = 300;

interface Sentence {
  readonly text: string;
  /** How surely it gives a reason. At 0 it does not. */
  readonly weight: number;
}

export interface Explanation {
  readonly text: string;
  /** It names a cause or a fault, and does not merely describe. */
  readonly isSure: boolean;
}

export function namesCause(text: string): boolean {
  return BECAUSE.test(text);
}

export function explanationIn(prose: string): Explanation | undefined {
  const sentences = sentencesOf(prose);
  // The motive comes first, and the details after it.
  const [best, second] = sentences
    .map((sentence, at) => ({ sentence, worth: sentence.weight - Math.min(at * LATER.each, LATER.most) }))
    .filter(({ sentence }) => sentence.weight > 0)
    .sort((a, b) => b.worth - a.worth)
    .map(({ sentence }) => sentence);
  if (!best) return undefined;
  const leansBack = /^(?:this|that|these|it|they|otherwise|so|but|however|thus)\b/i.test(best.text);
  const partner = (leansBack && sentences[sentences.indexOf(best) - 1]) || second;
  const chosen = sentences.filter((sentence) => sentence === best || sentence === partner);
  const both = chosen.map(({ text }) => (/[.!?。]$/.test(text) ? text : `${text.replace(/:$/, "")}.`)).join(" ");
  return { text: both.length <= LONGEST_PAIR ? both : best.text, isSure: best.weight >= 2 };
}

function sentencesOf(prose: string): Sentence[] {
  const lines = prose
    .replace(/^ *```[\s\S]*?^ *```|<!--[\s\S]*?-->/gm, "")
    .split("\n")
    .map((line) => (REFERENCE.test(line) || /^\s*(?:#+ |[>$|]|[-*] \[[ x]\]|-{3})/.test(line) ? "" : line));
  return lines
    .join("\n")
    .split(/\n\s*\n|\n(?=\s*(?:[-*•+]|\d+[.)]) )/)
    .flatMap((block) => {
      const [, bullet = "", item = ""] = block.match(/^\s*((?:[-*•+]|\d+[.)]) )?([\s\S]*)/) ?? [];
      // An indented block is code or output.
      if (!bullet && /^\n*(?: {4}|\t)/.test(block) && !/^ {4}\w[^\n]*\w\.$/m.test(block)) return [];
      const isListed = bullet !== "" && !/[.\n]/.test(item.trim().replace(/\w\.\w/g, ""));
      // A squash lists its commits' subjects so, and a subject says what was done whatever its words.
      if (isListed && (/^\n*\* /.test(block) || /\(#\d+\)\s*$/.test(item)) && !BECAUSE.test(item)) return [];
      const texts = oneLine(item).split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs|cf)\.|\.\.) (?=[^a-z])|(?<=。)/);
      return texts.filter(Boolean).map((text) => ({ text, weight: weigh(text, isListed) }));
    });
}

function weigh(text: string, isListed: boolean): number {
  const words = text.match(/(?<!\S)[A-Za-z\u00C0-\u052F']+(?=[.,;:!?]?(?: |$))|[\u3040-\u9FFF\uAC00-\uD7AF]{2}/g);
  if (!words || words.length < 3) return 0;
  if (BECAUSE.test(text)) return 3 + Number(TROUBLE.test(text));
  const hasPurpose = PURPOSE.test(text);
  if (isListed) return hasPurpose || (!isDeed(text) && STATES.test(text)) ? 1 : 0;
  if (/^This (?:also )?fixes /.test(text) && TROUBLE.test(text)) return 2;
  if (isDeed(text)) return hasPurpose ? 1.5 + Number(TROUBLE.test(text)) : 0;
  if (TROUBLE.test(text)) return 2 + Number(hasPurpose);
  if (hasPurpose || text.includes(", but ")) return 1.5;
  // What is left describes how things were. In another language it cannot be told from a deed.
  return words.length >= LEAST_WORDS && !OUTCOME.test(text) && isEnglish(text) ? 1 : 0;
}

function isDeed(text: string): boolean {
  const rest = text.replace(LEAD_IN, "").toLowerCase();
  const [word = ""] = rest.match(/^[a-z]+/) ?? [];
  const stems = [
    word,
    word.replace(/ie[sd]$/, "y"),
    word.replace(/[sd]$/, ""),
    word.replace(/(?:e[sd]|ing)$/, ""),
    word.replace(/(.)\1(?:ed|ing)$/, "$1"),
  ];
  return stems.some((stem) => VERBS.includes(stem)) && !AS_SUBJECT.test(rest);
}

function isEnglish(text: string): boolean {
  return /\b(?:the|is|are|was|were|to|of|and|it|this|that|for|with|on|when|not|has|have|at|by|from)\b/i.test(text);
}
