import { describe, expect, test } from "vitest";
import { locateRepository } from "../../../src/git/repository.ts";
import { withReader } from "../../../src/notes/read/reader.ts";
import { hasSubject } from "../../../src/recall/inject/has-subject.ts";
import { inject } from "../../../src/recall/inject/inject.ts";
import { queryNotes } from "../../../src/recall/search/query.ts";
import { openStore } from "../../../src/store/store.ts";
import { entries, type Folder, recordId, userId } from "../../support/sandbox.ts";
import { solo } from "../../support/scratch.ts";

const note = (summary: string, why: string, ...paths: string[]) => ({ body: { summary, why }, anchor: { paths } });
const headlines = (digest: string) => digest.match(/(?<=^- )[^.。]*/gm) ?? [];

/** Makes `notes` the clone's only ones, and reads them in this process. */
async function withNotes(clone: Folder, notes: Record<string, unknown>[], read) {
  clone.forgeRef(clone.ownRef, entries(...notes));
  const store = openStore(locateRepository(clone.dir));
  await withReader(store, {}, (reader) =>
    read({
      digest: (prompt, touched = []) =>
        hasSubject(store.repo, prompt) ? inject(reader, { prompt, touched, files: [], isStart: false }).digest : "",
      query: (text) => queryNotes(reader, text, {}, 10).notes.map((held) => held.note.body.summary),
    }),
  );
}

const FILLERS = [
  ["Invoices round half to even", "Rounding up drifted from the ledger by a cent a line"],
  ["Avatars are resized on upload", "Originals of 20 MB made the profile page crawl"],
  ["Passwords are hashed with argon2", "bcrypt cuts its input at 72 bytes"],
  ["Emails go out through a queue", "The provider limits us to ten a second"],
  ["The search index is rebuilt nightly", "Incremental updates missed deleted products"],
  ["Tests freeze the clock", "One test failed on the last day of each month"],
  ["Coupons cannot be stacked", "Two together made a negative total"],
  ["Webhooks are verified before parsing", "A forged body could reach the parser"],
  ["Sessions expire after an hour", "The auditors asked for it"],
  ["Exports are streamed", "Large accounts ran out of memory"],
];

/** Notes on other things, to make up a collection of `size`. */
const padded = (notes: object[], size: number) => [
  ...notes,
  ...Array.from({ length: size - notes.length }, (_, at) => {
    const [summary, why] = FILLERS[at % FILLERS.length];
    return note(`${summary} in region ${at}`, why, `regions/r${at}/logic${at}.go`);
  }),
];

const NAMED = [
  {
    path: "src/services/user-service.ts",
    prompts: [
      "the user-service is slow",
      "Add pagination to @src/services/user-service.ts",
      "Why is UserService slow?",
    ],
  },
  {
    path: "src/db.ts",
    prompts: [
      "What does db.ts do?",
      "look at @db.ts",
      "see src\\db.ts.",
      "TypeError: Cannot read properties of undefined\n    at connect (/srv/app/src/db.ts:10:5)\n    at async Promise.all",
    ],
  },
  {
    path: "models/staging/stg_orders.sql",
    prompts: ["Add a shipping column to stg_orders", "ref('stg_orders') has duplicates", "fix STG_ORDERS"],
  },
  {
    path: "billing/proration.py",
    prompts: [
      "Could you walk me through how the proration module treats annual plans that are cancelled early?",
      "fix the off-by-one bug in proration",
      'Traceback (most recent call last):\n  File "/app/billing/proration.py", line 3, in <module>\nKeyError: 7',
    ],
  },
  { path: "src/index.ts", prompts: ["Export it from index.ts"] },
  { path: "test.py", prompts: ["Why does test.py fail?"] },
];

const BESIDE_THE_POINT = [
  "add an index and a test",
  "Add an index on the customers table",
  "write a test for the tokenizer",
  "run the tests again",
  "thanks, commit that and push",
  "Write a poem about idle afternoons",
];

