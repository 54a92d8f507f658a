/** The image's health check. It does not check Redis, because restarting a node cannot fix Redis. */
import { get } from "node:http";

const { HOST, PORT } = process.env;
const host = !HOST || ["0.0.0.0", "::"].includes(HOST) ? "localhost" : HOST;

function fail(reason) {
  console.error(`The server is not healthy: ${reason}`);
  process.exitCode = 1;
}

get({ host, port: PORT || 3000, path: "/healthz", agent: false }, (response) => {
  if (response.statusCode !== 200) fail(`status ${response.statusCode}`);
  response.resume();
}).on("error", (error) => fail(error.code));
