// What bin/logbook.js hands a hook. Most calls need only the main bundle, so the others are loaded when they do.

export interface Bundles {
  readonly notes: typeof import("./bundles/notes.ts");
  readonly tasks: typeof import("./bundles/tasks.ts");
  readonly mask: typeof import("./bundles/mask.ts");
  readonly reason: typeof import("./bundles/reason.ts");
}

export interface Runtime {
  /** The path of bin/logbook.js. */
  readonly launcher: string;
  load<Name extends keyof Bundles>(name: Name): Bundles[Name];
}
