// Logs for the page's tests: small ones row by row, and a large made-up build.

/**
 * Times are in seconds and memory in MiB. Null is unknown.
 * @typedef {object} LogRow
 * @property {string} output
 * @property {number} start
 * @property {number} wall
 * @property {number | null} [memory]
 * @property {string} [kind]
 * @property {string} [tool]
 * @property {string} [status]
 * @property {string} [launcher]
 * @property {string} [host]
 * @property {string} [run]
 */

const HEADER =
    "tool,output,wall_us,user_us,system_us,peak_kib,start,status,kind,directory,launcher,host,run";
const FIRST_START = Date.parse("2026-03-01T09:30:00Z");

/** @param {number} seconds */
function timestamp(seconds) {
    const microseconds = Math.round(seconds * 1e6);
    const date = new Date(FIRST_START + Math.floor(microseconds / 1000));
    return date.toISOString().replace("Z", `${String(microseconds % 1000).padStart(3, "0")}Z`);
}

/**
 * Each job spends 80% of its wall time in user mode, and 10% in the system.
 * @param {LogRow} row
 */
function logLine({ output, start, wall, memory = 100, ...text }) {
    return [
        text.tool ?? "gcc",
        `"${output.replaceAll('"', '""')}"`,
        ...[1, 0.8, 0.1].map((share) => Math.round(wall * share * 1e6)),
        memory === null ? "" : Math.round(memory * 1024),
        timestamp(start),
        text.status ?? "0",
        text.kind ?? "compile",
        "/project",
        text.launcher ?? "",
        text.host ?? "alpha",
        text.run ?? "first",
    ].join(",");
}

/** @param {LogRow[]} rows */
export function fullLog(rows) {
    return [HEADER, ...rows.map(logLine), ""].join("\n");
}

/**
 * The same build on every call: mostly short compiles, and now and then a link that all wait for.
 * @param {number} jobCount
 * @param {number} laneCount
 * @param {number} hostCount Which share the lanes.
 */
export function largeLog(jobCount, laneCount, hostCount) {
    let seed = 1;
    const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
    const freeAt = new Array(laneCount).fill(0);
    const rows = Array.from({ length: jobCount }, (_, index) => {
        const links = (index + 1) % Math.ceil(jobCount / 5) === 0;
        const lane = freeAt.indexOf(Math.min(...freeAt));
        const start = links ? Math.max(...freeAt) : freeAt[lane];
        const weight = links ? 40 : 0.2 + 12 * random() ** 4;
        const wall = weight * (0.8 + 0.4 * random());
        freeAt.fill(start + wall + 0.002, links ? 0 : lane, links ? laneCount : lane + 1);
        return {
            output: `module${Math.floor(index / 500)}/${links ? "program" : `file${index}.o`}`,
            kind: links ? "link" : "compile",
            host: `host${lane % hostCount}`,
            memory: 40 + 90 * weight,
            start,
            wall,
        };
    });
    return fullLog(rows);
}

/**
 * Ten seconds on two lanes, small enough to work out:
 *
 *     0    2    4    6    8    10
 *     [a.o      ]    [app      ]
 *     [b.o ][c.o     ]
 *
 * @type {LogRow[]}
 */
export const SMALL_BUILD = [
    { output: "lib/a.o", start: 0, wall: 4, memory: 100 },
    { output: "lib/b.o", start: 0, wall: 2, memory: 200 },
    { output: "src/c.o", start: 2, wall: 4, memory: 300, tool: "clang" },
    { output: "app", start: 6, wall: 4, memory: 350, kind: "link" },
];
