// Small charts of dots on a line. Places are percentages of the chart, so that it fits any width
// while its text keeps its size.
import { byId } from "./dom.js";

export const CHART = { top: 14, bottom: 86 };

/** @typedef {{x: number, y: number}} Place */

/**
 * Evenly spaced, and rising from zero.
 * @param {number[]} values
 * @returns {Place[]}
 */
export function placeValues(values) {
    const highest = values.reduce((most, value) => Math.max(most, value), 1);
    return values.map((value, at) => ({
        x: (100 * (at + 0.5)) / values.length,
        y: CHART.bottom - ((CHART.bottom - CHART.top) * value) / highest,
    }));
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes A number is a percentage.
 */
export function addShape(parent, tag, attributes, text = "") {
    const shape = document.createElementNS(parent.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) {
        shape.setAttribute(name, typeof value === "number" ? `${value}%` : value);
    }
    shape.append(text);
    return parent.appendChild(shape);
}

/**
 * @param {(Place & {description: string, isMarked: boolean})[]} dots
 */
export function drawChart(dots) {
    const chart = document.importNode(byId("chart", HTMLTemplateElement).content.children[0]);
    chart.setAttribute("aria-label", dots.map((dot) => dot.description).join(", "));
    addShape(chart, "line", { class: "base", x1: 0, x2: 100, y1: CHART.bottom, y2: CHART.bottom });
    dots.slice(1).forEach(({ x, y }, before) => {
        addShape(chart, "line", { x1: dots[before].x, y1: dots[before].y, x2: x, y2: y });
    });
    for (const { x, y, description, isMarked } of dots) {
        const place = { cx: x, cy: y, r: "4" };
        const dot = addShape(chart, "circle", { class: isMarked ? "marked" : "", ...place });
        addShape(dot, "title", {}, description);
    }
    return chart;
}
