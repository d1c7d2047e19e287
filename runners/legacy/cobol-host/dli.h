/*
 * DL/I over databases in memory. A database's records are its segments in hierarchic order, each after its name.
 * CBLTDLI (dli-calls.c) and EXEC DLI (dli-commands.c) are both read into a Call, which is then carried out on a PCB.
 */
#ifndef LOCKSTEP_DLI_H
#define LOCKSTEP_DLI_H

#include "middleware.h"

enum { DLI_NAME_SIZE = 8, DLI_LEVELS = 15 };
/* Offsets in a PCB. */
enum {
  PCB_LEVEL = 8,
  PCB_STATUS = 10,
  PCB_OPTIONS = 12,
  PCB_SEGMENT = 20,
  PCB_KEY_LENGTH = 28,
  PCB_SEGMENT_COUNT = 32,
  PCB_KEY = 36,
  PCB_SIZE = 4096,
};
/* A status is two letters, and this one is success. */
#define DLI_OK "  "
typedef const char *Status;

/* One of no size is the field of a secondary index. */
typedef struct {
  char *name;
  uint32_t offset, size;
} SearchField;

/* These enums are in the order of contracts/middleware.ts. */
typedef enum { INSERT_LAST, INSERT_FIRST, INSERT_HERE } InsertRule;
typedef struct SegmentType {
  char *name;
  struct SegmentType *parent;
  /* The root is on level 1. `slot` is its place among the types that have the same parent. */
  uint32_t level, slot, child_count;
  uint32_t size, is_variable, is_logical, rule;
  /* Of no size if its twins have no sequence field. */
  Key key;
  Text parts;
  uint32_t field_count;
  SearchField *fields;
  /* The dataset that holds it, and how many bytes of a record there come before its data. */
  Dataset *set;
  uint32_t header_size;
} SegmentType;

/* The segments of one type under one parent, in order. A deleted one keeps its place, and so does a position on it. */
typedef struct {
  struct Segment **all;
  uint32_t count, capacity;
} Twins;
typedef struct Segment {
  const SegmentType *type;
  struct Segment *parent;
  uint32_t index, arrival;
  int32_t origin;
  Text data;
  bool is_deleted;
  Twins *children;
} Segment;

typedef struct {
  /* That of its roots. */
  Dataset *set;
  char *name;
  uint32_t is_randomised, has_tables, type_count;
  SegmentType *types;
  /* What stands above the roots, on level 0. The segment is made when a case first uses the database. */
  SegmentType top_type;
  Segment *top;
} Database;

/* A position lies between segments: among the children of one type, after this one or before the first. */
typedef struct {
  Segment *parent;
  uint32_t slot;
  Segment *after;
} Gap;

typedef struct {
  Gap gap;
  /* The lowest segment on which position is established, and the one under which GNP looks. */
  Segment *current, *parentage;
  /* By level, what the last call got to be changed. */
  Segment *held[DLI_LEVELS + 1];
  /* In a GSAM dataset or among the messages, how many records have been read. */
  uint32_t read_count;
} Position;

typedef enum { PCB_IO, PCB_ALTERNATE, PCB_DATABASE, PCB_GSAM } PcbKind;
typedef struct {
  uint32_t kind, is_modelled, is_listed, is_variable;
  char *label, *name, *options;
  Database *database;
  /* For each type of the database, the processing options. They are empty for one that it cannot see. */
  char **segment_options;
  Dataset *input, *output;
  unsigned char *mask;
  Position position;
} Pcb;

/* The I/O PCB comes first, whether or not the program is given it. */
typedef struct {
  char *name;
  uint32_t pcb_count;
  Pcb *pcbs;
} Psb;

typedef struct {
  uint32_t database_count, psb_count, starts_program, passes_io_pcb;
  Database *databases;
  Psb *psbs, *scheduled;
  Journal journal;
} Dli;
extern Dli dli;

enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4 };
/* Conditions are joined by AND, up to one that starts an alternative. */
typedef struct {
  uint32_t offset, size, relation;
  const unsigned char *value;
  bool starts_alternative;
} Condition;

enum { CODE_PATH = 1, CODE_FIRST = 2, CODE_LAST = 4, CODE_UNCHANGED = 8, CODE_PARENT = 16, CODE_STAY = 32, CODE_STAY_ABOVE = 64 };
typedef struct {
  const SegmentType *type;
  /* False for a level that the call leaves out. */
  bool is_given;
  uint32_t codes, condition_count;
  Condition *conditions;
  /* EXEC DLI has an area for each level. */
  Text area;
} Level;

