/*
 * Arithmetic as on the mainframe. The printed source has operands that are instructions (see cobol/probes/print-value.ts):
 * twelve digits that mark them, a kind, two digits each for the integer places, the decimals, and the decimals of an
 * inverse, and nineteen to which an exponent is added.
 */
#include "items.h"

#define NOT_A_NUMBER (-32768)
#define NO_LIMIT 99
#define FLOAT_DIGITS 15
/* A power is worked out to this many digits, and has overflowed any item long before it has that many integer places. */
#define POWER_DIGITS 120
#define LARGEST_POWER 80
#define RESULT_SLOTS 64
#define RESULT_DIGITS 250

typedef unsigned __int128 Wide;
typedef struct {
  enum { CUT = 1, POWER, FLOAT, GUARD } kind;
  int integers, decimals, inverse_decimals;
  int64_t exponent;
} Instruction;

/* Whether the statement has ON SIZE ERROR, where a function must know; and whether it was a power that last gave no number. */
static bool is_guarded, has_undefined_power;
static mpz_t unit;

void arithmetic_begin(void) {
  if (!unit->_mp_d) mpz_init(unit);
  is_guarded = has_undefined_power = false;
}

/* A probe works a value out ahead of the program, which may never get there. */
static void doubt(const char *id) {
  if (!is_probing()) note_undefined_behaviour(id);
}

static void divided_by_zero(void) {
  if (!dialect.is_zos || is_probing()) return;
  note_entry("zero-divisor");
  end_case(END_ABEND, SYSTEM_ABEND(0x0cb), "a division by zero");
}

bool is_number(const cob_decimal *d) { return d->scale != NOT_A_NUMBER; }

static mpz_srcptr power_of_ten(int exponent) {
  static mpz_t known[64];
  if (exponent >= 0 && exponent < 64) {
    if (!known[exponent]->_mp_d) mpz_init(known[exponent]), mpz_ui_pow_ui(known[exponent], 10, exponent);
    return known[exponent];
  }
  mpz_ui_pow_ui(unit, 10, exponent);
  return unit;
}

void cut_decimals(cob_decimal *d, int decimals) {
  if (d->scale <= decimals) return;
  mpz_tdiv_q(d->value, d->value, power_of_ten(d->scale - decimals));
  d->scale = decimals;
}

void round_decimals(cob_decimal *d, int decimals) {
  if (d->scale <= decimals) return;
  cut_decimals(d, decimals + 1);
  if (mpz_sgn(d->value) < 0) mpz_sub_ui(d->value, d->value, 5);
  else mpz_add_ui(d->value, d->value, 5);
  cut_decimals(d, decimals);
}

bool has_more_integers(const cob_decimal *d, int integers) {
  if (!mpz_sgn(d->value)) return false;
  return integers + d->scale <= 0 || mpz_cmpabs(d->value, power_of_ten(integers + d->scale)) >= 0;
}

/* Too high by one at most. */
static int integer_digits(const cob_decimal *d) { return (int)mpz_sizeinbase(d->value, 10) - d->scale; }

static bool read_instruction(cob_decimal *d, Instruction *instruction) {
  static const Wide e19 = 10000000000000000000ull;
  if (!dialect.is_zos || mpz_size(d->value) < 2 || mpz_sgn(d->value) < 0 || !is_number(d)) return false;
  if (d->scale < 0 || (unsigned)(integer_digits(d) - 38) > 1) return false;
  static cob_decimal whole;
  if (!whole.value->_mp_d) cob_decimal_init(&whole);
  mpz_set(whole.value, d->value);
  whole.scale = d->scale;
  cut_decimals(&whole, 0);
  Wide digits = (Wide)mpz_getlimbn(whole.value, 1) << 64 | mpz_getlimbn(whole.value, 0);
  uint64_t head = digits / e19;
  if (head / 10000000 != 739085133215) return false;
  *instruction = (Instruction){head / 1000000 % 10, head / 10000 % 100, head / 100 % 100, head % 100,
                               (uint64_t)(digits % e19) - 5000000000000000000ull};
  return true;
}

