// The dialog whose pages are the history, the statistics and the options.

import { element } from "./panel.js";
import { setUpStatistics } from "./statistics.js";

/** Returns `open()`. `current()` gives the core's last update and the settings. */
export function setUpMenu(call, past, current) {
  const tabs = [...element("pages").querySelectorAll("input")];
  const showStatistics = setUpStatistics(call);

  function showPage() {
    for (const tab of tabs) element(tab.value).hidden = !tab.checked;
    if (!element("history").hidden) past.showHistory();
    if (!element("statistics").hidden) showStatistics(...current());
  }

  element("pages").addEventListener("change", showPage);
  return () => {
    showPage();
    element("menu-dialog").showModal();
    element("history").scrollTop = 0;
    tabs.find((tab) => tab.checked).focus();
  };
}
