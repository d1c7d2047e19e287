/* JSON PARSE. It fills each item as it comes to its value, and stops at the first exception. */
#include "markup.h"

#include <ctype.h>
#include <strings.h>

#define MAX_DEPTH 200
enum { INVALID = 100, EMPTY, SUPERFLUOUS, TWO_VALUES, WRONG_VALUE, TRUE_OR_FALSE, NO_MATCH };
enum { ITEM_UNMATCHED = 1, PAIR_UNMATCHED = 2, SAME_VALUE = 4, ARRAY_SHORT = 8, ARRAY_LONG = 16, NULL_VALUE = 32, NULL_ENTRY = 64 };

typedef struct {
  Markup markup;
  unsigned char *at, *end;
  int code, status, depth;
  bool has_group, has_item;
} Parse;

/* The latest string, without its escapes. */
static Bytes string;

static bool fail(Parse *parse, int code) {
  parse->code = parse->code ?: code;
  return false;
}

static void doubt(const Parse *parse) { note_undefined_behaviour(parse->markup.doubt); }

/* The next byte that is no white space, or -1. */
static int peek(Parse *parse) {
  while (parse->at < parse->end && *parse->at && strchr(" \t\n\r", *parse->at)) parse->at++;
  return parse->at < parse->end ? *parse->at : -1;
}

static bool take_here(Parse *parse, const char *word) {
  size_t size = strlen(word);
  if (parse->end - parse->at < size || memcmp(parse->at, word, size)) return false;
  parse->at += size;
  return true;
}

static bool take(Parse *parse, const char *word) { return peek(parse) >= 0 && take_here(parse, word); }

static bool take_digits(Parse *parse) {
  unsigned char *start = parse->at;
  while (parse->at < parse->end && isdigit(*parse->at)) parse->at++;
  return parse->at > start;
}

static bool take_number(Parse *parse) {
  take_here(parse, "-");
  if (!take_here(parse, "0") && !take_digits(parse)) return false;
  if (take_here(parse, ".") && !take_digits(parse)) return false;
  if (!take_here(parse, "e") && !take_here(parse, "E")) return true;
  if (!take_here(parse, "+")) take_here(parse, "-");
  return take_digits(parse);
}

/* The four digits after a \u, or -1. */
static int32_t take_unit(Parse *parse) {
  char digits[5] = {0};
  for (int i = 0; i < 4; i++) {
    if (parse->at == parse->end || !isxdigit(digits[i] = *parse->at++)) return -1;
  }
  return strtol(digits, NULL, 16);
}

