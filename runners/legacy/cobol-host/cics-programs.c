/* Program control. Each program starts with new WORKING-STORAGE, and is left by a jump, from wherever it stands. */
#include "cics.h"
#include <ctype.h>

#define MAX_DEPTH 16
enum { CVDA_NORMAL = 1016, CVDA_ABEND = 900, CVDA_SECERROR = 1214 };

Level *level;
/* For each depth, what it was linked to with, and what an XCTL has passed on. A program may describe more than it is given. */
static unsigned char areas[MAX_DEPTH][2][MAX_COMMAREA + 1];

/* A task that RUN TRANSID has started. It has ended by the time that command does. */
typedef struct Child {
  struct Child *next;
  char token[NAME_ROOM], abend_code[NAME_ROOM];
  Channel *channel;
  bool has_abended, is_fetched;
} Child;

const CicsProgram *program_named(const char *name) {
  EACH(program, region.programs) if (!strcmp(program->name, name)) return program;
  return NULL;
}

bool is_left_out(const char *name) {
  EACH(other, region.left_out) if (!strcmp(*other, name)) return true;
  return false;
}

const char *program_of(const char *id) {
  EACH(transaction, region.transactions) if (!strcmp(transaction->id, id)) return transaction->program;
  return NULL;
}

static bool is_name(const char *name) {
  return name[0] && !isdigit(name[0]) && !name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@#$")];
}

_Noreturn void leave_level(enum Leave how) { _longjmp(level->leave, how); }

_Noreturn void reach_other_program(const char *name) {
  if (level && is_left_out(name)) {
    task.has_left = true;
    leave_level(STOPPED);
  }
  note_undefined_behaviour("absent-callee");
  end_case(END_ABEND, SYSTEM_ABEND(0x806), name);
}

static Text placed(unsigned char *area, Text commarea) {
  if (commarea.size) memmove(area, commarea.data, commarea.size);
  memset(area + commarea.size, unset_byte(), MAX_COMMAREA + 1 - commarea.size);
  return (Text){area, commarea.size};
}

static enum Leave invoke(Level *here) {
  for (const Level *outer = here->caller; outer; outer = outer->caller) {
    if (outer->program == here->program) stop_at("cics-control", "a LINK to a program that is running");
  }
  if (++run.steps > run.step_limit) end_case(END_LOOP, 0, "");
  cob_global *global = cob_get_global_ptr();
  cob_module *caller = global->cob_current_module;
  size_t mark = modules_mark();
  here->handlers = (Handlers){0};
  here->has_pushed = false;
  memcpy(here->eib, task.eib, EIB_SIZE);
  put_unit(here->eib + EIBCALEN, here->commarea.size);
  int how = _setjmp(here->leave);
  if (!how) {
    int (*entry)(void *, void *) = find_routine(here->program->name);
    global->cob_call_params = here->program->takes_eib ? 2 : 1;
    entry(here->program->takes_eib ? here->eib : here->commarea.data, here->commarea.data);
  }
  modules_unwind(caller, mark);
  return how ?: RETURNED;
}

enum Leave run_level(const CicsProgram *program, Text commarea, Channel *channel, bool is_child) {
  int depth = level ? level->depth + 1 : 0;
  if (depth == MAX_DEPTH) stop_at("cics-control", "too many levels of LINK");
  Level here = {level, depth, .program = program, .invoker = level ? level->program : NULL, .channel = channel, .is_child = is_child};
  here.original = commarea;
  here.commarea = placed(areas[depth][0], commarea);
  level = &here;
  enum Leave how;
  do how = invoke(&here);
  while (how == TRANSFERRED);
  level = here.caller;
  if (commarea.size) memcpy(commarea.data, areas[depth][0], commarea.size);
  return how;
}

const unsigned char *cics_original(const unsigned char *address) {
  for (const Level *one = level; one; one = one->caller) {
    size_t offset = address - areas[one->depth][0];
    if (one->caller && offset < one->original.size) address = one->original.data + offset;
  }
  return address;
}

_Noreturn void transfer(const CicsProgram *program, Text commarea, Channel *channel) {
  bool is_same_area = commarea.data == level->commarea.data;
  level->commarea = is_same_area ? commarea : placed(areas[level->depth][1], commarea);
  level->invoker = level->program;
  level->program = program;
  level->channel = channel;
  leave_level(TRANSFERRED);
}

static bool has_bad_length(const Command *command) {
  int length = number_of(command, "LENGTH", 0);
  return length < 0 || length > MAX_COMMAREA || data_of(command, "COMMAREA").size > MAX_COMMAREA;
}

