// Reading a unit from its arguments and environment.
#include "profiler/watch/cargo_unit.h"

#include "record/tidy_path.h"
#include "toolchain/command_line/invocation.h"
#include "toolchain/variables.h"

// Cargo puts --crate-name first, whatever wrappers stand before rustc. rustdoc reads crates as
// rustc does, unless it runs the tests in their documentation.
static const char *const *find_rustc(const Command *command)
{
    if (command->tool && command->family == TOOL_RUSTC) {
        return command->tool;
    }
    if (tool_is(command->path, "rustdoc") && command_find(command, "--test")) {
        return NULL;
    }
    for (const char *const *word = command->arguments; word[0] && word[1]; word++) {
        if (strcmp(word[1], "--crate-name") == 0) {
            return word;
        }
    }
    return NULL;
}

// Needs and products are matched as text, so each path gets one spelling.
static void add_path(Arena *arena, Words *list, const char *folder, const char *path)
{
    words_append(arena, list,
                 arena_string(arena, path_tidy(arena, slice_of(folder), slice_of(path))));
}

static void read_crate(Arena *arena, CargoUnit *unit, CommandLine line)
{
    Arena scratch = memory_arena();
    Invocation invocation = invocation_read(&scratch, TOOL_RUSTC, line);
    const char *folder = line.folder ? line.folder : "";
    unit->kind = UNIT_CRATE;
    unit->needs_code = invocation.links;
    if (invocation.output) {
        add_path(arena, &unit->products, folder, invocation.output);
    }
    for (size_t i = 0; i < invocation.other_outputs.count; i++) {
        add_path(arena, &unit->products, folder, invocation.other_outputs.items[i]);
        const char *path = unit->products.items[unit->products.count - 1];
        unit->metadata = slice_ends_with(slice_of(path), ".rmeta") ? path : unit->metadata;
    }
    for (size_t i = 0; i < invocation.inputs.count; i++) {
        const char *input = invocation.inputs.items[i];
        unit->needs_code |= slice_ends_with(slice_of(input), ".rlib");
        add_path(arena, &unit->needs, folder, input);
    }
    // Cargo runs a script under another name, but in the folder that it was compiled to.
    const char *crate = variable_in(line.environment, "CARGO_CRATE_NAME");
    if (unit->products.count && slice_starts_with(slice_of(crate), "build_script_")) {
        Slice parent = os_path_folder(slice_of(unit->products.items[0]));
        words_append(arena, &unit->products, arena_string(arena, parent));
    }
    arena_free(&scratch);
}

CargoUnit cargo_unit_read(Arena *arena, const Process *child, const char *const *environment)
{
    const Command *command = &child->execution->command;
    const char *const *rustc = find_rustc(command);
    const char *out_folder = variable_in(environment, "OUT_DIR");
    CargoUnit unit = {
        .kind = UNIT_LATER,
        .package = arena_string(arena, slice_of(variable_in(environment, "CARGO_PKG_NAME"))),
        .package_folder =
            arena_string(arena, slice_of(variable_in(environment, "CARGO_MANIFEST_DIR"))),
        .is_third_party = cargo_is_third_party(arena, environment),
        .process = (int64_t)child->id,
        .start_us = child->start_us,
        .end_us = OS_UNKNOWN,
    };
    if (rustc) {
        read_crate(arena, &unit, (CommandLine){rustc, command->folder, environment});
    } else if (out_folder && program_is_build_script(os_path_name(slice_of(command->path)))) {
        unit.kind = UNIT_SCRIPT;
        unit.script = cargo_script_begin(arena, environment, child->start_us);
        unit.has_links_key = variable_in(environment, "CARGO_MANIFEST_LINKS");
        add_path(arena, &unit.needs, "",
                 arena_string(arena, os_path_folder(slice_of(command->path))));
    }
    if (out_folder && unit.kind != UNIT_LATER) {
        add_path(arena, unit.kind == UNIT_SCRIPT ? &unit.products : &unit.needs, "", out_folder);
    }
    return unit;
}

void cargo_unit_end(CargoUnit *unit, int64_t end_us)
{
    OsFileInfo info;
    unit->end_us = figure_max(end_us, unit->start_us);
    unit->ready_us = unit->end_us;
    // An incremental compile may reuse old metadata. Its dependents' starts are then all we know.
    if (unit->metadata && !os_path_info(unit->metadata, &info) &&
        info.changed_us >= unit->start_us && info.changed_us < end_us) {
        unit->ready_us = info.changed_us;
    }
}
