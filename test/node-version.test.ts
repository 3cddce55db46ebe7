import { expect, test } from "vitest";
import { runNode } from "./support/command";

test("set-up stops on an older Node, and names the required version", () => {
  const preload = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "24.1.0" })';
  expect(runNode(["--import", preload, "scripts/setup.js"])).toEqual({
    status: 1,
    stdout: "",
    stderr: "winning-move requires Node 26 or later, but this is Node 24.1.0.\n",
  });
});
