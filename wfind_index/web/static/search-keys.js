// The keys of the search page. No character is a command: wherever the focus is, text goes to the box.
export function bindSearchKeys({ box, results, hits, caughtUp, turnTo }) {
  let waiting = []; // what keys have asked for, in their order, while the results are on their way
  let tabbed = false; // a control that Tab led to keeps its own keys; one that was clicked has done its job

  async function whenShown(action) {
    if (waiting.push(action) > 1) return;
    for (const mine = waiting; mine.length; mine.shift()) {
      await caughtUp();
      if (mine !== waiting) return; // typing has gone on
      mine[0]();
    }
  }

  function toBox() {
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
    scrollTo(0, 0);
  }

  function move(step) {
    const all = hits();
    const at = all.indexOf(document.activeElement.closest("li")?.querySelector(".hit")) + step;
    if (at < 0) toBox();
    else (all[Math.min(at, all.length - 1)] ?? results.querySelector(".nothing a"))?.focus();
  }

  function turn(relation) {
    const link = results.querySelector(`[rel=${relation}]`);
    if (link) turnTo(link);
  }

  const onResults = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    ArrowLeft: () => turn("prev"),
    ArrowRight: () => turn("next"),
    Enter: () => document.activeElement.closest(".hit")?.click(),
  };

  // Whether the key is for the results, and not for the element that has the focus.
  function isForResults({ key, target }) {
    if (key === "Enter") return waiting.length > 0;
    if (target !== box) return !(tabbed && target.matches("input, select"));
    const onLastLine = !box.value.includes("\n", box.selectionEnd);
    return waiting.length > 0 || !box.value || (key === "ArrowDown" && onLastLine);
  }

  function isForBox(event) {
    const { key, target } = event;
    if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) return key.toLowerCase() === "v";
    if (tabbed && target.matches(key === " " ? "input, select, button, summary" : "select")) return false;
    return /^(.|Backspace|Dead|Process|Escape)$/u.test(key);
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
    if (event.isComposing) return;
    if (key === "Tab") tabbed = true;
    if (plain && key in onResults && isForResults(event)) {
      event.preventDefault();
      whenShown(onResults[key]);
    } else if (target !== box) {
      if (isForBox(event)) toBox();
    } else if (key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      box.form.requestSubmit();
    } else if (key === "Escape") {
      waiting = [];
      box.select();
    }
  });
  document.addEventListener("pointerdown", () => (tabbed = false));
  box.form.addEventListener("input", () => (waiting = []));
}
