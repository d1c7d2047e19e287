/* Language Environment's date and time services that take no picture string. The others are in cobol/stand-ins. */
#include "system.h"

#include <time.h>

#define DAY 86400
/* Day 1 is 15 October 1582. Seconds count from the start of the day before it. */
#define LILIAN_OF_1970 141428L
#define LAST_LILIAN 3074324L
#define USUAL_CENTURY_START 80
enum {
  BAD_SECONDS_VALUE = 2505,
  BAD_HOUR = 2510,
  BAD_DAY = 2511,
  BAD_DATE = 2513,
  BAD_YEAR = 2514,
  BAD_MILLISECOND = 2515,
  BAD_MINUTE = 2516,
  BAD_MONTH = 2517,
  BAD_SECOND = 2519,
  BAD_CENTURY_START = 2533,
};

static int century_start;

void time_services_begin(void) { century_start = USUAL_CENTURY_START; }

static void put_double(unsigned char *to, double value) { memcpy(to, &value, sizeof value); }

static void put_seconds(unsigned char *to, time_t since_1970, int milliseconds) {
  put_double(to, ((since_1970 + LILIAN_OF_1970 * DAY) * 1000 + milliseconds) / 1000.0);
}

int CEEGMT(unsigned char *lilian, unsigned char *seconds, unsigned char *feedback) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  put_fullword(lilian, (now.tv_sec + LILIAN_OF_1970 * DAY) / DAY);
  put_seconds(seconds, now.tv_sec, now.tv_nsec / 1000000);
  return give_feedback(2, feedback, 0, 0);
}

int CEEUTC(unsigned char *lilian, unsigned char *seconds, unsigned char *feedback) { return CEEGMT(lilian, seconds, feedback); }

/* The minutes have no sign. */
int CEEGMTO(unsigned char *hours, unsigned char *minutes, unsigned char *seconds, unsigned char *feedback) {
  struct tm local;
  localtime_r(&(time_t){time(NULL)}, &local);
  put_fullword(hours, local.tm_gmtoff / 3600);
  put_fullword(minutes, labs(local.tm_gmtoff) / 60 % 60);
  put_double(seconds, local.tm_gmtoff);
  return give_feedback(3, feedback, 0, 0);
}

int CEESECI(const unsigned char *given, unsigned char *year, unsigned char *month, unsigned char *day, unsigned char *hour,
            unsigned char *minute, unsigned char *second, unsigned char *millisecond, unsigned char *feedback) {
  double seconds;
  memcpy(&seconds, given, sizeof seconds);
  bool is_valid = seconds >= DAY && seconds < (LAST_LILIAN + 1) * DAY;
  int64_t milliseconds = is_valid ? seconds * 1000 + 0.5 : 0;
  struct tm parts = {.tm_year = -1900, .tm_mon = -1};
  if (is_valid) gmtime_r(&(time_t){milliseconds / 1000 - LILIAN_OF_1970 * DAY}, &parts);
  put_fullword(year, parts.tm_year + 1900);
  put_fullword(month, parts.tm_mon + 1);
  put_fullword(day, parts.tm_mday);
  put_fullword(hour, parts.tm_hour);
  put_fullword(minute, parts.tm_min);
  put_fullword(second, parts.tm_sec);
  put_fullword(millisecond, milliseconds % 1000);
  return give_feedback(8, feedback, SEVERE, is_valid ? 0 : BAD_SECONDS_VALUE);
}

static bool is_within(const unsigned char *number, int least, int most) {
  return fullword_at(number) >= least && fullword_at(number) <= most;
}

int CEEISEC(const unsigned char *year, const unsigned char *month, const unsigned char *day, const unsigned char *hour,
            const unsigned char *minute, const unsigned char *second, const unsigned char *millisecond, unsigned char *seconds,
            unsigned char *feedback) {
  put_double(seconds, 0);
  if (!is_within(year, 1582, 9999)) return give_feedback(8, feedback, SEVERE, BAD_YEAR);
  if (!is_within(month, 1, 12)) return give_feedback(8, feedback, SEVERE, BAD_MONTH);
  if (!is_within(day, 1, 31)) return give_feedback(8, feedback, SEVERE, BAD_DAY);
  if (!is_within(hour, 0, 23)) return give_feedback(8, feedback, SEVERE, BAD_HOUR);
  if (!is_within(minute, 0, 59)) return give_feedback(8, feedback, SEVERE, BAD_MINUTE);
  if (!is_within(second, 0, 59)) return give_feedback(8, feedback, SEVERE, BAD_SECOND);
  if (!is_within(millisecond, 0, 999)) return give_feedback(8, feedback, SEVERE, BAD_MILLISECOND);
  struct tm parts = {fullword_at(second), fullword_at(minute),    fullword_at(hour),
                     fullword_at(day),    fullword_at(month) - 1, fullword_at(year) - 1900};
  time_t since_1970 = timegm(&parts);
  if (parts.tm_mday != fullword_at(day)) return give_feedback(8, feedback, SEVERE, BAD_DAY);
  if (since_1970 + LILIAN_OF_1970 * DAY < DAY) return give_feedback(8, feedback, SEVERE, BAD_DATE);
  put_seconds(seconds, since_1970, fullword_at(millisecond));
  return give_feedback(8, feedback, 0, 0);
}

int CEEQCEN(unsigned char *start, unsigned char *feedback) {
  put_fullword(start, century_start);
  return give_feedback(1, feedback, 0, 0);
}

int CEESCEN(const unsigned char *start, unsigned char *feedback) {
  if (!is_within(start, 0, 100)) return give_feedback(1, feedback, SEVERE, BAD_CENTURY_START);
  century_start = fullword_at(start);
  return give_feedback(1, feedback, 0, 0);
}
