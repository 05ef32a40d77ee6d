// The dialog whose pages are the history, the statistics, the options and the help.

import { element } from "./elements.js";
import { drawPatterns } from "./lessons.js";
import { setUpStatistics } from "./statistics.js";

/** Returns `open(page)`, where no page means the last one. `latest()` is the core's last update. */
export function setUpMenu(call, past, latest) {
  const tabs = [...element("pages").querySelectorAll("input")];
  const showStatistics = setUpStatistics(call);

  function showPage() {
    for (const tab of tabs) element(tab.value).hidden = !tab.checked;
    if (!element("history").hidden) past.showHistory();
    if (!element("statistics").hidden) showStatistics(latest());
    if (!element("help").hidden) drawPatterns(call("patterns"));
  }

  element("pages").addEventListener("change", showPage);
  return (page) => {
    if (page) tabs.find((tab) => tab.value === page).checked = true;
    showPage();
    element("share-from-menu").hidden = !latest().hasMines || latest().mode !== "game";
    element("menu-dialog").showModal();
    for (const tab of tabs) element(tab.value).scrollTop = 0;
    tabs.find((tab) => tab.checked).focus();
  };
}
