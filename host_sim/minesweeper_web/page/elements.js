// Small helpers for the page's elements, and its warnings.

export const element = (id) => document.getElementById(id);

export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/**
 * Always as text, since a message may quote a link or a file. Returns whether the text is new: the
 * same is not written again, because a screen reader repeats every write.
 */
export function setText(id, text) {
  const isNew = element(id).textContent !== text;
  if (isNew) element(id).textContent = text;
  return isNew;
}

/** A new element, with these children or this text. */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Fill a table from pairs of a name and a value. */
export function setTable(id, lines) {
  const rows = lines.map(([name, value]) => [make("th", "", name), make("td", "", value)]);
  element(id).replaceChildren(...rows.map((cells) => make("tr", "", ...cells)));
}

const warnings = new Map();

/** Show a warning until it is dismissed. It replaces any other on its topic, and "" only clears. */
export function warn(topic, text) {
  if (text) warnings.set(topic, text);
  else warnings.delete(topic);
  setText("warning", [...warnings.values()].join(" "));
  element("warnings").hidden = warnings.size === 0;
}

element("dismiss").addEventListener("click", () => {
  for (const topic of warnings.keys()) warn(topic, "");
});
