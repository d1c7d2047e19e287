/*
 * Files as arrays of records. Each function returns the status that GnuCOBOL's own handler would, but for
 * the entries of the register that it names. The records of an indexed file are in key-index.c; in a relative file,
 * an empty slot is a record of no bytes.
 */
#include "host.h"

typedef struct {
  /* Sequential and relative files: the next record. */
  int64_t next;
  /* Indexed files. `inclusive` follows OPEN and START, which point at a record and do not read it. */
  int key;
  KeyPosition *positions;
  bool inclusive, at_end, at_start, read_done, missed;
  unsigned char *last_read, *last_written;
} Cursor;

static bool is_open(const cob_file *f) { return f->open_mode != COB_OPEN_CLOSED && f->open_mode != COB_OPEN_LOCKED; }

static bool can_read(const cob_file *f) { return f->open_mode == COB_OPEN_INPUT || f->open_mode == COB_OPEN_I_O; }

static Key key_of(const cob_file *f, int key) {
  const cob_field *field = f->keys[key].field;
  return (Key){field->data - f->record->data, field->size, f->keys[key].tf_duplicates};
}

static int key_index(const cob_file *f, const cob_field *key) {
  for (size_t i = 0; i < f->nkeys; i++) {
    if (f->keys[i].field->data == key->data) return i;
  }
  return -1;
}

static Index *index_for(const cob_file *f, Dataset *set, int key) {
  Index *primary = index_of(set, key_of(f, 0), 0);
  return key ? index_of(set, key_of(f, key), key) : primary;
}

static Record *nearest(cob_file *f, Dataset *set, int key, KeyPosition at, size_t size, int direction, bool inclusive) {
  return index_nearest(index_for(f, set, key), at, size, direction, inclusive);
}

static Record *find(cob_file *f, Dataset *set, int key, const unsigned char *value, size_t size) {
  Record *record = nearest(f, set, key, (KeyPosition){(unsigned char *)value, 0}, size, 1, true);
  return record && !memcmp(record->data + key_of(f, key).offset, value, size) ? record : NULL;
}

static Record *find_own(cob_file *f, Dataset *set, int key) {
  return find(f, set, key, f->keys[key].field->data, f->keys[key].field->size);
}

static void point_at(cob_file *f, Dataset *set, const Record *record) {
  Cursor *cursor = f->file;
  KeyPosition at = index_position(index_for(f, set, cursor->key), record);
  memcpy(cursor->positions[cursor->key].value, at.value, key_of(f, cursor->key).size);
  cursor->positions[cursor->key].mark = at.mark;
}

int memory_open(cob_file *f, Dataset *set, int mode) {
  if (f->open_mode != COB_OPEN_CLOSED) return f->open_mode == COB_OPEN_LOCKED ? 38 : 41;
  if (mode == COB_OPEN_OUTPUT || f->organization != COB_ORG_INDEXED) index_settle(set);
  if (mode == COB_OPEN_OUTPUT) set->count = 0;
  Cursor *cursor = f->file = case_alloc(sizeof *cursor);
  f->open_mode = f->last_open_mode = mode;
  cursor->next = mode == COB_OPEN_EXTEND ? set->count : 0;
  cursor->inclusive = true;
  if (f->organization != COB_ORG_INDEXED) return 0;
  cursor->positions = case_alloc(f->nkeys * sizeof(KeyPosition));
  for (size_t key = 0; key < f->nkeys; key++) cursor->positions[key].value = case_alloc(f->record_max);
  cursor->last_read = case_alloc(f->record_max);
  const Record *first = nearest(f, set, 0, (KeyPosition){0}, 0, 1, true);
  if (first) point_at(f, set, first);
  return 0;
}

int memory_close(cob_file *f, int option) {
  if (f->open_mode == COB_OPEN_CLOSED) return 42;
  f->open_mode = option == COB_CLOSE_LOCK ? COB_OPEN_LOCKED : COB_OPEN_CLOSED;
  f->file = NULL;
  return 0;
}

static Record *slot(Dataset *set, int64_t index) {
  return index >= 0 && index < set->count && set->records[index].size ? set->records + index : NULL;
}

