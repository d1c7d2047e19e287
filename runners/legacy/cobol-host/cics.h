/*
 * CICS, for one terminal or one caller. cobol/cics prints each command as a call of LOCKSTEP_CICS, and
 * runners/legacy/online-wire.ts sends the definitions.
 */
#ifndef LOCKSTEP_CICS_H
#define LOCKSTEP_CICS_H

#include "system.h"
#include <setjmp.h>

#define MAX_OPTIONS 48
#define MAX_COMMAREA 32767
/* A name of any kind, with its end. */
#define NAME_ROOM 17
#define EACH(item, list) for (__typeof__((list).items + 0) item = (list).items; item < (list).items + (list).count; item++)
#define LIST(type) struct { type *items; uint32_t count; }

/* cics-setup.c: what the portfolio defines */
typedef struct {
  char *name;
  uint32_t takes_eib;
} CicsProgram;
typedef struct {
  char *id, *program;
} Transaction;
/* A path to an alternate index has the dataset of its base, and another key. */
typedef struct {
  char *name;
  Dataset *set;
  uint32_t key, is_recoverable;
} CicsFile;
enum QueueKind { QUEUE_TD, QUEUE_TS, QUEUE_START };
typedef struct {
  uint32_t kind;
  char *name;
  Dataset *set;
  uint32_t is_recoverable;
  /* Its records at the last syncpoint. */
  Record *kept;
  uint32_t kept_count, kept_capacity;
} CicsQueue;
/* A part of the reply of a program with no terminal. One that `is_given` has the same place in the request. */
enum AreaKind { AREA_COMMAREA, AREA_CONTAINER, AREA_START };
typedef struct {
  uint32_t kind;
  char *name;
  uint32_t offset, size, is_given;
} Area;
/* Where a request has what is typed into the fields of one name, and where a reply shows them. -1 if it has no such place. */
typedef struct {
  char *name;
  int32_t typed_at, shown_at;
  uint32_t typed_size, size;
} Place;
typedef struct {
  /* NULL for a field with no name. */
  const Place *place;
  uint32_t position, length, attribute, has_cursor, is_right, is_zero_filled, length_at, data_at;
  Text initial;
  /* As it is on the screen. */
  unsigned char now, *data;
} MapField;
typedef struct {
  char *name, *mapset;
  uint32_t first_row, last_row, resets_tags;
  LIST(MapField) fields;
  bool is_shown;
} Map;
typedef struct {
  Dataset *requests, *replies, *counters;
  char *program, *transaction, *channel;
  uint32_t has_terminal, capitals, reads_made_up, reads_storage_queues;
  LIST(CicsProgram) programs;
  LIST(char *) left_out;
  LIST(Transaction) transactions;
  LIST(CicsFile) files;
  LIST(CicsQueue) queues;
  LIST(Area) areas;
  LIST(Place) places;
  LIST(Map) maps;
  Place outcome, map, text, cursor;
} Region;
extern Region region;

/* cics-options.c: the operands of one command */
typedef struct {
  const char *name;
  /* With a field, `number` is how many bytes its record has from there on. Otherwise it is the option's value. */
  cob_field *field;
  int number;
  bool has_value;
} CicsOption;
typedef struct {
  char text[512];
  const char *name;
  CicsOption options[MAX_OPTIONS];
  int count;
  /* In the fault lane, which of its rarer normal ends it is to have. */
  int variant;
} Command;

/* IBM's values of RESP. An abend is no condition, and has none. */
enum Condition {
  ABENDS = -1, NORMAL = 0, ERROR = 1, NOTFND = 13, DUPREC = 14, DUPKEY = 15, INVREQ = 16, ENDFILE = 20, LENGERR = 22,
  QZERO = 23, ITEMERR = 26, PGMIDERR = 27, TRANSIDERR = 28, ENDDATA = 29, MAPFAIL = 36, QIDERR = 44, CONTAINERERR = 110,
  CHANNELERR = 122, CONDITIONS = 129
};
typedef struct {
  int resp, resp2;
} Response;
#define DONE ((Response){NORMAL, 0})
#define FAILS(condition, why) ((Response){condition, why})
typedef struct {
  const char *name;
  Response (*run)(Command *);
} Handler;

void read_command(Command *command, const cob_field *text, cob_field **operands);
const CicsOption *option_of(const Command *command, const char *name);
#define HAS(command, name) (option_of(command, name) != NULL)
int number_of(const Command *command, const char *name, int otherwise);
/* At most `most` characters, without trailing spaces. Empty if the option is not there. */
char *name_of(const Command *command, const char *name, size_t most, char to[NAME_ROOM]);
void set_option(const Command *command, const char *name, int64_t value);
void set_text(const Command *command, const char *name, const char *text, size_t width);
/* So many bytes from the start of an area. Those past its record are unset. */
Text bytes_of(const Command *command, const char *area, int size);
/* An area, as long as LENGTH says. */
Text data_of(const Command *command, const char *area);
void store_option(const Command *command, const char *area, const void *data, size_t size);
/* Fills INTO and LENGTH. False if the data had to be cut. */
bool give_data(const Command *command, Text data);
unsigned char unset_byte(void);

