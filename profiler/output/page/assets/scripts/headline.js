// The line under the title, and the large figures, as the analysis chose them.
import { byId, element } from "./dom.js";
import { formatCount } from "./units.js";
/** @import { Report } from "./report.js" */

/** @param {Report} report */
export function showHeadline(report) {
    byId("subtitle").textContent = subtitle(report);
    const figures = report.headline.map(({ label, figure, remark }) =>
        element(
            "div",
            {},
            element("dt", {}, label),
            element("dd", { class: "figure" }, figure),
            element("dd", { class: "remark" }, remark ?? ""),
        ),
    );
    byId("headline").append(...figures);
    byId("nothing").textContent = report.title;
    byId("nothing").hidden = !report.nothing_to_do;
}

/** @param {Report} report */
function subtitle({ start, hosts, runs }) {
    const started = start?.replace("T", " ").replace(/\.\d+Z$/, " UTC");
    const host = hosts.length > 1 ? formatCount(hosts.length, "host") : hosts[0];
    const run = runs.length > 1 ? formatCount(runs.length, "run") : runs[0] && `run ${runs[0]}`;
    return [started, host, run].filter(Boolean).join(" · ");
}
