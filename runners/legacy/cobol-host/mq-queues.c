/* The queues of a case, and the unit of work over them. */
#include "mq.h"

static Queue *queues;
static uint32_t queue_count;
static Journal journal;

#define EACH_QUEUE(queue) for (Queue *queue = queues; queue < queues + queue_count; queue++)

void mq_read_setup(unsigned char **at) {
  mq_shows_descriptor = take_word(at);
  queue_count = take_word(at);
  queues = calloc(queue_count + 1, sizeof(Queue));
  EACH_QUEUE(queue) {
    queue->set = take_dataset(at);
    queue->name = take_string(at);
    queue->naming = take_word(at);
    queue->is_input = take_word(at);
  }
}

static Message *append(Queue *queue, Record record) {
  if (queue->count == queue->capacity) {
    queue->capacity = 2 * queue->capacity + 16;
    Message **larger = case_alloc(queue->capacity * sizeof *larger);
    queue->messages = queue->count ? memcpy(larger, queue->messages, queue->count * sizeof *larger) : larger;
  }
  Message *message = case_alloc(sizeof *message);
  message->record = record;
  return queue->messages[queue->count++] = message;
}

void mq_begin_case(void) {
  journal = NULL;
  mq_disconnect();
  mq_descriptor_begin();
  EACH_QUEUE(queue) {
    *queue = (Queue){queue->set, queue->name, queue->naming, queue->is_input};
    for (uint32_t i = 0; i < queue->set->count; i++) {
      if (queue->set->records[i].size >= MQ_HEADER_SIZE) append(queue, queue->set->records[i]);
    }
  }
}

void mq_end_case(void) {
  EACH_QUEUE(queue) {
    queue->set->count = 0;
    queue->set->changed = true;
    for (uint32_t i = 0; i < queue->count; i++) {
      if (!queue->messages[i]->is_gone) *append_record(queue->set) = queue->messages[i]->record;
    }
  }
}

void mq_finish_work(bool commits) {
  if (!commits && journal) {
    journal_undo(&journal);
    EACH_QUEUE(queue) queue->head = 0;
  }
  journal = NULL;
}

static Queue *with_naming(Naming naming) {
  EACH_QUEUE(queue) if (queue->naming == naming) return queue;
  return NULL;
}

const Queue *mq_reply_queue(void) { return with_naming(REPLY_TO); }

const char *mq_trigger_queue(void) {
  const Queue *unnamed = with_naming(ANY_INPUT);
  if (unnamed) return unnamed->name;
  EACH_QUEUE(queue) if (queue->is_input) return queue->name;
  return NULL;
}

Queue *mq_named(const char *name) {
  EACH_QUEUE(queue) if (!strcmp(queue->name, name) || !strcmp(queue->alias, name)) return queue;
  return NULL;
}

Queue *mq_queue(const char *name, Naming otherwise) {
  Queue *queue = mq_named(name);
  if (queue) return queue;
  queue = with_naming(otherwise);
  if (!queue) stop_unmodelled("mq-queue-name", name);
  /* The port has one file for them, which cannot tell two queues apart. */
  if (queue->alias[0]) note_undefined_behaviour("mq-queue-name");
  snprintf(queue->alias, sizeof queue->alias, "%s", name);
  return queue;
}

Message *mq_add(Queue *queue, const unsigned char *data, uint32_t size, bool is_in_unit) {
  count_output(size);
  Message *message = append(queue, (Record){(unsigned char *)data, size, .origin = -1, .arrival = next_arrival()});
  message->is_gone = true;
  if (is_in_unit) journal_note(&journal, &message->is_gone, sizeof message->is_gone);
  message->is_gone = false;
  return message;
}

void mq_remove(Queue *queue, Message *message, bool is_in_unit) {
  if (is_in_unit) journal_note(&journal, &message->is_gone, sizeof message->is_gone);
  message->is_gone = true;
  message->gets++;
  while (queue->head < queue->count && queue->messages[queue->head]->is_gone) queue->head++;
}

static bool comes_before(const Message *a, const Message *b) {
  return a->priority != b->priority ? a->priority > b->priority : a->record.arrival < b->record.arrival;
}

/* Where all have one priority, the messages up to the cursor need no look. */
static uint32_t first_to_look_at(const Queue *queue, const Message *cursor) {
  uint32_t low = queue->head;
  for (uint32_t high = queue->count; cursor && !queue->has_priorities && low < high;) {
    uint32_t middle = (low + high) / 2;
    if (comes_before(cursor, queue->messages[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

Message *mq_next(Queue *queue, const Message *cursor, const unsigned char *id, const unsigned char *correlation) {
  Message *best = NULL;
  for (uint32_t i = first_to_look_at(queue, cursor); i < queue->count; i++) {
    Message *message = queue->messages[i];
    if (message->is_gone || (cursor && !comes_before(cursor, message))) continue;
    if (id && memcmp(message->record.data, id, MQ_ID_SIZE)) continue;
    if (correlation && memcmp(message->record.data + MQ_ID_SIZE, correlation, MQ_ID_SIZE)) continue;
    if (!queue->has_priorities) return message;
    if (!best || comes_before(message, best)) best = message;
  }
  return best;
}

uint32_t mq_depth(const Queue *queue) {
  uint32_t depth = 0;
  for (uint32_t i = queue->head; i < queue->count; i++) depth += !queue->messages[i]->is_gone;
  return depth;
}
