/* The program's file operations: each is counted, may be made to fail, and goes to memory or to libcob. */
#include "host.h"

#define MAX_MISSES 16
/* Statuses of an operation that succeeds: a READ of a record of another length, an OPEN after VSAM's own check. */
enum { OTHER_LENGTH = 4, VERIFIED = 97 };

static Bytes misses;
static uint32_t miss_count, arrivals;

uint32_t trimmed_size(const unsigned char *data, uint32_t size) {
  while (size && data[size - 1] == ' ') size--;
  return size;
}

uint32_t next_arrival(void) { return ++arrivals; }

Record new_record(const Dataset *set, const unsigned char *data, uint32_t size) {
  Record record = {case_alloc(size > set->max ? size : set->max), size, .origin = -1, .arrival = next_arrival()};
  if (size) memcpy(record.data, data, size);
  record.marks = case_alloc(set->key_count * sizeof *record.marks);
  for (uint32_t key = 0; key < set->key_count; key++) record.marks[key] = record.arrival;
  return record;
}

/* Room for one more record at the end. */
Record *append_record(Dataset *set) {
  if (set->count == set->capacity) {
    set->capacity = 2 * set->capacity + 32;
    Record *larger = case_alloc(set->capacity * sizeof(Record));
    set->records = set->count ? memcpy(larger, set->records, set->count * sizeof(Record)) : larger;
  }
  return set->records + set->count++;
}

Record *add_record(Dataset *set, const unsigned char *data, uint32_t size) {
  Record *record = append_record(set);
  *record = new_record(set, data, size);
  return record;
}

void files_begin(void) { misses.size = miss_count = arrivals = 0; }

void files_report(Bytes *to, enum Ending ending) {
  put_bytes(to, &misses);
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    uint32_t count = set->output && run.flags & WANT_OUTPUTS ? set->count : 0;
    while (set->organization == COB_ORG_RELATIVE && count && !set->records[count - 1].size) count--;
    put_word(to, !set->replaced);
    put_word(to, set->changed && (ending == END_NORMAL || !set->writers));
    put_word(to, count);
    for (Record *record = set->records; record < set->records + count; record++) {
      if (set->print) put_word(to, record->advancing);
      if (set->labelling) put_text(to, record->labels.data, record->labels.size);
      put_text(to, record->data, record->size);
    }
  }
}

/* A file keeps its dataset once that is found, as real-files.c then gives it another name. */
static Dataset *dataset_of(cob_file *f) {
  if (f->extfh_ptr) return f->extfh_ptr;
  size_t size = f->assign && f->assign->data ? trimmed_size(f->assign->data, f->assign->size) : 0;
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    if (set->organization == ORG_TABLE) continue;
    if (strlen(set->name) == size && !strncasecmp(set->name, (char *)f->assign->data, size)) return f->extfh_ptr = set;
  }
  return NULL;
}

void set_status(cob_file *f, cob_field *item, int status) {
  static const int exceptions[] = {0, COB_EC_I_O_AT_END, COB_EC_I_O_INVALID_KEY, COB_EC_I_O_PERMANENT_ERROR,
                                   COB_EC_I_O_LOGIC_ERROR};
  cob_global *global = cob_get_global_ptr();
  global->cob_error_file = f;
  if (status < 10 || status == VERIFIED) global->cob_exception_code = 0;
  else cob_set_exception(status < 50 ? exceptions[status / 10] : COB_EC_I_O_IMP);
  f->file_status[0] = '0' + status / 10;
  f->file_status[1] = '0' + status % 10;
  if (item) memcpy(item->data, f->file_status, 2);
}

/* Each kind of operation is known by the status that it gives on a file that the case does not have. */
enum Operation { OPEN = 35, CLOSE = 42, READ = 47, WRITE = 48, CHANGE = 49 };

/* Counts an operation. Returns its dataset, or NULL if the operation has failed already. */
static Dataset *begin(cob_file *f, cob_field *status, enum Operation operation) {
  Dataset *set = dataset_of(f);
  if (++run.operations > run.step_limit) end_case(END_LOOP, 0, "");
  bool in_fault_file = set == setup.datasets + run.fault_file && operation == (run.fault_status == OPEN ? OPEN : WRITE);
  bool is_spared = in_fault_file && operation == OPEN && f->flag_optional;
  if (is_spared && !set->changed) set->absent = true;
  bool is_file_status = run.fault_status > 0 && run.fault_status < 100;
  bool fails = is_file_status && run.fault_status != OTHER_LENGTH && run.fault_status != VERIFIED;
  bool is_faulted = run.operations == run.fault_at && fails;
  if (set && !is_faulted && (!in_fault_file || is_spared)) return set;
  bool is_vsam = f->organization == COB_ORG_INDEXED || f->organization == COB_ORG_RELATIVE;
  if (set && is_vsam && operation == OPEN && run.fault_status == OPEN && dialect.is_zos) note_entry("never-loaded");
  set_status(f, status, set ? run.fault_status : operation);
  return NULL;
}

