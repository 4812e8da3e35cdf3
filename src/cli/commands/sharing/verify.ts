import { verify } from "../../../api/sharing/keys.ts";
import { EXIT } from "../../../platform/errors.ts";
import { plural } from "../../../platform/text.ts";
import type { Definition } from "../../define.ts";

export const command: Definition = {
  usage: "verify",
  summary: "check every ref's signature; exits 1 on an impostor",
  async run(context) {
    const { ok, impostors, refs } = await verify(context);
    const advice = [
      `${plural(impostors, "ref is", "refs are")} not signed by its user. Its notes are flagged, and never injected.`,
      "If the key is new, `logbook sync` brings it. If the notes are yours, `logbook key enroll` or `logbook key adopt` signs them.",
      "To remove a ref: git push <remote> --delete refs/logbook/log/<user>/<device>",
    ];
    context.out.result(
      { ok, impostors, refs },
      (style) => {
        const paint = { verified: style.green, unverified: style.dim, outside: style.dim, impostor: style.red };
        const lines = refs.map(
          ({ verdict, ref, reason }) => `${paint[verdict](verdict.padEnd(10))}  ${ref}  ${style.dim(reason)}`,
        );
        return refs.length === 0
          ? ["There are no refs to verify. `logbook sync` fetches them."]
          : [...lines, ...(impostors > 0 ? ["", ...advice] : [])];
      },
      ok ? EXIT.done : EXIT.failed,
    );
  },
};
