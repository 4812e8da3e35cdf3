// Renders a template for the calls that it makes. Where a condition cannot be known, every branch is taken.
import { attributeOf, callIfPossible, FUNCTIONS, filtered, itemOf, operate, passes, sliceOf } from "./builtins.ts";
import type { Expression, ForStatement, Statement } from "./parse.ts";
import { bounded, type Callable, itemsOf, textOf, truthOf, UNKNOWN, type Value } from "./values.ts";

export interface Scope {
  readonly names: Map<string, Value>;
  readonly outer?: Scope;
  /** Gives the names that no template has set. */
  readonly global: (name: string) => Value;
}

/** Thrown to leave a loop or a macro. */
class Jump {
  constructor(
    readonly kind: "Break" | "Continue" | "Return",
    readonly value?: Value,
  ) {}
}

/** Several times what the largest real models take. */
const MOST = { steps: 500_000, depth: 60 };

function inside(outer: Scope, names = new Map<string, Value>()): Scope {
  return { names, outer, global: outer.global };
}

function lookUp(scope: Scope, name: string): Value {
  for (let at: Scope | undefined = scope; at; at = at.outer) if (at.names.has(name)) return at.names.get(name);
  return FUNCTIONS.has(name) ? FUNCTIONS.get(name) : scope.global(name);
}

function jumpOf(work: () => void): Jump | undefined {
  try {
    work();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Jump) return thrown;
    throw thrown;
  }
}

function agreed(values: readonly Value[]): Value {
  return values.every((value) => value === values[0]) ? values[0] : UNKNOWN;
}

export const RETURN: Callable = ([value]) => {
  throw new Jump("Return", value);
};

/** One for each model. It throws once a template has had its share of work. */
export class Renderer {
  #steps = 0;
  /** For each macro that is running, what it may have returned in a branch that may not have been taken. */
  readonly #frames: Value[][] = [];

