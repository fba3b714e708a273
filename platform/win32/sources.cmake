set(back_end_sources
    win32/arguments.c
    win32/capture.c
    win32/clock.c
    win32/environment.c
    win32/error.c
    win32/file.c
    win32/folder.c
    win32/identity.c
    win32/job.c
    win32/process.c
    win32/sampler.c
    win32/signals.c
    win32/spawn.c
    win32/terminal.c
    win32/user.c
    win32/wide.c)
set(back_end_testing_sources win32/testing.c)

# Only user.c calls it, so a program that asks nothing about users does not load it.
set(back_end_libraries advapi32)
