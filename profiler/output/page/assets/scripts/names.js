// Long names in lists. What tells two of them apart is never cut.
import { element } from "./dom.js";

// In characters: what is left of a template's or a function's name until it is opened.
const CODE_HEAD = 70;
const CODE_TAIL = 50;

/**
 * The folder, with its last separator, and the rest.
 * @param {string} path
 */
export function splitPath(path) {
    const cut = path.lastIndexOf("/", path.length - 2) + 1;
    return [path.slice(0, cut), path.slice(cut)];
}

/**
 * @param {string} name
 * @param {string} key The part of it that is always shown.
 * @param {string} className
 * @param {HTMLElement[]} parts
 * @param {() => void} [onClick] By default, a click shows the whole name or shortens it again.
 */
function nameButton(name, key, className, parts, onClick) {
    const attributes = { type: "button", class: `plain ${className}`, "data-key": key };
    const button = element("button", { ...attributes, title: name, "aria-label": name }, ...parts);
    button.addEventListener("click", onClick ?? (() => button.classList.toggle("in-full")));
    return button;
}

/**
 * A file's name, and as much of its folder as there is room for.
 * @param {string} path
 * @param {() => void} [onClick]
 */
export function pathElement(path, onClick) {
    const [folder, file] = splitPath(path);
    const parts = [
        element("span", { class: "folder faint" }, element("bdi", { dir: "ltr" }, folder)),
        element("span", {}, file),
    ];
    return nameButton(path, file, "path", parts, onClick);
}

/**
 * A name that may run to pages: its two ends, until it is opened.
 * @param {string} name
 */
export function codeElement(name) {
    const characters = [...name];
    if (characters.length <= CODE_HEAD + CODE_TAIL) {
        return element("div", { class: "code" }, name);
    }
    const [head, middle, tail] = [
        characters.slice(0, CODE_HEAD),
        characters.slice(CODE_HEAD, -CODE_TAIL),
        characters.slice(-CODE_TAIL),
    ].map((part) => part.join(""));
    return nameButton(name, head + tail, "code", [
        element("span", { class: "head" }, head),
        element("span", { class: "middle" }, middle),
        element("span", {}, tail),
    ]);
}

/**
 * Shows in full the names in a list that would look the same if they were shortened.
 * @param {HTMLElement} list
 */
export function tellNamesApart(list) {
    const names = [...list.querySelectorAll("button")].filter((name) => "key" in name.dataset);
    /** @type {Map<string | undefined, Set<string>>} */
    const alike = new Map();
    for (const { dataset, title } of names) {
        alike.set(dataset.key, (alike.get(dataset.key) ?? new Set()).add(title));
    }
    for (const name of names) {
        name.classList.toggle("in-full", alike.get(name.dataset.key)?.size !== 1);
    }
}
