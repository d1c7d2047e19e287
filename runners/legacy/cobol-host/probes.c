/* Listens to the comparisons that cobol/probes puts into a program. A marker's text is a letter and its numbers. */
#include "operands.h"

#include <ctype.h>

#define MARK_SIZE 4093
#define OPERAND_SIZE 4091
#define MAX_MARKER 48
#define NUMBER_DIGITS 37
#define MAX_SCALE 12
#define MAX_HOLDERS 256
#define MAX_VIEWS 2048
#define MAX_WRAPPED 4
#define EDGE_VARIETY 7

static struct {
  char letter;
  int numbers[3], count;
  Operand operands[2];
  bool reads_past_table;
} probe;

/* What the last few overflows left in their receivers. A test of such a value is where a port's wider type shows. */
static Operand wrapped[MAX_WRAPPED];
static uint32_t wrapped_count;

/* Whether this is the traced build. */
static bool is_stepping;
static Bytes views;
/* The record that each work area holds, and the area that waits for the next record of each file. */
static int32_t holders[MAX_HOLDERS];
static int waiting_holder, waiting_file;
/* The decimal that stands for LOCKSTEP-NUMBER, while the expression beside it is worked out. */
static const cob_decimal *listening;

void probes_begin(void) {
  wrapped_count = views.size = probe.letter = waiting_holder = 0;
  listening = NULL;
  memset(holders, 0xfe, sizeof holders);
  events_begin();
}

bool is_probing(void) { return probe.letter && strchr("CKRNFGAO", probe.letter); }

void probes_report(Bytes *to) {
  put_bytes(to, &views);
  put_bytes(to, &events);
}

void note_read(Dataset *set, int32_t origin, bool sequential) {
  if (origin >= 0 || sequential) set->current = origin;
  if (waiting_holder && set == setup.datasets + waiting_file) {
    if (origin >= 0) holders[waiting_holder] = origin;
    waiting_holder = 0;
  }
  if (sequential) events_follow_record(set - setup.datasets, origin);
  if (sequential) end_iteration();
}

static int32_t held_record(int file, int holder) {
  return holder > 0 && holders[holder] >= -1 ? holders[holder] : setup.datasets[file].current;
}

static void note_view(int file, int holder, int view) {
  int32_t use[] = {file, held_record(file, holder), view};
  bool repeats = views.size && !memcmp(views.data + views.size - sizeof use, use, sizeof use);
  if (use[1] >= 0 && !repeats && views.size < MAX_VIEWS * sizeof use) put_raw(&views, use, sizeof use);
}

static void read_entry(const cob_field *text) {
  char id[MAX_MARKER] = {0};
  memcpy(id, text->data + 1, text->size - 1);
  if (text->data[0] == 'X') note_undefined_behaviour(id);
  else note_entry(id);
}

static void read_marker(const cob_field *text) {
  probe.letter = 0;
  if (text->data[0] == 'E' || text->data[0] == 'X') return read_entry(text);
  if (++run.steps > run.step_limit) end_case(END_LOOP, 0, "");
  const unsigned char *at = text->data + 1, *end = text->data + text->size;
  int *numbers = probe.numbers;
  for (int i = 0; i < 3; i++, at++) {
    bool negative = at < end && *at == '-';
    for (at += negative, numbers[i] = 0; at < end && *at != ' '; at++) numbers[i] = numbers[i] * 10 + *at - '0';
    if (negative) numbers[i] = -numbers[i];
  }
  probe.letter = text->data[0];
  probe.count = probe.reads_past_table = 0;
  listening = NULL;
  is_stepping |= probe.letter == 'P';
  if (is_stepping) trace_marker(&events, probe.letter, numbers[0]);
  if (probe.letter == 'B' && run.flags & WANT_TRACE) events_lead_to(numbers[0]);
  if (probe.letter == 'B' || probe.letter == 'U') count_branch(numbers[0], probe.letter == 'B' ? 1 : -1);
  else if (probe.letter == 'T') note_true(numbers[0]);
  else if (probe.letter == 'S') note_test(numbers[0]);
  else if (probe.letter == 'D') note_decision(numbers[0]);
  else if (probe.letter == 'M' && run.mutant < 0) note_mutant(numbers[0]);
  else if (probe.letter == 'L') labels_step(setup.datasets[numbers[0]].labelling, numbers[1]);
  else if (probe.letter == 'V') note_view(numbers[0], numbers[1], numbers[2]);
  else if (probe.letter == 'H' && numbers[2] >= 0) holders[numbers[1]] = held_record(numbers[0], numbers[2]);
  else if (probe.letter == 'H') waiting_file = numbers[0], waiting_holder = numbers[1];
}