typedef struct {
  char function[5];
  bool is_command;
  /* What is left of the one area of a call. */
  Text area;
  /* The operand after the area, which for GSAM is the record search argument. */
  Text argument;
  uint32_t depth;
  Level levels[DLI_LEVELS + 1];
} Call;

/* dli-schedule.c */
/* NULL if the program has no PSB of this name. */
Psb *dli_psb_named(const unsigned char *name, size_t size);
void dli_schedule(Psb *psb, bool passes_io_pcb);
/* The nth of the PCBs that the program is given, counting from 1, or NULL. */
Pcb *dli_listed_pcb(int32_t number);
/* A commit point of IMS is one of Db2 and MQ too, and under CICS it is a SYNCPOINT. */
void dli_syncpoint(bool commits);
/* Carries a call out, and leaves its status in the PCB. `fault` is what count_call gave. */
Status dli_carry_out(Pcb *pcb, Call *call, uint32_t fault);
/* NULL unless the fault stands for a status. */
Status dli_injected(uint32_t fault);

/* dli-store.c */
bool dli_is_named(const char *name, const unsigned char *given, size_t size);
const SegmentType *dli_type_named(const Database *database, const unsigned char *name, size_t size);
Segment *dli_top(Database *database);
void dli_write_back(Database *database);
Segment *dli_insert(Segment *parent, const SegmentType *type, uint32_t index, Text data);
Segment *dli_ancestor(Segment *segment, uint32_t level);
bool dli_is_there(const Segment *segment);
/* Compares some bytes of a segment with a value, in the mainframe's order. */
int dli_compare(const Segment *segment, uint32_t offset, uint32_t size, const unsigned char *value);
/* The first twin whose key is greater than this value, or with `takes_equal` is not less. */
uint32_t dli_place_by_key(const Twins *twins, Key key, const unsigned char *value, bool takes_equal);
/* Writes the concatenated key, and returns its length. */
uint32_t dli_put_keys(unsigned char *to, const Segment *segment);

/* dli-tables.c */
void dli_read_tables(Database *database);
void dli_order_tables(const Database *database);

/* dli-arguments.c. Each returns NULL if all is well. */
void dli_begin_call(Call *call, const unsigned char *function, size_t size);
Status dli_add_level(Call *call, const Pcb *pcb, const unsigned char *name, size_t size);
/* NULL if the segment of the last level has no such field. */
const SearchField *dli_field_named(const Call *call, const unsigned char *name, size_t size);
/* 0 for what is no relational operator. */
uint32_t dli_relation(const unsigned char *name, size_t size);
void dli_add_condition(Level *level, Condition condition);
void dli_qualify_by_keys(Call *call, Text keys);
Status dli_read_argument(Call *call, const Pcb *pcb, Text argument);

/* dli-search.c */
typedef struct {
  Segment *found;
  /* If nothing is found: where the search stopped, the lowest segment that suited, and whether a key ended it. */
  Gap gap;
  Segment *deepest;
  bool is_bounded;
} Outcome;
bool dli_satisfies(const Level *level, const Segment *segment);
/* Looks under `parent` for the segment of level `depth`: from the position on, or from the start. */
Outcome dli_search(Pcb *pcb, const Call *call, Segment *parent, uint32_t depth, bool resumes);
/* The next segment that the PCB can see under `limit`, of whatever type. */
Segment *dli_next(const Pcb *pcb, Gap gap, const Segment *limit);

/* dli-get.c and dli-change.c */
bool dli_allows(const Pcb *pcb, const SegmentType *type, const char *options);
void dli_stand_on(Pcb *pcb, Segment *segment);
void dli_stop_at(Pcb *pcb, Gap gap, Segment *deepest);
/* The area for the segment of a level. Afterwards, `dli_use_area` steps over the bytes that it took. */
Text dli_area_for(const Call *call, uint32_t level);
void dli_use_area(Call *call, uint32_t size);
Status dli_get(Pcb *pcb, Call *call);
Status dli_insert_path(Pcb *pcb, Call *call);
Status dli_replace(Pcb *pcb, Call *call);
Status dli_delete(Pcb *pcb, Call *call);

/* dli-records.c */
Status dli_gsam_call(Pcb *pcb, Call *call);
Status dli_message_call(Pcb *pcb, Call *call);

static inline bool dli_is(const Call *call, const char *function) { return !strcmp(call->function, function); }

#endif
