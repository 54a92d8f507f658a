/** Commands for `--program`, and a check for processes that they leave behind. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../../../scripts/setup/project.js";

export const PYTHON_EXAMPLE = `python3 "${join(ROOT, "examples/bots/hunter.py")}"`;
export const NODE_EXAMPLE = `"${process.execPath}" "${join(ROOT, "examples/bots/density.mjs")}"`;

/** Places at random, reads its first `fire`, and then runs `script`. */
export const onFire = (script) => `read r; echo '{"random":true}'; read r; ${script}`;

/** Starts a child, and another in a session of its own, and prints all three ids. */
export const START_CHILDREN = `sleep 100 & own=$!; python3 -c "
import os, subprocess, sys, time
away = subprocess.Popen(['sleep', '100'], start_new_session=True)
print('pids', $$, $own, away.pid, 'end', file=sys.stderr, flush=True)
time.sleep(100)"`;

export const pidsIn = (output) => /pids ([\d ]+) end/.exec(output)[1].split(" ");

/** A zombie is gone: only its adoptive parent has yet to notice. */
export async function expectGone(pids) {
  const states = () => String(spawnSync("ps", ["-o", "stat=", "-p", pids.join()]).stdout);
  await expect.poll(states).toMatch(/^(\s*Z\S*)*\s*$/);
}
