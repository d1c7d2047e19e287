/* Dynamic-length and UTF-8 items. cobol/data/dynamic-length.ts says how the first are held. */
#include "language.h"

#define LENGTH_DIGITS 9

static size_t unit_of(Measure measure) { return measure.ccsid == CCSID_UTF16 ? 2 : 1; }

/* The bytes of the first characters of a text, or more than it has if it has fewer. */
static size_t bytes_of(Text text, Measure measure, size_t characters) {
  if (measure.ccsid != CCSID_UTF8) return characters * unit_of(measure);
  size_t at = 0;
  for (; characters && at < text.size; characters--) take_character(text, CCSID_UTF8, &at);
  return at + characters;
}

static size_t length_of(const cob_field *item) {
  if (!trimmed_size(item->data, LENGTH_DIGITS)) return 0;
  size_t length = 0;
  bool is_valid = true;
  for (int i = 0; i < LENGTH_DIGITS; i++) {
    is_valid &= item->data[i] >= '0' && item->data[i] <= '9';
    length = 10 * length + item->data[i] - '0';
  }
  if (is_valid && length <= item->size - LENGTH_DIGITS) return length;
  doubt_unless_probing("dynamic-length-use");
  return 0;
}

static void put_length(const cob_field *item, size_t length) { memcpy(item->data, whole_number(length)->data, LENGTH_DIGITS); }

Text content_of(const cob_field *item, Measure measure) {
  if (measure.is_dynamic) return (Text){item->data + LENGTH_DIGITS, length_of(item)};
  return (Text){item->data, measure.limit ? bytes_of(text_of(item), measure, measure.limit) : item->size};
}

/* The bytes that a dynamic-length item takes of so many. */
static size_t within_room(const cob_field *item, Measure measure, size_t wanted) {
  size_t room = item->size - LENGTH_DIGITS;
  if (wanted > room && room < measure.limit) note_undefined_behaviour("dynamic-length-use");
  return wanted < room ? wanted : room;
}

static void fill_with_spaces(unsigned char *data, size_t size, Measure measure) {
  for (size_t i = 0; i < size; i++) data[i] = unit_of(measure) == 2 && i % 2 == 0 ? 0 : ' ';
}

bool store_text(const cob_field *item, Measure measure, Text text) {
  size_t room = measure.is_dynamic ? within_room(item, measure, text.size) : item->size;
  if (measure.limit && !measure.is_dynamic) room = bytes_of(text, measure, measure.limit);
  size_t kept = text.size < room ? text.size : room;
  while (measure.ccsid == CCSID_UTF8 && kept && kept < text.size && (text.data[kept] & 0xc0) == 0x80) kept--;
  bool is_cut = false;
  for (size_t at = kept; at < text.size;) is_cut |= take_character(text, measure.ccsid, &at) != ' ';
  if (measure.is_dynamic) {
    if (kept) memmove(item->data + LENGTH_DIGITS, text.data, kept);
    put_length(item, kept);
  } else if (COB_FIELD_JUSTIFIED(item)) {
    if (measure.ccsid == CCSID_UTF8 && (measure.limit || !is_ascii(text))) note_undefined_behaviour("utf-8-use");
    if (kept) memmove(item->data + item->size - kept, text.data + text.size - kept, kept);
    fill_with_spaces(item->data, item->size - kept, measure);
    return kept < text.size;
  } else {
    if (kept) memmove(item->data, text.data, kept);
    fill_with_spaces(item->data + kept, item->size - kept, measure);
  }
  return is_cut;
}

void move_text(cob_field *sender, int ccsid, const cob_field *item, Measure measure, const cob_field *page) {
  if (COB_FIELD_IS_NUMERIC(sender)) sender = wide_convert(sender, CODE_TEXT, CODE_TEXT, page);
  store_text(item, measure, transcode(text_of(sender), ccsid, measure.ccsid, page));
}

/* The operands are the code page, the item, the sender's CCSID, and the sender unless it is empty. */
void assign_text(Request request) {
  cob_field **operands = request.operands, *item = operands[1];
  cob_field *sender = request.count > 3 ? operands[3] : new_result(0);
  bool repeats = request.numbers[3];
  if (repeats) {
    cob_field *repeated = new_result(item->size * sender->size);
    for (size_t i = 0; i < repeated->size; i++) repeated->data[i] = sender->data[i % sender->size];
    sender = repeated;
  }
  move_text(sender, cob_get_int(operands[2]), item, measure_in(request), operands[0]);
}

/* The bytes of a reference modification, whose operands are the item, its start, and perhaps its length. */
static Text part_of(Request request) {
  Measure measure = measure_in(request);
  Text text = content_of(request.operands[0], measure);
  int start = cob_get_int(request.operands[1]), length = request.count > 2 ? cob_get_int(request.operands[2]) : 1;
  if (start >= 1 && length >= 1) {
    size_t from = bytes_of(text, measure, start - 1), to = bytes_of(text, measure, (size_t)start - 1 + length);
    if (to <= text.size) return (Text){text.data + from, (request.count > 2 ? to : text.size) - from};
  }
  /* cobc has no empty part, and what is beyond the length can be changed at no cost. */
  bool may_be_empty = request.numbers[3];
  if (!may_be_empty) doubt_unless_probing(measure.is_dynamic ? "dynamic-length-use" : "utf-8-use");
  return (Text){text.data, unit_of(measure)};
}

cob_field *part_start(Request request) { return whole_number(part_of(request).data - request.operands[0]->data + 1); }

cob_field *part_length(Request request) { return whole_number(part_of(request).size); }

/* The new positions are not initialised. */
void set_length(Request request) {
  cob_field *item = request.operands[0];
  Measure measure = measure_in(request);
  cob_s64_t wanted = cob_get_llint(request.operands[1]);
  if (wanted < 0 || wanted > measure.limit) note_undefined_behaviour("dynamic-length-use");
  size_t old = length_of(item), length = within_room(item, measure, wanted < 0 ? 0 : wanted);
  if (length > old) memset(item->data + LENGTH_DIGITS + old, run.fill >= 0 ? run.fill : ' ', length - old);
  put_length(item, length);
}

/* Comes before a STRING with the item and the pointer, and after it also with 1 for an overflow. */
void follow_pointer(Request request) {
  cob_field *item = request.operands[0];
  Measure measure = measure_in(request);
  long end = cob_get_int(request.operands[1]) - 1, length = length_of(item), room = item->size - LENGTH_DIGITS;
  bool is_after = request.count > 2, overflows = is_after && cob_get_int(request.operands[2]) == 1;
  bool is_known = is_after ? end >= length : end <= length;
  if (!is_known || (overflows && (room < measure.limit || measure.ccsid == CCSID_UTF8))) note_undefined_behaviour("dynamic-length-use");
  if (is_after && end > length && end <= room) put_length(item, end);
}
