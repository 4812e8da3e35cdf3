export { snippet } from "./agents.ts";
export type { ChangeView, Problem } from "./changes.ts";
export { type Check, type Diagnosis, diagnose as doctor } from "./doctor.ts";
export {
  type Exported,
  exportTo as export,
  type Imported,
  importFrom as import,
  type SourceReport,
} from "./import-export.ts";
export { type Initialised, type InitOptions, init } from "./init.ts";
export { type AgentHooks, type GitHooks, type InstallOptions, installAgentHooks, installGitHooks } from "./install.ts";
export { getSetting, type SettingChange, type SettingView, setSetting, settings, unsetSetting } from "./settings.ts";
export { type SetUp, type SetupOptions, type SetupPreview, setUp as install } from "./setup.ts";
export { type Status, status } from "./status.ts";
export { type Uninstalled, uninstall } from "./uninstall.ts";
