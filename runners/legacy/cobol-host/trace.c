/* In the traced build, reports each statement that starts, its operands and each branch. findings/cause reads them. */
#include "host.h"

enum { EVENT_OPERAND = -1 };
enum { VALUE_TEXT, VALUE_NUMBER };
#define MAX_TRACE (16 << 20)

static void put_event(Bytes *events, int site, bool is_branch, uint64_t number, const cob_field *field) {
  static Bytes values;
  char digits[24];
  values.size = 0;
  uint32_t heads[2][3] = {{VALUE_NUMBER}, {VALUE_TEXT}};
  put_raw(&values, heads[0], sizeof heads[0]);
  put_text(&values, digits, snprintf(digits, sizeof digits, "%llu", (unsigned long long)number));
  if (field) put_raw(&values, heads[1], sizeof heads[1]);
  if (field) put_text(&values, field->data, field->size);
  put_word(events, site);
  put_word(events, is_branch);
  put_raw(events, (int32_t[]){-1, -1}, 2 * sizeof(int32_t));
  put_bytes(events, &values);
}

/* A statement comes with the number of bytes written so far, which tells where a DISPLAY's text lies. */
void trace_marker(Bytes *events, char letter, int number) {
  if (letter == 'P' && events->size < MAX_TRACE) put_event(events, number, false, run.written, NULL);
  else if (letter == 'B' && events->size < MAX_TRACE) put_event(events, number, true, 0, NULL);
}

/*
 * An operand comes with its address. The arguments of a call that gave none have no bytes. Nor has a record that is yet
 * to be read, if the blank count of its OCCURS DEPENDING ON makes its size negative.
 */
void trace_operand(Bytes *events, const cob_field *field) {
  if (events->size >= MAX_TRACE) return;
  put_event(events, EVENT_OPERAND, false, (uintptr_t)cics_original(field->data), field->data && field->size < MAX_TRACE ? field : NULL);
}
