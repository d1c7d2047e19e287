/* Gives each case a process, feeds and hears it, and answers with what it left. */
#include "server.h"
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, ERRORS, STREAMS, CHILD_ENDED = STREAMS };
enum { SERVER_END, CASE_END };

char **case_arguments, **case_variables;

typedef struct {
  Bytes printed[STREAMS];
  int status;
  struct rusage usage;
} Ending;

static char **as_words(List list) {
  char **words = calloc(list.count + 1, sizeof *words);
  for (size_t at = 0; at < list.count; at++) words[at] = list.items[at].data;
  return words;
}

/* In the new process. The first of the folders is the one to work in. */
static void enter_case(const Request *request, int streams[STREAMS][2]) {
  for (int stream = 0; stream < STREAMS; stream++) {
    dup2(streams[stream][CASE_END], stream);
    close(streams[stream][CASE_END]);
    close(streams[stream][SERVER_END]);
  }
  struct rlimit cpu = {request->cpu_seconds, request->cpu_seconds + 1};
  if (chdir(request->folders.items[0].data) || setrlimit(RLIMIT_CPU, &cpu)) raise(SIGKILL);
  case_arguments = as_words(request->arguments);
  case_variables = as_words(request->variables);
  for (char **variable = case_variables; *variable; variable++) putenv(*variable);
  void (*read_clock_again)(void) = dlsym(RTLD_DEFAULT, "lockstep_read_clock_again");
  if (read_clock_again) read_clock_again();
}

/* Takes all that can be read now. Returns whether the stream is still open. */
static bool hear(int stream, Bytes *printed, size_t most) {
  for (;;) {
    reserve(printed, 1 << 14);
    ssize_t count = recv(stream, printed->data + printed->size, printed->capacity - printed->size, MSG_DONTWAIT);
    if (count <= 0) return count < 0 && errno == EAGAIN;
    printed->size += count;
    if (printed->size > most) give_up();
  }
}

/* Returns whether there is more to send. A program is free to leave its input unread. */
static bool feed(int stream, Bytes *rest) {
  ssize_t count = send(stream, rest->data, rest->size, MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count < 0) return errno == EAGAIN;
  rest->data += count;
  rest->size -= count;
  if (rest->size == 0) shutdown(stream, SHUT_WR);
  return rest->size > 0;
}

/* Until the process ends. What it has started may keep its streams open for longer. */
static Ending follow(pid_t child, const Request *request, int streams[STREAMS][2], int endings) {
  Ending ending = {0};
  Bytes rest = request->standard_input;
  size_t most = (size_t)request->output_megabytes << 20;
  struct pollfd awaited[] = {
    [INPUT] = {streams[INPUT][SERVER_END], POLLOUT},
    [OUTPUT] = {streams[OUTPUT][SERVER_END], POLLIN},
    [ERRORS] = {streams[ERRORS][SERVER_END], POLLIN},
    [CHILD_ENDED] = {endings, POLLIN},
  };
  for (bool has_ended = false; !has_ended;) {
    if (poll(awaited, STREAMS + 1, -1) < 0) give_up();
    struct signalfd_siginfo told;
    if (awaited[CHILD_ENDED].revents && read(endings, &told, sizeof told) > 0) {
      has_ended = wait4(child, &ending.status, WNOHANG, &ending.usage) == child;
    }
    if (awaited[INPUT].revents && !feed(awaited[INPUT].fd, &rest)) awaited[INPUT].fd = -1;
    for (int stream = OUTPUT; stream <= ERRORS; stream++) {
      if (awaited[stream].fd >= 0 && !hear(awaited[stream].fd, &ending.printed[stream], most)) awaited[stream].fd = -1;
    }
  }
  return ending;
}

/* The server adopts every process that a case leaves behind. */
static bool has_running_children(void) {
  pid_t ended;
  while ((ended = waitpid(-1, NULL, WNOHANG)) > 0) {}
  return ended == 0;
}

static uint32_t microseconds(struct timeval time) { return time.tv_sec * 1000000 + time.tv_usec; }

static void answer_case(const Request *request, Ending *ending, size_t shared_entries) {
  /* A signal may be one of the limits. */
  if (!WIFEXITED(ending->status)) give_up();
  Bytes answer = {0};
  put_word(&answer, WEXITSTATUS(ending->status));
  put_bytes(&answer, &ending->printed[ERRORS]);
  put_bytes(&answer, &ending->printed[OUTPUT]);
  put_results(&answer, request);
  if (empty_folder(request->root.data) > (uint64_t)request->output_megabytes << 20) give_up();
  put_word(&answer, microseconds(ending->usage.ru_utime) + microseconds(ending->usage.ru_stime));
  bool is_clean = !has_running_children() && count_shared_entries() == shared_entries;
  put_word(&answer, is_clean);
  send_answer(&answer);
  /* Unless the server waits to be stopped, it could end before its answer has been read. */
  while (!is_clean) pause();
  free(answer.data);
  free(ending->printed[OUTPUT].data);
  free(ending->printed[ERRORS].data);
}

void serve(void) {
  sigset_t child_ended, usual;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child_ended, &usual);
  int endings = signalfd(-1, &child_ended, 0);
  if (endings < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1)) give_up();
  size_t shared_entries = count_shared_entries();
  for (bool is_first = true;; is_first = false) {
    Request request;
    read_request(&request);
    /* Where the folder is on disk, a server that was stopped may have left a case in it. */
    if (is_first) empty_folder(request.root.data);
    fill_folder(&request);
    /* Sockets, as those are what a port gets in a sandbox of its own. */
    int streams[STREAMS][2];
    for (int stream = 0; stream < STREAMS; stream++) {
      if (socketpair(AF_UNIX, SOCK_STREAM, 0, streams[stream])) give_up();
    }
    pid_t child = fork();
    if (child < 0) give_up();
    if (child == 0) {
      close(endings);
      sigprocmask(SIG_SETMASK, &usual, NULL);
      enter_case(&request, streams);
      return;
    }
    for (int stream = 0; stream < STREAMS; stream++) close(streams[stream][CASE_END]);
    Ending ending = follow(child, &request, streams, endings);
    for (int stream = 0; stream < STREAMS; stream++) close(streams[stream][SERVER_END]);
    answer_case(&request, &ending, shared_entries);
    free_request(&request);
  }
}
