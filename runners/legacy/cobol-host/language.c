/* The host's functions whose letters are small. */
#include "markup.h"

static cob_field *latest;

cob_field *text_result(const void *data, size_t size) {
  cob_field *result = new_result(size);
  if (size) memcpy(result->data, data, size);
  return result;
}

void doubt_unless_probing(const char *id) {
  if (!is_probing()) note_undefined_behaviour(id);
}

static cob_field *result_of(Text text) { return text_result(text.data, text.size); }

/* An operand that is used byte by byte, which is right only while each character is one byte. */
static cob_field *single_bytes(Request request) {
  for (int i = 0; i < request.count; i++) {
    cob_field *operand = request.operands[i];
    if (!COB_FIELD_IS_NUMERIC(operand) && !is_ascii(text_of(operand))) doubt_unless_probing("utf-8-use");
  }
  return result_of(text_of(request.operands[0]));
}

static cob_field *answer(int letter, Request request) {
  cob_field **operands = request.operands;
  switch (letter) {
    case 't': return result_of(content_of(operands[0], measure_in(request)));
    case 's': return part_start(request);
    case 'l': return part_length(request);
    case 'x': return result_of(transcode(text_of(operands[3]), cob_get_int(operands[1]), cob_get_int(operands[2]), operands[0]));
    case 'c': return single_bytes(request);
    case 'u': return unicode_function(request);
    case 'f': return invoke_function(request);
    case 'k': return keep_operand(request.numbers[0], operands[0]);
    case 'r': return kept_operand(request.numbers[0]);
    case 'n': return text_result(xml_next(request) ? "Y" : "N", 1);
    case 'a': assign_text(request); break;
    case 'z': set_length(request); break;
    case 'g': follow_pointer(request); break;
    case 'j': json_generate(request); break;
    case 'p': json_parse(request); break;
    case 'm': xml_generate(request); break;
    case 'o': xml_open(request); break;
    case 'd': xml_feed(request); break;
  }
  return text_result("Y", 1);
}

cob_field *language_function(int letter, const int *numbers, cob_field **operands, int count) {
  return latest = answer(letter, (Request){numbers, operands, count});
}

bool is_host_number(const cob_field *field) { return field == latest && COB_FIELD_IS_NUMERIC(field); }
