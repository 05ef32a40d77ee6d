// Loads the game, or says why it cannot be loaded.
// A classic script, since a browser runs one of those even where it refuses every module.

/** A failed import does not say which file was at fault or how, so ask for each again. */
async function findFault() {
  if (location.protocol === "file:") {
    return "It was opened as a file, and must be served over HTTP.";
  }
  if (typeof WebAssembly === "undefined") return "WebAssembly is switched off in this browser.";
  for (const link of document.querySelectorAll("link[rel=modulepreload]")) {
    const name = link.getAttribute("href");
    const response = await fetch(name).catch(() => null);
    if (!response) return `The server did not send ${name}. Try a reload.`;
    if (!response.ok) return `The server answered ${response.status} for ${name}.`;
    const type = response.headers.get("Content-Type") ?? "no type";
    if (!/(java|ecma)script/i.test(type)) {
      return `The server sends ${name} as ${type}. It must send .js files as text/javascript.`;
    }
  }
  return null;
}

import("./main.js").catch(async (error) => {
  const lastLine = error.message.trim().split("\n").pop(); // of a Python traceback
  const cause = (await findFault()) ?? lastLine;
  document.body.dataset.state = "failed";
  document.getElementById("message").textContent = `The game could not be loaded. ${cause}`;
  console.error(error);
});
