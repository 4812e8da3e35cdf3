import { parseDocument } from "yaml";
import { errorMessage } from "../../platform/errors.ts";

/** As much of a project file as can be read, and its first fault: dbt's are full of Jinja, which need not be valid YAML. */
export function readProjectYaml(text: string): { value: unknown; fault: string | undefined } {
  try {
    const document = parseDocument(text.replace(/\r\n?/g, "\n"), { uniqueKeys: false, logLevel: "silent" });
    return { value: document.toJS(), fault: document.errors[0]?.message.split(":\n")[0] };
  } catch (error) {
    return { value: undefined, fault: errorMessage(error) };
  }
}