static void set_relative_key(cob_file *f, int64_t number) {
  cob_field *key = f->keys[0].field;
  if (!key) return;
  cob_set_int(key, number);
  if (dialect.is_zos && cob_get_llint(key) != number) note_undefined_behaviour("relative-key-digits");
}

static Record *next_record(cob_file *f, Dataset *set, int direction) {
  Cursor *cursor = f->file;
  if (f->organization == COB_ORG_INDEXED) {
    KeyPosition at = cursor->at_end || cursor->at_start ? (KeyPosition){0} : cursor->positions[cursor->key];
    return nearest(f, set, cursor->key, at, key_of(f, cursor->key).size, direction, cursor->inclusive);
  }
  if (f->organization != COB_ORG_RELATIVE) return cursor->next < set->count ? set->records + cursor->next : NULL;
  int64_t index = direction < 0 && !cursor->inclusive ? cursor->next - 2 : cursor->next;
  while (index >= 0 && index < set->count && !slot(set, index)) index += direction;
  if (slot(set, index)) set_relative_key(f, index + 1);
  return slot(set, index);
}

static Record *keyed_record(cob_file *f, Dataset *set, cob_field *key) {
  Cursor *cursor = f->file;
  if (f->organization == COB_ORG_RELATIVE) {
    int64_t index = cob_get_int(key) - 1;
    if (index >= 0) cursor->next = index;
    return slot(set, index);
  }
  int index = key_index(f, key);
  if (index < 0) return NULL;
  cursor->key = index;
  return find_own(f, set, index);
}

/* Whether the next record in the order of the key that is read by has the same value of it. */
static bool has_duplicate_next(cob_file *f, Dataset *set, const Record *record, int direction) {
  Cursor *cursor = f->file;
  Key key = key_of(f, cursor->key);
  if (!key.duplicates) return false;
  const Record *next = nearest(f, set, cursor->key, cursor->positions[cursor->key], key.size, direction, false);
  return next && !memcmp(next->data + key.offset, record->data + key.offset, key.size);
}

int memory_read(cob_file *f, Dataset *set, cob_field *key, int options) {
  if (!can_read(f)) return 47;
  Cursor *cursor = f->file;
  bool backward = options & COB_READ_PREVIOUS;
  cursor->read_done = false;
  if (!key && (backward ? cursor->at_start : cursor->at_end)) return 46;
  if (!key && cursor->missed) return refuse("read-after-miss", 46);
  Record *record = key ? keyed_record(f, set, key) : next_record(f, set, backward ? -1 : 1);
  if (!key) note_ordering(&set->ordering);
  if (!record && !key) *(backward ? &cursor->at_start : &cursor->at_end) = true;
  cursor->missed = !record && key && dialect.is_zos;
  if (!record) return key ? 23 : 10;

  f->record->size = record->size < f->record_max ? record->size : f->record_max;
  if (f->organization == COB_ORG_LINE_SEQUENTIAL) memset(f->record->data, ' ', f->record_max);
  memcpy(f->record->data, record->data, f->record->size);
  if (f->variable_record) cob_set_int(f->variable_record, f->record->size);
  if (f->organization != COB_ORG_INDEXED) cursor->next = record - set->records + 1;
  cursor->inclusive = cursor->at_end = cursor->at_start = false;
  cursor->read_done = true;
  set->current = record->origin;
  if (f->organization != COB_ORG_INDEXED) return 0;
  point_at(f, set, record);
  memcpy(cursor->last_read, record->data + key_of(f, 0).offset, key_of(f, 0).size);
  if (!dialect.is_zos || !has_duplicate_next(f, set, record, backward ? -1 : 1)) return 0;
  note_entry("status-02");
  return 2;
}

static Record *start_indexed(cob_file *f, Dataset *set, int relation, cob_field *key, size_t size) {
  int index = key_index(f, key);
  if (index < 0) return NULL;
  ((Cursor *)f->file)->key = index;
  if (relation == COB_EQ) return find(f, set, index, key->data, size);
  bool past_equals = relation == COB_GT || relation == COB_LE;
  KeyPosition at = {relation == COB_FI || relation == COB_LA ? NULL : key->data, past_equals ? UINT32_MAX : 0};
  int direction = relation == COB_LT || relation == COB_LE || relation == COB_LA ? -1 : 1;
  return nearest(f, set, index, at, size, direction, relation == COB_GE);
}

