/* Reads the definitions of the region, in the order in which runners/legacy/online-wire.ts writes them. */
#include "cics.h"

Region region;

#define READ_LIST(list, at, item)                                         \
  (list).count = take_word(at);                                           \
  (list).items = calloc((list).count + 1, sizeof *(list).items);          \
  EACH(item, list)

static Text take_copy(unsigned char **at) {
  Text text;
  const unsigned char *data = take_text(at, &text.size);
  text.data = memcpy(calloc(text.size + 1, 1), data, text.size);
  return text;
}

static char *take_name(unsigned char **at) { return (char *)take_copy(at).data; }

static Dataset *take_resource(unsigned char **at) {
  int32_t index = take_word(at);
  return index < 0 ? NULL : setup.datasets + index;
}

static void take_words(unsigned char **at, uint32_t *first, const uint32_t *last) {
  for (uint32_t *word = first; word <= last; word++) *word = take_word(at);
}

static void read_place(unsigned char **at, Place *place) {
  place->name = take_name(at);
  place->typed_at = take_word(at);
  place->typed_size = take_word(at);
  place->shown_at = take_word(at);
  place->size = take_word(at);
}

static void read_map(unsigned char **at, Map *map) {
  map->name = take_name(at);
  map->mapset = take_name(at);
  take_words(at, &map->first_row, &map->resets_tags);
  READ_LIST(map->fields, at, field) {
    int32_t place = take_word(at);
    field->place = place < 0 ? NULL : region.places.items + place;
    take_words(at, &field->position, &field->data_at);
    field->initial = take_copy(at);
    field->data = calloc(field->length + 1, 1);
  }
}

static void read_resources(unsigned char **at) {
  READ_LIST(region.files, at, file) {
    file->name = take_name(at);
    file->set = take_resource(at);
    file->set->stays_in_memory = true;
    take_words(at, &file->key, &file->is_recoverable);
  }
  READ_LIST(region.queues, at, queue) {
    queue->kind = take_word(at);
    queue->name = take_name(at);
    queue->set = take_resource(at);
    queue->set->stays_in_memory = true;
    queue->is_recoverable = take_word(at);
  }
  region.counters = take_resource(at);
  if (region.counters) region.counters->stays_in_memory = true;
}

void cics_read(unsigned char **at) {
  region.requests = take_resource(at);
  if (!region.requests) return;
  region.replies = take_resource(at);
  region.program = take_name(at);
  region.transaction = take_name(at);
  region.channel = take_name(at);
  take_words(at, &region.has_terminal, &region.reads_storage_queues);
  READ_LIST(region.programs, at, program) {
    program->name = take_name(at);
    program->takes_eib = take_word(at);
  }
  READ_LIST(region.left_out, at, name) *name = take_name(at);
  READ_LIST(region.transactions, at, transaction) {
    transaction->id = take_name(at);
    transaction->program = take_name(at);
  }
  read_resources(at);
  READ_LIST(region.areas, at, area) {
    area->kind = take_word(at);
    area->name = take_name(at);
    take_words(at, &area->offset, &area->is_given);
  }
  Place *own[] = {&region.outcome, &region.map, &region.text, &region.cursor};
  for (size_t i = 0; i < sizeof own / sizeof *own; i++) read_place(at, own[i]);
  READ_LIST(region.places, at, place) read_place(at, place);
  READ_LIST(region.maps, at, map) read_map(at, map);
}

bool is_online(void) { return region.requests; }
