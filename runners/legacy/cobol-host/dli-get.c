/* GU, GN and GNP, their hold forms, and the position and the feedback that each leaves. */
#include "dli.h"

bool dli_allows(const Pcb *pcb, const SegmentType *type, const char *options) {
  return strpbrk(pcb->segment_options[type - pcb->database->types], options);
}

Text dli_area_for(const Call *call, uint32_t level) { return call->levels[level].area.data ? call->levels[level].area : call->area; }

void dli_use_area(Call *call, uint32_t size) {
  if (!call->area.data) return;
  call->area.data += size;
  call->area.size -= size < call->area.size ? size : call->area.size;
}

void dli_stop_at(Pcb *pcb, Gap gap, Segment *deepest) {
  pcb->position.gap = gap;
  pcb->position.current = deepest;
  uint32_t level = deepest->type->level;
  pcb->mask[PCB_LEVEL] = '0' + level / 10;
  pcb->mask[PCB_LEVEL + 1] = '0' + level % 10;
  put_padded(pcb->mask + PCB_SEGMENT, DLI_NAME_SIZE, deepest->type->name ?: "");
  put_fullword(pcb->mask + PCB_KEY_LENGTH, dli_put_keys(pcb->mask + PCB_KEY, deepest));
}

void dli_stand_on(Pcb *pcb, Segment *segment) { dli_stop_at(pcb, (Gap){segment}, segment); }

static bool is_within_parent(const Call *call) { return dli_is(call, "GNP") || dli_is(call, "GHNP"); }

static bool is_unique(const Call *call) { return dli_is(call, "GU") || dli_is(call, "GHU"); }

/* Gives the program the segment, and those of the levels above it that it asks for. Every command holds them. */
static void deliver(Pcb *pcb, Call *call, Segment *found) {
  bool holds = call->is_command || call->function[1] == 'H';
  Position *position = &pcb->position;
  if (!is_within_parent(call)) position->parentage = found;
  for (uint32_t depth = 1; depth <= found->type->level; depth++) {
    Segment *segment = dli_ancestor(found, depth);
    uint32_t codes = call->levels[depth].codes;
    if (codes & CODE_PARENT) position->parentage = segment;
    if (segment != found && !(codes & CODE_PATH)) continue;
    if (segment->type->is_logical) stop_unmodelled("ims-definition", segment->type->name);
    Text area = dli_area_for(call, depth);
    /* With the option K, a PCB sees only the key. */
    if (area.data && !dli_allows(pcb, segment->type, "K")) fill_area(area, segment->data.data, segment->data.size);
    dli_use_area(call, segment->data.size);
    if (holds) position->held[depth] = segment;
    note_read(segment->type->set, segment->origin, !is_unique(call));
  }
  dli_stand_on(pcb, found);
}

static Status found_none(Pcb *pcb, const Call *call, Outcome outcome) {
  note_read(call->depth ? call->levels[call->depth].type->set : pcb->database->set, -1, !is_unique(call));
  if (!is_within_parent(call)) pcb->position.parentage = NULL;
  bool is_at_end = !is_unique(call) && !is_within_parent(call) && !outcome.is_bounded;
  if (is_at_end) dli_stand_on(pcb, pcb->database->top);
  else dli_stop_at(pcb, outcome.gap, outcome.deepest);
  return is_at_end ? "GB" : "GE";
}

/* With no argument, the status tells when the type changes: to one on a higher level, or to another on the same. */
static Status get_any(Pcb *pcb, Call *call, Segment *under) {
  Gap gap = is_unique(call) ? (Gap){under} : pcb->position.gap;
  const SegmentType *before = gap.after ? gap.after->type : gap.parent->type;
  Segment *found = dli_next(pcb, gap, under);
  if (!found) return found_none(pcb, call, (Outcome){.gap = gap, .deepest = under});
  if (!dli_allows(pcb, found->type, "GRDAK")) return "AM";
  deliver(pcb, call, found);
  if (found->type->level < before->level) return "GA";
  return found->type->level == before->level && found->type != before ? "GK" : DLI_OK;
}

static bool suits_parentage(const Call *call, Segment *parentage) {
  for (Segment *above = parentage; above->parent; above = above->parent) {
    const Level *level = call->levels + above->type->level;
    if (level->type != above->type || !dli_satisfies(level, above)) return false;
  }
  return true;
}

/* The manuals differ on whether a level that GU leaves out is taken from the position, so it must not matter. */
static void check_missing_levels(const Pcb *pcb, const Call *call, Segment *found) {
  for (uint32_t depth = 1; found && depth < call->depth; depth++) {
    Segment *before = dli_ancestor(pcb->position.current, depth), *now = dli_ancestor(found, depth);
    if (before == now) continue;
    if (before && before->type == now->type && !call->levels[depth].is_given) note_undefined_behaviour("ims-missing-level");
    return;
  }
}

Status dli_get(Pcb *pcb, Call *call) {
  Position *position = &pcb->position;
  memset(position->held, 0, sizeof position->held);
  Segment *under = is_within_parent(call) ? position->parentage : pcb->database->top;
  if (!under || !dli_is_there(under)) return "GP";
  if (!call->depth) return get_any(pcb, call, under);
  if (call->depth <= under->type->level) return "GP";
  if (!dli_allows(pcb, call->levels[call->depth].type, "GRDAK")) return "AM";
  for (uint32_t depth = 1; depth < call->depth; depth++) {
    bool allows_path = strchr(pcb->options, 'P') || dli_allows(pcb, call->levels[depth].type, "P");
    if (call->levels[depth].codes & CODE_PATH && !allows_path) return "AM";
  }
  if (!suits_parentage(call, under)) return found_none(pcb, call, (Outcome){.gap = position->gap, .deepest = under});
  Outcome outcome = dli_search(pcb, call, under, call->depth, !is_unique(call));
  if (!outcome.found) return found_none(pcb, call, outcome);
  if (is_unique(call)) check_missing_levels(pcb, call, outcome.found);
  deliver(pcb, call, outcome.found);
  return DLI_OK;
}
