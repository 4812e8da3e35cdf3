import type { Definition } from "../define.ts";

export const EXCHANGE_COMMANDS: readonly Definition[] = [];
