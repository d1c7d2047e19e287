/* What a probe has seen of a value. */
#ifndef LOCKSTEP_OPERANDS_H
#define LOCKSTEP_OPERANDS_H

#include "items.h"

typedef __int128 Wide;

typedef struct {
  enum { TEXT, NUMBER, REPEATED } kind;
  /* value / 10^scale, and a little more away from zero if `inexact`. */
  Wide value;
  int scale;
  bool inexact, valid;
  const unsigned char *bytes;
  size_t size;
  /* In a traced run, all the digits of a number that was computed or is long. */
  const cob_decimal *exact;
} Operand;

/* events.c */
void events_begin(void);
/* `sign` is that of the first operand against the second, or against what a probe with one operand asks. */
void add_event(uint32_t site, int sign, bool after_wrap, const Operand *operands, int count);
void events_lead_to(uint32_t branch);
void events_follow_record(uint32_t file, int32_t row);
extern Bytes events;

#endif
