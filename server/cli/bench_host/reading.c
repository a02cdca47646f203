#include "server/cli/bench_host/reading.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The fields of /proc/PID/stat, counted from 1 as proc(5) does. */
enum { NAME_FIELD = 2, SYSTEM_TIME_FIELD = 15, RESIDENT_PAGES_FIELD = 24 };

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double field_of(const char *status, int field)
{
    const char *at = strrchr(status, ')');
    for (int i = NAME_FIELD; at && i < field; i++)
        at = strchr(at + 1, ' ');
    return at ? strtod(at, NULL) : 0;
}

static bool read_process(tt_reading *reading, int pid, tt_error *error)
{
    char path[64], status[1024];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    FILE *file = fopen(path, "r");
    clockid_t cpu_clock;
    bool is_read = file && fgets(status, sizeof status, file) && clock_getcpuclockid(pid, &cpu_clock) == 0;
    if (file)
        fclose(file);
    if (!is_read)
        return tt_error_set(error, "cannot read %s", path);
    reading->at_s = seconds_on(CLOCK_MONOTONIC);
    reading->cpu_s = seconds_on(cpu_clock);
    reading->system_s = field_of(status, SYSTEM_TIME_FIELD) / (double)sysconf(_SC_CLK_TCK);
    reading->resident_mib =
        field_of(status, RESIDENT_PAGES_FIELD) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
    return true;
}

/* Moves past the mark, and gives the number that follows it. */
static double number_after(const char **text, const char *mark)
{
    const char *found = *text ? strstr(*text, mark) : NULL;
    *text = found ? found + strlen(mark) : NULL;
    return *text ? strtod(*text, NULL) : 0;
}

static bool read_metrics(tt_reading *reading, const char *text, tt_error *error)
{
    reading->steps = number_after(&text, "\ntruetick_tick_duration_seconds_count ");
    for (int i = 0; i < TT_BUCKETS; i++) {
        reading->lateness[i].up_to_ms =
            1000 * number_after(&text, "\ntruetick_tick_lateness_seconds_bucket{le=\"");
        reading->lateness[i].count = number_after(&text, "} ");
    }
    return text || tt_error_set(error, "the server's metrics lack the histograms of its ticks");
}

bool tt_reading_take(tt_reading *reading, tt_subject *subject, tt_error *error)
{
    ttp_buffer metrics = {0};
    bool is_taken = tt_subject_get(subject, "/metrics", &metrics, error) &&
                    read_process(reading, subject->pid, error) &&
                    read_metrics(reading, tt_text(&metrics), error);
    ttp_buffer_free(&metrics);
    return is_taken;
}

double tt_lateness_quantile_ms(const tt_reading *before, const tt_reading *after, double share)
{
    double wanted = share * (after->lateness[TT_BUCKETS - 1].count - before->lateness[TT_BUCKETS - 1].count);
    double low_ms = 0, below = 0;
    for (int i = 0; wanted > 0 && i < TT_BUCKETS - 1; i++) {
        double high_ms = after->lateness[i].up_to_ms;
        double within = after->lateness[i].count - before->lateness[i].count;
        if (within >= wanted)
            return low_ms + (high_ms - low_ms) * (wanted - below) / (within - below);
        low_ms = high_ms;
        below = within;
    }
    return low_ms;
}
