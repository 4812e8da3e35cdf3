// The rows that make one note findable.

import { bodyEntries, isStandIn, type Note, STAND_IN } from "../../store/formats/note.ts";
import { label, labelsOf } from "../labels.ts";
import { readMeta, writeMeta } from "../meta.ts";
import { extendPathFilter } from "../path-filter.ts";
import { DERIVED } from "../schema.ts";
import { asList, type Database, LIST, parseStored } from "../sqlite.ts";
import { joinedNamesIn, termsOf } from "../terms.ts";
import type { HeldNote, Place } from "./choose-copy.ts";
import { isWorthTelling } from "./choose-copy.ts";

/** A note's terms, joined by spaces, in the columns of the full-text table. */
export interface NoteTerms {
  readonly title: string;
  readonly body: string;
  readonly place: string;
}

export interface Corpus {
  readonly notes: number;
  /** The length of all titles and bodies, in characters of their terms. */
  readonly length: number;
}

/** An unspaced script's characters are terms singly as well as in pairs, which does not make a note say more. */
export function lengthOfTerms({ title, body }: Pick<NoteTerms, "title" | "body">): number {
  return (title + body).replace(/ [\u0E00-\uD7AF](?![^ ])/g, "").length;
}

export function readCorpus(index: Database): Corpus {
  return readMeta<Corpus>(index, "corpus") ?? { notes: 0, length: 0 };
}

export function addNotes(index: Database, notes: readonly { key: number; held: HeldNote }[]): void {
  const rows = notes.map(({ key, held }) => ({ key, held, terms: termsOfNote(asFiled(held)) }));
  index.insert(
    "notes",
    rows.map(({ key, held, held: { note, user, device, own, verdict, commitAuthor } }) => [
      ...[key, note.id, user, device, Number(own), scopeOf(held), note.kind],
      ...[Number(note.provenance === "inferred"), Number(isWorthTelling(held)), note.created, note.display, verdict],
      ...[commitAuthor?.user ?? user, (commitAuthor?.name ?? note.display).normalize().toLowerCase()],
    ]),
  );
  index.insert(
    "note_content",
    rows.map(({ key, held }) => [key, JSON.stringify(held)]),
  );
  const labels = rows.flatMap(({ key, held }) =>
    labelsOfRow(held).map((label) => [label, held.note.created, key] as const),
  );
  index.insert("labels", labels, "ON CONFLICT DO NOTHING");
  extendPathFilter(
    index,
    labels.map(([label]) => label),
  );
  index.insert(
    "note_terms (rowid, title, body, place)",
    rows.map(({ key, terms }) => [key, terms.title, terms.body, terms.place]),
  );
  countTerms(
    index,
    rows.map(({ terms }) => terms),
    1,
  );
}

export function removeNotes(index: Database, keys: readonly number[]): void {
  if (keys.length > 0) removeRows(index, keys, ["searches", "baselines"]);
}

/** Makes the rows of notes again, under the places that they have now. Call it inside a transaction. */
export function refileNotes(index: Database, notes: readonly (HeldNote & { readonly key: number })[]): void {
  if (notes.length === 0) return;
  removeRows(
    index,
    notes.map(({ key }) => key),
    [],
  );
  addNotes(
    index,
    notes.map(({ key, ...held }) => ({ key, held })),
  );
}

function scopeOf({ note, scope, isDerived }: HeldNote): string {
  return isStandIn(note) || note.upkeep ? STAND_IN : isDerived ? DERIVED : scope;
}

function labelsOfRow(held: HeldNote): string[] {
  return [...labelsOf(asFiled(held)), ...(held.undoes ?? []).map((id) => label("undoes", id))];
}

function asFiled({ note, movedTo, followedTo }: HeldNote): Note {
  if (!movedTo && !followedTo) return note;
  const place = movedTo ?? note.anchor;
  const all = (key: keyof Place): string[] => [...place[key], ...(followedTo?.[key] ?? [])];
  return { ...note, anchor: { ...note.anchor, paths: all("paths"), globs: all("globs"), names: all("names") } };
}

function removeRows(index: Database, keys: readonly number[], derived: readonly string[]): void {
  const list = asList(keys);
  const contents = index.all<{ key: number; json: string }>(`SELECT * FROM note_content WHERE key IN ${LIST}`, list);
  const labels = contents.flatMap(({ key, json }) => {
    const held: HeldNote = parseStored(json);
    return labelsOfRow(held).map((label) => [label, held.note.created, key]);
  });
  const triples = "SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)";
  index.run(`DELETE FROM labels WHERE (label, created, note) IN (${triples})`, JSON.stringify(labels));
  countTerms(index, index.all<NoteTerms>(`SELECT * FROM note_terms WHERE rowid IN ${LIST}`, list), -1);
  for (const table of ["note_terms", "note_content", "notes", ...derived]) {
    index.run(`DELETE FROM ${table} WHERE rowid IN ${LIST}`, list);
  }
}

function termsOfNote({ topic, body, anchor }: Note): NoteTerms {
  const joined = (texts: readonly string[], namesIn = joinedNamesIn): string => {
    const text = texts.join("\n");
    const { sequence, extras } = termsOf(text);
    return [...sequence, ...extras, ...namesIn(text)].join(" ");
  };
  const summary = body.summary ?? "";
  const topicRepeatsSummary = summary.startsWith(topic.replace(/…$/, ""));
  return {
    title: joined(topicRepeatsSummary ? [summary] : [topic, summary]),
    body: joined(bodyEntries(body).flatMap(([field, text]) => (field === "summary" ? [] : [text]))),
    // A file's whole name is found by its label.
    place: joined([...anchor.paths, ...anchor.names], () => []),
  };
}

/** Keeps the number of notes that hold each term, which FTS5 could tell only by reading the term's whole list. */
function countTerms(index: Database, notes: readonly NoteTerms[], sign: 1 | -1): void {
  const counts = new Map<string, number>();
  let { notes: total, length } = readCorpus(index);
  for (const { title, body, place } of notes) {
    for (const term of new Set(`${title} ${body} ${place}`.split(" ")))
      counts.set(term, (counts.get(term) ?? 0) + sign);
    total += sign;
    length += sign * lengthOfTerms({ title, body });
  }
  counts.delete("");
  index.insert("term_counts", [...counts], "ON CONFLICT DO UPDATE SET notes = notes + excluded.notes");
  if (sign < 0) index.run(`DELETE FROM term_counts WHERE notes <= 0 AND term IN ${LIST}`, asList(counts.keys()));
  writeMeta(index, "corpus", { notes: total, length } satisfies Corpus);
}
