/* Marks a function that runs once for a record or a type, or only after a failure. The compiler
 * makes it small instead of quick, and does the same for the static functions that only it calls.
 */
#ifndef SVL_CORE_BASE_COLD_H
#define SVL_CORE_BASE_COLD_H

#ifdef __GNUC__
#define SVL_COLD __attribute__((cold))
#else
#define SVL_COLD
#endif

#endif
