/*
 * Values that only the user's own system could tell, such as the name of the job. Each fill of unset storage has others,
 * which shows the outputs that depend on them: see compare/made-up-values.ts.
 */
#include "system.h"

#define SHORTER_BY 3

bool has_made_up_values;

void made_up_begin(void) { has_made_up_values = false; }

void note_made_up(void) {
  if (!has_made_up_values) note_entry("made-up-value");
  has_made_up_values = true;
}

/* Both may stand anywhere in a name, and data seldom consists of them. */
static unsigned char name_character(void) { return run.fill < 0 ? '$' : '#'; }

unsigned char made_up_byte(void) { return run.fill < 0 ? name_character() : run.fill; }

void make_up_name(unsigned char *to, size_t size) {
  memset(to, ' ', size);
  memset(to, name_character(), run.fill < 0 ? size : size - SHORTER_BY);
}

static size_t count_of(unsigned char byte, Text text) {
  size_t count = 0;
  for (uint32_t i = 0; i < text.size; i++) count += text.data[i] == byte;
  return count;
}

static bool is_made_up(Text text) {
  size_t count = count_of(name_character(), text);
  return count > 0 && count + count_of(' ', text) == text.size;
}

static bool is_empty(Text text) { return text.data && count_of(' ', text) + count_of(0, text) == text.size; }

/* The fills show what rests on whether a value is empty, but no fill has the name that a program looks for. */
void check_made_up_test(Text a, Text b) {
  if (is_made_up(a) != is_made_up(b) && !is_empty(a) && !is_empty(b)) note_entry("made-up-test");
}
