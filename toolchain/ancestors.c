// Naming the processes above a job.
#include "toolchain/ancestors.h"

#include "base/ascii.h"
#include "platform/processes.h"
#include "record/timed_list.h"

enum {
    LONGEST_NAME = 15, // All that Linux keeps.
};

// CMake and Meson do much else, so their names alone do not say that they configure.
static ProgramRole role_implied_by(Slice name)
{
    ProgramRole role = program_named(name).role;
    return role == ROLE_CONFIGURE && !slice_is(name, "configure") ? ROLE_UNKNOWN : role;
}

bool ancestors_next(Slice *list, Ancestor *ancestor)
{
    TimedItem item = {.time_ms = ancestor->start_ms};
    if (!timed_list_next(list, &item)) {
        return false;
    }
    Slice slots = slice_split(&item.tag, ':');
    Slice role = slice_split(&slots, '/');
    Slice name = slice_split(&role, '=');
    *ancestor = (Ancestor){.name = name,
                           .role = role.size ? role_named(role) : role_implied_by(name),
                           .start_ms = item.time_ms};
    if (slice_accept(&slots, "j") && !slice_to_integer(slots, &ancestor->slots)) {
        ancestor->slots = slots.size ? 0 : SLOTS_UNLIMITED;
    }
    return slice_to_integer(item.tag, &ancestor->id);
}

bool ancestors_include_configure(Slice list)
{
    for (Ancestor ancestor = {0}; ancestors_next(&list, &ancestor);) {
        if (ancestor.role == ROLE_CONFIGURE) {
            return true;
        }
    }
    return false;
}

int64_t ancestors_build_start_ms(Slice list)
{
    TimedItem outermost = {0};
    timed_list_next(&list, &outermost);
    return outermost.time_ms;
}

void ancestors_append(Buffer *list, Ancestor ancestor)
{
    TimedItem last = {0};
    size_t count = 0;
    for (Slice rest = buffer_slice(list); timed_list_next(&rest, &last);) {
        count++;
    }
    if (count >= MAX_ANCESTORS) {
        return;
    }
    char space[64];
    Buffer tag = BUFFER_IN(space);
    Slice name = slice_take(ancestor.name, LONGEST_NAME);
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        bool is_plain = ascii_is_alphanumeric(c) || (i && strchr("+-.", c));
        buffer_append_byte(&tag, (char)(is_plain ? c : '_'));
    }
    if (ancestor.role != role_implied_by(buffer_slice(&tag))) {
        buffer_append_byte(&tag, '=');
        buffer_append(&tag, slice_of(role_name(ancestor.role)));
    }
    if (ancestor.slots > 0) {
        buffer_append(&tag, SLICE("/j"));
        if (ancestor.slots != SLOTS_UNLIMITED) {
            buffer_append_integer(&tag, ancestor.slots);
        }
    }
    buffer_append_byte(&tag, ':');
    buffer_append_integer(&tag, ancestor.id);
    timed_list_append(list, last.time_ms, (TimedItem){buffer_slice(&tag), ancestor.start_ms});
    buffer_free(&tag);
}

// A program may set the name that the system gives to any text, as Perl's `$0 =` does.
static Slice vouched_name(Arena *arena, const OsOrigin *origin)
{
    Slice name = tool_name(origin->name);
    if (program_named(name).role != ROLE_UNKNOWN) {
        return name;
    }
    const char *program = os_process_program(arena, origin->id);
    return program ? tool_name(program) : SLICE("unknown");
}

const char *ancestors_find(Arena *arena)
{
    // Each process costs a system call or three, and make says how many makes there are to pass.
    int64_t makes = 0;
    slice_to_integer(slice_of(os_getenv("MAKELEVEL")), &makes);
    OsOrigin found[MAX_ANCESTORS];
    size_t count = 0;
    int64_t id = os_parent_id();
    while (count < MAX_ANCESTORS && id > 0 && os_process_origin(id, &found[count])) {
        // Windows keeps the id of a parent that has ended, and may give it to a new process.
        if (count && found[count].start_us / 1000 > found[count - 1].start_us / 1000 + 1) {
            break;
        }
        KnownProgram known = program_named(tool_name(found[count].name));
        id = found[count++].parent;
        makes -= (known.traits & TRAIT_MAKE) != 0;
        if (role_schedules_jobs(known.role) && makes <= 0) {
            break;
        }
    }
    Buffer list = BUFFER_ON(arena);
    while (count--) {
        Slice name = vouched_name(arena, &found[count]);
        ancestors_append(&list, (Ancestor){.name = name,
                                           .role = role_implied_by(name),
                                           .id = found[count].id,
                                           .start_ms = found[count].start_us / 1000});
    }
    return buffer_string(&list);
}
