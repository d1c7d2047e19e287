/*
 * A database that the port keeps as a table for each segment. Each type then has a dataset of its own, in which a record
 * is the keys of the segment's parents and its data. Twins that no key tells apart are in the order of their arrival.
 */
#include "dli.h"

/* NULL if there is no segment of this type with this concatenated key. */
static Segment *with_keys(Segment *top, const SegmentType *type, const unsigned char *keys) {
  if (!type->level) return top;
  Segment *parent = with_keys(top, type->parent, keys);
  if (!parent) return NULL;
  const Twins *twins = parent->children + type->slot;
  const unsigned char *key = keys + type->header_size;
  uint32_t first = dli_place_by_key(twins, type->key, key, true);
  return first < dli_place_by_key(twins, type->key, key, false) ? twins->all[first] : NULL;
}

void dli_read_tables(Database *database) {
  for (const SegmentType *type = database->types; type < database->types + database->type_count; type++) {
    for (uint32_t i = 0; type->set && i < type->set->count; i++) {
      const Record *record = type->set->records + i;
      Segment *parent = record->size == type->header_size + type->size ? with_keys(database->top, type->parent, record->data) : NULL;
      if (!parent) stop_unmodelled("ims-not-hierarchic", database->name);
      Text data = {record->data + type->header_size, type->size};
      uint32_t place = dli_place_by_key(parent->children + type->slot, type->key, data.data + type->key.offset, type->rule != INSERT_LAST);
      dli_insert(parent, type, place, data)->origin = record->origin;
    }
  }
}

static int by_arrival(const void *a, const void *b) { return ((const Record *)a)->arrival < ((const Record *)b)->arrival ? -1 : 1; }

void dli_order_tables(const Database *database) {
  for (const SegmentType *type = database->types; type < database->types + database->type_count; type++) {
    if (type->set && !type->set->key_count) qsort(type->set->records, type->set->count, sizeof(Record), by_arrival);
  }
}
