/* The items that a JSON or XML statement converts or fills, and how the statement ends. */
#include "markup.h"

enum { PAGE, PLAN, CODE, DOCUMENT, CCSID, EXTRA, SPACE, PREFIX, DATA, FIRST_COUNTER };

static const char *doubt;
static bool has_failed;

static Node plan_node(unsigned char **at, cob_field **counters) {
  Node node = {.shape = plan_shape(at)};
  node.flags = plan_number(at);
  node.offset = plan_number(at);
  node.most = plan_number(at);
  size_t counter = plan_number(at);
  node.counter = counter ? counters[counter - 1] : NULL;
  node.descendants = plan_number(at);
  node.suppressed_when = plan_number(at);
  node.null_when = plan_number(at);
  node.name = plan_text(at);
  node.yes = plan_text(at);
  node.no = plan_text(at);
  return node;
}

size_t entries_of(const Node *node) {
  if (!node->counter) return node->most ?: 1;
  int count = cob_get_int(node->counter);
  if (count >= 0 && count <= node->most) return count;
  note_undefined_behaviour(doubt);
  return 0;
}

static size_t size_of(const Node *node);

/* The bytes by which an item falls short of its greatest length, and so moves those after it. */
static size_t unused_bytes(const Node *node) { return (node->most ?: 1) * node->shape.size - entries_of(node) * size_of(node); }

static size_t size_of(const Node *node) {
  size_t size = node->shape.size;
  if (node->flags & NODE_VARIES) EACH_CHILD(child, node) size -= unused_bytes(child);
  return size;
}

unsigned char *entry_at(const Node *node, unsigned char *table, size_t index) { return table + index * size_of(node); }

unsigned char *child_at(const Node *group, const Node *child, unsigned char *data) {
  data += child->offset;
  if (!(group->flags & NODE_VARIES)) return data;
  for (const Node *earlier = group + 1; earlier < child; earlier += 1 + earlier->descendants) data -= unused_bytes(earlier);
  return data;
}

Markup read_markup(Request request, const char *id) {
  /* A long plan is the result of a function, which does not last. */
  static Bytes plan, nodes;
  cob_field **operands = request.operands;
  doubt = id;
  plan.size = nodes.size = 0;
  put_raw(&plan, operands[PLAN]->data, operands[PLAN]->size);
  for (unsigned char *at = plan.data; at < plan.data + plan.size;) {
    Node node = plan_node(&at, operands + FIRST_COUNTER);
    put_raw(&nodes, &node, sizeof node);
  }
  const Node *root = (Node *)nodes.data, *item = root->flags & NODE_BRACES ? root + 1 : root;
  /* A group that is to be filled may have any count as yet. */
  bool is_open = request.numbers[3] & MARKUP_FILLS && item->flags & NODE_VARIES;
  if (!is_open && size_of(item) != operands[DATA]->size) note_undefined_behaviour(id);
  return (Markup){
      .root = root,
      .data = operands[DATA]->data,
      .page = operands[PAGE],
      .code = operands[CODE],
      .document = operands[DOCUMENT],
      .extra = operands[EXTRA],
      .space = operands[SPACE],
      .prefix = operands[PREFIX],
      .measure = measure_in(request),
      .options = request.numbers[3],
      .ccsid = cob_get_int(operands[CCSID]),
      .doubt = id,
  };
}

static Text content_at(const Node *node, unsigned char *data) { return content_of(&(cob_field){node->shape.size, data}, node->shape.measure); }

static bool is_all(const Node *node, unsigned char *data, int character) {
  Text text = content_at(node, data);
  size_t unit = node->shape.measure.ccsid == CCSID_UTF16 ? 2 : 1;
  for (size_t i = 0; i < text.size; i++) {
    bool is_high_byte = unit == 2 && i % 2 == 0 && character != 0xff;
    if (text.data[i] != (is_high_byte ? 0 : character)) return false;
  }
  return true;
}

/* The digits of a number in fixed point, as if it had no decimals. */
static mpz_ptr digits_of(const Node *node, unsigned char *data) {
  static cob_decimal number;
  if (!number.value->_mp_d) cob_decimal_init(&number);
  Shape whole = node->shape;
  whole.scale = 0;
  Described room;
  cob_field *field = describe_field(&room, &whole, memcpy(new_result(whole.size)->data, data, whole.size));
  if (!cob_is_numeric(field)) note_undefined_behaviour("bad-digits");
  REAL(cob_decimal_set_field)(&number, field);
  return number.value;
}

