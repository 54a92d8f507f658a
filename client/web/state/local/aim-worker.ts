/** Chooses the computer's shots off the page's thread, which a large salvo would hold up. */
import { aim, type AimRequest } from "./aim.ts";

addEventListener("message", ({ data }: MessageEvent<AimRequest>) => postMessage(aim(data)));
