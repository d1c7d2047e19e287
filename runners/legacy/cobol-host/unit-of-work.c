/* Commits and rolls back MQ and IMS together. Each changes its data in place, and keeps a journal to undo that. */
#include "middleware.h"

Middleware middleware;

struct Change {
  struct Change *older;
  void *place;
  size_t size;
  unsigned char before[];
};

void journal_note(Journal *journal, void *place, size_t size) {
  struct Change *change = case_alloc(sizeof *change + size);
  *change = (struct Change){*journal, place, size};
  memcpy(change->before, place, size);
  *journal = change;
}

void journal_undo(Journal *journal) {
  for (struct Change *change = *journal; change; change = change->older) memcpy(change->place, change->before, change->size);
  *journal = NULL;
}

static void finish(bool commits) {
  mq_finish_work(commits);
  dli_finish_work(commits);
  if (middleware.is_online) dli_unschedule();
}

void unit_of_work_commit(void) { finish(true); }

void unit_of_work_rollback(void) { finish(false); }

void unit_of_work_end_task(void) {
  mq_disconnect();
  dli_unschedule();
}

void unit_of_work_read_setup(unsigned char **at) {
  middleware.is_online = take_word(at);
  middleware.areas_vary = take_word(at);
  mq_read_setup(at);
  dli_read_setup(at);
}

void unit_of_work_begin_case(void) {
  mq_begin_case();
  dli_begin_case();
}

void unit_of_work_end_case(bool commits) {
  finish(commits);
  mq_end_case();
  dli_end_case();
}
