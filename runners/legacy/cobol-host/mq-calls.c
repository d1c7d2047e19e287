/* The calls of the MQI, with their connection and their handles. cobol/mq/mq-calls.ts lists the same names. */
#include "mq.h"

#define MAX_HANDLES 256
enum { CONNECTION = 1, UNUSABLE = -1 };
enum { MQCC_OK, MQCC_WARNING, MQCC_FAILED };
enum { FIRST_REASON = 2000, LAST_REASON = 2999 };
enum { OD_TYPE = 8, OD_NAME = 12, OD_RECORDS = 168, TYPE_QUEUE = 1, TYPE_MANAGER = 5 };
enum { DEPTH = 3, GET_INHIBITED = 9, PUT_INHIBITED = 10, QUEUE_TYPE = 20, QUEUE_NAME = 2016, LOCAL_QUEUE = 1 };

static bool is_connected;
/* A handle is its place here, counting from 1. */
static Handle handles[MAX_HANDLES];
static uint32_t handle_count;

void mq_disconnect(void) { is_connected = handle_count = 0; }

static int completion_of(MqReason reason) {
  static const MqReason warnings[] = {MQRC_ALREADY_CONNECTED, MQRC_CHAR_ATTRS_TOO_SHORT, MQRC_INT_ATTR_COUNT_TOO_SMALL,
                                      MQRC_TRUNCATED_MSG_ACCEPTED, MQRC_TRUNCATED_MSG_FAILED};
  for (size_t i = 0; i < sizeof warnings / sizeof *warnings; i++) {
    if (reason == warnings[i]) return MQCC_WARNING;
  }
  return reason ? MQCC_FAILED : MQCC_OK;
}

/* The completion code and the reason are the last two of the `count` operands. */
static int serve(const char *name, int count, MqReason (*carry_out)(cob_field **), bool needs_connection) {
  cob_field **operands = call_operands();
  bool is_whole = operand_count() >= count;
  for (int i = 0; i < count && is_whole; i++) is_whole = operands[i] && operands[i]->data;
  if (!is_whole) stop_unmodelled("mq-call", name);
  uint32_t reason = count_call();
  if (reason < FIRST_REASON || reason > LAST_REASON) {
    /* CICS has connected already, and takes no notice of the handle. */
    bool is_usable = !needs_connection || middleware.is_online || (is_connected && number_in(operands[0]) == CONNECTION);
    reason = is_usable ? carry_out(operands) : MQRC_HCONN_ERROR;
  }
  set_number(operands[count - 2], completion_of(reason));
  set_number(operands[count - 1], reason);
  return 0;
}

static MqReason connect_to(cob_field *connection) {
  bool was_connected = is_connected;
  is_connected = true;
  set_number(connection, CONNECTION);
  return was_connected && !middleware.is_online ? MQRC_ALREADY_CONNECTED : MQRC_NONE;
}

static MqReason connect_plainly(cob_field **operands) { return connect_to(operands[1]); }

static MqReason connect_with_options(cob_field **operands) { return connect_to(operands[2]); }

static MqReason disconnect(cob_field **operands) {
  set_number(operands[0], UNUSABLE);
  if (middleware.is_online) return MQRC_NONE;
  mq_finish_work(true);
  mq_disconnect();
  return MQRC_NONE;
}

/* Under CICS, only SYNCPOINT ends a unit of work. */
static MqReason finish_work(bool commits) {
  if (middleware.is_online) return MQRC_ENVIRONMENT_ERROR;
  mq_finish_work(commits);
  return MQRC_NONE;
}

static MqReason commit(cob_field **operands) { return finish_work(true); }

static MqReason back_out(cob_field **operands) { return finish_work(false); }

/* Takes the name from an object descriptor. That of the queue manager itself is empty. */
static MqReason read_object(const cob_field *object, char *name) {
  if (!mq_is_structure(object, "OD  ", OD_RECORDS)) return MQRC_OD_ERROR;
  int32_t type = fullword_at(object->data + OD_TYPE);
  bool has_list = fullword_at(object->data + STRUCTURE_VERSION) >= 2 && object->size > OD_RECORDS && fullword_at(object->data + OD_RECORDS);
  if (has_list || (type != TYPE_QUEUE && type != TYPE_MANAGER)) stop_unmodelled("mq-option", "an object that is not one queue");
  const unsigned char *given = object->data + OD_NAME;
  uint32_t size = type == TYPE_QUEUE ? trimmed_size(given, strnlen((const char *)given, MQ_NAME_SIZE)) : 0;
  snprintf(name, MQ_NAME_SIZE + 1, "%.*s", (int)size, given);
  if (type == TYPE_MANAGER) return MQRC_NONE;
  const Queue *queue = size ? mq_named(name) : NULL;
  return !size || (queue && fails_to_open(queue->set)) ? MQRC_UNKNOWN_OBJECT_NAME : MQRC_NONE;
}

static bool is_in_use(const Handle *wanted) {
  for (const Handle *other = handles; other < handles + handle_count; other++) {
    bool both_get = other->options & FOR_INPUT && wanted->options & FOR_INPUT;
    if (both_get && (other->options | wanted->options) & FOR_EXCLUSIVE && !strcmp(other->name, wanted->name)) return true;
  }
  return false;
}

