// The browser's localStorage, which every tab of the site shares, and the settings that it holds.
// docs/browser.md lists the keys.

export const SETTINGS = "minesweeper.settings"; // those of DEFAULTS that have been chosen

const DEFAULTS = {
  noGuess: false, questionMarks: true, motion: true, sound: true, warnsOfHelp: true,
  tapFlags: false, keepFlagMode: false, noChording: false, fadeNumbers: false, stayOn: false,
};

/** A browser whose storage is switched off throws at every use. The first write reports that. */
export function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

export const storedKeys = () => attempt(() => Object.keys(localStorage), []);
export const read = (key) => attempt(() => localStorage.getItem(key), null);
export const parse = (text) => attempt(() => JSON.parse(text) ?? {}, {});

// These two return whether they could do it. Nothing is ever removed to make room for a write.
export const write = (key, text) => attempt(() => (localStorage.setItem(key, text), true), false);
export const remove = (key) => attempt(() => (localStorage.removeItem(key), true), false);

export function storedSettings() {
  const stored = parse(read(SETTINGS));
  const valueOf = (name) => (typeof stored[name] === "boolean" ? stored : DEFAULTS)[name];
  return Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, valueOf(name)]));
}

export const storeSettings = (changes) =>
  write(SETTINGS, JSON.stringify({ ...parse(read(SETTINGS)), ...changes }));

/** Eight random letters and digits, to tell one tab's work from another's. */
export const randomTag = () =>
  crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
