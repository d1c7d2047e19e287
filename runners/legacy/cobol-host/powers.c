/* A power whose exponent is a fraction. libcob takes a millisecond over one, for hundreds of digits that no item keeps. */
#include "host.h"

#include <math.h>

#define BITS 256
/* More than the mainframe's longest floating point has. Rounding there makes a result that should be exact so. */
#define KEPT_DIGITS 48
#define HALVINGS 20
#define TERMS 18

static mpf_t base, power, sum, small, scratch;

static void set_number(mpf_t to, const cob_decimal *from) {
  mpf_set_z(to, from->value);
  mpf_set_ui(scratch, 10);
  mpf_pow_ui(scratch, scratch, abs(from->scale));
  (from->scale < 0 ? mpf_mul : mpf_div)(to, to, scratch);
}

/* Sets `sum` to e to the power of x, by the series for a small part of x. */
static void exponential(const mpf_t x) {
  mpf_div_2exp(small, x, HALVINGS);
  mpf_set_ui(sum, 1);
  for (int term = TERMS; term > 0; term--) {
    mpf_mul(sum, sum, small);
    mpf_div_ui(sum, sum, term);
    mpf_add_ui(sum, sum, 1);
  }
  for (int i = 0; i < HALVINGS; i++) mpf_mul(sum, sum, sum);
}

/* Sets `base` to its logarithm: the machine's, and the series for what that leaves. */
static void logarithm(void) {
  double rough = log(mpf_get_d(base));
  mpf_set_d(scratch, -rough);
  exponential(scratch);
  mpf_mul(small, base, sum);
  mpf_sub_ui(small, small, 1);
  mpf_set_d(base, rough);
  mpf_set_si(sum, -1);
  for (int term = 1; term <= 4; term++) {
    mpf_mul(sum, sum, small);
    mpf_neg(sum, sum);
    mpf_div_ui(scratch, sum, term);
    mpf_add(base, base, scratch);
  }
}

/* The number is not negative. False if the result has more than so many digits. */
bool fractional_power(cob_decimal *d, const cob_decimal *exponent, int most_digits) {
  if (!mpz_sgn(d->value)) return true;
  if (!base->_mp_d) {
    mpf_ptr all[] = {base, power, sum, small, scratch};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) mpf_init2(all[i], BITS);
  }
  set_number(base, d);
  set_number(power, exponent);
  logarithm();
  mpf_mul(power, power, base);
  double digits = mpf_get_d(power) / M_LN10;
  if (digits > most_digits) return false;
  /* So small a result is zero in every item. */
  if (digits < -200) return mpz_set_ui(d->value, d->scale = 0), true;
  exponential(power);
  d->scale = digits > KEPT_DIGITS ? 0 : KEPT_DIGITS - (int)digits;
  mpf_set_ui(scratch, 10);
  mpf_pow_ui(scratch, scratch, d->scale);
  mpf_mul(sum, sum, scratch);
  mpf_set_d(scratch, 0.5);
  mpf_add(sum, sum, scratch);
  mpz_set_f(d->value, sum);
  for (; d->scale > 0 && mpz_divisible_ui_p(d->value, 10); d->scale--) mpz_divexact_ui(d->value, d->value, 10);
  return true;
}
