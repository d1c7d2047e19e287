/* The PSB that is scheduled, the unit of work over its PCBs, and the way from a call to what carries it out. */
#include "dli.h"

#include <ctype.h>

/* In cics-tasks.c. */
void syncpoint(bool commits);

/* The most arguments that a program which IMS starts is given. */
#define MAX_ARGUMENTS 32
#define EACH_PCB(pcb, psb) for (Pcb *pcb = (psb)->pcbs; pcb < (psb)->pcbs + (psb)->pcb_count; pcb++)

static const char UNMODELLED_CALLS[] = " APSB AUTH CMD DPSB FLD GCMD GMSG GSCD ICAL ICMD INQY POS RCMD RLSE ROLS SETO SETS SETU SNAP STAT ";

static bool lists_io_pcb;

Psb *dli_psb_named(const unsigned char *name, size_t size) {
  for (Psb *psb = dli.psbs; psb < dli.psbs + dli.psb_count; psb++) {
    if (dli_is_named(psb->name, name, size)) return psb;
  }
  return NULL;
}

static void start_mask(Pcb *pcb) {
  pcb->mask = memset(pcb->mask ?: case_alloc(PCB_SIZE), ' ', PCB_SIZE);
  put_padded(pcb->mask, DLI_NAME_SIZE, pcb->name);
  if (pcb->kind != PCB_DATABASE && pcb->kind != PCB_GSAM) return;
  memset(pcb->mask + PCB_OPTIONS, 0, PCB_KEY - PCB_OPTIONS);
  memcpy(pcb->mask + PCB_LEVEL, "00", 2);
  put_padded(pcb->mask + PCB_OPTIONS, 4, pcb->options);
  put_padded(pcb->mask + PCB_SEGMENT, DLI_NAME_SIZE, "");
  uint32_t seen = 0;
  for (uint32_t i = 0; pcb->database && i < pcb->database->type_count; i++) seen += pcb->segment_options[i][0] != 0;
  put_fullword(pcb->mask + PCB_SEGMENT_COUNT, seen);
}

void dli_schedule(Psb *psb, bool passes_io_pcb) {
  dli.scheduled = psb;
  lists_io_pcb = passes_io_pcb;
  EACH_PCB(pcb, psb) {
    pcb->position = (Position){0};
    start_mask(pcb);
  }
}

void dli_unschedule(void) { dli.scheduled = NULL; }

Pcb *dli_listed_pcb(int32_t number) {
  if (!dli.scheduled) return NULL;
  EACH_PCB(pcb, dli.scheduled) {
    bool is_for_messages = pcb->kind == PCB_IO || pcb->kind == PCB_ALTERNATE;
    if (pcb->is_listed && (lists_io_pcb || !is_for_messages) && --number == 0) return pcb;
  }
  return NULL;
}

void dli_begin_case(void) {
  dli.scheduled = NULL;
  dli.journal = NULL;
  for (uint32_t i = 0; i < dli.database_count; i++) dli.databases[i].top = NULL;
  for (uint32_t i = 0; i < dli.psb_count; i++) EACH_PCB(pcb, dli.psbs + i) pcb->mask = NULL;
}

/* Each database PCB loses its position. */
void dli_finish_work(bool commits) {
  if (!commits) journal_undo(&dli.journal);
  dli.journal = NULL;
  if (dli.scheduled) EACH_PCB(pcb, dli.scheduled) if (pcb->kind == PCB_DATABASE) pcb->position = (Position){0};
}

void dli_syncpoint(bool commits) {
  if (middleware.is_online) return syncpoint(commits);
  sql_syncpoint(commits, false);
  if (commits) unit_of_work_commit();
  else unit_of_work_rollback();
}

void dli_end_case(void) {
  for (uint32_t i = 0; i < dli.database_count; i++) dli_write_back(dli.databases + i);
  for (uint32_t i = 0; i < dli.psb_count; i++) {
    EACH_PCB(pcb, dli.psbs + i) if (pcb->output && pcb->kind != PCB_GSAM) pcb->output->changed = true;
  }
}

bool dli_starts_program(void) { return dli.starts_program; }

int dli_start_program(void *entry) {
  static cob_field *no_fields[MAX_ARGUMENTS];
  dli_schedule(dli.psbs, dli.passes_io_pcb);
  void *masks[MAX_ARGUMENTS];
  for (int i = 0; i < MAX_ARGUMENTS; i++) {
    const Pcb *pcb = dli_listed_pcb(i + 1);
    masks[i] = pcb ? pcb->mask : NULL;
  }
  cob_global *global = cob_get_global_ptr();
  global->cob_current_module->cob_procedure_params = no_fields;
  global->cob_call_params = MAX_ARGUMENTS;
#define EIGHT(from) masks[from], masks[from + 1], masks[from + 2], masks[from + 3], masks[from + 4], masks[from + 5], masks[from + 6], masks[from + 7]
  return ((int (*)())entry)(EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24));
}

/* A fault has the two letters of a status in its two bytes. */
Status dli_injected(uint32_t fault) {
  static char letters[3];
  if (fault > 0xffff || !isupper(fault >> 8)) return NULL;
  letters[0] = fault >> 8;
  letters[1] = fault;
  return letters;
}

static Status database_call(Pcb *pcb, Call *call) {
  static const char *const gets[] = {"GU", "GHU", "GN", "GHN", "GNP", "GHNP"};
  Dataset *set = pcb->database->set;
  if (fails_to_open(set)) return "AI";
  if (!pcb->position.gap.parent) pcb->position.gap.parent = dli_top(pcb->database);
  for (size_t i = 0; i < sizeof gets / sizeof *gets; i++) {
    if (dli_is(call, gets[i])) return dli_get(pcb, call);
  }
  if (!dli_is(call, "ISRT") && !dli_is(call, "REPL") && !dli_is(call, "DLET")) return "AD";
  if (fails_to_write(set)) return "AO";
  /* The source showed no call that changes it, so nothing would compare the change. */
  if (!set->output) note_undefined_behaviour("ims-unforeseen-call");
  set->replaced |= strchr(pcb->options, 'L') != NULL;
  if (dli_is(call, "ISRT")) return dli_insert_path(pcb, call);
  return dli_is(call, "REPL") ? dli_replace(pcb, call) : dli_delete(pcb, call);
}

static Status status_of(Pcb *pcb, Call *call) {
  char word[sizeof call->function + 2];
  snprintf(word, sizeof word, " %s ", call->function);
  if (strstr(UNMODELLED_CALLS, word)) stop_unmodelled("ims-call", call->function);
  if (!pcb->is_modelled) stop_unmodelled("ims-definition", pcb->name);
  if (pcb->kind == PCB_IO || pcb->kind == PCB_ALTERNATE) return dli_message_call(pcb, call);
  if (!pcb->database && !pcb->input && !pcb->output) stop_unmodelled("ims-unforeseen-call", pcb->name);
  return pcb->kind == PCB_GSAM ? dli_gsam_call(pcb, call) : database_call(pcb, call);
}

Status dli_carry_out(Pcb *pcb, Call *call, uint32_t fault) {
  Status status = dli_injected(fault) ?: status_of(pcb, call);
  memcpy(pcb->mask + PCB_STATUS, status, 2);
  return status;
}
