/* File control, for keyed files. A change replaces a record and never alters it, so that the log can undo it. */
#include "cics.h"

#define MAX_HELD 64
#define MAX_BROWSES 16
#define MAX_KEY 255

typedef struct {
  Dataset *set;
  Record *before, *after;
} Change;
static Bytes changes;

/* A record that has been read for update. The token is 0 if the command asked for none. */
typedef struct {
  const CicsFile *file;
  Record *record;
  int token;
} Hold;
static Hold holds[MAX_HELD];
static int last_token;

typedef struct {
  const CicsFile *file;
  int id, direction;
  /* RIDFLD as the browse last saw or set it, and how much of it counts while `direction` is 0. */
  unsigned char key[MAX_KEY];
  size_t size;
  uint32_t mark;
} Browse;
static Browse browses[MAX_BROWSES];

void cics_files_begin(void) {
  changes.size = last_token = 0;
  cics_files_syncpoint(true);
}

bool has_uncommitted_records(void) { return changes.size > 0; }

static void exchange(Dataset *set, Record *before, Record *after) {
  if (before) index_remove(set, before);
  if (after) index_add(set, after);
}

void cics_files_syncpoint(bool commits) {
  for (const Change *change = (Change *)(changes.data + changes.size); !commits && change > (Change *)changes.data;) {
    change--;
    exchange(change->set, change->after, change->before);
  }
  changes.size = 0;
  memset(holds, 0, sizeof holds);
  for (Browse *browse = browses; browse < browses + MAX_BROWSES; browse++) browse->file = NULL;
}

static void change(const CicsFile *file, Record *before, Record *after) {
  count_output(after ? after->size : 1);
  exchange(file->set, before, after);
  file->set->changed = true;
  if (file->is_recoverable) put_raw(&changes, &(Change){file->set, before, after}, sizeof(Change));
}

static const CicsFile *file_of(const Command *command) {
  char name[NAME_ROOM], padded[NAME_ROOM];
  snprintf(padded, sizeof padded, "%-8s", name_of(command, "FILE", 8, name));
  memcpy(level->eib + EIBDS, padded, 8);
  memcpy(level->eib + EIBRSRCE, padded, 8);
  EACH(file, region.files) if (!strcmp(file->name, name)) return file;
  stop_at("cics-resource", name);
}

static Key key_of(const CicsFile *file) { return file->set->keys[file->key]; }

static Index *index_for(Dataset *set, uint32_t key) {
  Index *primary = index_of(set, set->keys[0], 0);
  return key ? index_of(set, set->keys[key], key) : primary;
}

Record *record_by_key(Dataset *set, uint32_t key, const unsigned char *value, size_t size, bool or_greater) {
  Record *record = index_nearest(index_for(set, key), (KeyPosition){(unsigned char *)value}, size, 1, true);
  return record && (or_greater || !memcmp(record->data + set->keys[key].offset, value, size)) ? record : NULL;
}

/* How much of RIDFLD counts, or as a negative number the RESP2 of a KEYLENGTH that is wrong. */
static int key_size(const Command *command, const CicsFile *file) {
  int whole = key_of(file).size, size = number_of(command, "KEYLENGTH", whole);
  if (!HAS(command, "GENERIC")) return size == whole ? size : -26;
  return size < 0 ? -42 : size >= whole ? -25 : size;
}

static const unsigned char *key_in(const Command *command, const CicsFile *file) {
  return bytes_of(command, "RIDFLD", key_of(file).size).data;
}

static Record *find(const Command *command, const CicsFile *file, size_t size, bool or_greater) {
  Record *record = record_by_key(file->set, file->key, key_in(command, file), size, or_greater);
  if (or_greater || size < key_of(file).size) note_ordering(&file->set->ordering);
  if (!record) note_missed_key(file->set, key_of(file).offset, key_in(command, file), size);
  return record;
}

static Hold *hold_of(const CicsFile *file, int token) {
  for (Hold *hold = holds; hold < holds + MAX_HELD; hold++) {
    if (hold->file == file && hold->token == token) return hold;
  }
  return NULL;
}

static bool has_twin(const CicsFile *file, const Record *record, int direction) {
  Key key = key_of(file);
  const Index *index = index_for(file->set, file->key);
  const Record *next = key.duplicates ? index_nearest(index, index_position(index, record), key.size, direction, false) : NULL;
  return next && !memcmp(next->data + key.offset, record->data + key.offset, key.size);
}