static Wide power_of_ten(int exponent) {
  Wide power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

/* Values too large to align are held at a bound that still compares as larger than any field. */
static inline Wide at_scale(const Operand *operand, int scale) {
  static const Wide bound = (Wide)1 << 120;
  Wide value = operand->value;
  for (int at = operand->scale; at < scale && value < bound && value > -bound; at++) value *= 10;
  return value;
}

/* libcob uses its decimals again for the next operand. */
static const cob_decimal *keep_decimal(const cob_decimal *decimal) {
  static cob_decimal kept[2];
  cob_decimal *copy = kept + probe.count % 2;
  if (!copy->value->_mp_d) cob_decimal_init(copy);
  mpz_set(copy->value, decimal->value);
  copy->scale = decimal->scale;
  return copy;
}

static Operand from_decimal(const cob_decimal *decimal) {
  static mpz_t value, rest;
  if (!value->_mp_d) mpz_inits(value, rest, NULL);
  Operand operand = {NUMBER, 0, decimal->scale, false, true};
  /* libcob marks the quotient of a division by zero with an absurd scale. */
  if (decimal->scale < -1000) return (Operand){NUMBER};
  mpz_set(value, decimal->value);
  if (operand.scale > MAX_SCALE) {
    mpz_ui_pow_ui(rest, 10, operand.scale - MAX_SCALE);
    mpz_tdiv_qr(value, rest, value, rest);
    operand.inexact = mpz_sgn(rest) != 0;
    operand.scale = MAX_SCALE;
  }
  Wide magnitude = (Wide)1 << 120;
  if (mpz_sizeinbase(value, 2) < 120) magnitude = (Wide)mpz_getlimbn(value, 1) << 64 | mpz_getlimbn(value, 0);
  operand.value = mpz_sgn(value) < 0 ? -magnitude : magnitude;
  if (run.flags & WANT_TRACE) operand.exact = keep_decimal(decimal);
  return operand;
}

/* libcob respells the sign of a zoned number as it reads it, so a probe reads a copy. */
static cob_field *copy_of(cob_field *field) {
  static unsigned char bytes[64];
  static cob_field copy;
  if (COB_FIELD_TYPE(field) != COB_TYPE_NUMERIC_DISPLAY || field->size > sizeof bytes) return field;
  copy = (cob_field){field->size, memcpy(bytes, field->data, field->size), field->attr};
  return &copy;
}

/* GnuCOBOL 3.1 takes every floating-point item for one that is not numeric. */
static bool holds_no_number(cob_field *field) {
  return COB_FIELD_IS_NUMERIC(field) && !COB_FIELD_IS_FP(field) && !cob_is_numeric(field);
}

/* Most numbers are a few plain digits, and are read far sooner here than by libcob. */
static bool read_plain_digits(const cob_field *field, Operand *operand) {
  if (COB_FIELD_TYPE(field) != COB_TYPE_NUMERIC_DISPLAY || field->size > 18) return false;
  if (COB_FIELD_SIGN_SEPARATE(field) && COB_FIELD_HAVE_SIGN(field)) return false;
  int64_t value = 0;
  for (size_t i = 0; i < field->size; i++) {
    unsigned digit = field->data[i] - '0';
    if (digit > 9) return false;
    value = 10 * value + digit;
  }
  operand->kind = NUMBER;
  operand->value = value;
  operand->scale = field->attr->scale;
  return true;
}

static void read_number(cob_field *original, Operand *operand) {
  static cob_decimal decimal;
  if (read_plain_digits(original, operand)) return;
  cob_field *field = copy_of(original);
  if (holds_no_number(field)) {
    operand->valid = false;
  } else if (COB_FIELD_DIGITS(field) <= 18 && !COB_FIELD_IS_FP(field)) {
    cob_field_attr whole = *field->attr;
    whole.scale = 0;
    operand->kind = NUMBER;
    operand->value = cob_get_llint(&(cob_field){field->size, field->data, &whole});
    operand->scale = field->attr->scale;
  } else {
    if (!decimal.value->_mp_d) cob_decimal_init(&decimal);
    REAL(cob_decimal_set_field)(&decimal, field);
    *operand = from_decimal(&decimal);
  }
}

/* The operand is filled in place, since copying it costs more than reading it. */
static void read_field(cob_field *field, Operand *operand) {
  *operand = (Operand){COB_FIELD_TYPE(field) == COB_TYPE_ALPHANUMERIC_ALL ? REPEATED : TEXT, .valid = true};
  if (COB_FIELD_IS_NUMERIC(field)) read_number(field, operand);
  operand->bytes = field->data;
  operand->size = field->size;
}

static inline unsigned char byte_at(const Operand *operand, size_t index) {
  if (operand->kind == REPEATED) return operand->bytes[index % operand->size];
  return index < operand->size ? operand->bytes[index] : ' ';
}

static bool is_zero_constant(const Operand *operand) { return operand->kind == REPEATED && operand->bytes[0] == '0'; }

/* -2 or 2 for far apart, -1 or 1 for one unit or one character apart, 0 for equal. */
static int distance(const Operand *a, const Operand *b) {
  if ((a->kind == NUMBER || is_zero_constant(a)) && (b->kind == NUMBER || is_zero_constant(b))) {
    int scale = a->scale > b->scale ? a->scale : b->scale;
    Wide difference = at_scale(a, scale) - at_scale(b, scale);
    return difference < -1 ? -2 : difference > 1 ? 2 : (int)difference;
  }
  int sign = 0;
  for (size_t i = 0; i < a->size || i < b->size; i++) {
    unsigned char left = byte_at(a, i), right = byte_at(b, i);
    if (left == right) continue;
    if (sign) return 2 * sign;
    sign = rank_of(left) < rank_of(right) ? -1 : 1;
  }
  return sign;
}

/* What rounding would do with a result, and how near it is to overflowing its receiver. True if it overflows. */
static bool note_result(const Operand *result, uint32_t site, int digits, int scale) {
  int finest = result->scale > scale ? result->scale : scale;
  Wide value = at_scale(result, finest), unit = power_of_ten(finest - scale), limit = power_of_ten(digits);
  Wide magnitude = value < 0 ? -value : value, kept = magnitude / unit, dropped = magnitude % unit;
  uint32_t signed_site = mix(mix(6, site), (value > 0) - (value < 0));
  uint32_t fraction = 2 * dropped < unit ? (dropped || result->inexact) : 2 * dropped > unit || result->inexact ? 2 : 3 + kept % 2;
  uint32_t size = (kept > 0) + (kept >= limit / 10) + (kept >= limit - 1) + (kept >= limit) + (kept > limit);
  uint32_t bits = (kept > INT16_MAX) + (kept > INT32_MAX) + (kept > (Wide)1 << 53) + (kept > INT64_MAX);
  add_feature(FEATURE_RESULT, mix(signed_site, 10 * fraction + (kept >= limit) + 2 * (kept == 0)));
  add_feature(FEATURE_RESULT, mix(signed_site, 100 + size));
  add_feature(FEATURE_RESULT, mix(signed_site, 200 + bits));
  /* Binary floating point is off on some of the results that lie exactly on a half or a whole, so several are kept. */
  bool is_on_edge = finest > scale && (fraction == 0 || fraction > 2) && kept > 9 && kept < limit;
  if (is_on_edge) add_feature(FEATURE_RESULT, mix(mix(6, site), 300 + 2 * (kept % EDGE_VARIETY) + (fraction > 0)));
  if (kept > limit) wrapped[wrapped_count++ % MAX_WRAPPED] = (Operand){NUMBER, (value < 0 ? -kept : kept) % limit, scale};
  return kept >= limit;
}

static inline bool is_wrapped(const Operand *operand) {
  for (uint32_t i = 0; i < wrapped_count && i < MAX_WRAPPED && operand->kind == NUMBER && operand->value; i++) {
    if (wrapped[i].scale == operand->scale && wrapped[i].value == operand->value) return true;
  }
  return false;
}

/* Two totals that agree at zero have shown less than two that agree at something. */
static int size_class(const Operand *number) {
  Wide magnitude = number->value < 0 ? -number->value : number->value;
  return (magnitude > 0) + (magnitude > 1) + (magnitude > 99) + 4 * (number->value < 0);
}

static bool is_digits(const Operand *text) {
  for (size_t i = 0; i < text->size; i++) {
    if (text->bytes[i] < '0' || text->bytes[i] > '9') return false;
  }
  return true;
}

/* 0 for a number or digits, 1 for letters and spaces, and -1 for anything else. */
static int class_of(const Operand *operand) {
  if (operand->kind == NUMBER || is_digits(operand)) return 0;
  for (size_t i = 0; i < operand->size; i++) {
    if (operand->bytes[i] != ' ' && !isalpha(operand->bytes[i])) return -1;
  }
  return 1;
}

static void take_comparison(const Operand *first) {
  bool after_wrap = is_wrapped(first) || is_wrapped(first + 1);
  /* Bad digits are harmless where they are compared as text, as with SPACES. */
  for (int side = 0; side < 2; side++) {
    const Operand *own = first + side, *other = first + 1 - side;
    bool as_number = other->kind == NUMBER || is_zero_constant(other) || !other->valid;
    if (own->kind == TEXT && !own->valid && as_number && !probe.reads_past_table) note_undefined_behaviour("bad-digits");
  }
  if (has_made_up_values) check_made_up_test((Text){(void *)first[0].bytes, first[0].size}, (Text){(void *)first[1].bytes, first[1].size});
  int outcome = distance(first, first + 1);
  if (probe.reads_past_table && outcome == 0) note_undefined_behaviour("past-table");
  note_outcome(probe.numbers[0], 100 * after_wrap + (outcome == 0 && first->kind == NUMBER ? 10 + size_class(first) : outcome));
  if (run.flags & WANT_TRACE) add_event(probe.numbers[0], (outcome > 0) - (outcome < 0), after_wrap, first, 2);
}

static void take_result(const Operand *result) {
  if (result->kind == TEXT && !result->valid) note_undefined_behaviour("bad-digits");
  if (run.flags & NO_FEATURES) return;
  bool is_number = result->kind == NUMBER && result->valid;
  bool overflows = is_number && note_result(result, probe.numbers[0], probe.numbers[1], probe.numbers[2]);
  if (run.flags & WANT_TRACE) add_event(probe.numbers[0], overflows ? 1 : -1, false, result, 1);
}

static inline bool wants_operand(void) {
  return probe.letter == 'C' || probe.letter == 'K' || probe.letter == 'R' || probe.letter == 'N';
}

/* Call it when the probe's next operand has been read. */
static void take_operand(void) {
  char letter = probe.letter;
  if (++probe.count < 2 && letter == 'C') return;
  probe.letter = 0;
  if (letter == 'C') take_comparison(probe.operands);
  else if (letter == 'R') take_result(probe.operands);
  else if (letter == 'N' && !is_digits(probe.operands)) note_undefined_behaviour("bad-digits");
  else if (letter == 'K' && run.flags & WANT_TRACE) add_event(probe.numbers[0], class_of(probe.operands), false, probe.operands, 1);
}

/* `UNTIL ENTRY (I) = KEY OR I > MAX` looks one entry too far, which does no harm unless it finds the key there. */
bool may_read_past_table(void) {
  probe.reads_past_table |= probe.letter == 'C';
  return probe.reads_past_table;
}

static inline bool is_operand_item(const cob_field *field) {
  uint64_t start, wanted;
  if (field->size != OPERAND_SIZE) return false;
  memcpy(&start, field->data, sizeof start);
  memcpy(&wanted, "LOCKSTEP", sizeof wanted);
  return start == wanted && field->data[sizeof start] == '-';
}

int cob_cmp(cob_field *left, cob_field *right) {
  if (left->size == MARK_SIZE && right->size < MAX_MARKER && COB_FIELD_CONSTANT(right) && !left->data[0]) {
    read_marker(right);
    /* Only two probes are ever true: that of the mutant in force, and the one that asks whether the run is traced. */
    if (probe.letter == 'W') return !(run.flags & WANT_TRACE);
    return probe.letter != 'M' || probe.numbers[0] != run.mutant;
  }
  if (!is_operand_item(left)) return ordered_cmp(left, right);
  if (is_stepping) trace_operand(&events, right);
  if (is_stepping || !wants_operand()) return 1;
  read_field(right, probe.operands + probe.count);
  take_operand();
  return 1;
}

void cob_decimal_set_field(cob_decimal *decimal, cob_field *field) {
  if (field->size == NUMBER_DIGITS && probe.letter && !memcmp(field->data, "7390851332151606", 16)) {
    listening = decimal;
    return;
  }
  if (listening) field = copy_of(field);
  if (listening && holds_no_number(field)) note_undefined_behaviour("bad-digits");
  REAL(cob_decimal_set_field)(decimal, as_sender(field));
}

int cob_decimal_cmp(cob_decimal *left, cob_decimal *right) {
  if (left != listening) {
    settle_result(is_number(left) ? right : left, false);
    return REAL(cob_decimal_cmp)(left, right);
  }
  listening = NULL;
  if (probe.letter && strchr("FGAO", probe.letter)) {
    if (check_operand(probe.letter, probe.numbers, probe.count++, right)) probe.letter = 0;
    return 1;
  }
  if (!wants_operand()) return 1;
  probe.operands[probe.count] = from_decimal(right);
  take_operand();
  return 1;
}
