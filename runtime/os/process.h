/* Other programs, and the terminal. Only the command has this, and no library. */
#ifndef SVL_OS_PROCESS_H
#define SVL_OS_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

/* Runs the program `arguments[0]` from the PATH, with no shell, and waits for it. `streams` are its
 * standard input, output and error. It gets this process's environment without the variables named
 * in `hidden`. Both lists end in NULL. Returns why it could not run, or else NULL, and then
 * `*succeeded` says whether it exited with 0. */
const char *svl_process_run(const char *const *arguments, const char *const *hidden,
                            FILE *const streams[3], bool *succeeded);

/* Whether the stream is a terminal that takes the usual escape sequences. */
bool svl_stream_is_terminal(FILE *stream);

/* How many bytes are waiting in a pipe that is read with no buffer; 0 if that is not known. */
size_t svl_stream_waiting_bytes(FILE *stream);

/* Writes and flushes bytes, which a terminal shows as UTF-8. Returns the cause of a failure, or
 * NULL. */
const char *svl_stream_write(FILE *stream, const void *data, size_t size);

#endif
