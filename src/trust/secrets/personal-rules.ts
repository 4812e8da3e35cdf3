import { anyOf, type RuleList, withCue } from "./rule.ts";

/** `logo@2x.png` is a file. */
const FILE_ENDING = /\.(?:png|jpe?g|gif|svg|webp|js|ts|css|json|patch|service|tgz|lock)$/i;

const LETTER = String.raw`A-Za-z\d\u00C0-\u024F\u0370-\u04FF`;

export const PERSONAL_RULES: RuleList = withCue(anyOf("@", "%40", "home", "users"), [
  {
    kind: "email",
    pattern: new RegExp(
      String.raw`(?<![${LETTER}_.%+-])[${LETTER}_.%+-]{1,100}(?:'[${LETTER}_.+-]{1,60})?(?:@|%40)(?:[${LETTER}-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![A-Za-z\d])`,
      "dg",
    ),
    accepts: (address) => !address.startsWith("git@") && !/@v?\d+\.\d/.test(address) && !FILE_ENDING.test(address),
  },
  {
    kind: "user",
    // Only where a path starts: `src/home/page.tsx` is nobody's home.
    pattern:
      /(?:(?<![\w.)\]~-]|\b(?:GET|POST|PUT|DELETE|route) )(?:\/mnt\/[a-z]|\/[a-z]|\/var|\/export|\/usr)?\/(?:home|Users)\/|\b[A-Za-z]:[\\/]{1,2}[Uu]sers[\\/]{1,2})(?<secret>[^\s\\/:"'`<>$%{*[(),;]{1,60}(?: [A-Z][^\s\\/:]{0,30}(?=\\))?)/dg,
    accepts: (name) => !/^(?:\.+|\d+|Shared|Public|linuxbrew)$/.test(name),
  },
]);
