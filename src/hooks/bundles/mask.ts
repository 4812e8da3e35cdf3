export { maskSecrets } from "../../journal/mask.ts";
