// A model on loopback that plays a script, in the four protocols that the clients speak.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface ToolCall {
  name: string;
  input: object | string;
}

export const ANSWER = "The scripted answer.";

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

function named(events: ({ type: string } & Record<string, unknown>)[]) {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

function unnamed(...chunks: object[]) {
  return chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("");
}

function messages(call: ToolCall | undefined, id: string) {
  const message = { id, type: "message", role: "assistant", model: "scripted", content: [], usage };
  const block = call ? { type: "tool_use", id, name: call.name, input: {} } : { type: "text", text: "" };
  const delta = call
    ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
    : { type: "text_delta", text: ANSWER };
  return named([
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ]);
}

function responses(call: ToolCall | undefined, id: string) {
  const item = call
    ? { type: "custom_tool_call", id, call_id: id, namespace: "functions", ...call }
    : { type: "message", id, role: "assistant", content: [{ type: "output_text", text: ANSWER }] };
  return named([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ]);
}

function generatedContent(call: ToolCall | undefined) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: ANSWER };
  return unnamed({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] });
}

function chatCompletions(call: ToolCall | undefined, id: string) {
  const chunk = (choice: object) => ({ id, object: "chat.completion.chunk", choices: [{ index: 0, ...choice }] });
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const delta = call ? { tool_calls: [{ index: 0, id, type: "function", function: called }] } : { content: ANSWER };
  const chunks = unnamed(
    chunk({ delta: { role: "assistant", ...delta } }),
    chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }),
  );
  return `${chunks}data: [DONE]\n\n`;
}

const PROTOCOLS = [
  [/\/v1\/messages(\?|$)/, messages],
  [/\/responses$/, responses],
  [/:streamGenerateContent/, generatedContent],
  [/\/chat\/completions$/, chatCompletions],
] as const;

/** Makes each call in turn, and then answers. A request that offers no tools, such as for a title, only gets text. */
export async function scriptedModel(script: ToolCall[]) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const speak = PROTOCOLS.find(([path]) => path.test(request.url ?? ""))?.[1];
    if (!speak) return void response.writeHead(404).end("{}");
    const isTurn = /"tools":\[\{/.test(body);
    const call = isTurn ? script[requests.length] : undefined;
    if (isTurn) requests.push(body);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(speak(call, `call_${requests.length}`));
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => void server.close());
  return { requests, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
