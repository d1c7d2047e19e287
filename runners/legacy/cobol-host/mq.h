/* A queue manager for one program. A queue's records are its messages: the id, the correlation id, and the body. */
#ifndef LOCKSTEP_MQ_H
#define LOCKSTEP_MQ_H

#include "middleware.h"

enum { MQ_NAME_SIZE = 48, MQ_ID_SIZE = 24, MQ_HEADER_SIZE = 2 * MQ_ID_SIZE };

/* Offsets in the message descriptor, as far as its first version goes. */
enum {
  MD_VERSION = 4,
  MD_REPORT = 8,
  MD_TYPE = 12,
  MD_EXPIRY = 16,
  MD_ENCODING = 24,
  MD_CHARACTER_SET = 28,
  MD_FORMAT = 32,
  MD_PRIORITY = 40,
  MD_PERSISTENCE = 44,
  MD_ID = 48,
  MD_CORRELATION = 72,
  MD_BACKOUTS = 96,
  MD_REPLY_QUEUE = 100,
  MD_REPLY_MANAGER = 148,
  MD_USER = 196,
  MD_ACCOUNTING = 208,
  MD_IDENTITY = 240,
  MD_APPLICATION_TYPE = 272,
  MD_APPLICATION = 276,
  MD_DATE = 304,
  MD_TIME = 312,
  MD_ORIGIN = 320,
  MD_SIZE = 324,
};
enum { MQ_REQUEST = 1, MQ_DATAGRAM = 8 };
/* Every structure starts with its identifier and its version. The options come next. */
enum { STRUCTURE_VERSION = 4, STRUCTURE_OPTIONS = 8 };

typedef enum {
  MQRC_NONE = 0,
  MQRC_ALREADY_CONNECTED = 2002,
  MQRC_BUFFER_LENGTH_ERROR = 2005,
  MQRC_CHAR_ATTRS_TOO_SHORT = 2008,
  MQRC_ENVIRONMENT_ERROR = 2012,
  MQRC_EXPIRY_ERROR = 2013,
  MQRC_HCONN_ERROR = 2018,
  MQRC_HOBJ_ERROR = 2019,
  MQRC_INT_ATTR_COUNT_TOO_SMALL = 2022,
  MQRC_MD_ERROR = 2026,
  MQRC_MISSING_REPLY_TO_Q = 2027,
  MQRC_MSG_TYPE_ERROR = 2029,
  MQRC_NO_MSG_AVAILABLE = 2033,
  MQRC_NO_MSG_UNDER_CURSOR = 2034,
  MQRC_NOT_OPEN_FOR_BROWSE = 2036,
  MQRC_NOT_OPEN_FOR_INPUT = 2037,
  MQRC_NOT_OPEN_FOR_INQUIRE = 2038,
  MQRC_NOT_OPEN_FOR_OUTPUT = 2039,
  MQRC_OBJECT_IN_USE = 2042,
  MQRC_OD_ERROR = 2044,
  MQRC_OPTIONS_ERROR = 2046,
  MQRC_Q_FULL = 2053,
  MQRC_SELECTOR_COUNT_ERROR = 2065,
  MQRC_TRUNCATED_MSG_ACCEPTED = 2079,
  MQRC_TRUNCATED_MSG_FAILED = 2080,
  MQRC_UNKNOWN_OBJECT_NAME = 2085,
  MQRC_PMO_ERROR = 2173,
  MQRC_GMO_ERROR = 2186,
} MqReason;

enum { FOR_EXCLUSIVE = 4, FOR_INPUT = 7, FOR_BROWSE = 8, FOR_OUTPUT = 16, FOR_INQUIRE = 32, FOR_SET = 64 };

typedef struct {
  Record record;
  /* The descriptor that it was put with. A message of the case has none. */
  unsigned char *descriptor;
  uint32_t priority, gets;
  bool is_gone;
} Message;

/* In the order of contracts/middleware.ts. */
typedef enum { NAMED_IN_SOURCE, ANY_INPUT, ANY_OUTPUT, REPLY_TO } Naming;
typedef struct {
  Dataset *set;
  char *name;
  uint32_t naming, is_input;
  /* In the order of their arrival. None before `head` is still there. */
  Message **messages;
  uint32_t count, capacity, head;
  bool has_priorities;
  /* The name that the program has used for it in this case, if that is not its own. */
  char alias[MQ_NAME_SIZE + 1];
} Queue;

typedef struct {
  char name[MQ_NAME_SIZE + 1];
  /* 0 once it is closed. */
  uint32_t options;
  Message *cursor;
} Handle;

/* mq-queues.c */
/* The queue of this name. NULL if the source does not have the name. */
Queue *mq_named(const char *name);
/* The same, or else the queue that stands for all whose names are known only as the program runs. */
Queue *mq_queue(const char *name, Naming otherwise);
Message *mq_add(Queue *queue, const unsigned char *data, uint32_t size, bool is_in_unit);
void mq_remove(Queue *queue, Message *message, bool is_in_unit);
/* The next message after `cursor`, in the order of delivery, with these ids. NULL stands for any. */
Message *mq_next(Queue *queue, const Message *cursor, const unsigned char *id, const unsigned char *correlation);
uint32_t mq_depth(const Queue *queue);

/* mq-descriptor.c */
extern uint32_t mq_shows_descriptor;
void mq_descriptor_begin(void);
bool mq_is_no_id(const unsigned char *id);
bool mq_is_made_id(const unsigned char *id);
void mq_make_id(unsigned char *id);
/* An id that the program has, as a queue holds it. */
void mq_store_id(unsigned char *to, const unsigned char *id);
void mq_set_context(unsigned char *descriptor);
void mq_describe(unsigned char *descriptor, const Message *message, const Queue *reply_to);
bool mq_is_structure(const cob_field *operand, const char *identifier, size_t size);

/* mq-messages.c. The operands start at the message descriptor. */
MqReason mq_get(Handle *handle, const Queue *reply_to, cob_field **operands);
MqReason mq_put(const char *name, cob_field **operands);
const Queue *mq_reply_queue(void);

#endif
