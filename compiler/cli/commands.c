/* The table of commands. */
#include "cli/command.h"

const struct command *const commands[] = {
    /* Schemas */
    &init_command,
    &generate_command,
    &describe_command,
    &check_command,
    &diff_command,
    &publish_command,
    &explain_command,

    /* Saves */
    &save_show_command,
    &save_pack_command,
    &save_diff_command,
    &save_size_command,
    &save_verify_command,
    &save_sample_command,

    /* Stores */
    &store_list_command,
    &store_get_command,
    &store_put_command,
    &store_delete_command,
    &store_copy_command,
    &store_restore_command,

    NULL,
};
