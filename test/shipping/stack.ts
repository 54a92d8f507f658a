/** What deploy/ describes, as processes on loopback. Only addresses and paths are changed. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/setup/project.js";
import { findNginx } from "../../scripts/tools.js";
import { makeCertificate } from "../support/certificate.ts";
import { startNode } from "../support/node-process.ts";
import { freePort } from "../support/processes.ts";
import { startRedis } from "../support/redis.ts";
import { launch, scratchFolder } from "./scratch.ts";

const deployed = (path) => readFileSync(join(ROOT, "deploy", path), "utf8");

/** Two nodes on one Redis, with the compose file's settings. */
export async function startNodes() {
  const compose = deployed("compose.yaml");
  const flags = /command: redis-server (.+)/.exec(compose)[1].matchAll(/--(\S+) (\S+)/g);
  const redis = await startRedis(Object.fromEntries([...flags].map((flag) => flag.slice(1))));
  const env = { TRUST_PROXY: /TRUST_PROXY: "(.+)"/.exec(compose)[1] };
  const start = (port = undefined) => startNode({ redis: redis.url, env, port });
  const nodes = await Promise.all([start(), start()]);
  return {
    nodes,
    async restart(index) {
      nodes[index] = await start(nodes[index].port);
    },
    stop: () => Promise.all([...nodes, redis].map((each) => each.stop())),
  };
}

/** `listen` is http.conf or tls.conf. `edit` changes nginx.conf, to imitate another proxy. */
export async function startNginx(nodes, listen, edit = (text) => text) {
  const program = findNginx();
  if (!program) throw new Error("No nginx was found. `npm test` installs it.");
  const folder = scratchFolder();
  const ports = { 80: await freePort(), 443: await freePort() };
  const certificate = listen === "tls.conf" ? makeCertificate(folder).cert : undefined;
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join("\n");
  // A child's standard error is a socket here, which cannot be opened by its path.
  const accessLog = join(folder, "access.log");
  const localize = (text) =>
    text
      .replace(/node(\d):3000/g, (_, number) => `127.0.0.1:${nodes[number - 1].port}`)
      .replace(/^listen (\d+)/gm, (_, port) => `listen 127.0.0.1:${ports[port]}`)
      .replaceAll("/run/secrets", folder)
      .replace("/dev/stderr", accessLog)
      .replace("http {", `http {\n${temporary}`);
  writeFileSync(join(folder, "nginx.conf"), localize(edit(deployed("nginx/nginx.conf"))));
  writeFileSync(join(folder, "listen.conf"), localize(deployed(`nginx/${listen}`)));

  const foreground = `daemon off; pid ${folder}/pid;`;
  const args = ["-e", "stderr", "-c", join(folder, "nginx.conf"), "-g", foreground];
  const nginx = launch([program, ...args]);
  const url = `http://127.0.0.1:${ports[80]}`;
  let hasEnded = false;
  void nginx.exited.then(() => (hasEnded = true));
  while (!(await fetch(`${url}/healthz`, { redirect: "manual" }).catch(() => null))) {
    if (hasEnded) throw new Error(`nginx did not start:\n${nginx.output()}`);
  }
  const log = () => nginx.output() + (existsSync(accessLog) ? readFileSync(accessLog, "utf8") : "");
  return { url, port: ports[80], tlsPort: ports[443], certificate, log };
}
