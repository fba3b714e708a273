// The objects that `why` and `check` print.
#include "profiler/output/json/members.h"

void causes_write_json(Json *json, Arena *arena, Causes causes, size_t top, bool with_waste)
{
    Buffer scratch = {0};
    json_open(json, "causes", '[');
    for (size_t i = 0; i < causes.count && i < top; i++) {
        const Cause *cause = &causes.items[i];
        json_open(json, NULL, '{');
        json_text(json, "name", cause->name);
        json_text(json, "reason", cause_reason(cause));
        json_count(json, "count", cause->count);
        buffer_append_integer(json_member(json, "cpu_us"), cause->cpu_us);
        if (with_waste) {
            json_figure(json, "wasted_us", cause->wasted_us);
            json_count(json, "wasted_count", cause->wasted_count);
            json_text(json, "remedy", cause_remedy(cause));
        }
        json_text(json, "text", cause_clause(arena, cause));
        json_open(json, "jobs", '[');
        for (size_t j = 0; j < cause->count; j++) {
            json_slice(json, NULL, job_name(cause->jobs[j], &scratch));
        }
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
    buffer_free(&scratch);
}

static void write_story(Json *json, Arena *arena, const JobStory *story)
{
    json_open(json, NULL, '{');
    json_text(json, "name", job_name_copy(arena, story->job));
    json_figure(json, "cpu_us", job_cpu_us(story->job));
    json_flag(json, "wasted", story->wasted);
    json_text(json, "cause", story->cause ? story->cause->name : "");
    json_text(json, "reason", story->cause ? cause_reason(story->cause) : "unknown");
    json_open(json, "after", '[');
    for (const JobStory *link = story->after; link; link = link->after) {
        json_text(json, NULL, job_name_copy(arena, link->job));
    }
    json_close(json, ']');
    json_close(json, '}');
}

void why_write_json(Output *out, Arena *arena, const Why *why, ChosenJobs chosen, size_t top)
{
    Json *json = &(Json){.out = out};
    json_open(json, NULL, '{');
    json_text(json, "run", why->run->id);
    json_count(json, "count", why->job_count);
    json_figure(json, "cpu_us", why->cpu_us);
    json_figure(json, "wasted_us", why->wasted_us);
    causes_write_json(json, arena, why->causes, top, true);
    if (chosen.items) {
        json_open(json, "jobs", '[');
        for (size_t i = 0; i < chosen.count && i < top; i++) {
            write_story(json, arena, chosen.items[i]);
        }
        json_close(json, ']');
    }
    json_texts(json, "notes", why->notes);
    json_close(json, '}');
}

void check_write_json(Output *out, const Check *check, size_t top)
{
    Json *json = &(Json){.out = out};
    json_open(json, NULL, '{');
    json_open(json, "findings", '[');
    for (size_t i = 0; i < check->count && i < top; i++) {
        const Finding *finding = &check->findings[i];
        json_open(json, NULL, '{');
        json_text(json, "kind", finding_kind_name(finding->kind));
        json_text(json, "file", finding->file);
        json_texts(json, "jobs", finding->jobs);
        json_text(json, "writer", finding->writer);
        json_text(json, "remedy", finding->remedy);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_count(json, "examined", check->examined);
    json_count(json, "not_examined", check->not_examined);
    json_texts(json, "notes", check->notes);
    json_close(json, '}');
}
