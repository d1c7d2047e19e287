/* What a transaction manager asks of MQ and IMS. Tables have sql_finish. */
#ifndef LOCKSTEP_UNIT_OF_WORK_H
#define LOCKSTEP_UNIT_OF_WORK_H

#include <stdbool.h>

/* Under CICS, each of these also unschedules the PSB. */
void unit_of_work_commit(void);
void unit_of_work_rollback(void);
/* Closes the queue handles and unschedules the PSB. Commit or roll back first. */
void unit_of_work_end_task(void);

/* The name of the program's first input queue, as a trigger message would give it. NULL if it has no queue. */
const char *mq_trigger_queue(void);

void unit_of_work_read_setup(unsigned char **at);
void unit_of_work_begin_case(void);
/* Settles what is not yet committed, and leaves each queue and database in its dataset. */
void unit_of_work_end_case(bool commits);

/* Whether IMS starts the main program, which then has PCBs for its arguments. */
bool dli_starts_program(void);
int dli_start_program(void *entry);

#endif
