/* Conversions between coded character sets, and ULENGTH and its kin. */
#include "language.h"

#define HIGH_VALUE 0xff
#define LAST_CHARACTER 0x10ffff
#define NUMBER_DIGITS 9
enum { CCSID_LATIN1 = 819 };
enum { ULENGTH, UPOS, USUBSTR, USUPPLEMENTARY, UVALID, UWIDTH };

static const int OWN_PAGES[] = {37, 500, 930, 939, 1047, 1140, 1148, 1390, 1399, 5026, 5035, 0};
/* These have letters in the places of some of code page 037's signs. */
static const int NATIONAL_PAGES[] = {273, 277, 278, 280, 284, 285, 297, 871, 1141, 1142, 1143, 1144, 1145, 1146, 1147, 1149, 0};
static const char VARIANT_SIGNS[] = "!#$@[\\]^`{|}~";
static const int ASCII_PAGES[] = {367, 437, 813, 819, 850, 858, 920, 923, 1250, 1251, 1252, 5348, 0};

static bool is_among(int ccsid, const int *pages) {
  while (*pages && *pages != ccsid) pages++;
  return *pages;
}

bool is_ascii(Text text) {
  for (size_t i = 0; i < text.size; i++) {
    if (text.data[i] & 0x80) return false;
  }
  return true;
}

static bool is_surrogate(int32_t unit) { return unit >= 0xd800 && unit < 0xe000; }

static int32_t take_utf16(Text text, size_t *at) {
  if (*at + 2 > text.size) return ++*at, NO_CHARACTER;
  int32_t first = unit_at(text.data + *at);
  *at += 2;
  if (!is_surrogate(first)) return first;
  int32_t second = *at + 2 <= text.size ? unit_at(text.data + *at) : 0;
  if (first >= 0xdc00 || second < 0xdc00 || second >= 0xe000) return NO_CHARACTER;
  *at += 2;
  return 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff));
}

static int32_t take_utf8(Text text, size_t *at) {
  static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
  int32_t character = text.data[(*at)++];
  if (character < 0x80) return character;
  if (character < 0xc0 || character >= 0xf8) return NO_CHARACTER;
  int more = 1 + (character >= 0xe0) + (character >= 0xf0);
  character &= 0x3f >> more;
  for (int i = 0; i < more; i++) {
    if (*at == text.size || (text.data[*at] & 0xc0) != 0x80) return NO_CHARACTER;
    character = character << 6 | (text.data[(*at)++] & 0x3f);
  }
  return character < least[more] || character > LAST_CHARACTER || is_surrogate(character) ? NO_CHARACTER : character;
}

int32_t take_character(Text text, int ccsid, size_t *at) {
  if (ccsid == CCSID_UTF16) return take_utf16(text, at);
  return ccsid == CCSID_UTF8 ? take_utf8(text, at) : text.data[(*at)++];
}

void put_character(Bytes *to, int32_t character, int ccsid) {
  if (ccsid == CCSID_UTF16 && character > 0xffff) {
    put_character(to, 0xd800 + ((character - 0x10000) >> 10), ccsid);
    put_character(to, 0xdc00 + (character & 0x3ff), ccsid);
  } else if (ccsid == CCSID_UTF16) {
    put_byte(to, character >> 8), put_byte(to, character);
  } else if (ccsid != CCSID_UTF8 || character < 0x80) {
    put_byte(to, character);
  } else {
    int more = 1 + (character >= 0x800) + (character >= 0x10000);
    put_byte(to, 0xff80 >> more | character >> 6 * more);
    while (more--) put_byte(to, 0x80 | (character >> 6 * more & 0x3f));
  }
}

static int32_t last_character_of(int ccsid) {
  if (ccsid == CCSID_UTF16 || ccsid == CCSID_UTF8) return LAST_CHARACTER;
  return ccsid == CCSID_LATIN1 ? 0xff : 0x7f;
}

