/** Loads code on demand. Unlike `lazy`, it lets the caller show that the load is slow or failed. */
import { useLayoutEffect, useState } from "preact/hooks";

/** Browsers remember a module that failed to load, so only a reload is sure to clear `failed`. */
export type Import<T> = { state: "idle" | "loading" | "failed" } | { state: "ready"; value: T };

const settled = new WeakMap<() => Promise<unknown>, Import<unknown>>();

/** `load` must be the same function at every render, since its result is cached under it. */
export function useImport<T>(load: (() => Promise<T>) | null): Import<T> {
  const [, rerender] = useState({});
  useLayoutEffect(() => {
    if (!load || settled.get(load)?.state === "ready") return;
    const settle = (outcome: Import<T>): void => {
      settled.set(load, outcome);
      rerender({});
    };
    load().then(
      (value) => settle({ state: "ready", value }),
      () => settle({ state: "failed" }),
    );
  }, [load]);
  if (!load) return { state: "idle" };
  return (settled.get(load) as Import<T> | undefined) ?? { state: "loading" };
}
