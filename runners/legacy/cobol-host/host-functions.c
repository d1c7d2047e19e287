/* FUNCTION CONCATENATE is the host's when its first argument is a marker: "LOCKSTEP:", a letter, and numbers. */
#include "items.h"

#define MARKER "LOCKSTEP:"
#define RESULT_SLOTS 1024

typedef struct {
  cob_field field;
  cob_field_attr attribute;
  size_t room;
} Result;

cob_field *new_result(size_t size) {
  static Result slots[RESULT_SLOTS];
  static unsigned used;
  Result *slot = slots + used++ % RESULT_SLOTS;
  if (size >= slot->room) slot->field.data = realloc(slot->field.data, slot->room = size + 1);
  slot->attribute = (cob_field_attr){COB_TYPE_ALPHANUMERIC};
  slot->field.size = size;
  slot->field.attr = &slot->attribute;
  return &slot->field;
}

cob_field_attr *attribute_of(cob_field *result) { return &((Result *)result)->attribute; }

cob_field **call_operands(void) { return cob_get_global_ptr()->cob_current_module->cob_procedure_params; }

size_t number_in_literal(const cob_field *digits) {
  size_t number = 0;
  for (size_t i = 0; i < digits->size; i++) number = 10 * number + digits->data[i] - '0';
  return number;
}

/* A whole number as a packed item of so many digits. */
static cob_field *with_digits(cob_field *number, int digits, bool is_signed) {
  cob_field *result = new_result(digits / 2 + 1);
  *attribute_of(result) = (cob_field_attr){COB_TYPE_NUMERIC_PACKED, digits, 0, is_signed ? COB_FLAG_HAVE_SIGN : 0};
  cob_move(number, result);
  return result;
}

static cob_field *work_out(const cob_field *marker, cob_field **operands, int count) {
  const unsigned char *letter = marker->data + strlen(MARKER);
  if (*letter == 'O') return order_function((Text){(unsigned char *)letter + 1, marker->size - strlen(MARKER) - 1}, operands, count);
  int numbers[4] = {0}, *number = numbers;
  for (const unsigned char *at = letter + 1; at < marker->data + marker->size; at++) {
    if (*at == ' ') number++;
    else *number = *number * 10 + *at - '0';
  }
  if (*letter >= 'a') return language_function(*letter, numbers, operands, count);
  switch (*letter) {
    case 'C':
    case 'K': {
      cob_field *text = wide_convert(operands[1], numbers[0], numbers[1], operands[0]);
      if (*letter == 'K') return wide_compared(text, numbers[1], numbers[2]);
      return count > 2 ? wide_fit(text, numbers[1], operands[2]->size, COB_FIELD_JUSTIFIED(operands[2])) : text;
    }
    case 'A': return address_function(operands[0], operands[count - 1]);
    case 'T': return wide_trim(operands[0], numbers[0], numbers[1]);
    case 'R': return wide_reverse(operands[0]);
    case 'L': return wide_case(operands[0], numbers[0]);
    case 'S': return single_spaces(operands[0], numbers[0]);
    case 'D': return double_byte_class(operands[0], numbers[0]);
    case 'P': return plain_currency(operands[0], operands[1], operands[2]);
    default: return with_digits(operands[0], numbers[0], numbers[1]);
  }
}

static cob_field *joined(cob_field **parts, int count) {
  size_t size = 0;
  for (int i = 0; i < count; i++) size += parts[i]->size;
  cob_field *result = new_result(size);
  unsigned char *at = result->data;
  for (int i = 0; i < count; i++) at = mempcpy(at, parts[i]->data, parts[i]->size);
  return result;
}

cob_field *cob_intr_concatenate(const int offset, const int length, const int count, ...) {
  cob_field *fields[count];
  va_list arguments;
  va_start(arguments, count);
  for (int i = 0; i < count; i++) fields[i] = va_arg(arguments, cob_field *);
  va_end(arguments);
  bool is_own = COB_FIELD_CONSTANT(fields[0]) && fields[0]->size > strlen(MARKER) && !memcmp(fields[0]->data, MARKER, strlen(MARKER));
  cob_field *result = is_own ? work_out(fields[0], fields + 1, count - 1) : joined(fields, count);
  if (offset < 1 || offset > result->size) return result;
  result->size -= offset - 1;
  if (length > 0 && length < result->size) result->size = length;
  memmove(result->data, result->data + offset - 1, result->size);
  return result;
}
