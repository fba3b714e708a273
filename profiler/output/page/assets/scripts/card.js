// Cards, and the kind that ranks a few things: each has a name, a bar and some figures.
import { element, swatch } from "./dom.js";
import { andMore, fillFolded, opener } from "./more.js";
import { formatNumber, UNKNOWN } from "./units.js";

/**
 * @typedef {object} CardRow
 * @property {HTMLElement} name
 * @property {number | null} bar Drawn in proportion to the card's highest.
 * @property {string} colour
 * @property {string[]} figures
 * @property {HTMLElement | string | null} [remark] Goes under the bar.
 */

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} explanation
 * @property {string[]} headings Of the names, then of the figures.
 * @property {CardRow[]} rows
 * @property {number} shown How many, at first. Each stretch of the others is one row.
 * @property {boolean} [showsHighest] Those with the longest bars are shown, not the first.
 * @property {(rows: number[]) => string[]} [fold] Such a row's text and figures.
 * @property {string[][]} [totals] The same of rows that come last.
 * @property {number} [leftOut] Those that the page does not hold.
 */

/**
 * @param {string} kind Its further classes.
 * @param {string} title
 * @param {(Node | string)[]} explanation
 * @param {...(Node | string)} contents
 */
export function titledCard(kind, title, explanation, ...contents) {
    const head = [element("h3", {}, title), element("p", {}, ...explanation)];
    return element("div", { class: `card ${kind}` }, ...head, ...contents);
}

/** @param {string} text */
export function smallPrint(text) {
    return element("p", { class: "chain faint" }, text);
}

/**
 * Leaves out a column of which nothing is known. Null if there are no rows.
 * @param {Card} card
 */
export function rankingCard(card) {
    const { title, explanation, headings, rows, shown, totals = [], leftOut = 0 } = card;
    const { fold = (folded) => [andMore(folded.length + leftOut)] } = card;
    if (rows.length === 0) {
        return null;
    }
    const known = headings.slice(1).map((_, at) => rows.some((row) => row.figures[at] !== UNKNOWN));
    const ifKnown = (/** @type {string[]} */ cells) => cells.filter((_, column) => known[column]);
    const highest = rows.reduce((most, row) => Math.max(most, row.bar ?? 0), 1);
    const order = [...rows.keys()];
    if (card.showsHighest) {
        order.sort((a, b) => (rows[b].bar ?? 0) - (rows[a].bar ?? 0));
    }
    const open = new Set(order.slice(0, shown));
    const plainRow = (/** @type {HTMLElement} */ name, /** @type {string[]} */ figures) =>
        cardRow({ name, bar: null, colour: "", figures: ifKnown(figures) }, highest);

    const body = element("tbody", {});
    fillFolded(
        body,
        rows.length,
        (at) => open.has(at),
        (at) => cardRow({ ...rows[at], figures: ifKnown(rows[at].figures) }, highest),
        (folded) => {
            const [text, ...figures] = fold(folded);
            return Object.assign(plainRow(opener(text), figures), { className: "folded" });
        },
    );
    const head = [headings[0], ...ifKnown(headings.slice(1))].map((text, column) =>
        element("th", { scope: "col", class: column > 0 ? "number" : "" }, text),
    );
    const foot = totals.map(([name, ...figures]) => plainRow(element("div", {}, name), figures));
    const parts = [
        element("thead", {}, element("tr", {}, ...head)),
        body,
        element("tfoot", {}, ...foot),
    ];
    const rest = `${formatNumber(leftOut)} more are left out. --format json --top all lists them.`;
    return titledCard(
        "",
        title,
        [explanation],
        element("table", { class: "ranking", "aria-label": title }, ...parts),
        element("p", { class: "faint" }, leftOut > 0 ? rest : ""),
    );
}

/**
 * @param {CardRow} row
 * @param {number} highest
 */
function cardRow({ name, bar, colour, figures, remark }, highest) {
    const heading = element("th", { scope: "row" }, name);
    if (bar !== null) {
        const style = `${swatch(colour)}; --share: ${(100 * bar) / highest}%`;
        heading.append(element("div", { class: "bar", style }));
    }
    heading.append(typeof remark === "string" ? remark && smallPrint(remark) : (remark ?? ""));
    const cells = figures.map((figure, column) =>
        element("td", { class: column === 0 ? "number" : "number faint" }, figure),
    );
    return element("tr", {}, heading, ...cells);
}
