/* Runs one command, and does what its condition calls for: RESP, a label of HANDLE, or an abend. */
#include "cics.h"

/* The site whose every command fails, once the first has. */
static uint32_t failing_site;
static bool is_stopping;

void commands_begin(void) { failing_site = is_stopping = 0; }

_Noreturn void stop_at(const char *id, const char *what) {
  is_stopping = true;
  note_undefined_behaviour(id);
  end_case(END_ABEND, 0, what);
}

uint32_t fault_of(uint32_t site, const char *statuses) {
  if (++run.operations > run.step_limit) end_case(END_LOOP, 0, "");
  for (char *end; run.flags & WANT_OFFERS && *statuses; statuses = end) offer_fault(site, strtol(statuses, &end, 10));
  if (run.operations == run.second_at) return run.second_status;
  if ((int32_t)run.fault_status < FAULT_ONCE) return 0;
  if (run.operations == run.fault_at && run.fault_status >= FAULT_ALWAYS && run.fault_status < FAULT_ABEND) failing_site = site;
  return run.operations == run.fault_at || site == failing_site ? run.fault_status : 0;
}

static Response abend(const char *code, bool is_cancelled) {
  snprintf(task.abend_code, sizeof task.abend_code, "%s", code);
  task.is_cancelled = is_cancelled;
  return FAILS(ABENDS, 0);
}

/* The code with which a condition that nothing handles ends the task. */
static const char *abend_code_of(int condition) {
  static const char *codes[CONDITIONS] = {
      [11] = "AEIK", [12] = "AEIL", [13] = "AEIM", [14] = "AEIN", [15] = "AEIO", [16] = "AEIP", [17] = "AEIQ", [18] = "AEIR",
      [19] = "AEIS", [20] = "AEIT", [21] = "AEIU", [22] = "AEIV", [23] = "AEIW", [26] = "AEIZ", [27] = "AEI0", [28] = "AEI1",
      [29] = "AEI2", [36] = "AEI9", [44] = "AEYH", [53] = "AEYQ", [70] = "AEY7", [84] = "AEXL", [110] = "AEZJ", [122] = "AEZV"};
  return codes[condition] ?: "AEIA";
}

/* Labels belong to the program that named them. One that it calls starts with none. */
static Handlers *own_handlers(void) {
  static Handlers none;
  return level->handlers.module == cob_get_global_ptr()->cob_current_module ? &level->handlers : &none;
}

static Handlers *handlers_to_set(void) {
  const cob_module *module = cob_get_global_ptr()->cob_current_module;
  if (level->handlers.module && level->handlers.module != module) stop_at("cics-control", "HANDLE in a program and in one that it calls");
  level->handlers.module = module;
  return &level->handlers;
}

static Response handle_condition(Command *command) {
  Handlers *handlers = handlers_to_set();
  for (const CicsOption *option = command->options; option < command->options + command->count; option++) {
    int condition = atoi(option->name);
    if (condition <= 0 || condition >= CONDITIONS) continue;
    handlers->conditions[condition] = command->name[0] == 'I' ? IGNORED : option->number;
    handlers->is_default[condition] = !handlers->conditions[condition];
  }
  return DONE;
}

/* Each key is given by the code of its character, and ANYKEY by 0. */
static Response handle_aid(Command *command) {
  Handlers *handlers = handlers_to_set();
  for (const CicsOption *option = command->options; option < command->options + command->count; option++) {
    if (option->name[0] > '9') continue;
    int key = atoi(option->name) & 0x7f;
    *(key ? handlers->aids + key : &handlers->any_key) = key ? option->number ?: IGNORED : option->number;
  }
  return DONE;
}

static Response handle_abend(Command *command) {
  Handlers *handlers = handlers_to_set();
  if (HAS(command, "LABEL") || HAS(command, "PROGRAM")) {
    handlers->abend = number_of(command, "LABEL", 0);
    name_of(command, "PROGRAM", 8, handlers->abend_program);
  }
  bool sets = HAS(command, "LABEL") || HAS(command, "PROGRAM") || HAS(command, "RESET");
  handlers->abend_is_active = sets && (handlers->abend || handlers->abend_program[0]);
  return DONE;
}

static Response push_handle(Command *command) {
  if (level->has_pushed) stop_at("cics-control", "a second PUSH HANDLE");
  level->pushed = level->handlers;
  level->handlers = (Handlers){0};
  level->has_pushed = true;
  return DONE;
}

static Response pop_handle(Command *command) {
  if (!level->has_pushed) return FAILS(INVREQ, 0);
  level->handlers = level->pushed;
  level->has_pushed = false;
  return DONE;
}

