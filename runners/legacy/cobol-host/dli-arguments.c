/* Builds the levels of a call, and reads segment search arguments into them. */
#include "dli.h"

#define MAX_CONDITIONS 1024

/* Those of the call in hand, level after level. */
static Condition conditions[MAX_CONDITIONS];
static uint32_t condition_count;

void dli_begin_call(Call *call, const unsigned char *function, size_t size) {
  condition_count = 0;
  *call = (Call){0};
  memcpy(call->function, function, trimmed_size(function, size < 4 ? size : 4));
}

Status dli_add_level(Call *call, const Pcb *pcb, const unsigned char *name, size_t size) {
  const SegmentType *type = dli_type_named(pcb->database, name, size);
  if (!type || !pcb->segment_options[type - pcb->database->types][0] || type->level <= call->depth) return "AC";
  const SegmentType *above = type;
  for (; above->level > call->depth; above = above->parent) {
    if (above->is_logical) stop_unmodelled("ims-definition", above->name);
    call->levels[above->level] = (Level){above, above == type};
  }
  if (call->depth && call->levels[call->depth].type != above) return "AC";
  call->depth = type->level;
  return NULL;
}

const SearchField *dli_field_named(const Call *call, const unsigned char *name, size_t size) {
  const SegmentType *type = call->levels[call->depth].type;
  for (const SearchField *field = type->fields; field < type->fields + type->field_count; field++) {
    if (!dli_is_named(field->name, name, size)) continue;
    if (!field->size) stop_unmodelled("ims-definition", field->name);
    return field;
  }
  return NULL;
}

uint32_t dli_relation(const unsigned char *name, size_t size) {
  static const struct {
    const char *spellings;
    uint32_t relation;
  } relations[] = {
      {"EQ=  =", IS_EQUAL},
      {"GT>  >", IS_GREATER},
      {"LT<  <", IS_LESS},
      {"GE>==>", IS_GREATER | IS_EQUAL},
      {"LE<==<", IS_LESS | IS_EQUAL},
      /* The NOT sign has these spellings among the code pages that sources come in. */
      {"NE\xac==\xac^==^!==!", IS_LESS | IS_GREATER},
  };
  for (size_t i = 0; size == 2 && i < sizeof relations / sizeof *relations; i++) {
    for (const char *at = relations[i].spellings; *at; at += 2) {
      if (!memcmp(at, name, 2)) return relations[i].relation;
    }
  }
  return 0;
}

void dli_add_condition(Level *level, Condition condition) {
  if (condition_count == MAX_CONDITIONS) stop_unmodelled("ims-call", "more than 1024 qualifications");
  if (!level->condition_count) level->conditions = conditions + condition_count;
  level->condition_count++;
  conditions[condition_count++] = condition;
}

static uint32_t concatenated_size(const Call *call) {
  uint32_t size = 0;
  for (uint32_t depth = 1; depth <= call->depth; depth++) size += call->levels[depth].type->key.size;
  return size;
}

void dli_qualify_by_keys(Call *call, Text keys) {
  const unsigned char *value = copy_of_area(keys, concatenated_size(call));
  for (Level *level = call->levels + 1; level <= call->levels + call->depth; level++) {
    Key key = level->type->key;
    level->is_given = true;
    level->condition_count = 0;
    if (key.size) dli_add_condition(level, (Condition){key.offset, key.size, IS_EQUAL, value});
    value += key.size;
  }
}

/* Reads from after the asterisk. Q and its class only lock, which no other program is there to notice. */
static Status read_codes(Level *level, const unsigned char **at, const unsigned char *end, bool *has_keys) {
  static const char letters[] = "DFLNPUV";
  for (; *at < end && **at != ' ' && **at != '('; ++*at) {
    const char *known = **at ? strchr(letters, **at) : NULL;
    if (known) level->codes |= 1 << (known - letters);
    else if (**at == 'C') *has_keys = true;
    else if (**at == 'Q') ++*at;
    else if (**at && strchr("AGMORSWZ", **at)) stop_unmodelled("ims-call", (char[]){'*', **at, 0});
    else if (**at != '-') return "AJ";
  }
  return NULL;
}

/* Reads from after the opening parenthesis. */
static Status read_conditions(Call *call, const unsigned char *at, const unsigned char *end) {
  for (bool starts_alternative = false;;) {
    if (end - at < DLI_NAME_SIZE + 2) return "AJ";
    const SearchField *field = dli_field_named(call, at, DLI_NAME_SIZE);
    if (!field) return "AK";
    uint32_t relation = dli_relation(at + DLI_NAME_SIZE, 2);
    const unsigned char *value = at + DLI_NAME_SIZE + 2;
    if (!relation || end - value <= field->size) return "AJ";
    dli_add_condition(call->levels + call->depth, (Condition){field->offset, field->size, relation, value, starts_alternative});
    unsigned char joint = value[field->size];
    if (joint == ')') return NULL;
    if (!joint || !strchr("*&#+|", joint)) return "AJ";
    starts_alternative = joint == '+' || joint == '|';
    at = value + field->size + 1;
  }
}

Status dli_read_argument(Call *call, const Pcb *pcb, Text argument) {
  /* IMS would take the byte that follows in storage. */
  if (argument.size <= DLI_NAME_SIZE) note_undefined_behaviour("area-too-short");
  Status refusal = dli_add_level(call, pcb, argument.data, argument.size);
  if (refusal) return refusal;
  const unsigned char *at = argument.data + DLI_NAME_SIZE, *end = argument.data + argument.size;
  bool has_keys = false;
  if (at < end && *at == '*') {
    at++;
    refusal = read_codes(call->levels + call->depth, &at, end, &has_keys);
    if (refusal) return refusal;
  }
  if (at >= end || *at == ' ') return has_keys ? "AJ" : NULL;
  if (*at++ != '(') return "AJ";
  if (!has_keys) return read_conditions(call, at, end);
  uint32_t size = concatenated_size(call);
  if (end - at <= size || at[size] != ')') return "AJ";
  dli_qualify_by_keys(call, (Text){(unsigned char *)at, size});
  return NULL;
}
