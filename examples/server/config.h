/* The server's YAML file. */
#ifndef SERVER_CONFIG_H
#define SERVER_CONFIG_H

#include <savelore/store.h>

struct config {
    uint16_t port;
    uint16_t stats_seconds; /* between the log's lines of figures, or 0 for none */
    svl_store_options store;
    svl_arena arena; /* holds the text that `store` points to */
};

/* Sets what the file names, and leaves the rest. On failure, prints the place and the cause. */
bool config_read(struct config *config, const char *path);

#endif
