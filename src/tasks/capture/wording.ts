// What the words of a plan's headings and list items tell about their part in it.

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

const QUALIFIER = anyOf(`key main known potential possible open remaining important additional other technical critical
  relevant high-level overall expected estimated executive design architecture architectural implementation related
  security performance final research success acceptance rollback risk problem impact user future external the`);

const ASIDE = anyOf(`context background overview summary tl;?dr goals? non-?goals? objectives? purpose motivation
  rationale problems? issues? statement root_causes? causes? diagnosis analysis assessment findings? investigation risks?
  mitigations? concerns? caveats? gotchas? pitfalls? trade-?offs? alternatives? options? assumptions? constraints?
  requirements? prerequisites? dependencies decisions? questions? unknowns? considerations? edge_cases? notes? scope
  references? resources? appendix criteria metrics outcomes? results? benefits? impact effort estimates? timeline
  rollback rollback_plan rollback_strategy limitations? follow-?ups? architecture tech_stack behaviou?r
  definition_of_done done_when status deferred file_structure stor(?:y|ies) defaults`);

const ASIDE_OPENING = anyOf(String.raw`why current existing out_of_scope not_in non-?goals future alternatives
  (?:(?:key|critical|relevant|affected|modified|new|changed)_)?files summary_of reuse notes_(?:on|for)
  what(?:['’]s|['’]re|_\w+['’]?\w*){0,3}_(?:not|won['’]t|stays?|exists?|found|know|already) how_it_works no_changes?`);

const CHECKS = anyOf(`verification verify validation tests? testing qa how_to_(?:test|verify)
  (?:test|testing|verification|validation)_(?:plan|strategy|steps|checklist|cases|scenarios)`);

/** Headings over steps, from the surest. A plan that has two of them tells the same work twice. */
const HOLDERS = [
  String.raw`(?!next)(?:[\w-]+ ){0,2}(?:steps|step-by-step|tasks|to-?dos?|checklist|action items|work items|task (?:list|breakdown))`,
  String.raw`(?:[\w/-]+ ){0,3}(?:changes|implementation|plan|phases|milestones|work|edits|fixes)(?: details| by \w+| required| needed| to make)?`,
  String.raw`(?:[\w-]+ ){0,2}(?:approach|solution|fix|change|strategy|design|proposal|order|sequence|next steps|what to do)`,
].map((pattern) => new RegExp(`^${pattern}$`));

const VERB = anyOf(`add adjust allow apply audit avoid back backfill build bump cache call change check clean clear
  collect commit compute configure confirm connect consolidate convert copy cover create debounce define delete deploy
  deprecate detect disable display document drop edit emit enable enforce ensure expand export expose extend extract
  fetch filter find fix gate generate guard handle harden hide hook implement import improve include initiali[sz]e inject
  insert install integrate introduce investigate keep limit load log make map mark measure merge migrate modify move
  normali[sz]e open optimi[sz]e parse pass persist pin port prepare prevent publish raise read rebuild record reduce
  refactor regenerate register reject release remove rename render reorder replace reproduce reset resolve restore retry
  return reuse revert review rework rewrite roll route run save scaffold seed send set setup ship show simplify skip sort
  split start stop store support surface swap switch sync teach test thread tighten track treat trim try turn unify update
  upgrade use validate verify wire wrap write`);

const PATTERNS = {
  aside: new RegExp(`^(?:(?:${QUALIFIER} ){0,2}${ASIDE}(?: ${ASIDE})?$|${ASIDE_OPENING}\\b)`),
  remark: new RegExp(`^(?:${QUALIFIER} )?(?:${ASIDE}|why|out of scope|files?)$`),
  checks: new RegExp(`^(?:(?:manual|automated|end-to-end|final) )?${CHECKS}$`),
  action: new RegExp(`^(?:(?:then|also|first|finally|next),? |in \\S+,? )?(?:re-?)?${VERB}(?: |$)`, "i"),
  asideLead:
    /\b(?:risks?|questions?|assumptions?|caveats?|concerns?|problems?|issues|alternatives?|options|reasons|findings|found|currently|today|scope|files|constraints?)\b/i,
};

/** `Risks & mitigations (brief)` is `risks`. */
function subjectOf(title: string): string {
  const [subject = ""] = title.toLowerCase().split(/ ?[(:,&?]| (?:[/+—–-]|and) /);
  return subject.trim();
}

/** Context, risks, files and the like: never work to do. */
export function isAside(title: string): boolean {
  return PATTERNS.aside.test(subjectOf(title));
}

/** `Risk: the cache may be cold`, as an item among steps. */
export function isRemark(title: string): boolean {
  return title.includes(":") && PATTERNS.remark.test(title.slice(0, title.indexOf(":")).toLowerCase());
}

/** How the whole will be verified. That is a step only where it stands among steps. */
export function isChecks(title: string): boolean {
  return PATTERNS.checks.test(subjectOf(title));
}

/** 0 for the surest heading over steps; undefined for any other. */
export function holderRank(title: string): number | undefined {
  const subject = subjectOf(title);
  const rank = HOLDERS.findIndex((pattern) => pattern.test(subject));
  return rank === -1 || isChecks(title) || (subject.includes(" ") && isAction(subject)) ? undefined : rank;
}

export function isAction(title: string): boolean {
  return PATTERNS.action.test(title);
}

/** Whether a line that ends in a colon, such as `Two risks remain:`, opens a list of something other than steps. */
export function leadsAside(line: string): boolean {
  if (isAside(line) || isChecks(line)) return true;
  const lastSentence = line.split(". ").at(-1) ?? "";
  return PATTERNS.asideLead.test(lastSentence) && !/\b(?:steps|plan|changes|tasks|will|I['’]ll)\b/i.test(lastSentence);
}
