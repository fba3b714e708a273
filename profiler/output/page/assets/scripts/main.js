// Puts the page together. The other modules only declare things, so they can be joined in any
// order before this one.
import { jobsOfCause, showCauses } from "./causes.js";
import { unpackBuild } from "./data.js";
import { byId } from "./dom.js";
import { startFilter } from "./filter.js";
import { readersOf, showHeaders } from "./headers.js";
import { showHeadline } from "./headline.js";
import { showRankings } from "./rankings.js";
import { startRunMenu } from "./runs.js";
import { followHistory, forgetWatchersBut } from "./settings.js";
import { showSummary } from "./summary.js";
import { JobTable } from "./table.js";
import { startTheme } from "./theme.js";
import { Timeline } from "./timeline/timeline.js";
import { showTraces } from "./traces.js";
import { showTrend } from "./trend.js";
/** @import { Build, PageData } from "./data.js" */

/**
 * Fills a fresh copy of the page's sections, so that nothing stays of the run shown before.
 * @param {Build} build
 * @param {PageData["history"]} history
 */
function showBuild(build, history) {
    forgetWatchersBut(["theme", "run"]);
    byId("report").replaceChildren(byId("sections", HTMLTemplateElement).content.cloneNode(true));
    showHeadline(build.report);
    showSummary(build);
    showCauses(build);
    showRankings(build);
    showHeaders(build);
    showTrend(history);
    showTraces(build);
    if (build.jobs.length === 0) {
        return undefined;
    }
    byId("filtered").hidden = false;
    const timeline = build.schedule && new Timeline(build, build.schedule);
    const table = new JobTable(build);
    const subsets = {
        cause: (/** @type {string} */ clause) => jobsOfCause(build, clause),
        header: (/** @type {string} */ name) => readersOf(build, name),
    };
    startFilter(build, subsets, (filter) => {
        table.narrow(filter);
        timeline?.highlight(filter.matches);
    });
    timeline?.followLinks();
    return timeline;
}

function main() {
    /** @type {PageData} */
    const data = JSON.parse(byId("data").textContent);
    byId("data").remove();
    byId("footer").textContent = `procstat-build ${data.version}`;

    /** @type {Timeline | undefined} */
    let timeline;
    startTheme(() => timeline?.changeTheme());
    startRunMenu(data, (run) => {
        timeline?.stop();
        timeline = showBuild(unpackBuild(run, data.shown), data.history);
    });
    followHistory();
}

main();
