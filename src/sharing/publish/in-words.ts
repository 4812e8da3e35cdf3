// A record that is about to leave, in words. It is read back from the bytes that go out, and a key that has no words
// here is given as it is, so that nothing can leave unseen.
import { isObject } from "../../platform/json.ts";
import { unique } from "../../platform/lists.ts";
import { oneLine } from "../../platform/text.ts";
import { readAnchor } from "../../store/formats/anchor-format.ts";
import { shortId } from "../../store/formats/ids.ts";
import { type Anchor, BODY_FIELDS } from "../../store/formats/note.ts";
import { revealedByNote } from "./revealed.ts";

export type Field = readonly [label: string, text: string];

export interface InWords {
  /** Its kind, who or what wrote it, and when. */
  readonly heading: string;
  readonly fields: readonly Field[];
  /** What its anchor tells of files, commits and branches. Empty if nothing. */
  readonly reveals: string;
}

const ANCHOR_KEYS = [
  ...["sha", "tree", "parent", "patch_id", "subject", "date", "branch", "pr", "dirty", "uncommitted", "rewrites"],
  ...["merge_base", "range_pid", "paths", "globs", "names", "models", "lines", "prints", "watch"],
];

export function inWords(content: string): InWords {
  const record: Record<string, unknown> = JSON.parse(content);
  // The first four say nothing of the note or its writer.
  const { id: _id, v: _v, format: _format, redacted: _redacted, ...told } = record;
  const { kind, exact_kind, provenance, exact_provenance, captured_via, created, created_utc, ...said } = told;
  const { display, anonymous, topic, body, anchor, supersedes, former_ids, task, vouched_for, upkeep, ...unknown } =
    said;
  const texts = isObject(body) ? body : {};
  const original = isObject(vouched_for) ? vouched_for : undefined;
  // Its summary has the action and the note, and its tick only puts it in order.
  const {
    action,
    note: kept,
    user: keptFor,
    tick: _tick,
    provenance: ofUpkeep,
    ...more
  } = isObject(upkeep) ? upkeep : {};
  const written = [
    ofUpkeep ?? exact_provenance ?? provenance,
    captured_via !== "cli" && captured_via && `in ${captured_via}`,
  ];
  const name = anonymous ? "marked as anonymous" : display && `under the name ${display}`;
  const startsSummary = oneLine(String(texts.summary)).startsWith(String(topic).replace(/ ?…$/, ""));
  const fields: Field[] = [
    ["Topic", startsSummary ? "" : String(topic)],
    ...fieldsOf(Object.fromEntries([...BODY_FIELDS.map((key) => [key, undefined]), ...Object.entries(texts)])),
    ["Credit", original ? creditTo(original) : ""],
    ["Note by", keptFor ? String(keptFor) : ""],
    ["Corrects", shortIds(supersedes, original?.id ?? kept)],
    ["Former id", shortIds(former_ids)],
    ["Task", task ? `a decision of task ${task}` : ""],
    ...fieldsOf({ ...unknown, ...more }),
    ...fieldsOf(isObject(anchor) ? anchor : {}, ANCHOR_KEYS),
  ];
  return {
    heading: [
      action ?? exact_kind ?? kind,
      written.filter(Boolean).join(" "),
      timeOf(String(created), String(created_utc)),
      name,
    ]
      .filter(Boolean)
      .join(", "),
    fields: fields.filter(([, text]) => text !== ""),
    reveals: anchorInWords(readAnchor(anchor)),
  };
}

function fieldsOf(values: Record<string, unknown>, except: readonly string[] = []): Field[] {
  return Object.entries(values).flatMap(([key, value]): Field[] => {
    const text = typeof value === "string" ? value : JSON.stringify(value ?? []);
    const label = key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
    return except.includes(key) || ["[]", "{}", "false"].includes(JSON.stringify(value ?? [])) ? [] : [[label, text]];
  });
}

function shortIds(ids: unknown, except?: unknown): string {
  return (Array.isArray(ids) ? ids : []).flatMap((id) => (id === except ? [] : shortId(String(id)))).join(", ");
}

function creditTo({ id, user, name }: Record<string, unknown>): string {
  const writer = name ? `${name} (${user})` : (user ?? "a contributor who is not named");
  return `${writer}, whose note ${shortId(String(id))} this replaces`;
}

/** The record has both clocks, which tells the writer's time zone. */
function timeOf(local: string, utc: string): string {
  const [here, there] = [local, utc].map((time) => time.slice(0, 16).replace("T", " "));
  return here === there ? `${there} UTC` : `${here} by its writer's clock (${there?.slice(11)} UTC)`;
}

function anchorInWords(anchor: Anchor): string {
  const { sha, subject, date, pr, branch, lines } = anchor;
  const { commits, files, hashed } = revealedByNote(anchor);
  const withLines = (path: string): string => {
    const ranges = lines.filter((range) => range.path === path);
    const numbers = ranges.map(({ start, end }) => (start === end ? start : `${start}-${end}`));
    return ranges.length > 0 ? `${path}:${numbers.join(",")}` : path;
  };
  const named = unique([...files, ...lines.map(({ path }) => path)]);
  const whose =
    hashed.length === named.length
      ? named.length === 1
        ? "its lines"
        : "their lines"
      : `lines of ${hashed.join(", ")}`;
  const commit = [
    sha && `commit ${sha.slice(0, 7)}`,
    subject && `"${subject}"`,
    date && `of ${date.slice(0, 10)}`,
    pr && `#${pr}`,
  ];
  const others = commits.filter((oid) => oid !== sha).map((oid) => oid.slice(0, 7));
  const hashes = [
    hashed.length > 0 && whose,
    anchor.tree && "the tree",
    (anchor.patch_id || anchor.range_pid) && "the patch",
  ].filter(Boolean);
  return oneLine(
    [
      named.map(withLines).join(", "),
      branch && `branch ${branch}`,
      commit.filter(Boolean).join(" "),
      others.length > 0 && `related ${others.length === 1 ? "commit" : "commits"} ${others.join(", ")}`,
      (anchor.uncommitted || anchor.dirty) && "that work was uncommitted",
      hashes.length > 0 && `hashes of ${hashes.join(", ")}`,
    ]
      .filter(Boolean)
      .join("; "),
  );
}
