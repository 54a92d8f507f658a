/** Release 1's commands, with their arguments, flags and environment variables. */
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { connectPeer } from "../support/peer.ts";
import { freePort } from "../support/processes.ts";
import { load, runBattleship } from "./package.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const SERVE_VARIABLES = {
  "--port": "PORT",
  "--host": "HOST",
  "--redis": "REDIS_URL",
  "--redis-mode": "REDIS_MODE",
  "--key-prefix": "KEY_PREFIX",
  "--data-dir": "DATA_DIR",
  "--public-url": "PUBLIC_URL",
  "--allowed-origins": "ALLOWED_ORIGINS",
  "--trust-proxy": "TRUST_PROXY",
  "--rate-limits": "RATE_LIMITS",
  "--load-token": "LOAD_TOKEN",
  "--max-connections": "MAX_CONNECTIONS",
  "--chat": "CHAT",
  "--bot-delay-ms": "BOT_DELAY_MS",
  "--retention-days": "RETENTION_DAYS",
  "--metrics-port": "METRICS_PORT",
  "--log-level": "LOG_LEVEL",
};
const PRESETS = ["classic", "hunt", "salvo", "sea-battle"];

/** `switches` take no value, `valued` flags take one, and `choices` take one of a list. */
const COMMANDS = {
  serve: { valued: Object.keys(SERVE_VARIABLES), variables: SERVE_VARIABLES },
  play: {
    args: "[url]",
    switches: ["--random", "--new", "--touching", "--no-touching", "--no-spectators"],
    valued: ["--name", "--fleet", "--identity", "--size", "--ships", "--turn-seconds"],
    choices: {
      "--opponent": ["easy", "medium", "expert"],
      "--preset": PRESETS,
      "--mode": ["hunt", "duel"],
      "--turn-rule": ["single", "streak", "salvo"],
      "--seat": ["0", "1"],
    },
  },
  watch: { args: "<url>" },
  solo: { args: "N [config-file]" },
  hotseat: {},
  check: { args: "<file>", switches: ["--json"], valued: ["--size"] },
  bots: {
    switches: ["--json"],
    valued: ["--shooters", "--hiders", "--games", "--seed", "--size"],
    choices: { "--preset": PRESETS },
  },
  load: {
    args: "[urls...]",
    switches: ["--json"],
    valued: [
      ...["--rooms", "--spectators", "--duration", "--think-ms", "--ramp-up", "--seed"],
      ...["--workers", "--drop", "--load-token", "--report", "--max-p50", "--max-p95"],
      ...["--max-p99", "--max-errors", "--max-lost-events", "--min-shots-per-second"],
    ],
    choices: { "--preset": PRESETS, "--transport": ["websocket", "polling"] },
    variables: { "--load-token": "LOAD_TOKEN" },
  },
};

async function outputOf(...args) {
  const child = runBattleship(args);
  expect(await child.exited, child.output()).toBe(0);
  return child.output();
}

/** What the help says after each flag, as one line. */
function flagsIn(help) {
  const entries = help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)(.*(?:\n {4,}.*)*)/gm);
  return Object.fromEntries(
    [...entries].map(([, flag, rest]) => [flag, rest.replace(/\n +/g, " ")]),
  );
}

test.each(Object.entries(COMMANDS))("%s keeps its arguments and flags", async (name, pinned) => {
  const { args = "", switches = [], valued = [], choices = {}, variables = {} } = pinned;
  const help = await outputOf(name, "--help");
  const flags = flagsIn(help);

  expect(help.split("\n")[0]).toContain(`battleship ${name}`);
  expect(help.split("\n")[0]).toContain(args);
  for (const flag of switches) expect(flags[flag], flag).toMatch(/^ {2}/);
  for (const flag of [...valued, ...Object.keys(choices)]) {
    expect(flags[flag], flag).toMatch(/^ [<[]/);
  }
  for (const [flag, values] of Object.entries(choices)) {
    for (const value of values) expect(flags[flag], flag).toContain(`"${value}"`);
  }
  for (const [flag, variable] of Object.entries(variables)) {
    expect(flags[flag], flag).toContain(`env: ${variable})`);
  }
});

test.each(["--version", "-V"])("%s gives the version", async (flag) => {
  expect(await outputOf(flag)).toBe(`${load("battleship/package.json").version}\n`);
});

test.each(["flags", "variables"])("serve runs with every setting given in %s", async (form) => {
  const [port, metricsPort] = [await freePort(), await freePort()];
  const dataDir = temporaryFolder();
  const settings = Object.entries({
    "--port": String(port),
    "--host": "127.0.0.1",
    "--redis": "memory",
    "--redis-mode": "single",
    "--key-prefix": "ships",
    "--data-dir": dataDir,
    "--public-url": "https://ships.example.com",
    "--allowed-origins": "https://a.example.com,https://b.example.com",
    "--trust-proxy": "loopback",
    "--rate-limits": "off",
    "--load-token": "a-token",
    "--max-connections": "10",
    "--chat": "off",
    "--bot-delay-ms": "0",
    "--retention-days": "0.5",
    "--metrics-port": String(metricsPort),
    "--log-level": "info",
  });
  const env = Object.fromEntries(settings.map(([flag, value]) => [SERVE_VARIABLES[flag], value]));
  const server =
    form === "flags" ? runBattleship(["serve", ...settings.flat()]) : runBattleship(["serve"], env);
  await server.waitFor(/Local: /);

  const [url, origin] = [`http://127.0.0.1:${port}`, "https://b.example.com"];
  const about = await fetch(`${url}/api/server`, { headers: { origin } });
  expect(about.headers.get("access-control-allow-origin")).toBe(origin);
  expect(await about.json()).toMatchObject({ publicUrl: "https://ships.example.com", chat: false });
  await (await connectPeer(url)).must("create", {});
  const metrics = await fetch(`http://127.0.0.1:${metricsPort}/metrics`);
  expect(await metrics.text()).toContain("battleship_shots_total");
  expect(await server.kill("SIGTERM")).toBe(0);
  expect(readdirSync(dataDir), "the memory store writes no file").toEqual([]);
});
