export function getElement<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found as Type;
}

/** Strings among the children become text nodes, so no input is ever read as markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children);
  return created;
}

export function createTableRow(className: string, cells: (Node | string)[]): HTMLTableRowElement {
  return createElement("tr", className, ...cells.map((cell) => createElement("td", "", cell)));
}

export function createTable(className: string, titles: string[], rows: HTMLTableRowElement[]): HTMLTableElement {
  const head = createElement(
    "thead",
    "",
    createElement("tr", "", ...titles.map((title) => createElement("th", "", title))),
  );
  return createElement("table", className, head, createElement("tbody", "", ...rows));
}

/** The button stays in the tab order, so its handler must ignore clicks while it is disabled. */
export function setEnabled(button: HTMLElement, isEnabled: boolean): void {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

/** Shows or hides `container`. If it is hidden while it contains the focus, `focusFallback` is focused. */
export function setShown(container: HTMLElement, isShown: boolean, focusFallback: HTMLElement): void {
  if (!isShown && container.contains(document.activeElement)) focusFallback.focus({ preventScroll: true });
  container.hidden = !isShown;
}

export function formatInteger(value: number): string {
  return value.toLocaleString("en-US");
}

export function createStrong(text: string): HTMLElement {
  return createElement("strong", "", text);
}
