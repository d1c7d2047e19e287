/* A user-defined function is compiled as a recursive program whose last argument is its result. */
#include "language.h"

#define MAX_ARGUMENTS 32
#define KEPT_SLOTS 64
#define SHARED_DECIMALS 12
#define EIGHT(list, from) list[from], list[from + 1], list[from + 2], list[from + 3], list[from + 4], list[from + 5], list[from + 6], list[from + 7]

/* Operands that were worked out before their statement, as libcob can run only one STRING at a time. */
static cob_field *kept[KEPT_SLOTS];

cob_field *keep_operand(int slot, const cob_field *operand) {
  cob_field *copy = case_alloc(sizeof *copy);
  *copy = (cob_field){operand->size, memcpy(case_alloc(operand->size + 1), operand->data, operand->size),
                      memcpy(case_alloc(sizeof *operand->attr), operand->attr, sizeof *operand->attr)};
  return kept[slot % KEPT_SLOTS] = copy;
}

cob_field *kept_operand(int slot) { return kept[slot % KEPT_SLOTS]; }

/* Storage that lasts for the case, and that nothing has set. */
static cob_field *new_item(const Shape *shape, size_t size) {
  unsigned char *data = case_alloc(size > shape->size ? size : shape->size);
  memset(data, run.fill >= 0 && !shape->measure.is_dynamic ? run.fill : ' ', shape->size);
  return describe_field(case_alloc(sizeof(Described)), shape, data);
}

/* An argument that is not passed by reference is stored in an item like its parameter, as by COMPUTE or MOVE. */
static cob_field *argument_for(unsigned char **plan, cob_field *given, const cob_field *page) {
  bool is_reference = plan_number(plan);
  int ccsid = plan_number(plan);
  Shape shape = plan_shape(plan);
  if (is_reference) return given;
  cob_field *copy = new_item(&shape, given->size);
  bool is_text = shape.kind == SHAPE_TEXT || shape.kind == SHAPE_GROUP;
  bool repeats = COB_FIELD_TYPE(given) == COB_TYPE_ALPHANUMERIC_ALL && !shape.measure.is_dynamic;
  if (repeats && shape.measure.ccsid == CCSID_UTF16) note_undefined_behaviour("wide-text-use");
  if (is_text && !repeats) move_text(given, ccsid, copy, shape.measure, page);
  else cob_move(given, copy);
  return copy;
}

/* The programs of a run share these for their intermediate results, and the caller may be in the middle of one. */
static void swap_decimals(cob_decimal *saved) {
  cob_decimal *d[SHARED_DECIMALS];
  cob_decimal_alloc(SHARED_DECIMALS, d, d + 1, d + 2, d + 3, d + 4, d + 5, d + 6, d + 7, d + 8, d + 9, d + 10, d + 11);
  for (int i = 0; i < SHARED_DECIMALS; i++) {
    cob_decimal own = *d[i];
    *d[i] = saved[i];
    saved[i] = own;
  }
}

static void call_function(const char *name, cob_field **arguments, int count) {
  int (*entry)() = cob_resolve_cobol(name, COB_FOLD_UPPER, 1);
  cob_global *global = cob_get_global_ptr();
  cob_module *caller = global->cob_current_module;
  cob_field **parameters = caller->cob_procedure_params, *outer_kept[KEPT_SLOTS];
  int exception = global->cob_exception_code;
  cob_decimal decimals[SHARED_DECIMALS];
  void *addresses[MAX_ARGUMENTS] = {0};
  for (int i = 0; i < count; i++) addresses[i] = arguments[i]->data;
  for (int i = 0; i < SHARED_DECIMALS; i++) mpz_init(decimals[i].value), decimals[i].scale = 0;
  memcpy(outer_kept, kept, sizeof kept);
  swap_decimals(decimals);
  caller->cob_procedure_params = arguments;
  global->cob_call_params = count;
  entry(EIGHT(addresses, 0), EIGHT(addresses, 8), EIGHT(addresses, 16), EIGHT(addresses, 24));
  caller->cob_procedure_params = parameters;
  global->cob_exception_code = exception;
  swap_decimals(decimals);
  memcpy(kept, outer_kept, sizeof kept);
  for (int i = 0; i < SHARED_DECIMALS; i++) mpz_clear(decimals[i].value);
}

/* The operands are the code page, a plan with the name, the parameters and the result, and the arguments. */
cob_field *invoke_function(Request request) {
  unsigned char *plan = request.operands[1]->data;
  Text written = plan_text(&plan);
  char name[written.size + 1];
  *(char *)mempcpy(name, written.data, written.size) = 0;
  int count = plan_number(&plan);
  if (count != request.count - 2 || count >= MAX_ARGUMENTS) {
    note_undefined_behaviour("function-mismatch");
    end_case(END_ABEND, 4038, name);
  }
  cob_field *arguments[MAX_ARGUMENTS];
  for (int i = 0; i < count; i++) arguments[i] = argument_for(&plan, request.operands[2 + i], request.operands[0]);
  Shape shape = plan_shape(&plan);
  cob_field *result = arguments[count] = new_item(&shape, 0);
  call_function(name, arguments, count + 1);
  Text content = content_of(result, shape.measure);
  *result = (cob_field){content.size, content.data, result->attr};
  return result;
}
