/* Includes the Windows API on Windows, and nothing elsewhere. */
#ifndef SVL_OS_INLINE_WIN32_H
#define SVL_OS_INLINE_WIN32_H

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#endif

#endif