static bool take_escape(Parse *parse) {
  static const char letters[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
  if (!take_here(parse, "u")) {
    const char *letter = parse->at < parse->end && *parse->at ? strchr(letters, *parse->at++) : NULL;
    if (letter) put_byte(&string, meant[letter - letters]);
    return letter;
  }
  int32_t unit = take_unit(parse);
  if (unit >= 0xd800 && unit < 0xdc00 && take_here(parse, "\\u")) {
    int32_t second = take_unit(parse);
    if (second >> 10 != 0xdc00 >> 10) doubt(parse);
    unit = 0x10000 + ((unit & 0x3ff) << 10 | (second & 0x3ff));
  }
  if (unit >= 0) put_character(&string, unit, CCSID_UTF8);
  return unit >= 0;
}

static bool take_string(Parse *parse) {
  string.size = 0;
  if (!take(parse, "\"")) return false;
  while (parse->at < parse->end && *parse->at >= ' ') {
    unsigned char byte = *parse->at++;
    if (byte == '"') return true;
    if (byte != '\\') put_byte(&string, byte);
    else if (!take_escape(parse)) return false;
  }
  return false;
}

static bool parse_item(Parse *parse, const Node *node, unsigned char *data);
static bool parse_value(Parse *parse, const Node *node, unsigned char *data, int null_status);

static bool is_named(const Node *node, Text name) {
  if (node->flags & NODE_RENAMED || !name.size) return name.size && is_same_text(node->name, name);
  return node->name.size == name.size && !strncasecmp((char *)node->name.data, (char *)name.data, name.size);
}

/* `seen` has, for each item under the group, the text of the value that it got. */
static bool parse_pair(Parse *parse, const Node *group, unsigned char *data, Text *seen) {
  if (!take_string(parse) || !take(parse, ":")) return fail(parse, INVALID);
  const Node *match = NULL;
  if (group) EACH_CHILD(child, group) match = !match && is_named(child, text_in(&string)) ? child : match;
  if (group && !match) parse->status |= PAIR_UNMATCHED;
  if (!match || match->flags & NODE_LEFT_OUT) return parse_item(parse, NULL, NULL);
  Text *first = seen + (match - group);
  peek(parse);
  unsigned char *start = parse->at;
  if (!parse_item(parse, first->data ? NULL : match, child_at(group, match, data))) return false;
  Text value = {start, parse->at - start};
  if (!first->data) return *first = value, true;
  if (is_same_text(*first, value)) return parse->status |= SAME_VALUE;
  if (match->shape.kind == SHAPE_GROUP || match->most) doubt(parse);
  return fail(parse, TWO_VALUES);
}

static bool parse_object(Parse *parse, const Node *group, unsigned char *data) {
  Text seen[group ? group->descendants + 1 : 1];
  memset(seen, 0, sizeof seen);
  if (group && group != parse->markup.root) parse->has_group = true;
  if (!take(parse, "}")) {
    do {
      if (!parse_pair(parse, group, data, seen)) return false;
    } while (take(parse, ","));
    if (!take(parse, "}")) return fail(parse, INVALID);
  }
  if (group) EACH_CHILD(child, group) parse->status |= seen[child - group].data || child->flags & NODE_LEFT_OUT ? 0 : ITEM_UNMATCHED;
  return true;
}

static bool parse_array(Parse *parse, const Node *table, unsigned char *data) {
  size_t count = table ? entries_of(table) : 0, index = 0;
  if (table) parse->has_group = true;
  if (!take(parse, "]")) {
    do {
      bool has_entry = index < count;
      if (!parse_value(parse, has_entry ? table : NULL, has_entry ? entry_at(table, data, index) : NULL, NULL_ENTRY)) return false;
      index++;
    } while (take(parse, ","));
    if (!take(parse, "]")) return fail(parse, INVALID);
  }
  if (table && index != count) parse->status |= index < count ? ARRAY_SHORT : ARRAY_LONG;
  return true;
}

static bool parse_nested(Parse *parse, const Node *node, unsigned char *data) {
  if (++parse->depth > MAX_DEPTH) return doubt(parse), fail(parse, INVALID);
  bool is_parsed = *parse->at++ == '{' ? parse_object(parse, node, data) : parse_array(parse, node, data);
  parse->depth--;
  return is_parsed;
}

static bool store_truth(Parse *parse, const Node *node, unsigned char *data, bool is_true) {
  /* The code for an item with no CONVERTING phrase differs between releases. */
  if (!node->yes.size) return doubt(parse), fail(parse, TRUE_OR_FALSE);
  data[0] = (is_true ? node->yes : node->no).data[0];
  return parse->has_item = true;
}

static void store_null(Parse *parse, const Node *node, unsigned char *data, int status) {
  parse->has_item = true;
  if (node->null_when) store_json_fill(&parse->markup, node, data);
  else if (!(node->flags & NODE_IGNORES_NULL)) parse->status |= status;
}

/* One value into one entry. With no node, it is only checked. */
static bool parse_value(Parse *parse, const Node *node, unsigned char *data, int null_status) {
  int first = peek(parse);
  unsigned char *start = parse->at;
  bool is_group = node && node->shape.kind == SHAPE_GROUP;
  if (first == '{' || first == '[') return node && (first == '[' || !is_group) ? fail(parse, WRONG_VALUE) : parse_nested(parse, node, data);
  if (take(parse, "true") || take(parse, "false")) return !node || store_truth(parse, node, data, first == 't');
  if (take(parse, "null")) {
    if (node) store_null(parse, node, data, null_status);
    return true;
  }
  if (!(first == '"' ? take_string(parse) : take_number(parse))) return fail(parse, INVALID);
  if (!node) return true;
  if (is_group || node->yes.size) return fail(parse, WRONG_VALUE);
  const Markup *markup = &parse->markup;
  int status = first == '"' ? store_json_string(markup, node, data, text_in(&string)) : store_json_number(markup, node, data, (Text){start, parse->at - start});
  if (status == INCOMPATIBLE) return fail(parse, WRONG_VALUE);
  parse->status |= status;
  return parse->has_item = true;
}

static bool parse_item(Parse *parse, const Node *node, unsigned char *data) {
  if (!node || !node->most || peek(parse) == 'n') return parse_value(parse, node, data, NULL_VALUE);
  if (peek(parse) == '[') return parse_nested(parse, node, data);
  return parse_value(parse, NULL, NULL, 0) && fail(parse, WRONG_VALUE);
}

static void parse_document(Parse *parse) {
  const Markup *markup = &parse->markup;
  int first = peek(parse);
  if (first < 0) fail(parse, EMPTY);
  else if (first != '{' && first != '[') fail(parse, INVALID);
  else if (first != (markup->root->most ? '[' : '{')) doubt(parse), fail(parse, INVALID);
  else if (parse_item(parse, markup->root, markup->data) && peek(parse) >= 0) fail(parse, SUPERFLUOUS);
  if (parse->code || parse->has_item) return;
  if (parse->has_group) doubt(parse);
  fail(parse, NO_MATCH);
}

void json_parse(Request request) {
  Markup markup = read_markup(request, "json-parse");
  int ccsid = markup.options & MARKUP_OWN_PAGE ? CCSID_OWN : markup.ccsid;
  static Bytes own;
  Text text = transcode(text_of(markup.document), ccsid, CCSID_UTF8, markup.page);
  own.size = 0;
  put_raw(&own, text.data, text.size);
  Parse parse = {markup, own.data, own.data + own.size};
  parse_document(&parse);
  if (parse.code && parse.has_item && !(markup.options & MARKUP_IS_CHECKED)) doubt(&parse);
  cob_set_int(markup.extra, parse.status);
  end_markup(markup.code, parse.code);
}
