import type { Definition, Family } from "../define.ts";

export const TASK_COMMANDS: readonly (Definition | Family)[] = [];
