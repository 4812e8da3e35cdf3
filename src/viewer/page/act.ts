// The page's only writes, which only the server of `review --open` takes.
import type { Actions } from "../review-routes.ts";
import { href } from "./route.ts";
import { type Reply, UNREACHABLE } from "./use-answer.ts";

export async function act<Name extends keyof Actions>(name: Name, body: object): Promise<Reply<Actions[Name]>> {
  try {
    const response = await fetch(href(`api/${name}`), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      // Under the page's own policy, a browser may send its origin as "null".
      referrerPolicy: "same-origin",
    });
    if (!response.headers.get("Content-Type")?.includes("json"))
      return { failure: { message: await response.text(), hint: "" } };
    const answer = await response.json();
    return response.ok ? { answer } : { failure: answer.error };
  } catch {
    return { failure: UNREACHABLE };
  }
}
