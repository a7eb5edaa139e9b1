/* Random numbers on POSIX and on Windows. */
#include "os/random.h"

#include "os/inline/win32.h"

#ifdef _WIN32
#include <bcrypt.h>
#ifdef _MSC_VER
#pragma comment(lib, "bcrypt")
#endif
#elif defined(__APPLE__)
#include <sys/random.h>
#else
#include <unistd.h>
#endif

svl_status svl_id_make(svl_id *id, svl_error *error)
{
#ifdef _WIN32
    if (BCryptGenRandom(NULL, id->bytes, sizeof id->bytes, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0)
#else
    if (getentropy(id->bytes, sizeof id->bytes) == 0)
#endif
        return SVL_OK;
    return svl_error_set(error, SVL_IO, "the system gives no random numbers");
}
