import { runInWorkers } from "../../../bench/browser/run.js";
import { serializeResults } from "../../../bench/results/json.js";
import type { Run } from "../../../bench/results/run.js";
import { getElement, setEnabled, setShown } from "../dom.js";
import type { View } from "../router.js";
import { renderRun } from "./results.js";

/** Such as "Chromium 156", as `npm run bench:browser` names it, so that `--compare` pairs the two. */
function getBrowserName(): string {
  const { userAgent } = navigator;
  const [, name, version] = /(Firefox|Chrome|Version)\/(\d+)/.exec(userAgent) ?? [];
  const browsers: Record<string, string> = { Firefox: "Firefox", Chrome: "Chromium", Version: "Safari" };
  return name ? `${browsers[name]} ${version}` : userAgent;
}

export class BenchmarkView implements View {
  readonly #status = getElement("bench-status");
  readonly #results = getElement("bench-results");
  readonly #download = getElement<HTMLAnchorElement>("bench-download");
  #running: AbortController | undefined;

  constructor() {
    getElement("bench-run").addEventListener("click", () => this.#run());
    getElement("bench-cancel").addEventListener("click", () => this.#running?.abort());
    getElement("bench-terms-link").addEventListener("click", (event) => {
      // The URL's fragment selects the view, so neither the browser nor the router can follow an in-page link.
      event.preventDefault();
      event.stopPropagation();
      getElement("bench-terms").focus({ preventScroll: true });
      getElement("bench-terms").scrollIntoView();
    });
  }

  /** A run is specific to this device and page load, so the URL holds no state. */
  show(): void {}

  async #run(): Promise<void> {
    if (this.#running) return;
    const running = new AbortController();
    const progress = getElement<HTMLProgressElement>("bench-progress");
    const onProgress = (name: string, index: number, count: number): void => {
      progress.value = index / count;
      this.#status.textContent = `Running ${index + 1} of ${count}: ${name}`;
    };
    progress.value = 0;
    this.#status.textContent = "Starting…";
    this.#results.replaceChildren();
    this.#download.hidden = true;
    this.#setRunning(running);
    try {
      const measured = await runInWorkers({ quick: false }, { onProgress }, running.signal);
      const cpu = `a CPU with ${navigator.hardwareConcurrency} threads`;
      this.#showResults({ runtime: getBrowserName(), cpu, quick: false, ...measured });
    } catch (error) {
      this.#status.textContent = running.signal.aborted
        ? "Cancelled."
        : `The benchmark failed: ${(error as Error).message}`;
    } finally {
      this.#setRunning(undefined);
    }
  }

  #setRunning(running: AbortController | undefined): void {
    this.#running = running;
    setShown(getElement("bench-work"), running !== undefined, getElement("bench-run"));
    setEnabled(getElement("bench-run"), !running);
  }

  #showResults(run: Run): void {
    this.#results.replaceChildren(...renderRun(run));
    this.#status.textContent = `Finished, in ${run.runtime}.`;
    URL.revokeObjectURL(this.#download.href);
    this.#download.href = URL.createObjectURL(new Blob([serializeResults([run])], { type: "application/json" }));
    this.#download.hidden = false;
  }
}
