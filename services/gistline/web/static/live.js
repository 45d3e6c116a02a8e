// Fetches the page again every few seconds, and swaps in what changed without losing the reader's place.

const PAUSE_MS = 3000;
const live = document.getElementById("live");
const offline = document.getElementById("offline");
let shown = live.innerHTML;

function swap(fresh) {
  const opened = [...live.querySelectorAll("details[open]")].map((details) => details.id);
  const focused = live.contains(document.activeElement) ? document.activeElement : null;
  const twinsOf = (element) =>
    [...live.querySelectorAll("a, summary")].filter((other) => other.id === element.id && other.href === element.href);
  const place = focused ? twinsOf(focused).indexOf(focused) : -1;
  live.replaceChildren(...fresh.childNodes);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) twinsOf(focused)[place]?.focus({ preventScroll: true });
}

async function refresh() {
  // Not location.href, which fetch refuses when it holds a password.
  const response = await fetch(location.origin + location.pathname + location.search);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("live");
  offline.hidden = fresh !== null && response.status < 500;
  if (!offline.hidden || fresh.innerHTML === shown || !getSelection().isCollapsed) return;
  if (response.redirected) history.replaceState(null, "", new URL(response.url).pathname);
  shown = fresh.innerHTML;
  document.title = page.title;
  swap(fresh);
}

async function tick() {
  if (!document.hidden) await refresh().catch(() => (offline.hidden = false));
  setTimeout(tick, PAUSE_MS);
}

setTimeout(tick, PAUSE_MS);
