// Figures as people read them, rounded as the text report rounds them.

export const UNKNOWN = "–";

const GROUPED = new Intl.NumberFormat("en-US");

/**
 * Rounds as C's printf does. Unlike toFixed, that takes an exact half to the even digit.
 * @param {number} value
 * @param {number} decimals
 */
export function formatFixed(value, decimals) {
    const isExactHalf = (value * 2 ** (decimals + 1)) % 2 === 1;
    const step = 2 / 10 ** decimals;
    return (isExactHalf ? step * Math.round(value / step) : value).toFixed(decimals);
}

/**
 * @param {number} value
 * @param {string} unit
 */
function threeDigits(value, unit) {
    return `${formatFixed(value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0)} ${unit}`;
}

/** @param {number} value */
function twoDigits(value) {
    return String(value).padStart(2, "0");
}

/**
 * 840 µs, 12.3 ms, 4.56 s, 2m 05s, 1h 02m
 * @param {number | null} time
 */
export function formatTime(time) {
    if (time === null) {
        return UNKNOWN;
    }
    if (time < 999.5) {
        return time === 0 ? "0 s" : `${Math.round(time)} µs`;
    }
    if (time < 59.95e6) {
        return time < 999.5e3 ? threeDigits(time / 1e3, "ms") : threeDigits(time / 1e6, "s");
    }
    const seconds = Math.round(time / 1e6);
    if (seconds < 3600) {
        return `${Math.floor(seconds / 60)}m ${twoDigits(seconds % 60)}s`;
    }
    const minutes = Math.round(seconds / 60);
    return `${Math.floor(minutes / 60)}h ${twoDigits(minutes % 60)}m`;
}

/**
 * A time since the build began, with the digits that tell it from one `precision` later:
 * 1.25 s, 2m 05.5s, 1h 02m.
 * @param {number} time
 * @param {number} precision
 */
export function formatMoment(time, precision) {
    const decimals = Math.min(6, Math.max(0, 6 - Math.floor(Math.log10(precision))));
    const rounded = Number((time / 1e6).toFixed(decimals));
    const minutes = Math.floor(rounded / 60);
    const seconds = (rounded % 60).toFixed(decimals);
    if (minutes === 0) {
        return `${seconds} s`;
    }
    const head =
        minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${twoDigits(minutes % 60)}m`;
    return precision >= 60e6 ? head : `${head} ${rounded % 60 < 10 ? "0" : ""}${seconds}s`;
}

/**
 * When a job started.
 * @param {number | null} time
 */
export function formatStart(time) {
    return time === null ? UNKNOWN : formatMoment(time, 10e3);
}

/**
 * 512 KiB, 80.3 MiB, 1.20 GiB
 * @param {number | null} memory
 */
export function formatMemory(memory) {
    if (memory === null) {
        return UNKNOWN;
    }
    if (memory < 1000) {
        return `${Math.round(memory)} KiB`;
    }
    const units = ["MiB", "GiB", "TiB"];
    let value = memory / 1024;
    while (value >= 999.5 && units.length > 1) {
        value /= 1024;
        units.shift();
    }
    return threeDigits(value, units[0]);
}

/** @param {number | null} bytes */
export function formatBytes(bytes) {
    return bytes !== null && bytes < 1000 ? `${bytes} B` : formatMemory(bytes && bytes / 1024);
}

/** @param {number | null} count */
export function formatNumber(count) {
    return count === null ? UNKNOWN : GROUPED.format(count);
}

/**
 * 1 job, 1,234 jobs
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
    return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * 42%, <1%
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
    if (whole <= 0) {
        return UNKNOWN;
    }
    const percent = (100 * part) / whole;
    return part > 0 && percent <= 0.5 ? "<1%" : `${formatFixed(percent, 0)}%`;
}
