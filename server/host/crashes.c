#include "server/host/crashes.h"

#include "server/util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { NOTE_BYTES = TT_MATCH_ID_LENGTH + 1, MAX_FILE_BYTES = 64 << 20, RESERVE_BYTES = 32 * 1024 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* A signal handler can reach nothing but globals. */
static int notes = -1;
static struct sigaction usual_actions[TT_COUNT_OF(fatal_signals)];
static _Thread_local const tt_match_id *volatile suspect;

static void on_crash(int number)
{
    char note[NOTE_BYTES];
    for (int i = 0; suspect && i < TT_MATCH_ID_LENGTH; i++)
        note[i] = suspect->text[i];
    note[TT_MATCH_ID_LENGTH] = '\n';
    if (suspect && write(notes, note, sizeof note) > 0)
        suspect = NULL;
    for (int i = 0; i < TT_COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &usual_actions[i], NULL);
    raise(number);
}

bool tt_crashes_watch(const char *path, ttp_buffer *earlier, tt_error *error)
{
    tt_error cause;
    notes = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (notes < 0 || !tt_read_file(path, MAX_FILE_BYTES, earlier, &cause))
        return tt_error_set(error, "%s: %s", path, notes < 0 ? strerror(errno) : cause.text);
    ttp_buffer_add(earlier, "", 1);
    for (int i = 0; i < TT_COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
                  &usual_actions[i]);
    return true;
}

int tt_crashes_count(const ttp_buffer *earlier, const tt_match_id *id)
{
    int count = 0;
    for (const char *note = tt_text(earlier); (note = strstr(note, id->text)); note++)
        count++;
    return count;
}

/* Without it, the handler could not run after the stack has overflowed. A sanitizer brings its own. */
static void reserve_stack(void)
{
    static _Thread_local char reserve[RESERVE_BYTES];
    static _Thread_local stack_t present;
    if (!present.ss_sp && sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE)) {
        present = (stack_t){.ss_sp = reserve, .ss_size = sizeof reserve};
        sigaltstack(&present, NULL);
    }
}

void tt_crashes_suspect(const tt_match_id *id)
{
    reserve_stack();
    suspect = id;
}
