/*
 * Sequential files and displayed lines that are too large for memory. With LOCKSTEP_DISK, each dataset that has a file
 * of its number in that folder is kept there. runners/legacy/disk-records.ts reads and writes the same form.
 */
#include "host.h"

#include <unistd.h>

/* The labels follow it, and then the bytes. `word` is a print line's ADVANCING. */
typedef struct {
  uint32_t size, word, labels_size;
} Header;

typedef struct {
  FILE *file;
  bool at_end, read_done;
  uint32_t last_size;
} Cursor;

static const char *folder;

void disk_start(void) {
  folder = getenv("LOCKSTEP_DISK");
  for (uint32_t i = 0; folder && i < setup.dataset_count; i++) {
    char *path;
    if (asprintf(&path, "%s/%u", folder, i) > 0 && !access(path, F_OK)) setup.datasets[i].disk_path = path;
  }
}

bool is_disk_run(void) { return folder != NULL; }

static void require(bool has_worked) {
  if (!has_worked) end_case(END_CRASH, 0, "a file on disk could not be read or written");
}

static void put_record(FILE *file, const void *data, uint32_t size, uint32_t word, Text labels) {
  Header header = {size, word, labels.size};
  fwrite_unlocked(&header, sizeof header, 1, file);
  if (labels.size) fwrite_unlocked(labels.data, 1, labels.size, file);
  fwrite_unlocked(data, 1, size, file);
  require(!ferror_unlocked(file));
}

/* Whole lines, with their spans in the place of labels. */
void disk_display(Bytes *displayed, Bytes *spans) {
  static FILE *file;
  char *path;
  if (!file && asprintf(&path, "%s/stdout", folder) > 0) file = fopen(path, "w");
  require(file != NULL);
  put_record(file, displayed->data, displayed->size, 0, (Text){spans->data, spans->size});
  displayed->size = spans->size = 0;
}

/* The program may have left files open. */
void disk_finish(void) {
  if (fflush(NULL)) _exit(74);
}

static Cursor *cursor_of(const cob_file *f) {
  return f->open_mode == COB_OPEN_CLOSED || f->open_mode == COB_OPEN_LOCKED ? NULL : f->file;
}

int disk_open(cob_file *f, Dataset *set, int mode) {
  if (f->open_mode != COB_OPEN_CLOSED) return f->open_mode == COB_OPEN_LOCKED ? 38 : 41;
  const char *how = mode == COB_OPEN_INPUT ? "r" : mode == COB_OPEN_OUTPUT ? "w" : mode == COB_OPEN_EXTEND ? "a" : "r+";
  /* Another of the program's files may have written to the same dataset. */
  fflush(NULL);
  Cursor *cursor = f->file = calloc(1, sizeof *cursor);
  require(cursor && (cursor->file = fopen(set->disk_path, how)));
  f->open_mode = f->last_open_mode = mode;
  return 0;
}

int disk_close(cob_file *f, int option) {
  Cursor *cursor = cursor_of(f);
  if (cursor) require(!fclose(cursor->file));
  free(cursor);
  return memory_close(f, option);
}

int disk_read(cob_file *f, Dataset *set) {
  if (f->open_mode != COB_OPEN_INPUT && f->open_mode != COB_OPEN_I_O) return 47;
  Cursor *cursor = f->file;
  cursor->read_done = false;
  if (cursor->at_end) return 46;
  Header header;
  cursor->at_end = fread_unlocked(&header, sizeof header, 1, cursor->file) != 1;
  require(!ferror_unlocked(cursor->file));
  if (cursor->at_end) return 10;
  if (header.labels_size) fseek(cursor->file, header.labels_size, SEEK_CUR);
  bool lines = f->organization == COB_ORG_LINE_SEQUENTIAL;
  uint32_t size = header.size < f->record_max ? header.size : f->record_max;
  if (lines) memset(f->record->data, ' ', f->record_max);
  require(fread_unlocked(f->record->data, 1, size, cursor->file) == size);
  if (size < header.size) fseek(cursor->file, header.size - size, SEEK_CUR);
  f->record->size = lines ? trimmed_size(f->record->data, size) : size;
  if (f->variable_record) cob_set_int(f->variable_record, f->record->size);
  cursor->read_done = true;
  cursor->last_size = header.size;
  set->current = -1;
  return 0;
}

int disk_write(cob_file *f, cob_field *record, int advancing, Text labels) {
  Cursor *cursor = cursor_of(f);
  if (cursor) cursor->read_done = false;
  if (f->open_mode != COB_OPEN_OUTPUT && f->open_mode != COB_OPEN_EXTEND) return 48;
  if (!has_valid_size(f, record)) return 44;
  bool lines = f->organization == COB_ORG_LINE_SEQUENTIAL;
  uint32_t size = lines ? trimmed_size(f->record->data, f->record->size) : f->record->size;
  put_record(cursor->file, f->record->data, size, advancing, labels);
  return 0;
}

int disk_rewrite(cob_file *f, cob_field *record) {
  if (f->open_mode != COB_OPEN_I_O) return 49;
  Cursor *cursor = f->file;
  if (!cursor->read_done) return 43;
  cursor->read_done = false;
  if (f->record->size != record->size || (f->variable_record && !has_valid_size(f, record))) return 44;
  if (f->record->size != cursor->last_size) return 44;
  off_t start = ftello(cursor->file) - cursor->last_size;
  require(pwrite(fileno(cursor->file), f->record->data, cursor->last_size, start) == (ssize_t)cursor->last_size);
  return 0;
}
