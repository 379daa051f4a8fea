// Loaded before the page is drawn, so that it never flashes in the wrong theme.
{
  let dark = matchMedia("(prefers-color-scheme: dark)").matches;
  try {
    dark = JSON.parse(localStorage.getItem("crownhead.dark") ?? "null") ?? dark;
  } catch {
    // Storage is switched off: follow the system.
  }
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}
