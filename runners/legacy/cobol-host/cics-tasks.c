/* A case is a conversation: a task or more for each request, and one reply to each. */
#include "cics.h"
#include "unit-of-work.h"

#define TRIGGER_SIZE 684
/* In the fault lane, a caller passes no COMMAREA, or one that is a byte short. */
#define SHORT_COMMAREAS " 2000256 2000512"
#define CALLER_SITE 1

Task task;
static uint32_t taken, task_count;
/* For each request, how it was sent and what came of it beside its reply. runners/legacy/turns.ts reads them. */
static Bytes turns, turn;

void cics_report(Bytes *to) {
  if (!(run.flags & WANT_OUTPUTS)) turns.size = 0;
  put_bytes(to, &turns);
  turns.size = 0;
}

void syncpoint(bool commits) {
  cics_files_syncpoint(commits);
  cics_queues_syncpoint(commits);
  sql_syncpoint(commits, false);
  if (commits) unit_of_work_commit();
  else unit_of_work_rollback();
}

static const Record *take_request(void) {
  if (taken == region.requests->count) return NULL;
  const Record *request = region.requests->records + taken++;
  note_read(region.requests, request->origin, true);
  turn.size = 0;
  return request;
}

static unsigned char *new_reply(const char *outcome) {
  Dataset *set = region.replies;
  count_output(set->max);
  Record *reply = add_record(set, NULL, 0);
  memset(reply->data, ' ', reply->size = set->max);
  memcpy(reply->data + region.outcome.shown_at, outcome, strlen(outcome));
  put_text(&turn, task.abend_code, outcome[0] == 'A' ? strlen(task.abend_code) : 0);
  return reply->data;
}

static void end_turn(void) {
  if (run.flags & WANT_OUTPUTS) put_bytes(&turns, &turn);
}

static void reply_with_screen(const char *outcome) {
  unsigned char *reply = new_reply(outcome);
  if (outcome[0] == 'A' || task.has_left) clear_screen();
  show_screen(reply, outcome[0], &turn);
  end_turn();
}

void await_request(void) {
  reply_with_screen("");
  const Record *request = take_request();
  task.is_waiting = !request;
  if (!request) leave_level(STOPPED);
  type_request(request->data, false, &turn);
  task.eib[EIBAID] = level->eib[EIBAID] = terminal.aid;
}

static void begin_task(const char *transaction) {
  char id[NAME_ROOM];
  snprintf(id, sizeof id, "%-4s", transaction);
  task = (Task){0};
  stamp_eib(task.eib);
  memcpy(task.eib + EIBTRNID, id, 4);
  put_packed(task.eib + EIBTASKN, 4, ++task_count + (run.fill >= 0 ? 1111110 : 0));
  if (region.has_terminal) make_up_name(task.eib + EIBTRMID, 4);
  task.eib[EIBAID] = region.has_terminal ? terminal.aid : 0;
  if (region.reads_made_up) note_made_up();
}

static enum Leave run_task(const char *name, Text commarea, Channel *channel) {
  const CicsProgram *program = program_named(name);
  if (!program) reach_other_program(name);
  task.channels = channel;
  enum Leave how = run_level(program, commarea, channel, false);
  sql_syncpoint(how != ABENDED, true);
  syncpoint(how != ABENDED);
  unit_of_work_end_task();
  return how;
}

/* Runs the transaction that the last task named, or the first. Returns the outcome for the reply. */
static const char *run_transaction(bool starts) {
  for (;; starts = false) {
    __typeof__(task.next) next = task.next;
    const char *id = starts ? region.transaction : next.transaction;
    const char *program = starts ? region.program : program_of(id);
    if (!program) stop_at("cics-resource", id);
    begin_task(id);
    task.has_left = is_left_out(program);
    if (task.has_left) return "END";
    if (run_task(program, starts ? (Text){0} : next.commarea, starts ? NULL : next.channel) == ABENDED) return "ABEND";
    if (task.has_left || !task.next.transaction[0]) return "END";
    if (!task.next.is_immediate) return "";
    terminal.has_input = false;
  }
}

static void converse(void) {
  terminal.capitals = region.capitals;
  bool starts = true;
  for (const Record *request; (request = take_request());) {
    type_request(request->data, starts, &turn);
    const char *outcome = run_transaction(starts);
    if (task.is_waiting) return;
    reply_with_screen(outcome);
    starts = outcome[0];
  }
}

/* What a trigger monitor passes to a program that serves a queue: an MQTM, which has the queue's name at offset 8. */
static Text trigger_message(const char *queue) {
  static unsigned char message[TRIGGER_SIZE];
  memset(message, ' ', sizeof message);
  memcpy(message, "TM", 2);
  put_fullword(message + 4, 1);
  memcpy(message + 8, queue, strnlen(queue, 48));
  put_fullword(message + 168, 1);
  return (Text){message, sizeof message};
}

/* Gives the task the parts of a request. `work` is a copy of it, with room for those that only the reply has. */
static enum Leave serve(unsigned char *work) {
  Text commarea = {0};
  Channel *channel = NULL;
  begin_task(region.transaction);
  const char *queue = mq_trigger_queue();
  if (queue) task.start_data = trigger_message(queue);
  EACH(area, region.areas) {
    Text data = {work + area->offset, area->size};
    if (area->kind == AREA_COMMAREA) commarea = data;
    else if (area->kind == AREA_START) task.start_data = data;
    else channel = channel_named(region.channel, true);
    if (area->kind == AREA_CONTAINER && area->is_given) put_container(channel, area->name, data);
  }
  uint32_t fault = commarea.size ? fault_of(CALLER_SITE, SHORT_COMMAREAS) : 0;
  if (fault) commarea.size = fault == FAULT_ONCE + 256 ? 0 : commarea.size - 1;
  enum Leave how = run_task(region.program, commarea, channel);
  EACH(area, region.areas) {
    const Container *left = area->kind == AREA_CONTAINER ? container_named(channel, area->name) : NULL;
    if (left) memcpy(work + area->offset, left->data.data, left->data.size < area->size ? left->data.size : area->size);
  }
  return how;
}

/* After an abend the caller has its areas as it passed them. */
static void answer_calls(void) {
  size_t size = region.outcome.shown_at;
  unsigned char *work = case_alloc(size + 1);
  for (const Record *request; (request = take_request());) {
    size_t given = request->size < size ? request->size : size;
    memcpy(memset(work, ' ', size), request->data, given);
    bool abends = serve(work) == ABENDED;
    memcpy(new_reply(abends ? "ABEND" : ""), abends ? request->data : work, abends ? given : size);
    end_turn();
  }
}

int cics_run(void) {
  level = NULL;
  task = (Task){0};
  taken = task_count = turns.size = 0;
  commands_begin();
  sql_begin();
  cics_files_begin();
  cics_queues_begin();
  note_entry("cics-region");
  region.replies->replaced = region.replies->changed = true;
  if (region.has_terminal) converse();
  else answer_calls();
  return 0;
}
