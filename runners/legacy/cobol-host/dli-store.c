/* A database as a tree, made from the records of the case and written back to them. */
#include "dli.h"

bool dli_is_named(const char *name, const unsigned char *given, size_t size) {
  size = trimmed_size(given, size < DLI_NAME_SIZE ? size : DLI_NAME_SIZE);
  return size > 0 && strlen(name) == size && !memcmp(name, given, size);
}

const SegmentType *dli_type_named(const Database *database, const unsigned char *name, size_t size) {
  for (const SegmentType *type = database->types; type < database->types + database->type_count; type++) {
    if (dli_is_named(type->name, name, size)) return type;
  }
  return NULL;
}

static Segment *new_segment(const SegmentType *type, Segment *parent, Text data) {
  Segment *segment = case_alloc(sizeof *segment);
  *segment = (Segment){type, parent, .arrival = next_arrival(), .origin = -1, .data = data};
  segment->children = case_alloc(type->child_count * sizeof(Twins));
  return segment;
}

Segment *dli_insert(Segment *parent, const SegmentType *type, uint32_t index, Text data) {
  Twins *twins = parent->children + type->slot;
  if (twins->count == twins->capacity) {
    twins->capacity = 2 * twins->capacity + 4;
    Segment **larger = case_alloc(twins->capacity * sizeof *larger);
    twins->all = twins->count ? memcpy(larger, twins->all, twins->count * sizeof *larger) : larger;
  }
  for (uint32_t at = twins->count++; at > index; at--) (twins->all[at] = twins->all[at - 1])->index = at;
  Segment *segment = twins->all[index] = new_segment(type, parent, data);
  segment->index = index;
  return segment;
}

/* NULL if the segment is above that level. */
Segment *dli_ancestor(Segment *segment, uint32_t level) {
  while (segment && segment->type->level > level) segment = segment->parent;
  return segment && segment->type->level == level ? segment : NULL;
}

bool dli_is_there(const Segment *segment) {
  while (segment && !segment->is_deleted) segment = segment->parent;
  return !segment;
}

int dli_compare(const Segment *segment, uint32_t offset, uint32_t size, const unsigned char *value) {
  /* A part is found by its offset in the segment. One of variable length may end before the field does. */
  uint32_t end = offset + size;
  Comparand own = {segment->data.data, end < segment->data.size ? end : segment->data.size}, other = {value - offset, end};
  Ordering ordering = {segment->type->parts, .from = offset, .is_fixed = true};
  int sign = order_compare(&own, &other, &ordering);
  if (ordering.is_not_ascii) note_entry("ebcdic-order");
  return sign;
}

uint32_t dli_place_by_key(const Twins *twins, Key key, const unsigned char *value, bool takes_equal) {
  uint32_t low = 0;
  for (uint32_t high = twins->count; low < high;) {
    uint32_t middle = (low + high) / 2;
    int sign = key.size ? dli_compare(twins->all[middle], key.offset, key.size, value) : 0;
    if (sign > 0 || (sign == 0 && takes_equal)) high = middle;
    else low = middle + 1;
  }
  return low;
}

uint32_t dli_put_keys(unsigned char *to, const Segment *segment) {
  if (!segment->parent) return 0;
  uint32_t size = dli_put_keys(to, segment->parent);
  Key key = segment->type->key;
  if (key.offset + key.size <= segment->data.size) memcpy(to + size, segment->data.data + key.offset, key.size);
  return size + key.size;
}

Segment *dli_top(Database *database) {
  if (database->top) return database->top;
  Segment *last = database->top = new_segment(&database->top_type, NULL, (Text){0});
  if (database->has_tables) return dli_read_tables(database), database->top;
  for (const Record *record = database->set->records; record < database->set->records + database->set->count; record++) {
    const SegmentType *type = record->size > DLI_NAME_SIZE ? dli_type_named(database, record->data, record->size) : NULL;
    Segment *parent = type ? dli_ancestor(last, type->level - 1) : NULL;
    /* Only an earlier step of a job can have left such a record. */
    if (!parent || parent->type != type->parent) stop_unmodelled("ims-not-hierarchic", database->name);
    Text data = {record->data + DLI_NAME_SIZE, record->size - DLI_NAME_SIZE};
    last = dli_insert(parent, type, parent->children[type->slot].count, data);
    last->origin = record->origin;
  }
  return database->top;
}

static void write_children(const Database *database, const Segment *parent) {
  for (const Twins *twins = parent->children; twins < parent->children + parent->type->child_count; twins++) {
    for (uint32_t i = 0; i < twins->count; i++) {
      const Segment *segment = twins->all[i];
      if (segment->is_deleted) continue;
      const SegmentType *type = segment->type;
      uint32_t size = type->header_size + segment->data.size;
      Record record = {case_alloc(size), size, .origin = segment->origin, .arrival = segment->arrival};
      if (database->has_tables) dli_put_keys(record.data, parent);
      else put_padded(record.data, DLI_NAME_SIZE, type->name);
      memcpy(record.data + type->header_size, segment->data.data, segment->data.size);
      *append_record(type->set) = record;
      write_children(database, segment);
    }
  }
}

void dli_write_back(Database *database) {
  bool is_wanted = database->top && database->set->output && run.flags & WANT_OUTPUTS;
  for (const SegmentType *type = database->types; type < database->types + database->type_count; type++) {
    if (!type->set) continue;
    type->set->changed = type->set->output;
    type->set->replaced = database->set->replaced;
    if (is_wanted) type->set->count = 0;
  }
  if (!is_wanted) return;
  write_children(database, database->top);
  if (database->has_tables) dli_order_tables(database);
}
