import type { SettingChange } from "../../api/setup/settings.ts";

export function settingLine(key: string, value: unknown): string {
  return `${key} = ${shown(value)}`;
}

export function changeLine({ key, value, was }: SettingChange): string {
  return settingLine(key, value) + (shown(was) === shown(value) ? "" : ` (was ${shown(was)})`);
}

function shown(value: unknown): string {
  if (value === null) return "(not set)";
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}
