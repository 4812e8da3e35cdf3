// What the server knows of its client. Before the revision of 2026-07-28 a client says it once, and since then in each request.
import { fileURLToPath } from "node:url";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ProtocolEra,
  type Root,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { isObject } from "../platform/json.ts";

const ROOTS_WAIT = 2000;

export class Client {
  /** Those that it sent with a request. */
  #roots: readonly Root[] | undefined;

  constructor(
    readonly server: Server,
    readonly era: ProtocolEra,
  ) {}

  name(request?: ServerContext): string {
    const { name } = this.#said(request, CLIENT_INFO_META_KEY) ?? this.server.getClientVersion() ?? {};
    return typeof name === "string" ? name : "";
  }

  hasRoots(request?: ServerContext): boolean {
    return Boolean((this.#said(request, CLIENT_CAPABILITIES_META_KEY) ?? this.server.getClientCapabilities())?.roots);
  }

  /** A server of the newer revision sends no requests. It gives this as its answer, and the call comes again. */
  questionForRoots(request: ServerContext): InputRequiredResult | undefined {
    if (this.era === "legacy" || !this.hasRoots(request)) return undefined;
    const { inputResponses } = request.mcpReq;
    if (!inputResponses) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
    const answer = inputResponse(inputResponses, "roots");
    this.#roots = answer.kind === "roots" ? answer.roots : [];
    return undefined;
  }

  async folders(): Promise<string[]> {
    const asked = this.era === "legacy" && this.hasRoots() && this.server.listRoots(undefined, { timeout: ROOTS_WAIT });
    const roots = asked ? (await asked.catch(() => undefined))?.roots : this.#roots;
    return (roots ?? []).flatMap(({ uri }) => (uri.startsWith("file:") ? fileURLToPath(uri) : []));
  }

  #said(request: ServerContext | undefined, key: string): Record<string, unknown> | undefined {
    const envelope: unknown = request?.mcpReq.envelope;
    const value = isObject(envelope) ? envelope[key] : undefined;
    return isObject(value) ? value : undefined;
  }
}
