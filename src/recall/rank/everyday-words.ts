// Words that say nothing about which code is meant. The notes cannot tell them apart: "again" is as rare there as
// "backfill", and among a handful of notes every word is rare.
import { termsOf } from "../../index/terms.ts";

/** What people say to an agent about any work. Nouns that could be a project's own subject are left out. */
const TALK = `above actual add ahead almost alright already always amend another answer anything anyway apply approach approve
  ask assume attempt awesome back bad begin behavior behaviour below best better big bit both branch break brief broke
  broken bug build bump bye call care carry case catch change check cheers choose clean cleanup clear code codebase come
  comment commit compile complete confirm conflict continue cool correct couldn create current debug delete describe
  detail didn diff different discard doc document documentation doesn done double down draft each earlier easy edge edit
  either else end enough error even ever every everything exactly example excellent explain fail failure far feature few
  file final find fine finish first fix follow forget format found function get git give go going gone good got great guess
  handle happen hard harder haven hello help hey hi hmm hold idea implement improve instead isn issue item keep know last
  later latest leave left less like line lint linter list little long look lot love made main make many master matter maybe
  mean meant merge mind minute miss mistake modify moment more morning most move much must name need never new next nice
  nope nothing off ok okay old once one only open option other out output over pass pause perfect pick plan pr previous
  problem proceed progress proper pull push put question quick quite read ready really rebase recap recommend redo refactor
  remain remove rename repeat rerun resolve rest restart result resume revert review rewrite right run said same say second
  see seem ship short shorter shouldn show simple simpler simplest simplify simply skip small something soon sorry sound
  split squash start stash status step still stop stuff suggest suite summarise summarize summary support sure take tell
  test thank thing think third though thought three through tidy time today tomorrow tonight touch try two typo understand
  undo until unused up update use variable verify version wait walk want warning wasn way well went whatever whole without
  won work wouldn write wrong yeah yep yes yesterday yet again`;

/** File names that are everyday words in any project, and so say nothing when they stand alone. */
export const IN_ANY_PROJECT = `api app base build changelog cli client common config conftest constants context core data default docs error errors
  helper helpers index init layout lib license list log main makefile mod model models package page path readme route routes
  run schema script server service settings setup source spec style styles test tests tool tools type types update user
  util utils version view views`;

/** Function words: the English ones that `query` can search for, and the commonest of other languages. */
const GRAMMAR = `across against along although among around between due during etc however may might onto per rather since
  therefore unless upon via whether within
  le la les un une des du de et est que qui pas pour dans sur ce il je ne en el los las una del es por para con se
  lo como os um uma nao em der die das ein eine und ist nicht mit von zu den dem ich bitte warum pourquoi che di non`;

/** Apart, because splitting them takes patterns that an ASCII prompt never has to compile. */
const OTHER_GRAMMAR = `
  и в во не на с со что как это этот по к у о из за для от до но а же ли бы то так мы вы я он она они при или если почему
  пожалуйста спасибо да нет есть`;

/** With no spaces to part them from a subject, Chinese function words would make false pairs with its characters. */
const CHINESE_GRAMMAR =
  /为什么|怎么样?|什么|如何|这个|那个|这里|一个|一下|我们|你们|可以|能不能|是不是|有没有|没有|因为|所以|但是|如果|关于|帮我|帮忙|看看|谢谢|[的了是吗呢吧啊请把被和与在]/g;

/** As in TALK. */
const CHINESE_TALK =
  "处理 问题 修改 修复 添加 增加 删除 更新 检查 查看 解释 说明 实现 代码 文件 功能 测试 错误 不对 需要 应该 现在 继续 改成 一些 相关";

export function withoutChineseGrammar(text: string): string {
  return text.replace(CHINESE_GRAMMAR, " ");
}

/** Japanese writes its endings and particles in hiragana, and its subjects in other scripts. */
const HAS_HIRAGANA = /[\u3040-\u309F]/;

/** Stemming a whole list takes milliseconds. A stem keeps its word's first two letters, so only such words are tried. */
function stemsAmong(list: string): (term: string) => boolean {
  const words = list.split(/\s+/);
  const byStart = new Map<string, string[]>();
  return (term) => {
    const start = term.slice(0, 2);
    const stems = byStart.get(start) ?? termsOf(words.filter((word) => word.startsWith(start)).join(" ")).sequence;
    byStart.set(start, stems);
    return stems.includes(term);
  };
}

const [isInTalk, isInGrammar] = [stemsAmong(TALK), stemsAmong(GRAMMAR)];
export const isInAnyProject = stemsAmong(IN_ANY_PROJECT);
let otherGrammar: Set<string> | undefined;

export function isEveryday(term: string): boolean {
  return (
    isInTalk(term) ||
    /^v?\d{1,2}$|^[a-z]$/.test(term) ||
    HAS_HIRAGANA.test(term) ||
    (term >= "\u3400" && CHINESE_TALK.includes(term))
  );
}

export function isGrammar(term: string): boolean {
  if (term < "\u0080") return isInGrammar(term);
  otherGrammar ??= new Set(termsOf(OTHER_GRAMMAR).sequence);
  return otherGrammar.has(term) || /^[\u3040-\u309F]+$/.test(term);
}

/** Whether a text, as it was typed, has only such words. */
export function isTalk(text: string): boolean {
  return termsOf(withoutChineseGrammar(text)).sequence.every((term) => isEveryday(term) || isGrammar(term));
}
