// Suggestions under the search box. "/" focuses it, the arrows choose, Enter opens and Escape closes.

const form = document.querySelector("form.search");
const input = form.elements.q;
const list = document.getElementById("suggestions");
let chosen = -1;
let pending;

function choose(index) {
  chosen = index;
  [...list.children].forEach((option, place) => option.setAttribute("aria-selected", place === index));
  input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function show(suggestions) {
  const choice = list.children[chosen]?.textContent;
  list.replaceChildren(
    ...suggestions.map(({ text, story }, place) => {
      const option = Object.assign(document.createElement("li"), { id: `option-${place}`, textContent: text, dir: "auto" });
      option.setAttribute("role", "option");
      if (story) option.dataset.story = story;
      return option;
    }),
  );
  list.hidden = suggestions.length === 0;
  input.setAttribute("aria-expanded", !list.hidden);
  choose(suggestions.findIndex(({ text }) => text === choice));
}

function close() {
  pending?.abort();
  show([]);
}

function open(option) {
  if (option.dataset.story) return location.assign(`/stories/${option.dataset.story}`);
  input.value = option.textContent;
  form.submit();
}

input.addEventListener("input", async () => {
  pending?.abort();
  choose(-1);
  if (form.elements.at) return; // Suggestions are today's, so a reader who looks back gets none.
  const { signal } = (pending = new AbortController());
  await new Promise((resolve) => setTimeout(resolve, 100));
  try {
    const query = new URLSearchParams({ q: input.value, language: form.elements.language?.value ?? "" });
    const response = await fetch(`${location.origin}/api/suggest?${query}`, { signal });
    const found = response.ok ? await response.json() : [];
    // A late answer does not take away what the arrows have chosen.
    if (chosen < 0 || found.some(({ text }) => text === list.children[chosen].textContent)) show(found);
  } catch {
    if (!signal.aborted && chosen < 0) show([]);
  }
});

input.addEventListener("keydown", (event) => {
  // While Chinese is being composed, these keys belong to the input method.
  if (event.isComposing || list.hidden) return;
  const count = list.children.length;
  if (event.key === "ArrowDown") choose((chosen + 1) % count);
  else if (event.key === "ArrowUp") choose((Math.max(chosen, 0) + count - 1) % count);
  else if (event.key === "Enter" && chosen >= 0) open(list.children[chosen]);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});

input.addEventListener("blur", close);

list.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (event.target !== list) open(event.target);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  input.focus();
  input.select();
});
