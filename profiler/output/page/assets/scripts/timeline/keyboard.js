// The keyboard on the timeline.
/** @import { Timeline } from "./timeline.js" */

const PAN_SHARE = 0.2;

/** @type {Record<string, ((timeline: Timeline) => void) | undefined>} */
const KEY_ACTIONS = {
    ArrowLeft: (timeline) => timeline.moveAlong(-1),
    ArrowRight: (timeline) => timeline.moveAlong(1),
    Home: (timeline) => timeline.moveAlong(-Infinity),
    End: (timeline) => timeline.moveAlong(Infinity),
    ArrowUp: (timeline) => timeline.moveAcross(-1),
    ArrowDown: (timeline) => timeline.moveAcross(1),
    "Shift+ArrowLeft": ({ view }) => view.pan(-PAN_SHARE * view.width),
    "Shift+ArrowRight": ({ view }) => view.pan(PAN_SHARE * view.width),
    "+": (timeline) => timeline.zoom(2),
    "=": (timeline) => timeline.zoom(2),
    "-": (timeline) => timeline.zoom(1 / 2),
    0: ({ view }) => view.fit(),
    Enter: (timeline) => timeline.zoomToSelected(),
    Escape: (timeline) => timeline.select(undefined),
};

/**
 * @param {Timeline} timeline
 * @param {KeyboardEvent} event
 */
export function handleKey(timeline, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
        return;
    }
    const shifted = event.shiftKey ? KEY_ACTIONS[`Shift+${event.key}`] : undefined;
    const action = shifted ?? KEY_ACTIONS[event.key];
    if (action) {
        event.preventDefault();
        timeline.hover(undefined);
        action(timeline);
    }
}
