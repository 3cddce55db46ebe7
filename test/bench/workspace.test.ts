import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Workspace } from "../../bench/node/workspace";

test("closing a workspace kills a sampler that is in a call that never returns, and removes the directory", async () => {
  const workspace = new Workspace();
  const script = join(workspace.directory, "blocked.cjs");
  writeFileSync(script, 'process.on("message", () => process.send({ result: "started" }, () => { for (;;); }));');
  const sampler = workspace.startSampler(script);
  onTestFinished(sampler.close);
  expect(await sampler.call("setUp")).toBe("started");
  const pendingCall = sampler.call("check");
  workspace.close();
  await expect(pendingCall).rejects.toThrow("its process ended with SIGKILL");
  expect(existsSync(workspace.directory)).toBe(false);
});
