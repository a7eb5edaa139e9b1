#include "os/clock.h"  /* TEMPORARY */
#include "os/random.h" /* TEMPORARY */
#include "os/thread.h" /* TEMPORARY */
