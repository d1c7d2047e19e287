/* DISPLAY and ACCEPT. The answer tells where each displayed number or group lies, as their signs are spelt many ways. */
#include "items.h"

enum { DEVICE_SYSERR = 1 };
enum { SPAN_GROUP, SPAN_SIGNED_NUMBER };

static Bytes displayed, spans;
static uint32_t lines_accepted, arguments_accepted;

static ssize_t capture(void *cookie, const char *data, size_t size) {
  put_raw(&displayed, data, size);
  return size;
}

void console_start(void) { stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = capture}); }

void console_begin(void) { displayed.size = spans.size = lines_accepted = arguments_accepted = 0; }

void console_report(Bytes *to) {
  if (!(run.flags & WANT_OUTPUTS)) displayed.size = spans.size = 0;
  put_bytes(to, &displayed);
  put_bytes(to, &spans);
}

void cob_display(const int device, const int newline, const int count, ...) {
  if (device == DEVICE_SYSERR) return;
  size_t line_start = displayed.size;
  va_list fields;
  va_start(fields, count);
  for (int i = 0; i < count; i++) {
    cob_field *field = va_arg(fields, cob_field *);
    size_t start = displayed.size;
    if (COB_FIELD_IS_NUMERIC(field) || COB_FIELD_IS_POINTER(field)) {
      if (!display_number(&displayed, field)) REAL(cob_display)(0, 0, 1, field);
      fflush(stdout);
    } else {
      put_raw(&displayed, field->data, field->size);
    }
    bool is_signed = COB_FIELD_IS_NUMERIC(field) && COB_FIELD_HAVE_SIGN(field);
    if (COB_FIELD_CONSTANT(field) || (COB_FIELD_IS_NUMERIC(field) && !is_signed)) continue;
    uint32_t span[] = {is_signed ? SPAN_SIGNED_NUMBER : SPAN_GROUP, start, displayed.size - start};
    put_raw(&spans, span, sizeof span);
  }
  va_end(fields);
  if (newline) put_raw(&displayed, "\n", 1);
  count_output(displayed.size - line_start);
  if (newline && is_disk_run()) disk_display(&displayed, &spans);
}

static const cob_field_attr text = {COB_TYPE_ALPHANUMERIC, 0, 0, 0, NULL};

/* The PARM is the command line and its one argument, as it is for the port. */
static const Record *parm(void) {
  for (const Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    if (set->organization == ORG_PARM && set->count) return set->records;
  }
  return NULL;
}

void cob_accept_command_line(cob_field *field) {
  cob_field line = {1, (unsigned char *)" ", &text};
  if (parm() && parm()->size) line = (cob_field){parm()->size, parm()->data, &text};
  cob_move(&line, field);
}

void cob_accept_arg_number(cob_field *field) { cob_set_int(field, parm() != NULL); }

void cob_accept_arg_value(cob_field *field) {
  if (parm() && !arguments_accepted++) cob_accept_command_line(field);
  else cob_set_exception(COB_EC_IMP_ACCEPT);
}

#define CARD_SIZE 80
/* A program that asks this often for a card that is not there is waiting for one. */
#define MAX_ACCEPTS_AT_END 2000

/* z/OS copies a card's bytes, with no regard to a decimal point, a sign or the item's picture. */
static void copy_card(const cob_field *card, cob_field *field) {
  size_t size = card->size < field->size ? card->size : field->size;
  bool is_text = COB_FIELD_TYPE(field) == COB_TYPE_GROUP || COB_FIELD_TYPE(field) == COB_TYPE_ALPHANUMERIC;
  bool is_zoned = COB_FIELD_TYPE(field) == COB_TYPE_NUMERIC_DISPLAY;
  bool is_plain = is_text ? !COB_FIELD_JUSTIFIED(field) : is_zoned && size == field->size;
  bool is_corrected = !is_plain && dialect.is_zos && (is_zoned || !COB_FIELD_IS_NUMERIC(field));
  if (is_corrected) note_entry("accept-unedited");
  if (!is_plain && !is_corrected) return cob_move(&(cob_field){size, card->data, &text}, field);
  memcpy(field->data, card->data, size);
  memset(field->data + size, ' ', field->size - size);
}

void cob_accept(cob_field *field) {
  Dataset *set = setup.datasets;
  while (set < setup.datasets + setup.dataset_count && strcmp(set->name, "SYSIN")) set++;
  cob_field card = {1, (unsigned char *)" ", &text};
  bool found = lines_accepted < set->count;
  if (found && set->records[lines_accepted].size) {
    card = (cob_field){set->records[lines_accepted].size, set->records[lines_accepted].data, &text};
  }
  /* With no card at all, the step may have no SYSIN. Under platform gnucobol, the item gets spaces. */
  if (!found && dialect.is_zos && set->count) note_entry("accept-at-end");
  else if (!found) note_undefined_behaviour("sysin-exhausted");
  if (set->name) note_read(set, found ? (int32_t)lines_accepted : -1, true);
  if (++lines_accepted > set->count + MAX_ACCEPTS_AT_END) end_case(END_LOOP, 0, "");
  if (!field || (!found && dialect.is_zos)) return;
  bool may_go_on = field->size > CARD_SIZE && card.size <= CARD_SIZE && lines_accepted < set->count;
  if (may_go_on && dialect.is_zos) note_undefined_behaviour("accept-several-cards");
  copy_card(&card, field);
}
