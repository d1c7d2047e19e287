/* Scans a document, one segment after another. Markup that a segment cuts short waits for the next. */
#include "markup.h"

#include <ctype.h>
#include <strings.h>

#define MAX_ATTRIBUTES 256
enum { WHOLE = 1, CONTINUED = 2 };

/* An open element, or a declaration of one. */
typedef struct {
  bool is_element;
  Piece name, space;
} Scope;

typedef struct {
  Text name, value;
} Attribute;

static void doubt(void) { note_undefined_behaviour("xml-parse"); }

static bool is_space(unsigned char byte) { return byte && strchr(" \t\r\n", byte); }

static Text after(Text text, size_t count) { return (Text){text.data + count, text.size - count}; }

static bool starts_with(Text text, const char *start) { return text.size >= strlen(start) && !memcmp(text.data, start, strlen(start)); }

static bool skip_spaces(Text *text) {
  size_t size = text->size;
  while (text->size && is_space(text->data[0])) *text = after(*text, 1);
  return text->size < size;
}

static bool skip(Text *text, const char *start) { return starts_with(*text, start) && (*text = after(*text, strlen(start)), true); }

static Text take_name(Text *text) {
  Text name = {text->data, 0};
  for (; name.size < text->size; name.size++) {
    unsigned char byte = name.data[name.size];
    bool is_first = isalpha(byte) || byte == '_' || byte >= 0x80;
    if (!is_first && !(name.size && (isdigit(byte) || byte == '-' || byte == '.' || byte == ':'))) break;
  }
  *text = after(*text, name.size);
  return name;
}

static Piece keep(XmlScanner *scanner, Text text) {
  put_raw(&scanner->texts, text.data, text.size);
  return (Piece){scanner->texts.size - text.size, text.size};
}

static Text kept(const XmlScanner *scanner, Piece piece) { return (Text){scanner->texts.data + piece.at, piece.size}; }

static void add(XmlScanner *scanner, XmlEvent event) { put_raw(&scanner->events, &event, sizeof event); }

void xml_add_event(XmlScanner *scanner, const char *name) { add(scanner, (XmlEvent){name}); }

static void add_text(XmlScanner *scanner, const char *name, Text text) { add(scanner, (XmlEvent){name, keep(scanner, text)}); }

/* The character that the text between & and ; stands for. */
static int32_t referred_to(Text name) {
  static const char *const names[] = {"amp", "apos", "gt", "lt", "quot"};
  for (int i = 0; i < 5; i++) {
    if (is_same_text(name, text_from(names[i]))) return "&'><\""[i];
  }
  int base = skip(&name, "#x") ? 16 : 10;
  if ((base == 10 && !skip(&name, "#")) || name.size > 7) return NO_CHARACTER;
  int32_t character = 0;
  for (size_t i = 0; i < name.size; i++) {
    if (!(base == 16 ? isxdigit(name.data[i]) : isdigit(name.data[i]))) return NO_CHARACTER;
    character = character * base + (isdigit(name.data[i]) ? name.data[i] - '0' : tolower(name.data[i]) - 'a' + 10);
  }
  bool is_legal = character < ' ' ? is_space(character) : character < 0xd800 || (character >= 0xe000 && character <= 0x10ffff);
  return is_legal ? character : NO_CHARACTER;
}

/* Keeps character data with its references resolved and its white space normalised. False if it is not well formed. */
static bool resolve(XmlScanner *scanner, Text text, bool is_attribute, Piece *piece) {
  piece->at = scanner->texts.size;
  for (size_t i = 0; i < text.size; i++) {
    unsigned char byte = text.data[i], *end = byte == '&' ? memchr(text.data + i, ';', text.size - i) : NULL;
    if (byte == '<' || (byte < ' ' && !is_space(byte)) || (byte == '&' && !end)) return false;
    if (!is_attribute && starts_with(after(text, i), "]]>")) return false;
    if (end) {
      int32_t character = referred_to((Text){text.data + i + 1, end - text.data - i - 1});
      if (character == NO_CHARACTER) return false;
      put_character(&scanner->texts, character, CCSID_UTF8);
      i = end - text.data;
    } else if (!starts_with(after(text, i), "\r\n")) {
      if (byte == '\r') byte = '\n';
      put_byte(&scanner->texts, is_attribute && is_space(byte) ? ' ' : byte);
    }
  }
  piece->size = scanner->texts.size - piece->at;
  return true;
}

static Scope *top_scope(const XmlScanner *scanner) { return (Scope *)(scanner->scopes.data + scanner->scopes.size) - 1; }

static void push_scope(XmlScanner *scanner, Scope scope) { put_raw(&scanner->scopes, &scope, sizeof scope); }

