/* Requests and answers, in the format of runners/wire.ts. */
#include "server.h"
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Noreturn void give_up(void) { _exit(1); }

static void *allocated(void *memory) {
  if (!memory) give_up();
  return memory;
}

/* Not stdio, whose buffer a case's process would inherit as its own input. */
static void read_exactly(void *into, size_t size) {
  static char buffer[1 << 16];
  static ssize_t start, end;
  for (char *to = into; size > 0;) {
    if (start == end) {
      start = 0;
      if ((end = read(STDIN_FILENO, buffer, sizeof buffer)) <= 0) _exit(0);
    }
    size_t part = (size_t)(end - start) < size ? (size_t)(end - start) : size;
    to = mempcpy(to, buffer + start, part);
    start += part;
    size -= part;
  }
}

static uint32_t read_word(void) {
  uint32_t word;
  read_exactly(&word, sizeof word);
  return le32toh(word);
}

static Bytes read_bytes(void) {
  Bytes bytes = {.size = read_word()};
  bytes.data = allocated(calloc(bytes.size + 1, 1));
  read_exactly(bytes.data, bytes.size);
  return bytes;
}

static List read_list(void) {
  List list = {.count = read_word()};
  list.items = allocated(calloc(list.count + 1, sizeof(Bytes)));
  for (size_t at = 0; at < list.count; at++) list.items[at] = read_bytes();
  return list;
}

void read_request(Request *request) {
  request->arguments = read_list();
  request->folders = read_list();
  request->input_paths = read_list();
  request->inputs = read_list();
  request->unwritable = read_list();
  request->result_paths = read_list();
  request->standard_input = read_bytes();
  request->root = read_bytes();
  request->variables = read_list();
  request->cpu_seconds = read_word();
  request->output_megabytes = read_word();
}

static void free_list(List list) {
  for (size_t at = 0; at < list.count; at++) free(list.items[at].data);
  free(list.items);
}

void free_request(Request *request) {
  free_list(request->arguments);
  free_list(request->folders);
  free_list(request->input_paths);
  free_list(request->inputs);
  free_list(request->unwritable);
  free_list(request->result_paths);
  free(request->standard_input.data);
  free(request->root.data);
  free_list(request->variables);
}

void reserve(Bytes *bytes, size_t more) {
  if (bytes->size + more <= bytes->capacity) return;
  bytes->capacity = 2 * bytes->size + more;
  bytes->data = allocated(realloc(bytes->data, bytes->capacity));
}

static void append(Bytes *bytes, const void *data, size_t size) {
  if (size == 0) return;
  reserve(bytes, size);
  memcpy(bytes->data + bytes->size, data, size);
  bytes->size += size;
}

void put_word(Bytes *answer, uint32_t word) { append(answer, &(uint32_t){htole32(word)}, sizeof word); }

void put_bytes(Bytes *answer, const Bytes *bytes) {
  put_word(answer, bytes->size);
  append(answer, bytes->data, bytes->size);
}

void write_all(int file, const void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write(file, (const char *)data + done, size - done);
    if (count <= 0) give_up();
    done += count;
  }
}

void send_answer(const Bytes *answer) {
  Bytes message = {0};
  append(&message, "LOCKSTEP", strlen("LOCKSTEP"));
  put_bytes(&message, answer);
  write_all(STDOUT_FILENO, message.data, message.size);
  free(message.data);
}
