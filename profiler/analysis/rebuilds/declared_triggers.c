// The triggers that only the driver's declared graph shows: inputs that no command names, files
// that are missing, and the order of Cargo's units.
#include "profiler/analysis/rebuilds/triggers.h"

#include <stdlib.h>

enum {
    // Through phony names, and commands that have no row. Real graphs have two or three.
    DEEPEST_CHAIN = 32,
};

typedef struct {
    Explainer *explainer;
    const DeclaredGraph *graph;
    NodeState *nodes;
} Walk;

static int64_t outputs_made_us(const DeclaredGraph *graph, uint32_t node)
{
    int64_t made_us = OS_UNKNOWN;
    for (uint32_t i = 0; i < graph->nodes.items[node].link_count; i++) {
        const DeclaredLink *link = declared_link(graph, node, i);
        if (link->kind == DECLARED_OUTPUT) {
            made_us = figure_min(made_us, graph->files.items[link->target].earlier_us);
        }
    }
    return made_us > 0 ? made_us : OS_UNKNOWN;
}

int64_t declared_made_us(const Explainer *explainer)
{
    const DeclaredJobs *declared = &explainer->records->declared;
    DeclaredPlace place = declared_place(declared, explainer->index);
    return place.graph == DECLARED_NONE
               ? OS_UNKNOWN
               : outputs_made_us(&declared->graphs.items[place.graph], place.node);
}

static Trigger trigger_of_path(const Walk *walk, CauseKind kind, const DeclaredFile *file)
{
    Explainer *explainer = walk->explainer;
    Buffer path = {0};
    Slice name = job_path(explainer->job, absolute_path(&path, walk->graph->directory, file->path),
                          &explainer->scratch);
    Trigger trigger = trigger_of(kind, slice_of(arena_string(&explainer->records->arena, name)));
    buffer_free(&path);
    return trigger;
}

// The fingerprint, which knows content, has had its say on a file with this date. Dates are
// compared because the driver and the tool may spell a path differently.
static bool was_judged(const Explainer *explainer, int64_t time_us)
{
    size_t at = order_count_below(explainer->judged.items, explainer->judged.count, time_us);
    return at < explainer->judged.count && explainer->judged.items[at].value == time_us;
}

static bool has_inputs(const DeclaredGraph *graph, uint32_t node)
{
    for (uint32_t i = 0; i < graph->nodes.items[node].link_count; i++) {
        if (declared_link(graph, node, i)->kind != DECLARED_OUTPUT) {
            return true;
        }
    }
    return false;
}

static void walk_inputs(const Walk *walk, uint32_t node, int64_t made_us, int depth);

// False if nothing is known of why the node ran.
static bool offer_after_node(const Walk *walk, uint32_t node, bool needless, int depth)
{
    Explainer *explainer = walk->explainer;
    size_t count = explainer->trigger_count;
    if (walk->nodes[node].last_job == NO_JOB) {
        walk_inputs(walk, node, outputs_made_us(walk->graph, node), depth + 1);
        return explainer->trigger_count > count;
    }
    Trigger trigger = trigger_after(explainer, walk->nodes[node].last_job, false);
    trigger.needless |= needless;
    if (trigger.rank) {
        trigger_offer(explainer, trigger);
    }
    return trigger.rank != RANK_NONE;
}

static void judge_file(const Walk *walk, const DeclaredFile *file, int64_t made_us, int depth)
{
    Explainer *explainer = walk->explainer;
    const DeclaredNode *writer =
        file->writer == DECLARED_NONE ? NULL : &walk->graph->nodes.items[file->writer];
    bool is_phony = writer && writer->flags & DECLARED_PHONY;
    bool has_run = writer && !is_phony && writer->start_us != OS_UNKNOWN;
    int64_t date_us = file->modified_us;
    if (is_phony && has_inputs(walk->graph, file->writer)) {
        walk_inputs(walk, file->writer, made_us, depth + 1);
    } else if (date_us == OS_UNKNOWN && has_run) {
        offer_after_node(walk, file->writer, false, depth);
    } else if (date_us == OS_UNKNOWN) {
        // With no earlier output, the job would have run anyway.
        if (made_us != OS_UNKNOWN) {
            trigger_offer(
                explainer,
                trigger_of_path(walk, is_phony ? CAUSE_PHONY_INPUT : CAUSE_ABSENT_INPUT, file));
        }
    } else if (was_judged(explainer, date_us) ||
               (has_run && date_us > explainer->build_start_us &&
                offer_after_node(walk, file->writer, false, depth))) {
        return;
    } else if (made_us != OS_UNKNOWN && date_us > made_us && explainer->touches_count) {
        if (is_future_date(explainer, date_us)) {
            trigger_offer(explainer, trigger_of_path(walk, CAUSE_FUTURE, file));
        } else if (date_us <= explainer->job->start_us) {
            trigger_offer(explainer, trigger_of_path(walk, CAUSE_NEWER, file));
        }
    }
}

