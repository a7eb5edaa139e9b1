/* The tests of the file backend on a disk that fails. */
#ifndef TESTS_BACKENDS_FAULTS_H
#define TESTS_BACKENDS_FAULTS_H

#include <check.h>

TCase *faults_case(void);

#endif
