/*
 * The control blocks of a batch job, as far as programs follow them from the PSA at address 0. Every byte that is not set
 * here is made up. They cannot be changed, and nothing can be read behind them.
 */
#include "system.h"

#include <sys/mman.h>

#define GUARDED_SIZE (1 << 20)
#define NAME_SIZE 8
#define DSNAME_SIZE 44

/* Where each block lies. */
enum {
  PSA = 0,
  CVT = 0x1200,
  TASK_WORDS = 0x1800,
  TCB = 0x1900,
  TCB_EXTENSION = 0x1b00,
  JSCB = 0x1c00,
  SSIB = 0x1e00,
  JCT = 0x1f00,
  SCT = 0x2100,
  ASCB = 0x2300,
  ASXB = 0x2500,
  ASSB = 0x2800,
  JSAB = 0x2a00,
  ACEE = 0x2b00,
  USER_NAME = 0x2c00,
  SMCA = 0x2d00,
  ECVT = 0x2f00,
  JFCB = 0x3300,
  UCB = 0x3400,
  TIOT = 0x3500,
};
/* A block of the scheduler's work area has a prefix, which the three bytes that lead to it point at. */
enum { SWA_PREFIX = 16 };
enum { TIOT_HEADER_SIZE = 24, TIOT_ENTRY_SIZE = 20 };

static const struct {
  uint32_t at, target;
} POINTERS[] = {
    {PSA + 0x10, CVT},                  /* FLCCVT */
    {PSA + 0x4c, CVT},                  /* FLCCVT2 */
    {PSA + 0x218, TCB},                 /* PSATNEW */
    {PSA + 0x21c, TCB},                 /* PSATOLD */
    {PSA + 0x220, ASCB},                /* PSAANEW */
    {PSA + 0x224, ASCB},                /* PSAAOLD */
    {CVT, TASK_WORDS},                  /* CVTTCBP */
    {CVT + 0x8c, ECVT},                 /* CVTECVT */
    {CVT + 0xc4, SMCA},                 /* CVTSMCA */
    {TASK_WORDS, TCB},                  /* The next task and the current one, then their address spaces. */
    {TASK_WORDS + 4, TCB},
    {TASK_WORDS + 8, ASCB},
    {TASK_WORDS + 12, ASCB},
    {TCB + 0x0c, TIOT},                 /* TCBTIO */
    {TCB + 0x7c, TCB},                  /* TCBJSTCB */
    {TCB + 0xb4, JSCB},                 /* TCBJSCB */
    {TCB + 0xd0, TCB_EXTENSION},        /* TCBEXT2 */
    {TCB + 0x154, 0},                   /* TCBSENV: the task has no user of its own. */
    {TCB_EXTENSION + 0x14, 0},          /* TCBCAUF: it is not CICS. */
    {JSCB + 0x104, JCT - SWA_PREFIX},   /* JSCBJCT */
    {JSCB + 0x108, 0},                  /* JSCBPSCB: it is not TSO. */
    {JSCB + 0x13c, SSIB},               /* JSCBSSIB */
    {JSCB + 0x148, SCT - SWA_PREFIX},   /* JSCSCT */
    {JSCB + 0x15c, JSCB},               /* JSCBACT */
    {ASCB + 0x3c, 0},                   /* ASCBTSB: it has no terminal. */
    {ASCB + 0x6c, ASXB},                /* ASCBASXB */
    {ASCB + 0xac, TIOT},                /* ASCBJBNI */
    {ASCB + 0x150, ASSB},               /* ASCBASSB */
    {ASXB + 0xc8, ACEE},                /* ASXBSENV */
    {ASSB + 0xa8, JSAB},                /* ASSBJSAB */
    {ACEE + 0x64, USER_NAME},           /* ACEEUNAM */
};

