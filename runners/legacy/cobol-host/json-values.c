/* Stores the values that JSON PARSE finds, by the rules of MOVE. */
#include "markup.h"

#define MAX_EXPONENT 200
enum { SIZE_ERROR = 128, TEXT_LOST = 256 };

static size_t span_of(Text text, size_t from, const char *characters) {
  size_t at = from;
  while (at < text.size && text.data[at] && strchr(characters, text.data[at])) at++;
  return at - from;
}

static int store_characters(const Markup *markup, const Node *node, unsigned char *data, Text text) {
  Described room;
  Measure measure = node->shape.measure;
  Text own = transcode(text, CCSID_UTF8, measure.ccsid, markup->page);
  return store_text(describe_field(&room, &node->shape, data), measure, own) ? TEXT_LOST : 0;
}

static void store_float(const Node *node, unsigned char *data, Text text) {
  char *written = strndup((char *)text.data, text.size);
  double value = strtod(written, NULL);
  float single = value;
  memcpy(data, node->shape.size == sizeof single ? (void *)&single : &value, node->shape.size);
  free(written);
}

static int store_decimal(const Markup *markup, const Node *node, unsigned char *data, Text text) {
  Shape shape = node->shape;
  bool is_negative = text.data[0] == '-';
  size_t end = is_negative + span_of(text, is_negative, "0123456789.");
  unsigned char *point = memchr(text.data, '.', end);
  long exponent = 0;
  for (size_t i = end; i < text.size && exponent < MAX_EXPONENT; i++) {
    if (text.data[i] >= '0' && text.data[i] <= '9') exponent = 10 * exponent + text.data[i] - '0';
  }
  if (exponent >= MAX_EXPONENT) note_undefined_behaviour(markup->doubt);
  if (end < text.size && text.data[end + 1] == '-') exponent = -exponent;
  /* For each digit, its place in the item, counted from the right. */
  long place = (point ? point - text.data : end) - is_negative + exponent + shape.scale;
  unsigned char digits[1 + COB_MAX_DIGITS];
  bool overflows = false, is_zero = true;
  memset(digits, '0', sizeof digits);
  for (size_t i = is_negative; i < end; i++) {
    if (text.data[i] == '.') continue;
    if (place > shape.digits) overflows |= text.data[i] != '0';
    else if (place > 0) is_zero &= (digits[1 + shape.digits - place] = text.data[i]) == '0';
    place--;
  }
  digits[0] = is_negative && !is_zero ? '-' : '+';
  if (overflows && shape.flags & COB_FLAG_REAL_BINARY) note_undefined_behaviour(markup->doubt);
  if (shape.kind != SHAPE_EDITED) shape.scale = 0;
  cob_field_attr attribute = {COB_TYPE_NUMERIC_DISPLAY, shape.digits, shape.scale, COB_FLAG_HAVE_SIGN | COB_FLAG_SIGN_SEPARATE | COB_FLAG_SIGN_LEADING};
  Described room;
  cob_move(&(cob_field){1 + shape.digits, digits, &attribute}, describe_field(&room, &shape, data));
  return overflows ? SIZE_ERROR : 0;
}

int store_json_number(const Markup *markup, const Node *node, unsigned char *data, Text text) {
  if (node->shape.kind == SHAPE_FLOAT) return store_float(node, data, text), 0;
  if (node->shape.kind != SHAPE_TEXT) return store_decimal(markup, node, data, text);
  if (span_of(text, 0, "-0123456789") < text.size) return INCOMPATIBLE;
  if (text.data[0] == '-') note_undefined_behaviour(markup->doubt);
  return store_characters(markup, node, data, text);
}

int store_json_string(const Markup *markup, const Node *node, unsigned char *data, Text text) {
  if (node->shape.kind == SHAPE_TEXT) return store_characters(markup, node, data, text);
  if (text.size && span_of(text, 0, "0123456789") == text.size) return store_json_number(markup, node, data, text);
  /* Whether a sign, a point or spaces are taken depends on the level of service. */
  if (span_of(text, 0, "0123456789+-. ") == text.size) note_undefined_behaviour(markup->doubt);
  return INCOMPATIBLE;
}

void store_json_fill(const Markup *markup, const Node *node, unsigned char *data) {
  const Shape *shape = &node->shape;
  if (node->null_when == WHEN_ZERO && shape->kind != SHAPE_TEXT) store_json_number(markup, node, data, text_from("0"));
  else if (shape->measure.ccsid || shape->measure.is_dynamic) note_undefined_behaviour(markup->doubt);
  else if (node->null_when & (WHEN_ZERO | WHEN_SPACE)) memset(data, node->null_when == WHEN_ZERO ? '0' : ' ', shape->size);
  else memset(data, node->null_when == WHEN_LOW ? 0 : 0xff, shape->size);
}
