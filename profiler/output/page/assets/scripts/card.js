// A card that ranks a few things: each has a name, a bar and some figures.
import { element, swatch } from "./dom.js";
import { andMore, opener } from "./more.js";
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
 * @property {(row: number) => boolean} isShown At first. Each stretch of the others is one row.
 * @property {(rows: number[]) => [string, ...string[]]} [fold] That row's text and figures.
 * @property {[string, ...string[]][]} [totals] Rows that come last.
 * @property {number} [leftOut] Those that the page does not hold.
 */

/**
 * For Card.isShown.
 * @param {number} count
 */
export function firstRows(count) {
    return (/** @type {number} */ row) => row < count;
}

/**
 * Leaves out a column of which nothing is known. Null if there are no rows.
 * @param {Card} card
 */
export function rankingCard(card) {
    const { title, explanation, headings, rows, isShown, totals = [], leftOut = 0 } = card;
    if (rows.length === 0) {
        return null;
    }
    const known = headings.slice(1).map((_, at) => rows.some((row) => row.figures[at] !== UNKNOWN));
    /** @type {(figure: string, column: number) => boolean} */
    const isKnown = (_, column) => known[column];
    const highest = rows.reduce((most, row) => Math.max(most, row.bar ?? 0), 1);
    const rowAt = (/** @type {number} */ at) =>
        cardRow({ ...rows[at], figures: rows[at].figures.filter(isKnown) }, highest);
    const plainRow = (/** @type {HTMLElement} */ name, /** @type {string[]} */ figures) =>
        cardRow({ name, bar: null, colour: "", figures: figures.filter(isKnown) }, highest);
    const body = element("tbody", {});
    const end = element("p", { class: "faint" });
    const { fold = (folded) => [andMore(folded.length + leftOut)] } = card;
    const tellLeftOut = () => {
        const rest = `${formatNumber(leftOut)} more are left out. --format json --top all lists them.`;
        end.textContent = leftOut > 0 ? rest : "";
    };

    /** @param {number[]} folded */
    function foldedRow(folded) {
        const [text, ...figures] = fold(folded);
        const row = plainRow(opener(text, open), figures);
        row.className = "folded";
        function open() {
            const opened = folded.map(rowAt);
            opened.forEach((one) => row.before(one));
            row.remove();
            tellNamesApart(body);
            tellLeftOut();
            return opened[0];
        }
        return row;
    }

    for (let at = 0; at < rows.length;) {
        const folded = [];
        for (; at < rows.length && !isShown(at); at++) {
            folded.push(at);
        }
        body.append(folded.length > 0 ? foldedRow(folded) : rowAt(at++));
    }
    if (isShown(rows.length - 1)) {
        tellLeftOut();
    }
    tellNamesApart(body);
    const head = cardHead(headings[0], headings.slice(1).filter(isKnown));
    const foot = totals.map(([name, ...figures]) => plainRow(element("div", {}, name), figures));
    return element(
        "div",
        { class: "card" },
        element("h3", {}, title),
        element("p", {}, explanation),
        element(
            "table",
            { class: "ranking", "aria-label": title },
            head,
            body,
            element("tfoot", {}, ...foot),
        ),
        end,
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
