// Giving each job the lowest free lane of its host.
#include "profiler/analysis/timeline.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

// A heap, with the lowest at its root.
typedef ARRAY(uint32_t) FreeLanes;

static void release_lane(FreeLanes *free_lanes, uint32_t lane)
{
    size_t place = free_lanes->count;
    ARRAY_PUSH(free_lanes, lane);
    uint32_t *heap = free_lanes->items;
    for (; place && lane < heap[(place - 1) / 2]; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = lane;
}

static uint32_t take_lowest_lane(FreeLanes *free_lanes)
{
    uint32_t *heap = free_lanes->items;
    size_t count = --free_lanes->count;
    uint32_t lowest = heap[0];
    size_t place = 0;
    for (size_t child; (child = place * 2 + 1) < count; place = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] > heap[count]) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return lowest;
}

Lanes lanes_assign(Arena *arena, const Build *build, const Timeline *timeline)
{
    Lanes lanes = {
        .of_job = arena_array(arena, build->job_count, sizeof(uint32_t)),
        .count_of_host = arena_array(arena, build->hosts.count, sizeof(uint32_t)),
    };
    FreeLanes *free_lanes = memory_array(build->hosts.count, sizeof *free_lanes);
    for (size_t i = 0; i < timeline->event_count; i++) {
        Event event = timeline->events[i];
        uint32_t host = build->jobs[event.job].context->host_number;
        uint32_t *lane = &lanes.of_job[event.job];
        if (event.is_end) {
            release_lane(&free_lanes[host], *lane);
        } else if (free_lanes[host].count) {
            *lane = take_lowest_lane(&free_lanes[host]);
        } else {
            *lane = lanes.count_of_host[host]++;
        }
    }
    for (size_t host = 0; host < build->hosts.count; host++) {
        ARRAY_FREE(&free_lanes[host]);
    }
    free(free_lanes);
    return lanes;
}
