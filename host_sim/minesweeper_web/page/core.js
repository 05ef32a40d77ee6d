// Starts MicroPython on the project's own Python, and passes commands to bridge.py.

import { loadMicroPython } from "./micropython.js";

const HEAP_BYTES = 2 << 20;
const STACK_WORDS = 8192;

/** The core turned a command down. The message is for the player. */
export class Refusal extends Error {}

/** Fetch a file, and resolve to `open(response)`. An error names the file and what went wrong. */
async function load(name, open) {
  const response = await fetch(name).catch(() => {
    throw new Error(`The server did not send ${name}. Try a reload.`);
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  return open(response).catch((cause) => {
    throw new Error(`The server sent a damaged ${name}.`, { cause });
  });
}

/** Many servers do not know the type of a .wasm file, so the page gives it one itself. */
async function openInterpreter(response) {
  const bytes = await response.arrayBuffer();
  if (!WebAssembly.validate(bytes)) throw new Error("not WebAssembly");
  return URL.createObjectURL(new Blob([bytes], { type: "application/wasm" }));
}

/**
 * Resolves to `call(name, ...values)`, which runs that method of bridge.py's Page.
 * `files` has the operations that stored.py asks for.
 */
export async function startCore(files) {
  const [url, sources] = await Promise.all([
    load("micropython.wasm", openInterpreter),
    load("minesweeper.json", (response) => response.json()),
  ]);
  const python = await loadMicroPython({ url, heapsize: HEAP_BYTES, pystack: STACK_WORDS });
  URL.revokeObjectURL(url);
  for (const [path, text] of Object.entries(sources)) {
    python.FS.mkdirTree(`/lib/${path.slice(0, path.lastIndexOf("/"))}`);
    python.FS.writeFile(`/lib/${path}`, text);
  }
  const entropy = crypto.getRandomValues(new Uint8Array(32));
  // Only JSON text crosses, so neither side holds on to the other's objects.
  const answer = (request) => {
    const [name, ...values] = JSON.parse(request);
    return JSON.stringify(files[name](...values));
  };
  const receive = python.pyimport("minesweeper_web.bridge").connect(`[${entropy}]`, answer);
  return (name, ...values) => {
    const reply = JSON.parse(receive(JSON.stringify([name, ...values])));
    if ("problem" in reply) throw new Refusal(reply.problem);
    return reply.result;
  };
}
