// Which jobs a search finds. It looks only at what a job's row shows.
import { jobLabels } from "./job.js";
/** @import { Build, Context, Job } from "./data.js" */

// A query is words, but for the phrases in which the page itself describes a job.
const QUERY_TERM = /(?:exit\s+-?\d+|out\s+of\s+memory|critical\s+path)(?!\S)|\S+/gi;

/**
 * @typedef {object} Term
 * @property {string} label The one that it finds: a part of a label finds nothing.
 * @property {RegExp} pattern Finds it within a name, in any letter case.
 */

/**
 * A phrase must end where a word does, so that "exit 1" does not find exit 127.
 * @param {string} query
 * @returns {Term[]}
 */
export function readQuery(query) {
    return (query.match(QUERY_TERM) ?? []).map((term) => {
        const label = term.toLowerCase().replace(/\s+/g, " ");
        const escaped = label.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
        return { label, pattern: new RegExp(escaped + (label.includes(" ") ? "\\b" : ""), "i") };
    });
}

/**
 * The terms that are not in what a context's jobs share.
 * @param {Context} context
 * @param {Term[]} terms
 */
function termsLeftBy({ tool, kind, launcher, status, host, run, failed, sampled }, terms) {
    const text = [tool, kind, launcher, status, host, run].join("\n");
    const labels = [failed && "failed", sampled && "sampled"];
    return terms.filter(({ label, pattern }) => !labels.includes(label) && !pattern.test(text));
}

/**
 * @param {Job} job
 * @param {Term} term
 */
function isInRow(job, { label, pattern }) {
    return pattern.test(job.name) || jobLabels(job).includes(label);
}

/**
 * Whether the job was found by its source, which its row must then show.
 * @param {Job} job
 * @param {Term[]} terms
 */
export function isFoundBySource(job, terms) {
    return termsLeftBy(job.context, terms).some((term) => !isInRow(job, term));
}

/**
 * For each job, 1 if it holds every term.
 * @param {Build} build
 * @param {Term[]} terms
 */
export function matchJobs(build, terms) {
    /** @type {Map<Context, Term[]>} */
    const termsLeft = new Map();
    const matches = new Uint8Array(build.jobs.length);
    for (const job of build.jobs) {
        const left = termsLeft.get(job.context) ?? termsLeftBy(job.context, terms);
        termsLeft.set(job.context, left);
        matches[job.index] = Number(
            left.every((term) => isInRow(job, term) || term.pattern.test(job.source)),
        );
    }
    return matches;
}
