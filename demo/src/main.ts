import { TakeSubstringGame } from "winning-move";
import { BenchmarkView } from "./benchmark/view.js";
import { installClickGuard } from "./click-guard.js";
import { getElement } from "./dom.js";
import { MapView } from "./map/view.js";
import { PlayView } from "./play/view.js";
import { startRouter } from "./router.js";
import { SolveView } from "./solve/view.js";
import { observeStickyHeights } from "./sticky-heights.js";

const { backend, fallbackReason } = new TakeSubstringGame();

getElement("backend").textContent = `Backend: ${backend.toUpperCase()}`;
if (fallbackReason) {
  getElement("fallback").textContent = `The JS backend is answering. ${fallbackReason}`;
  getElement("fallback").hidden = false;
}

// Ignore key auto-repeat.
addEventListener("keydown", (event) => {
  const isPress = event.key === "Enter" || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (event.repeat && isPress) event.preventDefault();
});
// Focused text shows a focus ring only to keyboard users.
addEventListener("keydown", () => document.documentElement.classList.add("uses-keys"), { capture: true, once: true });
observeStickyHeights("masthead", "play-head");
startRouter({
  solve: new SolveView(),
  play: new PlayView(),
  map: new MapView(),
  benchmark: new BenchmarkView(),
});
installClickGuard();
