/*
 * The COBOL host runs a compiled module on one case after another. It is linked with -rdynamic, so the libcob
 * functions that it defines take the place of libcob's own. runners/legacy/legacy-wire.ts is the other end of its messages.
 */
#ifndef LOCKSTEP_HOST_H
#define LOCKSTEP_HOST_H

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gmp.h>
#include <libcob.h>

/* libcob's own version of a function that the host replaces. */
#define REAL(name)                                    \
  ({                                                  \
    static __typeof__(name) *real_;                   \
    if (!real_) real_ = dlsym(RTLD_NEXT, #name);      \
    real_;                                            \
  })

/* bytes.c: messages, and memory that lasts for one case */
typedef struct {
  unsigned char *data;
  size_t size, capacity;
} Bytes;
typedef struct {
  unsigned char *data;
  uint32_t size;
} Text;
void put_raw(Bytes *to, const void *data, size_t size);
void put_word(Bytes *to, uint32_t word);
void put_text(Bytes *to, const void *data, size_t size);
void put_bytes(Bytes *to, const Bytes *from);
uint32_t take_word(unsigned char **at);
unsigned char *take_text(unsigned char **at, uint32_t *size);
void *case_alloc(size_t size);
void case_free_all(void);

/* main.c */
enum Ending { END_NORMAL, END_ABEND, END_LOOP, END_OUTPUT_LIMIT, END_CRASH };
/* The system's own code stands above the twelve bits of a user's. */
#define SYSTEM_ABEND(code) ((code) << 12)
/* The higher bits of a run's flags choose the sample of its events. */
enum { WANT_OUTPUTS = 1, WANT_TRACE = 2, NO_FEATURES = 4, WANT_OFFERS = 8, SAMPLE_SHIFT = 8 };

enum { ORG_PARM = 16, ORG_SYSIN = 17, ORG_TABLE = 18 };
typedef struct {
  uint32_t offset, size, duplicates;
} Key;
typedef struct {
  unsigned char *data;
  uint32_t size;
  /* Its place in the case, or -1 if the program wrote it. */
  int32_t origin;
  /* When it came into the file, and for a print line, its ADVANCING. */
  uint32_t arrival, advancing;
  /* For each key: when the record got its value, which orders duplicates. */
  uint32_t *marks;
  Text labels;
} Record;
/* How text is being compared, and what has come of that so far. */
typedef struct {
  Text parts;
  const unsigned char *alphabet;
  /* The offset at which the comparison starts. */
  size_t from;
  /* Whether a part is what it is declared to be, whatever it holds. */
  bool is_fixed;
  bool is_not_ascii;
  const char *doubt;
} Ordering;
typedef struct Index Index;
typedef struct Labelling Labelling;
typedef struct {
  char *name;
  uint32_t organization, min, max, print, output, key_count;
  /* Of a fixed file whose records differ in size, the least size. Otherwise 0. */
  uint32_t shortest;

  Key *keys;
  Record *records;
  uint32_t count, capacity;
  Index *indexes;
  Ordering ordering;
  Labelling *labelling;
  /* With files on disk, the records that were written with labels. */
  Bytes labelled;
  /* With files on disk, the case's records in the order of their bytes, once one has been looked for. */
  Record **by_bytes;
  /* The origin of the record last read. */
  int32_t current;
  bool filled;
  /* CICS serves it, so it is never put on disk. */
  bool stays_in_memory;
  /* Whether it is an OPTIONAL file that is not there, and whether it has been opened to be changed, or for OUTPUT. */
  bool absent, changed, replaced;
  /* How many of the program's files have it open to change it. */
  uint32_t writers;
  /* Set if disk-files.c keeps its records. */
  const char *disk_path;
} Dataset;

typedef struct {
  uint32_t real_files, parm_size, branch_count, output_limit, seconds, dataset_count;
  Dataset *datasets;
} Setup;
typedef struct {
  uint32_t flags, fault_at, fault_status, second_at, second_status, operations, steps, step_limit;
  /* The dataset that the fault is in, the mutant in force, and the byte that fills unset storage; -1 for none. */
  int32_t fault_file, mutant, fill;
  size_t written;
} Run;
extern Setup setup;
extern Run run;
_Noreturn void end_case(enum Ending ending, int code, const char *message);
/* The case has reached an entry of contracts/register that is not modelled. */
void note_undefined_behaviour(const char *id);
void count_output(size_t size);
unsigned char *ask(const Bytes *question);

/* clock.c */
void clock_read(unsigned char **at);

/* dialect.c */
enum Option { OPTION_TRUNC_BIN = 1, OPTION_TRUNC_OPT = 2, OPTION_ARITH_EXTEND = 4, OPTION_LILIAN = 8, OPTION_SSRANGE = 16, OPTION_DISPSIGN_SEP = 32 };
typedef struct {
  /* Whether the platform is z/OS, and whether text is in EBCDIC's order. */
  uint32_t is_zos, is_ebcdic;
} Dialect;
extern Dialect dialect;
void dialect_read(unsigned char **at);
/* Whether the program that is running was compiled with an option. */
bool has_option(enum Option option);

/* arithmetic.c and doubts.c */
void arithmetic_begin(void);
bool is_number(const cob_decimal *d);
void cut_decimals(cob_decimal *d, int decimals);
void round_decimals(cob_decimal *d, int decimals);
bool has_more_integers(const cob_decimal *d, int integers);
void settle_result(const cob_decimal *d, bool has_size_error);
cob_field *field_of(cob_decimal *d);
bool check_operand(char letter, const int *numbers, int count, cob_decimal *d);

/* order.c */
typedef struct {
  /* By byte of storage, its code in the collation, as text and as a digit with a sign. Then the way back. */
  unsigned char of_text[256], of_sign[256], to_text[256], to_sign[256];
  /* Whether the program's text goes beyond ASCII. */
  bool has_wide_text;
} Codes;
typedef struct {
  enum { PART_TEXT = 'T', PART_PACKED = 'P', PART_BINARY = 'B', PART_DOUBLE_BYTE = 'D', PART_SIGN = 'S' } kind;
  bool may_be_text;
  size_t offset, size;
} Part;
typedef struct {
  const unsigned char *data;
  size_t size;
  bool repeats, is_literal;
} Comparand;
extern Codes codes;
void order_read(unsigned char **at);
Part part_at(Text parts, size_t offset);
unsigned char key_code(Part part, unsigned char byte);
int order_compare(const Comparand *a, const Comparand *b, Ordering *ordering);
void note_ordering(const Ordering *ordering);
/* NULL if the program that is running names no collating sequence. */
const unsigned char *program_alphabet(void);
int rank_of(unsigned char byte);

/* order-marker.c */
cob_field *order_function(Text marker, cob_field **operands, int count);
int ordered_cmp(cob_field *left, cob_field *right);

/* sort-order.c */
void sort_expect(Text parts, bool names_alphabet);
bool sort_begin(const cob_file *f, size_t key_count, const unsigned char *alphabet);
void sort_release(cob_file *f);
void sort_return(cob_file *f);
void sort_end(const cob_file *f);

/* key-order.c. Each value is the first `size` bytes of a key. */
int compare_keys(Dataset *set, Key key, const unsigned char *a, const unsigned char *b, size_t size);
void keys_to_disk(const Dataset *set, cob_file *f);
void keys_from_disk(const Dataset *set, cob_file *f);

/* sql.c */
void sql_finish(bool commits);
void sql_begin(void);
void sql_syncpoint(bool commits, bool ends_task);

/* offers.c. The status 0 stands for any SQLCODE. */
void offer_fault(uint32_t site, int32_t status);
void offers_report(Bytes *to);

/* cics-setup.c, cics-tasks.c and cics-command.c */
void cics_read(unsigned char **at);
bool is_online(void);
int cics_run(void);
void cics_report(Bytes *to);
/* A program that is linked to works on a copy of its COMMAREA. This is the same byte in its caller's. */
const unsigned char *cics_original(const unsigned char *address);
/* Under CICS, STOP RUN and an abend end a task and not the case. It returns only where the case does end. */
void cics_intercept(enum Ending ending, int code);

/* modules.c */
void load_module(const char *path, const char *name);
int call_module(void);
void reset_modules(void);
size_t modules_mark(void);
/* Leaves every program above `caller`, and cancels those that were first run after the mark. */
void modules_unwind(cob_module *caller, size_t mark);

/* files.c, over memory-files.c and real-files.c */
uint32_t next_arrival(void);
Record new_record(const Dataset *set, const unsigned char *data, uint32_t size);
Record *append_record(Dataset *set);
Record *add_record(Dataset *set, const unsigned char *data, uint32_t size);
uint32_t trimmed_size(const unsigned char *data, uint32_t size);
void set_status(cob_file *f, cob_field *item, int status);
void files_begin(void);
/* The program has looked in vain for a record with these bytes at this offset. */
void note_missed_key(const Dataset *set, uint32_t offset, const unsigned char *key, size_t size);
void files_report(Bytes *to, enum Ending ending);
int memory_open(cob_file *f, Dataset *set, int mode);
int memory_close(cob_file *f, int option);
int memory_read(cob_file *f, Dataset *set, cob_field *key, int options);
int memory_start(cob_file *f, Dataset *set, int relation, cob_field *key, size_t size);
int memory_write(cob_file *f, Dataset *set, cob_field *record, Text labels);
int memory_rewrite(cob_file *f, Dataset *set, cob_field *record, Text labels);
int memory_delete(cob_file *f, Dataset *set);
bool has_valid_size(cob_file *f, const cob_field *record);
void real_load(void);
void real_open(cob_file *f, Dataset *set, int mode, int sharing, cob_field *status);
void real_closed(cob_file *f);
int32_t real_origin(const cob_file *f, Dataset *set);
void real_label(const cob_file *f, Dataset *set, Text labels);
void real_dump(void);

/* disk-files.c. Its operations return what those of memory-files.c do. */
void disk_start(void);
bool is_disk_run(void);
void disk_display(Bytes *displayed, Bytes *spans);
void disk_finish(void);
int disk_open(cob_file *f, Dataset *set, int mode);
int disk_close(cob_file *f, int option);
int disk_read(cob_file *f, Dataset *set);
int disk_write(cob_file *f, cob_field *record, int advancing, Text labels);
int disk_rewrite(cob_file *f, cob_field *record);

/* twin-files.c */
typedef struct Twin {
  struct Twin *older;
  const cob_file *real;
  Dataset *original, *set;
  cob_file file;
} Twin;
/* The status with which z/OS refuses an operation that libcob would carry out, and the entry of the register for that. */
int refuse(const char *id, int status);
Twin *twin_begin(cob_file *f, Dataset *set);
bool twin_allows(cob_file *f, cob_field *item, int status);
void twin_settle(cob_file *f, cob_field *item);
/* Gives an operation of memory-files.c to a file's twin. True if libcob is to do it too. Then call twin_settle. */
#define TWIN_ALLOWS(f, dataset, item, operation, ...)                                   \
  ({                                                                                    \
    Twin *twin_ = twin_begin(f, dataset);                                               \
    !twin_ || twin_allows(f, item, operation(&twin_->file, twin_->set, ##__VA_ARGS__)); \
  })

/* sort-files.c */
void sort_files_begin(const cob_file *f, int *result);
void note_released(const cob_file *f);
void note_returned(cob_file *f);
void sort_files_end(const cob_file *f);

/* Has libcob work on the record area of a file on disk. */
#define ON_DISK(set, f, call) (keys_to_disk(set, f), call, keys_from_disk(set, f))

/* key-index.c. A position is at or after the record with this value and mark. With no value, it is the file's end. */
typedef struct {
  unsigned char *value;
  uint32_t mark;
} KeyPosition;
Index *index_of(Dataset *set, Key key, uint32_t number);
void index_add(Dataset *set, Record *record);
void index_remove(Dataset *set, const Record *record);
KeyPosition index_position(const Index *index, const Record *record);
Record *index_nearest(const Index *index, KeyPosition at, size_t size, int direction, bool inclusive);
void index_settle(Dataset *set);

/* labels.c */
Labelling *labels_read(unsigned char **at);
void labels_begin(Labelling *labelling);
void labels_step(Labelling *labelling, uint32_t statement);
/* What the first returns lasts until the next call, and what the second returns for the case. */
Text labels_peek(Labelling *labelling);
Text labels_take(Labelling *labelling);

/* console.c */
void console_start(void);
void console_begin(void);
void console_report(Bytes *to);

/* editing.c and overlap.c */
void correct_editing(cob_field *from, cob_field *to);
cob_field *with_all_decimals(cob_field *field);
bool move_overlapping(const cob_field *from, const cob_field *to);

/* powers.c */
bool fractional_power(cob_decimal *d, const cob_decimal *exponent, int most_digits);

/* subscripts.c */
void subscripts_read(unsigned char **at);

/* transcript.c */
void write_transcript(const char *path, uint32_t ending, int code);

/* trace.c */
void trace_marker(Bytes *events, char letter, int number);
void trace_operand(Bytes *events, const cob_field *field);

/* probes.c and features.c */
void probes_begin(void);
/* Whether what is being worked out is the operand of a probe. */
bool is_probing(void);
bool may_read_past_table(void);
void probes_report(Bytes *to);
void note_read(Dataset *set, int32_t origin, bool sequential);
enum FeatureKind { FEATURE_COUNT, FEATURE_DECISION, FEATURE_RESULT, FEATURE_SEQUENCE };
static inline uint32_t mix(uint32_t hash, uint32_t value) {
  hash = (hash ^ value) * 0x9e3779b1u;
  hash ^= hash >> 15;
  hash *= 0x85ebca6bu;
  return hash ^ hash >> 13;
}
void features_start(void);
void features_begin(void);
void add_feature(enum FeatureKind kind, uint32_t hash);
void count_branch(uint32_t branch, int times);
void note_outcome(uint32_t site, uint32_t outcome);
void note_true(uint32_t site);
void note_test(uint32_t test);
void note_decision(uint32_t decision);
void note_mutant(uint32_t mutant);
/* The case has reached an entry of contracts/register that is corrected. */
void note_entry(const char *id);
void end_iteration(void);
void features_report(Bytes *to);

#endif
