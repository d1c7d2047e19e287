/* What a transaction manager asks of MQ and IMS. Tables have sql_finish. */
#ifndef LOCKSTEP_UNIT_OF_WORK_H
#define LOCKSTEP_UNIT_OF_WORK_H

void unit_of_work_commit(void);
void unit_of_work_rollback(void);
/* Closes the queue handles and unschedules the PSB. Commit or roll back first. */
void unit_of_work_end_task(void);

/* The name of the program's first input queue, as a trigger message would give it. NULL if it has no queue. */
const char *mq_trigger_queue(void);

#endif
