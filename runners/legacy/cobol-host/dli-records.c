/* The PCBs that have plain records: those of GSAM, and those for messages with the system's own calls. */
#include "dli.h"

#include <time.h>

enum { RSA_SIZE = 8, LENGTH_SIZE = 2, MESSAGE_PREFIX = 4, LARGEST_RECORD = 32756, ROLL_ABEND = 778 };
enum { IO_DATE = 12, IO_TIME = 16, IO_SEQUENCE = 20, IO_USER = 32 };

/* With a prefix, the area starts with a halfword that counts the prefix and the record. */
static bool read_next(Pcb *pcb, Text area, uint32_t prefix) {
  Dataset *set = pcb->input;
  bool has_more = set && pcb->position.read_count < set->count;
  const Record *record = has_more ? set->records + pcb->position.read_count++ : NULL;
  if (set) note_read(set, record ? record->origin : -1, true);
  if (!record) return false;
  unsigned char *data = case_alloc(prefix + record->size);
  if (prefix) put_unit(data, prefix + record->size);
  memcpy(data + prefix, record->data, record->size);
  fill_area(area, data, prefix + record->size);
  return true;
}

/* Empty if the area starts with a length that cannot be. */
static Text record_in(Text area, uint32_t prefix, uint32_t fixed_size) {
  uint32_t size = prefix ? (uint32_t)unit_at(copy_of_area(area, LENGTH_SIZE)) : fixed_size;
  if (size <= prefix || size > LARGEST_RECORD) return (Text){0};
  count_output(size);
  return (Text){copy_of_area(area, size) + prefix, size - prefix};
}

/* The record search argument of a record is its number. */
static Status give_address(Pcb *pcb, const Call *call, uint32_t number) {
  memset(pcb->mask + PCB_KEY, 0, RSA_SIZE);
  put_fullword(pcb->mask + PCB_KEY, number);
  put_fullword(pcb->mask + PCB_KEY_LENGTH, RSA_SIZE);
  if (call->argument.size >= RSA_SIZE) memcpy(call->argument.data, pcb->mask + PCB_KEY, RSA_SIZE);
  return DLI_OK;
}

static void open_output(Dataset *set) {
  if (!set || set->writers) return;
  set->count = 0;
  set->changed = set->replaced = true;
  set->writers = 1;
}

Status dli_gsam_call(Pcb *pcb, Call *call) {
  uint32_t prefix = pcb->is_variable ? LENGTH_SIZE : 0;
  if (dli_is(call, "OPEN")) return open_output(pcb->output), DLI_OK;
  if (dli_is(call, "CLSE")) {
    if (pcb->output) pcb->output->writers = 0;
    pcb->position.read_count = 0;
    return DLI_OK;
  }
  if (dli_is(call, "ISRT")) {
    if (!pcb->output || pcb->options[0] == 'G') return "AM";
    if (fails_to_write(pcb->output)) return "AO";
    Text record = record_in(call->area, prefix, pcb->output->max);
    if (!record.data || record.size > pcb->output->max) return "AF";
    open_output(pcb->output);
    add_record(pcb->output, record.data, record.size);
    return give_address(pcb, call, pcb->output->count);
  }
  if (!dli_is(call, "GN") && !dli_is(call, "GU")) return "AD";
  if (!pcb->input || pcb->options[0] == 'L') return "AM";
  if (fails_to_open(pcb->input)) return "AI";
  if (dli_is(call, "GU")) {
    if (call->argument.size < RSA_SIZE) return "AH";
    uint32_t number = fullword_at(call->argument.data);
    if (number < 1 || number > pcb->input->count) return "AJ";
    pcb->position.read_count = number - 1;
  }
  if (read_next(pcb, call->area, prefix)) return give_address(pcb, call, pcb->position.read_count);
  /* GSAM closes the dataset at its end, so the next call starts it again. */
  pcb->position.read_count = 0;
  return "GB";
}

static void put_packed(unsigned char *to, uint32_t value) {
  uint32_t word = 0xf;
  for (int shift = 4; shift < 32; shift += 4, value /= 10) word |= value % 10 << shift;
  put_fullword(to, word);
}

static Status next_message(Pcb *pcb, const Call *call) {
  if (!read_next(pcb, call->area, MESSAGE_PREFIX)) return "QC";
  time_t now = time(NULL);
  struct tm local;
  localtime_r(&now, &local);
  put_packed(pcb->mask + IO_DATE, 1000 * local.tm_year + local.tm_yday + 1);
  put_packed(pcb->mask + IO_TIME, 100000 * local.tm_hour + 1000 * local.tm_min + 10 * local.tm_sec);
  put_fullword(pcb->mask + IO_SEQUENCE, pcb->position.read_count);
  note_made_up();
  make_up_name(pcb->mask, DLI_NAME_SIZE);
  make_up_name(pcb->mask + IO_USER, DLI_NAME_SIZE);
  return DLI_OK;
}

/* A message for another destination has that destination's name before its text. */
static Status send_message(Pcb *pcb, const Call *call) {
  Dataset *set = pcb->output;
  if (!set) stop_unmodelled("ims-call", "ISRT of a message");
  uint32_t named = pcb->kind == PCB_ALTERNATE ? DLI_NAME_SIZE : 0;
  if (named && pcb->mask[0] == ' ') return "A3";
  Text text = record_in(call->area, MESSAGE_PREFIX, 0);
  if (!text.data) return "QF";
  unsigned char *data = memcpy(case_alloc(named + text.size), pcb->mask, named);
  memcpy(data + named, text.data, text.size);
  journal_note(&dli.journal, &set->count, sizeof set->count);
  add_record(set, data, named + text.size);
  return DLI_OK;
}

static Status system_call(Pcb *pcb, Call *call) {
  if (dli_is(call, "ROLL")) end_case(END_ABEND, ROLL_ABEND, "");
  if (dli_is(call, "GN")) return pcb->position.read_count ? "QD" : "QE";
  /* Every run is a normal start, and the log is no output of the program. */
  if (dli_is(call, "XRST") || dli_is(call, "LOG") || dli_is(call, "INIT") || dli_is(call, "DEQ")) return DLI_OK;
  if (dli_is(call, "ROLB")) {
    dli_syncpoint(false);
    if (!call->area.data || !pcb->position.read_count) return DLI_OK;
    pcb->position.read_count--;
    return next_message(pcb, call);
  }
  if (!dli_is(call, "GU") && !dli_is(call, "CHKP") && !dli_is(call, "SYNC")) return "AD";
  dli_syncpoint(true);
  /* In a program that takes messages, a checkpoint also gets the next one. */
  bool gets = dli_is(call, "GU") || (dli_is(call, "CHKP") && pcb->input);
  return gets ? next_message(pcb, call) : DLI_OK;
}

Status dli_message_call(Pcb *pcb, Call *call) {
  if (dli_is(call, "ISRT")) return send_message(pcb, call);
  if (dli_is(call, "PURG")) return call->area.data ? send_message(pcb, call) : DLI_OK;
  if (pcb->kind == PCB_IO) return system_call(pcb, call);
  if (!dli_is(call, "CHNG")) return "AD";
  memcpy(pcb->mask, copy_of_area(call->area, DLI_NAME_SIZE), DLI_NAME_SIZE);
  return DLI_OK;
}
