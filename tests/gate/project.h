/* A project in the sandbox, and the findings that the real command reports for it. */
#ifndef TESTS_GATE_PROJECT_H
#define TESTS_GATE_PROJECT_H

#include <stdbool.h>

#include "support/sandbox.h"
#include "support/suite.h"

#define SCHEMA "schemas/save.verse"
#define HERO(fields) "hero := class<final><persistable>{" fields "}\n"
#define HEROES "var Heroes:weak_map(player, hero) = map{}\n"
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* A suite of one test case, whose tests each run in a sandbox, with a git that has no settings of
 * the machine's. */
Suite *sandbox_suite(const char *name, TCase **tests);

/* Runs `savelore init`, and publishes the schema as 1.0. */
void start_project(const char *schema);

/* The same in a new git repository, committed on main. */
void start_repository(const char *schema);

/* Runs `savelore ARGUMENTS --format json`, and returns a line "RULE SUBJECT" for each finding. Each
 * must be at a line that exists, unless it is in a git revision or an error. */
const char *findings_of(int status, const char *arguments);

/* Runs a line of shell that must exit with 2, print nothing, and complain with these words. */
void assert_refused(const char *line, const char *words);

#endif
