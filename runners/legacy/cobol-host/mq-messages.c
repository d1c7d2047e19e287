/* MQGET and MQPUT, once their handles are known to be good. */
#include "mq.h"

enum { DESCRIPTOR, OPTIONS, BUFFER_LENGTH, BUFFER, DATA_LENGTH };
enum { SYNCPOINT = 2, NO_SYNCPOINT = 4 };
enum {
  GET_WAIT = 1,
  GET_BROWSE_FIRST = 16,
  GET_BROWSE_NEXT = 32,
  GET_ACCEPT_TRUNCATED = 64,
  GET_UNDER_CURSOR = 256,
  GET_BROWSE_UNDER_CURSOR = 2048,
  GET_SYNCPOINT_IF_PERSISTENT = 4096,
  GET_BROWSE = GET_BROWSE_FIRST | GET_BROWSE_NEXT | GET_BROWSE_UNDER_CURSOR,
  /* Signals, skipping a back-out, unlocking, and marks for browsers that work together. */
  GET_UNMODELLED = 8 | 128 | 1024 | 0x1f00000,
};
enum { GMO_WAIT_INTERVAL = 12, GMO_RESOLVED_QUEUE = 24, GMO_MATCH = 72, MATCH_ID = 1, MATCH_CORRELATION = 2 };
enum { PUT_NEW_ID = 64, PUT_NEW_CORRELATION = 128, PUT_OWN_CONTEXT = 512 | 2048, PUT_LOGICAL_ORDER = 32768 };
enum { PMO_RESOLVED_QUEUE = 32, PMO_SIZE = 128, MD_FLAGS = 356 };
enum { WAIT_UNLIMITED = -1, HIGHEST_PRIORITY = 9 };
/* What a record with a descriptor word can hold. */
enum { LARGEST_RECORD = 32756 };

static bool has_several(uint32_t options) { return options & (options - 1); }

static bool has_second_version(const cob_field *structure, size_t size) {
  return fullword_at(structure->data + STRUCTURE_VERSION) >= 2 && structure->size >= size;
}

static MqReason check_get(const Handle *handle, uint32_t options) {
  bool is_browse = options & GET_BROWSE;
  uint32_t syncpoints = options & (SYNCPOINT | NO_SYNCPOINT | GET_SYNCPOINT_IF_PERSISTENT);
  if (options & GET_UNMODELLED) stop_unmodelled("mq-option", "an option of MQGET");
  if (has_several(syncpoints) || has_several(options & (GET_BROWSE | GET_UNDER_CURSOR))) return MQRC_OPTIONS_ERROR;
  if (is_browse && syncpoints & ~NO_SYNCPOINT) return MQRC_OPTIONS_ERROR;
  if (options & (GET_BROWSE | GET_UNDER_CURSOR) && !(handle->options & FOR_BROWSE)) return MQRC_NOT_OPEN_FOR_BROWSE;
  return is_browse || handle->options & FOR_INPUT ? MQRC_NONE : MQRC_NOT_OPEN_FOR_INPUT;
}

/* The first message with the ids that the descriptor asks for. */
static Message *matching(Queue *queue, const Message *cursor, cob_field **operands) {
  const cob_field *options = operands[OPTIONS];
  uint32_t both = MATCH_ID | MATCH_CORRELATION;
  uint32_t match = has_second_version(options, GMO_MATCH + 4) ? fullword_at(options->data + GMO_MATCH) : both;
  if (match & ~both) stop_unmodelled("mq-option", "a match option of MQGET");
  unsigned char ids[2][MQ_ID_SIZE], *wanted[2];
  for (int i = 0; i < 2; i++) {
    mq_store_id(ids[i], operands[DESCRIPTOR]->data + MD_ID + i * MQ_ID_SIZE);
    wanted[i] = match & 1 << i && !mq_is_no_id(ids[i]) ? ids[i] : NULL;
  }
  Message *message = mq_next(queue, cursor, wanted[0], wanted[1]);
  if (message) return message;
  if (wanted[1] && mq_is_made_id(wanted[1])) note_undefined_behaviour("mq-awaited-reply");
  else if (wanted[1] && !wanted[0]) note_missed_key(queue->set, MQ_ID_SIZE, wanted[1], MQ_ID_SIZE);
  else if (wanted[0] && !wanted[1]) note_missed_key(queue->set, 0, wanted[0], MQ_ID_SIZE);
  return NULL;
}

/* No other program puts a message, so a wait with no limit is the end of the case. */
static MqReason found_none(Queue *queue, const cob_field *options) {
  note_read(queue->set, -1, true);
  bool waits = fullword_at(options->data + STRUCTURE_OPTIONS) & GET_WAIT;
  if (waits && fullword_at(options->data + GMO_WAIT_INTERVAL) == WAIT_UNLIMITED && !middleware.is_online) {
    note_entry("mq-endless-wait");
    end_case(END_NORMAL, 0, "");
  }
  return MQRC_NO_MSG_AVAILABLE;
}