/* False if its prefix is not declared. An attribute with no prefix is in no namespace. */
static bool add_name(XmlScanner *scanner, const char *event, Text name, bool is_attribute) {
  unsigned char *colon = memchr(name.data, ':', name.size);
  Text prefix = {name.data, colon ? colon - name.data : 0};
  Piece space = {0};
  bool is_found = !colon && is_attribute;
  for (Scope *scope = top_scope(scanner); !is_found && scope >= (Scope *)scanner->scopes.data; scope--) {
    is_found = !scope->is_element && is_same_text(kept(scanner, scope->name), prefix);
    if (is_found) space = scope->space;
  }
  if (is_same_text(prefix, text_from("xml"))) space = keep(scanner, text_from("http://www.w3.org/XML/1998/namespace"));
  add(scanner, (XmlEvent){event, keep(scanner, after(name, colon ? prefix.size + 1 : 0)), space, keep(scanner, prefix)});
  return !colon || (space.size && prefix.size + 1 < name.size);
}

/* The count of attributes, or -1. */
static int take_attributes(Text *tag, Attribute *attributes) {
  for (int count = 0; count < MAX_ATTRIBUTES; count++) {
    Text name = skip_spaces(tag) ? take_name(tag) : (Text){0};
    if (!name.size) return count;
    skip_spaces(tag);
    if (!skip(tag, "=")) return -1;
    skip_spaces(tag);
    unsigned char *end = starts_with(*tag, "'") || starts_with(*tag, "\"") ? memchr(tag->data + 1, tag->data[0], tag->size - 1) : NULL;
    if (!end) return -1;
    attributes[count] = (Attribute){name, {tag->data + 1, end - tag->data - 1}};
    *tag = after(*tag, end + 1 - tag->data);
    for (int i = 0; i < count; i++) {
      if (is_same_text(attributes[i].name, name)) return -1;
    }
  }
  return -1;
}

static bool is_declaration(Text name) { return starts_with(name, "xmlns:") || is_same_text(name, text_from("xmlns")); }

static bool end_element(XmlScanner *scanner, Text name) {
  if (!scanner->depth) return false;
  Scope *element = top_scope(scanner);
  while (!element->is_element) element--;
  if (!is_same_text(kept(scanner, element->name), name) || !add_name(scanner, "END-OF-ELEMENT", name, false)) return false;
  scanner->scopes.size = (unsigned char *)element - scanner->scopes.data;
  scanner->depth--;
  return true;
}

static bool start_element(XmlScanner *scanner, Text tag) {
  Attribute attributes[MAX_ATTRIBUTES];
  Text name = take_name(&tag);
  int count = take_attributes(&tag, attributes);
  bool is_empty = skip(&tag, "/");
  if (!name.size || count < 0 || tag.size || (scanner->has_root && !scanner->depth)) return false;
  scanner->has_root = true;
  scanner->depth++;
  push_scope(scanner, (Scope){true, keep(scanner, name)});
  size_t first_declared = scanner->scopes.size;
  for (Attribute *one = attributes; one < attributes + count; one++) {
    if (!is_declaration(one->name)) continue;
    Scope scope = {false, keep(scanner, after(one->name, strlen(one->name.size > strlen("xmlns") ? "xmlns:" : "xmlns")))};
    if (!resolve(scanner, one->value, true, &scope.space)) return false;
    push_scope(scanner, scope);
  }
  if (!add_name(scanner, "START-OF-ELEMENT", name, false)) return false;
  for (Scope *scope = (Scope *)(scanner->scopes.data + first_declared); scope <= top_scope(scanner); scope++) {
    add(scanner, (XmlEvent){"NAMESPACE-DECLARATION", {0}, scope->space, scope->name});
  }
  for (Attribute *one = attributes; one < attributes + count; one++) {
    XmlEvent value = {"ATTRIBUTE-CHARACTERS", .information = WHOLE};
    if (is_declaration(one->name)) continue;
    if (!add_name(scanner, "ATTRIBUTE-NAME", one->name, true) || !resolve(scanner, one->value, true, &value.text)) return false;
    add(scanner, value);
  }
  return !is_empty || end_element(scanner, name);
}

static bool end_tag(XmlScanner *scanner, Text tag) {
  Text name = take_name(&tag);
  skip_spaces(&tag);
  return !tag.size && end_element(scanner, name);
}

static bool xml_declaration(XmlScanner *scanner, Text text) {
  static const char *const names[] = {"version", "encoding", "standalone"};
  static const char *const events[] = {"VERSION-INFORMATION", "ENCODING-DECLARATION", "STANDALONE-DECLARATION"};
  Attribute attributes[MAX_ATTRIBUTES];
  int count = take_attributes(&text, attributes), next = 0;
  for (int i = 0; i < 3 && next < count; i++) {
    if (is_same_text(attributes[next].name, text_from(names[i]))) add_text(scanner, events[i], attributes[next++].value);
    else if (i == 0) return false;
  }
  return count > 0 && next == count && !text.size && starts_with(attributes[0].value, "1.");
}

