// The URL's fragment names a view, and its query holds that view's state. docs/page.md lists the keys.

import { blockNextClick } from "./click-guard.js";
import { getElement } from "./dom.js";
import { dropPendingWrites, writeHistory } from "./history.js";
import { VIEW_NAMES, VIEW_TITLES, type ViewName, ViewStates } from "./view-states.js";

export interface View {
  /** Renders the state that `query` describes. `query` is untrusted input. */
  show(query: URLSearchParams): void;
  /** Whether `query` describes a state with user progress. Defaults to false. */
  hasProgress?(query: URLSearchParams): boolean;
}

/** The value of `history.state`. `placeId` is the ID of a view state. */
interface EntryState {
  focus?: string;
  placeId?: number;
}

const getEntryState = (): EntryState => history.state ?? {};
const getFocusedId = (): string => document.activeElement?.id ?? "";

let views: Record<ViewName, View>;
/** The source of truth for the URL, because `location` is stale while the browser rejects history writes. */
const viewStates = new ViewStates((view, query) => views[view].hasProgress?.(query) ?? false);
let savedFocusId = "";
/** The ID of the element to focus once it is rendered. The next user action clears it. */
let pendingFocusId = "";

/** A value of `false` is left out. */
export function buildUrl(name: ViewName, state: Record<string, string | number | false>): string {
  const entries = Object.entries(state).flatMap(([key, value]) => (value === false ? [] : [[key, String(value)]]));
  const query = String(new URLSearchParams(entries)).replace(/%2C|%3A/g, decodeURIComponent);
  return `${location.pathname}${query && `?${query}`}${name === "solve" ? "" : `#${name}`}`;
}

function saveEntry(isNewEntry = false): void {
  pendingFocusId = "";
  savedFocusId = getFocusedId();
  for (const name of VIEW_NAMES)
    getElement<HTMLAnchorElement>(`to-${name}`).href = viewStates.getLinkUrl(name) ?? buildUrl(name, {});
  writeHistory(viewStates.url, { focus: savedFocusId, placeId: viewStates.id } satisfies EntryState, isNewEntry);
}

const toAbsoluteUrl = (url: string): string => new URL(url, location.href).href;

/** Calls `changeState`, and pushes a history entry if the URL has changed. */
function applyNavigation(changeState: () => void): void {
  const before = viewStates.url;
  changeState();
  saveEntry(viewStates.url !== before);
}

/** Records the URL of the state that a view has rendered. With `isNewEntry`, Back undoes it. */
export function recordUrl(url: string, isNewEntry = false): void {
  if (isNewEntry) applyNavigation(() => viewStates.open(toAbsoluteUrl(url)));
  else {
    viewStates.change(toAbsoluteUrl(url));
    saveEntry();
  }
}

/** Renders the view that the URL names, and returns its default focus target. */
function renderView(): HTMLElement {
  const current = viewStates.view;
  for (const name of VIEW_NAMES) {
    getElement(`${name}-view`).hidden = name !== current;
    getElement(`to-${name}`).setAttribute("aria-current", name === current ? "page" : "false");
  }
  document.title = `${VIEW_TITLES[current]} · winning-move`;
  views[current].show(new URL(viewStates.url).searchParams);
  return getElement(`${current}-view`).querySelector("[data-default-focus]") as HTMLElement;
}

export function navigate(url: string, isFromHeader = false): void {
  const before = viewStates.view;
  saveEntry();
  applyNavigation(() => (isFromHeader ? viewStates.resume(toAbsoluteUrl(url)) : viewStates.open(toAbsoluteUrl(url))));
  const defaultFocus = renderView();
  if (viewStates.view !== before) scrollTo(0, 0);
  const target = isFromHeader ? getElement(`${viewStates.view}-title`) : defaultFocus;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
  blockNextClick();
  saveEntry();
}

function restoreEntry(): void {
  const { focus = "", placeId } = getEntryState();
  dropPendingWrites();
  viewStates.visit(location.href, placeId);
  const defaultFocus = renderView();
  const target = document.getElementById(focus);
  target?.focus({ preventScroll: true });
  const isFrontPage = !location.search && !location.hash;
  if (document.activeElement !== target && !isFrontPage) defaultFocus.focus({ preventScroll: true });
  saveEntry();
  if (!target) pendingFocusId = focus;
}

/** A view calls it after rendering asynchronous content. */
export function restorePendingFocus(): void {
  document.getElementById(pendingFocusId)?.focus();
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (link?.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(link.href, link.closest("nav") !== null);
}

export function startRouter(allViews: Record<ViewName, View>): void {
  views = allViews;
  restoreEntry();
  addEventListener("popstate", restoreEntry);
  addEventListener("pageshow", ({ persisted }) => persisted && restoreEntry());
  addEventListener("click", followLink);
  addEventListener("focusin", () => getFocusedId() !== savedFocusId && saveEntry());
}