/* Whether the compiler really drops high digits is not known, so they are kept and the case is in doubt. */
static void cut(cob_decimal *d, const Instruction *to) {
  if (to->decimals != NO_LIMIT) cut_decimals(d, to->decimals);
  if (to->integers != NO_LIMIT && has_more_integers(d, to->integers)) doubt("high-digits-lost");
}

void cob_decimal_mul(cob_decimal *d, cob_decimal *factor) {
  Instruction instruction;
  if (!read_instruction(factor, &instruction)) return REAL(cob_decimal_mul)(d, factor);
  if (!is_number(d)) return;
  if (instruction.kind == CUT) cut(d, &instruction);
  if (instruction.kind == GUARD) is_guarded = true;
  if (instruction.kind == FLOAT) round_decimals(d, FLOAT_DIGITS + 1 - integer_digits(d));
}

static void set_undefined(cob_decimal *d) {
  d->scale = NOT_A_NUMBER;
  has_undefined_power = true;
}

/* False if it is too large. One that is too small for any item becomes zero. */
static bool multiply_finely(cob_decimal *d, cob_decimal *factor) {
  mpz_mul(d->value, d->value, factor->value);
  d->scale += factor->scale;
  cut_decimals(d, POWER_DIGITS - integer_digits(d));
  if (!mpz_sgn(d->value) || integer_digits(d) < -POWER_DIGITS) mpz_set_ui(d->value, d->scale = 0);
  return integer_digits(d) <= LARGEST_POWER;
}

static bool raise_to(cob_decimal *d, uint64_t exponent) {
  static cob_decimal base;
  if (!base.value->_mp_d) cob_decimal_init(&base);
  mpz_set(base.value, d->value);
  base.scale = d->scale;
  mpz_set_ui(d->value, 1);
  d->scale = 0;
  for (; exponent; exponent >>= 1) {
    if (exponent & 1 && !multiply_finely(d, &base)) return false;
    if (exponent > 1 && !multiply_finely(&base, &base)) return false;
  }
  return true;
}

static void whole_power(cob_decimal *d, const Instruction *power) {
  static cob_decimal divisor;
  if (!divisor.value->_mp_d) cob_decimal_init(&divisor);
  if (!mpz_sgn(d->value) && power->exponent <= 0) return set_undefined(d);
  if (!raise_to(d, llabs(power->exponent))) return set_undefined(d);
  cut(d, power);
  if (power->exponent >= 0) return;
  if (!mpz_sgn(d->value)) return set_undefined(d);
  mpz_set(divisor.value, d->value);
  divisor.scale = d->scale;
  mpz_set_ui(d->value, 1);
  d->scale = 0;
  REAL(cob_decimal_div)(d, &divisor);
  if (power->inverse_decimals != NO_LIMIT) cut_decimals(d, power->inverse_decimals);
}

void cob_decimal_pow(cob_decimal *d, cob_decimal *exponent) {
  Instruction power = {POWER, NO_LIMIT, NO_LIMIT, NO_LIMIT};
  if (!dialect.is_zos || !is_number(d) || !is_number(exponent)) return REAL(cob_decimal_pow)(d, exponent);
  if (read_instruction(exponent, &power)) return whole_power(d, &power);
  if (has_more_integers(exponent, 18)) return set_undefined(d);
  if (exponent->scale <= 0 || mpz_divisible_p(exponent->value, power_of_ten(exponent->scale))) {
    cut_decimals(exponent, 0);
    power.exponent = mpz_get_si(exponent->value) * mpz_get_si(power_of_ten(-exponent->scale));
    return whole_power(d, &power);
  }
  bool is_real = mpz_sgn(d->value) > 0 || (!mpz_sgn(d->value) && mpz_sgn(exponent->value) > 0);
  if (!is_real || !fractional_power(d, exponent, LARGEST_POWER)) set_undefined(d);
}

void cob_decimal_div(cob_decimal *d, cob_decimal *divisor) {
  if (is_number(d) && is_number(divisor) && !mpz_sgn(divisor->value)) has_undefined_power = false;
  REAL(cob_decimal_div)(d, divisor);
}

