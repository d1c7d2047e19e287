/* What the queue manager puts into a message descriptor: the ids that it makes, and the context of the message. */
#include "mq.h"

#include <time.h>

/* resources/queue/kind.ts knows such an id by this start, and does not compare it. */
static const char MADE_ID[] = "CSQ LOCKSTEP";
enum { ZOS_ENCODING = 785, ZOS_CHARACTER_SET = 500, ZOS_APPLICATION = 2, UNLIMITED = -1 };

/* Whether the program may copy any of this to an output. It then changes with the fill, as all made-up values do. */
uint32_t mq_shows_descriptor;
static uint32_t made_count;

void mq_descriptor_begin(void) { made_count = 0; }

bool mq_is_structure(const cob_field *operand, const char *identifier, size_t size) {
  return operand->size >= size && !memcmp(operand->data, identifier, 4);
}

bool mq_is_no_id(const unsigned char *id) { return !memcmp(id, (unsigned char[MQ_ID_SIZE]){0}, MQ_ID_SIZE); }

bool mq_is_made_id(const unsigned char *id) { return !memcmp(id, MADE_ID, strlen(MADE_ID)); }

static void show_id(unsigned char *id) {
  if (!mq_shows_descriptor || !mq_is_made_id(id)) return;
  note_made_up();
  id[MQ_ID_SIZE - 1] = made_up_byte();
}

void mq_make_id(unsigned char *id) {
  char text[MQ_ID_SIZE + 1];
  snprintf(text, sizeof text, "%s%011u0", MADE_ID, ++made_count);
  show_id(memcpy(id, text, MQ_ID_SIZE));
}

void mq_store_id(unsigned char *to, const unsigned char *id) {
  memcpy(to, id, MQ_ID_SIZE);
  if (mq_is_made_id(id)) to[MQ_ID_SIZE - 1] = '0';
}

void mq_set_context(unsigned char *descriptor) {
  memset(descriptor + MD_USER, ' ', MD_SIZE - MD_USER);
  memset(descriptor + MD_ACCOUNTING, 0, MD_IDENTITY - MD_ACCOUNTING);
  put_fullword(descriptor + MD_APPLICATION_TYPE, ZOS_APPLICATION);
  /* In another fill the message is a day older, so that what rests on its time shows. */
  time_t now = time(NULL) - (mq_shows_descriptor && run.fill >= 0 ? 90061 : 0);
  char stamp[MD_ORIGIN - MD_DATE + 1];
  strftime(stamp, sizeof stamp, "%Y%m%d%H%M%S00", gmtime_r(&now, &(struct tm){0}));
  memcpy(descriptor + MD_DATE, stamp, MD_ORIGIN - MD_DATE);
  if (!mq_shows_descriptor) return;
  note_made_up();
  make_up_name(descriptor + MD_USER, 8);
  make_up_name(descriptor + MD_APPLICATION, 8);
}

/* A case gives only the ids. Its messages are requests if the program replies to them. */
static void describe_given(unsigned char *descriptor, const Queue *reply_to) {
  memset(descriptor + MD_REPORT, 0, MD_REPLY_QUEUE - MD_REPORT);
  put_fullword(descriptor + MD_TYPE, reply_to ? MQ_REQUEST : MQ_DATAGRAM);
  put_fullword(descriptor + MD_EXPIRY, UNLIMITED);
  put_fullword(descriptor + MD_ENCODING, ZOS_ENCODING);
  put_fullword(descriptor + MD_CHARACTER_SET, ZOS_CHARACTER_SET);
  put_padded(descriptor + MD_FORMAT, MD_PRIORITY - MD_FORMAT, "MQSTR");
  put_fullword(descriptor + MD_PERSISTENCE, true);
  put_padded(descriptor + MD_REPLY_QUEUE, MQ_NAME_SIZE, reply_to ? reply_to->name : "");
  put_padded(descriptor + MD_REPLY_MANAGER, MQ_NAME_SIZE, "");
  mq_set_context(descriptor);
}

void mq_describe(unsigned char *descriptor, const Message *message, const Queue *reply_to) {
  if (message->descriptor) memcpy(descriptor + MD_REPORT, message->descriptor + MD_REPORT, MD_SIZE - MD_REPORT);
  else describe_given(descriptor, reply_to);
  put_fullword(descriptor + MD_PRIORITY, message->priority);
  put_fullword(descriptor + MD_BACKOUTS, message->gets);
  memcpy(descriptor + MD_ID, message->record.data, MQ_HEADER_SIZE);
  show_id(descriptor + MD_ID);
  show_id(descriptor + MD_CORRELATION);
}
