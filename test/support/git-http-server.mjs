// Serves a folder of repositories over smart HTTP on loopback, and prints its port:
// node git-http-server.mjs <folder> [user:password]
import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

const [root, login] = process.argv.slice(2);

const server = createServer(async (request, response) => {
  const input = await buffer(request);
  if (login && request.headers.authorization !== `Basic ${btoa(login)}`) {
    return response.writeHead(401, { "WWW-Authenticate": 'Basic realm="git"' }).end();
  }
  const { pathname, search } = new URL(request.url, "http://127.0.0.1");
  appendFileSync(join(root, "requests.log"), `${request.method} ${pathname}\n`);
  const env = {
    ...process.env,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: request.headers["git-protocol"],
    REMOTE_USER: "tester",
    REQUEST_METHOD: request.method,
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    CONTENT_TYPE: request.headers["content-type"],
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
  };
  const { stdout } = spawnSync("git", ["http-backend"], { env, input, maxBuffer: 1 << 28 });
  const end = stdout.indexOf("\r\n\r\n");
  const lines = String(stdout.subarray(0, end)).split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  response.writeHead(Number.parseInt(Status, 10), headers).end(stdout.subarray(end + 4));
});

server.listen(0, "127.0.0.1", () => console.log(server.address().port));
// Its stdin closes however the test ends.
process.stdin.resume().on("end", () => process.exit());
