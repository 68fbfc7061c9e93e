// Stepping through the matches, and keeping the outline and the link to the original in step with the reading.
import { bindKeys } from "./keys.js";

const box = document.getElementById("find").elements.find;
const toolbar = document.querySelector(".toolbar");
const position = document.getElementById("position");
const back = document.getElementById("back");
const original = document.getElementById("original");
const outline = document.getElementById("outline");
const marks = [...document.querySelectorAll("mark[data-number]")].sort((a, b) => a.dataset.number - b.dataset.number);
const follows = (first, second) => first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING;
const topOf = (element) => element.getBoundingClientRect().top;
const topEdge = () => toolbar.getBoundingClientRect().bottom;
let current;

function choose(mark) {
  if (!mark) return;
  current?.classList.remove("current");
  (current = mark).classList.add("current");
  mark.closest("details")?.setAttribute("open", "");
  position.textContent = `${Number(mark.dataset.number).toLocaleString("en")} of ${position.dataset.total}`;
  const onScreen = topOf(mark) >= topEdge() && topOf(mark) <= innerHeight - 80;
  mark.scrollIntoView({ block: onScreen ? "nearest" : "center", inline: "nearest" });
}

// From the current match, or from what is on the screen if the reader has scrolled away from it.
function step(by) {
  let at = marks.indexOf(current);
  if (at < 0 || topOf(current) < 0 || topOf(current) > innerHeight) {
    const edge = topEdge();
    at = marks.findLastIndex((mark) => topOf(mark) < edge) + (by < 0);
  }
  const otherPart = document.getElementById(by > 0 ? "next" : "previous")?.dataset.part;
  if (otherPart && !marks[at + by]) location.assign(otherPart);
  else choose(marks.at((at + by) % marks.length));
}

// The browser lands on the section. The snippet's match is the first after `line`, and may be further down.
function land() {
  const line = document.getElementById("line");
  if (location.hash === "#last-match") choose(marks.at(-1));
  else if (location.hash === "#first-match") choose(marks[0]);
  else if (line) {
    const mark = marks.find((each) => follows(line, each));
    if (mark && topOf(mark) - topOf(line) < innerHeight) choose(mark);
    else if (topOf(line) > innerHeight / 2) line.scrollIntoView({ block: "center" });
  } else if (!location.hash && !new URLSearchParams(location.search).has("part")) choose(marks[0]);
}

// The last of the elements that has reached the top of the window.
function reached(elements) {
  const edge = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) + 40;
  let [low, high] = [0, elements.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (topOf(elements[middle]) < edge) low = middle + 1;
    else high = middle;
  }
  return elements[low - 1];
}

const places = [...document.querySelectorAll("article [data-original]")];
const entries = new Map();
for (const link of outline?.querySelectorAll("a[href^='#']") ?? []) {
  const target = document.getElementById(link.hash.slice(1));
  if (target) entries.set(target, link);
}
const sections = [...entries.keys()];
const originalAtStart = original?.href;

function track() {
  if (original) original.href = reached(places)?.dataset.original ?? originalAtStart;
  const link = entries.get(reached(sections));
  const before = outline?.querySelector("[aria-current]");
  if (link === before) return;
  before?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  if (link) outline.scrollTop = link.offsetTop - outline.clientHeight / 2;
}

// A link between documents does not carry the search, so the tab remembers it.
if (back.search) sessionStorage.setItem("results", back.href);
else if (new URLSearchParams(location.search).has("linked") && sessionStorage.getItem("results")) {
  back.href = sessionStorage.getItem("results");
  back.querySelector("span").textContent = "Results";
} else sessionStorage.removeItem("results");

const outlineIsOpen = () => Boolean(outline?.matches(":popover-open"));
outline?.addEventListener("click", (event) => event.target.closest("a") && outlineIsOpen() && outline.hidePopover());
outline?.addEventListener("toggle", () => outline.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }));
document.getElementById("next")?.addEventListener("click", () => step(1));
document.getElementById("previous")?.addEventListener("click", () => step(-1));
addEventListener("scroll", track, { passive: true });

const stepOn = (event) => step(event.shiftKey ? -1 : 1);
bindKeys(
  box,
  {
    n: () => step(1),
    p: () => step(-1),
    N: () => step(-1),
    Enter: (event) => event.target === document.body && stepOn(event),
    o: () => original?.click(),
    Escape: () => !outlineIsOpen() && back.click(),
  },
  { Enter: (event) => Boolean(box.value) && box.value === box.defaultValue && stepOn(event), Escape: () => box.blur() },
);
// Until the page has loaded, the browser keeps scrolling back to the fragment.
addEventListener("load", () =>
  requestAnimationFrame(() => {
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") land();
    track();
  }),
);
