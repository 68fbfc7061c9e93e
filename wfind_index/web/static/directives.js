// A text directive for the words around a match, or "" if they might lead a browser to another place.
export function directiveFor(mark, article) {
  const block = mark.closest("p, pre, li, dt, dd, td, th, h2, h3, h4, h5, h6") ?? article;
  const range = new Range();
  range.setStart(block, 0);
  range.setEndBefore(mark);
  const [text, at] = [block.textContent, range.toString().length];
  const before = text.slice(Math.max(at - 200, 0), at).match(/(?<!\S)(\S+ +){0,3}\S*$/)[0];
  const words = (before + text.slice(at, at + 200).match(/^\S*( +\S+){0,5}/)[0]).trim();
  const whole = article.textContent;
  if (!words || whole.indexOf(words) !== whole.lastIndexOf(words)) return "";
  return `:~:text=${encodeURIComponent(words.toWellFormed()).replaceAll("-", "%2D")}`;
}
