#include "shardd/daemon/processor.h"

#include <ctype.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"

/* The columns of a core's line in /proc/stat, after its number. */
enum {
    IDLE_COLUMN = 3,
    IO_WAIT_COLUMN = 4
};

static int64_t idle_ticks_in(char *columns)
{
    int64_t idle_ticks = 0;
    for (int column = 0; column <= IO_WAIT_COLUMN; column++) {
        int64_t ticks = strtoll(columns, &columns, 10);
        if (column >= IDLE_COLUMN) {
            idle_ticks += ticks;
        }
    }
    return idle_ticks;
}

/* A sandbox may hide the file, and a container may number the cores in it afresh. */
static void read_idle(const cpu_set_t *cores, struct host_usage *usage)
{
    FILE *file = fopen("/proc/stat", "re");
    if (file == NULL) {
        return;
    }

    int found = 0;
    int64_t idle_ticks = 0;
    for (char line[256]; fgets(line, sizeof line, file) != NULL && strncmp(line, "cpu", 3) == 0;) {
        char *rest = line + 3;
        size_t core = isdigit((unsigned char)*rest) ? strtoul(rest, &rest, 10) : CPU_SETSIZE;
        if (core < CPU_SETSIZE && CPU_ISSET(core, cores)) {
            idle_ticks += idle_ticks_in(rest);
            found++;
        }
    }
    fclose(file);

    usage->knows_idle = found == usage->cores;
    usage->idle_ns = idle_ticks * (NS_PER_S / sysconf(_SC_CLK_TCK));
}

void processor_read_usage(struct host_usage *usage)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    *usage = (struct host_usage){.cores = (int)sysconf(_SC_NPROCESSORS_ONLN),
                                 .used_ns = (int64_t)used.tv_sec * NS_PER_S + used.tv_nsec};

    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        usage->cores = CPU_COUNT(&cores);
        read_idle(&cores, usage);
    }
}