static MqReason open_object(cob_field **operands) {
  Handle handle = {.options = number_in(operands[2])};
  MqReason refusal = read_object(operands[1], handle.name);
  if (refusal) return refusal;
  uint32_t inputs = handle.options & FOR_INPUT;
  bool has_use = handle.options & (FOR_INPUT | FOR_BROWSE | FOR_OUTPUT | FOR_INQUIRE | FOR_SET);
  if (!has_use || inputs & (inputs - 1) || (!handle.name[0] && !(handle.options & FOR_INQUIRE))) return MQRC_OPTIONS_ERROR;
  if (is_in_use(&handle)) return MQRC_OBJECT_IN_USE;
  uint32_t place = 0;
  while (place < handle_count && handles[place].options) place++;
  if (place == MAX_HANDLES) stop_unmodelled("mq-option", "more than 256 open handles");
  if (place == handle_count) handle_count++;
  handles[place] = handle;
  set_number(operands[3], place + 1);
  return MQRC_NONE;
}

static Handle *handle_in(cob_field *operand) {
  uint32_t place = number_in(operand) - 1;
  return place < handle_count && handles[place].options ? handles + place : NULL;
}

static MqReason close_object(cob_field **operands) {
  Handle *handle = handle_in(operands[1]);
  if (!handle) return MQRC_HOBJ_ERROR;
  /* Whether a queue may be deleted rests on its definition. */
  if (number_in(operands[2])) note_undefined_behaviour("mq-option");
  handle->options = 0;
  set_number(operands[1], UNUSABLE);
  return MQRC_NONE;
}

static MqReason get(cob_field **operands) {
  Handle *handle = handle_in(operands[1]);
  return handle ? mq_get(handle, mq_reply_queue(), operands + 2) : MQRC_HOBJ_ERROR;
}

static MqReason put(cob_field **operands) {
  const Handle *handle = handle_in(operands[1]);
  if (!handle) return MQRC_HOBJ_ERROR;
  return handle->options & FOR_OUTPUT ? mq_put(handle->name, operands + 2) : MQRC_NOT_OPEN_FOR_OUTPUT;
}

static MqReason put_one(cob_field **operands) {
  char name[MQ_NAME_SIZE + 1];
  return read_object(operands[1], name) ?: mq_put(name, operands + 2);
}

static int32_t attribute_number(const Handle *handle, int32_t selector) {
  if (selector == DEPTH && handle->name[0]) return mq_depth(mq_queue(handle->name, ANY_INPUT));
  if (selector == GET_INHIBITED || selector == PUT_INHIBITED) return false;
  if (selector == QUEUE_TYPE) return LOCAL_QUEUE;
  stop_unmodelled("mq-attribute", "MQINQ");
}

static MqReason inquire(cob_field **operands) {
  const Handle *handle = handle_in(operands[1]);
  if (!handle) return MQRC_HOBJ_ERROR;
  if (!(handle->options & FOR_INQUIRE)) return MQRC_NOT_OPEN_FOR_INQUIRE;
  int32_t count = number_in(operands[2]), numbers = 0, letters = 0;
  int32_t most_numbers = number_in(operands[4]), most_letters = number_in(operands[6]);
  if (count < 0 || count > 256) return MQRC_SELECTOR_COUNT_ERROR;
  /* A table is often passed by its first entry, so the sizes of these operands tell nothing. */
  for (int32_t i = 0; i < count; i++) {
    int32_t selector = fullword_at(operands[3]->data + 4 * i);
    if (selector == QUEUE_NAME) {
      int32_t room = most_letters - letters;
      if (room > 0) put_padded(operands[7]->data + letters, room < MQ_NAME_SIZE ? room : MQ_NAME_SIZE, handle->name);
      letters += MQ_NAME_SIZE;
      continue;
    }
    int32_t value = attribute_number(handle, selector);
    if (numbers < most_numbers) put_fullword(operands[5]->data + 4 * numbers, value);
    numbers++;
  }
  if (numbers > most_numbers) return MQRC_INT_ATTR_COUNT_TOO_SMALL;
  return letters > most_letters ? MQRC_CHAR_ATTRS_TOO_SHORT : MQRC_NONE;
}

/* A dynamic CALL names the entry of the stub for batch (CSQB) or for CICS (CSQC). */
#define MQ_CALL(name, entry, count, carry_out, needs_connection)            \
  int name(void) { return serve(#name, count, carry_out, needs_connection); } \
  int CSQB##entry(void) { return name(); }                                  \
  int CSQC##entry(void) { return name(); }

MQ_CALL(MQCONN, CONN, 4, connect_plainly, false)
MQ_CALL(MQCONNX, CONX, 5, connect_with_options, false)
MQ_CALL(MQDISC, DISC, 3, disconnect, true)
MQ_CALL(MQCMIT, COMM, 3, commit, true)
MQ_CALL(MQBACK, BACK, 3, back_out, true)
MQ_CALL(MQOPEN, OPEN, 6, open_object, true)
MQ_CALL(MQCLOSE, CLOS, 5, close_object, true)
MQ_CALL(MQGET, GET, 9, get, true)
MQ_CALL(MQPUT, PUT, 8, put, true)
MQ_CALL(MQPUT1, PUT1, 8, put_one, true)
MQ_CALL(MQINQ, INQ, 10, inquire, true)

#define UNMODELLED(name) \
  int name(void) { stop_unmodelled("mq-call", #name); }

UNMODELLED(MQBEGIN)
UNMODELLED(MQBUFMH)
UNMODELLED(MQCB)
UNMODELLED(MQCRTMH)
UNMODELLED(MQCTL)
UNMODELLED(MQDLTMH)
UNMODELLED(MQDLTMP)
UNMODELLED(MQINQMP)
UNMODELLED(MQMHBUF)
UNMODELLED(MQSET)
UNMODELLED(MQSETMP)
UNMODELLED(MQSTAT)
UNMODELLED(MQSUB)
UNMODELLED(MQSUBRQ)
