// Results as you type. The server renders the page, so it is the same with and without this script.
import { bindKeys } from "./keys.js";

const form = document.getElementById("search");
const results = document.getElementById("results");
const box = form.elements.q;
const hits = () => [...results.querySelectorAll(".hit")];
let timer, request;
let typedAddress; // of text that has not been searched for yet
let loading = Promise.resolve();
let settled = true; // whether the search in the address bar deserves its own step of the history

function formAddress() {
  const wanted = ([name, value]) => value && !(name === "syntax" && value === "search");
  const query = new URLSearchParams([...new FormData(form)].filter(wanted)).toString();
  return form.getAttribute("action") + (query && `?${query}`);
}

// Back returns to each search that was entered or filtered, but not to each letter on the way.
function remember(address) {
  const [before, after] = [location, new URL(address, location)].map((url) => `${new URLSearchParams(url.search)}`);
  if (before === after) return;
  history[settled ? "pushState" : "replaceState"](null, "", address);
  settled = false;
}

// Aborting closes the connection, which stops the search in the server too.
async function load(address) {
  request?.abort();
  const { signal } = (request = new AbortController());
  results.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(address, { signal });
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    if (signal.aborted) return;
    complain("The server does not answer. Is wfind-index serve still running?");
  }
  results.removeAttribute("aria-busy");
  document.getElementById("announcement").textContent = results.querySelector("#total")?.textContent ?? "";
}

function show(page) {
  if (!page.getElementById("results")) return complain((page.querySelector(".problem") ?? page.body).textContent);
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(fresh.id);
    if (shown.innerHTML !== fresh.innerHTML) shown.innerHTML = fresh.innerHTML;
  }
  box.placeholder = page.querySelector("[name=q]").placeholder;
  document.title = page.title;
}

function complain(message) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert" });
  problem.textContent = message;
  results.replaceChildren(problem);
}

function search(address = formAddress()) {
  clearTimeout(timer);
  typedAddress = undefined;
  remember(address);
  loading = load(address);
}

function searchSoon() {
  clearTimeout(timer);
  request?.abort();
  typedAddress = formAddress();
  // Half a wfind expression is mostly an error, or a slow scan.
  timer = setTimeout(search, form.elements.syntax.value === "wfind" ? 300 : 70);
}

function searchWithNewFilter() {
  if (typedAddress) remember(typedAddress);
  settled = true;
  search();
  settled = true;
}

// Waits for the results of what has been typed, so that a quick hand never opens an earlier search's.
async function move(step) {
  if (typedAddress) search();
  const before = loading;
  await loading;
  if (typedAddress || loading !== before) return; // typing has gone on, and keeps the focus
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
  if (event.target !== box) searchWithNewFilter();
  else if (!event.isComposing) searchSoon();
});
box.addEventListener("compositionend", searchSoon);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
  settled = true;
  if (matchMedia("(pointer: coarse)").matches) box.blur(); // a phone's keyboard would cover the results
  else box.focus();
});
addEventListener("popstate", () => {
  const parameters = new URLSearchParams(location.search);
  box.value = parameters.get("q") ?? "";
  form.elements.syntax.value = parameters.get("syntax") || "search";
  for (const select of form.querySelectorAll("select")) select.value = parameters.get(select.name) ?? "";
  settled = true;
  search(location.href);
});

// Coming back from a document, the keys go on from its result.
results.addEventListener("click", (event) => {
  sessionStorage.setItem("chosen", event.target.closest("li")?.querySelector(".hit").href ?? "");
});
addEventListener("pageshow", () => {
  settled = true;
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
// A letter that is no key of the page is meant for the box.
document.addEventListener("keydown", (event) => {
  const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (!taken && /^\S$/u.test(event.key) && !event.target.matches("[name=q], select")) toBox();
});
if (box.value !== box.defaultValue) search(); // typed before this script had loaded
