// Part of processes.h now.
#include "platform/processes.h"
