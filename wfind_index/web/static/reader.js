// Stepping through the matches, and keeping the outline in step.
import { bindKeys } from "./keys.js";

const box = document.getElementById("find").elements.q;
const toolbar = document.querySelector(".toolbar");
const visibleMarks = () =>
  [...document.querySelectorAll("#document mark:not(.continued)")].filter((mark) => !mark.closest("details:not([open])"));
const follows = (first, second) => first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING;
const topEdge = () => toolbar.getBoundingClientRect().bottom;
let current;

function onScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= topEdge() && bottom <= innerHeight - 60;
}

function choose(mark) {
  if (!mark) return;
  current?.classList.remove("current");
  (current = mark).classList.add("current");
  const marks = visibleMarks();
  document.getElementById("position").textContent = `${marks.indexOf(mark) + 1} of ${marks.length}`;
  mark.scrollIntoView({ block: onScreen(mark) ? "nearest" : "center", inline: "nearest" });
}

// From the current match, or from what is on the screen if the reader has scrolled away from it.
function step(by) {
  const marks = visibleMarks();
  let at = marks.indexOf(current);
  const place = current?.getBoundingClientRect();
  if (at < 0 || place.bottom < 0 || place.top > innerHeight) {
    const edge = topEdge();
    at = marks.findLastIndex((mark) => mark.getBoundingClientRect().top < edge) + (by < 0);
  }
  choose(marks.at((at + by) % marks.length));
}

// The browser lands on the section. The snippet's match is the first after `line`, and may be further down.
function land() {
  trackOutline();
  const line = document.getElementById("line");
  const arrivedNow = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (!arrivedNow) return;
  if (!line) return location.hash || choose(visibleMarks()[0]);
  const mark = visibleMarks().find((each) => follows(line, each));
  if (mark && mark.getBoundingClientRect().top - line.getBoundingClientRect().top < innerHeight) choose(mark);
}

const outline = [...document.querySelectorAll(".outline a")].map((link) => [link, document.getElementById(link.hash.slice(1))]);

function trackOutline() {
  const [link] = outline.findLast(([, target]) => target.getBoundingClientRect().top < 130) ?? [];
  const before = document.querySelector(".outline [aria-current]");
  if (!link || link === before) return;
  before?.removeAttribute("aria-current");
  link.setAttribute("aria-current", "location");
  link.parentElement.scrollTop = link.offsetTop - link.parentElement.clientHeight / 2;
}

const back = () => document.getElementById("back").click();
const original = document.getElementById("original");
if (original) original.hash = location.hash.match(/^#(?:at-(.*)|(page=\d+))$/)?.slice(1).join("") ?? "";

document.getElementById("next")?.addEventListener("click", () => step(1));
document.getElementById("previous")?.addEventListener("click", () => step(-1));
addEventListener("scroll", trackOutline, { passive: true });
bindKeys(
  box,
  { n: () => step(1), p: () => step(-1), N: () => step(-1), o: () => original?.click(), Escape: back },
  { Escape: () => box.blur() },
);
// Until the page has loaded, the browser keeps scrolling back to the fragment.
addEventListener("load", () => requestAnimationFrame(land));
