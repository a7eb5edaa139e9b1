/* Findings in each outside form. */
#ifndef REPORT_PRINT_H
#define REPORT_PRINT_H

#include "compat/findings.h"

struct printout {
    const struct findings *findings;
    const char *verdict; /* one line */
    bool is_diff;        /* every change is listed, with what a rollback does */
    bool has_colour;
};

/* For people: print_people.c. */
void print_text(struct text *out, const struct printout *printout);
void print_markdown(struct text *out, const struct printout *printout);

/* For programs: print_machines.c. */
void print_json(struct text *out, const struct printout *printout);
void print_github(struct text *out, const struct printout *printout);
void print_gitlab(struct text *out, const struct printout *printout);
void print_msvc(struct text *out, const struct printout *printout);

#endif
