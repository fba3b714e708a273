// The table of jobs. It shows a page at a time, so it is a real table at any size.
import { columnsOf, firstSortColumn, sortJobs } from "./columns.js";
import { byId, element, setAvailable } from "./dom.js";
import { jobLabels, jobLink } from "./job.js";
import { tellNamesApart } from "./names.js";
import { isFoundBySource } from "./search.js";
import { changeSettings, watchSetting } from "./settings.js";
import { formatCount, formatNumber } from "./units.js";
/** @import { Column } from "./columns.js" */
/** @import { Build, Job } from "./data.js" */
/** @import { Filter } from "./filter.js" */

const ROWS_PER_PAGE = 15;

export class JobTable {
    #build;
    #columns;
    #headings;
    /** @type {Job[]} */
    #sorted;
    /** @type {Filter} */
    #filter = { matches: null, terms: [] };
    /** @type {Job[]} Sorted, and matching. */
    #listed = [];
    #firstRow = 0;

    /** @param {Build} build */
    constructor(build) {
        this.#build = build;
        this.#sorted = build.jobs;
        this.#columns = columnsOf(build);
        this.#headings = this.#columns.map((column) => this.#heading(column));
        byId("job-headings").append(...this.#headings);
        watchSetting("sort", (order) => this.#sortBy(order));
        byId("previous").addEventListener("click", () => this.#turnPage(-1));
        byId("next").addEventListener("click", () => this.#turnPage(1));
    }

    /** @param {Filter} filter */
    narrow(filter) {
        // If the table shrank, so would the page, which would move the search box as one types.
        const table = byId("job-table");
        table.style.minHeight = filter.matches ? `${table.offsetHeight}px` : "";
        this.#filter = filter;
        this.#list();
    }

    /** @param {Column} column */
    #heading(column) {
        const button = element("button", { type: "button", class: "plain" }, column.heading);
        const cell = element(
            "th",
            { scope: "col", class: column.isFigure ? "number" : "" },
            button,
        );
        // Figures start with the highest, and a second click turns the order round.
        button.addEventListener("click", () => {
            const present = cell.getAttribute("aria-sort");
            const descending = present ? present === "ascending" : column.isFigure;
            changeSettings({ sort: (descending ? "-" : "") + column.heading });
        });
        return cell;
    }

    /** @param {string | null} order A column's heading, after a minus sign if it descends. */
    #sortBy(order) {
        const chosen = this.#columns.find(({ heading }) => heading === order?.replace(/^-/, ""));
        const column = chosen ?? firstSortColumn(this.#columns, this.#build.report.sort);
        const descending = chosen ? order !== chosen.heading : column.isFigure;
        const heading = this.#headings[this.#columns.indexOf(column)];
        byId("job-headings").querySelector("[aria-sort]")?.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
        this.#sorted = sortJobs(this.#build.jobs, column, descending);
        this.#list();
    }

    #list() {
        const { matches } = this.#filter;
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
        const noun = this.#filter.matches ? "matching job" : "job";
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
        const source = isFoundBySource(job, this.#filter.terms) ? [job.source] : [];
        const labels = [...source, ...jobLabels(job)].join(", ");
        const remark = labels && element("span", { class: "tag faint" }, labels);
        const name = element("th", { scope: "row" }, element("div", {}, jobLink(job), remark));
        return element(
            "tr",
            { class: job.context.failed || job.context.unfinished ? "bad" : "" },
            name,
            ...cells,
        );
    }
}
