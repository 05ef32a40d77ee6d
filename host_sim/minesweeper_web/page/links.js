// The links that choose a game. docs/browser.md lists them.

import { Refusal } from "./core.js";

/**
 * What the address asks for, or null. It is taken out of the address, so that a reload resumes.
 * Gives `{boardId}`, `{size, seed, noGuess}` or `{isReview}`, or throws a Refusal.
 */
export function takeLink(call) {
  if (!location.hash) return null;
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  const noGuess = link.has("no-guess");
  if (link.has("review")) return { isReview: true };
  if (link.has("game")) {
    call("is_in_play", link.get("game"));
    return { boardId: link.get("game"), noGuess };
  }
  if (!link.has("size")) throw new Refusal("it names no board");
  const [, width, height] = /^([^x]*)x?(.*)$/is.exec(link.get("size"));
  const size = [width, height, link.get("mines") ?? ""];
  call("check_size", ...size);
  return { size, seed: link.get("seed"), noGuess };
}
