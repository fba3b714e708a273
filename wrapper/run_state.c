// Reaching the state folder of `run`, whatever the build has done to the environment.
#include "wrapper/run_state.h"

#include "record/lost_rows.h"
#include "record/state_folder.h"

void run_state_adopt(const ToolCall *call)
{
    if (call->settings.state) {
        os_setenv_in(call->arena, STATE_VARIABLE, call->settings.state);
    }
}

bool run_state_report_loss(const ToolCall *call)
{
    const Settings *settings = &call->settings;
    run_state_adopt(call);
    return settings->log && settings->run &&
           lost_rows_report(call->arena, settings->log, settings->run);
}