  /** What the body returns, or else its text. */
  run(body: readonly Statement[], scope: Scope): Value {
    const possible: Value[] = [];
    if (this.#frames.push(possible) > MOST.depth) throw new RangeError("The macros call each other without end.");
    let text = "";
    const jump = jumpOf(() => {
      text = this.#text(body, scope);
    });
    this.#frames.pop();
    return agreed([...possible, jump ? jump.value : text]);
  }

  macro(parameters: readonly Expression[], body: readonly Statement[], outer: Scope): Callable {
    return (args, named) => {
      const kwargs = new Map<Value, Value>(named);
      const scope = inside(outer);
      scope.names.set("varargs", args.slice(parameters.length)).set("kwargs", kwargs);
      if (kwargs.delete("caller")) scope.names.set("caller", named.get("caller"));
      for (const [at, parameter] of parameters.entries()) {
        const hasDefault = parameter.type === "KeywordArgumentExpression";
        const name = hasDefault ? parameter.key.value : nameOf(parameter);
        const given = at < args.length ? args[at] : named.get(name);
        kwargs.delete(name);
        scope.names.set(name, given === undefined && hasDefault ? this.#value(parameter.value, scope) : given);
      }
      return this.run(body, scope);
    };
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST.steps) throw new RangeError("The template takes too many steps.");
  }

  #text(body: readonly Statement[], scope: Scope): string {
    let text = "";
    this.#spend(1);
    for (const statement of body) text = textOf(bounded(text + this.#statement(statement, scope)));
    return text;
  }

  #statement(node: Statement, scope: Scope): string {
    switch (node.type) {
      case "If": {
        const holds = truthOf(this.#value(node.test, scope));
        if (holds === undefined) return this.#anyOf([node.body, node.alternate], scope);
        return this.#text(holds ? node.body : node.alternate, scope);
      }
      case "For":
        return this.#loop(node, scope);
      case "Set":
        this.#assign(node.assignee, node.value ? this.#value(node.value, scope) : this.#text(node.body, scope), scope);
        return "";
      case "Macro":
        scope.names.set(node.name.value, this.macro(node.args, node.body, scope));
        return "";
      case "CallStatement": {
        const [callee, [args, named]] = [this.#value(node.call.callee, scope), this.#arguments(node.call.args, scope)];
        const caller = this.macro(node.callerArgs ?? [], node.body, scope);
        return textOf(typeof callee === "function" ? callee(args, named.set("caller", caller)) : UNKNOWN);
      }
      case "FilterStatement":
        return this.#text(node.body, scope) && UNKNOWN;
      case "Break":
      case "Continue":
        throw new Jump(node.type);
      case "Comment":
        return "";
      default:
        return textOf(this.#value(node, scope));
    }
  }

  /** Afterwards a name is known only if all the branches agree on it. */
  #anyOf(branches: readonly (readonly Statement[])[], scope: Scope): string {
    const outcomes = branches.map((body) => {
      const own = inside(scope);
      return { own, jump: jumpOf(() => void this.#text(body, own)) };
    });
    const returned = outcomes.flatMap(({ jump }) => (jump?.kind === "Return" ? [jump.value] : []));
    if (returned.length === branches.length) throw new Jump("Return", agreed(returned));
    this.#frames.at(-1)?.push(...returned);
    const ended = outcomes.filter(({ jump }) => !jump).map(({ own }) => own);
    for (const name of ended.flatMap(({ names }) => [...names.keys()]))
      scope.names.set(name, agreed(ended.map((own) => lookUp(own, name))));
    return UNKNOWN;
  }

  #loop({ loopvar, iterable, body, defaultBlock }: ForStatement, scope: Scope): string {
    const scopeOf = (item: Value): Scope => {
      const own = inside(scope);
      this.#assign(loopvar, item, own);
      return own;
    };
    const [list, test] = iterable.type === "SelectExpression" ? [iterable.lhs, iterable.test] : [iterable];
    const all = itemsOf(this.#value(list, scope));
    if (!all) return this.#anyOf([body, defaultBlock], inside(scopeOf(UNKNOWN), new Map([["loop", UNKNOWN]])));
    const items = all.filter((item) => !test || truthOf(this.#value(test, scopeOf(item))) !== false);
    let text = items.length === 0 ? this.#text(defaultBlock, scope) : "";
    for (const [at, item] of items.entries()) {
      const { length } = items;
      const loop = { index: at + 1, index0: at, first: at === 0, last: at === length - 1, length };
      const own = scopeOf(item);
      own.names.set("loop", new Map(Object.entries({ ...loop, previtem: items[at - 1], nextitem: items[at + 1] })));
      const jump = jumpOf(() => {
        text = textOf(bounded(text + this.#text(body, own)));
      });
      if (jump?.kind === "Return") throw jump;
      if (jump?.kind === "Break") break;
    }
    return text;
  }

  #assign(target: Expression, value: Value, scope: Scope): void {
    if (target.type === "TupleLiteral" || target.type === "ArrayLiteral") {
      for (const [at, part] of target.value.entries()) this.#assign(part, itemOf(value, at), scope);
    } else if (target.type === "MemberExpression") {
      const object = this.#value(target.object, scope);
      if (object instanceof Map) object.set(nameOf(target.property), value);
    } else scope.names.set(nameOf(target), value);
  }

  #arguments(nodes: readonly Expression[], scope: Scope): [Value[], Map<string, Value>] {
    const [args, named] = [[] as Value[], new Map<string, Value>()];
    for (const node of nodes) {
      if (node.type === "KeywordArgumentExpression") named.set(node.key.value, this.#value(node.value, scope));
      else if (node.type === "SpreadExpression")
        args.push(...(itemsOf(this.#value(node.argument, scope)) ?? [UNKNOWN]));
      else if (node.type === "KeywordSpreadExpression") {
        const spread = this.#value(node.argument, scope);
        for (const [key, value] of spread instanceof Map ? spread : []) named.set(textOf(key), value);
      } else args.push(this.#value(node, scope));
    }
    return [args, named];
  }

  #value(node: Expression, scope: Scope): Value {
    const value = bounded(this.#unbounded(node, scope));
    // What is done to a long value takes longer.
    this.#spend(1 + (typeof value === "string" ? value.length >> 10 : Array.isArray(value) ? value.length >> 2 : 0));
    return value;
  }

  #unbounded(node: Expression, scope: Scope): Value {
    const of = (part: Expression): Value => this.#value(part, scope);
    switch (node.type) {
      case "StringLiteral":
      case "IntegerLiteral":
      case "FloatLiteral":
        return node.value;
      case "Identifier":
        return lookUp(scope, node.value);
      case "ArrayLiteral":
      case "TupleLiteral":
        return node.value.map(of);
      case "ObjectLiteral":
        return new Map([...node.value].map(([key, value]) => [of(key), of(value)]));
      case "MemberExpression": {
        const [object, key] = [of(node.object), node.property];
        if (key.type === "SliceExpression")
          return sliceOf(
            object,
            [key.start, key.stop, key.step].map((end) => end && of(end)),
          );
        return key.type === "Identifier" && !node.computed ? attributeOf(object, key.value) : itemOf(object, of(key));
      }
      case "CallExpression":
        return callIfPossible(of(node.callee), ...this.#arguments(node.args, scope));
      case "FilterExpression": {
        const { callee, args } =
          node.filter.type === "CallExpression" ? node.filter : { callee: node.filter, args: [] };
        return filtered(nameOf(callee), of(node.operand), ...this.#arguments(args, scope));
      }
      case "TestExpression":
        return operate("!=", passes(node.test.value, of(node.operand), []), node.negate);
      case "UnaryExpression":
        return node.operator.value === "not"
          ? operate("==", truthOf(of(node.argument)) ?? UNKNOWN, false)
          : operate(node.operator.value, 0, of(node.argument));
      case "BinaryExpression":
        return this.#binary(node.operator.value, of(node.left), () => of(node.right));
      case "SelectExpression":
      case "Ternary": {
        const [test, yes, no] =
          node.type === "Ternary" ? [node.condition, node.trueExpr, node.falseExpr] : [node.test, node.lhs];
        const holds = truthOf(of(test));
        const taken = holds === undefined ? [yes, no] : [holds ? yes : no];
        return agreed(taken.map((part) => (part ? of(part) : "")));
      }
      default:
        return UNKNOWN;
    }
  }

  #binary(operator: string, left: Value, right: () => Value): Value {
    if (operator !== "and" && operator !== "or") return operate(operator, left, right());
    const [holds, deciding] = [truthOf(left), operator === "or"];
    if (holds !== undefined) return holds === deciding ? left : right();
    return right() === deciding ? deciding : UNKNOWN;
  }
}

function nameOf(node: Expression): string {
  return node.type === "Identifier" ? node.value : "";
}
