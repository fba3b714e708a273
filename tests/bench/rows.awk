# Writes the full log of an imaginary 64-way build of `count` jobs, each with its own output.
# With five=1, the same jobs in clang's five columns.
BEGIN {
    srand(1)
    if (!five) {
        print "tool,output,wall_us,user_us,peak_kib,system_us,tree_peak_kib,start,status,kind," \
            "source,directory,launcher,host,run"
    }
    for (job = 0; job < count; job++) {
        lane = job % 64
        wall = int(20000 + rand() * rand() * 3000000)
        peak = int(20000 + rand() * rand() * 900000)
        name = sprintf("src/part%d/unit%d", int(rand() * 500), job)
        if (five) {
            printf "\"g++\",\"%s.o\",%d,%d,%d\n", name, wall, wall * 0.85, peak
            continue
        }
        second = int(clock[lane] / 1000000)
        printf "g++,%s.o,%d,%d,%d,%d,,2026-03-01T%02d:%02d:%02d.%06dZ,0,compile,%s.cpp,%s\n",
            name, wall, wall * 0.85, peak, wall * 0.1, second / 3600, second / 60 % 60,
            second % 60, clock[lane] % 1000000, name, "/home/user/project,,builder,nightly"
        clock[lane] += wall + 500
    }
}