describe.each([1, 3, 30])("on day one, with %i notes", (size) => {
  test("a prompt that names a file gets its note, and an everyday word does not", async () => {
    const ana = solo();
    for (const { path, prompts } of NAMED) {
      await withNotes(ana, padded([note("Wanted", "It had to be so", path)], size), ({ digest }) => {
        for (const prompt of prompts) expect(headlines(digest(prompt))[0], prompt).toBe("Wanted");
        for (const prompt of BESIDE_THE_POINT) expect(digest(prompt), `${prompt}, with ${path}`).toBe("");
      });
    }
  });

  test("a note is found by its wording, in any script, by prompts and by query", async () => {
    const ana = solo();
    const cases = [
      {
        wanted: note("Uploads retry twice", "The storage gateway drops idle connections"),
        prompts: ["Why do uploads retry?", "We keep losing idle connections to the storage gateway, can you look?"],
        queries: ["retries"],
        other: "Why do we store the theme twice?",
      },
      {
        wanted: note("Les résumés sont dédupliqués", "Le modèle de la société créait des doublons"),
        prompts: ["Pourquoi les résumés sont-ils dédupliqués ?", "pourquoi les resumes sont dedupliques"],
        queries: ["résumés", "RESUMES", "société".normalize("NFD")],
        other: "Quelle est la couleur de la page et des boutons, le soir ?",
      },
      {
        wanted: note("Возвраты исключены из выручки", "Платёжный шлюз присылает их дважды, и это не ошибка"),
        prompts: ["Почему возвратов нет в выручке?"],
        queries: ["выручка", "ШЛЮЗ", "платежный"],
        other: "Это не из меню, и не из шапки",
      },
      {
        wanted: note("退款不计入收入", "因为支付网关会重复发送这个事件"),
        prompts: ["为什么收入里没有退款？", "支付网关有问题"],
        queries: ["退款", "支付网关", "款"],
        other: "因为这个按钮太小了，请改一下",
      },
      {
        wanted: note("返金は売上から除外しています", "決済ゲートウェイが二重に送信してしまうためです"),
        prompts: ["売上に返金が含まれないのはなぜですか"],
        queries: ["返金", "ゲートウェイ"],
        other: "ボタンを青くしています。見てしまうためです",
      },
    ];
    for (const { wanted, prompts, queries, other } of cases) {
      await withNotes(ana, padded([wanted], size), ({ digest, query }) => {
        for (const prompt of prompts) expect(headlines(digest(prompt)), prompt).toEqual([wanted.body.summary]);
        for (const text of queries) expect(query(text), text).toEqual([wanted.body.summary]);
        expect(digest(other), other).toBe("");
      });
    }
  });
});

test("no character of a prompt or query is search syntax", async () => {
  await withNotes(solo(), padded([note("Uploads retry twice", "w")], 3), ({ digest, query }) => {
    const marks = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)).filter((c) => /[\W_]/.test(c));
    for (const mark of [...marks, "＂", "“", "＊", "\ud83d", "NOT", "OR", "AND"]) {
      expect(headlines(digest(`${mark} uploads ${mark} retry ${mark}`))[0], mark).toBe("Uploads retry twice");
      expect(query(`${mark} uploads ${mark} retry ${mark}`), mark).toEqual(["Uploads retry twice"]);
    }
    expect(query('NEAR( "uploads retry, 2)')[0]).toBe("Uploads retry twice");
  });
});

test("a file that the session changed breaks a tie, and brings no note by itself", async () => {
  const notes = ["web", "jobs"].map((app) => note(`Uploads retry in ${app}`, "w", `${app}/send.ts`));
  await withNotes(solo(), padded(notes, 30), ({ digest }) => {
    for (const app of ["web", "jobs"])
      expect(headlines(digest("Why do uploads retry?", [`${app}/send.ts`]))[0]).toBe(`Uploads retry in ${app}`);
    expect(digest("Write a poem about afternoons", ["web/send.ts"])).toBe("");
  });
});

test("among many notes, a plain word names a file in a short prompt, or in one that is plainly on topic", async () => {
  await withNotes(solo(), padded([note("Wanted", "It had to be so", "machine.go")], 900), ({ digest }) => {
    expect(headlines(digest("What is in the machine file?"))).toEqual(["Wanted"]);
    expect(headlines(digest("Do the machine file's coupons expire, or its exports?"))).toContain("Wanted");
    expect(digest("Do the machine file's coupons expire in Zagreb?")).toBe("");
  });
});