static Response abend_command(Command *command) {
  char code[NAME_ROOM];
  return abend(name_of(command, "ABCODE", 4, code)[0] ? code : "????", HAS(command, "CANCEL"));
}

static Response not_modelled(Command *command) { stop_at("cics-command", command->options[0].name); }

static const Handler HANDLING_COMMANDS[] = {
    {"HANDLE CONDITION", handle_condition}, {"IGNORE CONDITION", handle_condition}, {"HANDLE AID", handle_aid},
    {"HANDLE ABEND", handle_abend},         {"PUSH HANDLE", push_handle},           {"POP HANDLE", pop_handle},
    {"ABEND", abend_command},               {"NOT MODELLED", not_modelled},         {0}};

static Response carry_out(Command *command, uint32_t fault) {
  if (fault >= FAULT_ABEND) return abend((char[]){fault >> 24, fault >> 16, fault >> 8, fault, 0}, false);
  Response injected = {fault % 1000000 % 256, fault % 1000000 / 256};
  if (injected.resp) return injected;
  command->variant = injected.resp2;
  const Handler *tables[] = {FILE_COMMANDS,  TERMINAL_COMMANDS, PROGRAM_COMMANDS,   HANDLING_COMMANDS,
                             QUEUE_COMMANDS, TIME_COMMANDS,     CONTAINER_COMMANDS, SERVICE_COMMANDS};
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
    for (const Handler *one = tables[i]; one->name; one++) {
      if (!strcmp(one->name, command->name)) return one->run(command);
    }
  }
  stop_at("cics-command", command->name);
}

/* Returns the label that takes the abend, or leaves the program. `can_jump` if this is in a command. */
static int take_abend(bool can_jump) {
  Handlers *handlers = &level->handlers;
  if (task.is_cancelled || !handlers->abend_is_active) leave_level(ABENDED);
  handlers->abend_is_active = false;
  if (!handlers->abend) {
    const CicsProgram *program = program_named(handlers->abend_program);
    if (!program) reach_other_program(handlers->abend_program);
    transfer(program, level->commarea, level->channel);
  }
  if (!can_jump || own_handlers() != handlers) stop_at("cics-control", "HANDLE ABEND LABEL for an abend outside a command");
  return handlers->abend;
}

static int label_of_key(const Handlers *handlers) {
  int label = handlers->aids[terminal.aid & 0x7f] ?: terminal.aid == AID_ENTER ? 0 : handlers->any_key;
  return label == IGNORED ? 0 : label;
}

/* The label at which the program goes on, or 0. */
static int react(const Command *command, Response response) {
  if (response.resp == ABENDS) return take_abend(true);
  if (HAS(command, "RESP") || HAS(command, "NOHANDLE")) return 0;
  const Handlers *handlers = own_handlers();
  int key = strncmp(command->name, "RECEIVE", 7) ? 0 : label_of_key(handlers);
  if (key || response.resp == NORMAL) return key;
  int label = handlers->conditions[response.resp];
  if (!label && !handlers->is_default[response.resp]) label = handlers->conditions[ERROR];
  if (label) return label == IGNORED ? 0 : label;
  abend(abend_code_of(response.resp), false);
  return take_abend(true);
}

/* Its operands are the command, its site with the faults that it can have, the item for the label, and those of the options. */
int LOCKSTEP_CICS(void) {
  cob_field **operands = call_operands(), *jump = operands[2];
  Command command;
  read_command(&command, operands[0], operands + 3);
  if (!level) stop_at("cics-control", "a command in a program that CICS did not start");
  char faults[256], *statuses;
  snprintf(faults, sizeof faults, "%.*s", (int)operands[1]->size, operands[1]->data);
  uint32_t site = strtoul(faults, &statuses, 10);
  Response response = carry_out(&command, fault_of(site, statuses));
  if (response.resp != ABENDS) {
    put_fullword(level->eib + EIBRESP, response.resp);
    put_fullword(level->eib + EIBRESP2, response.resp2);
    set_option(&command, "RESP", response.resp);
    set_option(&command, "RESP2", response.resp2);
  }
  /* Each way in which a command ends is worth a case for the port, though the program may not look at it. */
  add_feature(FEATURE_DECISION, mix(mix(11, site), response.resp));
  cob_set_int(jump, react(&command, response));
  return 0;
}

void cics_intercept(enum Ending ending, int code) {
  if (!level || is_stopping || code == SYSTEM_ABEND(0x806)) return;
  if (ending == END_NORMAL) leave_level(RETURNED);
  if (ending != END_ABEND) return;
  char own[NAME_ROOM];
  snprintf(own, sizeof own, "%04d", code);
  abend(code > 0xfff ? "ASRA" : own, false);
  take_abend(false);
}
