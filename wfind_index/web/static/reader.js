// Stepping through the matches, and keeping the outline and the link to the original in step with the reading.
import { directiveFor } from "./directives.js";
import { bindKeys } from "./keys.js";

const form = document.getElementById("find");
const box = form.elements.find;
const toolbar = document.querySelector(".toolbar");
const position = document.getElementById("position");
const back = document.getElementById("back");
const original = document.getElementById("original");
const article = document.querySelector("article");
const outline = document.getElementById("outline");
const marks = [...document.querySelectorAll("mark[data-number]")].sort((a, b) => a.dataset.number - b.dataset.number);
const follows = (first, second) => first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING;
const topOf = (element) => element.getBoundingClientRect().top;
const topEdge = () => toolbar.getBoundingClientRect().bottom;
const isInView = (mark) => Boolean(mark) && topOf(mark) >= 0 && topOf(mark) <= innerHeight;
let current;

function choose(mark) {
  if (!mark) return;
  current?.classList.remove("current");
  (current = mark).classList.add("current");
  mark.closest("details")?.setAttribute("open", "");
  position.textContent = `${Number(mark.dataset.number).toLocaleString("en")} of ${position.dataset.total}`;
  const onScreen = topOf(mark) >= topEdge() && topOf(mark) <= innerHeight - 80;
  mark.scrollIntoView({ block: onScreen ? "nearest" : "center", inline: "nearest" });
  track();
}

function goTo(at, by) {
  const otherPart = document.getElementById(by > 0 ? "next" : "previous")?.dataset.part;
  if (otherPart && !marks[at]) location.assign(otherPart);
  else choose(marks.at(at % marks.length));
}

const firstBelow = (edge) => marks.findLastIndex((mark) => topOf(mark) < edge) + 1;

// From the current match, or from what is on the screen if the reader has scrolled away from it.
function step(by) {
  goTo(isInView(current) ? marks.indexOf(current) + by : firstBelow(topEdge()) - (by < 0), by);
}

// Find loads the page anew, so the fragment carries the reading place: how far it was scrolled, and where to go on.
form.addEventListener("submit", () => {
  const edge = isInView(current) ? topOf(current) - 2 : topEdge();
  form.action = `${form.action.split("#")[0]}#from=${Math.round(scrollY)},${Math.round(edge)}`;
});
const [, scrolled, findFrom] = location.hash.match(/^#from=(\d+),(-?\d+)$/)?.map(Number) ?? [];
if (scrolled) scrollTo(0, scrolled);

function goOnFinding() {
  history.replaceState(null, "", location.pathname + location.search);
  scrollTo(0, scrolled);
  if (!box.value) return;
  if (document.getElementById("next")) return goTo(firstBelow(findFrom), 1);
  box.focus({ preventScroll: true });
  box.setSelectionRange(box.value.length, box.value.length);
}

// The browser lands on the section. The snippet's match is the first after `line`, and may be further down.
function land() {
  const line = document.getElementById("line");
  if (scrolled !== undefined) goOnFinding();
  else if (location.hash === "#last-match") choose(marks.at(-1));
  else if (location.hash === "#first-match") choose(marks[0]);
  else if (line) {
    const mark = marks.find((each) => follows(line, each));
    if (mark && topOf(mark) - topOf(line) < innerHeight) choose(mark);
    else if (topOf(line) > innerHeight / 2) line.scrollIntoView({ block: "center" });
  } else if (!location.hash && !new URLSearchParams(location.search).has("part")) choose(marks[0]);
}

// The last of the elements before the marked match or, if that is out of view, at the top of the window.
function reached(elements) {
  if (isInView(current)) return elements.findLast((each) => follows(each, current));
  const edge = parseFloat(getComputedStyle(article.parentElement).scrollMarginTop) + 40;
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
const outlineBeginsEarlier = Boolean(outline?.querySelector("a:first-of-type:not([href^='#'])"));
const originalAtStart = original?.href;

// Far into a section, the browser is also told the words of the match to look for.
function originalHere() {
  const place = reached(places);
  const link = place?.dataset.original ?? originalAtStart;
  const isFar = isInView(current) && topOf(current) - topOf(place ?? article) > innerHeight;
  const takesDirective = original.dataset.type.includes("html") && !/#[/!]/.test(link); // a route's page is drawn later
  const directive = isFar && takesDirective ? directiveFor(current, article) : "";
  return link + (directive && !link.includes("#") ? "#" : "") + directive;
}

function track() {
  if (original) original.href = originalHere();
  const link = entries.get(reached(sections) ?? (outlineBeginsEarlier ? sections[0] : null));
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

const openSide = () => document.querySelector(".side:popover-open");
for (const side of document.querySelectorAll(".side")) {
  const showCurrent = () => {
    const link = side.querySelector("[aria-current]");
    if (link) side.scrollTop = link.offsetTop - side.clientHeight / 2;
  };
  side.addEventListener("click", (event) => event.target.closest("a") && openSide()?.hidePopover());
  side.addEventListener("toggle", showCurrent);
  showCurrent();
}
document.getElementById("next")?.addEventListener("click", () => step(1));
document.getElementById("previous")?.addEventListener("click", () => step(-1));
addEventListener("scroll", track, { passive: true });

const stepOn = (event) => step(event.shiftKey ? -1 : 1);
// The arrows also scroll code and tables sideways and extend a selection, and they never leave the index.
const turn = (id) => (event) => {
  const link = document.querySelector(`#${id}:not(.leaves)`);
  const inWideBlock = (node) => node?.closest("pre, .table, .formula");
  if (!link || event.shiftKey || inWideBlock(event.target) || inWideBlock(getSelection().anchorNode?.parentElement)) return false;
  link.click();
};
bindKeys(
  box,
  {
    n: () => step(1),
    p: () => step(-1),
    N: () => step(-1),
    Enter: (event) => event.target === document.body && stepOn(event),
    ArrowLeft: turn("previous-page"),
    ArrowRight: turn("next-page"),
    o: () => original?.click(),
    Escape: () => !openSide() && back.click(),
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