static bool succeeded(const cob_file *f) { return f->file_status[0] == '0'; }

/* The fault of the case may be a status that this operation gives though it has done its work. */
static void warn_if_faulted(cob_file *f, cob_field *item, uint32_t status, const char *id) {
  if (!dialect.is_zos || run.operations != run.fault_at || run.fault_status != status) return;
  note_entry(id);
  set_status(f, item, status);
}

void cob_open(cob_file *f, const int mode, const int sharing, cob_field *status) {
  Dataset *set = begin(f, status, OPEN);
  if (!set) return;
  /* GnuCOBOL starts a record area as binary zeros, whatever fill it is told to give other storage. */
  for (size_t i = 0; run.fill >= 0 && !set->filled && i < f->record_max; i++) {
    if (!f->record->data[i]) f->record->data[i] = run.fill;
  }
  set->filled = true;
  /* GnuCOBOL makes a file variable if its records differ in size, even where the FD declares it fixed. */
  bool is_fixed = set->min == f->record_max && set->max == set->min && f->organization != COB_ORG_LINE_SEQUENTIAL;
  if (is_fixed && !set->print && f->record_min < f->record_max) {
    set->shortest = f->record_min;
    f->record_min = f->record_max;
  }

  if (set->print && mode == COB_OPEN_OUTPUT && f->open_mode == COB_OPEN_CLOSED) set->count = 0;
  /* GnuCOBOL 3.2 checks this size when it opens an empty file. */
  if (f->open_mode == COB_OPEN_CLOSED) f->record->size = f->record_max;
  if (set->disk_path) set_status(f, status, disk_open(f, set, mode));
  else if (!setup.real_files) set_status(f, status, memory_open(f, set, mode));
  else if (TWIN_ALLOWS(f, set, status, memory_open, mode)) real_open(f, set, mode, sharing, status);
  twin_settle(f, status);
  if (!succeeded(f)) return;
  /* A missing OPTIONAL file opens as an empty one, which is what the case has for it. Any mode but INPUT creates it. */
  if (set->absent && mode != COB_OPEN_OUTPUT) set_status(f, status, 5);
  else warn_if_faulted(f, status, VERIFIED, "status-97");
  if (mode == COB_OPEN_INPUT) return;
  set->absent = false;
  set->changed = true;
  set->replaced |= mode == COB_OPEN_OUTPUT;
  set->writers++;
}

void cob_close(cob_file *f, cob_field *status, const int option, const int cancelling) {
  if (!cancelling && !begin(f, status, CLOSE)) return;
  bool writes = f->open_mode == COB_OPEN_OUTPUT || f->open_mode == COB_OPEN_I_O || f->open_mode == COB_OPEN_EXTEND;
  Dataset *set = f->extfh_ptr;
  if (set && writes && set->writers) set->writers--;
  if (set && set->disk_path) return set_status(f, status, disk_close(f, option));
  if (!setup.real_files) return set_status(f, status, memory_close(f, option));
  REAL(cob_close)(f, status, option, cancelling);
  if (succeeded(f)) real_closed(f);
}

void note_missed_key(const Dataset *set, uint32_t offset, const unsigned char *key, size_t size) {
  if (miss_count++ >= MAX_MISSES) return;
  put_word(&misses, set - setup.datasets);
  put_word(&misses, offset);
  put_text(&misses, key, size);
}

static void note_miss(cob_file *f, Dataset *set, cob_field *key, size_t size) {
  if (memcmp(f->file_status, "23", 2) || !key) return;
  if (f->organization == COB_ORG_RELATIVE) note_missed_key(set, cob_get_int(key), NULL, 0);
  else note_missed_key(set, key->data - f->record->data, key->data, size);
}

static void read_record(cob_file *f, cob_field *key, cob_field *status, int options) {
  Dataset *set = begin(f, status, READ);
  if (!set) return;
  if (set->disk_path) set_status(f, status, disk_read(f, set));
  else if (!setup.real_files) set_status(f, status, memory_read(f, set, key, options));
  else if (TWIN_ALLOWS(f, set, status, memory_read, key, options)) {
    if (key) ON_DISK(set, f, REAL(cob_read)(f, key, status, options));
    else ON_DISK(set, f, REAL(cob_read_next)(f, status, options));
  }
  twin_settle(f, status);
  note_miss(f, set, key, key ? key->size : 0);
  if (!succeeded(f)) return note_read(set, -1, !key);
  note_read(set, setup.real_files ? real_origin(f, set) : set->current, !key);
  warn_if_faulted(f, status, OTHER_LENGTH, "status-04");
  /* What lies past the end of a short record is whatever the buffer held. */
  if (run.fill >= 0 && f->organization != COB_ORG_LINE_SEQUENTIAL && f->record->size < f->record_max) {
    memset(f->record->data + f->record->size, run.fill, f->record_max - f->record->size);
  }
}

