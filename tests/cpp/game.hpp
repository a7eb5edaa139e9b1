/* What the C++ suites share: two releases, and assertions on results. */
#pragma once

#include <functional>
#include <initializer_list>

#include "one.hpp"
#include "two.hpp"

extern "C" {
#include "support/sandbox.h"
#include "support/suite.h"
}

template <class T>
void assert_outcome(const savelore::result<T> &got, svl_status expected, const char *part, int line)
{
    const char *const message = got ? "" : got.error().message.c_str();
    ck_assert_msg(got.status() == expected && strstr(message, part), "line %d: %s: %s", line,
                  svl_status_text(got.status()), message);
}

#define assert_fine(...) assert_outcome(__VA_ARGS__, SVL_OK, "", __LINE__)
#define assert_fails(...) assert_outcome(__VA_ARGS__, __LINE__)

/* The step and the native function of release two call this first, if it is set. */
extern std::function<savelore::result<>()> in_migration;

/* Saves a value with one release, and loads it with another. */
template <class To, class From> To pass(const From &value)
{
    return *savelore::deserialize<To>(*savelore::serialize(value));
}

/* A hero with something of every sort that release one does not know. */
two::hero later_hero();

/* A suite whose tests each run in a folder of their own. */
Suite *suite_of(const char *name, std::initializer_list<const TTest *> tests);
