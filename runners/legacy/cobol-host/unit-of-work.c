#include "host.h"
#include "unit-of-work.h"

void unit_of_work_commit(void) {}

void unit_of_work_rollback(void) {}

void unit_of_work_end_task(void) {}

const char *mq_trigger_queue(void) { return NULL; }
