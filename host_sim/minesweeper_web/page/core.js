// Starts MicroPython on the project's own Python, and passes commands to bridge.py.

import { loadMicroPython } from "./micropython.mjs";

/** The core turned a command down. The message is for the player. */
export class Refusal extends Error {}

async function fetchSources() {
  const response = await fetch("minesweeper.json");
  if (!response.ok) throw new Error(`minesweeper.json: ${response.status}`);
  return response.json();
}

/** Resolves to `call(name, ...values)`, which runs that method of bridge.py's Page. */
export async function startCore() {
  const [python, sources] = await Promise.all([
    loadMicroPython({ heapsize: 2 << 20, pystack: 8192 }),
    fetchSources(),
  ]);
  for (const [path, text] of Object.entries(sources)) {
    python.FS.mkdirTree(`/lib/${path.slice(0, path.lastIndexOf("/"))}`);
    python.FS.writeFile(`/lib/${path}`, text);
  }
  const entropy = crypto.getRandomValues(new Uint8Array(32));
  const receive = python.pyimport("minesweeper_web.bridge").connect(`[${entropy}]`);
  // Only JSON text crosses, so neither side holds on to the other's objects.
  return (name, ...values) => {
    const reply = JSON.parse(receive(JSON.stringify([name, ...values])));
    if ("problem" in reply) throw new Refusal(reply.problem);
    return reply.result;
  };
}
