/* The services that end a run, wait, dump, give the PARM or give a random number. */
#include "system.h"

#define PARM_SIZE 80
#define MULTIPLIER 950706376
#define MODULUS 2147483647
enum { BAD_SEED = 2524 };

static _Noreturn void abend(const unsigned char *code, size_t size) {
  int value = 0;
  for (size_t i = 0; code && cob_get_global_ptr()->cob_call_params > 0 && i < size; i++) value = value << 8 | code[i];
  end_case(END_ABEND, value & 0xfff, "");
}

int CEE3ABD(const unsigned char *code) { abend(code, 4); }
int CEE3AB2(const unsigned char *code) { abend(code, 4); }
int ILBOABN0(const unsigned char *code) { abend(code, 2); }

/* The clock is frozen, so no time passes. */
int CEE3DLY(const void *seconds, unsigned char *feedback) { return give_feedback(1, feedback, 0, 0); }
int CEEDLYM(const void *milliseconds, unsigned char *feedback) { return give_feedback(1, feedback, 0, 0); }
int ILBOWAT0(void) { return 0; }

/* A dump goes to CEEDUMP, which is no output of the program. */
int CEE3DMP(const void *title, const void *options, unsigned char *feedback) { return give_feedback(2, feedback, 0, 0); }

int CEE3PRM(unsigned char *text, unsigned char *feedback) {
  memset(text, ' ', PARM_SIZE);
  for (const Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    if (set->organization != ORG_PARM || !set->count) continue;
    memcpy(text, set->records->data, set->records->size < PARM_SIZE ? set->records->size : PARM_SIZE);
  }
  return give_feedback(1, feedback, 0, 0);
}

/* For the seed 0, z/OS makes one from the time of day. */
int CEERAN0(unsigned char *seed, unsigned char *result, unsigned char *feedback) {
  int64_t given = fullword_at(seed);
  bool is_valid = given >= 0 && given < MODULUS;
  if (given == 0) note_undefined_behaviour("random-seed");
  int64_t next = (given ?: 1) * MULTIPLIER % MODULUS;
  double number = is_valid ? (double)next / MODULUS : -1;
  memcpy(result, &number, sizeof number);
  if (is_valid) put_fullword(seed, next);
  return give_feedback(2, feedback, SEVERE, is_valid ? 0 : BAD_SEED);
}
