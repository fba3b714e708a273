// A card that ranks a few things: each has a name, a bar and some figures.
import { element, swatch } from "./dom.js";
import { tellNamesApart } from "./names.js";
import { formatNumber, UNKNOWN } from "./units.js";

/**
 * @typedef {object} CardRow
 * @property {HTMLElement} name
 * @property {number | null} bar Drawn in proportion to the card's highest.
 * @property {string} colour
 * @property {string[]} figures
 * @property {HTMLElement} [remark] Goes under the bar.
 */

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} explanation
 * @property {string[]} headings Of the names, then of the figures.
 * @property {CardRow[]} rows
 * @property {number} [leftOut]
 */

/**
 * Leaves out a column of which nothing is known. Null if there are no rows.
 * @param {Card} card
 */
export function rankingCard({ title, explanation, headings, rows, leftOut = 0 }) {
    if (rows.length === 0) {
        return null;
    }
    /** @type {(figure: string, column: number) => boolean} */
    const isKnown = (_, column) => rows.some((row) => row.figures[column] !== UNKNOWN);
    const highest = rows.reduce((most, row) => Math.max(most, row.bar ?? 0), 1);
    const body = element("tbody", {});
    for (const row of rows) {
        body.append(cardRow({ ...row, figures: row.figures.filter(isKnown) }, highest));
    }
    tellNamesApart(body);
    const head = cardHead(headings[0], headings.slice(1).filter(isKnown));
    return element(
        "div",
        { class: "card" },
        element("h3", {}, title),
        element("p", {}, explanation),
        element("table", { class: "ranking", "aria-label": title }, head, body),
        leftOut > 0 ? element("p", { class: "faint" }, `and ${formatNumber(leftOut)} more`) : "",
    );
}

/**
 * @param {string} name
 * @param {string[]} figures
 */
function cardHead(name, figures) {
    const cells = figures.map((text) => element("th", { scope: "col", class: "number" }, text));
    return element("thead", {}, element("tr", {}, element("th", { scope: "col" }, name), ...cells));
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
    heading.append(remark ?? "");
    const cells = figures.map((figure, column) =>
        element("td", { class: column === 0 ? "number" : "number faint" }, figure),
    );
    return element("tr", {}, heading, ...cells);
}