MqReason mq_get(Handle *handle, const Queue *reply_to, cob_field **operands) {
  if (!mq_is_structure(operands[DESCRIPTOR], "MD  ", MD_SIZE)) return MQRC_MD_ERROR;
  if (!mq_is_structure(operands[OPTIONS], "GMO ", GMO_MATCH)) return MQRC_GMO_ERROR;
  uint32_t options = fullword_at(operands[OPTIONS]->data + STRUCTURE_OPTIONS);
  MqReason refusal = check_get(handle, options);
  if (refusal) return refusal;
  int32_t room = number_in(operands[BUFFER_LENGTH]);
  if (room < 0) return MQRC_BUFFER_LENGTH_ERROR;

  Queue *queue = mq_queue(handle->name, ANY_INPUT);
  if (fails_to_open(queue->set)) return MQRC_UNKNOWN_OBJECT_NAME;
  if (options & GET_BROWSE_FIRST) handle->cursor = NULL;
  bool is_under_cursor = options & (GET_UNDER_CURSOR | GET_BROWSE_UNDER_CURSOR);
  Message *message = is_under_cursor ? handle->cursor : matching(queue, options & GET_BROWSE ? handle->cursor : NULL, operands);
  if (is_under_cursor && (!message || message->is_gone)) return MQRC_NO_MSG_UNDER_CURSOR;
  if (!message) return found_none(queue, operands[OPTIONS]);

  uint32_t size = message->record.size - MQ_HEADER_SIZE;
  bool is_cut = size > (uint32_t)room;
  note_read(queue->set, message->record.origin, true);
  mq_describe(operands[DESCRIPTOR]->data, message, reply_to);
  put_padded(operands[OPTIONS]->data + GMO_RESOLVED_QUEUE, MQ_NAME_SIZE, handle->name);
  fill_area(area_of(operands[BUFFER]), message->record.data + MQ_HEADER_SIZE, is_cut ? room : size);
  set_number(operands[DATA_LENGTH], size);
  if (is_cut && !(options & GET_ACCEPT_TRUNCATED)) return MQRC_TRUNCATED_MSG_FAILED;
  /* On z/OS, a call is within the unit of work unless it says otherwise. */
  if (options & GET_BROWSE) handle->cursor = message;
  else mq_remove(queue, message, !(options & NO_SYNCPOINT));
  return is_cut ? MQRC_TRUNCATED_MSG_ACCEPTED : MQRC_NONE;
}

static MqReason check_put(const cob_field *descriptor, uint32_t options) {
  bool is_in_group = has_second_version(descriptor, MD_FLAGS + 4) && fullword_at(descriptor->data + MD_FLAGS);
  if (options & PUT_LOGICAL_ORDER || is_in_group) stop_unmodelled("mq-option", "a group or a segment of messages");
  if (has_several(options & (SYNCPOINT | NO_SYNCPOINT))) return MQRC_OPTIONS_ERROR;
  int32_t type = fullword_at(descriptor->data + MD_TYPE), expiry = fullword_at(descriptor->data + MD_EXPIRY);
  if (type <= 0) return MQRC_MSG_TYPE_ERROR;
  if (expiry <= 0 && expiry != WAIT_UNLIMITED) return MQRC_EXPIRY_ERROR;
  unsigned char first = descriptor->data[MD_REPLY_QUEUE];
  return type == MQ_REQUEST && (first == ' ' || !first) ? MQRC_MISSING_REPLY_TO_Q : MQRC_NONE;
}

MqReason mq_put(const char *name, cob_field **operands) {
  if (!mq_is_structure(operands[DESCRIPTOR], "MD  ", MD_SIZE)) return MQRC_MD_ERROR;
  if (!mq_is_structure(operands[OPTIONS], "PMO ", PMO_SIZE)) return MQRC_PMO_ERROR;
  uint32_t options = fullword_at(operands[OPTIONS]->data + STRUCTURE_OPTIONS);
  MqReason refusal = check_put(operands[DESCRIPTOR], options);
  if (refusal) return refusal;
  int32_t size = number_in(operands[BUFFER_LENGTH]);
  if (size < 0) return MQRC_BUFFER_LENGTH_ERROR;
  if (size > LARGEST_RECORD - MQ_HEADER_SIZE) stop_unmodelled("mq-message-size", name);
  Queue *queue = mq_queue(name, ANY_OUTPUT);
  if (fails_to_open(queue->set)) return MQRC_UNKNOWN_OBJECT_NAME;
  if (fails_to_write(queue->set)) return MQRC_Q_FULL;

  unsigned char *descriptor = operands[DESCRIPTOR]->data;
  if (options & PUT_NEW_ID || mq_is_no_id(descriptor + MD_ID)) mq_make_id(descriptor + MD_ID);
  if (options & PUT_NEW_CORRELATION) mq_make_id(descriptor + MD_CORRELATION);
  if (!(options & PUT_OWN_CONTEXT)) mq_set_context(descriptor);
  put_padded(operands[OPTIONS]->data + PMO_RESOLVED_QUEUE, MQ_NAME_SIZE, name);
  unsigned char *data = case_alloc(MQ_HEADER_SIZE + size);
  mq_store_id(data, descriptor + MD_ID);
  mq_store_id(data + MQ_ID_SIZE, descriptor + MD_CORRELATION);
  memcpy(data + MQ_HEADER_SIZE, copy_of_area(area_of(operands[BUFFER]), size), size);

  Message *message = mq_add(queue, data, MQ_HEADER_SIZE + size, !(options & NO_SYNCPOINT));
  message->descriptor = memcpy(case_alloc(MD_SIZE), descriptor, MD_SIZE);
  int32_t priority = fullword_at(descriptor + MD_PRIORITY);
  if (priority > 0) message->priority = priority > HIGHEST_PRIORITY ? HIGHEST_PRIORITY : priority;
  queue->has_priorities |= priority > 0;
  return MQRC_NONE;
}
