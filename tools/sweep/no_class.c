// Stands in for class.c in a student's kit.
#include "sweep.h"

#include "fail.h"

void add_class(Sweep *sweep, const char *submissions, const Selection *selection) {
    (void)sweep, (void)submissions, (void)selection;
    fail_usage("--class needs the instructor's kit");
}
