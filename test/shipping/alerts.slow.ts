/** The alert rules and the dashboard's queries, under Prometheus's own promtool. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/setup/project.js";
import { findProgram } from "../../scripts/tools.js";
import { temporaryFolder } from "../support/temporary-folder.ts";

const ALERTS = join(ROOT, "deploy/monitoring/alerts.yaml");

/** One from the PATH, or else Debian's, which is only unpacked, so that no Prometheus starts. */
function promtool(...args) {
  const cache = join(ROOT, "node_modules/.cache/prometheus");
  const program = findProgram(["promtool"]) ?? join(cache, "usr/bin/promtool");
  if (!existsSync(program)) {
    const cwd = temporaryFolder();
    execFileSync("apt-get", ["download", "prometheus"], { cwd, stdio: "pipe" });
    mkdirSync(cache, { recursive: true });
    execFileSync("dpkg-deb", ["--extract", readdirSync(cwd)[0], cache], { cwd });
  }
  return execFileSync(program, args, { encoding: "utf8" });
}

/** JSON is YAML too. */
function saved(content) {
  const path = join(temporaryFolder(), "file.yaml");
  writeFileSync(path, JSON.stringify(content));
  return path;
}

/** For each alert, its series when all is well and when it is not, a sample a minute. */
const CASES = {
  NodeDown: { 'up{job="battleship"}': ["1+0x800", "0+0x800"] },
  StoreDown: { battleship_store_up: ["1+0x800", "0+0x800"] },
  DatabaseDown: { battleship_database_up: ["1+0x800", "0+0x800"] },
  SlowShots: {
    'battleship_command_seconds_bucket{command="fire",le="0.25"}': ["0+100x800", "0+90x800"],
    'battleship_command_seconds_bucket{command="fire",le="1"}': ["0+100x800", "0+100x800"],
    'battleship_command_seconds_bucket{command="fire",le="+Inf"}': ["0+100x800", "0+100x800"],
  },
  Overloaded: { 'nodejs_eventloop_lag_p99_seconds{job="battleship"}': ["0.02+0x800", "0.5+0x800"] },
  NearlyFull: {
    battleship_connections: ["10+0x800", "90+0x800"],
    battleship_max_connections: ["100+0x800", "100+0x800"],
  },
  JobsLate: { battleship_oldest_due_job_seconds: ["1+0x800", "0+60x800"] },
  WrongPasswords: {
    'battleship_sign_ins_total{method="password",outcome="refused"}': ["0+5x800", "0+200x800"],
  },
  PushesFailing: {
    'battleship_pushes_total{outcome="sent"}': ["0+9x800", "0+1x800"],
    'battleship_pushes_total{outcome="failed"}': ["0+1x800", "0+9x800"],
  },
  ReportsWaiting: { battleship_open_reports: ["1+0x700 0+0x100", "1+0x800"] },
};

test("the rules are valid, and each fires in its own trouble and not before", () => {
  expect(promtool("check", "rules", ALERTS)).toContain(
    `SUCCESS: ${Object.keys(CASES).length} rules found`,
  );
  const tests = Object.entries(CASES).flatMap(([name, series]) =>
    [0, 1].map((isBad) => ({
      interval: "1m",
      input_series: Object.entries(series).map(([each, values]) => ({
        series: each,
        values: values[isBad],
      })),
      promql_expr_test: [
        {
          expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
          eval_time: "13h",
          exp_samples: isBad ? [{ labels: `{alertname="Battleship${name}"}`, value: 1 }] : [],
        },
      ],
    })),
  );
  expect(promtool("test", "rules", saved({ rule_files: [ALERTS], tests }))).toContain("SUCCESS");
});

test("each of the dashboard's queries is valid", () => {
  const { panels } = JSON.parse(
    readFileSync(join(ROOT, "deploy/monitoring/dashboard.json"), "utf8"),
  );
  const rules = panels
    .flatMap(({ targets }) => targets)
    .map(({ expr }, index) => ({
      record: `query:${index}`,
      expr: expr.replaceAll("$__rate_interval", "5m"),
    }));
  expect(promtool("check", "rules", saved({ groups: [{ name: "dashboard", rules }] }))).toContain(
    `SUCCESS: ${rules.length} rules found`,
  );
});
