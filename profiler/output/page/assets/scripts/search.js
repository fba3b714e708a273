// Which jobs a search finds.
import { shortStatus } from "./job.js";
/** @import { Build, Context, Job } from "./data.js" */

// A query is words, but for the phrases in which the page itself describes a job.
const QUERY_TERM = /(?:exit\s+-?\d+|out\s+of\s+memory|critical\s+path)(?!\S)|\S+/gi;

/**
 * @param {Build} build
 * @param {Context} context
 */
function sharedText({ severalHosts, severalRuns }, context) {
    return [
        context.tool,
        context.kind,
        context.launcher,
        context.failed ? "failed" : "",
        context.failed || context.unfinished ? shortStatus(context) : "",
        context.sampled ? "sampled" : "",
        severalHosts ? context.host : "",
        severalRuns ? context.run : "",
    ].join("\n");
}

/** @param {Job} job */
function ownText({ killed, held, critical }) {
    return (
        (killed ? "killed\nout of memory\n" : "") +
        (held ? "held\n" : "") +
        (critical ? "critical path" : "")
    );
}

/**
 * Finds a word as it is written, in any letter case. A phrase must end where a word does, so that
 * "exit 1" does not find exit 127.
 * @param {string} term
 */
function termPattern(term) {
    const words = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").split(/\s+/);
    return new RegExp(words.join(" ") + (words.length > 1 ? "\\b" : ""), "i");
}

/**
 * For each job, 1 if it holds every term of the query. Null with no terms.
 * @param {Build} build
 * @param {string} query
 */
export function matchJobs(build, query) {
    const terms = query.match(QUERY_TERM)?.map(termPattern);
    if (!terms) {
        return null;
    }
    /** @type {Map<Context, RegExp[]>} The terms that a context leaves for its jobs to hold. */
    const termsLeft = new Map();
    const matches = new Uint8Array(build.jobs.length);
    for (const job of build.jobs) {
        let left = termsLeft.get(job.context);
        if (!left) {
            const shared = sharedText(build, job.context);
            left = terms.filter((term) => !term.test(shared));
            termsLeft.set(job.context, left);
        }
        const own = ownText(job);
        matches[job.index] = Number(
            left.every((term) => term.test(job.name) || term.test(job.source) || term.test(own)),
        );
    }
    return matches;
}
