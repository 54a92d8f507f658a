/** The library's token buckets start empty, and ours start full. */
import { TokenBucket } from "limiter";

/** It holds up to `burst` tokens, and gains `tokens` in each `intervalMs`. */
export function fullBucket(burst: number, tokens: number, intervalMs: number): TokenBucket {
  const bucket = new TokenBucket({
    bucketSize: burst,
    tokensPerInterval: tokens,
    interval: intervalMs,
  });
  bucket.content = burst;
  return bucket;
}
