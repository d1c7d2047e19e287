/* In a traced run, reports the operands that the probes see. Of a site in a long loop, it reports a sample. */
#include "operands.h"

#define MAX_EVENTS 20000
/* A site's first few events are always reported, and its first many while the run has had few. */
#define FEW_OF_SITE 2
#define MANY_OF_SITE 48
#define FEW_EVENTS 500
/* So is its first for each record, until the run has had many. */
#define MANY_EVENTS 3000
/* Of the rest, every so many of the first are reported, and later the nth has this many chances in n. */
#define SAMPLE_STRIDE 24
#define SAMPLE_ODDS 3
#define MAX_TEXT 256
#define ROW_BITS 20

typedef struct {
  uint32_t generation, hits, signs;
  int32_t record;
} SiteCount;

Bytes events;
static SiteCount *sites;
static uint32_t site_capacity, generation, event_count;
/* Where each event since the last branch has the word that names the next one. */
static Bytes waiting;
/* The record that was last read in sequence. */
static int32_t record;

void events_begin(void) {
  generation++;
  event_count = events.size = waiting.size = 0;
  record = -1;
}

void events_follow_record(uint32_t file, int32_t row) {
  if (row >= 0) record = file << ROW_BITS | row;
}

static SiteCount *count_of(uint32_t site) {
  if (site >= site_capacity) {
    uint32_t capacity = 2 * site + 64;
    sites = realloc(sites, capacity * sizeof *sites);
    memset(sites + site_capacity, 0, (capacity - site_capacity) * sizeof *sites);
    site_capacity = capacity;
  }
  if (sites[site].generation != generation) sites[site] = (SiteCount){generation};
  return sites + site;
}

static bool is_reported(uint32_t nth) {
  uint32_t sample = run.flags >> SAMPLE_SHIFT;
  if (nth >= MANY_OF_SITE) return mix(sample, nth) % nth < SAMPLE_ODDS;
  return nth < FEW_OF_SITE || event_count < FEW_EVENTS || (nth + sample) % SAMPLE_STRIDE == 0;
}

static void put_number(const Operand *operand) {
  if (operand->exact) {
    char digits[mpz_sizeinbase(operand->exact->value, 10) + 2];
    mpz_get_str(digits, 10, operand->exact->value);
    return put_text(&events, digits, strlen(digits));
  }
  char digits[24], *end = digits + sizeof digits, *at = end;
  uint64_t rest = operand->value < 0 ? -operand->value : operand->value;
  do *--at = '0' + rest % 10;
  while (rest /= 10);
  if (operand->value < 0) *--at = '-';
  put_text(&events, at, end - at);
}

static void put_operand(const Operand *operand) {
  int scale = operand->exact ? operand->exact->scale : operand->scale;
  uint32_t head[] = {operand->kind, scale, operand->size};
  put_raw(&events, head, sizeof head);
  if (operand->kind == NUMBER) put_number(operand);
  else put_text(&events, operand->bytes, operand->size < MAX_TEXT ? operand->size : MAX_TEXT);
}

void add_event(uint32_t site, int sign, bool after_wrap, const Operand *operands, int count) {
  SiteCount *seen = count_of(site);
  uint32_t nth = seen->hits++, sign_bit = 1 << (sign + 1);
  bool is_new = !(seen->signs & sign_bit);
  is_new |= seen->record != record && event_count < MANY_EVENTS;
  seen->signs |= sign_bit;
  seen->record = record;
  if (event_count >= MAX_EVENTS || !(is_new || is_reported(nth))) return;
  event_count++;
  uint32_t head[] = {site, after_wrap | (sign + 1) << 1 | nth << 3, record, -1, 0};
  put_raw(&events, head, sizeof head);
  size_t start = events.size;
  put_word(&waiting, start - 2 * sizeof(uint32_t));
  for (int i = 0; i < count; i++) put_operand(operands + i);
  uint32_t size = events.size - start;
  memcpy(events.data + start - sizeof size, &size, sizeof size);
}

void events_lead_to(uint32_t branch) {
  for (unsigned char *at = waiting.data; at < waiting.data + waiting.size;) {
    memcpy(events.data + take_word(&at), &branch, sizeof branch);
  }
  waiting.size = 0;
}
