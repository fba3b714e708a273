// The reader's choices. They are kept after the # of the page's address, so that they outlast a
// reload and a visit to another page, and go along with a link.

/** @param {string} name */
export function readSetting(name) {
    return new URLSearchParams(location.hash.slice(1)).get(name);
}

/**
 * @param {string} name
 * @param {string} value
 */
export function saveSetting(name, value) {
    const address = new URL(location.href);
    const settings = new URLSearchParams(address.hash.slice(1));
    settings.set(name, value);
    address.hash = String(settings);
    history.replaceState(null, "", address);
}

/**
 * Gives a control its saved value, and calls `apply` now and at each change. The control needs
 * autocomplete="off", or the browser would restore a value of its own without telling the page.
 * @param {string} name
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {(value: string) => void} apply
 */
export function bindSetting(name, control, apply) {
    const usual = control.value;
    control.value = readSetting(name) ?? usual;
    // A menu that lacks the saved choice is left with none.
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
        control.value = usual;
    }
    control.addEventListener("input", () => {
        apply(control.value);
        saveSetting(name, control.value);
    });
    apply(control.value);
}
