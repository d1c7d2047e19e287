/*
 * EXEC DLI, as cobol/ims/translate-commands.ts prints it: a call with the DIB, the words of the command, and an operand
 * for each word that takes one.
 */
#include "dli.h"

enum { DIB_STATUS = 2, DIB_SEGMENT = 4, DIB_LEVEL = 14, DIB_KEY_LENGTH = 16, DIB_DATABASE = 18 };
enum { REFUSED_ABEND = 1041 };
/* After any other status, IMS does not return to the program. */
static const char RETURNED[] = "  ,GA,GB,GD,GE,GG,GK,II,LB,NI,TG,QC,QD";

typedef struct {
  Call call;
  Pcb *pcb;
  cob_field **next;
  cob_field *psb, *feedback;
  bool lists_io_pcb, returns_all, starts_alternative;
} Command;

static cob_field *take(Command *command) { return *command->next++; }

static Level *last_level(Command *command) { return command->call.levels + command->call.depth; }

/* The name of the field, the operator, and the value. */
static Status read_condition(Command *command) {
  cob_field *name = take(command), *relation = take(command), *value = take(command);
  const SearchField *field = command->call.depth ? dli_field_named(&command->call, name->data, name->size) : NULL;
  if (!field) return "AK";
  if (value->size > field->size) return "AJ";
  Condition condition = {field->offset, field->size, dli_relation(relation->data, relation->size)};
  condition.value = copy_of_area(area_of(value), field->size);
  condition.starts_alternative = command->starts_alternative;
  command->starts_alternative = false;
  dli_add_condition(last_level(command), condition);
  return NULL;
}

static Status read_segment(Command *command) {
  cob_field *name = take(command);
  if (!command->pcb->database || !command->pcb->is_modelled) return NULL;
  return dli_add_level(&command->call, command->pcb, name->data, name->size);
}

/* Each level that has an area is part of the path. */
static void read_area(Command *command) {
  Text area = area_of(take(command));
  if (!command->call.depth) command->call.area = area;
  else last_level(command)->area = area;
  last_level(command)->codes |= CODE_PATH;
}

static Status read_word(Command *command, const char *word) {
  static const struct {
    const char *word;
    uint32_t code;
  } codes[] = {{"FIRST", CODE_FIRST}, {"LAST", CODE_LAST}, {"CURRENT", CODE_STAY_ABOVE}, {"SETPARENT", CODE_PARENT}};
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
    if (!strcmp(word, codes[i].word)) return last_level(command)->codes |= codes[i].code, NULL;
  }
  if (!strcmp(word, "PCB")) return (command->pcb = dli_listed_pcb(cob_get_int(take(command)))) ? NULL : "TP";
  if (!strcmp(word, "SEGMENT")) return read_segment(command);
  if (!strcmp(word, "WHERE")) return command->pcb->database ? read_condition(command) : "AJ";
  if (!strcmp(word, "AREA")) read_area(command);
  else if (!strcmp(word, "OR")) command->starts_alternative = true;
  else if (!strcmp(word, "KEYS")) dli_qualify_by_keys(&command->call, area_of(take(command)));
  else if (!strcmp(word, "KEYFEEDBACK")) command->feedback = take(command);
  else if (!strcmp(word, "PSB")) command->psb = take(command);
  else if (!strcmp(word, "SYSSERVE")) command->lists_io_pcb = true;
  else if (!strcmp(word, "NODHABEND")) command->returns_all = true;
  else stop_unmodelled("ims-call", word);
  return NULL;
}

static Status schedule(const Command *command) {
  Psb *psb = command->psb ? dli_psb_named(command->psb->data, command->psb->size) : NULL;
  if (dli.scheduled) return "TC";
  if (!psb) return "TA";
  dli_schedule(psb, command->lists_io_pcb);
  return DLI_OK;
}

/* A command with no PCB option works on the first database, and a checkpoint on the I/O PCB. */
static Pcb *usual_pcb(const Call *call) {
  if (!dli.scheduled) return NULL;
  bool is_for_data = call->function[0] == 'G' || dli_is(call, "ISRT") || dli_is(call, "REPL") || dli_is(call, "DLET");
  for (uint32_t i = 0; is_for_data && i < dli.scheduled->pcb_count; i++) {
    if (dli.scheduled->pcbs[i].kind == PCB_DATABASE) return dli.scheduled->pcbs + i;
  }
  return dli.scheduled->pcbs;
}

static Status carry_out(Command *command, char *words) {
  Call *call = &command->call;
  bool is_schedule = dli_is(call, "SCHD");
  if (dli_is(call, "TERM")) return dli.scheduled ? (dli_syncpoint(true), dli_unschedule(), DLI_OK) : "TG";
  command->pcb = usual_pcb(call);
  if (!command->pcb && !is_schedule) return "TH";
  for (char *word; (word = strsep(&words, " "));) {
    Status refusal = read_word(command, word);
    if (refusal) return refusal;
  }
  return is_schedule ? schedule(command) : dli_carry_out(command->pcb, call, 0);
}

static void give_feedback_of(const Command *command, unsigned char *block) {
  const Pcb *pcb = command->pcb;
  if (!pcb || pcb->kind != PCB_DATABASE) return;
  memcpy(block + DIB_SEGMENT, pcb->mask + PCB_SEGMENT, DLI_NAME_SIZE);
  memcpy(block + DIB_LEVEL, pcb->mask + PCB_LEVEL, 2);
  memcpy(block + DIB_DATABASE, pcb->mask, DLI_NAME_SIZE);
  if (!command->feedback) return;
  uint32_t size = fullword_at(pcb->mask + PCB_KEY_LENGTH);
  put_unit(block + DIB_KEY_LENGTH, size);
  memcpy(command->feedback->data, pcb->mask + PCB_KEY, size < command->feedback->size ? size : command->feedback->size);
}

int LOCKSTEP_DLI(void) {
  cob_field **operands = call_operands();
  char text[1024], *words = text;
  snprintf(text, sizeof text, "%.*s", (int)operands[1]->size, operands[1]->data);
  const char *function = strsep(&words, " ");
  if (strlen(function) > 4) stop_unmodelled("ims-call", function);
  Command command = {.next = operands + 2};
  dli_begin_call(&command.call, (const unsigned char *)function, strlen(function));
  command.call.is_command = true;
  Status injected = dli_injected(count_call()), status = injected ?: carry_out(&command, words);
  memcpy(operands[0]->data + DIB_STATUS, status, 2);
  give_feedback_of(&command, operands[0]->data);
  if (injected || command.returns_all || strstr(RETURNED, status)) return 0;
  note_undefined_behaviour("ims-command-refused");
  end_case(END_ABEND, REFUSED_ABEND, status);
}
