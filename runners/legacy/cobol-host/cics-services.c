/* The commands that ask about the region, count, wait or edit. */
#include "cics.h"
#include <ctype.h>

enum { CVDA_OPEN = 18, CVDA_ENABLED = 23, CVDA_TERMINAL = 213, CVDA_TASK = 233 };
/* A record of COUNTERS has a name and then the digits of its value. */
enum { COUNTER_NAME = 16, COUNTER_DIGITS = 9, COUNTER_LIMIT = 1000000000, SUPPRESSED = 72 };

/* With one task at a time and a frozen clock, nothing is ever waited for. */
static Response nothing(Command *command) { return DONE; }

/* Any option that is not set before this is a name which only the user's own system has. */
static Response make_up_rest(const Command *command, const char *known) {
  for (const CicsOption *option = command->options; option < command->options + command->count; option++) {
    char word[NAME_ROOM + 8];
    snprintf(word, sizeof word, " %s ", option->name);
    if (!option->field || strstr(known, word) || !strncmp(option->name, "RESP", 4)) continue;
    unsigned char name[8];
    make_up_name(name, strcmp(option->name, "SYSID") && option->field->size >= 8 ? 8 : 4);
    memcpy(option->field->data, name, option->field->size < 4 ? option->field->size : 4);
    if (strcmp(option->name, "SYSID") && option->field->size >= 8) memcpy(option->field->data, name, 8);
    note_made_up();
  }
  return DONE;
}

static Response assign(Command *command) {
  const char *other_start = task.start_data.data ? "SD" : "D";
  set_text(command, "ABCODE", task.abend_code, 4);
  set_text(command, "PROGRAM", level->program->name, 8);
  set_text(command, "INVOKINGPROG", level->invoker ? level->invoker->name : "", 8);
  set_text(command, "CHANNEL", level->channel ? level->channel->name : "", 16);
  set_text(command, "STARTCODE", region.has_terminal ? "TD" : other_start, 2);
  set_option(command, "SCRNHT", 24);
  set_option(command, "SCRNWD", 80);
  return make_up_rest(command, " ABCODE PROGRAM INVOKINGPROG CHANNEL STARTCODE SCRNHT SCRNWD ");
}

static Response inquire_association(Command *command) {
  set_option(command, "ODFACILTYPE", region.has_terminal ? CVDA_TERMINAL : CVDA_TASK);
  return make_up_rest(command, " ASSOCIATION ODFACILTYPE ");
}

static Response inquire_program(Command *command) {
  char name[NAME_ROOM];
  if (!program_named(name_of(command, "PROGRAM", 8, name)) && !is_left_out(name)) return FAILS(PGMIDERR, 1);
  set_option(command, "STATUS", CVDA_ENABLED);
  return DONE;
}

static Response inquire_transaction(Command *command) {
  char id[NAME_ROOM];
  const char *program = program_of(name_of(command, "TRANSACTION", 4, id));
  if (!program) stop_at("cics-resource", id);
  set_text(command, "PROGRAM", program, 8);
  set_option(command, "STATUS", CVDA_ENABLED);
  return DONE;
}

static Response inquire_file(Command *command) {
  set_option(command, "OPENSTATUS", CVDA_OPEN);
  set_option(command, "ENABLESTATUS", CVDA_ENABLED);
  return DONE;
}

static Response counter(Command *command) {
  char name[NAME_ROOM], text[2 * NAME_ROOM];
  snprintf(text, sizeof text, "%-16s", name_of(command, "COUNTER", COUNTER_NAME, name));
  Record *record = record_by_key(region.counters, 0, (unsigned char *)text, COUNTER_NAME, false);
  if (!record) {
    note_missed_key(region.counters, 0, (unsigned char *)text, COUNTER_NAME);
    return FAILS(INVREQ, 201);
  }
  snprintf(text, sizeof text, "%.*s", COUNTER_DIGITS, record->data + COUNTER_NAME);
  long value = atol(text), step = command->name[0] == 'G' ? number_of(command, "INCREMENT", 1) : 0;
  if (step < 0) return FAILS(INVREQ, 406);
  if (value + step >= COUNTER_LIMIT) return FAILS(SUPPRESSED, 101);
  set_option(command, "VALUE", value);
  snprintf(text, sizeof text, "%0*ld", COUNTER_DIGITS, value + step);
  memcpy(record->data + COUNTER_NAME, text, COUNTER_DIGITS);
  return DONE;
}

/* Keeps the digits, on the right. A last byte with a zone from A to F stays too, and a minus or CR at the end is the sign. */
static Response de_edit(Command *command) {
  Text field = data_of(command, "FIELD");
  if (!field.size) return FAILS(LENGERR, 0);
  unsigned char last = field.data[field.size - 1];
  bool is_negative = last == '-' || (field.size > 1 && !memcmp(field.data + field.size - 2, "CR", 2));
  bool keeps_last = !is_negative && (isupper(last) || (last >= 's' && last <= 'z') || last == '{' || last == '}');
  size_t start = field.size - keeps_last;
  for (size_t from = start; from-- > 0;) {
    if (isdigit(field.data[from])) field.data[--start] = field.data[from];
  }
  memset(field.data, '0', start);
  if (is_negative) field.data[field.size - 1] = "}JKLMNOPQR"[field.data[field.size - 1] - '0'];
  return DONE;
}

/* The console is a log, as DISPLAY is under CICS. */
static Response write_operator(Command *command) {
  static const cob_field_attr plain = {COB_TYPE_ALPHANUMERIC};
  Text text = data_of(command, "TEXT");
  if (text.size) cob_display(0, 1, 1, &(cob_field){text.size, text.data, &plain});
  return DONE;
}

const Handler SERVICE_COMMANDS[] = {
    {"ASSIGN", assign},             {"DELAY", nothing},          {"ENQ", nothing},
    {"DEQ", nothing},               {"SUSPEND", nothing},        {"GET COUNTER", counter},
    {"QUERY COUNTER", counter},     {"BIF DEEDIT", de_edit},     {"WRITE OPERATOR", write_operator},
    {"INQUIRE FILE", inquire_file}, {"INQUIRE PROGRAM", inquire_program},
    {"INQUIRE TRANSACTION", inquire_transaction},                {"INQUIRE ASSOCIATION", inquire_association},
    {0}};
