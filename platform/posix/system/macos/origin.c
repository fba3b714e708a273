// A process's origin, from libproc.
#include "platform/origin.h"

#include <libproc.h>

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    struct proc_bsdinfo info;
    if (proc_pidinfo((int)id, PROC_PIDTBSDINFO, 0, &info, sizeof info) != (int)sizeof info) {
        return false;
    }
    origin->id = id;
    origin->parent = info.pbi_ppid;
    origin->start_us = (int64_t)(info.pbi_start_tvsec * 1000000 + info.pbi_start_tvusec);
    os_origin_set_name(origin,
                       (Slice){info.pbi_comm, strnlen(info.pbi_comm, sizeof info.pbi_comm)});
    return true;
}
