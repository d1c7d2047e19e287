/* XML PARSE under XMLPARSE(XMLSS). The printed source performs the processing procedure for as long as there is an event. */
#include "markup.h"

/* The return code for a document that is not well formed. Its reason code is not known. */
#define NOT_WELL_FORMED (12 << 16)
#define STOP (-1)
#define MORE_INPUT 1
/* As in cobol/program/markup-registers.ts. */
enum { TEXT, NAMESPACE, PREFIX, NATIONAL_TEXT, EVENT = 6, INFORMATION };

/* A program has one XML PARSE at a time, which is known by the address of its XML-CODE. */
typedef struct Parser {
  struct Parser *older;
  const unsigned char *code;
  XmlScanner scanner;
  size_t next;
  int ccsid;
  bool is_national, is_fed;
  const char *latest;
} Parser;

static Parser *parser_of(const cob_field *code) {
  static Parser *newest;
  for (Parser *parser = newest; parser; parser = parser->older) {
    if (parser->code == code->data) return parser;
  }
  Parser *parser = calloc(1, sizeof *parser);
  *parser = (Parser){newest, code->data};
  return newest = parser;
}

static void add_exception(Parser *parser) {
  note_undefined_behaviour("xml-malformed");
  xml_add_event(&parser->scanner, "EXCEPTION");
}

static bool was_at(const Parser *parser, const char *event) { return !strcmp(parser->latest, event); }

static void scan(Parser *parser, const cob_field *segment, const cob_field *page) {
  XmlOutcome outcome = xml_scan(&parser->scanner, transcode(text_of(segment), parser->ccsid, CCSID_UTF8, page));
  if (outcome == XML_MALFORMED) add_exception(parser);
  else xml_add_event(&parser->scanner, outcome == XML_COMPLETE ? "END-OF-DOCUMENT" : "END-OF-INPUT");
}

/* The operands are the code page, XML-CODE, the document and its CCSID. */
void xml_open(Request request) {
  cob_field **operands = request.operands;
  Parser *parser = parser_of(operands[1]);
  int options = request.numbers[0];
  parser->ccsid = options & MARKUP_OWN_PAGE ? CCSID_OWN : cob_get_int(operands[3]);
  parser->is_national = options & MARKUP_RETURNS_NATIONAL || parser->ccsid == CCSID_UTF16;
  parser->next = parser->is_fed = 0;
  parser->latest = "";
  cob_set_int(operands[1], 0);
  xml_scan_begin(&parser->scanner);
  scan(parser, operands[2], operands[0]);
}

/* Comes when the procedure has set XML-CODE to 1. */
void xml_feed(Request request) {
  Parser *parser = parser_of(request.operands[1]);
  if (!was_at(parser, "END-OF-INPUT")) return;
  parser->is_fed = true;
  scan(parser, request.operands[2], request.operands[0]);
}

static void set_register(const Parser *parser, const XmlEvent *event, int which, cob_field *item, const cob_field *page) {
  if (which == INFORMATION) return cob_set_int(item, event->information);
  if (which == EVENT) return (void)store_text(item, (Measure){CCSID_OWN}, text_from(event->name));
  Piece pieces[] = {event->text, event->space, event->prefix}, piece = pieces[which % NATIONAL_TEXT];
  bool is_national = which >= NATIONAL_TEXT;
  Text text = {parser->scanner.texts.data + piece.at, is_national == parser->is_national ? piece.size : 0};
  Measure measure = {is_national ? CCSID_UTF16 : CCSID_OWN, true, INT32_MAX};
  store_text(item, measure, transcode(text, CCSID_UTF8, is_national ? CCSID_UTF16 : parser->ccsid, page));
}

/* The operands are the code page, XML-CODE, and the number and the item of each other register. False at the end. */
bool xml_next(Request request) {
  cob_field **operands = request.operands, *code = operands[1];
  Parser *parser = parser_of(code);
  int given = cob_get_int(code);
  if (was_at(parser, "EXCEPTION")) return end_markup(code, NOT_WELL_FORMED), false;
  if (given && !(given == MORE_INPUT && parser->is_fed)) {
    if (given != STOP) note_undefined_behaviour("xml-parse");
    return end_markup(code, given), false;
  }
  if (was_at(parser, "END-OF-DOCUMENT")) return end_markup(code, 0), false;
  if (was_at(parser, "END-OF-INPUT") && !parser->is_fed) add_exception(parser);
  const XmlEvent *event = (XmlEvent *)parser->scanner.events.data + parser->next++;
  parser->latest = event->name;
  parser->is_fed = false;
  cob_set_int(code, was_at(parser, "EXCEPTION") ? NOT_WELL_FORMED : 0);
  for (int i = 2; i < request.count; i += 2) set_register(parser, event, cob_get_int(operands[i]), operands[i + 1], operands[0]);
  return true;
}
