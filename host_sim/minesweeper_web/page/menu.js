// The dialog whose pages are the history, the statistics, the options and the help.

import { element } from "./elements.js";
import { drawPatterns } from "./lessons.js";
import { setUpStatistics } from "./statistics.js";

/** `latest()` is the core's last update. */
export function setUpMenu(call, past, latest) {
  const tabs = [...element("pages").querySelectorAll("input")];
  const statistics = setUpStatistics(call);

  function showPage() {
    for (const tab of tabs) element(tab.value).hidden = !tab.checked;
    if (!element("history").hidden) past.showHistory();
    if (!element("statistics").hidden) statistics.open(latest());
    if (!element("help").hidden) drawPatterns(call("patterns"));
  }

  element("pages").addEventListener("change", showPage);
  return {
    /** With no page, it opens at the last one. */
    open(page) {
      if (page) tabs.find((tab) => tab.value === page).checked = true;
      showPage();
      element("share-from-menu").hidden = !latest().hasMines || latest().mode !== "game";
      element("menu-dialog").showModal();
      for (const tab of tabs) element(tab.value).scrollTop = 0;
      tabs.find((tab) => tab.checked).focus();
    },
    /** The counts of mistakes come a moment after the other figures. */
    refresh: () => element("menu-dialog").open && !element("statistics").hidden && statistics.refresh(),
  };
}