static Response deliver(const Command *command, const CicsFile *file, Record *record, int direction) {
  note_read(file->set, record->origin, false);
  if (!give_data(command, (Text){record->data, record->size})) return FAILS(LENGERR, 11);
  if (HAS(command, "UPDATE") || HAS(command, "TOKEN")) {
    Hold *hold = hold_of(NULL, 0);
    if (!hold) stop_at("cics-control", "too many records that are read for update");
    *hold = (Hold){file, record, HAS(command, "TOKEN") ? ++last_token : 0};
    set_option(command, "TOKEN", hold->token);
  }
  return has_twin(file, record, direction) ? FAILS(DUPKEY, 140) : DONE;
}

/* In the fault lane, another task has changed the record since this user last saw it. */
static void change_elsewhere(const Dataset *set, Record *record) {
  for (uint32_t at = 0; at < record->size; at++) {
    bool is_key = false;
    for (const Key *key = set->keys; key < set->keys + set->key_count; key++) is_key |= at - key->offset < key->size;
    if (!is_key && record->data[at] >= '0' && record->data[at] <= '9') record->data[at] ^= 1;
  }
}

static Response read_by_key(Command *command) {
  const CicsFile *file = file_of(command);
  int size = key_size(command, file);
  if (size < 0) return FAILS(INVREQ, -size);
  if (HAS(command, "UPDATE") && !HAS(command, "TOKEN") && hold_of(file, 0)) return FAILS(INVREQ, 28);
  Record *record = find(command, file, size, HAS(command, "GTEQ"));
  if (record && command->variant) change_elsewhere(file->set, record);
  return record ? deliver(command, file, record, 1) : FAILS(NOTFND, 80);
}

/* The record in FROM, or NULL if the file cannot hold one of its length. */
static Record *record_from(const Command *command, const Dataset *set, Response *why) {
  Text data = data_of(command, "FROM");
  *why = FAILS(LENGERR, set->min == set->max ? 14 : 12);
  if (data.size > set->max || data.size < set->min) return NULL;
  Record *record = case_alloc(sizeof *record);
  *record = new_record(set, data.data, data.size);
  return record;
}

static bool has_same_key(const Record *a, const Record *b, Key key) { return !memcmp(a->data + key.offset, b->data + key.offset, key.size); }

static bool repeats_a_key(Dataset *set, const Record *record, const Record *old) {
  for (uint32_t number = 0; number < set->key_count; number++) {
    Key key = set->keys[number];
    if (key.duplicates || (old && has_same_key(record, old, key))) continue;
    if (record_by_key(set, number, record->data + key.offset, key.size, false)) return true;
  }
  return false;
}

static Response write_command(Command *command) {
  const CicsFile *file = file_of(command);
  Response why;
  if (key_size(command, file) < 0) return FAILS(INVREQ, 26);
  Record *record = record_from(command, file->set, &why);
  if (!record) return why;
  if (memcmp(record->data + key_of(file).offset, key_in(command, file), key_of(file).size)) return FAILS(INVREQ, 23);
  if (repeats_a_key(file->set, record, NULL)) return FAILS(DUPREC, 150);
  /* A case in which the record is there already shows the other way. */
  note_missed_key(file->set, key_of(file).offset, key_in(command, file), key_of(file).size);
  change(file, NULL, record);
  return DONE;
}

static Response rewrite_command(Command *command) {
  const CicsFile *file = file_of(command);
  Hold *hold = hold_of(file, number_of(command, "TOKEN", 0));
  Response why;
  if (!hold) return FAILS(INVREQ, HAS(command, "TOKEN") ? 47 : 30);
  Record *record = record_from(command, file->set, &why), *old = hold->record;
  if (!record) return why;
  if (!has_same_key(record, old, file->set->keys[0])) return FAILS(INVREQ, 46);
  if (repeats_a_key(file->set, record, old)) return FAILS(DUPREC, 150);
  for (uint32_t key = 0; key < file->set->key_count; key++) {
    if (has_same_key(record, old, file->set->keys[key])) record->marks[key] = old->marks[key];
  }
  record->origin = old->origin;
  change(file, old, record);
  *hold = (Hold){0};
  return DONE;
}

