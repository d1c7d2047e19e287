/* XML GENERATE. */
#include "markup.h"

enum { RECEIVER_TOO_SMALL = 400, ILLEGAL_CHARACTERS = 417 };

typedef struct {
  Markup markup;
  Text space, prefix;
  int code;
} Generation;

/* Whether an item gave text, or only WHEN phrases kept it from that. A table with no entries does neither. */
enum { WRITTEN = 1, SUPPRESSED = 2 };

static Bytes out;

static void put_escaped(Text text) {
  static const char signs[] = "&'><\"", *const entities[] = {"&amp;", "&apos;", "&gt;", "&lt;", "&quot;"};
  for (size_t i = 0; i < text.size; i++) {
    const char *sign = text.data[i] ? strchr(signs, text.data[i]) : NULL;
    if (sign) put_string(&out, entities[sign - signs]);
    else put_byte(&out, text.data[i]);
  }
}

static bool is_legal(Text text) {
  for (size_t i = 0; i < text.size; i++) {
    if (text.data[i] < ' ' && (!text.data[i] || !strchr("\t\n\r", text.data[i]))) return false;
  }
  return true;
}

/* The item's own bytes, untrimmed. Only zeros are surely the same in EBCDIC. */
static void put_hex(Generation *generation, const Node *node, unsigned char *data) {
  Text text = content_of(&(cob_field){node->shape.size, data}, node->shape.measure);
  generation->code = ILLEGAL_CHARACTERS;
  for (size_t i = 0; i < text.size; i++) {
    char digits[3];
    if (text.data[i]) note_undefined_behaviour(generation->markup.doubt);
    put_raw(&out, digits, sprintf(digits, "%02X", codes.of_text[text.data[i]]));
  }
}

static void put_name(const Generation *generation, const Node *node, bool is_hex) {
  if (generation->prefix.size && !(node->flags & NODE_ATTRIBUTE)) put_raw(&out, generation->prefix.data, generation->prefix.size), put_byte(&out, ':');
  if (is_hex) put_string(&out, "hex.");
  put_raw(&out, node->name.data, node->name.size);
}

static void open_element(const Generation *generation, const Node *node, bool is_hex) {
  put_byte(&out, '<');
  put_name(generation, node, is_hex);
  if (node != generation->markup.root || !generation->space.size) return;
  put_string(&out, generation->prefix.size ? " xmlns:" : " xmlns");
  put_raw(&out, generation->prefix.data, generation->prefix.size);
  put_string(&out, "=\"");
  put_escaped(generation->space);
  put_byte(&out, '"');
}

static void close_element(const Generation *generation, const Node *node, bool is_hex) {
  put_string(&out, "</");
  put_name(generation, node, is_hex);
  put_byte(&out, '>');
}

static int put_elementary(Generation *generation, const Node *node, unsigned char *data) {
  if (holds_fill(node, data, node->suppressed_when)) return SUPPRESSED;
  Text text = shown_value(&generation->markup, node, data);
  bool is_hex = !is_legal(text), is_element = !(node->flags & (NODE_ATTRIBUTE | NODE_CONTENT));
  if (is_element) open_element(generation, node, is_hex), put_byte(&out, '>');
  if (node->flags & NODE_ATTRIBUTE) put_byte(&out, ' '), put_name(generation, node, is_hex), put_string(&out, "=\"");
  if (node->flags & NODE_CONTENT && is_hex) note_undefined_behaviour(generation->markup.doubt);
  if (is_hex) put_hex(generation, node, data);
  else put_escaped(text);
  if (node->flags & NODE_ATTRIBUTE) put_byte(&out, '"');
  if (is_element) close_element(generation, node, is_hex);
  return WRITTEN;
}

static int put_entry(Generation *generation, const Node *node, unsigned char *data);

static int put_children(Generation *generation, const Node *group, unsigned char *data, size_t attribute) {
  int outcome = 0;
  EACH_CHILD(child, group) {
    if (child->flags & NODE_LEFT_OUT || (child->flags & NODE_ATTRIBUTE) != attribute) continue;
    unsigned char *table = child_at(group, child, data);
    for (size_t i = 0, count = entries_of(child); i < count; i++) outcome |= put_entry(generation, child, entry_at(child, table, i));
  }
  return outcome;
}

static int put_entry(Generation *generation, const Node *node, unsigned char *data) {
  if (node->shape.kind != SHAPE_GROUP) return put_elementary(generation, node, data);
  size_t start = out.size;
  open_element(generation, node, false);
  int outcome = put_children(generation, node, data, NODE_ATTRIBUTE);
  put_byte(&out, '>');
  outcome |= put_children(generation, node, data, 0);
  close_element(generation, node, false);
  if (outcome != SUPPRESSED || node == generation->markup.root) return WRITTEN;
  out.size = start;
  return SUPPRESSED;
}

static void put_declaration(int ccsid) {
  char name[16];
  snprintf(name, sizeof name, "IBM-%03d", ccsid);
  put_string(&out, "<?xml version=\"1.0\" encoding=\"");
  if (ccsid == CCSID_UTF8 || ccsid == CCSID_UTF16) put_string(&out, ccsid == CCSID_UTF8 ? "UTF-8" : "UTF-16");
  else put_string(&out, name);
  put_string(&out, "\"?>");
}

static Text trimmed(const cob_field *field) { return (Text){field->data, trimmed_size(field->data, field->size)}; }

void xml_generate(Request request) {
  Markup markup = read_markup(request, "xml-generate");
  Generation generation = {markup, trimmed(markup.space)};
  if (generation.space.size) generation.prefix = trimmed(markup.prefix);
  if (!is_ascii(generation.space) || !is_legal(generation.space) || !is_ascii(generation.prefix) || !is_legal(generation.prefix)) {
    note_undefined_behaviour(markup.doubt);
  }
  out.size = 0;
  if (markup.options & MARKUP_DECLARATION) put_declaration(markup.ccsid);
  put_entry(&generation, markup.root, markup.data);
  end_markup(markup.code, store_document(&markup, text_in(&out)) ? generation.code : RECEIVER_TOO_SMALL);
}