/* Between Unicode and the code pages whose bytes are its first characters. */
static Text respelt(Text text, int from, int to) {
  static Bytes out;
  out.size = 0;
  for (size_t at = 0; at < text.size;) {
    int32_t character = take_character(text, from, &at);
    bool is_known = character != NO_CHARACTER && character <= last_character_of(from) && character <= last_character_of(to);
    if (!is_known) doubt_unless_probing("wide-conversion");
    put_character(&out, is_known ? character : '?', to);
  }
  return text_of(text_result(out.data, out.size));
}

/* CCSID_OWN for every page of EBCDIC. */
static int page_for(int ccsid, Text text) {
  if (ccsid == CCSID_UTF16 || ccsid == CCSID_UTF8 || is_among(ccsid, ASCII_PAGES)) return ccsid;
  if (ccsid == CCSID_OWN || is_among(ccsid, OWN_PAGES)) return CCSID_OWN;
  bool is_invariant = is_among(ccsid, NATIONAL_PAGES) && is_ascii(text);
  for (size_t i = 0; i < text.size; i++) is_invariant &= !text.data[i] || !strchr(VARIANT_SIGNS, text.data[i]);
  if (!is_invariant) doubt_unless_probing("wide-text-use");
  return CCSID_OWN;
}

static Text through_page(Text text, int from, int to, const cob_field *page) {
  static const cob_field_attr attribute = {COB_TYPE_ALPHANUMERIC};
  return text_of(wide_convert(&(cob_field){text.size, text.data, &attribute}, from, to, page));
}

Text transcode(Text text, int from, int to, const cob_field *page) {
  from = page_for(from, text);
  to = page_for(to, text);
  if (from == to || (from != CCSID_UTF16 && to != CCSID_UTF16 && is_ascii(text))) return text;
  if (to == CCSID_OWN) return through_page(respelt(text, from, CCSID_UTF16), CODE_NATIONAL, CODE_TEXT, page);
  if (from != CCSID_OWN) return respelt(text, from, to);
  if (memchr(text.data, HIGH_VALUE, text.size)) doubt_unless_probing("wide-conversion");
  return respelt(through_page(text, CODE_TEXT, CODE_NATIONAL, page), CCSID_UTF16, to);
}

cob_field *whole_number(size_t number) {
  cob_field *result = new_result(NUMBER_DIGITS);
  *attribute_of(result) = (cob_field_attr){COB_TYPE_NUMERIC_DISPLAY, NUMBER_DIGITS};
  for (int i = NUMBER_DIGITS; i--; number /= 10) result->data[i] = '0' + number % 10;
  return result;
}

cob_field *unicode_function(Request request) {
  int function = request.numbers[0], ccsid = request.numbers[1], unit = ccsid == CCSID_UTF16 ? 2 : 1;
  Text text = text_of(request.operands[0]);
  long first = request.count > 1 ? cob_get_int(request.operands[1]) : 0;
  long last = request.count > 2 ? first + cob_get_int(request.operands[2]) - 1 : first;
  /* Where the first and the last of the wanted characters start and end, and positions that count from 1. */
  size_t start = 0, end = 0, invalid = 0, supplementary = 0;
  long count = 0;
  for (size_t at = 0; at < text.size;) {
    size_t before = at;
    int32_t character = take_character(text, ccsid, &at);
    if (character == NO_CHARACTER && !invalid) invalid = before / unit + 1;
    if (character > 0xffff && !supplementary) supplementary = before / unit + 1;
    if (++count == first) start = before;
    if (count == last) end = at;
  }
  if (function == UVALID) return whole_number(invalid);
  bool is_within = first >= 1 && first <= last && last <= count;
  if (invalid || (function == USUBSTR && !is_within)) doubt_unless_probing("utf-8-use");
  switch (function) {
    case UPOS: return whole_number(is_within ? start + 1 : 0);
    case UWIDTH: return whole_number(is_within ? end - start : 0);
    case USUBSTR: return text_result(text.data + start, is_within ? end - start : 0);
    case USUPPLEMENTARY: return whole_number(supplementary);
    default: return whole_number(count);
  }
}
