/* IBM's compiler checks no subscript or reference modification unless told to. One inside its record runs as laid out. */
#include "host.h"

#include <strings.h>

#define LAST_ENTRY UINT32_MAX

/* One dimension of an item: its OCCURS, and the subscripts that keep the item inside its record. A slice has bytes. */
typedef struct {
  char *program, *item;
  int32_t occurs, is_variable, is_slice, least, most;
} Room;
static Room *rooms;
static uint32_t room_count;

static char *take_name(unsigned char **at) {
  uint32_t size;
  unsigned char *name = take_text(at, &size);
  return strndup((char *)name, size);
}

void subscripts_read(unsigned char **at) {
  room_count = take_word(at);
  rooms = calloc(room_count + 1, sizeof *rooms);
  for (Room *room = rooms; room < rooms + room_count; room++) {
    room->program = take_name(at);
    room->item = take_name(at);
    int32_t *numbers[] = {&room->occurs, &room->is_variable, &room->is_slice, &room->least, &room->most};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = take_word(at);
  }
}

/* cobc names only the item. Where that may be several items or dimensions, the subscript must suit them all. */
static Room find_room(const char *program, const char *item, int occurs, bool is_variable, bool is_slice) {
  Room found = {0};
  for (const Room *room = rooms; room < rooms + room_count; room++) {
    if (room->is_slice != is_slice) continue;
    if (room->is_variable != is_variable || (!is_variable && room->occurs != occurs)) continue;
    if (strcasecmp(room->item, item) || strcasecmp(room->program, program)) continue;
    if (!found.item) found = *room;
    if (room->occurs < found.occurs) found.occurs = room->occurs;
    if (room->least > found.least) found.least = room->least;
    if (room->most < found.most) found.most = room->most;
  }
  return found;
}

static bool is_allowed(int index, int max, const char *item, bool is_variable) {
  static struct {
    const char *item;
    int max;
    Room room;
  } last;
  const char *program = cob_get_global_ptr()->cob_current_module->module_name;
  if (last.item != item || last.max != max || !last.room.item || strcasecmp(last.room.program, program)) {
    last = (typeof(last)){item, max, find_room(program, item, max, is_variable, false)};
  }
  if (!last.room.item) return false;
  /* SSRANGE holds a subscript to the greatest length of its table. */
  if (has_option(OPTION_SSRANGE)) return index >= 1 && index <= last.room.occurs;
  return index >= last.room.least && index <= last.room.most;
}

void cob_check_subscript(const int index, const int max, const char *name, const int has_odo) {
  /* What the program does next with the last entry of a table is a feature of its own. */
  if (index == max && max > 2 && !has_odo) note_outcome(LAST_ENTRY, max);
  if (index >= 1 && index <= max) return;
  if (is_allowed(index, max, name, has_odo)) return note_entry("subscript-in-record");
  if (index == max + 1 && !has_option(OPTION_SSRANGE) && may_read_past_table()) return;
  REAL(cob_check_subscript)(index, max, name, has_odo);
}

static bool may_slice(int offset, int length, int size, const char *item) {
  if (offset < 1 || length < 0) return false;
  bool is_inside = (int64_t)offset + length - 1 <= size;
  if (is_inside && length > 0) return true;
  if (has_option(OPTION_SSRANGE) || !dialect.is_zos) return false;
  if (length == 0) {
    if (is_inside) note_undefined_behaviour("empty-slice");
    return is_inside;
  }
  Room room = find_room(cob_get_global_ptr()->cob_current_module->module_name, item, size, false, true);
  if (!room.item || (int64_t)offset + length - 1 > room.most) return false;
  note_entry("slice-in-record");
  return true;
}

/* Which of these is called depends on the version of cobc. */
void cob_check_ref_mod(const int offset, const int length, const int size, const char *name) {
  if (!may_slice(offset, length, size, name)) REAL(cob_check_ref_mod)(offset, length, size, name);
}

void cob_check_ref_mod_detailed(const char *name, const int abends, const int may_be_empty, const int size, const int offset,
                                const int length) {
  if (!may_slice(offset, length, size, name)) REAL(cob_check_ref_mod_detailed)(name, abends, may_be_empty, size, offset, length);
}
