// Keys for the page, and those that also work in its text box. A handler returns false to leave the key alone.
export function bindKeys(box, onPage, inBox) {
  const focusBox = () => {
    box.focus();
    box.select();
  };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target !== box && event.target.matches("input, select") && event.key !== "/") return;
    const handler = (event.target === box ? inBox : { "/": focusBox, ...onPage })[event.key];
    if (handler && handler(event) !== false) event.preventDefault();
  });
}
