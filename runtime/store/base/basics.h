#include "store/base/names.h"   /* TEMPORARY */
#include "store/base/objects.h" /* TEMPORARY */
#include "store/base/saved.h"   /* TEMPORARY */
#include "store/base/status.h"  /* TEMPORARY */
