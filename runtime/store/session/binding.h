/* The store's side of <savelore/internal/binding.h>. With no binding, these do nothing. */
#ifndef SVL_STORE_SESSION_BINDING_H
#define SVL_STORE_SESSION_BINDING_H

#include "store/session/state.h"

/* Hands the values that were just loaded to the binding. */
svl_status svl_binding_adopt(svl_owner *owner, svl_error *error);

/* Gives a root its C value, which lasts until svl_binding_forget. */
svl_status svl_binding_borrow(svl_owner *owner, size_t index, svl_error *error);

/* Frees a root's C value, and leaves zeros in its place. */
void svl_binding_forget(svl_owner *owner, size_t index);

/* Tells the binding that the owner is gone. */
void svl_binding_release(svl_owner *owner);

#endif
