/* The operands of a call of MQ or DL/I, and the faults that a case injects at one. */
#include "middleware.h"

enum { MISSING = 35 };

uint32_t count_call(void) {
  if (++run.operations > run.step_limit) end_case(END_LOOP, 0, "");
  return run.operations == run.fault_at ? run.fault_status : 0;
}

static bool has_fault(const Dataset *set) { return set && run.fault_file >= 0 && set == setup.datasets + run.fault_file; }

bool fails_to_open(const Dataset *set) { return has_fault(set) && run.fault_status == MISSING; }

bool fails_to_write(const Dataset *set) { return has_fault(set) && run.fault_status != MISSING; }

_Noreturn void stop_unmodelled(const char *id, const char *what) {
  note_undefined_behaviour(id);
  end_case(END_ABEND, 0, what);
}

int operand_count(void) { return cob_get_global_ptr()->cob_call_params; }

/* A fullword may be passed under the name of the group that holds it. */
static bool is_plain_fullword(const cob_field *operand) { return !COB_FIELD_IS_NUMERIC(operand) && operand->size >= 4; }

int32_t number_in(cob_field *operand) { return is_plain_fullword(operand) ? fullword_at(operand->data) : cob_get_int(operand); }

void set_number(cob_field *operand, int32_t value) {
  if (is_plain_fullword(operand)) put_fullword(operand->data, value);
  else cob_set_int(operand, value);
}

Text area_of(const cob_field *operand) { return operand ? (Text){operand->data, operand->size} : (Text){0}; }

static uint32_t usable_size(Text area, uint32_t size) {
  if (size <= area.size || (middleware.areas_vary && area.data)) return size;
  note_undefined_behaviour("area-too-short");
  return area.size;
}

void fill_area(Text area, const unsigned char *data, uint32_t size) {
  uint32_t usable = usable_size(area, size);
  if (usable) memcpy(area.data, data, usable);
}

unsigned char *copy_of_area(Text area, uint32_t size) {
  unsigned char *copy = memset(case_alloc(size), ' ', size);
  uint32_t usable = usable_size(area, size);
  return usable ? memcpy(copy, area.data, usable) : copy;
}

void put_padded(unsigned char *to, size_t size, const char *text) {
  memset(to, ' ', size);
  memcpy(to, text, strnlen(text, size));
}

char *take_string(unsigned char **at) {
  uint32_t size;
  const unsigned char *text = take_text(at, &size);
  return strndup((const char *)text, size);
}

Dataset *take_dataset(unsigned char **at) {
  int32_t file = take_word(at);
  return file < 0 ? NULL : setup.datasets + file;
}
