// Unit and property tests of the stage tests' own code. Each file adds one Check test case.
#ifndef SCANLAB_SELF_TEST_H
#define SCANLAB_SELF_TEST_H

#include <check.h>

TCase *manifest_tests(void);
TCase *log_tests(void);
TCase *diagnosis_tests(void);
TCase *items_tests(void);

#endif
