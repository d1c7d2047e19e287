/* The commands that send to the screen and receive from it. */
#include "cics.h"
#include <ctype.h>

enum { ERASED = 0x80, HAD_CURSOR = 0x02, CVDA_UCTRAN = 450, CVDA_NOUCTRAN = 451, CVDA_TRANIDONLY = 452 };
#define NO_TERMINAL FAILS(INVREQ, 200)

/* Programs hold attributes as characters. In EBCDIC these have the 64 values of an attribute as their low bits. */
static unsigned char attribute_in(unsigned char character) {
  static const char CHARACTERS[] = " ABCDEFGHI\xa2.<(+|&JKLMNOPQR!$*);\xac-/STUVWXYZ\xa6,%_>?0123456789:#@'=\"";
  const char *at = strchr(CHARACTERS, character);
  return at ? at - CHARACTERS : character & 0x3f;
}

static Map *map_of(const Command *command) {
  char name[NAME_ROOM], mapset[NAME_ROOM];
  Map *found = NULL;
  name_of(command, "MAP", 7, name);
  name_of(command, "MAPSET", 7, mapset);
  EACH(map, region.maps) if (!strcmp(map->name, name) && (!found || !strcmp(map->mapset, mapset))) found = map;
  if (!found) stop_at("cics-resource", name);
  return found;
}

static int symbolic_size(const Map *map) {
  uint32_t size = 0;
  EACH(field, map->fields) if (field->place && field->data_at + field->length > size) size = field->data_at + field->length;
  return size;
}

/* What any write does to the screen before its own data. */
static void prepare_screen(const Command *command, bool resets_tags) {
  terminal.has_input = false;
  if (HAS(command, "ERASE")) clear_screen();
  bool erases_input = HAS(command, "ERASEAUP");
  EACH(map, region.maps) {
    if (map->is_shown) EACH(field, map->fields) {
      bool is_erased = erases_input && !(field->now & PROTECTED);
      if (is_erased) memset(field->data, 0, field->length);
      if (is_erased || resets_tags) field->now &= ~MODIFIED;
    }
  }
}

static void put_on_screen(Map *map) {
  EACH(other, region.maps) {
    if (other != map && other->first_row <= map->last_row && map->first_row <= other->last_row) other->is_shown = false;
  }
  if (!map->is_shown) EACH(field, map->fields) {
    memset(field->data, 0, field->length);
    field->now = field->attribute;
  }
  map->is_shown = true;
  terminal.last = map;
  terminal.text.size = 0;
}

/* A null, in an attribute or at the start of a field, leaves it to the map. So do the flags that a RECEIVE has left. */
static void write_field(MapField *field, const unsigned char *area, bool is_data_only) {
  unsigned char attribute = area && field->place ? area[field->length_at + 2] : 0;
  if (attribute & ~(ERASED | HAD_CURSOR)) field->now = attribute_in(attribute);
  else if (!is_data_only) field->now = field->attribute;
  if (area && field->place && field->length && area[field->data_at]) memcpy(field->data, area + field->data_at, field->length);
  else if (!is_data_only) memcpy(field->data, field->initial.data, field->initial.size < field->length ? field->initial.size : field->length);
}

static Response send_map(Command *command) {
  if (!region.has_terminal) return NO_TERMINAL;
  Map *map = map_of(command);
  const unsigned char *area = HAS(command, "MAPONLY") ? NULL : bytes_of(command, "FROM", symbolic_size(map)).data;
  bool is_data_only = HAS(command, "DATAONLY");
  prepare_screen(command, map->resets_tags || HAS(command, "FRSET"));
  /* The data would land on a screen that has no fields. */
  if (is_data_only && !map->is_shown) note_undefined_behaviour("cics-no-fields");
  put_on_screen(map);
  int marked = -1;
  EACH(field, map->fields) {
    write_field(field, area, is_data_only);
    if (field->has_cursor && !is_data_only) terminal.cursor = field->position + 1;
    if (marked < 0 && area && field->place && halfword_at(area + field->length_at) == -1) marked = field->position + 1;
  }
  if (HAS(command, "CURSOR")) terminal.cursor = number_of(command, "CURSOR", marked < 0 ? terminal.cursor : marked);
  return DONE;
}

