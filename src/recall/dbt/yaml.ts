import { parseDocument } from "yaml";

/** As much of a project file as can be read: dbt's are full of Jinja, which need not be valid YAML. */
export function readProjectYaml(text: string): unknown {
  try {
    return parseDocument(text, { uniqueKeys: false, logLevel: "silent" }).toJS();
  } catch {
    return undefined;
  }
}