static bool instruction(XmlScanner *scanner, Text text) {
  Text target = take_name(&text);
  if (target.size == 3 && !strncasecmp((char *)target.data, "xml", 3)) {
    return !scanner->has_begun && starts_with(target, "xml") && xml_declaration(scanner, text);
  }
  if (!target.size || (!skip_spaces(&text) && text.size)) return false;
  add_text(scanner, "PROCESSING-INSTRUCTION-TARGET", target);
  add_text(scanner, "PROCESSING-INSTRUCTION-DATA", text);
  return true;
}

static bool comment(XmlScanner *scanner, Text text) {
  add_text(scanner, "COMMENT", text);
  return !memmem(text.data, text.size + 1, "--", 2);
}

static bool cdata(XmlScanner *scanner, Text text) {
  xml_add_event(scanner, "START-OF-CDATA-SECTION");
  if (text.size) add(scanner, (XmlEvent){"CONTENT-CHARACTERS", keep(scanner, text), .information = WHOLE});
  xml_add_event(scanner, "END-OF-CDATA-SECTION");
  return scanner->depth;
}

static bool document_type(XmlScanner *scanner, Text text) {
  doubt();
  skip_spaces(&text);
  add_text(scanner, "DOCUMENT-TYPE-DECLARATION", take_name(&text));
  return !scanner->has_root;
}

static const struct {
  const char *opening, *closing;
  bool (*scan)(XmlScanner *, Text);
} MARKUP[] = {{"<!--", "-->", comment}, {"<![CDATA[", "]]>", cdata}, {"<!DOCTYPE", ">", document_type},
              {"<?", "?>", instruction}, {"</", ">", end_tag},        {"<", ">", start_element}};

/* Where markup ends. In a tag, a > between quotes does not count. */
static unsigned char *closing_in(Text text, const char *closing) {
  if (closing[1]) return memmem(text.data, text.size, closing, strlen(closing));
  unsigned char quote = 0;
  for (unsigned char *at = text.data; at < text.data + text.size; at++) {
    if (*at == '>' && !quote) return at;
    if (quote ? *at == quote : *at == '"' || *at == '\'') quote ^= *at;
  }
  return NULL;
}

static XmlOutcome scan_markup(XmlScanner *scanner, Text *rest) {
  Text inner = *rest;
  size_t kind = 0;
  while (!skip(&inner, MARKUP[kind].opening)) kind++;
  unsigned char *end = closing_in(inner, MARKUP[kind].closing);
  if (!end) return XML_INCOMPLETE;
  *rest = after(*rest, end - rest->data + strlen(MARKUP[kind].closing));
  return MARKUP[kind].scan(scanner, (Text){inner.data, end - inner.data}) ? XML_COMPLETE : XML_MALFORMED;
}

static XmlOutcome scan_content(XmlScanner *scanner, Text *rest) {
  if (!scanner->depth) return skip_spaces(rest) ? XML_COMPLETE : XML_MALFORMED;
  unsigned char *end = memchr(rest->data, '<', rest->size);
  Text text = {rest->data, end ? end - rest->data : rest->size};
  XmlEvent event = {"CONTENT-CHARACTERS", .information = end ? WHOLE : CONTINUED};
  if (!resolve(scanner, text, false, &event.text)) return XML_MALFORMED;
  add(scanner, event);
  *rest = after(*rest, text.size);
  return XML_COMPLETE;
}

void xml_scan_begin(XmlScanner *scanner) {
  scanner->input.size = scanner->events.size = scanner->texts.size = scanner->scopes.size = 0;
  scanner->depth = scanner->has_begun = scanner->has_root = 0;
  xml_add_event(scanner, "START-OF-DOCUMENT");
}

XmlOutcome xml_scan(XmlScanner *scanner, Text segment) {
  put_raw(&scanner->input, segment.data, segment.size);
  Text rest = text_in(&scanner->input);
  XmlOutcome outcome = XML_COMPLETE;
  while (rest.size && outcome == XML_COMPLETE) {
    outcome = rest.data[0] == '<' ? scan_markup(scanner, &rest) : scan_content(scanner, &rest);
    scanner->has_begun |= outcome == XML_COMPLETE;
  }
  /* z/OS may give the events of markup before it has seen all of it. */
  if (outcome == XML_INCOMPLETE) doubt();
  if (rest.size) memmove(scanner->input.data, rest.data, rest.size);
  scanner->input.size = rest.size;
  return outcome == XML_COMPLETE && (scanner->depth || !scanner->has_root) ? XML_INCOMPLETE : outcome;
}
