/* Parts of IBM's language that GnuCOBOL lacks. cobol/mainframe/host-calls.ts is how a printed source asks for them. */
#ifndef LOCKSTEP_LANGUAGE_H
#define LOCKSTEP_LANGUAGE_H

#include "items.h"

/* language.c */
/* The numbers of a marker, and the operands after it. */
typedef struct {
  const int *numbers;
  cob_field **operands;
  int count;
} Request;
cob_field *text_result(const void *data, size_t size);
/* An operand that is no probe's puts the case in doubt. */
void doubt_unless_probing(const char *id);

static inline Text text_of(const cob_field *field) { return (Text){field->data, field->size}; }
static inline Text text_from(const char *string) { return (Text){(unsigned char *)string, strlen(string)}; }
static inline Text text_in(const Bytes *bytes) { return (Text){bytes->data, bytes->size}; }
static inline bool is_same_text(Text a, Text b) { return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size)); }
static inline void put_string(Bytes *to, const char *string) { put_raw(to, string, strlen(string)); }
static inline void put_byte(Bytes *to, unsigned char byte) { put_raw(to, &byte, 1); }

/* unicode.c. CCSID_OWN is the legacy side's text, whose code page `page` names. */
enum { CCSID_OWN = 0, CCSID_UTF16 = 1200, CCSID_UTF8 = 1208 };
#define NO_CHARACTER (-1)
bool is_ascii(Text text);
/* Reads one character of UTF-8 or UTF-16, and moves on by at least a byte. */
int32_t take_character(Text text, int ccsid, size_t *at);
void put_character(Bytes *to, int32_t character, int ccsid);
Text transcode(Text text, int from, int to, const cob_field *page);
cob_field *unicode_function(Request request);
cob_field *whole_number(size_t number);

/* measured-text.c */
/* How an item holds text. `limit` is the bytes of a dynamic-length item, the characters of PIC U(n), or else 0. */
typedef struct {
  int ccsid, is_dynamic, limit;
} Measure;
static inline Measure measure_in(Request request) { return (Measure){request.numbers[0], request.numbers[1], request.numbers[2]}; }
Text content_of(const cob_field *item, Measure measure);
/* `text` is in the item's own code. True if more than spaces is cut off. */
bool store_text(const cob_field *item, Measure measure, Text text);
/* As MOVE does, of a sender in any code. */
void move_text(cob_field *sender, int ccsid, const cob_field *item, Measure measure, const cob_field *page);
cob_field *part_start(Request request);
cob_field *part_length(Request request);
void assign_text(Request request);
void set_length(Request request);
void follow_pointer(Request request);

/* shapes.c reads what cobol/mainframe/item-shape.ts writes. */
#define MAX_PICTURE_RUNS 48
typedef struct {
  enum { SHAPE_TEXT, SHAPE_ZONED, SHAPE_PACKED, SHAPE_BINARY, SHAPE_FLOAT, SHAPE_EDITED, SHAPE_GROUP } kind;
  int flags, digits, scale;
  size_t size;
  Measure measure;
  Text picture;
} Shape;
typedef struct {
  cob_field field;
  cob_field_attr attribute;
  cob_pic_symbol picture[MAX_PICTURE_RUNS + 1];
} Described;
size_t plan_number(unsigned char **at);
Text plan_text(unsigned char **at);
Shape plan_shape(unsigned char **at);
static inline bool is_fixed_point(const Shape *shape) { return shape->kind >= SHAPE_ZONED && shape->kind <= SHAPE_BINARY; }
cob_field *describe_field(Described *room, const Shape *shape, unsigned char *data);

/* user-functions.c */
cob_field *invoke_function(Request request);
cob_field *keep_operand(int slot, const cob_field *operand);
cob_field *kept_operand(int slot);

#endif
