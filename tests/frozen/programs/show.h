/* How the frozen programs print what happened. They print no message, since wording may change. */
#ifndef SHOW_H
#define SHOW_H

#include <savelore/savelore.h>
#include <stdio.h>
#include <stdlib.h>

static svl_error error;

/* Ends the program unless the call returns SVL_OK. */
#define MUST(call) must((call), #call)

/* Prints an expression with its value. */
#define SHOW(number) printf("%s = %lld\n", #number, (long long)(number))
#define SHOW_FLOAT(number) printf("%s = %g\n", #number, (number))
#define SHOW_TEXT(text) printf("%s = \"%s\"\n", #text, or_null(text))

static inline void must(svl_status status, const char *call)
{
    if (status != SVL_OK) {
        fprintf(stderr, "%s: %s; last error: %s\n", call, svl_status_text(status), error.message);
        exit(EXIT_FAILURE);
    }
}

static inline const char *or_null(const char *text)
{
    return text ? text : "(null)";
}

static inline void show_hex(const svl_buffer *bytes)
{
    for (size_t i = 0; i < bytes->size; i++)
        printf("%02x%s", bytes->data[i], i % 48 == 47 || i + 1 == bytes->size ? "\n" : "");
}

/* An allocator's two functions. `user` points to a size_t, which counts the bytes that are held. */
static inline void *counted_allocate(void *user, size_t size)
{
    *(size_t *)user += size;
    return malloc(size);
}

static inline void counted_release(void *user, void *memory, size_t size)
{
    *(size_t *)user -= size;
    free(memory);
}

#endif
