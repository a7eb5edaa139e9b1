/* What a run has to tell its user. Stages add to one report and go on; the command prints it. */
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include "support/source.h"
#include "support/text.h"

enum severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
};

struct diagnostic {
    enum severity severity;
    struct location location; /* may be nowhere */
    const char *message;      /* what is wrong */
    const char *note;         /* whom it hurts, or NULL; may have several lines */
    const char *help;         /* what to write instead, or NULL; may have several lines */
    const char *rule;         /* a rule's stable name, or NULL */
    const char *subject;      /* such as "player_profile.XP", or NULL */
};

struct report {
    struct pool *pool;
    struct diagnostic **items;
    size_t count;
    size_t error_count;
};

/* Both return the new diagnostic, for the caller to add a note, help, rule or subject. */
struct diagnostic *report_error(struct report *report, struct location location, const char *format,
                                ...) PRINTF_LIKE(3, 4);
struct diagnostic *report_warning(struct report *report, struct location location,
                                  const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds a copy of one that was made elsewhere. */
void report_add(struct report *report, const struct diagnostic *diagnostic);

/* In gcc's style, with the source line and a caret. */
void diagnostic_print(struct text *out, const struct diagnostic *diagnostic, bool colour);

#endif
