#include "server/net/metrics.h"

#include "server/util/text.h"

static const uint64_t bounds_us[TT_BUCKETS - 1] = {100,   250,   500,    750,    1000,   1500,  2000,
                                                   2500,  3000,  4000,   5000,   7500,   10000, 15000,
                                                   25000, 50000, 100000, 250000, 1000000};

void tt_observe(tt_histogram *histogram, uint64_t time_ns)
{
    int bucket = 0;
    while (bucket < TT_BUCKETS - 1 && time_ns > bounds_us[bucket] * 1000)
        bucket++;
    tt_count(&histogram->counts[bucket], 1);
    tt_count(&histogram->sum_ns, (int64_t)time_ns);
}

void tt_metric_begin(ttp_buffer *text, const char *name, const char *type, const char *help)
{
    tt_text_add_line(text, "# HELP truetick_%s %s", name, help);
    tt_text_add_line(text, "# TYPE truetick_%s %s", name, type);
}

void tt_metric_sample(ttp_buffer *text, const char *name, const char *labels, double value)
{
    tt_text_add_line(text, "truetick_%s%s %.15g", name, labels, value);
}

static void write_histogram(ttp_buffer *text, const char *name, const char *help,
                            const tt_histogram *histogram)
{
    char labels[48] = "";
    double count = 0;
    tt_metric_begin(text, name, "histogram", help);
    for (int bucket = 0; bucket < TT_BUCKETS - 1; bucket++) {
        snprintf(labels, sizeof labels, "_bucket{le=\"%g\"}", (double)bounds_us[bucket] / 1e6);
        tt_metric_sample(text, name, labels, count += (double)histogram->counts[bucket]);
    }
    tt_metric_sample(text, name, "_bucket{le=\"+Inf\"}", count += (double)histogram->counts[TT_BUCKETS - 1]);
    tt_metric_sample(text, name, "_sum", (double)histogram->sum_ns / 1e9);
    tt_metric_sample(text, name, "_count", count);
}

static void write_counter(ttp_buffer *text, const char *name, const char *help, long long count)
{
    tt_metric_begin(text, name, "counter", help);
    tt_metric_sample(text, name, "", (double)count);
}

void tt_metrics_write(const tt_metrics *metrics, ttp_buffer *text)
{
    static const char *const refusals[TT_REFUSAL_KINDS] = {"{what=\"connection\"}", "{what=\"request\"}",
                                                           "{what=\"match\"}",      "{what=\"command\"}",
                                                           "{what=\"message\"}",    "{what=\"slow_reader\"}"};
    write_histogram(text, "tick_duration_seconds",
                    "The time that a step of a match takes, with its snapshots.", &metrics->step_time);
    write_histogram(text, "tick_lateness_seconds", "How long after it was due a step begins.",
                    &metrics->lateness);
    tt_metric_begin(text, "clients", "gauge", "Connections that are in a match.");
    tt_metric_sample(text, "clients", "{role=\"player\"}", (double)metrics->players);
    tt_metric_sample(text, "clients", "{role=\"spectator\"}", (double)metrics->spectators);
    write_counter(text, "sent_bytes_total", "Bytes sent on streams.", metrics->sent_bytes);
    write_counter(text, "received_bytes_total", "Bytes received on streams.", metrics->received_bytes);
    write_counter(text, "ended_matches_total", "Matches whose result was stored.", metrics->ended_matches);
    tt_metric_begin(text, "refusals_total", "counter", "What was turned away.");
    for (int kind = 0; kind < TT_REFUSAL_KINDS; kind++)
        tt_metric_sample(text, "refusals_total", refusals[kind], (double)metrics->refusals[kind]);
}
