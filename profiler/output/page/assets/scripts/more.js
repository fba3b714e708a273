// Lists that are cut short, and open.
import { element } from "./dom.js";
import { tellNamesApart } from "./names.js";
import { formatNumber } from "./units.js";

/** @param {string} text */
export function opener(text) {
    return element("button", { type: "button", class: "plain more" }, text);
}

/** @param {number} count */
export function andMore(count) {
    return `and ${formatNumber(count)} more`;
}

/**
 * Fills a list. Each stretch of the items that are not shown at first has one stand-in, whose
 * opener puts them in its place and hands the keyboard's focus to the first.
 * @param {HTMLElement} list
 * @param {number} count
 * @param {(at: number) => boolean} isShown
 * @param {(at: number) => HTMLElement} make
 * @param {(folded: number[]) => HTMLElement} standIn
 */
export function fillFolded(list, count, isShown, make, standIn) {
    list.replaceChildren();
    for (let at = 0; at < count;) {
        /** @type {number[]} */
        const folded = [];
        for (; at < count && !isShown(at); at++) {
            folded.push(at);
        }
        const entry = list.appendChild(folded.length > 0 ? standIn(folded) : make(at++));
        entry.querySelector(".more")?.addEventListener("click", () => {
            const opened = folded.map(make);
            opened.forEach((one) => entry.before(one));
            entry.remove();
            tellNamesApart(list);
            opened[0].tabIndex = -1;
            opened[0].focus({ preventScroll: true });
        });
    }
    tellNamesApart(list);
}

/**
 * Fills a list with its first items, and a last that opens the rest.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {number} shown
 * @param {(item: Item) => HTMLElement[]} contents
 */
export function fillList(list, items, shown, contents) {
    const make = (/** @type {number} */ at) => element("li", {}, ...contents(items[at]));
    const rest = element("li", {}, opener(andMore(items.length - shown)));
    fillFolded(
        list,
        items.length,
        (at) => at < shown,
        make,
        () => rest,
    );
}
