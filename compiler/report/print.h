/* Prints findings, in each format that people and programs read. */
#ifndef REPORT_PRINT_H
#define REPORT_PRINT_H

#include "compat/rules.h"

struct printout {
    const struct report *findings;
    const char *verdict; /* one line */
    bool is_diff;        /* every change is listed, with what a rollback does */
    bool has_colour;
};

struct finding_format {
    void (*print)(struct text *out, const struct printout *printout);
    bool is_log; /* it goes into a build's log, along with standard error */
};

/* The names of the formats, and then NULL. */
extern const char *const finding_formats[];

/* `name` must be one of finding_formats. */
const struct finding_format *finding_format_named(const char *name);

#endif