void cob_read(cob_file *f, cob_field *key, cob_field *status, const int options) { read_record(f, key, status, options); }

void cob_read_next(cob_file *f, cob_field *status, const int options) { read_record(f, NULL, status, options); }

void cob_file_return(cob_file *f) {
  end_iteration();
  sort_return(f);
  note_returned(f);
}

void cob_file_release(cob_file *f) {
  count_output(f->record_max);
  note_released(f);
  sort_release(f);
}

void cob_start(cob_file *f, const int relation, cob_field *key, cob_field *length, cob_field *status) {
  Dataset *set = begin(f, status, READ);
  if (!set) return;
  size_t size = length ? (size_t)cob_get_int(length) : key->size;
  if (!setup.real_files) set_status(f, status, memory_start(f, set, relation, key, size));
  else if (TWIN_ALLOWS(f, set, status, memory_start, relation, key, size)) ON_DISK(set, f, REAL(cob_start)(f, relation, key, length, status));
  twin_settle(f, status);
  note_miss(f, set, key, size < key->size ? size : key->size);
}

/* A fixed file gets the whole record area, whichever of its records is named. */
static cob_field as_written(const cob_file *f, const Dataset *set, const cob_field *record) {
  return (cob_field){set->shortest ? f->record_max : record->size, record->data, record->attr};
}

/* GnuCOBOL would cut such a record to fit, and report success. */
static bool is_too_long(const cob_file *f) {
  int other_mode = f->access_mode == COB_ACCESS_SEQUENTIAL ? COB_OPEN_EXTEND : COB_OPEN_I_O;
  bool can_write = f->open_mode == COB_OPEN_OUTPUT || f->open_mode == other_mode;
  return dialect.is_zos && can_write && f->variable_record && cob_get_int(f->variable_record) > (int)f->record_max;
}

void cob_write(cob_file *f, cob_field *named, const int advancing, cob_field *status, const unsigned int eop) {
  Dataset *set = begin(f, status, WRITE);
  if (!set) return;
  cob_field whole = as_written(f, set, named), *record = &whole;
  Text labels = (set->disk_path ? labels_peek : labels_take)(set->labelling);
  if (is_too_long(f)) return set_status(f, status, refuse("record-too-long", 44));

  count_output(record->size + 1);
  if (set->disk_path) set_status(f, status, disk_write(f, record, advancing, labels));
  else if (!setup.real_files) set_status(f, status, memory_write(f, set, record, labels));
  else if (TWIN_ALLOWS(f, set, status, memory_write, record, labels)) ON_DISK(set, f, REAL(cob_write)(f, record, advancing, status, eop));
  twin_settle(f, status);
  if (setup.real_files && !set->print && succeeded(f)) real_label(f, set, labels);
  /* The mainframe moves on to another buffer, so what a short record would keep of this one is unset. */
  if (set->shortest && run.fill >= 0 && succeeded(f) && f->organization == COB_ORG_SEQUENTIAL) {
    memset(f->record->data + set->shortest, run.fill, f->record_max - set->shortest);
  }
  if (!set->print || set->disk_path || !succeeded(f)) return;

  /* GnuCOBOL's print file cannot be split into lines again, so they are kept as they are written. */
  if (setup.real_files) add_record(set, f->record->data, f->record->size)->labels = labels;
  set->records[set->count - 1].advancing = advancing;
}

void cob_rewrite(cob_file *f, cob_field *named, const int options, cob_field *status) {
  Dataset *set = begin(f, status, CHANGE);
  if (!set) return;
  cob_field whole = as_written(f, set, named), *record = &whole;
  Text labels = (set->disk_path ? labels_peek : labels_take)(set->labelling);

  count_output(record->size + 1);
  if (set->disk_path) set_status(f, status, disk_rewrite(f, record));
  else if (!setup.real_files) set_status(f, status, memory_rewrite(f, set, record, labels));
  else if (TWIN_ALLOWS(f, set, status, memory_rewrite, record, labels)) ON_DISK(set, f, REAL(cob_rewrite)(f, record, options, status));
  twin_settle(f, status);
  if (setup.real_files && succeeded(f)) real_label(f, set, labels);
}

void cob_delete(cob_file *f, cob_field *status) {
  Dataset *set = begin(f, status, CHANGE);
  if (!set) return;
  count_output(1);
  if (!setup.real_files) set_status(f, status, memory_delete(f, set));
  else if (TWIN_ALLOWS(f, set, status, memory_delete)) ON_DISK(set, f, REAL(cob_delete)(f, status));
  twin_settle(f, status);
}
