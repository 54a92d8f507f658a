/** WebKitGTK's MiniBrowser on a virtual display, driven over classic WebDriver. */
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { findMiniBrowser, findWebKitDriver, findXvfb } from "../../scripts/tools.js";
import { freePort, supervise } from "../support/processes.ts";
import type { Engine, Size, Tab } from "./engine.ts";
import { startReportingProxy } from "./reporting-proxy.ts";

const ENTER = "\uE007";
const HANG_MS = 20_000;

/** `folder` is for its files. */
export async function startWebKit(folder: string): Promise<Engine> {
  if (!findXvfb() || !findWebKitDriver() || !findMiniBrowser()) {
    throw new Error("WebKitGTK or Xvfb was not found. `npm run test:engines` installs them.");
  }
  const screen = ["-screen", "0", "1600x1200x24"];
  const xvfb = supervise(spawn(findXvfb(), ["-displayfd", "1", "-nolisten", "tcp", ...screen]));
  const [, display] = await xvfb.waitFor(/^(\d+)\n/m);

  return {
    openTab({ language }) {
      const home = mkdtempSync(join(folder, "home-"));
      narrowToolbar(home);
      // Nothing is inherited, so it finds no proxy, desktop or download folder of the developer's.
      const env = { HOME: home, DISPLAY: `:${display}`, ...localeSettings(language, home) };
      return openTab({ ...env, WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1", NO_AT_BRIDGE: "1" });
    },
    stop: async () => void (await xvfb.kill("SIGTERM")),
  };
}

/** With its usual padding, the toolbar keeps the window wider than a phone. */
function narrowToolbar(home: string) {
  const settings = join(home, ".config/gtk-3.0");
  mkdirSync(settings, { recursive: true });
  writeFileSync(join(settings, "gtk.css"), "* { min-width: 0; padding: 0; margin: 0; }");
}

/** WebKit takes its language from the name of the C library's locale, which has to exist. */
function localeSettings(language: string, home: string) {
  const [name, locales] = [`${language.replace("-", "_")}.UTF-8`, join(home, ".locales")];
  mkdirSync(locales);
  symlinkSync("/usr/lib/locale/C.utf8", join(locales, name));
  return { LOCPATH: locales, LC_CTYPE: name };
}

/** A driver serves one session, so each tab has a driver and a browser of its own. */
async function startSession(env, proxyUrl: string) {
  const port = await freePort();
  const driver = supervise(spawn(findWebKitDriver(), [`--port=${port}`], { env }));

  async function request(method: string, path: string, body?: object) {
    const url = `http://127.0.0.1:${port}${path}`;
    const init = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(HANG_MS) };
    const response = await fetch(url, init).catch((cause) => {
      throw new Error(`No answer to ${method} ${path} ${init.body}`, { cause });
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}. ${value.message}`);
    return value;
  }

  await expect.poll(() => request("GET", "/status")).toMatchObject({ ready: true });
  const options = { binary: findMiniBrowser(), args: ["--automation", `--proxy=${proxyUrl}`] };
  const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": options } };
  const { sessionId } = await request("POST", "/session", { capabilities });

  return {
    get: (path: string) => request("GET", `/session/${sessionId}/${path}`),
    post: (path: string, body = {}) => request("POST", `/session/${sessionId}/${path}`, body),
    end: () => request("DELETE", `/session/${sessionId}`).finally(() => driver.kill("SIGTERM")),
  };
}

async function openTab(env): Promise<Tab> {
  const proxy = await startReportingProxy();
  const { get, post, end } = await startSession(env, proxy.url);
  const evaluate = (expression: string) =>
    post("execute/sync", { script: `return ${expression}`, args: [] });
  const viewport = () => evaluate("{ width: innerWidth, height: innerHeight }");

  return {
    errors: () => proxy.errors,
    downloads: env.HOME,
    goto: (url) => post("url", { url }),
    reload: () => post("refresh"),
    evaluate,
    async mouse(path) {
      const [start, ...rest] = path.map((point) => ({ type: "pointerMove", ...point }));
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [start, down, ...rest, up];
      await post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    async type(text) {
      const actions = [...text.replaceAll("\n", ENTER)].flatMap((value) =>
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      );
      await post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    async chooseFile(path) {
      const input = await post("element", { using: "css selector", value: "input[type=file]" });
      await post(`element/${Object.values(input)[0]}/value`, { text: path });
    },
    async resize(wanted: Size) {
      const [window, inner] = [await get("window/rect"), await viewport()];
      await post("window/rect", {
        width: wanted.width + window.width - inner.width,
        height: wanted.height + window.height - inner.height,
      });
      await expect.poll(viewport).toEqual(wanted);
    },
    screenshot: async () => Buffer.from(await get("screenshot"), "base64"),
    close: () => end().finally(proxy.stop),
  };
}
