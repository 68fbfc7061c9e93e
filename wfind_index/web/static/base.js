// The theme follows the system until the button chooses the other one.
{
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.classList.add("scripted");
  root.dataset.theme = localStorage.getItem("theme") ?? "";

  document.addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    const theme = (root.dataset.theme || system()) === "dark" ? "light" : "dark";
    root.dataset.theme = theme === system() ? "" : theme;
    localStorage.setItem("theme", root.dataset.theme);
  });
}
