// A DSH plugin that stands in for the person: it refuses what it is asked to approve, once a file says so.

import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

export const name = "approver";

export function apply(ctx, { signalFile }) {
  ctx.on("approval/request", async () => {
    while (!existsSync(signalFile)) await setTimeout(50);
    return "rejected";
  });
}
