// The table of jobs. It shows a page at a time, so it is a real table at any size.
import { columnsOf, firstSortColumn, sortJobs } from "./columns.js";
import { byId, element, setAvailable } from "./dom.js";
import { jobLink } from "./job.js";
import { tellNamesApart } from "./names.js";
import { matchJobs } from "./search.js";
import { bindSetting } from "./settings.js";
import { formatCount, formatNumber } from "./units.js";
/** @import { Column } from "./columns.js" */
/** @import { Build, Job } from "./data.js" */
/** @import { Reveal } from "./job.js" */

const ROWS_PER_PAGE = 25;

export class JobTable {
    #build;
    #reveal;
    #columns;
    /** @type {Job[]} */
    #sorted;
    /** @type {Uint8Array | null} */
    #matches = null;
    /** @type {Job[]} Sorted, and matching. */
    #listed = [];
    #firstRow = 0;

    /**
     * @param {Build} build
     * @param {Reveal} reveal
     * @param {(matches: Uint8Array | null) => void} onSearch
     */
    constructor(build, reveal, onSearch) {
        this.#build = build;
        this.#reveal = reveal;
        this.#sorted = build.jobs;
        this.#columns = columnsOf(build);

        const headings = this.#columns.map((column) => this.#heading(column));
        byId("job-headings").append(...headings);
        const first = firstSortColumn(this.#columns, build.report.sort);
        this.#sortBy(first, headings[this.#columns.indexOf(first)]);

        bindSetting("search", byId("search", HTMLInputElement), (query) => {
            this.#matches = matchJobs(build, query);
            this.#list();
            onSearch(this.#matches);
        });
        byId("previous").addEventListener("click", () => this.#turnPage(-1));
        byId("next").addEventListener("click", () => this.#turnPage(1));
        byId("jobs").hidden = false;
    }

    /** @param {Column} column */
    #heading(column) {
        const button = element("button", { type: "button", class: "plain" }, column.heading);
        const cell = element(
            "th",
            { scope: "col", class: column.isFigure ? "number" : "" },
            button,
        );
        button.addEventListener("click", () => this.#sortBy(column, cell));
        return cell;
    }

    /**
     * Figures start with the highest, and a second call turns the order round.
     * @param {Column} column
     * @param {HTMLElement} heading
     */
    #sortBy(column, heading) {
        const present = heading.getAttribute("aria-sort");
        const descending = present ? present === "ascending" : column.isFigure;
        byId("job-headings").querySelector("[aria-sort]")?.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
        this.#sorted = sortJobs(this.#build.jobs, column, descending);
        this.#list();
    }

    #list() {
        const matches = this.#matches;
        this.#listed = matches ? this.#sorted.filter((job) => matches[job.index]) : this.#sorted;
        this.#firstRow = 0;
        this.#showPage();
    }

    /** @param {number} direction */
    #turnPage(direction) {
        const firstRow = this.#firstRow + direction * ROWS_PER_PAGE;
        if (firstRow >= 0 && firstRow < this.#listed.length) {
            this.#firstRow = firstRow;
            this.#showPage();
        }
    }

    #showPage() {
        const count = this.#listed.length;
        const end = Math.min(count, this.#firstRow + ROWS_PER_PAGE);
        const jobs = this.#listed.slice(this.#firstRow, end);
        byId("job-rows").replaceChildren(...jobs.map((job) => this.#row(job)));
        tellNamesApart(byId("job-rows"));

        const paged = count > ROWS_PER_PAGE;
        const rows = paged ? `${formatNumber(this.#firstRow + 1)}–${formatNumber(end)} of ` : "";
        const noun = this.#matches ? "matching job" : "job";
        byId("job-count").textContent = rows + formatCount(count, noun);
        byId("pages").hidden = !paged;
        setAvailable("previous", this.#firstRow > 0);
        setAvailable("next", end < count);
    }

    /** @param {Job} job */
    #row(job) {
        const cells = this.#columns
            .slice(1)
            .map((column) =>
                element("td", { class: column.isFigure ? "number" : "" }, column.text(job)),
            );
        const name = element("th", { scope: "row" }, jobLink(job, this.#reveal));
        return element(
            "tr",
            { class: job.context.failed || job.context.unfinished ? "bad" : "" },
            name,
            ...cells,
        );
    }
}
