/* Files on disk, which libcob's own handlers fill from the case, serve to the program, and read back. */
#include "host.h"

#define MAX_OPEN 256

static const cob_field_attr TEXT = {COB_TYPE_ALPHANUMERIC, 0, 0, 0, NULL};
static const cob_field_attr DIGITS = {COB_TYPE_NUMERIC_DISPLAY, 9, 0, 0, NULL};
static cob_file *open_files[MAX_OPEN];

static cob_field *new_field(size_t size, unsigned char *data, const cob_field_attr *attr) {
  cob_field *field = case_alloc(sizeof *field);
  *field = (cob_field){size, data ?: case_alloc(size), attr};
  return field;
}

static cob_field *path_of(const Dataset *set) {
  char *path = case_alloc(32);
  return new_field(sprintf(path, "./file%d", (int)(set - setup.datasets)), (unsigned char *)path, &TEXT);
}

static bool is_on_disk(const Dataset *set) { return set->organization < ORG_PARM && !set->print && !set->stays_in_memory; }

static cob_file *open_as_host(const Dataset *set, int mode) {
  bool relative = set->organization == COB_ORG_RELATIVE;
  cob_file *f = NULL;
  cob_file_key *keys = NULL;
  cob_file_malloc(&f, &keys, set->key_count + 1, 0);
  f->select_name = set->name;
  f->file_status = case_alloc(4);
  f->assign = path_of(set);
  f->record = new_field(set->max, NULL, &TEXT);
  f->record_min = set->organization == COB_ORG_LINE_SEQUENTIAL ? 0 : set->min;
  f->record_max = set->max;
  f->organization = set->organization;
  f->access_mode = relative || set->key_count ? COB_ACCESS_DYNAMIC : COB_ACCESS_SEQUENTIAL;
  f->fd = -1;
  f->keys = keys;
  f->nkeys = relative ? 1 : set->key_count;
  if (relative) keys->field = new_field(9, NULL, &DIGITS);
  for (uint32_t i = 0; i < set->key_count; i++) {
    keys[i].field = new_field(set->keys[i].size, f->record->data + set->keys[i].offset, &TEXT);
    keys[i].offset = set->keys[i].offset;
    keys[i].tf_duplicates = set->keys[i].duplicates;
  }
  REAL(cob_open)(f, mode, 0, NULL);
  return f;
}

static void require_success(const cob_file *f) {
  if (f->file_status[0] == '0') return;
  fprintf(stderr, "cannot load %s: file status %.2s\n", f->select_name, f->file_status);
  exit(74);
}

void real_load(void) {
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    /* A report must be there to be extended. */
    FILE *report = set->print ? fopen((char *)path_of(set)->data, "w") : NULL;
    if (report) fclose(report);
    if (!is_on_disk(set)) continue;
    bool lines = set->organization == COB_ORG_LINE_SEQUENTIAL, relative = set->organization == COB_ORG_RELATIVE;
    cob_file *f = open_as_host(set, COB_OPEN_OUTPUT);
    require_success(f);
    for (Record *record = set->records; record < set->records + set->count; record++) {
      if (relative && !record->size) continue;
      if (relative) cob_set_int(f->keys->field, record - set->records + 1);
      memcpy(f->record->data, record->data, record->size);
      cob_field *written = new_field(record->size, f->record->data, &TEXT);
      keys_to_disk(set, f);
      REAL(cob_write)(f, written, lines ? COB_WRITE_BEFORE | COB_WRITE_LINES | 1 : 0, NULL, 0);
      require_success(f);
    }
    REAL(cob_close)(f, NULL, COB_CLOSE_NORMAL, 1);
    require_success(f);
  }
}

static void track(const cob_file *old, cob_file *new) {
  for (size_t i = 0; i < MAX_OPEN; i++) {
    if (open_files[i] != old) continue;
    open_files[i] = new;
    return;
  }
}

void real_open(cob_file *f, Dataset *set, int mode, int sharing, cob_field *status) {
  f->assign = path_of(set);
  /* A case's records need no CODE-SET, which only GnuCOBOL 3.2 would apply. */
  f->sort_collating = NULL;
  REAL(cob_open)(f, mode, sharing, status);
  if (f->file_status[0] == '0') track(NULL, f);
}

void real_closed(cob_file *f) { track(f, NULL); }

static int compare_bytes(const void *left, const void *right) {
  const Record *a = *(Record *const *)left, *b = *(Record *const *)right;
  return a->size != b->size ? (int)a->size - (int)b->size : memcmp(a->data, b->data, a->size);
}

/* libcob does not tell which record it read, so the case is searched for its bytes. Most often it is the next one. */
int32_t real_origin(const cob_file *f, Dataset *set) {
  if (!set->count) return -1;
  Record *read = &(Record){f->record->data, f->record->size}, *next = set->records + (set->current + 1) % set->count;
  if (!compare_bytes(&read, &next)) return next->origin;
  if (!set->by_bytes) {
    set->by_bytes = case_alloc(set->count * sizeof read);
    for (uint32_t i = 0; i < set->count; i++) set->by_bytes[i] = set->records + i;
    qsort(set->by_bytes, set->count, sizeof read, compare_bytes);
  }
  Record **found = bsearch(&read, set->by_bytes, set->count, sizeof read, compare_bytes);
  return found ? (*found)->origin : -1;
}

/* A file on disk has no room for labels, so they are kept aside, and found again by the record's bytes. */
void real_label(const cob_file *f, Dataset *set, Text labels) {
  if (!labels.size) return;
  Record *record = case_alloc(sizeof *record);
  *record = new_record(set, f->record->data, trimmed_size(f->record->data, f->record->size));
  record->labels = labels;
  put_raw(&set->labelled, &record, sizeof record);
}

static void restore_labels(Dataset *set) {
  size_t count = set->labelled.size / sizeof(Record *);
  if (!count) return;
  qsort(set->labelled.data, count, sizeof(Record *), compare_bytes);
  for (Record *record = set->records; record < set->records + set->count; record++) {
    Record *wanted = &(Record){record->data, trimmed_size(record->data, record->size)};
    Record **found = bsearch(&wanted, set->labelled.data, count, sizeof wanted, compare_bytes);
    if (found) record->labels = (*found)->labels;
  }
}

void real_dump(void) {
  for (size_t i = 0; i < MAX_OPEN; i++) {
    if (open_files[i]) REAL(cob_close)(open_files[i], NULL, COB_CLOSE_NORMAL, 0);
  }
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    if (!is_on_disk(set) || !set->output) continue;
    cob_file *f = open_as_host(set, COB_OPEN_INPUT);
    require_success(f);
    set->count = 0;
    for (REAL(cob_read_next)(f, NULL, COB_READ_NEXT); f->file_status[0] == '0'; REAL(cob_read_next)(f, NULL, COB_READ_NEXT)) {
      while (set->organization == COB_ORG_RELATIVE && (int)set->count + 1 < cob_get_int(f->keys->field)) {
        add_record(set, NULL, 0);
      }
      keys_from_disk(set, f);
      add_record(set, f->record->data, f->record->size);
    }
    REAL(cob_close)(f, NULL, COB_CLOSE_NORMAL, 1);
    restore_labels(set);
  }
}