static const struct {
  uint32_t at, size;
} NAMES[] = {
    {TIOT, NAME_SIZE},          /* TIOCNJOB */
    {TIOT + 8, NAME_SIZE},      /* TIOCSTPN */
    {TIOT + 16, NAME_SIZE},     /* TIOCJSTN */
    {JCT + 8, NAME_SIZE},       /* JCTJNAME */
    {SSIB + 12, NAME_SIZE},     /* SSIBJBID */
    {JSAB + 20, NAME_SIZE},     /* JSABJBID */
    {JSAB + 28, NAME_SIZE},     /* JSABJBNM */
    {JSAB + 44, NAME_SIZE},     /* JSABUSID */
    {ASXB + 0xc0, NAME_SIZE},   /* ASXBUSER */
    {ACEE + 21, NAME_SIZE},     /* ACEEUSRI */
    {ACEE + 30, NAME_SIZE},     /* ACEEGRPN */
    {USER_NAME + 1, 20},
    {CVT + 0x154, NAME_SIZE},   /* CVTSNAME */
    {SMCA + 16, 4},             /* SMCASID */
    {JFCB, DSNAME_SIZE},        /* JFCBDSNM */
};

unsigned char *blocks;
static const char *main_program;
static bool is_current;
static uint32_t given_records;

void control_blocks_begin(const char *program) {
  main_program = program;
  is_current = false;
  given_records = 0;
  for (uint32_t i = 0; i < setup.dataset_count; i++) given_records += setup.datasets[i].count;
}

static void put_text_at(uint32_t at, const char *text) { memcpy(blocks + at, text, strlen(text)); }

static void put_name(unsigned char *to, const char *name) {
  memset(to, ' ', NAME_SIZE);
  memcpy(to, name, strnlen(name, NAME_SIZE));
}

/* With no name, it is a DD statement that the program has no file for. */
static unsigned char *put_entry(unsigned char *entry, const char *name, bool has_device) {
  put_fullword(entry, TIOT_ENTRY_SIZE << 24);
  if (name) put_name(entry + 4, name);
  else make_up_name(entry + 4, NAME_SIZE);
  put_fullword(entry + 12, (JFCB - SWA_PREFIX) << 8);
  put_fullword(entry + 16, has_device ? UCB : 0);
  return entry + TIOT_ENTRY_SIZE;
}

static void put_entries(void) {
  unsigned char *entry = put_entry(blocks + TIOT + TIOT_HEADER_SIZE, "SYSOUT", false);
  const unsigned char *last = blocks + BLOCKS_SIZE - 4 * TIOT_ENTRY_SIZE;
  for (const Dataset *set = setup.datasets; set < setup.datasets + setup.dataset_count && entry < last; set++) {
    bool has_dd = set->organization != ORG_PARM && set->organization != ORG_TABLE && strcmp(set->name, "SYSOUT");
    if (has_dd && !set->absent) entry = put_entry(entry, set->name, true);
  }
  /* A step has further DD statements. How many changes with the fill, and whether they have a device with the case. */
  entry = put_entry(entry, NULL, given_records % 2);
  if (run.fill >= 0) entry = put_entry(entry, NULL, false);
  put_fullword(entry, 0);
}

static void fill_blocks(void) {
  memset(blocks, made_up_byte(), BLOCKS_SIZE);
  for (size_t i = 0; i < sizeof POINTERS / sizeof *POINTERS; i++) put_fullword(blocks + POINTERS[i].at, POINTERS[i].target);
  for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) make_up_name(blocks + NAMES[i].at, NAMES[i].size);
  put_text_at(TCB + 0x100, "TCB ");
  put_text_at(ASCB, "ASCB");
  put_text_at(ASXB, "ASXB");
  put_text_at(ACEE, "ACEE");
  put_text_at(SSIB, "SSIB");
  put_text_at(SSIB + 12, "JOB");
  put_text_at(JSAB + 20, "JOB");
  blocks[ACEE + 20] = blocks[ACEE + 29] = NAME_SIZE;
  blocks[USER_NAME] = 21;
  put_name(blocks + JSCB + 0x168, main_program);
  put_entries();
}

unsigned char *control_blocks(void) {
  if (is_current) return blocks;
  if (!blocks) blocks = mmap(NULL, GUARDED_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (blocks == MAP_FAILED) abort();
  mprotect(blocks, BLOCKS_SIZE, PROT_READ | PROT_WRITE);
  fill_blocks();
  mprotect(blocks, BLOCKS_SIZE, PROT_READ);
  is_current = true;
  return blocks;
}