/* cics-command.c */
#define EIB_SIZE 85
enum { EIBTIME = 0, EIBDATE = 4, EIBTRNID = 8, EIBTASKN = 12, EIBTRMID = 16, EIBCALEN = 24, EIBAID = 26, EIBDS = 35,
       EIBRSRCE = 51, EIBRESP = 76, EIBRESP2 = 80 };
#define IGNORED 255
/* Each is the number of a label in `module`, or 0. */
typedef struct {
  const cob_module *module;
  unsigned char conditions[CONDITIONS], aids[128], any_key, abend;
  /* Named with no label, so that ERROR does not stand in for it. */
  bool is_default[CONDITIONS], abend_is_active;
  char abend_program[NAME_ROOM];
} Handlers;
/* Ends the case at what is not modelled. `id` is an entry of the register. */
_Noreturn void stop_at(const char *id, const char *what);
/* Counts an operation, and offers its faults. Returns the status that the case gives it, or 0. */
uint32_t fault_of(uint32_t site, const char *statuses);
enum { FAULT_ONCE = 2000000, FAULT_ALWAYS = 3000000, FAULT_ABEND = 0x41000000 };
void commands_begin(void);

/* cics-containers.c */
typedef struct Container {
  struct Container *older;
  char name[NAME_ROOM];
  Text data;
} Container;
typedef struct Channel {
  struct Channel *older;
  char name[NAME_ROOM];
  Container *containers;
} Channel;
Channel *channel_named(const char *name, bool creates);
/* NULL if the command has no CHANNEL. */
Channel *channel_passed(const Command *command);
Container *container_named(const Channel *channel, const char *name);
void put_container(Channel *channel, const char *name, Text data);
extern const Handler CONTAINER_COMMANDS[];

/* cics-programs.c */
/* With STOPPED, the conversation goes no further in this task, and nothing is wrong. */
enum Leave { RETURNED = 1, ABENDED, TRANSFERRED, STOPPED };
/* A program that was started or linked to, and those that it gives control to. */
typedef struct Level {
  struct Level *caller;
  int depth;
  jmp_buf leave;
  const CicsProgram *program, *invoker;
  unsigned char eib[EIB_SIZE];
  Text commarea;
  /* The caller's area, of which `commarea` is a copy. */
  Text original;
  Channel *channel;
  bool is_child;
  Handlers handlers, pushed;
  bool has_pushed;
} Level;
extern Level *level;
const CicsProgram *program_named(const char *name);
bool is_left_out(const char *name);
const char *program_of(const char *transaction);
/* Ends the task at a program that is left out, and the case at one that is not there. */
_Noreturn void reach_other_program(const char *name);
enum Leave run_level(const CicsProgram *program, Text commarea, Channel *channel, bool is_child);
_Noreturn void leave_level(enum Leave how);
_Noreturn void transfer(const CicsProgram *program, Text commarea, Channel *channel);
extern const Handler PROGRAM_COMMANDS[];

/* cics-tasks.c */
typedef struct {
  unsigned char eib[EIB_SIZE];
  char abend_code[NAME_ROOM];
  /* No HANDLE ABEND may take the abend. */
  bool is_cancelled;
  /* It has given control to a program that is left out, or waits for a request that never comes. */
  bool has_left, is_waiting;
  /* What RETRIEVE has yet to give. */
  Text start_data;
  Channel *channels;
  struct Child *children;
  /* What RETURN passes on. */
  struct {
    char transaction[NAME_ROOM];
    Text commarea;
    Channel *channel;
    bool is_immediate;
  } next;
} Task;
extern Task task;
/* Replies with the screen, and takes the next request. */
void await_request(void);
void syncpoint(bool commits);

/* cics-screen.c */
enum { AID_ENTER = '\'', AID_CLEAR = '_' };
typedef struct {
  unsigned char aid;
  /* Whether a RECEIVE has input to take, and whether text is changed to capitals. */
  bool has_input, capitals;
  Bytes typed, text;
  bool text_is_new;
  const Map *last;
  int cursor;
} Terminal;
extern Terminal terminal;
enum { PROTECTED = 0x20, NUMERIC = 0x10, DARK = 0x0c, MODIFIED = 0x01 };
void clear_screen(void);
bool is_short_read(void);
/* Both add to the turn what the port's side needs to know. */
void type_request(const unsigned char *request, bool starts, Bytes *turn);
void show_screen(unsigned char *reply, bool has_ended, Bytes *turn);

/* cics-terminal.c */
extern const Handler TERMINAL_COMMANDS[];

/* cics-files.c */
void cics_files_syncpoint(bool commits);
bool has_uncommitted_records(void);
Record *record_by_key(Dataset *set, uint32_t key, const unsigned char *value, size_t size, bool or_greater);
void cics_files_begin(void);
extern const Handler FILE_COMMANDS[];

/* cics-queues.c */
void cics_queues_begin(void);
void cics_queues_syncpoint(bool commits);
extern const Handler QUEUE_COMMANDS[];

/* cics-time.c and cics-services.c */
void put_packed(unsigned char *to, size_t size, int64_t value);
void stamp_eib(unsigned char *eib);
extern const Handler TIME_COMMANDS[], SERVICE_COMMANDS[];

#endif