static Record *start_relative(Dataset *set, int relation, cob_field *key) {
  int64_t index = relation == COB_FI ? 0 : relation == COB_LA ? (int64_t)set->count : cob_get_int(key) - 1;
  if (relation == COB_EQ) return slot(set, index);
  int direction = relation == COB_LT || relation == COB_LE || relation == COB_LA ? -1 : 1;
  if (relation == COB_LT || relation == COB_GT) index += direction;
  if (direction > 0 && index < 0) index = 0;
  if (direction < 0 && index >= set->count) index = (int64_t)set->count - 1;
  while (index >= 0 && index < set->count && !slot(set, index)) index += direction;
  return slot(set, index);
}

int memory_start(cob_file *f, Dataset *set, int relation, cob_field *key, size_t size) {
  if (!can_read(f) || f->access_mode == COB_ACCESS_RANDOM) return 47;
  if (size < 1 || size > key->size) return 23;
  Cursor *cursor = f->file;
  bool indexed = f->organization == COB_ORG_INDEXED;
  Record *record = indexed ? start_indexed(f, set, relation, key, size) : start_relative(set, relation, key);
  if (relation != COB_EQ) note_ordering(&set->ordering);
  cursor->read_done = cursor->at_start = cursor->missed = false;
  cursor->inclusive = true;
  cursor->at_end = !record;
  if (!record) return 23;
  if (indexed) point_at(f, set, record);
  else cursor->next = record - set->records;
  return 0;
}

bool has_valid_size(cob_file *f, const cob_field *record) {
  size_t size = f->variable_record ? (size_t)cob_get_int(f->variable_record) : record->size;
  f->record->size = size < record->size ? size : record->size;
  return f->record->size >= f->record_min && f->record->size <= f->record_max;
}

/* 22 if another record has an alternate key that must be unique, 02 if it has one that need not be, else 00. */
static int check_alternates(cob_file *f, Dataset *set, const Record *own) {
  int status = 0;
  for (size_t key = 1; key < f->nkeys; key++) {
    Key place = key_of(f, key);
    if (own && !memcmp(own->data + place.offset, f->record->data + place.offset, place.size)) continue;
    if (!find_own(f, set, key)) continue;
    if (!place.duplicates) return 22;
    status = 2;
  }
  return status;
}

static int write_indexed(cob_file *f, Dataset *set, Text labels) {
  Cursor *cursor = f->file;
  const cob_field *key = f->keys[0].field;
  bool sequential = f->access_mode == COB_ACCESS_SEQUENTIAL;
  if (dialect.is_zos && f->open_mode == COB_OPEN_EXTEND && nearest(f, set, 0, (KeyPosition){key->data}, key->size, 1, true)) {
    return refuse("extend-order", 21);
  }
  if (sequential && cursor->last_written) {
    int sign = compare_keys(set, key_of(f, 0), cursor->last_written, key->data, key->size);
    note_ordering(&set->ordering);
    if (sign > 0) return 21;
  }
  cursor->last_written = memcpy(cursor->last_written ?: case_alloc(key->size), key->data, key->size);
  int status = find_own(f, set, 0) ? 22 : check_alternates(f, set, NULL);
  if (status == 22) return sequential && f->open_mode == COB_OPEN_OUTPUT ? 21 : 22;
  Record *record = case_alloc(sizeof *record);
  *record = new_record(set, f->record->data, f->record->size);
  record->labels = labels;
  index_add(set, record);
  return status;
}

static void overwrite(Record *record, const cob_file *f, Text labels) {
  record->labels = labels;
  record->size = f->record->size;
  memcpy(record->data, f->record->data, record->size);
}

static int write_relative(cob_file *f, Dataset *set, Text labels) {
  Cursor *cursor = f->file;
  bool sequential = f->access_mode == COB_ACCESS_SEQUENTIAL;
  int64_t index = sequential ? cursor->next : cob_get_int(f->keys[0].field) - 1;
  if (index < 0) return 24;
  if (slot(set, index)) return 22;
  while (set->count <= index) {
    count_output(set->max);
    add_record(set, NULL, 0);
  }
  overwrite(set->records + index, f, labels);
  cursor->next = index + 1;
  if (sequential) set_relative_key(f, index + 1);
  return 0;
}

