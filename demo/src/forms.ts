import { createElement, getElement } from "./dom.js";
import { ParseError, parseInteger } from "./numbers.js";

/** A text input with a validation message. */
export class Field {
  readonly input: HTMLInputElement;
  readonly #errorMessage = createElement("p", "problem");

  constructor(id: string) {
    this.input = getElement<HTMLInputElement>(id);
    this.#errorMessage.id = `${id}-problem`;
    this.#errorMessage.setAttribute("aria-live", "polite");
    this.input.setAttribute("aria-describedby", this.#errorMessage.id);
    this.input.after(this.#errorMessage);
  }

  read<Value>(parse: (text: string) => Value | ParseError): Value | undefined {
    const value = parse(this.input.value);
    this.#setError(value instanceof ParseError ? value.message : "");
    return value instanceof ParseError ? undefined : value;
  }

  readInteger(min: number, max: number): number | undefined {
    return this.read((text) => parseInteger(text, min, max));
  }

  clear(): void {
    this.input.value = "";
    this.#setError("");
  }

  #setError(message: string): void {
    this.#errorMessage.textContent = message;
    this.input.setAttribute("aria-invalid", String(message !== ""));
  }
}

export function getRadioGroup(form: HTMLFormElement, name: string): RadioNodeList {
  return form.elements.namedItem(name) as RadioNodeList;
}

/** Shows the form's sections that belong to the selected option of radio group `name`, and returns that option. */
export function showSelectedOption<Option extends string>(form: HTMLFormElement, name: string): Option {
  const option = getRadioGroup(form, name).value as Option;
  for (const section of form.querySelectorAll<HTMLElement>("[data-for]"))
    section.hidden = section.dataset.for !== option;
  return option;
}
