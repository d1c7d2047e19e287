/* CBLTDLI, CEETDLI and AIBTDLI. cobol/ims/dli-calls.ts reads the same operands from the source. */
#include "dli.h"

enum { AIB_NAME = 20, AIB_USED = 48, AIB_RETURN = 64, AIB_REASON = 68, AIB_PCB = 76, AIB_SIZE = 80 };
enum { AIB_HAS_STATUS = 0x900, AIB_BAD_CALL = 0x104, AIB_UNKNOWN_NAME = 0x208 };
enum { UIB_RESPONSE = 4, UIB_DETAIL = 5, UIB_SIZE = 8, UIB_INVALID_REQUEST = 8, UIB_PSB_UNKNOWN = 1, UIB_SCHEDULED = 3 };

typedef struct {
  cob_field **all;
  int count;
} Operands;

/* The list may start with the number of the operands that follow. */
static Operands operands_given(const char *routine) {
  Operands operands = {call_operands(), operand_count()};
  for (int i = 0; i < operands.count; i++) {
    if (!operands.all[i] || !operands.all[i]->data) stop_unmodelled("ims-pcb-unknown", routine);
  }
  if (operands.count > 1 && COB_FIELD_IS_NUMERIC(operands.all[0])) {
    int count = cob_get_int(*operands.all++);
    operands.count = count < operands.count ? count : operands.count - 1;
  }
  if (operands.count < 1) stop_unmodelled("ims-call", routine);
  return operands;
}

/* The operands after the PCB. CHKP and XRST may have the length of their area before it. */
static Status call_on(Pcb *pcb, Call *call, Operands operands, uint32_t fault) {
  int area = operands.count > 3 && COB_FIELD_IS_NUMERIC(operands.all[2]) && (dli_is(call, "CHKP") || dli_is(call, "XRST")) ? 3 : 2;
  if (operands.count > area) call->area = area_of(operands.all[area]);
  if (operands.count > 3) call->argument = area_of(operands.all[3]);
  bool has_segments = pcb->database && pcb->is_modelled;
  Status refusal = has_segments && operands.count < 3 ? "AB" : NULL;
  for (int i = 3; has_segments && i < operands.count && !refusal; i++) refusal = dli_read_argument(call, pcb, area_of(operands.all[i]));
  if (!refusal) return dli_carry_out(pcb, call, fault);
  memcpy(pcb->mask + PCB_STATUS, refusal, 2);
  return refusal;
}

static uint32_t address_in_case(unsigned char *data, size_t size) { return address_of(data, &(cob_field){size, data}); }

/* Under CICS the program schedules its PSB, and finds the PCBs through the user interface block. */
static void schedule(Operands operands, uint32_t fault) {
  if (operands.count < 3) stop_unmodelled("ims-call", "PCB");
  unsigned char *block = case_alloc(UIB_SIZE);
  put_fullword(operands.all[2]->data, address_in_case(block, UIB_SIZE));
  Psb *psb = dli_injected(fault) ? NULL : dli_psb_named(operands.all[1]->data, operands.all[1]->size);
  if (!psb || dli.scheduled) {
    block[UIB_RESPONSE] = UIB_INVALID_REQUEST;
    block[UIB_DETAIL] = psb ? UIB_SCHEDULED : UIB_PSB_UNKNOWN;
    return;
  }
  dli_schedule(psb, operands.count > 3 && dli_is_named("IOPCB", operands.all[3]->data, operands.all[3]->size));
  unsigned char *list = case_alloc(4 * psb->pcb_count);
  const Pcb *pcb;
  for (int i = 0; (pcb = dli_listed_pcb(i + 1)); i++) put_fullword(list + 4 * i, address_in_case(pcb->mask, PCB_SIZE));
  put_fullword(block, address_in_case(list, 4 * psb->pcb_count));
}

/* A PCB is known by its storage, and in an AIB by its name. */
static Pcb *pcb_in(const cob_field *operand, bool is_block) {
  for (uint32_t i = 0; dli.scheduled && i < dli.scheduled->pcb_count; i++) {
    Pcb *pcb = dli.scheduled->pcbs + i;
    if (is_block ? dli_is_named(pcb->label, operand->data + AIB_NAME, DLI_NAME_SIZE) : pcb->mask == operand->data) return pcb;
  }
  return NULL;
}

static void call_through_block(unsigned char *block, Pcb *pcb, Call *call, Operands operands, uint32_t fault) {
  put_fullword(block + AIB_RETURN, AIB_BAD_CALL);
  put_fullword(block + AIB_REASON, AIB_UNKNOWN_NAME);
  if (!pcb) return;
  Status status = call_on(pcb, call, operands, fault);
  put_fullword(block + AIB_RETURN, strcmp(status, DLI_OK) ? AIB_HAS_STATUS : 0);
  put_fullword(block + AIB_REASON, 0);
  put_fullword(block + AIB_USED, operands.count > 2 ? call->area.data - operands.all[2]->data : 0);
  put_fullword(block + AIB_PCB, address_in_case(pcb->mask, PCB_SIZE));
}

static int serve(const char *routine) {
  Operands operands = operands_given(routine);
  uint32_t fault = count_call();
  Call call;
  dli_begin_call(&call, operands.all[0]->data, operands.all[0]->size);
  if (dli_is(&call, "PCB")) return schedule(operands, fault), 0;
  if (dli_is(&call, "TERM")) return dli_syncpoint(true), 0;
  if (dli_is(&call, "ROLL") && dli.scheduled) return dli_carry_out(dli.scheduled->pcbs, &call, 0), 0;
  if (dli_is(&call, "APSB") || dli_is(&call, "INQY")) stop_unmodelled("ims-call", call.function);
  const cob_field *target = operands.count > 1 ? operands.all[1] : NULL;
  bool is_block = target && target->size >= AIB_SIZE && !memcmp(target->data, "DFSAIB  ", DLI_NAME_SIZE);
  Pcb *pcb = target ? pcb_in(target, is_block) : NULL;
  if (is_block) call_through_block(target->data, pcb, &call, operands, fault);
  else if (pcb) call_on(pcb, &call, operands, fault);
  else stop_unmodelled("ims-pcb-unknown", routine);
  return 0;
}

int CBLTDLI(void) { return serve("CBLTDLI"); }

int CEETDLI(void) { return serve("CEETDLI"); }

int AIBTDLI(void) { return serve("AIBTDLI"); }
