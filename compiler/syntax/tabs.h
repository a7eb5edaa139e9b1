/* What a persistable type holds must not depend on how wide an editor shows a tab. */
#ifndef SYNTAX_TABS_H
#define SYNTAX_TABS_H

#include "syntax/outline.h"

/* Reports each type that would have other fields, and still make sense, at another tab width. */
void check_tabs(const struct outline *outline, const struct source *source);

#endif
