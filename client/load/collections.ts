/** A worker's own full garbage collections, whose pauses would be taken for the server's latency. */
import {
  constants,
  PerformanceObserver,
  type NodeGCPerformanceDetail,
  type PerformanceEntry,
} from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";

/** They make full collections rare: the heap may grow to seven times its live data. */
export const WORKER_FLAGS = [
  "--expose-gc",
  "--no-allocation-site-pretenuring",
  "--no-memory-reducer",
  "--heap-growing-percent=600",
];

/** A smaller heap is collected too quickly to matter. */
const LARGE_HEAP_BYTES = 100e6;
/** Shots that fell due in a pause take about this many times its length to catch up. */
const CATCH_UP = 4;

/** The function that it returns tells whether there has been one since it was last called. */
export function watchCollections(): () => boolean {
  let hasCollected = false;
  new PerformanceObserver((list) => {
    const entries = list.getEntries() as (PerformanceEntry & { detail: NodeGCPerformanceDetail })[];
    hasCollected ||= entries.some(
      ({ detail }) => detail.kind === constants.NODE_PERFORMANCE_GC_MAJOR,
    );
  }).observe({ type: "gc" });
  return () => {
    const had = hasCollected;
    hasCollected = false;
    return had;
  };
}

/** Before measuring, so that the next collection is as far away as it can be. */
export async function collectNow(): Promise<void> {
  if (process.memoryUsage().heapUsed < LARGE_HEAP_BYTES) return;
  const startedAt = performance.now();
  globalThis.gc?.();
  await sleep(CATCH_UP * (performance.now() - startedAt));
}
