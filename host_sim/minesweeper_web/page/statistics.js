// A level's averages, and a chart of its latest times.

import { element, make, setTable, setText } from "./elements.js";

/** A bar for each win, as high as its time. The fastest stands out. */
function drawChart(times, { mostCharted, noWins }) {
  const chart = element("chart");
  chart.hidden = !times.length;
  if (!times.length) {
    setText("chart-note", noWins);
    return;
  }
  const lengths = times.map(([ms]) => ms);
  const fastest = lengths.indexOf(Math.min(...lengths));
  const bars = times.map(([ms, text], at) => {
    const bar = make("i", at === fastest ? "fastest" : "");
    bar.style.height = `${(100 * ms) / Math.max(1, ...lengths)}%`;
    bar.title = text;
    return bar;
  });
  chart.style.setProperty("--bars", mostCharted);
  chart.replaceChildren(...bars);
  chart.ariaLabel = `Times of the latest wins: ${times.map(([, text]) => text).join(", ")}`;
  const ends = `Fastest here: ${times[fastest][1]}. Latest: ${times.at(-1)[1]}.`;
  setText("chart-note", `Each bar is the time of a win, oldest first. ${ends}`);
}

export function setUpStatistics(call) {
  const [level, kind] = [element("statistics-level"), element("statistics-kind")];
  const levels = call("levels");
  level.append(...levels.map(([name]) => new Option(name)));

  function refresh() {
    const statistics = call("past.statistics");
    const { lines, times, trend } = statistics.rows[level.selectedIndex + levels.length * kind.selectedIndex];
    setTable("averages", lines);
    setText("trend", trend);
    drawChart(times, statistics);
  }

  level.addEventListener("change", refresh);
  kind.addEventListener("change", refresh);
  return {
    refresh,
    /** At the kind of game that is being played. */
    open({ title, isNoGuess }) {
      level.selectedIndex = Math.max(0, levels.findIndex(([name]) => name === title));
      kind.selectedIndex = Number(isNoGuess);
      refresh();
    },
  };
}
