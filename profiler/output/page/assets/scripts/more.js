// The end of a list that is cut short, which opens.
import { element } from "./dom.js";
import { tellNamesApart } from "./names.js";
import { formatNumber } from "./units.js";

/**
 * A button that takes its own place with something else, and hands the keyboard's focus to that.
 * @param {string} text
 * @param {() => HTMLElement | undefined} open Returns the first thing that it showed.
 */
export function opener(text, open) {
    const button = element("button", { type: "button", class: "plain more" }, text);
    button.addEventListener("click", () => {
        const first = open();
        first?.setAttribute("tabindex", "-1");
        first?.focus({ preventScroll: true });
    });
    return button;
}

/** @param {number} count */
export function andMore(count) {
    return `and ${formatNumber(count)} more`;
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
    const add = (/** @type {Item[]} */ some) => {
        const added = some.map((item) => list.appendChild(element("li", {}, ...contents(item))));
        tellNamesApart(list);
        return added[0];
    };
    list.replaceChildren();
    add(items.slice(0, shown));
    if (items.length > shown) {
        const end = list.appendChild(element("li", {}));
        const open = () => {
            end.remove();
            return add(items.slice(shown));
        };
        end.append(opener(andMore(items.length - shown), open));
    }
}
