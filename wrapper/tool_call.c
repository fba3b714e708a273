// Reaching the state folder of `run`, whatever the build has done to the environment.
#include "wrapper/tool_call.h"

#include "record/lost_rows.h"
#include "record/state_folder.h"

void call_adopt_state(const ToolCall *call)
{
    if (call->settings.state) {
        os_setenv_in(call->arena, STATE_VARIABLE, call->settings.state);
    }
}

bool call_report_loss(const ToolCall *call)
{
    const Settings *settings = &call->settings;
    call_adopt_state(call);
    return settings->log && settings->run &&
           lost_rows_report(call->arena, settings->log, settings->run);
}
