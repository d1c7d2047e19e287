/* Intrinsic functions that the mainframe refuses some arguments of, and the days that INTDATE(LILIAN) counts. */
#include "items.h"

/* The Lilian number of 31 December 1600, which is day 0 of the standard's count. */
#define LILIAN_OF_DAY_ZERO 6653
/* The calendar repeats after 400 years, so a Lilian date before 1601 is worked out as one that much later. */
#define DAYS_OF_CYCLE 146097
#define LAST_DAY 3067671

static cob_field *whole(long number) {
  static cob_decimal d;
  if (!d.value->_mp_d) cob_decimal_init(&d);
  mpz_set_si(d.value, number);
  d.scale = 0;
  return field_of(&d);
}

static cob_field *bad_argument(const char *message) {
  if (is_probing()) return whole(0);
  note_undefined_behaviour("bad-function-argument");
  end_case(END_ABEND, 4038, message);
}

typedef cob_field *Function(cob_field *);

/* `year` is what one more year adds to a date. libcob gives 0 for a date that does not exist. */
static cob_field *days_of(cob_field *date, Function *convert, long year) {
  if (!dialect.is_zos) return convert(date);
  bool is_lilian = has_option(OPTION_LILIAN);
  long given = cob_get_llint(date), cycles = is_lilian && given / year < 1601;
  long days = given < 0 || given / year > 9999 ? 0 : cob_get_llint(convert(whole(given + cycles * 400 * year)));
  if (days && is_lilian) days += LILIAN_OF_DAY_ZERO - cycles * DAYS_OF_CYCLE, note_entry("intdate");
  return days > 0 ? whole(days) : bad_argument("a date function was given a date that does not exist");
}

static cob_field *date_of(cob_field *days, Function *convert, long year) {
  if (!dialect.is_zos) return convert(days);
  long given = cob_get_llint(days), standard = given - (has_option(OPTION_LILIAN) ? LILIAN_OF_DAY_ZERO : 0);
  if (given < 1 || standard > LAST_DAY) return bad_argument("a date function was given a day that is out of range");
  if (standard != given) note_entry("intdate");
  cob_field *date = convert(whole(standard < 1 ? standard + DAYS_OF_CYCLE : standard));
  if (standard < 1) cob_set_int(date, cob_get_int(date) - 400 * year);
  return date;
}

cob_field *cob_intr_integer_of_date(cob_field *date) { return days_of(date, REAL(cob_intr_integer_of_date), 10000); }
cob_field *cob_intr_integer_of_day(cob_field *date) { return days_of(date, REAL(cob_intr_integer_of_day), 1000); }
cob_field *cob_intr_date_of_integer(cob_field *days) { return date_of(days, REAL(cob_intr_date_of_integer), 10000); }
cob_field *cob_intr_day_of_integer(cob_field *days) { return date_of(days, REAL(cob_intr_day_of_integer), 1000); }

static cob_field *number_in(cob_field *text, cob_field *currency, bool has_currency) {
  bool is_blank = !trimmed_size(text->data, text->size);
  cob_field *fault = has_currency ? cob_intr_test_numval_c(text, currency) : cob_intr_test_numval(text);
  if (!is_blank && cob_get_int(fault)) return bad_argument("NUMVAL was given text that is no number");
  /* libcob goes through a double, and so loses the digits that the probes are there to judge. */
  static cob_decimal d;
  if (!d.value->_mp_d) cob_decimal_init(&d);
  mpz_set_ui(d.value, d.scale = 0);
  unsigned char point = cob_get_global_ptr()->cob_current_module->decimal_point;
  bool after_point = false, is_negative = false;
  for (size_t i = 0; i < text->size; i++) {
    const unsigned char *at = text->data + i;
    bool at_currency = currency && text->size - i >= currency->size && !memcmp(at, currency->data, currency->size);
    if (at_currency) i += currency->size - 1;
    else if (*at == point) after_point = true;
    else if (*at == '-' || strchr("RrBb", *at)) is_negative = true;
    if (at_currency || *at < '0' || *at > '9') continue;
    mpz_mul_ui(d.value, d.value, 10);
    mpz_add_ui(d.value, d.value, *at - '0');
    d.scale += after_point;
  }
  if (is_negative) mpz_neg(d.value, d.value);
  return field_of(&d);
}

cob_field *cob_intr_numval(cob_field *text) {
  if (is_host_number(text)) return text;
  return dialect.is_zos ? number_in(text, NULL, false) : REAL(cob_intr_numval)(text);
}

cob_field *cob_intr_numval_c(cob_field *text, cob_field *currency) {
  return dialect.is_zos ? number_in(text, currency, true) : REAL(cob_intr_numval_c)(text, currency);
}

static int sign_of(cob_field *number) { return cob_cmp_int(as_sender(number), 0); }

cob_field *cob_intr_sqrt(cob_field *number) {
  return dialect.is_zos && sign_of(number) < 0 ? bad_argument("SQRT was given a negative number") : REAL(cob_intr_sqrt)(number);
}

cob_field *cob_intr_log(cob_field *number) {
  return dialect.is_zos && sign_of(number) <= 0 ? bad_argument("LOG was given no positive number") : REAL(cob_intr_log)(number);
}

cob_field *cob_intr_log10(cob_field *number) {
  return dialect.is_zos && sign_of(number) <= 0 ? bad_argument("LOG10 was given no positive number") : REAL(cob_intr_log10)(number);
}
