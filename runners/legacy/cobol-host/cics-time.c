/* ASKTIME and FORMATTIME. An ABSTIME counts the milliseconds of local time since the start of 1900. */
#include "cics.h"
#include <time.h>

#define SECONDS_BEFORE_1970 2208988800LL
#define SECONDS_A_DAY 86400

void put_packed(unsigned char *to, size_t size, int64_t value) {
  to[size - 1] = value % 10 << 4 | 0x0c;
  for (value /= 10; --size > 0; value /= 100) to[size - 1] = value / 10 % 10 << 4 | value % 10;
}

/* -1 if it is no number that can be a time. */
static int64_t packed_at(Text bytes) {
  int64_t value = 0;
  for (size_t half = 0; half + 1 < 2 * bytes.size; half++) {
    int digit = bytes.data[half / 2] >> (half % 2 ? 0 : 4) & 15;
    if (digit > 9) return -1;
    value = 10 * value + digit;
  }
  int sign = bytes.size ? bytes.data[bytes.size - 1] & 15 : 0;
  return sign < 0x0a || sign == 0x0b || sign == 0x0d ? -1 : value;
}

static int64_t absolute_time(struct tm *local) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  localtime_r(&now.tv_sec, local);
  return (now.tv_sec + local->tm_gmtoff + SECONDS_BEFORE_1970) * 1000 + now.tv_nsec / 1000000;
}

void stamp_eib(unsigned char *eib) {
  struct tm local;
  absolute_time(&local);
  put_packed(eib + EIBTIME, 4, local.tm_hour * 10000 + local.tm_min * 100 + local.tm_sec);
  put_packed(eib + EIBDATE, 4, local.tm_year * 1000 + local.tm_yday + 1);
}

static Response ask_time(Command *command) {
  unsigned char packed[8];
  put_packed(packed, sizeof packed, absolute_time(&(struct tm){0}));
  store_option(command, "ABSTIME", packed, sizeof packed);
  return DONE;
}

static char separator(const Command *command, const char *name, char usual) {
  const CicsOption *option = option_of(command, name);
  return !option ? 0 : option->field ? option->field->data[0] : usual;
}

/* `parts` are conversions of strftime. The area has room for the separators, and blanks fill that if there are none. */
static void format(const Command *command, const char *name, const char *parts, char between, const struct tm *time) {
  if (!HAS(command, name)) return;
  char text[24], *end = text;
  for (const char *part = parts; *part; part++) {
    if (between && part > parts) *end++ = between;
    end += strftime(end, 6, (char[]){'%', *part, 0}, time);
  }
  set_text(command, name, text, end - text + (between ? 0 : strlen(parts) - 1));
}

static Response format_time(Command *command) {
  static const char *DATES[][2] = {{"YYDDD", "yj"},    {"YYMMDD", "ymd"},   {"YYDDMM", "ydm"},   {"DDMMYY", "dmy"},   {"MMDDYY", "mdy"},
                                   {"YYYYDDD", "Yj"}, {"YYYYMMDD", "Ymd"}, {"YYYYDDMM", "Ydm"}, {"DDMMYYYY", "dmY"}, {"MMDDYYYY", "mdY"}};
  int64_t milliseconds = packed_at(bytes_of(command, "ABSTIME", 8));
  if (milliseconds < 0) return FAILS(INVREQ, 1);
  struct tm time;
  gmtime_r(&(time_t){milliseconds / 1000 - SECONDS_BEFORE_1970}, &time);
  for (size_t i = 0; i < sizeof DATES / sizeof *DATES; i++) format(command, DATES[i][0], DATES[i][1], separator(command, "DATESEP", '/'), &time);
  format(command, "TIME", "HMS", separator(command, "TIMESEP", ':'), &time);
  set_option(command, "DAYCOUNT", milliseconds / 1000 / SECONDS_A_DAY + 1);
  set_option(command, "DAYOFWEEK", time.tm_wday);
  set_option(command, "DAYOFMONTH", time.tm_mday);
  set_option(command, "MONTHOFYEAR", time.tm_mon + 1);
  set_option(command, "YEAR", time.tm_year + 1900);
  set_option(command, "MILLISECONDS", milliseconds % 1000);
  return DONE;
}

const Handler TIME_COMMANDS[] = {{"ASKTIME", ask_time}, {"FORMATTIME", format_time}, {0}};
