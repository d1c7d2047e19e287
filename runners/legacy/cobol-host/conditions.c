/* Language Environment's condition tokens, and the services that work on them or write messages. */
#include "system.h"

#define TOKEN_SIZE 12
#define FACILITY_SIZE 3
enum { BAD_CASE = 401, BAD_CONTROL = 402, BAD_SEVERITY = 403, NOT_HANDLED = 201, BAD_DESTINATION = 451 };
enum { MESSAGE_FILE = 2 };

/* Programs compare tokens with hexadecimal literals, so the facility stays in EBCDIC. */
static const char LETTERS[] = "ABCDEFGHI.......JKLMNOPQR........STUVWXYZ......0123456789";
#define FIRST_LETTER 0xc1

static unsigned char to_ebcdic(unsigned char letter) {
  const char *at = letter && letter != '.' ? strchr(LETTERS, letter) : NULL;
  return at ? FIRST_LETTER + (at - LETTERS) : letter;
}

static unsigned char from_ebcdic(unsigned char code) {
  return code >= FIRST_LETTER && code < FIRST_LETTER + strlen(LETTERS) ? LETTERS[code - FIRST_LETTER] : code;
}

static void put_token(unsigned char *token, int first, int second, int flags, const unsigned char *facility) {
  put_unit(token, first);
  put_unit(token + 2, second);
  token[4] = flags;
  for (int i = 0; i < FACILITY_SIZE; i++) token[5 + i] = to_ebcdic(facility[i]);
  put_fullword(token + 8, 0);
}

static int flags_of(int kind, int severity, int control) { return kind << 6 | severity << 3 | control; }

static int severity_of(const unsigned char *token) { return token[4] >> 3 & 7; }

/* Nothing can register a handler, so a condition that is more than a warning ends the run. */
static void signal_condition(int severity) {
  if (severity > 1) end_case(END_ABEND, 4038, "");
}

int give_feedback(int position, unsigned char *given, int severity, int message) {
  unsigned char *token = position < cob_get_global_ptr()->cob_call_params ? given : NULL;
  if (token && message) put_token(token, severity, message, flags_of(1, severity, 1), (const unsigned char *)"CEE");
  else if (token) memset(token, 0, TOKEN_SIZE);
  else if (message) signal_condition(severity);
  return 0;
}

int CEESGL(const unsigned char *token, const void *data, unsigned char *feedback) {
  signal_condition(severity_of(token));
  return give_feedback(2, feedback, 0, NOT_HANDLED);
}

int CEEDCOD(const unsigned char *token, unsigned char *first, unsigned char *second, unsigned char *kind,
            unsigned char *severity, unsigned char *control, unsigned char *facility, unsigned char *instance,
            unsigned char *feedback) {
  memcpy(first, token, 2);
  memcpy(second, token + 2, 2);
  put_unit(kind, token[4] >> 6);
  put_unit(severity, severity_of(token));
  put_unit(control, token[4] & 7);
  for (int i = 0; i < FACILITY_SIZE; i++) facility[i] = from_ebcdic(token[5 + i]);
  memcpy(instance, token + 8, 4);
  return give_feedback(8, feedback, 0, 0);
}

int CEENCOD(const unsigned char *first, const unsigned char *second, const unsigned char *kind, const unsigned char *severity,
            const unsigned char *control, const unsigned char *facility, const unsigned char *instance, unsigned char *token,
            unsigned char *feedback) {
  if (unit_at(kind) != 1 && unit_at(kind) != 2) return give_feedback(8, feedback, SEVERE, BAD_CASE);
  if (unit_at(control) > 1) return give_feedback(8, feedback, SEVERE, BAD_CONTROL);
  if (unit_at(severity) > CRITICAL) return give_feedback(8, feedback, SEVERE, BAD_SEVERITY);
  put_token(token, unit_at(first), unit_at(second), flags_of(unit_at(kind), unit_at(severity), unit_at(control)), facility);
  memcpy(token + 8, instance, 4);
  return give_feedback(8, feedback, 0, 0);
}

/* The message file is SYSOUT by default, where DISPLAY writes too. */
static int write_message(unsigned char *text, size_t size, const unsigned char *destination, unsigned char *feedback) {
  static const cob_field_attr plain = {COB_TYPE_ALPHANUMERIC};
  if (fullword_at(destination) != MESSAGE_FILE) return give_feedback(2, feedback, SEVERE, BAD_DESTINATION);
  cob_display(0, 1, 1, &(cob_field){size, text, &plain});
  return give_feedback(2, feedback, 0, 0);
}

int CEEMOUT(unsigned char *message, const unsigned char *destination, unsigned char *feedback) {
  return write_message(message + 2, halfword_at(message) > 0 ? halfword_at(message) : 0, destination, feedback);
}

/* The words of a message are made up, so a port may write any line in its place. */
int CEEMSG(const unsigned char *token, const unsigned char *destination, unsigned char *feedback) {
  unsigned char line[8];
  make_up_name(line, sizeof line);
  note_made_up();
  return write_message(line, sizeof line, destination, feedback);
}