static Response link_or_transfer(Command *command) {
  char name[NAME_ROOM];
  const CicsProgram *program = program_named(name_of(command, "PROGRAM", 8, name));
  if (!is_name(name)) return FAILS(PGMIDERR, 1);
  if (has_bad_length(command)) return FAILS(LENGERR, 11);
  if (!program) reach_other_program(name);
  Text commarea = data_of(command, "COMMAREA");
  if (command->name[0] == 'X') transfer(program, commarea, channel_passed(command));
  /* A literal cannot take what the program leaves. */
  if (commarea.size && COB_FIELD_CONSTANT(option_of(command, "COMMAREA")->field)) {
    commarea.data = memcpy(case_alloc(commarea.size), commarea.data, commarea.size);
  }
  enum Leave how = run_level(program, commarea, channel_passed(command), false);
  if (how == STOPPED) leave_level(STOPPED);
  return how == ABENDED ? FAILS(ABENDS, 0) : DONE;
}

static Response return_command(Command *command) {
  bool passes = HAS(command, "COMMAREA") || HAS(command, "CHANNEL") || HAS(command, "IMMEDIATE");
  if (HAS(command, "TRANSID") && !region.has_terminal) return FAILS(INVREQ, 1);
  if (passes && level->caller) return FAILS(INVREQ, 2);
  if (has_bad_length(command)) return FAILS(LENGERR, 11);
  if (HAS(command, "TRANSID")) name_of(command, "TRANSID", 4, task.next.transaction);
  if (passes) {
    Text commarea = data_of(command, "COMMAREA");
    if (commarea.size) commarea.data = memcpy(case_alloc(commarea.size), commarea.data, commarea.size);
    task.next.commarea = commarea;
    task.next.channel = channel_passed(command);
    task.next.is_immediate = HAS(command, "IMMEDIATE");
  }
  leave_level(RETURNED);
}

static Channel *copy_of(const Channel *channel) {
  if (!channel) return NULL;
  Channel *copy = memcpy(case_alloc(sizeof *copy), channel, sizeof *copy);
  copy->older = NULL;
  copy->containers = NULL;
  for (const Container *one = channel->containers; one; one = one->older) put_container(copy, one->name, one->data);
  return copy;
}

static Response run_transid(Command *command) {
  char id[NAME_ROOM];
  const char *name = program_of(name_of(command, "TRANSID", 4, id));
  const CicsProgram *program = name ? program_named(name) : NULL;
  if (!program) stop_at("cics-resource", id);
  Child **last = &task.children, *child = case_alloc(sizeof *child);
  int count = 1;
  for (; *last; last = &(*last)->next) count++;
  snprintf(child->token, sizeof child->token, "CHILD%011d", count);
  child->channel = copy_of(channel_passed(command));
  bool had_changes = has_uncommitted_records();
  Task parent = task;
  task.channels = child->channel;
  task.children = NULL;
  memcpy(task.eib + EIBTRNID, id, strlen(id));
  child->has_abended = run_level(program, (Text){0}, child->channel, true) == ABENDED;
  if (child->has_abended) strcpy(child->abend_code, task.abend_code);
  task = parent;
  /* It would have a unit of work of its own. */
  if (has_uncommitted_records() != had_changes) note_undefined_behaviour("cics-child");
  *last = child;
  set_text(command, "CHILD", child->token, 16);
  return DONE;
}

static Response fetch(Command *command) {
  char token[NAME_ROOM];
  bool takes_any = HAS(command, "ANY");
  name_of(command, "CHILD", 16, token);
  Child *child = task.children;
  while (child && (takes_any ? child->is_fetched : strcmp(child->token, token))) child = child->next;
  if (!child && takes_any) return task.children ? FAILS(NOTFND, 1) : FAILS(INVREQ, 52);
  if (!child || child->is_fetched) return FAILS(INVREQ, child ? 51 : 50);
  if (HAS(command, "NOSUSPEND") || (takes_any && task.children->next)) note_undefined_behaviour("cics-child");
  child->is_fetched = true;
  if (child->channel) {
    /* The channel comes back under a name of its own. */
    snprintf(child->channel->name, NAME_ROOM, "DFHAS%s", child->token + 5);
    child->channel->older = task.channels;
    task.channels = child->channel;
  }
  const int statuses[] = {child->has_abended ? CVDA_ABEND : CVDA_NORMAL, CVDA_ABEND, CVDA_SECERROR, 0};
  set_option(command, "COMPSTATUS", statuses[command->variant % 4]);
  set_text(command, "ANY", child->token, 16);
  set_text(command, "CHANNEL", child->channel ? child->channel->name : "", 16);
  set_text(command, "ABCODE", child->abend_code, 4);
  return DONE;
}

static Response syncpoint_command(Command *command) {
  if (level->is_child) stop_at("cics-child", "SYNCPOINT");
  syncpoint(!HAS(command, "ROLLBACK"));
  return DONE;
}

const Handler PROGRAM_COMMANDS[] = {
    {"LINK", link_or_transfer}, {"XCTL", link_or_transfer},       {"RETURN", return_command}, {"RUN TRANSID", run_transid},
    {"FETCH ANY", fetch},       {"SYNCPOINT", syncpoint_command}, {"FETCH CHILD", fetch},     {0}};
