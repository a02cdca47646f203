#include "server/store/replay_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool tt_replay_file_create(tt_replay_file *file, const char *path, ZSTD_CCtx *zstd)
{
    *file = (tt_replay_file){open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), .zstd = zstd};
    file->error = file->descriptor < 0 ? errno : 0;
    return !file->error;
}

void tt_replay_file_append(void *file, ttp_chunk *chunk)
{
    tt_replay_file *to = file;
    ttp_buffer bytes = {0};
    ttp_replay_write(&to->writer, chunk, to->zstd, &bytes);
    for (size_t done = 0; done < bytes.size && !to->error;) {
        ssize_t written = write(to->descriptor, bytes.data + done, bytes.size - done);
        if (written >= 0)
            done += written;
        else if (errno != EINTR)
            to->error = errno;
    }
    ttp_buffer_free(&bytes);
}

void tt_replay_file_sync(tt_replay_file *file)
{
    if (!file->error && fsync(file->descriptor) != 0)
        file->error = errno;
}

bool tt_replay_file_close(tt_replay_file *file)
{
    if (file->descriptor >= 0 && close(file->descriptor) != 0 && !file->error)
        file->error = errno;
    ttp_replay_writer_free(&file->writer);
    return !file->error;
}
