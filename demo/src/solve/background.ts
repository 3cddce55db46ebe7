import type { Reply, Request } from "./worker.js";

/** The worker's client. It ignores replies to any request but the latest. */
export class BackgroundSolver {
  readonly #onReply: (reply: Reply) => void;
  #worker: Worker | undefined;
  #id = 0;

  constructor(onReply: (reply: Reply) => void) {
    this.#onReply = onReply;
  }

  solve(n: number, misere: boolean): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id: ++this.#id, n, misere } satisfies Request);
  }

  cancel(): void {
    this.#worker?.postMessage({ id: ++this.#id } satisfies Request);
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if (data.id === this.#id) this.#onReply(data);
    };
    worker.onerror = (): void => {
      this.#worker = undefined;
      this.#onReply({ id: this.#id, error: "The solver for large positions could not be loaded." });
    };
    return worker;
  }
}
