/* Reads the set-up, then batches of cases, and answers each case. Usage: host MODULE ENTRY [TRANSCRIPT]. */
#include "items.h"
#include "unit-of-work.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

Setup setup;
Run run;

typedef struct {
  uint32_t line;
  char source[64];
} Position;

static struct {
  uint32_t ending, code;
  Position end, doubted;
  char message[256], doubt[48];
} outcome;

static int input, output;
static const char *transcript;
static Bytes request, replies;
static sigjmp_buf case_end;
static volatile sig_atomic_t running, ticks, poisoned;

static bool read_fully(void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = read(input, (char *)data + done, size - done);
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

static unsigned char *read_message(Bytes *into) {
  uint32_t size;
  if (!read_fully(&size, sizeof size)) _exit(0);
  if (size > into->capacity) into->data = realloc(into->data, into->capacity = size);
  if (!into->data || !read_fully(into->data, size)) _exit(0);
  return into->data;
}

static void send_replies(void) {
  for (size_t done = 0; done < replies.size;) {
    ssize_t count = write(output, replies.data + done, replies.size - done);
    if (count <= 0) _exit(0);
    done += count;
  }
  replies.size = 0;
}

/* A message in the middle of a case, which then comes in a batch of its own. The reply lasts until the next. */
unsigned char *ask(const Bytes *question) {
  static Bytes reply;
  sigset_t timer, before;
  sigemptyset(&timer);
  sigaddset(&timer, SIGPROF);
  sigprocmask(SIG_BLOCK, &timer, &before);
  put_bytes(&replies, question);
  send_replies();
  read_message(&reply);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return reply.data;
}

static void read_setup(unsigned char *at) {
  uint32_t *words[] = {&setup.real_files, &setup.parm_size, &setup.branch_count, &setup.output_limit,
                       &setup.seconds,    &setup.dataset_count};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) *words[i] = take_word(&at);
  dialect_read(&at);
  order_read(&at);
  subscripts_read(&at);
  setup.datasets = calloc(setup.dataset_count + 1, sizeof(Dataset));
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    uint32_t size;
    unsigned char *name = take_text(&at, &size);
    set->name = strndup((char *)name, size);
    uint32_t *parts[] = {&set->organization, &set->min, &set->max, &set->print, &set->output, &set->key_count};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) *parts[i] = take_word(&at);
    set->keys = calloc(set->key_count + 1, sizeof(Key));
    for (Key *key = set->keys; key < set->keys + set->key_count; key++) {
      key->offset = take_word(&at);
      key->size = take_word(&at);
      key->duplicates = take_word(&at);
    }
    unsigned char *parts_of_keys = take_text(&at, &size);
    set->ordering.parts = (Text){(unsigned char *)strndup((char *)parts_of_keys, size), size};
    set->labelling = labels_read(&at);
  }
  unit_of_work_read_setup(&at);
  cics_read(&at);
}

static void read_case(unsigned char **at) {
  run = (Run){0};
  run.flags = take_word(at);
  run.fault_at = take_word(at);
  run.fault_status = take_word(at);
  run.fault_file = take_word(at);
  run.second_at = take_word(at);
  run.second_status = take_word(at);
  run.mutant = take_word(at);
  run.fill = take_word(at);
  run.step_limit = take_word(at);
  /* A run on disk is limited by its time, and by the size of its files. */
  if (is_disk_run()) run.step_limit = UINT32_MAX;
  clock_read(at);
  for (Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count; set++) {
    set->count = set->capacity = 0;
    set->current = -1;
    set->by_bytes = NULL;
    set->ordering = (Ordering){set->ordering.parts, .is_fixed = true};
    set->filled = set->changed = set->replaced = false;
    set->writers = 0;
    set->absent = take_word(at);
    labels_begin(set->labelling);
    for (uint32_t i = 0, count = take_word(at); i < count; i++) {
      uint32_t size;
      unsigned char *data = take_text(at, &size);
      if (set->organization == COB_ORG_LINE_SEQUENTIAL) size = trimmed_size(data, size);
      add_record(set, data, size)->origin = i;
    }
  }
}

static Position position(void) {
  Position here = {0};
  const cob_module *module = cob_get_global_ptr()->cob_current_module;
  if (module && module->module_source) {
    here.line = COB_GET_LINE_NUM(module->module_stmt);
    snprintf(here.source, sizeof here.source, "%s", module->module_source);
  }
  return here;
}

void note_undefined_behaviour(const char *id) {
  note_entry(id);
  if (outcome.doubt[0]) return;
  snprintf(outcome.doubt, sizeof outcome.doubt, "%s", id);
  outcome.doubted = position();
}

