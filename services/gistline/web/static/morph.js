// Makes a part of the page match a fresh copy, and touches only what the server has changed. So the nodes that stay keep
// their focus, their selection, what was typed or opened in them, and what other scripts have added.

const served = new WeakMap(); // each node from the server, and a shallow copy of how it last came

export function remember(node) {
  served.set(node, node.cloneNode());
  node.childNodes.forEach(remember);
}

// Nodes with the same key are paired in order. Give `data-key` to whatever may come, go or move among its siblings.
function keyOf(node) {
  if (!(node instanceof Element)) return `after ${node.previousElementSibling ? keyOf(node.previousElementSibling) : ""}`;
  return `${node.nodeName} ${node.dataset.key ?? node.getAttribute("href") ?? (node.id || node.classList[0])}`;
}

function morphAttributes(element, old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === null) element.removeAttribute(name);
    else if (value !== old.getAttribute(name)) element.setAttribute(name, value);
  }
}

function morphChildren(parent, fresh) {
  const unused = new Map();
  for (const child of [...parent.childNodes].filter((child) => served.has(child))) {
    const key = keyOf(child);
    unused.set(key, [...(unused.get(key) ?? []), child]);
  }
  const pairs = [...fresh.childNodes].map((child) => [unused.get(keyOf(child))?.shift(), child]);
  for (const child of [...unused.values()].flat()) child.remove();

  let next = parent.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) morph(kept, child);
    else remember(child);
    while (next && !served.has(next)) next = next.nextSibling;
    if (kept && kept === next) next = next.nextSibling;
    else parent.insertBefore(kept ?? child, next);
  }
}

export function morph(node, fresh) {
  const old = served.get(node);
  served.set(node, fresh.cloneNode());
  if (node instanceof Element) {
    morphAttributes(node, old, fresh);
    morphChildren(node, fresh);
  } else if (old.nodeValue !== fresh.nodeValue) {
    node.nodeValue = fresh.nodeValue;
  }
}
