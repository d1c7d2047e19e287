/* What a case did, as a set of hashes. The search keeps each case that shows a hash which it has not seen. */
#include "host.h"

#define TABLE_SIZE (1 << 15)
#define MAX_FEATURES (TABLE_SIZE / 2)
#define MAX_PENDING 64
#define MAX_PATH 256
#define MAX_CHANGES 10

static struct {
  uint32_t feature, generation;
} table[TABLE_SIZE];
static uint32_t generation;
static Bytes features;

typedef struct {
  int32_t count;
  /* The last iteration that took the branch, and the one before that. */
  uint32_t taken, taken_before;
} Branch;
static Branch *branches;

/* The outcomes of the tests since the last branch, and which of those tests were true. */
static uint32_t pending[MAX_PENDING], pending_count, truths;

/* An iteration lasts from one sequential read to the next. Its path is the branches that it takes. */
typedef struct {
  uint32_t branches[MAX_PATH], count;
} Path;
static Path paths[2];
static uint32_t iteration;

/* The tests of the present compound condition that were true, as bits. Then each distinct (condition, bits). */
static uint32_t true_tests;
static Bytes decisions, mutants, entries;

void features_start(void) { branches = calloc(setup.branch_count + 1, sizeof(Branch)); }

void features_begin(void) {
  generation++;
  features.size = pending_count = truths = paths[0].count = paths[1].count = 0;
  decisions.size = mutants.size = entries.size = true_tests = 0;
  iteration = 2;
  memset(branches, 0, setup.branch_count * sizeof(Branch));
}

void add_feature(enum FeatureKind kind, uint32_t hash) {
  /* 29 bits, with the kind in the lowest two: a small integer to the other end, with a bit to spare. */
  uint32_t feature = (mix(hash, kind) & 0x1ffffffc) | kind;
  if (features.size / sizeof feature >= MAX_FEATURES) return;
  uint32_t slot = (feature >> 2) % TABLE_SIZE;
  for (; table[slot].generation == generation; slot = (slot + 1) % TABLE_SIZE) {
    if (table[slot].feature == feature) return;
  }
  table[slot].feature = feature;
  table[slot].generation = generation;
  put_word(&features, feature);
}

void note_outcome(uint32_t site, uint32_t outcome) {
  if (pending_count < MAX_PENDING) pending[pending_count++] = mix(mix(1, site), outcome);
}

void note_true(uint32_t site) { truths = mix(truths, site + 1); }

void note_test(uint32_t test) { true_tests |= 1u << test % 32; }

static bool is_new_feature(uint32_t hash) {
  size_t before = features.size;
  add_feature(FEATURE_DECISION, hash);
  return features.size > before;
}

void note_decision(uint32_t decision) {
  uint32_t path[] = {decision, true_tests};
  if (is_new_feature(mix(mix(7, decision), true_tests))) put_raw(&decisions, path, sizeof path);
  true_tests = 0;
}

void note_mutant(uint32_t mutant) {
  if (is_new_feature(mix(8, mutant))) put_word(&mutants, mutant);
}

void note_entry(const char *id) {
  uint32_t hash = 9;
  for (const char *at = id; *at; at++) hash = mix(hash, *at);
  if (is_new_feature(hash)) put_text(&entries, id, strlen(id));
}

/* A boundary is a feature together with the other tests of its decision, which settle whether it shows. */
void count_branch(uint32_t number, int times) {
  if (number >= setup.branch_count) return;
  Branch *branch = branches + number;
  branch->count += times;
  if (run.flags & NO_FEATURES) return;
  uint32_t decision = mix(mix(2, number), truths);
  add_feature(FEATURE_DECISION, decision);
  for (uint32_t i = 0; i < pending_count; i++) add_feature(FEATURE_DECISION, mix(decision, pending[i]));
  pending_count = truths = 0;
  Path *path = paths + iteration % 2;
  if (branch->taken == iteration || path->count == MAX_PATH) return;
  branch->taken_before = branch->taken;
  branch->taken = iteration;
  path->branches[path->count++] = number;
}

/* State that is carried from one record to the next shows in which path follows which. */
void end_iteration(void) {
  if (run.flags & NO_FEATURES) return;
  Path *now = paths + iteration % 2, *before = paths + (iteration + 1) % 2;
  uint32_t whole = 0, dropped[MAX_CHANGES], dropped_count = 0, added_count = 0;
  for (uint32_t i = 0; i < before->count && dropped_count < MAX_CHANGES; i++) {
    if (branches[before->branches[i]].taken != iteration) dropped[dropped_count++] = before->branches[i];
  }
  for (uint32_t i = 0; i < now->count; i++) {
    uint32_t number = now->branches[i];
    whole += mix(3, number);
    if (branches[number].taken_before == iteration - 1 || added_count++ >= MAX_CHANGES) continue;
    for (uint32_t j = 0; j < dropped_count; j++) add_feature(FEATURE_SEQUENCE, mix(mix(4, number), dropped[j]));
  }
  add_feature(FEATURE_SEQUENCE, mix(whole, dropped_count + added_count == 0));
  iteration++;
  before->count = 0;
}

static uint32_t bucket(int32_t count) {
  static const int32_t limits[] = {1, 2, 3, 4, 7, 15, 31, 63, 127};
  uint32_t index = 0;
  while (index < sizeof limits / sizeof *limits && count > limits[index]) index++;
  return index;
}

void features_report(Bytes *to) {
  static Bytes taken;
  taken.size = 0;
  end_iteration();
  for (uint32_t number = 0; number < setup.branch_count; number++) {
    if (branches[number].count <= 0) continue;
    put_word(&taken, number);
    add_feature(FEATURE_COUNT, mix(mix(5, number), bucket(branches[number].count)));
  }
  put_bytes(to, &entries);
  put_bytes(to, &taken);
  put_bytes(to, &features);
  put_bytes(to, &decisions);
  put_bytes(to, &mutants);
}
