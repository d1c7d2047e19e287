/* Hands each SQL statement to Lockstep, and waits for its results. database/legacy-database.ts is the other end. */
#include "host.h"

enum { STATEMENT = 2, END = 3, SYNCPOINT = 4 };

static Bytes question;
/* Whether a statement has run in this task. */
static bool has_run;

static uint32_t site_of(const cob_field *id) {
  uint32_t hash = 0;
  for (size_t i = 0; i < id->size; i++) hash = mix(hash, id->data[i]);
  return hash >> 1;
}

/* What the precompiler calls: with the statement's id, the items that hold its host variables and the SQLCA, and RETURN-CODE. */
int LOCKSTEP_SQL(void) {
  cob_global *global = cob_get_global_ptr();
  cob_field **items = global->cob_current_module->cob_procedure_params + 1;
  uint32_t count = global->cob_call_params - 1;
  question.size = 0;
  put_word(&question, STATEMENT);
  put_word(&question, ++run.operations == run.fault_at);
  offer_fault(site_of(items[-1]), 0);
  has_run = true;
  put_text(&question, items[-1]->data, items[-1]->size);
  put_word(&question, count);
  for (uint32_t i = 0; i < count; i++) put_text(&question, items[i]->data, items[i]->size);
  unsigned char *at = ask(&question);
  if (take_word(&at)) end_case(END_LOOP, 0, "");
  for (uint32_t patches = take_word(&at); patches > 0; patches--) {
    uint32_t item = take_word(&at), offset = take_word(&at), size;
    unsigned char *bytes = take_text(&at, &size);
    if (item < count && offset + size <= items[item]->size) memcpy(items[item]->data + offset, bytes, size);
  }
  /* A FETCH starts the work on a row, as a READ does on a record. */
  if (take_word(&at)) end_iteration();
  return 0;
}

void sql_syncpoint(bool commits, bool ends_task) {
  if (!has_run) return;
  has_run = !ends_task;
  question.size = 0;
  put_word(&question, SYNCPOINT);
  put_word(&question, commits);
  put_word(&question, ends_task);
  ask(&question);
}

void sql_begin(void) { has_run = false; }

/* Ends the transaction, and takes the rows of each table for its records. */
void sql_finish(bool commits) {
  unsigned char *at = NULL;
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    if (set->organization != ORG_TABLE) continue;
    if (!at) {
      question.size = 0;
      put_word(&question, END);
      put_word(&question, commits);
      at = ask(&question);
    }
    set->count = 0;
    for (uint32_t rows = take_word(&at); rows > 0; rows--) {
      uint32_t size;
      unsigned char *row = take_text(&at, &size);
      add_record(set, row, size);
    }
  }
}
