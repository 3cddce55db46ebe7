// Tracks the current view state, and the target of each header link. A history entry refers by ID to a mutable view
// state, such as one game, so Back shows its latest version and not a snapshot.

export const VIEW_TITLES = { solve: "Solve", play: "Play", map: "Map", benchmark: "Benchmark" };
export type ViewName = keyof typeof VIEW_TITLES;
export const VIEW_NAMES = Object.keys(VIEW_TITLES) as ViewName[];

/** The JSON in `sessionStorage`. Open tabs keep it across a deployment, so its keys must not be renamed. */
interface StoredStates {
  /** The current URL of each view state, the most recently shown last. */
  addresses: [id: number, url: string][];
  /** The ID of the view state that each header link targets. */
  linked: Partial<Record<ViewName, number>>;
  /** The ID of the view state in which the user last made progress, such as a move. */
  lastWorked: Partial<Record<ViewName, number>>;
}

/** Whether `query` describes a state of `view` with user progress. */
type HasProgress = (view: ViewName, query: URLSearchParams) => boolean;

/** More than the entries that a browser keeps. */
const MAX_STATES = 200;

/** A history entry cannot read later entries, so the view states are kept in `sessionStorage`. */
const STORAGE_KEY = `winning-move places ${location.pathname}`;

function loadStates(): StoredStates | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function saveStates(stored: StoredStates): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  } catch {
    // If storage is blocked, the view states last until a reload.
  }
}

const getViewName = (url: string): ViewName => VIEW_NAMES.find((name) => new URL(url).hash === `#${name}`) ?? "solve";

/** The timestamp orders the IDs, and the random fraction separates two from the same millisecond. */
const createStateId = (): number => Date.now() + Math.random();

/**
 * A header link targets the view state that its view showed last, unless the user's latest progress is in a newer one.
 * The link then keeps that target, which may be otherwise unreachable. URLs are absolute. The router writes the
 * history.
 */
export class ViewStates {
  readonly #hasProgress: HasProgress;
  #stored: StoredStates = { addresses: [], linked: {}, lastWorked: {} };
  #url = location.href;
  #id = 0;

  constructor(hasProgress: HasProgress) {
    this.#hasProgress = hasProgress;
  }

  get url(): string {
    return this.#url;
  }

  get view(): ViewName {
    return getViewName(this.url);
  }

  get id(): number {
    return this.#id;
  }

  /** Returns the URL of the header link for `view`, if that view has been opened. */
  getLinkUrl(view: ViewName): string | undefined {
    return this.#getUrl(this.#stored.linked[view]);
  }

  /** Handles a page load or a history traversal. `id` is undefined for a new entry. */
  visit(url: string, id: number | undefined): void {
    // Another page load in this tab may have changed the stored states.
    this.#stored = loadStates() ?? this.#stored;
    // The entry's own URL may be stale.
    this.#activate(id ?? createStateId(), this.#getUrl(id) ?? url);
  }

  /** Updates the current state, as after a move. Only this counts as progress: the moves in a shared URL do not. */
  change(url: string): void {
    if (this.#hasProgressAt(url)) this.#stored.lastWorked[getViewName(url)] = this.#id;
    this.#activate(this.#id, url);
  }

  /** Creates a view state, unless `url` is the current URL. */
  open(url: string): void {
    this.#activate(url === this.url ? this.#id : createStateId(), url);
  }

  /** Activates the view state that a header link targets. */
  resume(url: string): void {
    const id = this.#stored.linked[getViewName(url)];
    this.#activate(id ?? createStateId(), this.#getUrl(id) ?? url);
  }

  #getUrl(stateId: number | undefined): string | undefined {
    return this.#stored.addresses.find(([id]) => id === stateId)?.[1];
  }

  #hasProgressAt(url: string | undefined): boolean {
    return url !== undefined && this.#hasProgress(getViewName(url), new URL(url).searchParams);
  }

  #activate(id: number, url: string): void {
    this.#id = id;
    this.#url = url;
    const progressId = this.#stored.lastWorked[this.view] ?? 0;
    const hasNewerProgress = progressId > id && this.#hasProgressAt(this.#getUrl(progressId));
    this.#stored.linked[this.view] = hasNewerProgress ? progressId : id;
    this.#saveUrl(id, url);
  }

  /** Evicts the oldest view states, except those that a header link targets. */
  #saveUrl(id: number, url: string): void {
    const others = this.#stored.addresses.filter(([other]) => other !== id);
    const linkedIds = Object.values(this.#stored.linked);
    const kept = others.filter(([other], index) => index > others.length - MAX_STATES || linkedIds.includes(other));
    this.#stored.addresses = [...kept, [id, url]];
    saveStates(this.#stored);
  }
}
