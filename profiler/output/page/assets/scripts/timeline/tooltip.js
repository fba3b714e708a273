// The box of details that follows the pointer.
import { byId } from "../dom.js";
import { clamp } from "./view.js";

const POINTER_GAP = 14;
const WINDOW_MARGIN = 8;

/** @param {HTMLElement[]} contents With none, it is hidden. */
export function fillTooltip(contents) {
    byId("tooltip").replaceChildren(...contents);
    byId("tooltip").hidden = contents.length === 0;
}

/**
 * Below the pointer if there is room, and always inside the window.
 * @param {MouseEvent} event
 */
export function placeTooltip({ clientX, clientY }) {
    const tooltip = byId("tooltip");
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const { clientWidth, clientHeight } = document.documentElement;
    const x = clamp(clientX + POINTER_GAP, WINDOW_MARGIN, clientWidth - width - WINDOW_MARGIN);
    const below = clientY + POINTER_GAP;
    const above = Math.max(clientY - POINTER_GAP - height, WINDOW_MARGIN);
    const y = below + height + WINDOW_MARGIN <= clientHeight ? below : above;
    tooltip.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}
