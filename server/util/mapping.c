#include "server/util/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A signal handler can reach nothing but globals. */
static int zeros = -1;
static struct sigaction usual_action;
static _Thread_local volatile ttp_bytes guarded;

static bool map(int file, ttp_bytes *mapping)
{
    struct stat about;
    if (fstat(file, &about) != 0)
        return false;
    void *data = about.st_size > 0 ? mmap(NULL, about.st_size, PROT_READ, MAP_PRIVATE, file, 0) : NULL;
    *mapping = data == MAP_FAILED ? (ttp_bytes){0} : (ttp_bytes){data, about.st_size};
    return data != MAP_FAILED;
}

bool tt_map_file(const char *path, ttp_bytes *mapping)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_mapped = map(file, mapping);
    int cause = errno;
    close(file);
    errno = cause;
    return is_mapped;
}

void tt_unmap_file(ttp_bytes mapping)
{
    tt_mapping_guard((ttp_bytes){0});
    if (mapping.size > 0)
        munmap((void *)mapping.data, mapping.size);
}

static void on_bus_error(int number, siginfo_t *about, void *unused)
{
    bool is_guarded =
        about->si_code > 0 && (uintptr_t)about->si_addr - (uintptr_t)guarded.data < guarded.size;
    if (is_guarded &&
        mmap((void *)guarded.data, guarded.size, PROT_READ, MAP_PRIVATE | MAP_FIXED, zeros, 0) != MAP_FAILED)
        return;
    sigaction(number, &usual_action, NULL);
    raise(number);
}

void tt_mappings_watch(void)
{
    zeros = open("/dev/zero", O_RDONLY | O_CLOEXEC);
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              &usual_action);
}

void tt_mapping_guard(ttp_bytes mapping)
{
    guarded = mapping;
}