static void walk_inputs(const Walk *walk, uint32_t node, int64_t made_us, int depth)
{
    Explainer *explainer = walk->explainer;
    if (depth > DEEPEST_CHAIN || walk->nodes[node].visitor == explainer->index) {
        return;
    }
    walk->nodes[node].visitor = explainer->index;
    for (uint32_t i = 0; i < walk->graph->nodes.items[node].link_count; i++) {
        const DeclaredLink *link = declared_link(walk->graph, node, i);
        if (link->kind == DECLARED_INPUT) {
            judge_file(walk, &walk->graph->files.items[link->target], made_us, depth);
        } else if (link->kind == DECLARED_WAIT &&
                   walk->graph->nodes.items[link->target].start_us != OS_UNKNOWN) {
            // Whatever the other unit gave this one is among the inputs of a full fingerprint.
            bool is_listed =
                explainer->earlier != NO_JOB && !(explainer->print->unseen & UNSEEN_INPUTS);
            offer_after_node(walk, link->target, is_listed, depth);
        }
    }
}

// A compiler's own output may be missing at the run's end because a later step removed it.
static void judge_outputs(const Walk *walk, uint32_t node)
{
    Explainer *explainer = walk->explainer;
    const Job *job = explainer->job;
    for (uint32_t i = 0; !job->context->failed && i < walk->graph->nodes.items[node].link_count;
         i++) {
        const DeclaredLink *link = declared_link(walk->graph, node, i);
        const DeclaredFile *file =
            link->kind == DECLARED_OUTPUT ? &walk->graph->files.items[link->target] : NULL;
        if (file && file->modified_us == OS_UNKNOWN && !job->context->run->failed) {
            Trigger trigger = trigger_of_path(walk, CAUSE_NEVER_MADE, file);
            if (job->context->kind == ROW_OTHER ||
                !slice_equals(trigger.name, job_name(job, &explainer->scratch))) {
                trigger.detail = job->context->tool;
                trigger_offer(explainer, trigger);
                return;
            }
        }
    }
}

void triggers_of_declared(Explainer *explainer)
{
    const DeclaredJobs *declared = &explainer->records->declared;
    DeclaredPlace place = declared_place(declared, explainer->index);
    if (place.graph == DECLARED_NONE) {
        return;
    }
    const DeclaredGraph *graph = &declared->graphs.items[place.graph];
    if (!explainer->nodes[place.graph]) {
        NodeState *nodes =
            arena_array(&explainer->records->arena, graph->nodes.count, sizeof *nodes);
        for (size_t i = 0; i < graph->nodes.count; i++) {
            nodes[i] = (NodeState){NO_JOB, NO_JOB};
        }
        explainer->nodes[place.graph] = nodes;
    }
    Walk walk = {explainer, graph, explainer->nodes[place.graph]};
    order_sort(explainer->judged.items, explainer->judged.count);
    walk_inputs(&walk, place.node, explainer->made_us, 0);
    judge_outputs(&walk, place.node);
    if (graph->nodes.items[place.node].flags & DECLARED_NEW_COMMAND) {
        explainer->needed = true;
        if (explainer->best.kind != CAUSE_ARGUMENTS) {
            trigger_offer(explainer,
                          trigger_of(CAUSE_NEW_COMMAND, slice_of(explainer->job->context->tool)));
        }
    }
    walk.nodes[place.node].last_job = explainer->index;
}
