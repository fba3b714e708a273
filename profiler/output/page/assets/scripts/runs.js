// The menu of runs.
import { byId } from "./dom.js";
import { bindSetting, followLink } from "./settings.js";
import { formatCount } from "./units.js";
/** @import { BuildData, PageData } from "./data.js" */

// Runs may lie days apart, and would be slivers on one axis. The page opens on all runs if they
// fill this much of it, and else on the latest.
const LEAST_FILLED_SHARE = 0.5;

/**
 * Calls `show` with the run to show first, and with each that the reader chooses.
 * @param {PageData} data
 * @param {(build: BuildData) => void} show
 */
export function startRunMenu({ whole, runs, history, earlier_runs: earlier }, show) {
    const menu = byId("run", HTMLSelectElement);
    menu.add(new Option("All runs", "all"));
    for (const { report } of runs) {
        const id = report.runs.at(0);
        const label = history.runs.find((run) => run.id === id)?.label;
        const name = id ? `Run ${id}${label ? ` (${label})` : ""}` : "Rows with no run";
        menu.add(new Option(name, id ?? ""));
    }
    if (earlier > 0) {
        const option = new Option(`${formatCount(earlier, "earlier run")}: use --run ID`, "all");
        option.disabled = true;
        menu.add(option);
    }
    const filled = runs.reduce((sum, run) => sum + (run.schedule?.span_us ?? 0), 0);
    const span = whole.schedule?.span_us ?? 0;
    menu.selectedIndex = runs.length > 1 && filled < LEAST_FILLED_SHARE * span ? 1 : 0;
    menu.hidden = runs.length < 2;
    bindSetting(
        "run",
        menu,
        () => show(runs[menu.selectedIndex - 1] ?? whole),
        // Jobs have other numbers in another run.
        (changes) => followLink({ ...changes, job: null }),
    );
}
