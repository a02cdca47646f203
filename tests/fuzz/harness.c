#include "tests/fuzz/harness.h"

#include "proto/wire/unpack.h"
#include "sim/base/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

/* libFuzzer's own limits go by the wall clock, which on a busy machine says little. These count CPU time. */
enum { MOST_CPU_FOR_AN_INPUT_S = 10 };

static void report_slow_input(int signal_number)
{
    static const char text[] = "this input takes too much CPU time\n";
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
    abort();
}

/* On `ulimit -t`. libFuzzer takes SIGUSR1 as a request to finish. */
static void finish_run(int signal_number)
{
    (void)raise(SIGUSR1);
}

static void handle(int signal_number, void (*handler)(int))
{
    sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

static void set_cpu_alarm(int seconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    handle(SIGPROF, report_slow_input);
    handle(SIGXCPU, finish_run);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    set_cpu_alarm(MOST_CPU_FOR_AN_INPUT_S);
    fuzz_one((ttp_bytes){data, size});
    set_cpu_alarm(0);
    return 0;
}

/* Takes what precedes the mark off the front of `rest`, and drops the mark. */
static ttp_bytes take_until(ttp_bytes *rest, const char *mark)
{
    const uint8_t *start = rest->data, *end = start + rest->size, *at = start;
    size_t length = strlen(mark);
    for (; (at = memchr(at, mark[0], end - at)) && (size_t)(end - at) >= length; at++) {
        if (memcmp(at, mark, length) == 0) {
            *rest = (ttp_bytes){at + length, end - at - length};
            return (ttp_bytes){start, at - start};
        }
    }
    *rest = (ttp_bytes){end, 0};
    return (ttp_bytes){start, end - start};
}

/* Each part has its own allocation, so that reading past its end is caught. */
ttp_files fuzz_parts(ttp_bytes input)
{
    TT_LIST(ttp_file) parts = {0};
    take_until(&input, "=== ");
    while (input.size > 0) {
        ttp_bytes name = take_until(&input, "\n"), content = take_until(&input, "\n=== ");
        content.data = memcpy(tt_allocate(content.size, 1), content.data, content.size);
        TT_APPEND(parts, (ttp_file){ttp_or_abort(strndup((const char *)name.data, name.size)), content});
    }
    return (ttp_files){parts.items, parts.count};
}

void fuzz_parts_free(ttp_files parts)
{
    for (int i = 0; i < parts.count; i++) {
        free((void *)parts.items[i].name);
        free((void *)parts.items[i].content.data);
    }
    free(parts.items);
}

bool fuzz_unpack(ttp_bytes *bytes, msgpack_zone *zone, msgpack_object *value)
{
    return ttp_unpack_next(&(ttp_walk){0}, bytes, bytes->size, zone, value) == TTP_UNPACKED;
}

bool fuzz_read(ttp_bytes *bytes, msgpack_zone *zone, const ttp_shape *shape, void *value)
{
    msgpack_object object;
    return fuzz_unpack(bytes, zone, &object) && ttp_read(&(ttp_reader){.zone = zone}, shape, &object, value);
}

bool fuzz_are_equal(const ttp_buffer *a, const ttp_buffer *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}