/* A result has come to its store or its comparison. libcob has made it no number if a divisor was zero. */
void settle_result(const cob_decimal *d, bool has_size_error) {
  if (has_size_error) is_guarded = false;
  if (is_number(d) || has_size_error) return;
  if (has_undefined_power) doubt("undefined-power");
  else divided_by_zero();
}

int cob_decimal_get_field(cob_decimal *d, cob_field *field, const int options) {
  settle_result(d, options & COB_STORE_KEEP_ON_OVERFLOW);
  int fault = REAL(cob_decimal_get_field)(d, with_all_decimals(field), options);
  currency_settle();
  return fault;
}

static bool is_zero(cob_field *field) {
  static cob_decimal d;
  if (!d.value->_mp_d) cob_decimal_init(&d);
  REAL(cob_decimal_set_field)(&d, as_sender(field));
  return !mpz_sgn(d.value);
}

void cob_div(cob_field *dividend, cob_field *divisor, const int options) {
  if (!(options & COB_STORE_KEEP_ON_OVERFLOW) && is_zero(divisor)) divided_by_zero();
  REAL(cob_div)(dividend, as_sender(divisor), options);
}

void cob_div_quotient(cob_field *dividend, cob_field *divisor, cob_field *quotient, const int options) {
  if (!(options & COB_STORE_KEEP_ON_OVERFLOW) && is_zero(divisor)) divided_by_zero();
  REAL(cob_div_quotient)(as_sender(dividend), as_sender(divisor), quotient, options);
  currency_settle();
}

static void check_divisor_of_function(cob_field *divisor) {
  if (!dialect.is_zos || !is_zero(divisor)) return;
  if (is_guarded) doubt("zero-divisor-in-function");
  else divided_by_zero();
}

cob_field *cob_intr_mod(cob_field *dividend, cob_field *divisor) {
  check_divisor_of_function(divisor);
  return REAL(cob_intr_mod)(as_sender(dividend), as_sender(divisor));
}

cob_field *cob_intr_rem(cob_field *dividend, cob_field *divisor) {
  check_divisor_of_function(divisor);
  return REAL(cob_intr_rem)(as_sender(dividend), as_sender(divisor));
}

/* It lasts until so many more have been made, as those of libcob do. */
cob_field *field_of(cob_decimal *d) {
  static struct {
    cob_field field;
    cob_field_attr attribute;
    char digits[RESULT_DIGITS + 2];
  } slots[RESULT_SLOTS];
  static unsigned used;
  __auto_type slot = slots + used++ % RESULT_SLOTS;
  cut_decimals(d, POWER_DIGITS);
  if (d->scale < 0) mpz_mul(d->value, d->value, power_of_ten(-d->scale));
  int scale = d->scale < 0 ? 0 : d->scale;
  gmp_snprintf(slot->digits, sizeof slot->digits, "%+0*Zd", scale + 2, d->value);
  size_t size = strlen(slot->digits);
  int flags = COB_FLAG_HAVE_SIGN | COB_FLAG_SIGN_SEPARATE | COB_FLAG_SIGN_LEADING;
  slot->attribute = (cob_field_attr){COB_TYPE_NUMERIC_DISPLAY, size - 1, scale, flags, NULL};
  slot->field = (cob_field){size, (unsigned char *)slot->digits, &slot->attribute};
  return &slot->field;
}

/* An operation within the argument of a function. */
cob_field *cob_intr_binop(cob_field *left, const int operator, cob_field *right) {
  static cob_decimal a, b;
  if (!dialect.is_zos) return REAL(cob_intr_binop)(left, operator, right);
  if (!a.value->_mp_d) cob_decimal_init(&a), cob_decimal_init(&b);
  cob_decimal_set_field(&a, left);
  cob_decimal_set_field(&b, right);
  if (operator == '/') check_divisor_of_function(right);
  if (operator == '+') cob_decimal_add(&a, &b);
  if (operator == '-') cob_decimal_sub(&a, &b);
  if (operator == '*') cob_decimal_mul(&a, &b);
  if (operator == '/') cob_decimal_div(&a, &b);
  if (operator == '^') cob_decimal_pow(&a, &b);
  if (is_number(&a)) return field_of(&a);
  if (operator == '^') doubt("undefined-power");
  mpz_set_ui(a.value, a.scale = 0);
  return field_of(&a);
}
