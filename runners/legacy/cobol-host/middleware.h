/* What MQ and IMS share. runners/legacy/middleware-wire.ts writes their set-up. */
#ifndef LOCKSTEP_MIDDLEWARE_H
#define LOCKSTEP_MIDDLEWARE_H

#include "system.h"
#include "unit-of-work.h"

/* unit-of-work.c */
typedef struct {
  /* Whether CICS runs the program. */
  uint32_t is_online;
  /* Whether an area has OCCURS DEPENDING ON, so that cobc may pass it with less than its full size. */
  uint32_t areas_vary;
} Middleware;
extern Middleware middleware;

/* The bytes that a unit of work has changed, the newest first. */
typedef struct Change *Journal;
void journal_note(Journal *journal, void *place, size_t size);
void journal_undo(Journal *journal);

/* call-operands.c */
/* Counts a call as an operation. Returns the status that the case injects at it, or 0. */
uint32_t count_call(void);
/* Whether the case makes this whole resource fail: when it is opened, or else when it is written. */
bool fails_to_open(const Dataset *set);
bool fails_to_write(const Dataset *set);
/* Ends the case at something that is not modelled. `id` is its entry of the register. */
_Noreturn void stop_unmodelled(const char *id, const char *what);
int operand_count(void);
int32_t number_in(cob_field *operand);
void set_number(cob_field *operand, int32_t value);
Text area_of(const cob_field *operand);
/* Copies into and out of a program's area. One that is too short puts the case in doubt. */
void fill_area(Text area, const unsigned char *data, uint32_t size);
unsigned char *copy_of_area(Text area, uint32_t size);
void put_padded(unsigned char *to, size_t size, const char *text);
char *take_string(unsigned char **at);
/* NULL for the index -1. */
Dataset *take_dataset(unsigned char **at);

/* mq-queues.c and mq-calls.c */
void mq_read_setup(unsigned char **at);
void mq_begin_case(void);
void mq_finish_work(bool commits);
void mq_disconnect(void);
void mq_end_case(void);

/* dli-setup.c and dli-schedule.c */
void dli_read_setup(unsigned char **at);
void dli_begin_case(void);
void dli_finish_work(bool commits);
void dli_unschedule(void);
void dli_end_case(void);

#endif
