/* Puts the calling thread in the C locale for a while. Where a thread cannot have a locale of its
 * own, these do nothing. */
#ifndef SVL_OS_INLINE_C_LOCALE_H
#define SVL_OS_INLINE_C_LOCALE_H

#include <locale.h>
#include <stdbool.h>

#ifdef LC_ALL_MASK
typedef locale_t svl_locale;
#else
typedef int svl_locale;
#endif

/* Sets `previous` for svl_c_locale_leave. Returns false for lack of memory. */
static inline bool svl_c_locale_enter(svl_locale *previous)
{
    *previous = (svl_locale)0;
#ifdef LC_ALL_MASK
    const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale)
        return false;
    *previous = uselocale(c_locale);
#endif
    return true;
}

static inline void svl_c_locale_leave(svl_locale previous)
{
#ifdef LC_ALL_MASK
    freelocale(uselocale(previous));
#else
    (void)previous;
#endif
}

#endif
