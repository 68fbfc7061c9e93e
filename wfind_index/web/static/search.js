// Results as you type. The server renders them, so the page is the same with and without this script.
import { bindKeys } from "./keys.js";

const form = document.getElementById("search");
const results = document.getElementById("results");
const box = form.elements.q;
const hits = () => [...results.querySelectorAll(".hit")];
let timer, request, waiting;
let loading = Promise.resolve();

function formQuery() {
  const wanted = ([name, value]) => value && !(name === "syntax" && value === "search");
  return new URLSearchParams([...new FormData(form)].filter(wanted)).toString();
}

async function fetchResults(query) {
  request?.abort();
  const { signal } = (request = new AbortController());
  results.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(`/results?${query}`, { signal });
    const text = await response.text();
    if (response.headers.get("Content-Type").startsWith("text/html")) results.innerHTML = text;
    else complain(text);
  } catch {
    if (signal.aborted) return;
    complain("The server does not answer. Is wfind-index serve still running?");
  }
  results.removeAttribute("aria-busy");
  history.replaceState(null, "", query ? `/?${query}` : "/");
  document.title = box.value ? `${box.value} · wfind-index` : "wfind-index";
  document.getElementById("announcement").textContent = results.querySelector("#total")?.textContent ?? "";
}

function complain(message) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert" });
  problem.textContent = message;
  results.replaceChildren(problem);
}

// The server cannot drop a search that it has begun, so the next waits for it, though not for long.
function searchNow() {
  clearTimeout(timer);
  timer = undefined;
  if (waiting) return;
  waiting = true;
  const patience = new Promise((resolve) => setTimeout(resolve, 800));
  loading = Promise.race([loading, patience]).then(() => {
    waiting = false;
    return fetchResults(formQuery());
  });
}

// Waits for the results of what has been typed, so that a quick hand never opens an earlier search's.
async function move(step) {
  if (timer) searchNow();
  const before = loading;
  await loading;
  if (timer || loading !== before) return; // typing has gone on, and keeps the focus
  const all = hits();
  const at = all.indexOf(document.activeElement.closest("li")?.querySelector(".hit")) + step;
  if (at < 0) toBox();
  else (all[Math.min(at, all.length - 1)] ?? results.querySelector(".nothing a"))?.focus();
}

function toBox() {
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  scrollTo(0, 0);
}

function follow(link) {
  link?.click();
  return Boolean(link);
}

form.addEventListener("input", (event) => {
  if (event.isComposing) return;
  clearTimeout(timer);
  // Half a wfind expression is mostly an error, or a slow scan.
  const pause = event.target !== box ? 0 : form.elements.syntax.value === "wfind" ? 300 : 70;
  timer = setTimeout(searchNow, pause);
});
box.addEventListener("compositionend", searchNow);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!hits().length) searchNow();
  move(1);
});

// Coming back from a document, the keys go on from its result.
results.addEventListener("click", (event) => {
  sessionStorage.setItem("chosen", event.target.closest("li")?.querySelector(".hit").href ?? "");
});
addEventListener("pageshow", () => {
  hits().find((hit) => hit.href === sessionStorage.getItem("chosen"))?.focus();
  sessionStorage.removeItem("chosen");
});

const down = () => move(1);
const up = () => move(-1);
bindKeys(
  box,
  {
    ArrowDown: down,
    j: down,
    ArrowUp: up,
    k: up,
    Escape: toBox,
    o: () => follow(document.activeElement.closest("li")?.querySelector(".original")),
    ArrowLeft: () => follow(results.querySelector("[rel=prev]")),
    ArrowRight: () => follow(results.querySelector("[rel=next]")),
  },
  { ArrowDown: down },
);
if (box.value !== box.defaultValue) searchNow(); // typed before this script had loaded
