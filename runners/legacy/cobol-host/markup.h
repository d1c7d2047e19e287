/* JSON and XML GENERATE and PARSE. cobol/mainframe/correct-markup.ts prints the requests, and markup-plan.ts the items. */
#ifndef LOCKSTEP_MARKUP_H
#define LOCKSTEP_MARKUP_H

#include "language.h"

enum { WHEN_ZERO = 1, WHEN_SPACE = 2, WHEN_LOW = 4, WHEN_HIGH = 8 };
enum {
  NODE_LEFT_OUT = 1,
  NODE_RENAMED = 2,
  /* It holds a table of variable length. */
  NODE_VARIES = 4,
  NODE_ATTRIBUTE = 8,
  NODE_CONTENT = 16,
  NODE_IGNORES_NULL = 32,
  /* It stands for the braces around the outermost name. */
  NODE_BRACES = 64
};

/* An item. Those under it follow it. */
typedef struct {
  Shape shape;
  Text name, yes, no;
  /* `offset` is from the start of its group. `most` is 0 unless it is a table. */
  size_t flags, offset, most, descendants, suppressed_when, null_when;
  cob_field *counter;
} Node;

enum { MARKUP_DECLARATION = 1, MARKUP_IS_CHECKED = 2, MARKUP_OWN_PAGE = 4, MARKUP_RETURNS_NATIONAL = 8, MARKUP_FILLS = 16 };
typedef struct {
  const Node *root;
  unsigned char *data;
  /* `extra` is the COUNT item of a GENERATE, if it is numeric, or JSON-STATUS. */
  cob_field *page, *code, *document, *extra, *space, *prefix;
  Measure measure;
  int options, ccsid;
  /* The entry of the register for what is not known of this statement. */
  const char *doubt;
} Markup;

#define EACH_CHILD(child, node) \
  for (const Node *child = (node) + 1; child <= (node) + (node)->descendants; child += 1 + child->descendants)

/* markup-items.c */
Markup read_markup(Request request, const char *doubt);
size_t entries_of(const Node *node);
unsigned char *entry_at(const Node *node, unsigned char *table, size_t index);
unsigned char *child_at(const Node *group, const Node *child, unsigned char *data);
bool holds_fill(const Node *node, unsigned char *data, size_t when);
/* An elementary item as trimmed UTF-8. */
Text shown_value(const Markup *markup, const Node *node, unsigned char *data);
/* Stores a text of UTF-8 and its count. False if it does not fit. */
bool store_document(const Markup *markup, Text text);
/* Sets the special register, and which of the statement's phrases is taken. */
void end_markup(cob_field *code, int value);

void json_generate(Request request);
void json_parse(Request request);
void xml_generate(Request request);

/* json-values.c. Each returns the bits for JSON-STATUS, or INCOMPATIBLE. */
#define INCOMPATIBLE (-1)
int store_json_string(const Markup *markup, const Node *node, unsigned char *data, Text text);
int store_json_number(const Markup *markup, const Node *node, unsigned char *data, Text text);
void store_json_fill(const Markup *markup, const Node *node, unsigned char *data);

/* xml-events.c turns UTF-8 into the events of z/OS XML System Services. Their texts lie in `texts`. */
typedef struct {
  uint32_t at, size;
} Piece;
typedef struct {
  const char *name;
  Piece text, space, prefix;
  int information;
} XmlEvent;
typedef struct {
  /* What has not been scanned yet, the XmlEvents, and the open elements with their declarations. */
  Bytes input, events, texts, scopes;
  uint32_t depth;
  bool has_begun, has_root;
} XmlScanner;
typedef enum { XML_COMPLETE, XML_INCOMPLETE, XML_MALFORMED } XmlOutcome;
void xml_scan_begin(XmlScanner *scanner);
XmlOutcome xml_scan(XmlScanner *scanner, Text segment);
void xml_add_event(XmlScanner *scanner, const char *name);

/* xml-parse.c */
void xml_open(Request request);
void xml_feed(Request request);
bool xml_next(Request request);

#endif