static Response send_text(Command *command) {
  if (!region.has_terminal) return NO_TERMINAL;
  Text text = data_of(command, "FROM");
  terminal.has_input = false;
  clear_screen();
  if (text.size) put_raw(&terminal.text, text.data, text.size);
  terminal.text_is_new = true;
  return DONE;
}

static Response send_control(Command *command) {
  if (!region.has_terminal) return NO_TERMINAL;
  prepare_screen(command, HAS(command, "FRSET"));
  terminal.cursor = number_of(command, "CURSOR", terminal.cursor);
  return DONE;
}

/* Returns whether the input is changed to capitals. That which started the task has been, whatever ASIS says. */
static bool take_input(const Command *command) {
  bool waits = !terminal.has_input;
  if (waits) await_request();
  terminal.has_input = false;
  return terminal.capitals && !(waits && HAS(command, "ASIS"));
}

/* The terminal sends each modified field with its position. With -1, any. */
static const MapField *sent_at(int position) {
  EACH(map, region.maps) {
    if (map->is_shown) EACH(field, map->fields) {
      if (field->now & MODIFIED && (position < 0 || (int)field->position == position)) return field;
    }
  }
  return NULL;
}

static void read_field(const MapField *field, const MapField *sent, unsigned char *area, bool capitals) {
  unsigned char text[field->length + 1], *to = area + field->data_at;
  size_t size = 0;
  for (size_t i = 0; i < sent->length && size < field->length; i++) {
    if (sent->data[i]) text[size++] = capitals && sent->data[i] < 0x80 ? toupper(sent->data[i]) : sent->data[i];
  }
  put_unit(area + field->length_at, size);
  area[field->length_at + 2] = size ? 0 : ERASED;
  if (!size) return;
  memset(to, field->is_zero_filled ? '0' : ' ', field->length);
  memcpy(to + (field->is_right ? field->length - size : 0), text, size);
}

static Response receive_map(Command *command) {
  if (!region.has_terminal) return NO_TERMINAL;
  const Map *map = map_of(command);
  bool capitals = take_input(command);
  if (is_short_read() || !sent_at(-1)) return FAILS(MAPFAIL, 0);
  unsigned char area[symbolic_size(map) + 1];
  memset(area, 0, sizeof area);
  EACH(field, map->fields) {
    bool is_own = map->is_shown && field->now & MODIFIED;
    const MapField *sent = map->is_shown ? (is_own ? field : NULL) : sent_at(field->position);
    if (sent && field->place) read_field(field, sent, area, capitals);
  }
  store_option(command, "INTO", area, sizeof area - 1);
  return DONE;
}

static Response receive(Command *command) {
  if (!region.has_terminal) return NO_TERMINAL;
  bool capitals = take_input(command);
  /* The program would see the orders of the data stream. */
  if (HAS(command, "INTO") && !is_short_read() && sent_at(-1)) note_undefined_behaviour("cics-no-fields");
  Bytes *typed = &terminal.typed;
  for (size_t i = 0; capitals && i < typed->size; i++) typed->data[i] = toupper(typed->data[i]);
  return give_data(command, (Text){typed->data, typed->size}) ? DONE : FAILS(LENGERR, 0);
}

static Response inquire_terminal(Command *command) {
  const int ways[] = {terminal.capitals ? CVDA_UCTRAN : CVDA_NOUCTRAN, CVDA_UCTRAN, CVDA_TRANIDONLY};
  set_option(command, "UCTRANST", ways[command->variant % 3]);
  return DONE;
}

static Response set_terminal(Command *command) {
  int way = number_of(command, "UCTRANST", HAS(command, "UCTRAN") ? CVDA_UCTRAN : CVDA_NOUCTRAN);
  if (way < CVDA_UCTRAN || way > CVDA_TRANIDONLY) return FAILS(INVREQ, 43);
  terminal.capitals = way == CVDA_UCTRAN;
  return DONE;
}

const Handler TERMINAL_COMMANDS[] = {
    {"SEND MAP", send_map},       {"SEND TEXT", send_text}, {"SEND", send_text},
    {"RECEIVE MAP", receive_map}, {"RECEIVE", receive},     {"SEND CONTROL", send_control},
    {"INQUIRE TERMINAL", inquire_terminal}, {"SET TERMINAL", set_terminal}, {0}};
