/* Transient data, temporary storage, and the data of started tasks. */
#include "cics.h"

#define MAX_ITEMS 32767

/* A TS queue. One that the application both writes and reads is its own affair, and has a dataset that is not reported. */
typedef struct Storage {
  struct Storage *older;
  char name[NAME_ROOM];
  Dataset *set;
  uint32_t last_read;
} Storage;
static Storage *storages;

void cics_queues_syncpoint(bool commits) {
  EACH(queue, region.queues) {
    Dataset *set = queue->set;
    if (!commits && queue->is_recoverable) {
      set->records = queue->kept;
      set->count = queue->kept_count;
      set->capacity = queue->kept_capacity;
    }
    queue->kept = set->records;
    queue->kept_count = set->count;
    queue->kept_capacity = set->capacity;
  }
}

void cics_queues_begin(void) {
  storages = NULL;
  cics_queues_syncpoint(true);
}

static Dataset *dataset_named(enum QueueKind kind, const char *name) {
  EACH(queue, region.queues) if (queue->kind == kind && !strcmp(queue->name, name)) return queue->set;
  return NULL;
}

static Dataset *dataset_of(const Command *command, enum QueueKind kind, const char *option) {
  char name[NAME_ROOM];
  Dataset *set = dataset_named(kind, name_of(command, option, 4, name));
  if (!set) stop_at("cics-resource", name);
  return set;
}

static void add(Dataset *set, Text data) {
  count_output(data.size + 1);
  add_record(set, data.data, data.size);
  set->changed = true;
}

static void empty(Dataset *set) {
  set->count = set->capacity = 0;
  set->changed = set->replaced = true;
}

static Response write_transient(Command *command) {
  Dataset *set = dataset_of(command, QUEUE_TD, "QUEUE");
  Text data = data_of(command, "FROM");
  if (!data.size) return FAILS(LENGERR, 0);
  add(set, data);
  return DONE;
}

static Response read_transient(Command *command) {
  Dataset *set = dataset_of(command, QUEUE_TD, "QUEUE");
  if (!set->count) return FAILS(QZERO, 0);
  const Record *record = set->records++;
  set->count--;
  set->capacity--;
  set->changed = true;
  note_read(set, record->origin, true);
  return give_data(command, (Text){record->data, record->size}) ? DONE : FAILS(LENGERR, 0);
}

static Response delete_transient(Command *command) {
  empty(dataset_of(command, QUEUE_TD, "QUEUE"));
  return DONE;
}

static Storage *storage_of(const Command *command) {
  char name[NAME_ROOM];
  if (!name_of(command, "QNAME", 16, name)[0]) name_of(command, "QUEUE", 8, name);
  Storage *storage = storages;
  while (storage && strcmp(storage->name, name)) storage = storage->older;
  if (storage) return storage;
  Dataset *set = dataset_named(QUEUE_TS, name);
  /* Another application reads it or fills it, and Lockstep could not tell its name beforehand. */
  if (!set && !region.reads_storage_queues && command->name[0] != 'D') stop_at("cics-resource", name);
  storage = case_alloc(sizeof *storage);
  *storage = (Storage){storages, .set = set ?: case_alloc(sizeof(Dataset))};
  strcpy(storage->name, name);
  return storages = storage;
}

static Response write_storage(Command *command) {
  Dataset *set = storage_of(command)->set;
  Text data = data_of(command, "FROM");
  if (!data.size) return FAILS(LENGERR, 0);
  if (HAS(command, "REWRITE")) {
    int item = number_of(command, "ITEM", 0);
    if (!set->count) return FAILS(QIDERR, 0);
    if (item < 1 || (uint32_t)item > set->count) return FAILS(ITEMERR, 0);
    count_output(data.size);
    set->records[item - 1] = new_record(set, data.data, data.size);
    return DONE;
  }
  if (set->count == MAX_ITEMS) return FAILS(ITEMERR, 0);
  add(set, data);
  set_option(command, "ITEM", set->count);
  set_option(command, "NUMITEMS", set->count);
  return DONE;
}

static Response read_storage(Command *command) {
  Storage *storage = storage_of(command);
  Dataset *set = storage->set;
  int item = number_of(command, "ITEM", storage->last_read + 1);
  if (!set->count) return FAILS(QIDERR, 0);
  if (item < 1 || (uint32_t)item > set->count) return FAILS(ITEMERR, 0);
  const Record *record = set->records + (storage->last_read = item) - 1;
  if (set->name) note_read(set, record->origin, false);
  set_option(command, "NUMITEMS", set->count);
  return give_data(command, (Text){record->data, record->size}) ? DONE : FAILS(LENGERR, 0);
}

static Response delete_storage(Command *command) {
  Storage *storage = storage_of(command);
  bool was_there = storage->set->count;
  empty(storage->set);
  storage->last_read = 0;
  return was_there ? DONE : FAILS(QIDERR, 0);
}

/* The task is not run. What it would be given is an output, or else the name of its transaction. */
static Response start(Command *command) {
  Dataset *set = dataset_of(command, QUEUE_START, "TRANSID");
  Text data = HAS(command, "FROM") ? data_of(command, "FROM") : bytes_of(command, "TRANSID", 4);
  if (!data.size) return FAILS(LENGERR, 0);
  note_entry("cics-start");
  add(set, data);
  return DONE;
}

static Response retrieve(Command *command) {
  Text data = task.start_data;
  if (!data.size) return FAILS(ENDDATA, 0);
  task.start_data.size = 0;
  return give_data(command, data) ? DONE : FAILS(LENGERR, 0);
}

const Handler QUEUE_COMMANDS[] = {
    {"WRITEQ TD", write_transient}, {"READQ TD", read_transient}, {"DELETEQ TD", delete_transient},
    {"WRITEQ TS", write_storage},   {"READQ TS", read_storage},   {"DELETEQ TS", delete_storage},
    {"START", start},               {"RETRIEVE", retrieve},       {0}};
