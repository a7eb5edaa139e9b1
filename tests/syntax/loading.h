/* Loading schemas inside a test. */
#ifndef TESTS_SYNTAX_LOADING_H
#define TESTS_SYNTAX_LOADING_H

#include "project/sources.h"
#include "support/sandbox.h"
#include "support/suite.h"

/* Each test starts with these empty. */
extern struct pool pool;
extern struct report report;

/* A suite of one test case, which runs in a sandbox. */
Suite *loading_suite(const char *name, TCase **test_case);

/* Both empty the report first. load_text reads its text as one file of the top module. */
struct schema *load_set(const struct source_set *set);
struct schema *load_text(const char *text, size_t size);

/* The report as the command prints it. */
const char *printed_report(void);

/* Fails unless the report is one error, whose text holds `part`. */
void assert_one_error(const char *part);

#endif
