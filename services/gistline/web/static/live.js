// Fetches the page again every few seconds, and shows what changed without moving the reader.

import { morph, remember } from "./morph.js";

const PAUSE_MS = 3000;
const PATIENCE_MS = 8000;
const live = document.getElementById("live");
const offline = document.getElementById("offline");
let pointed = { at: -Infinity };
let timer;
let pending;
let drift = 0;

const selectedElement = () => (getSelection().isCollapsed ? null : getSelection().anchorNode.parentElement);
const pointedElement = () => (performance.now() - pointed.at < 2 * PAUSE_MS ? pointed.element : null);

// While the reader is among the ranked rows, the server is asked to update those rows and to leave their order alone.
function heldRows() {
  const list = live.querySelector("[data-ranked]");
  const among = list && (list.getBoundingClientRect().top < 0 || [selectedElement(), pointedElement()].some((one) => list.contains(one)));
  return among ? [...list.querySelectorAll(":scope > [data-key]")].map((row) => row.dataset.key).join() : "";
}

// The parts in view and where they are: first those that the reader is busy with, then the nearest to the middle.
function landmarks() {
  const busy = [selectedElement(), pointedElement(), document.activeElement];
  const distance = ({ element, top }) => (busy.some((one) => element.contains(one)) ? -1 : Math.abs(top - innerHeight / 2));
  return [...live.querySelectorAll("li[data-key], h1, h2")]
    .map((element) => ({ element, ...element.getBoundingClientRect().toJSON() }))
    .filter(({ top, bottom }) => bottom > 0 && top < innerHeight)
    .sort((one, other) => distance(one) - distance(other));
}

// A browser scrolls by whole pixels. What is left over is made up for next time, or it would add up.
function putBack({ element, top }) {
  const shift = () => element.getBoundingClientRect().top - top;
  if (!shift()) return; // Scrolling by nothing would still stop a scroll that is under way.
  scrollBy(0, Math.round(shift() + drift));
  drift = (shift() + drift) % 1;
}

function show(fresh) {
  const marks = scrollY > 0 ? landmarks() : [];
  const focused = document.activeElement;
  morph(live, fresh);
  const mark = marks.find(({ element }) => element.isConnected);
  if (mark) putBack(mark);
  // A node loses the focus when it is moved. If it is gone, the nearest link takes over.
  const heir = focused.isConnected ? focused : (mark?.element.querySelector("a, summary") ?? live);
  if (heir !== document.activeElement) heir.focus({ preventScroll: true });
}

async function update(signal) {
  const rows = heldRows();
  // Not location.href, which fetch refuses when it holds a password.
  const response = await fetch(location.origin + location.pathname + location.search, {
    headers: rows ? { "Gistline-Rows": rows } : {},
    cache: "no-store",
    signal,
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("live");
  if (!fresh || response.status >= 500) throw new Error(`The server answered ${response.status}.`);
  if (!rows && heldRows()) return update(signal); // The reader came among the rows meanwhile.
  if (response.ok && live.querySelector(".error")) return location.reload(); // An error page has no controls.
  const { pathname, search } = new URL(response.url);
  if (response.redirected) history.replaceState(null, "", pathname + search + location.hash);
  document.title = page.title;
  show(fresh);
}

async function refresh() {
  clearTimeout(timer);
  pending?.abort();
  if (document.hidden) return;
  const { signal } = (pending = new AbortController());
  const answered = await update(AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)])).then(() => true, () => false);
  if (signal.aborted) return;
  offline.hidden = answered;
  timer = setTimeout(refresh, PAUSE_MS);
}

for (const kind of ["pointermove", "pointerdown"]) {
  live.addEventListener(kind, (event) => (pointed = { at: performance.now(), element: event.target }));
}

live.addEventListener("click", (event) => {
  if (!event.target.matches(".behind")) return;
  pointed = { at: -Infinity };
  getSelection().removeAllRanges();
  live.focus({ preventScroll: true });
  scrollTo(0, 0);
  refresh();
});

document.addEventListener("visibilitychange", refresh);
remember(live);
timer = setTimeout(refresh, PAUSE_MS);
