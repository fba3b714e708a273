// The reader's choices. They are kept after the # of the page's address, so that they outlast a
// reload, go along with a link, and follow the browser's Back and Forward. The page changes the
// address, and then draws what the address says.

/** @typedef {{value: string | null, apply: (value: string | null) => void}} Watcher */

/** @type {Map<string, Watcher>} */
const WATCHERS = new Map();

/** @type {{link: Element | null, top: number}[]} Each link that was followed, and where it was. */
const ORIGINS = [];

/** @param {string} name */
export function readSetting(name) {
    return new URLSearchParams(location.hash.slice(1)).get(name);
}

/**
 * Calls `apply` now and whenever the setting changes, in place of any earlier function.
 * @param {string} name
 * @param {Watcher["apply"]} apply
 */
export function watchSetting(name, apply) {
    const value = readSetting(name);
    WATCHERS.set(name, { value, apply });
    apply(value);
}

/** @param {string[]} kept */
export function forgetWatchersBut(kept) {
    for (const name of WATCHERS.keys()) {
        if (!kept.includes(name)) {
            WATCHERS.delete(name);
        }
    }
}

function applySettings() {
    for (const [name, watcher] of WATCHERS) {
        const value = readSetting(name);
        if (value !== watcher.value) {
            watcher.value = value;
            watcher.apply(value);
        }
    }
}

/** @typedef {Record<string, string | null>} Changes Null gives a setting its usual value. */

/** @param {Changes} changes */
function addressWith(changes) {
    const address = new URL(location.href);
    const settings = new URLSearchParams(address.hash.slice(1));
    for (const [name, value] of Object.entries(changes)) {
        if (value === null) {
            settings.delete(name);
        } else {
            settings.set(name, value);
        }
    }
    address.hash = String(settings);
    return address;
}

/** @param {Changes} changes */
export function changeSettings(changes) {
    history.replaceState(history.state, "", addressWith(changes));
    applySettings();
}

/**
 * The same, as a step that Back undoes.
 * @param {Changes} changes
 */
export function followLink(changes) {
    const link = document.activeElement;
    const origin = ORIGINS.push({ link, top: link?.getBoundingClientRect().top ?? 0 }) - 1;
    history.replaceState({ origin }, "");
    history.pushState(null, "", addressWith(changes));
    applySettings();
}

export function followHistory() {
    addEventListener("popstate", ({ state }) => {
        applySettings();
        // The browser restores how far the page was scrolled, but what lies above may have changed.
        const { link, top } = ORIGINS[state?.origin] ?? {};
        if (link instanceof HTMLButtonElement && link.isConnected) {
            link.focus({ preventScroll: true });
            requestAnimationFrame(() => scrollBy(0, link.getBoundingClientRect().top - top));
        }
    });
}

/**
 * Ties a control to a setting. The control needs autocomplete="off", or the browser would restore
 * a value of its own without telling the page.
 * @param {string} name
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {(value: string) => void} apply
 * @param {(changes: Changes) => void} [change]
 */
export function bindSetting(name, control, apply, change = changeSettings) {
    const usual = control.value;
    control.addEventListener("input", () => change({ [name]: control.value }));
    watchSetting(name, (value) => {
        if (control.value !== (value ?? usual)) {
            control.value = value ?? usual;
        }
        // A menu that lacks the saved choice is left with none.
        if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
            control.value = usual;
        }
        apply(control.value);
    });
}
