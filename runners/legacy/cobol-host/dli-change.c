/* ISRT, REPL and DLET. */
#include "dli.h"

/* The segment that comes next in the program's area. One of variable length starts with that length. Empty if it is wrong. */
static Text take_segment(Call *call, const SegmentType *type) {
  Text area = dli_area_for(call, type->level);
  uint32_t size = type->is_variable ? (uint32_t)unit_at(copy_of_area(area, 2)) : type->size;
  if (size > type->size || size < type->key.offset + type->key.size || (type->is_variable && size < 2)) return (Text){0};
  dli_use_area(call, size);
  count_output(size);
  return (Text){copy_of_area(area, size), size};
}

static bool has_any(const Twins *twins, uint32_t from, uint32_t to) {
  while (from < to && twins->all[from]->is_deleted) from++;
  return from < to;
}

/* Among twins with the same key, or with none, the rule of the DBD decides unless a command code does. */
static uint32_t place_by_rule(const Pcb *pcb, const Level *level, const Segment *parent, uint32_t first, uint32_t last) {
  if (level->codes & CODE_LAST || strchr(pcb->options, 'L')) return last;
  if (level->type->rule == INSERT_LAST && !(level->codes & CODE_FIRST)) return last;
  if (level->type->rule != INSERT_HERE || level->codes & CODE_FIRST) return first;
  const Segment *here = dli_ancestor(pcb->position.current, level->type->level);
  bool is_among = here && here->parent == parent && here->type == level->type && here->index >= first && here->index < last;
  return is_among ? here->index : first;
}

static Status insert_one(Pcb *pcb, Call *call, const Level *level, Segment **parent) {
  const SegmentType *type = level->type;
  Text data = take_segment(call, type);
  if (!data.data) return "V1";
  const Twins *twins = (*parent)->children + type->slot;
  const unsigned char *key = data.data + type->key.offset;
  uint32_t first = dli_place_by_key(twins, type->key, key, true), last = dli_place_by_key(twins, type->key, key, false);
  bool is_load = strchr(pcb->options, 'L'), is_placed = type->level == 1 && pcb->database->is_randomised;
  if (type->key.size && !type->key.duplicates && has_any(twins, first, last)) {
    if (!is_load) dli_stop_at(pcb, (Gap){*parent, type->slot, first ? twins->all[first - 1] : NULL}, *parent);
    return is_load ? "LB" : "II";
  }
  if (is_load && !is_placed && has_any(twins, last, twins->count)) return "LC";
  Segment *segment = *parent = dli_insert(*parent, type, place_by_rule(pcb, level, *parent, first, last), data);
  segment->is_deleted = true;
  journal_note(&dli.journal, &segment->is_deleted, sizeof segment->is_deleted);
  segment->is_deleted = false;
  return NULL;
}

/* A level that the call leaves out is taken from the position. A load takes every level from there. */
static Status find_parent(Pcb *pcb, Call *call, uint32_t depth, Segment **parent) {
  *parent = pcb->database->top;
  if (!depth) return NULL;
  bool is_load = strchr(pcb->options, 'L'), has_any_given = false;
  for (Level *level = call->levels + 1; level <= call->levels + depth; level++) {
    has_any_given |= level->is_given && !(is_load && !level->condition_count);
    if (!level->is_given || is_load) level->codes |= CODE_STAY;
  }
  Status none = is_load ? "LD" : "GE";
  if (!has_any_given) {
    *parent = dli_ancestor(pcb->position.current, depth);
    return *parent && (*parent)->type == call->levels[depth].type && dli_is_there(*parent) ? NULL : none;
  }
  Outcome outcome = dli_search(pcb, call, *parent, depth, false);
  *parent = outcome.found;
  if (!outcome.found) dli_stop_at(pcb, outcome.gap, outcome.deepest);
  return outcome.found ? NULL : none;
}

