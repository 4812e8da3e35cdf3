// The `ref()` and `source()` calls of a model, found as dbt finds them: by rendering it with no warehouse.
import { isObject, parseJsonOrUndefined } from "../../../platform/json.ts";
import { unique } from "../../../platform/lists.ts";
import { type Call, callOf, codeIn, plainCallsIn, withoutComments } from "../calls.ts";
import { parseTemplate, type Statement } from "../jinja/parse.ts";
import { RETURN, Renderer, type Scope } from "../jinja/render.ts";
import { type Callable, isUnknown, RELATION, textOf, UNKNOWN, type Value, valueFrom } from "../jinja/values.ts";
import type { Definition } from "./definitions.ts";
import type { Files } from "./files.ts";
import type { Names } from "./names.ts";
import type { Project } from "./projects.ts";
import { readYaml } from "./yaml.ts";

export interface Rendered {
  readonly calls: readonly Call[];
  /** The calls whose target cannot be known, as `ref('stg_…')`. */
  readonly unknown: readonly string[];
  readonly isDisabled?: boolean;
}

const UNREADABLE = "ref(…)";

/** dbt sets these. Any other name that nothing has set is undefined, and so false. */
const SET_BY_DBT = new Set(
  "this model graph flags schema database invocation_id run_started_at dbt_version selected_resources".split(" "),
);

/** A dictionary that works out what it is asked for. */
function answering(get: (key: Value) => Value): Value {
  return Object.assign(new Map<Value, Value>([[UNKNOWN, UNKNOWN]]), { get, has: () => true });
}

function dataIn(text: Value, parse: (text: string) => unknown): Value {
  return typeof text === "string" && !isUnknown(text) ? valueFrom(parse(text)) : UNKNOWN;
}

export function modelRenderer(files: Files): (model: Definition, names: Names) => Rendered {
  const codeOf = ({ path, span, relation }: Definition): string =>
    relation
      ? `{{ ${relation.replace(/^\{\{|\}\}$/g, "")} }}`
      : withoutComments(files.textOf(path ?? "")).slice(...(span ?? []));
  const parsed = new Map<Definition, Statement | undefined>();
  const parseMacro = (macro: Definition): Statement | undefined => {
    if (!parsed.has(macro))
      parsed.set(
        macro,
        ifReadable(() => parseTemplate(codeOf(macro))[0]),
      );
    return parsed.get(macro);
  };
  return (model, names) => {
    const [path, text] = [model.path ?? "", codeOf(model)];
    const isPython = /\.py$/i.test(path);
    const rendering = new Rendering(model, names, parseMacro);
    const found = isPython ? undefined : ifReadable(() => rendering.of(text));
    if (found) return found;
    const code = codeIn(path, text);
    const calls = plainCallsIn(code);
    const isWhole = isPython && calls.length === code.split("dbt.").length - 1;
    return { calls, unknown: isWhole ? [] : [UNREADABLE] };
  };
}

/** A template is anyone's text, so whatever goes wrong with it only makes it unreadable. */
function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

class Rendering {
  readonly #renderer = new Renderer();
  readonly #calls = new Map<string, Call>();
  readonly #unknown: string[] = [];
  #isDisabled = false;
  readonly #context: ReadonlyMap<string, Value>;

