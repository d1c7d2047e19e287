/* The operands of a command. Its text is `READ,FILE=8,KEYLENGTH:6,UPDATE`: `=` takes the next operand, and `:` is a number. */
#include "cics.h"

void read_command(Command *command, const cob_field *text, cob_field **operands) {
  size_t size = text->size < sizeof command->text ? text->size : sizeof command->text - 1;
  *(char *)mempcpy(command->text, text->data, size) = 0;
  char *rest = command->text;
  command->name = strsep(&rest, ",");
  command->count = command->variant = 0;
  while (rest && command->count < MAX_OPTIONS) {
    char *name = strsep(&rest, ","), *mark = strpbrk(name, "=:");
    command->options[command->count++] = (CicsOption){name, mark && *mark == '=' ? *operands++ : NULL, mark ? atoi(mark + 1) : 0, mark};
    if (mark) *mark = 0;
  }
}

const CicsOption *option_of(const Command *command, const char *name) {
  for (const CicsOption *option = command->options; option < command->options + command->count; option++) {
    if (!strcmp(option->name, name)) return option;
  }
  return NULL;
}

int number_of(const Command *command, const char *name, int otherwise) {
  const CicsOption *option = option_of(command, name);
  if (!option || !option->has_value) return otherwise;
  if (!option->field) return option->number;
  if (COB_FIELD_IS_NUMERIC(option->field)) return cob_get_int(option->field);
  return option->field->size >= 4 ? fullword_at(option->field->data) : halfword_at(option->field->data);
}

char *name_of(const Command *command, const char *name, size_t most, char to[NAME_ROOM]) {
  const CicsOption *option = option_of(command, name);
  size_t size = option && option->field ? option->field->size : 0;
  if (size > most) size = most;
  while (size && (option->field->data[size - 1] == ' ' || !option->field->data[size - 1])) size--;
  for (size_t i = 0; i < size; i++) to[i] = option->field->data[i] ?: '?';
  to[size] = 0;
  return to;
}

static cob_field *receiver(const Command *command, const char *name) {
  const CicsOption *option = option_of(command, name);
  return option && option->field && !COB_FIELD_CONSTANT(option->field) ? option->field : NULL;
}

/* CICS fills the whole of a binary item, whatever its picture. */
void set_option(const Command *command, const char *name, int64_t value) {
  static const cob_field_attr whole = {COB_TYPE_NUMERIC_BINARY, 18, 0, COB_FLAG_HAVE_SIGN | COB_FLAG_REAL_BINARY};
  cob_field *to = receiver(command, name);
  if (!to) return;
  if (COB_FIELD_IS_NUMERIC(to) && !COB_FIELD_BINARY_SWAP(to)) return cob_move(&(cob_field){8, (unsigned char *)&value, &whole}, to);
  for (size_t i = to->size; i > 0; value >>= 8) to->data[--i] = value;
}

void set_text(const Command *command, const char *name, const char *text, size_t width) {
  cob_field *to = receiver(command, name);
  size_t size = strlen(text);
  for (size_t i = 0; to && i < to->size && (i < width || i < size); i++) to->data[i] = i < size ? text[i] : ' ';
}

unsigned char unset_byte(void) { return run.fill >= 0 ? run.fill : 0; }

static size_t room_of(const CicsOption *option) {
  return option->number > (int)option->field->size ? (size_t)option->number : option->field->size;
}

Text bytes_of(const Command *command, const char *area, int size) {
  const CicsOption *option = option_of(command, area);
  if (!option || !option->field || size <= 0) return (Text){0};
  size_t room = room_of(option);
  if ((size_t)size <= room) return (Text){option->field->data, size};
  count_output(size);
  return (Text){memcpy(memset(case_alloc(size), unset_byte(), size), option->field->data, room), size};
}

Text data_of(const Command *command, const char *area) {
  const CicsOption *option = option_of(command, area);
  return bytes_of(command, area, number_of(command, "LENGTH", option && option->field ? option->field->size : 0));
}

void store_option(const Command *command, const char *area, const void *data, size_t size) {
  cob_field *to = receiver(command, area);
  if (!to || !size) return;
  size_t room = room_of(option_of(command, area));
  memmove(to->data, data, size < room ? size : room);
}

bool give_data(const Command *command, Text data) {
  cob_field *into = receiver(command, "INTO");
  int most = number_of(command, "MAXLENGTH", number_of(command, "LENGTH", into ? into->size : 0));
  if (most < 0) most = 0;
  store_option(command, "INTO", data.data, data.size < (uint32_t)most ? data.size : (uint32_t)most);
  set_option(command, "LENGTH", data.size);
  return !into || data.size <= (uint32_t)most;
}
