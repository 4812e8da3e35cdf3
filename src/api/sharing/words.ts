// What front ends need to show the results of sharing.

export { shortId } from "../../store/formats/ids.ts";
export { MASK } from "../../trust/secrets/rule.ts";
export { describeHeldBack, describeWriter } from "../../trust/writers.ts";
