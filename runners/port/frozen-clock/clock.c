/*
 * Preloaded into a port, this stops the wall clock at LOCKSTEP_CLOCK (seconds since 1970, perhaps with a fraction). The
 * monotonic clock runs on, so sleeps and time-outs still work. A process that serves many cases names a file in
 * LOCKSTEP_CLOCK_FILE instead, and keeps the time in it, as eight bytes of milliseconds.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* strtod would read the fraction by the port's locale. */
static int64_t from_text(const char *text) {
  char *rest;
  int64_t milliseconds = 1000 * strtoll(text, &rest, 10);
  if (*rest++ != '.') return milliseconds;
  for (int unit = 100; unit && *rest >= '0' && *rest <= '9'; unit /= 10) milliseconds += unit * (*rest++ - '0');
  return milliseconds;
}

static const volatile int64_t *find_time(void) {
  static int64_t fixed;
  int file = open(getenv("LOCKSTEP_CLOCK_FILE") ?: "", O_RDONLY | O_CLOEXEC);
  void *kept = file < 0 ? MAP_FAILED : mmap(NULL, sizeof fixed, PROT_READ, MAP_SHARED, file, 0);
  if (file >= 0) close(file);
  fixed = from_text(getenv("LOCKSTEP_CLOCK") ?: "0");
  return kept == MAP_FAILED ? &fixed : kept;
}

static const volatile int64_t *milliseconds;

/* For the fork server, which gives a copy of a process other variables. */
void lockstep_read_clock_again(void) { milliseconds = NULL; }

static struct timespec frozen(void) {
  if (!milliseconds) milliseconds = find_time();
  int64_t now = *milliseconds;
  return (struct timespec){now / 1000, now % 1000 * 1000000};
}

int clock_gettime(clockid_t clock, struct timespec *now) {
  static int (*real)(clockid_t, struct timespec *);
  if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) {
    *now = frozen();
    return 0;
  }
  if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
  return real(clock, now);
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
  struct timespec exact = frozen();
  *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
  return 0;
}

time_t time(time_t *now) {
  time_t seconds = frozen().tv_sec;
  if (now) *now = seconds;
  return seconds;
}