Status dli_insert_path(Pcb *pcb, Call *call) {
  Position *position = &pcb->position;
  memset(position->held, 0, sizeof position->held);
  if (!call->depth) return "AH";
  uint32_t first = 1;
  while (first < call->depth && !(call->levels[first].codes & CODE_PATH)) first++;
  for (const Level *level = call->levels + first; level <= call->levels + call->depth; level++) {
    if (!level->is_given) return "AC";
    if (level->condition_count) return "AJ";
    if (!dli_allows(pcb, level->type, "IAL")) return "AM";
  }
  Segment *segment;
  Status refusal = find_parent(pcb, call, first - 1, &segment);
  for (uint32_t depth = first; depth <= call->depth && !refusal; depth++) refusal = insert_one(pcb, call, call->levels + depth, &segment);
  if (refusal) return refusal;
  if (position->parentage && dli_ancestor(segment, position->parentage->type->level) != position->parentage) position->parentage = NULL;
  dli_stand_on(pcb, segment);
  return DLI_OK;
}

/* What REPL or DLET works on at a level: the segment that is held there, if the call means it. */
static Segment *held_at(Pcb *pcb, const Call *call, uint32_t depth) {
  const Level *level = call->levels + depth;
  Segment *held = pcb->position.held[depth];
  if (!call->is_command || !call->depth) return held;
  if (!level->is_given || !(level->area.data || depth == call->depth)) return NULL;
  if (held && held->type == level->type) return held;
  /* IMS asks for a get of the segment just before, but there are programs that change a parent without one. */
  Segment *above = dli_ancestor(pcb->position.current, depth);
  if (!above || above->type != level->type || !dli_is_there(above)) return NULL;
  note_undefined_behaviour("ims-change-without-get");
  return above;
}

static bool is_qualified(const Call *call) {
  for (uint32_t depth = 1; depth <= call->depth; depth++) {
    if (call->levels[depth].condition_count) return true;
  }
  return false;
}

static bool has_other_key(const Segment *segment, Text data) {
  Key key = segment->type->key;
  return key.offset + key.size <= data.size && memcmp(segment->data.data + key.offset, data.data + key.offset, key.size);
}

Status dli_replace(Pcb *pcb, Call *call) {
  if (is_qualified(call)) return "AJ";
  Segment *segments[DLI_LEVELS];
  Text replacements[DLI_LEVELS];
  uint32_t count = 0;
  bool holds_any = false;
  for (uint32_t depth = 1; depth <= DLI_LEVELS; depth++) {
    Segment *segment = held_at(pcb, call, depth);
    if (!segment) continue;
    holds_any = true;
    Text data = take_segment(call, segment->type);
    if (call->levels[depth].codes & CODE_UNCHANGED) continue;
    if (!data.data) return "V1";
    if (!dli_allows(pcb, segment->type, "RA")) return "AM";
    if (has_other_key(segment, data)) return "DA";
    segments[count] = segment;
    replacements[count++] = data;
  }
  for (uint32_t i = 0; i < count; i++) {
    journal_note(&dli.journal, &segments[i]->data, sizeof(Text));
    segments[i]->data = replacements[i];
  }
  return holds_any ? DLI_OK : "DJ";
}

/* After a path call, it is the highest segment that goes, unless an argument names another. */
Status dli_delete(Pcb *pcb, Call *call) {
  if (is_qualified(call)) return "AJ";
  for (uint32_t depth = 1; depth <= DLI_LEVELS; depth++) {
    Segment *segment = held_at(pcb, call, depth);
    if (!segment) continue;
    if (call->depth && segment->type != call->levels[call->depth].type) {
      dli_use_area(call, segment->data.size);
      continue;
    }
    if (!dli_allows(pcb, segment->type, "DA")) return "AM";
    if (has_other_key(segment, dli_area_for(call, depth))) return "DA";
    journal_note(&dli.journal, &segment->is_deleted, sizeof segment->is_deleted);
    segment->is_deleted = true;
    memset(pcb->position.held, 0, sizeof pcb->position.held);
    pcb->position.gap = (Gap){segment->parent, segment->type->slot, segment};
    return DLI_OK;
  }
  return "DJ";
}
