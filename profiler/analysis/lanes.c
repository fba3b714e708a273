// Giving each job the lowest free lane of its host.
#include "profiler/analysis/timeline.h"

#include "profiler/support/heap.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

typedef struct {
    Heap heap;
    ARRAY(SortItem) room; // For every lane of the host.
} FreeLanes;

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
        FreeLanes *spare = &free_lanes[host];
        if (event.is_end) {
            heap_push(&spare->heap, *lane, *lane);
        } else if (spare->heap.count) {
            *lane = (uint32_t)heap_pop(&spare->heap).index;
        } else {
            *lane = lanes.count_of_host[host]++;
            ARRAY_PUSH(&spare->room, (SortItem){0});
            spare->heap.items = spare->room.items;
        }
    }
    for (size_t host = 0; host < build->hosts.count; host++) {
        ARRAY_FREE(&free_lanes[host].room);
    }
    free(free_lanes);
    return lanes;
}
