/* Finds the segment that the levels of a call describe, going forward in hierarchic order. */
#include "dli.h"

typedef struct {
  Pcb *pcb;
  const Call *call;
  uint32_t depth;
  Outcome outcome;
} Search;

static uint32_t relation_to(const Condition *condition, const Segment *segment) {
  int sign = dli_compare(segment, condition->offset, condition->size, condition->value);
  if (sign == 0) return IS_EQUAL;
  return sign < 0 ? IS_LESS : IS_GREATER;
}

static bool is_on_key(const Condition *condition, const SegmentType *type) {
  return condition->offset == type->key.offset && condition->size == type->key.size;
}

/*
 * Whether each alternative has a condition that rules the segment out. With a direction, only one on the key counts
 * that also rules out every twin whose key is greater (IS_GREATER) or less (IS_LESS).
 */
static bool is_ruled_out(const Level *level, const Segment *segment, uint32_t direction) {
  bool is_out = false;
  for (const Condition *condition = level->conditions; condition < level->conditions + level->condition_count; condition++) {
    if (condition->starts_alternative && !is_out) return false;
    if (condition->starts_alternative) is_out = false;
    if (is_out || (direction && (!is_on_key(condition, level->type) || condition->relation & direction))) continue;
    uint32_t relation = relation_to(condition, segment);
    is_out = !(relation & condition->relation) && (!direction || relation & (direction | IS_EQUAL));
  }
  return is_out;
}

bool dli_satisfies(const Level *level, const Segment *segment) { return !is_ruled_out(level, segment, 0); }

/* Whether no two twins can suit it. */
static bool names_one(const Level *level) {
  bool has_key = false;
  for (const Condition *condition = level->conditions; condition < level->conditions + level->condition_count; condition++) {
    if (condition->starts_alternative) return false;
    has_key |= condition->relation == IS_EQUAL && is_on_key(condition, level->type);
  }
  return has_key && !level->type->key.duplicates;
}

static uint32_t first_in_range(const Level *level, const Twins *twins, uint32_t low) {
  for (uint32_t high = twins->count; level->condition_count && low < high;) {
    uint32_t middle = (low + high) / 2;
    if (is_ruled_out(level, twins->all[middle], IS_LESS)) low = middle + 1;
    else high = middle;
  }
  return low;
}

static Segment *last_that_suits(const Level *level, const Twins *twins, Segment *first) {
  for (uint32_t at = twins->count - 1; at > first->index; at--) {
    if (!twins->all[at]->is_deleted && dli_satisfies(level, twins->all[at])) return twins->all[at];
  }
  return first;
}

/* The twin that the command codes U and V keep a level on. They lapse once the search has left its parent. */
static Segment *kept_twin(const Search *search, uint32_t depth, const Segment *parent) {
  const Level *level = search->call->levels + depth;
  bool stays = level->codes & CODE_STAY;
  for (uint32_t below = depth; below <= search->call->depth; below++) stays |= search->call->levels[below].codes & CODE_STAY_ABOVE;
  Segment *twin = stays && !level->condition_count ? dli_ancestor(search->pcb->position.current, depth) : NULL;
  return twin && twin->parent == parent && twin->type == level->type ? twin : NULL;
}

/* So that the search can give the case a segment with this value. */
static void note_miss(const Level *level) {
  const Condition *first = level->conditions;
  if (!level->condition_count || !(first->relation & IS_EQUAL)) return;
  note_missed_key(level->type->set, level->type->header_size + first->offset, first->value, first->size);
}

/* Roots that a randomising routine places are in no order of their keys. */
static void check_root_order(const Search *search, const Level *level) {
  if (!search->pcb->database->is_randomised || names_one(level)) return;
  for (uint32_t i = 0; i < level->condition_count; i++) {
    if (is_on_key(level->conditions + i, level->type)) note_undefined_behaviour("ims-randomised-order");
  }
}

static Segment *search_under(Search *search, Segment *parent, bool resumes) {
  uint32_t depth = parent->type->level + 1, at = 0;
  const Level *level = search->call->levels + depth;
  uint32_t slot = level->type->slot;
  const Twins *twins = parent->children + slot;
  bool is_target = depth == search->depth, is_root = depth == 1, has_matched = false;
  if (is_root) check_root_order(search, level);

  /* The twin under which the position lies is entered again, unless it is itself of the type that is wanted. */
  Segment *entered = NULL;
  if (resumes && (is_root || !(level->codes & CODE_FIRST))) {
    Gap gap = search->pcb->position.gap;
    Segment *above = dli_ancestor(gap.parent, depth);
    if (above) gap = (Gap){above->parent, above->type->slot, above};
    if (gap.parent == parent && gap.slot > slot) return NULL;
    if (gap.parent == parent && gap.slot == slot && gap.after) {
      entered = is_target ? NULL : above;
      at = gap.after->index + !entered;
    }
  }
  Segment *kept = kept_twin(search, depth, parent);
  if (kept && kept->index > at) at = kept->index;

  for (at = first_in_range(level, twins, at); at < twins->count; at++) {
    Segment *twin = twins->all[at];
    if (kept && twin != kept) break;
    if (twin->is_deleted) continue;
    if (is_ruled_out(level, twin, IS_GREATER)) break;
    if (!dli_satisfies(level, twin)) continue;
    if (level->codes & CODE_LAST && !is_root) twin = last_that_suits(level, twins, twin);
    if (is_target) return twin;
    at = twin->index;
    has_matched = true;
    search->outcome.deepest = twin;
    search->outcome.gap = twin == entered ? search->pcb->position.gap : (Gap){twin};
    Segment *found = search_under(search, twin, twin == entered);
    if (found) return found;
    if (!kept && !names_one(level)) continue;
    search->outcome.is_bounded |= is_root;
    return NULL;
  }
  if (!has_matched) note_miss(level);
  search->outcome.gap = (Gap){parent, slot, at ? twins->all[at - 1] : NULL};
  search->outcome.is_bounded |= is_root && at < twins->count;
  return NULL;
}

Outcome dli_search(Pcb *pcb, const Call *call, Segment *parent, uint32_t depth, bool resumes) {
  Search search = {pcb, call, depth, {.gap = pcb->position.gap, .deepest = parent}};
  search.outcome.found = search_under(&search, parent, resumes);
  return search.outcome;
}

Segment *dli_next(const Pcb *pcb, Gap gap, const Segment *limit) {
  for (;; gap = (Gap){gap.parent->parent, gap.parent->type->slot, gap.parent}) {
    uint32_t at = gap.after ? gap.after->index + 1 : 0, slots = dli_is_there(gap.parent) ? gap.parent->type->child_count : 0;
    for (uint32_t slot = gap.slot; slot < slots; slot++, at = 0) {
      for (const Twins *twins = gap.parent->children + slot; at < twins->count; at++) {
        Segment *twin = twins->all[at];
        if (!pcb->segment_options[twin->type - pcb->database->types][0]) break;
        if (!twin->is_deleted) return twin;
      }
    }
    if (gap.parent == limit || !gap.parent->parent) return NULL;
  }
}
