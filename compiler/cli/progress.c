/* Shows progress. The line changes at most 200 times, so that a slow terminal costs little. */
#include "cli/progress.h"

#include "os/process.h"

struct progress progress_start(const char *verb, size_t total)
{
    return (struct progress){svl_stream_is_terminal(stderr) && total > 1 ? verb : NULL, total, 0};
}

void progress_show(struct progress *progress, size_t index)
{
    if (progress->verb && index % (progress->total / 200 + 1) == 0)
        progress->width =
            fprintf(stderr, "\r%s %zu of %zu", progress->verb, index + 1, progress->total);
}

void progress_end(const struct progress *progress)
{
    if (progress->verb)
        fprintf(stderr, "\r%*s\r", progress->width, "");
}
