/* JSON GENERATE. */
#include "markup.h"

enum { RECEIVER_TOO_SMALL = 1 };

static Bytes out;

static void put_quoted(const Markup *markup, Text text) {
  static const char escaped[] = "\"\\\t\n\f\r", letters[] = "\"\\tnfr";
  put_byte(&out, '"');
  for (size_t i = 0; i < text.size; i++) {
    unsigned char byte = text.data[i];
    const char *known = byte ? strchr(escaped, byte) : NULL;
    char code[8];
    if (known) put_byte(&out, '\\'), put_byte(&out, letters[known - escaped]);
    else if (byte < ' ') put_raw(&out, code, sprintf(code, "\\u%04X", byte));
    else put_byte(&out, byte);
    /* Which control character a byte of EBCDIC is, is not known. */
    bool is_control = (byte && byte < ' ' && !known) || (byte == 0xc2 && i + 1 < text.size && text.data[i + 1] < 0xa0);
    if (is_control) note_undefined_behaviour(markup->doubt);
  }
  put_byte(&out, '"');
}

static bool put_member(const Markup *markup, const Node *node, unsigned char *data);

/* False if WHEN phrases suppress all of it. */
static bool put_value(const Markup *markup, const Node *node, unsigned char *data) {
  if (node->shape.kind == SHAPE_GROUP) {
    size_t start = out.size;
    put_byte(&out, '{');
    EACH_CHILD(child, node) {
      size_t before = out.size;
      if (before > start + 1) put_byte(&out, ',');
      if (child->flags & NODE_LEFT_OUT || !put_member(markup, child, child_at(node, child, data))) out.size = before;
    }
    put_byte(&out, '}');
    return out.size > start + 2;
  }
  if (holds_fill(node, data, node->suppressed_when)) return false;
  if (holds_fill(node, data, node->null_when)) {
    put_string(&out, "null");
  } else if (node->yes.size) {
    put_string(&out, memchr(node->yes.data, data[0], node->yes.size) ? "true" : "false");
  } else {
    Text text = shown_value(markup, node, data);
    if (node->shape.kind == SHAPE_TEXT || node->shape.kind == SHAPE_EDITED) put_quoted(markup, text);
    else put_raw(&out, text.data, text.size);
  }
  return true;
}

static bool put_item(const Markup *markup, const Node *node, unsigned char *data) {
  if (!node->most) return put_value(markup, node, data);
  size_t count = entries_of(node), shown = 0;
  put_byte(&out, '[');
  for (size_t i = 0; i < count; i++) {
    size_t before = out.size;
    if (shown) put_byte(&out, ',');
    if (put_value(markup, node, entry_at(node, data, i))) shown++;
    else out.size = before;
  }
  put_byte(&out, ']');
  if (shown < count) note_undefined_behaviour(markup->doubt);
  return shown || !count;
}

static bool put_member(const Markup *markup, const Node *node, unsigned char *data) {
  put_quoted(markup, node->name);
  put_byte(&out, ':');
  return put_item(markup, node, data);
}

void json_generate(Request request) {
  Markup markup = read_markup(request, "json-generate");
  out.size = 0;
  if (!put_item(&markup, markup.root, markup.data)) note_undefined_behaviour(markup.doubt);
  end_markup(markup.code, store_document(&markup, text_in(&out)) ? 0 : RECEIVER_TOO_SMALL);
}