int memory_write(cob_file *f, Dataset *set, cob_field *record, Text labels) {
  int other_mode = f->access_mode == COB_ACCESS_SEQUENTIAL ? COB_OPEN_EXTEND : COB_OPEN_I_O;
  if (is_open(f)) ((Cursor *)f->file)->read_done = false;
  if (f->open_mode != COB_OPEN_OUTPUT && f->open_mode != other_mode) return 48;
  if (!has_valid_size(f, record)) return 44;
  if (f->organization == COB_ORG_INDEXED) return write_indexed(f, set, labels);
  if (f->organization == COB_ORG_RELATIVE) return write_relative(f, set, labels);
  bool lines = f->organization == COB_ORG_LINE_SEQUENTIAL;
  uint32_t size = lines ? trimmed_size(f->record->data, f->record->size) : f->record->size;
  add_record(set, f->record->data, size)->labels = labels;
  return 0;
}

/* Finds the record that a REWRITE or DELETE is about, or returns why there is none. */
static int find_subject(cob_file *f, Dataset *set, Record **subject) {
  if (!is_open(f)) return 49;
  Cursor *cursor = f->file;
  bool sequential = f->access_mode == COB_ACCESS_SEQUENTIAL, read_done = cursor->read_done;
  cursor->read_done = false;
  if (f->open_mode != COB_OPEN_I_O) return 49;
  if (sequential && !read_done) return 43;
  if (f->organization == COB_ORG_INDEXED) {
    *subject = sequential ? find(f, set, 0, cursor->last_read, key_of(f, 0).size) : find_own(f, set, 0);
  } else {
    int64_t index = sequential ? cursor->next - 1 : cob_get_int(f->keys[0].field) - 1;
    if (index < 0) return 24;
    *subject = index < set->count ? set->records + index : NULL;
    if (dialect.is_zos && *subject && !(*subject)->size) return refuse("empty-slot", 23);
    cursor->next = *subject ? index + 1 : index;
  }
  return *subject ? 0 : 23;
}

static int rewrite_indexed(cob_file *f, Dataset *set, Record *subject, Text labels) {
  if (find_own(f, set, 0) != subject) {
    /* The mainframe refuses a changed primary key, where GnuCOBOL moves the record. */
    if (!dialect.is_zos) note_undefined_behaviour("key-changed");
    return refuse("key-changed", 21);
  }
  int status = check_alternates(f, set, subject);
  if (status == 22) return status;
  index_remove(set, subject);
  for (uint32_t key = 1; key < set->key_count; key++) {
    Key place = set->keys[key];
    if (memcmp(subject->data + place.offset, f->record->data + place.offset, place.size)) subject->marks[key] = next_arrival();
  }
  overwrite(subject, f, labels);
  index_add(set, subject);
  return status;
}

int memory_rewrite(cob_file *f, Dataset *set, cob_field *record, Text labels) {
  Record *subject;
  int status = find_subject(f, set, &subject);
  if (status == 23 && f->organization == COB_ORG_INDEXED && check_alternates(f, set, NULL) == 22) return 22;
  if (status) return status;
  if (f->organization == COB_ORG_SEQUENTIAL && f->record->size != record->size) return 44;
  if (f->variable_record && !has_valid_size(f, record)) return 44;
  if (f->organization == COB_ORG_SEQUENTIAL && f->record->size != subject->size) return 44;
  if (f->organization == COB_ORG_INDEXED) return rewrite_indexed(f, set, subject, labels);
  /* GnuCOBOL reports success for an empty slot of a relative file, and leaves it empty. */
  if (subject->size) overwrite(subject, f, labels);
  return 0;
}

int memory_delete(cob_file *f, Dataset *set) {
  Record *subject;
  int status = find_subject(f, set, &subject);
  if (status) return status;
  if (f->organization == COB_ORG_INDEXED) index_remove(set, subject);
  else subject->size = 0;
  return 0;
}
