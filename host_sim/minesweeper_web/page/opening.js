// Opens what the player brings: a game ID or a link, or a file that is chosen, dropped or pasted.

import { Refusal } from "./core.js";
import { closeDialogs } from "./dialogs.js";
import { element, sentence, setText, warn } from "./elements.js";

const NOT_TEXT = /[\0-\x08\x0e-\x19]/;
const LONGEST_NAME = 60;
const LARGEST_MB = 1; // the page stands still while it reads, for some seconds at this size
const BY_COMMAND = "run “minesweeper play --web --game FILE”";

/** The browser picks UTF-16 where the file has its mark, and otherwise UTF-8. */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Refusal("it is not a file that can be read"));
    reader.readAsText(file);
  });
}

/** Say why a thing cannot be opened: in the dialog if that is showing, or else as a warning. */
async function explaining(name, deed) {
  warn("open", "");
  setText("open-problem", "");
  try {
    await deed();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const cause = sentence(name ? `cannot open ${name}: ${error.message}` : error.message);
    if (element("open-dialog").open) return setText("open-problem", cause);
    closeDialogs(); // or the warning would be behind one
    warn("open", cause);
  }
}

/**
 * `openBoard(id)` is given a game ID or a link that the core accepts. `openText(text)` is given
 * the text of a file, and may throw a Refusal. Returns `openFile(file)`.
 */
export function setUpOpening(call, openBoard, openText) {
  const field = element("pasted");

  function openId(text) {
    call("is_in_play", text);
    closeDialogs();
    openBoard(text);
  }

  async function read(file) {
    if (file.size > LARGEST_MB << 20) {
      throw new Refusal(`this page reads at most ${LARGEST_MB} MB. For more, ${BY_COMMAND}`);
    }
    const text = await textOf(file);
    if (NOT_TEXT.test(text)) {
      throw new Refusal(`this page reads only text. For a recording such as AVF or EVF, ${BY_COMMAND}`);
    }
    openText(text);
  }

  const openFile = (file) => explaining(file.name.slice(0, LONGEST_NAME), () => read(file));

  /** One word can only be a game ID or a link. */
  function openPasted(text) {
    const word = text.trim();
    return explaining("the pasted text", () => (/\s/.test(word) ? read(new Blob([text])) : openId(word)));
  }

  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => {
      closeDialogs();
      setText("open-problem", "");
      element("open-dialog").showModal();
      field.select();
    });
  }
  element("open-form").addEventListener("submit", (event) => {
    event.preventDefault();
    field.focus();
    explaining("", () => openId(field.value));
  });
  element("choose-file").addEventListener("click", () => element("file").click());
  element("file").addEventListener("change", ({ target }) => {
    const [file] = target.files;
    if (file) openFile(file);
    target.value = ""; // so that the same file can be chosen again
  });

  document.addEventListener("paste", (event) => {
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text");
    const isTyping = event.target.matches?.("[inputmode]") && !text.trim().includes("\n");
    if (!file && (isTyping || !text.trim())) return;
    event.preventDefault();
    if (file) openFile(file);
    else openPasted(text);
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault(); // or the browser would leave the game to show the file
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      const [file] = event.dataTransfer.files;
      const text = event.dataTransfer.getData("text");
      if (file) openFile(file);
      else if (text.trim()) openPasted(text);
    });
  }

  return openFile;
}
