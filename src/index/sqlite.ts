// The only file that imports libsql, so that node:sqlite can replace it.
import { errorCode, errorMessage, LogbookError } from "../platform/errors.ts";

export type SqlValue = string | number | Uint8Array | null;

export interface Database {
  readonly isInMemory: boolean;
  all<Row>(sql: string, ...values: SqlValue[]): Row[];
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined;
  /** One column of a query, fetched as one row: each row that crosses into JavaScript has a cost. */
  column<Value>(name: string, sql: string, ...values: SqlValue[]): Value[];
  run(sql: string, ...values: SqlValue[]): void;
  exec(sql: string): void;
  /** Many rows in one statement: a call into SQLite costs far more than a row does. */
  insert(into: string, rows: readonly (readonly (string | number | null)[])[], onConflict?: string): void;
  /** Takes the write lock at once, so that what `work` reads cannot change before it commits. */
  transaction<Result>(work: () => Result): Result;
  /** The transactions of `work` that succeed are written at its end, as one, since each write waits for the disk. */
  inOneWrite<Result>(work: () => Result): Result;
  close(): void;
}

/** `IN ${LIST}`, with `asList(items)` as the value. */
export const LIST = "(SELECT value FROM json_each(?))";

export function asList(items: Iterable<string | number>): string {
  return JSON.stringify([...items]);
}

export const SQLITE_MISSING = "sqlite-missing";

export async function openDatabase(path: string, busyMilliseconds: number): Promise<Database> {
  const { default: Connection } = await import("libsql").catch((error: unknown) => {
    const cause = errorMessage(error).split("\n")[0];
    throw new LogbookError(SQLITE_MISSING, `The SQLite binary for this platform did not load: ${cause}`, {
      hint: "Reinstall getlogbook with its optional dependencies. `note` and `publish` work without it.",
    });
  });
  const connection = new Connection(path);
  connection.exec(`PRAGMA busy_timeout = ${busyMilliseconds}`);
  const statements = new Map<string, ReturnType<typeof connection.prepare>>();
  const prepared = (sql: string): ReturnType<typeof connection.prepare> => {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement;
  };
  const commit = (): void => {
    try {
      connection.exec("COMMIT");
    } finally {
      if (connection.inTransaction) connection.exec("ROLLBACK");
    }
  };
  let isGathering = false;
  const database: Database = {
    isInMemory: path === ":memory:",
    all: <Row>(sql: string, ...values: SqlValue[]) => prepared(sql).all(values) as Row[],
    // Reading to the end releases the read lock.
    get: <Row>(sql: string, ...values: SqlValue[]) => database.all<Row>(sql, ...values)[0],
    column(name, sql, ...values) {
      const row = database.get<{ items: string }>(`SELECT json_group_array(${name}) AS items FROM (${sql})`, ...values);
      return parseStored(row?.items ?? "[]");
    },
    run: (sql, ...values) => void prepared(sql).run(values),
    exec: (sql) => void connection.exec(sql),
    insert(into, rows, onConflict = "") {
      if (!rows[0]) return;
      const columns = rows[0].map((_value, at) => `value ->> ${at}`).join(", ");
      const sql = `INSERT INTO ${into} SELECT ${columns} FROM json_each(?) WHERE true ${onConflict}`;
      database.run(sql, JSON.stringify(rows));
    },
    transaction(work) {
      const isPart = isGathering && connection.inTransaction;
      connection.exec(isPart ? "SAVEPOINT part" : "BEGIN IMMEDIATE");
      try {
        const result = work();
        if (isPart) connection.exec("RELEASE part");
        else if (!isGathering) commit();
        return result;
      } catch (error) {
        if (connection.inTransaction) connection.exec(isPart ? "ROLLBACK TO part; RELEASE part" : "ROLLBACK");
        throw error;
      }
    },
    inOneWrite(work) {
      isGathering = true;
      try {
        return work();
      } finally {
        isGathering = false;
        if (connection.inTransaction) commit();
      }
    },
    close: () => void connection.close(),
  };
  return database;
}

/** For JSON that the index holds. SQLite does not notice damage to the last page of a long value. */
export function parseStored<Value>(json: string): Value {
  try {
    return JSON.parse(json);
  } catch {
    throw Object.assign(new Error("a value in the index is damaged"), { code: "SQLITE_CORRUPT" });
  }
}

/** The file is no database of ours, or no longer a sound one. */
export function isRuined(error: unknown): boolean {
  return (
    /^SQLITE_(?:CORRUPT|NOTADB)/.test(errorCode(error) ?? "") ||
    /no such table|malformed JSON/.test(errorMessage(error))
  );
}

/** The file may be sound, but cannot be used now: it is locked or read-only, or the disk is full. */
export function isUnavailable(error: unknown): boolean {
  return (
    /^(?:SQLITE_(?:BUSY|LOCKED|READONLY|CANTOPEN|FULL|IOERR|PERM)|EACCES|EPERM|EROFS|ENOSPC)/.test(
      errorCode(error) ?? "",
    ) || /Unable to open connection/.test(errorMessage(error))
  );
}