bool holds_fill(const Node *node, unsigned char *data, size_t when) {
  if (when & WHEN_SPACE && is_all(node, data, ' ')) return true;
  if (when & WHEN_LOW && is_all(node, data, 0)) return true;
  if (when & WHEN_HIGH && is_all(node, data, 0xff)) return true;
  if (!(when & WHEN_ZERO)) return false;
  if (node->shape.kind == SHAPE_FLOAT) return is_all(node, data, 0);
  return is_fixed_point(&node->shape) ? !mpz_sgn(digits_of(node, data)) : is_all(node, data, '0');
}

static Text shown_number(const Node *node, unsigned char *data) {
  static Bytes out;
  const Shape *shape = &node->shape;
  mpz_ptr value = digits_of(node, data);
  char written[mpz_sizeinbase(value, 10) + 2];
  const char *digits = mpz_get_str(written, 10, value) + (mpz_sgn(value) < 0);
  int count = strlen(digits), decimals = shape->scale > 0 ? shape->scale : 0;
  if (count > shape->digits && !(shape->flags & COB_FLAG_REAL_BINARY)) note_undefined_behaviour(doubt);
  out.size = 0;
  if (mpz_sgn(value) < 0) put_byte(&out, '-');
  for (int place = count > decimals ? count : decimals + 1; place > 0; place--) {
    if (place == decimals) put_byte(&out, '.');
    put_byte(&out, place > count ? '0' : digits[count - place]);
  }
  for (int i = 0; mpz_sgn(value) && i > shape->scale; i--) put_byte(&out, '0');
  return text_in(&out);
}

/* Hexadecimal floating point has other last digits. */
static Text shown_float(const Node *node, unsigned char *data) {
  static char text[32];
  bool is_short = node->shape.size == sizeof(float);
  float single;
  double value;
  memcpy(is_short ? (void *)&single : &value, data, node->shape.size);
  note_undefined_behaviour(doubt);
  snprintf(text, sizeof text, "%.*E", is_short ? 8 : 17, is_short ? single : value);
  return text_from(text);
}

Text shown_value(const Markup *markup, const Node *node, unsigned char *data) {
  if (is_fixed_point(&node->shape)) return shown_number(node, data);
  if (node->shape.kind == SHAPE_FLOAT) return shown_float(node, data);
  Text text = transcode(content_at(node, data), node->shape.measure.ccsid, CCSID_UTF8, markup->page);
  bool is_justified = node->shape.flags & COB_FLAG_JUSTIFIED;
  while (text.size > 1 && text.data[is_justified ? 0 : text.size - 1] == ' ') text.data += is_justified, text.size--;
  return text;
}

bool store_document(const Markup *markup, Text text) {
  cob_field *document = markup->document;
  text = transcode(text, CCSID_UTF8, markup->options & MARKUP_OWN_PAGE ? CCSID_OWN : markup->ccsid, markup->page);
  size_t stored = text.size < document->size ? text.size : document->size;
  if (markup->measure.is_dynamic) {
    store_text(document, markup->measure, text);
    stored = content_of(document, markup->measure).size;
  } else {
    memcpy(document->data, text.data, stored);
  }
  if (stored < text.size && !(markup->options & MARKUP_IS_CHECKED)) note_undefined_behaviour(doubt);
  if (COB_FIELD_IS_NUMERIC(markup->extra)) {
    size_t count = stored / (markup->ccsid == CCSID_UTF16 ? 2 : 1);
    cob_move(whole_number(count), markup->extra);
    if (cob_get_llint(markup->extra) != count) note_undefined_behaviour(doubt);
  }
  return stored == text.size;
}

void end_markup(cob_field *code, int value) {
  cob_set_int(code, value);
  has_failed = value;
}

/*
 * On z/OS a statement with phrases ends with a GENERATE of cobc's own, which takes them. The versions of libcob differ in
 * these functions' names and arguments, all of which are words.
 */
#define TAKES_PHRASE(name, exception)                                                               \
  void phrase_of_##name(void *, void *, void *, void *, void *, void *, void *) __asm__(#name);     \
  void phrase_of_##name(void *a, void *b, void *c, void *d, void *e, void *f, void *g) {            \
    if (!dialect.is_zos) ((__typeof__(phrase_of_##name) *)dlsym(RTLD_NEXT, #name))(a, b, c, d, e, f, g); \
    else if (has_failed) cob_set_exception(exception);                                              \
    else cob_get_global_ptr()->cob_exception_code = 0;                                              \
  }

TAKES_PHRASE(cob_json_generate, COB_EC_JSON_IMP)
TAKES_PHRASE(cob_json_generate_new, COB_EC_JSON_IMP)
TAKES_PHRASE(cob_xml_generate, COB_EC_XML_IMP)
TAKES_PHRASE(cob_xml_generate_new, COB_EC_XML_IMP)
