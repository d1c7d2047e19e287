/*
 * The 3270 screen, as the fields of the maps that are on it. A request says what the user types: a blank field is left
 * alone, and LOW-VALUES erase it. So that a port can tell all that the program can, a field counts as modified only if
 * it then shows something else, and no spaces follow what is typed.
 */
#include "cics.h"
#include <ctype.h>

#define NO_MORE UINT32_MAX

Terminal terminal;

void clear_screen(void) {
  EACH(map, region.maps) map->is_shown = false;
  terminal.last = NULL;
  terminal.text.size = terminal.cursor = 0;
}

/* CLEAR and the PA keys send no fields. */
bool is_short_read(void) { return terminal.aid && strchr("_%>,", terminal.aid); }

/* What the user sees of some bytes. Returns their length without trailing blanks. */
static size_t shown(unsigned char *to, const unsigned char *data, size_t size) {
  for (size_t i = 0; i < size; i++) to[i] = data[i] < ' ' ? ' ' : data[i];
  return trimmed_size(to, size);
}

static void type_into(MapField *field, const unsigned char *wish) {
  unsigned char before[field->length + 1], typed[field->length + 1];
  size_t size = 0;
  for (size_t i = 0; i < field->length && i < field->place->typed_size && wish[i]; i++) {
    /* The keyboard takes nothing else in a numeric field. */
    if (!(field->now & NUMERIC) || isdigit(wish[i]) || wish[i] == '.' || wish[i] == '-') typed[size++] = wish[i];
  }
  size = trimmed_size(typed, size);
  if (!size && wish[0]) return;
  if (shown(before, field->data, field->length) == size && !memcmp(before, typed, size)) return;
  memcpy(memset(field->data, 0, field->length), typed, size);
  field->now |= MODIFIED;
}

static void type_fields(const unsigned char *request, Bytes *turn) {
  EACH(map, region.maps) {
    if (map->is_shown) EACH(field, map->fields) {
      if (!field->place || field->now & PROTECTED || !field->length) continue;
      if (field->place->typed_at >= 0 && !is_short_read()) type_into(field, request + field->place->typed_at);
      unsigned char text[field->length + 1];
      put_word(turn, field->place - region.places.items);
      put_text(turn, text, terminal.aid == AID_CLEAR ? 0 : shown(text, field->data, field->length));
    }
  }
  put_word(turn, NO_MORE);
}

void type_request(const unsigned char *request, bool starts, Bytes *turn) {
  if (starts) clear_screen();
  terminal.aid = starts ? AID_ENTER : request[0];
  terminal.has_input = true;
  terminal.text_is_new = false;
  put_word(turn, terminal.aid);
  type_fields(request, turn);
  const unsigned char *text = request + region.text.typed_at;
  bool has_text = region.text.typed_at >= 0 && !terminal.last && !is_short_read() && text[0];
  uint32_t size = has_text ? trimmed_size(text, region.text.typed_size) : 0;
  put_text(turn, text, size);
  terminal.typed.size = 0;
  if (starts) put_raw(&terminal.typed, region.transaction, strlen(region.transaction));
  if (starts && size) put_raw(&terminal.typed, " ", 1);
  if (size) put_raw(&terminal.typed, text, size);
  if (terminal.aid == AID_CLEAR) clear_screen();
}

static void put_name(unsigned char *reply, const Place *place, const char *name) {
  memcpy(reply + place->shown_at, name, strnlen(name, place->size));
}

void show_screen(unsigned char *reply, bool has_ended, Bytes *turn) {
  size_t size = terminal.text.size < region.text.size ? terminal.text.size : region.text.size;
  if (region.text.shown_at >= 0 && (!has_ended || terminal.text_is_new)) shown(reply + region.text.shown_at, terminal.text.data, size);
  if (has_ended) clear_screen();
  if (terminal.last) put_name(reply, &region.map, terminal.last->name);
  put_word(turn, terminal.cursor);
  EACH(map, region.maps) {
    if (!map->is_shown) continue;
    put_word(turn, map - region.maps.items);
    EACH(field, map->fields) {
      if (!field->place) continue;
      shown(reply + field->place->shown_at, field->data, field->length);
      bool has_cursor = terminal.cursor > (int)field->position && terminal.cursor <= (int)(field->position + field->length);
      if (has_cursor) put_name(reply, &region.cursor, field->place->name);
      if ((field->now & DARK) == DARK) put_word(turn, field->place - region.places.items);
    }
    put_word(turn, NO_MORE);
  }
  put_word(turn, NO_MORE);
}
