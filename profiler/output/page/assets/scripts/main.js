// Puts the page together. The other modules only declare things, so they can be joined in any
// order before this one.
import { unpackBuild } from "./data.js";
import { byId } from "./dom.js";
import { showHeadline } from "./headline.js";
import { showRankings } from "./rankings.js";
import { startRunMenu } from "./runs.js";
import { showSummary } from "./summary.js";
import { JobTable } from "./table.js";
import { startTheme } from "./theme.js";
import { Timeline } from "./timeline/timeline.js";
import { showTraces } from "./traces.js";
/** @import { Build, PageData } from "./data.js" */
/** @import { Reveal } from "./job.js" */

/**
 * Fills a fresh copy of the page's sections, so that nothing stays of the run shown before.
 * @param {Build} build
 */
function showBuild(build) {
    byId("report").replaceChildren(byId("sections", HTMLTemplateElement).content.cloneNode(true));
    const timeline = build.schedule && new Timeline(build, build.schedule);
    /** @type {Reveal} */
    const reveal = (job) => timeline?.reveal(job);

    showHeadline(build);
    showSummary(build, reveal);
    showRankings(build, reveal);
    if (build.report.time_traces?.read) {
        showTraces(build.report.time_traces);
    }
    if (build.jobs.length > 0) {
        new JobTable(build, reveal, (matches) => timeline?.highlight(matches));
    }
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
        timeline = showBuild(unpackBuild(run));
    });
    // Only the reader causes this, by going to the same page with other settings.
    addEventListener("hashchange", () => location.reload());
}

main();
