// The end of a list that is cut short, which opens.
import { element } from "./dom.js";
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
