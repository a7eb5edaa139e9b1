/* The character between the names of a path, as the system itself writes it. */
#ifndef SVL_OS_INLINE_SEPARATOR_H
#define SVL_OS_INLINE_SEPARATOR_H

#ifdef _WIN32
#define SVL_NATIVE_SEPARATOR '\\'
#else
#define SVL_NATIVE_SEPARATOR '/'
#endif

#endif