static Response delete_command(Command *command) {
  const CicsFile *file = file_of(command);
  if (!HAS(command, "RIDFLD")) {
    Hold *hold = hold_of(file, number_of(command, "TOKEN", 0));
    if (!hold) return FAILS(INVREQ, HAS(command, "TOKEN") ? 47 : 31);
    change(file, hold->record, NULL);
    *hold = (Hold){0};
    return DONE;
  }
  int size = key_size(command, file), count = 0;
  if (size < 0) return FAILS(INVREQ, -size);
  Record *record = find(command, file, size, false);
  if (!record) return FAILS(NOTFND, 80);
  bool leaves_twin = !HAS(command, "GENERIC") && has_twin(file, record, 1);
  for (; record; count++) {
    for (Hold *hold = holds; hold < holds + MAX_HELD; hold++) if (hold->record == record) *hold = (Hold){0};
    change(file, record, NULL);
    record = HAS(command, "GENERIC") ? record_by_key(file->set, file->key, key_in(command, file), size, false) : NULL;
  }
  set_option(command, "NUMREC", count);
  return leaves_twin ? FAILS(DUPKEY, 140) : DONE;
}

static Response unlock(Command *command) {
  Hold *hold = hold_of(file_of(command), number_of(command, "TOKEN", 0));
  if (hold) *hold = (Hold){0};
  return hold || !HAS(command, "TOKEN") ? DONE : FAILS(INVREQ, 47);
}

static Browse *browse_of(const CicsFile *file, const Command *command) {
  for (Browse *browse = browses; browse < browses + MAX_BROWSES; browse++) {
    if (browse->file == file && (!file || browse->id == number_of(command, "REQID", 0))) return browse;
  }
  return NULL;
}

/* A key of X'FF' alone stands for the end of the file. */
static bool is_end(const unsigned char *key, size_t size) { return size && key[0] == 0xff && !memcmp(key, key + 1, size - 1); }

static Response position(Command *command) {
  const CicsFile *file = file_of(command);
  Browse *browse = browse_of(file, command);
  bool starts = command->name[0] == 'S';
  if (starts ? browse != NULL : !browse) return FAILS(INVREQ, starts ? 33 : 36);
  int size = key_size(command, file);
  if (size < 0) return FAILS(INVREQ, -size);
  const unsigned char *key = key_in(command, file);
  if (!is_end(key, size) && !find(command, file, size, !HAS(command, "EQUAL"))) return FAILS(NOTFND, 80);
  browse = browse ?: browse_of(NULL, command);
  if (!browse) stop_at("cics-control", "too many browses");
  *browse = (Browse){file, number_of(command, "REQID", 0), .size = size};
  memcpy(browse->key, key, key_of(file).size);
  return DONE;
}

/* After a change of direction, or of RIDFLD, the browse starts again at RIDFLD, and reads that very record. */
static Response read_on(Command *command) {
  const CicsFile *file = file_of(command);
  Browse *browse = browse_of(file, command);
  int direction = strcmp(command->name, "READNEXT") ? -1 : 1;
  if (!browse) return FAILS(INVREQ, direction > 0 ? 34 : 41);
  Key key = key_of(file);
  if (direction < 0 && browse->size < key.size) return FAILS(INVREQ, 24);
  unsigned char *value = (unsigned char *)key_in(command, file);
  const Index *index = index_for(file->set, file->key);
  Record *record;
  if (browse->direction == direction && !memcmp(browse->key, value, key.size)) {
    record = index_nearest(index, (KeyPosition){value, browse->mark}, key.size, direction, false);
  } else if (direction > 0) record = record_by_key(file->set, file->key, value, browse->size, true);
  else if (is_end(value, key.size)) record = index_nearest(index, (KeyPosition){0}, 0, -1, true);
  else if (!(record = find(command, file, key.size, false))) return FAILS(NOTFND, 80);
  note_ordering(&file->set->ordering);
  if (!record) return FAILS(ENDFILE, 90);
  browse->direction = direction;
  browse->mark = index_position(index, record).mark;
  store_option(command, "RIDFLD", memcpy(browse->key, record->data + key.offset, key.size), key.size);
  return deliver(command, file, record, direction);
}

static Response end_browse(Command *command) {
  Browse *browse = browse_of(file_of(command), command);
  if (!browse) return FAILS(INVREQ, 35);
  browse->file = NULL;
  return DONE;
}

const Handler FILE_COMMANDS[] = {
    {"READ", read_by_key},      {"READNEXT", read_on},      {"READPREV", read_on}, {"WRITE", write_command},
    {"REWRITE", rewrite_command}, {"DELETE", delete_command}, {"UNLOCK", unlock},    {"STARTBR", position},
    {"RESETBR", position},        {"ENDBR", end_browse},      {0}};
