/* What the packaging suites do with the checkout and with the game in examples/builds. */
#ifndef TESTS_PACKAGING_GAME_H
#define TESTS_PACKAGING_GAME_H

/* Enters a sandbox, takes this build's `savelore` off the PATH, and commits the checkout's files,
 * as they now stand, to a new git repository there: "our repository". */
void enter_with_repository(void);

/* Copies the game to a new folder and enters it. */
void enter_game(const char *folder);

/* In the game's folder: makes "our repository" its subproject, by a git URL. */
void add_wrap(void);

/* In the game's configured folder: builds and runs it, then edits the schema, the config and the
 * lock in turn, and checks what the `build` command makes of each. */
void check_build_follows_edits(const char *build, const char *savelore);

/* Runs a line of shell that must succeed, and returns all that it printed. A failure shows the end
 * of that, where build tools put the cause. */
const char *run_build(const char *line);

#endif