test("words too common to list still find their note", async () => {
  const crowd = Array.from({ length: 8200 }, (_, at) => note(at % 2 ? "Ledger" : "Snapshot", "w"));
  const wanted = { id: recordId(1e12), ...note("Ledger snapshot", "w", "books.sql") };
  await withNotes(solo(), [wanted, ...crowd], ({ digest }) => {
    expect(headlines(digest("ledger snapshot in books.sql"))).toEqual(["Ledger snapshot"]);
  });
});

describe("the digest", () => {
  const sentences = (word: string) => `The ${word} is a sentence of some length that ends here. `.repeat(30).trim();

  test("fills its room, gives the best note the most, cuts at sentences and names a command for the rest", async () => {
    const ana = solo();
    const notes = Array.from({ length: 9 }, (_, at) => ({
      body: { summary: `Parcels retry ${at}`, why: sentences("reason"), fix: sentences("fix") },
    }));
    await withNotes(ana, padded(notes, 40), ({ digest }) => {
      const text = digest("Why do parcels retry?");
      const words = text.match(/^- .*/gm);
      expect(text.length).toBeGreaterThan(1400);
      expect(text.length).toBeLessThanOrEqual(1500);
      for (const line of words) expect(line).toMatch(/Why: The reason is a sentence of some length that ends here\./);
      expect(words[0].length).toBeGreaterThan(words.at(-1).length);
      expect(words[0]).toMatch(/ends here\. …$/);
      const [, count, command] = text.match(/^(\d+) more: logbook ([^;\n]*)/m);
      expect(Number(count)).toBe(9 - words.length);
      expect(ana.ok(...command.split(" ")).match(/Parcels retry \d/g)).toHaveLength(9);
    });
  });

  test("a short note is whole, with no footer", async () => {
    await withNotes(
      solo(),
      [note("Refunds excluded", "They came twice", "models/marts/fct_revenue.sql")],
      ({ digest }) => {
        expect(digest("fct_revenue")).toMatch(
          /\n- Refunds excluded\. Why: They came twice\.\n {2}\[\w{8} · finding on models\/marts\/fct_revenue\.sql .*\]\n<\/logbook-notes>$/,
        );
      },
    );
  });
});

test("inject --explain says what became of each candidate, and uses up none", () => {
  const ana = solo();
  const on = (summary: string, fields = {}) => ({ ...note(summary, "w", "models/fct_revenue.sql"), ...fields });
  const corrected = recordId(1e12);
  ana.forgeRef(
    ana.ownRef,
    entries(
      on("injected", { supersedes: [corrected] }),
      on("superseded", { id: corrected }),
      on("inferred", { provenance: "inferred" }),
      on("no-reason", { body: { summary: "no-reason" } }),
      on("not-in-history", {
        kind: "change",
        anchor: { paths: ["models/fct_revenue.sql"], sha: "1".repeat(40), branch: "elsewhere" },
      }),
      note("weak", "The ceiling was lower then", "house.txt"),
    ),
  );
  ana.forgeRef(`refs/logbook-remote/origin/log/${userId("stranger@example.com")}/01`, entries(on("untrusted")));
  const ask = ["inject", "--prompt", "Why is fct_revenue lower?", "--session", "one"];
  const outcomes = () =>
    Object.fromEntries(
      ana.json(...ask, "--explain").candidates.map(({ note, outcome }) => [note.body.summary, outcome]),
    );
  const each = ["injected", "superseded", "inferred", "no-reason", "not-in-history", "weak", "untrusted"];
  expect(outcomes()).toEqual(Object.fromEntries(each.map((name) => [name, name])));
  const explained = ana.ok(...ask, "--explain");
  expect(explained).toMatch(/weak\n +left out: it has too little in common with the prompt\n +fit 0\.\d\d on lower\n/);
  expect(explained.startsWith(ana.ok(...ask))).toBe(true);
  expect(outcomes().injected).toBe("shown");
  expect(ana.ok("inject", "--prompt", "go on", "--explain")).toContain("Nothing is injected");
});