_Noreturn void end_case(enum Ending ending, int code, const char *message) {
  if (!running) _exit(70);
  if (!poisoned) cics_intercept(ending, code);
  running = false;
  outcome.ending = ending;
  bool is_wrapped = ending == END_NORMAL && dialect.is_zos && code != (code & 0xfff);
  if (is_wrapped) note_entry("return-code-range");
  outcome.code = is_wrapped ? code & 0xfff : code;
  outcome.end = position();
  /* Each place at which it can abend is worth a case for the port. */
  if (ending == END_ABEND && !poisoned) add_feature(FEATURE_DECISION, mix(10, outcome.end.line));
  snprintf(outcome.message, sizeof outcome.message, "%s", message);
  siglongjmp(case_end, 1);
}

void count_output(size_t size) {
  run.written += size;
  if (run.written > setup.output_limit && !is_disk_run()) end_case(END_OUTPUT_LIMIT, 0, "");
}

/* A signal can strike inside malloc, so the host answers this case and then makes way for a new one. */
static void on_signal(int signal) {
  if (signal == SIGPROF && (!running || (uint32_t)++ticks <= setup.seconds)) return;
  poisoned = true;
  /* cobc works a subscript out with the machine's own division. */
  if (signal == SIGFPE && dialect.is_zos) end_case(END_ABEND, SYSTEM_ABEND(0x0c9), "a division by zero");
  end_case(signal == SIGPROF ? END_LOOP : END_CRASH, 0, strsignal(signal));
}

static void catch_signals(void) {
  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF};
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{1, 0}, {1, 0}}, NULL);
}

static void put_position(const Position *place) {
  put_word(&replies, place->line);
  put_text(&replies, place->source, strlen(place->source));
}

static void answer(void) {
  size_t start = replies.size;
  put_word(&replies, 0);
  uint32_t words[] = {poisoned, outcome.ending, outcome.code, run.operations, run.steps};
  put_raw(&replies, words, sizeof words);
  put_text(&replies, outcome.message, strlen(outcome.message));
  put_text(&replies, outcome.doubt, strlen(outcome.doubt));
  put_position(&outcome.end);
  put_position(&outcome.doubted);
  features_report(&replies);
  probes_report(&replies);
  if (outcome.ending > END_ABEND) run.flags &= ~WANT_OUTPUTS;
  if (setup.real_files && run.flags & WANT_OUTPUTS) real_dump();
  if (transcript) write_transcript(transcript, outcome.ending, outcome.code);
  console_report(&replies);
  files_report(&replies, outcome.ending);
  cics_report(&replies);
  offers_report(&replies);
  uint32_t size = replies.size - start - sizeof size;
  memcpy(replies.data + start, &size, sizeof size);
}

static void run_case(unsigned char **at) {
  case_free_all();
  files_begin();
  read_case(at);
  memset(&outcome, 0, sizeof outcome);
  features_begin();
  probes_begin();
  arithmetic_begin();
  console_begin();
  wide_begin();
  currency_begin();
  unit_of_work_begin_case();
  if (setup.real_files) real_load();
  if (!sigsetjmp(case_end, 0)) {
    ticks = 0;
    running = true;
    end_case(END_NORMAL, call_module(), "");
  }
  if (!poisoned) unit_of_work_end_case(outcome.ending == END_NORMAL);
  for (uint32_t i = 0; i < setup.dataset_count && !poisoned; i++) index_settle(setup.datasets + i);
  if (outcome.ending <= END_ABEND && run.flags & WANT_OUTPUTS) sql_finish(outcome.ending == END_NORMAL);
  if (is_disk_run() && !poisoned) disk_finish();
  answer();
  if (poisoned || setup.real_files) {
    send_replies();
    _exit(0);
  }
  reset_modules();
}

int main(int count, char **arguments) {
  if (count != 3 && count != 4) return 64;
  transcript = arguments[3];
  input = dup(STDIN_FILENO);
  output = dup(STDOUT_FILENO);
  if (!freopen("/dev/null", "r", stdin) || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) return 71;
  read_setup(read_message(&request));
  cob_init(0, NULL);
  disk_start();
  console_start();
  features_start();
  load_module(arguments[1], arguments[2]);
  catch_signals();
  for (;;) {
    unsigned char *at = read_message(&request);
    for (uint32_t cases = take_word(&at); cases > 0; cases--) {
      run_case(&at);
      if (replies.size > 1 << 16) send_replies();
    }
    send_replies();
  }
}
