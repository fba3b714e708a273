// Light and dark: the switch, and the style sheet's colours in a form that a canvas takes.
import { byId, element } from "./dom.js";
import { changeSettings, watchSetting } from "./settings.js";

/** @typedef {{css: string, red: number, green: number, blue: number}} Colour */

/**
 * Follows the system's theme until the reader chooses one.
 * @param {() => void} onChange
 */
export function startTheme(onChange) {
    const system = matchMedia("(prefers-color-scheme: dark)");
    const { style } = document.documentElement;
    const button = byId("theme");
    const isDark = () => (style.colorScheme ? style.colorScheme === "dark" : system.matches);
    const update = () => {
        button.setAttribute("aria-pressed", String(isDark()));
        onChange();
    };
    system.addEventListener("change", update);
    button.addEventListener("click", () => changeSettings({ theme: isDark() ? "light" : "dark" }));
    watchSetting("theme", (chosen) => {
        style.colorScheme = ["light", "dark"].find((theme) => theme === chosen) ?? "";
        update();
    });
    button.hidden = false;
}

/** The present theme's colours, by the names of the style sheet's variables. */
export class Palette {
    /** @type {Map<string, Colour>} */
    #colours = new Map();

    font = `11px ${getComputedStyle(document.body).fontFamily}`;

    /** @param {string} name */
    get(name) {
        const colour = this.#colours.get(name) ?? resolveColour(name);
        this.#colours.set(name, colour);
        return colour;
    }
}

/**
 * A variable's own value is still `light-dark(…)`: only an element that uses it chooses.
 * @param {string} name
 * @returns {Colour}
 */
function resolveColour(name) {
    const probe = element("span", { style: `color: var(--${name}); forced-color-adjust: none` });
    document.body.append(probe);
    const css = getComputedStyle(probe).color;
    probe.remove();
    const [red, green, blue] = (css.match(/\d+/g) ?? []).map(Number);
    return { css, red, green, blue };
}

/**
 * Black or white, whichever reads better on a colour.
 * @param {Colour} colour
 */
export function inkOn({ red, green, blue }) {
    return 0.299 * red + 0.587 * green + 0.114 * blue > 130 ? "#0e1116" : "#ffffff";
}
