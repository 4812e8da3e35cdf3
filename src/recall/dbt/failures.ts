// What the output of dbt Core or Fusion says has failed.
import { withoutColour } from "../../journal/shell/failure.ts";

export interface Failure {
  /** Of a model or a test, without its schema. */
  readonly name: string;
  readonly isTest: boolean;
  /** The file that defines it, from the top of its project. */
  readonly file?: string | undefined;
}

export interface FailedRun {
  readonly failures: readonly Failure[];
  /** Where the command ran, from the top of the repository. */
  readonly folder: string;
}

const FORMS = [
  /(?:Failure|Error) in (?<kind>model|snapshot|seed|test|unit_test) (?<name>[\w.]+)(?: \((?<file>[^()\n]{1,400})\))?/g,
  /\bERROR (?:creating (?:\w+ ){1,3}?model|snapshotting|loading seed file) (?<name>[\w.]+)/g,
  /\d of \d+ (?<kind>FAIL|ERROR) (?:\d+ )?(?<name>\w+(?:::\w+)?)(?= [.[])/g,
  /\bFailed \[[^\]\n]{1,20}\] (?<kind>model|snapshot|seed|test) +(?<name>[\w.]+)/g,
  /\b(?:Model|Snapshot) '\w+\.\w+\.(?<name>[\w.]+)' \((?<file>[^()\n]{1,400})\) depends on/g,
];

const MOST = { characters: 200_000, failures: 12 };

export function failuresIn(output: string): Failure[] {
  const text = withoutColour(output.slice(-MOST.characters));
  const found = new Map<string, Failure>();
  for (const { groups: { kind = "", name: whole = "", file } = {} } of FORMS.flatMap((form) => [
    ...text.matchAll(form),
  ])) {
    // A unit test goes by `model::test`, and a version by `model.v2`.
    const [ofModel = "", unitTest] = whole.replace(/\.v(\d+)$/, "_v$1").split("::");
    const name = ofModel.slice(ofModel.lastIndexOf(".") + 1);
    const isTest = /test|FAIL|ERROR/.test(kind) && !unitTest;
    if (name && !found.has(name)) found.set(name, { name, isTest, file: file?.replaceAll("\\", "/") });
  }
  return [...found.values()].slice(0, MOST.failures);
}