  constructor(
    readonly model: Definition,
    readonly names: Names,
    readonly parseMacro: (macro: Definition) => Statement | undefined,
  ) {
    const tables = { ref: this.#recorder("ref"), source: this.#recorder("source") };
    const dispatch: Callable = ([name], named) =>
      this.#macro(`__${textOf(name ?? named.get("macro_name"))}`, undefined) ?? UNKNOWN;
    const context: Record<string, Value> = {
      ...tables,
      builtins: new Map(Object.entries(tables)),
      adapter: answering((key) => (key === "dispatch" ? dispatch : UNKNOWN)),
      // No profile is read, so a model is taken as a developer builds it.
      target: answering((key) => (key === "name" ? "dev" : UNKNOWN)),
      fromjson: ([text]) => dataIn(text, parseJsonOrUndefined),
      fromyaml: ([text]) => dataIn(text, (yaml) => readYaml(yaml).value),
      return: RETURN,
      execute: false,
      is_incremental: () => false,
      project_name: names.root.name,
      var: ([name, fallback], named) =>
        this.#variable(textOf(name), fallback === undefined ? named.get("default") : fallback),
      // The environment is never read: a value of it could end up in a name.
      env_var: ([, fallback], named) => fallback ?? named.get("default") ?? UNKNOWN,
      config: ([all], named) => this.#configure(all instanceof Map ? all : named),
    };
    this.#context = new Map(Object.entries(context));
  }

  of(text: string): Rendered {
    this.#render(text);
    return {
      calls: [...this.#calls.values()],
      unknown: unique(this.#unknown),
      isDisabled: this.#isDisabled || undefined,
    };
  }

  #render(text: string): Value {
    return this.#renderer.run(parseTemplate(text), this.#scope(this.model.project));
  }

  #scope(from: Project | undefined): Scope {
    const global = (name: string): Value => {
      if (this.#context.has(name)) return this.#context.get(name);
      return SET_BY_DBT.has(name) ? UNKNOWN : (this.#macro(name, from) ?? this.#package(name));
    };
    return { names: new Map(), global };
  }

  #package(name: string): Value {
    return this.names.packageCalled(name) && answering((key) => this.#macro(`${name}.${textOf(key)}`, undefined));
  }

  #macro(called: string, from: Project | undefined): Callable | undefined {
    const [macro] = this.names.macros(called, from);
    if (!macro) return undefined;
    const tree = this.parseMacro(macro);
    if (tree?.type === "Macro") return this.#renderer.macro(tree.args, tree.body, this.#scope(macro.project));
    return () => {
      if (macro.called?.some((name) => name === "ref" || name === "source")) this.#unknown.push(UNREADABLE);
      return UNKNOWN;
    };
  }

  #recorder(callee: string): Callable {
    return (args, named) => {
      const given = [...named]
        .filter(([, value]) => value !== null)
        .map(([key, value]) => [key, textOf(value)] as const);
      const words = args.map(textOf);
      const all = [...words, ...given.map(([, word]) => word)];
      const call = all.some(isUnknown) ? undefined : callOf(callee, words, new Map(given));
      if (call) this.#calls.set(JSON.stringify(call), call);
      else {
        const quoted = all.map((word) => (word === UNKNOWN ? "…" : `'${word.slice(0, 80).replace(/\0+/g, "…")}'`));
        this.#unknown.push(`${callee}(${quoted.join(", ")})`);
      }
      return RELATION;
    };
  }

  /** A variable with no value here is one that the command line gives. */
  #variable(name: string, fallback: Value): Value {
    const { root, project } = this.names;
    const holder = [root, project]
      .flatMap(({ vars }) => [vars[project.name], vars])
      .find((vars) => isObject(vars) && Object.hasOwn(vars, name));
    if (!isObject(holder)) return fallback === undefined || isUnknown(name) ? UNKNOWN : fallback;
    const value = valueFrom(holder[name]);
    return typeof value === "string" && /\{[{%]/.test(value) ? this.#render(value) : value;
  }

  /** A hook is a template too, and what it selects from is a parent. */
  #configure(settings: ReadonlyMap<Value, Value>): Value {
    if (settings.get("enabled") === false) this.#isDisabled = true;
    for (const hook of ["pre_hook", "post_hook", "pre-hook", "post-hook"].flatMap((key) => settings.get(key))) {
      const sql = hook instanceof Map ? hook.get("sql") : hook;
      if (typeof sql === "string" && sql.includes("{{")) ifReadable(() => this.#render(sql));
    }
    return "";
  }
}
