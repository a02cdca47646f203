#include "server/store/replay_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool tt_replay_file_open(tt_replay_file *file, const char *path)
{
    off_t kept = (off_t)tt_replay_file_written(file);
    file->descriptor =
        open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (kept == 0 ? O_TRUNC : 0), 0666);
    file->error = file->descriptor < 0 || (kept > 0 && ftruncate(file->descriptor, kept) != 0) ? errno : 0;
    if (file->error && file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = file->error ? -1 : file->descriptor;
    return !file->error;
}

bool tt_replay_file_flush(tt_replay_file *file)
{
    if (file->descriptor < 0)
        return false;
    for (file->error = 0; file->unwritten.size > 0 && !file->error;) {
        ssize_t written = write(file->descriptor, file->unwritten.data, file->unwritten.size);
        if (written >= 0)
            ttp_buffer_drop_front(&file->unwritten, written);
        else if (errno != EINTR)
            file->error = errno;
    }
    if (!file->error)
        ttp_buffer_free(&file->unwritten);
    return !file->error;
}

void tt_replay_file_append(void *file, ttp_chunk *chunk)
{
    tt_replay_file *to = file;
    ttp_replay_write(&to->writer, chunk, to->zstd, &to->unwritten);
    tt_replay_file_flush(to);
}

bool tt_replay_file_close(tt_replay_file *file)
{
    if (file->descriptor >= 0 && close(file->descriptor) != 0 && !file->error)
        file->error = errno;
    ttp_replay_writer_free(&file->writer);
    ttp_buffer_free(&file->unwritten);
    return !file->error;
}
