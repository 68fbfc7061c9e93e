// Results as you type. The server renders the page, so it is the same with and without this script.
import { bindSearchKeys } from "./search-keys.js";

const POLL_MILLISECONDS = 1000;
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

// A new filter or another page is a step of the history by itself.
function searchAsOwnStep(address) {
  if (typedAddress) remember(typedAddress);
  settled = true;
  search(address);
  settled = true;
}

function turnTo(link) {
  searchAsOwnStep(link.href);
  scrollTo(0, 0);
}

// Resolves once the results of all that has been typed are shown.
async function caughtUp() {
  if (typedAddress) search();
  for (let awaited; awaited !== loading; ) await (awaited = loading);
}

function fitBox() {
  box.rows = box.value.split("\n").length;
}

// A page that began with nothing to search follows the first crawl, until a search has results to read.
async function followFirstCrawl() {
  while (!hits().length) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    const inUse = typedAddress || results.ariaBusy || document.activeElement.matches("select");
    if (!document.hidden && !inUse && !hits().length) await (loading = load(location.href));
  }
}

form.addEventListener("input", (event) => {
  fitBox();
  if (event.target.name === "source") document.getElementById("in-choices").value = ""; // a folder of the last one
  if (event.target !== box) searchAsOwnStep();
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
  fitBox();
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

bindSearchKeys({ box, results, hits, caughtUp, turnTo });
if (box.value !== box.defaultValue) search(); // typed before this script had loaded
if (document.getElementById("welcome")) followFirstCrawl();
