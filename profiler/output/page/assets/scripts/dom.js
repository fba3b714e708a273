// Finding and making elements. Text from a log only ever enters the page as a text node.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof (type ?? HTMLElement))) {
        throw new Error(`the page lacks #${id}`);
    }
    return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        made.setAttribute(name, value);
    }
    made.append(...children);
    return made;
}

/**
 * The style that gives a bar or a legend's entry one of the theme's colours.
 * @param {string} colour
 */
export function swatch(colour) {
    return `--swatch: var(--${colour})`;
}

/**
 * Puts cards into a section, which stays hidden if there are none.
 * @param {string} id Of their container.
 * @param {(HTMLElement | null)[]} cards
 */
export function showCards(id, cards) {
    const container = byId(id);
    container.append(...cards.filter((card) => card !== null));
    container.hidden = !container.hasChildNodes();
    if (!container.hidden) {
        container.closest("section")?.removeAttribute("hidden");
    }
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} available
 */
export function setAvailable(id, available) {
    byId(id).setAttribute("aria-disabled", String(!available));
}
