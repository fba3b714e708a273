// The parts of the JSON report that the page reads: the object that `--format json` prints, which
// docs/reports.md describes. Unknown text and figures are null.

/**
 * Of a job, of a group of jobs, or of them all.
 * @typedef {object} Figures
 * @property {number | null} wall_us
 * @property {number | null} [total_us] In place of wall_us, if five columns are among the rows.
 * @property {number | null} cpu_us
 * @property {number | null} user_us
 * @property {number | null} peak_kib
 * @property {number | null} [waited_us]
 */

/** @typedef {Figures & {name: string | null, count: number}} Group */
/** @typedef {"wall" | "cpu" | "user" | "memory" | "waited"} Measure */
/** @typedef {"headers" | "templates" | "template_sets" | "functions"} CostKind */

/**
 * @typedef {object} Cost
 * @property {string} name
 * @property {number} total_us
 * @property {number} self_us
 * @property {number} count
 * @property {string} [tidy_name] Of all but a header.
 * @property {string[]} [included_through] Of a header.
 */

/**
 * @typedef {object} TraceTotals
 * @property {number} read
 * @property {number} front_end_us
 * @property {number} back_end_us
 * @property {Record<CostKind, number>} past_top
 */

/** @typedef {TraceTotals & Record<CostKind, Cost[]>} Traces */
/** @typedef {{jobs: number, span_us: number}} Prediction */

/**
 * @typedef {object} HeaderCost
 * @property {string} name
 * @property {number} count
 * @property {number | null} cpu_us
 * @property {boolean} system
 * @property {number | null} weight_bytes
 * @property {number | null} weight_us
 * @property {string} [through]
 */

/**
 * @typedef {object} Results
 * @property {string} title
 * @property {boolean} nothing_to_do
 * @property {{label: string, figure: string, remark: string | null}[]} headline
 * @property {string[]} warnings
 * @property {number | null} memory_kib
 * @property {string} memory_method
 * @property {number} jobs
 * @property {number | null} failed
 * @property {string | null} start
 * @property {number | null} memory_measured_kib
 * @property {number | null} budget_kib
 * @property {Measure} sort
 * @property {{from_us: number, length_us: number}[]} ran_alone
 * @property {Record<string, number | undefined>} past_top
 * @property {{text: string, saves_us: number, paste?: string[]}[]} advice
 * @property {number | null} critical_path_us
 * @property {number[] | null} critical_path_parts_us
 * @property {"declared" | "observed" | null} graph
 * @property {Prediction[] | null} predicted
 * @property {number | null} recorded_jobs
 * @property {number | null} useful_jobs
 * @property {string[]} prediction_notes
 * @property {HeaderCost[]} header_weights
 * @property {HeaderCost[]} rebuild_costs
 * @property {number} rebuild_costs_jobs
 * @property {Traces} [time_traces]
 * @property {string[]} hosts
 * @property {string[]} runs
 * @property {string[]} notes
 */

/** @typedef {Figures & Results & Record<`by_${string}`, Group[]>} Report */

/**
 * @param {Figures} figures
 * @param {Measure} measure
 */
export function figureOf({ total_us, wall_us, cpu_us, user_us, peak_kib, waited_us }, measure) {
    const wall = total_us ?? wall_us;
    return (
        { wall, cpu: cpu_us, user: user_us, memory: peak_kib, waited: waited_us }[measure] ?? null
    );
}
