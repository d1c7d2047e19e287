// The commands that runners/legacy/cobol-host/cics-*.c carries out. Any other command or option is not modelled.
import { conditionNumber } from './conditions.js';

export interface Condition {
  readonly resp: number;
  readonly resp2: number;
}

export interface CommandRule {
  readonly name: string;
  readonly options: ReadonlySet<string>;
  /** The options whose operands it may change. */
  readonly sets: ReadonlySet<string>;
  /** The conditions that a valid case can give a program which uses the command as it is meant. */
  readonly usual: readonly number[];
  /** What the fault lane injects. With NORMAL, `resp2` chooses one of the command's rarer normal ends. */
  readonly faults: readonly Condition[];
}

const FILE_FAULTS = 'IOERR NOTFND NOTOPEN SYSIDERR INVREQ DISABLED NOTAUTH FILENOTFOUND ILLOGIC';
const WRITE_FAULTS = `${FILE_FAULTS} DUPREC DUPKEY NOSPACE LENGERR`;
const KEYED = 'FILE SYSID RIDFLD KEYLENGTH GENERIC';
const READING = 'INTO> LENGTH> UPDATE TOKEN> NOSUSPEND UNCOMMITTED CONSISTENT REPEATABLE';
const BROWSING = `FILE SYSID RIDFLD> KEYLENGTH REQID ${READING}`;
const WRITING = 'ERASE ERASEAUP FREEKB ALARM FRSET CURSOR WAIT LAST TERMINAL DEFAULT';
const PASSING = 'COMMAREA LENGTH CHANNEL';
const WAITING = 'INTERVAL TIME FOR UNTIL AFTER AT HOURS MINUTES SECONDS MILLISECS REQID';
const DATES = 'YYDDD> YYMMDD> YYDDMM> DDMMYY> MMDDYY> YYYYDDD> YYYYMMDD> YYYYDDMM> DDMMYYYY> MMDDYYYY>';
const PARTS = 'TIME> DAYCOUNT> DAYOFWEEK> DAYOFMONTH> MONTHOFYEAR> YEAR> MILLISECONDS>';
const SYSTEM_NAMES = 'APPLID> SYSID> USERID> OPID> NETNAME> FACILITY>';
const FETCHING = 'CHANNEL> COMPSTATUS> ABCODE> NOSUSPEND TIMEOUT';
const FETCH_FAULTS = 'NOTFINISHED.52 INVREQ.1 INVREQ.52 NOTFND.1 NORMAL.1 NORMAL.2 NORMAL.3';

/** For each command: its options, with `>` after those that it sets; its usual conditions; and its faults. */
const TABLE: Readonly<Record<string, readonly [string, string?, string?]>> = {
  READ: [`${KEYED} GTEQ EQUAL ${READING}`, 'NOTFND', `${FILE_FAULTS} LENGERR DUPKEY ENDFILE NORMAL.1`],
  READNEXT: [BROWSING, 'ENDFILE', `${FILE_FAULTS} LENGERR DUPKEY DUPREC ENDFILE`],
  READPREV: [BROWSING, 'ENDFILE NOTFND', `${FILE_FAULTS} LENGERR DUPKEY DUPREC ENDFILE`],
  WRITE: ['FILE SYSID RIDFLD KEYLENGTH FROM LENGTH MASSINSERT NOSUSPEND', 'DUPREC', WRITE_FAULTS],
  REWRITE: ['FILE SYSID FROM LENGTH TOKEN NOSUSPEND', '', WRITE_FAULTS],
  DELETE: [`${KEYED} TOKEN NUMREC> NOSUSPEND`, 'NOTFND', FILE_FAULTS],
  UNLOCK: ['FILE SYSID TOKEN', '', FILE_FAULTS],
  STARTBR: [`${KEYED} GTEQ EQUAL REQID`, 'NOTFND', `${FILE_FAULTS} ENDFILE`],
  RESETBR: [`${KEYED} GTEQ EQUAL REQID`, 'NOTFND', FILE_FAULTS],
  ENDBR: ['FILE SYSID REQID', '', 'INVREQ SYSIDERR'],

  'SEND MAP': [`MAP MAPSET FROM LENGTH DATAONLY MAPONLY ${WRITING}`, '', 'INVREQ'],
  'SEND TEXT': [`TEXT FROM LENGTH ${WRITING}`, '', 'INVREQ'],
  'SEND CONTROL': [`CONTROL ${WRITING}`, '', 'INVREQ'],
  SEND: ['FROM LENGTH ERASE WAIT LAST INVITE DEFAULT', '', 'TERMERR'],
  'RECEIVE MAP': ['MAP MAPSET INTO> TERMINAL ASIS', 'MAPFAIL', 'INVREQ MAPFAIL'],
  RECEIVE: ['INTO> LENGTH> MAXLENGTH ASIS', 'LENGERR', 'TERMERR'],
  'BIF DEEDIT': ['DEEDIT FIELD> LENGTH'],
  'INQUIRE TERMINAL': ['TERMINAL UCTRANST>', '', 'TERMIDERR NORMAL.1 NORMAL.2'],
  'SET TERMINAL': ['TERMINAL UCTRANST UCTRAN NOUCTRAN TRANIDONLY', '', 'TERMIDERR'],

  LINK: ['PROGRAM COMMAREA> LENGTH DATALENGTH CHANNEL SYNCONRETURN', '', 'PGMIDERR NOTAUTH'],
  XCTL: [`PROGRAM ${PASSING}`, '', 'PGMIDERR NOTAUTH'],
  RETURN: [`TRANSID IMMEDIATE ${PASSING}`, '', 'INVREQ'],
  ABEND: ['ABCODE CANCEL NODUMP'],
  SYNCPOINT: ['ROLLBACK', '', 'ROLLEDBACK'],
  'HANDLE ABEND': ['ABEND LABEL PROGRAM CANCEL RESET'],
  'HANDLE CONDITION': ['CONDITION'],
  'IGNORE CONDITION': ['CONDITION'],
  'HANDLE AID': ['AID'],
  'PUSH HANDLE': ['HANDLE'],
  'POP HANDLE': ['HANDLE'],
  'RUN TRANSID': ['TRANSID CHANNEL CHILD>', '', 'TRANSIDERR'],
  'FETCH ANY': [`ANY> ${FETCHING}`, 'NOTFND INVREQ', FETCH_FAULTS],
  'FETCH CHILD': [`CHILD ${FETCHING}`, '', FETCH_FAULTS],
  START: [`TRANSID FROM LENGTH TERMID PROTECT NOCHECK ${WAITING}`, '', 'TRANSIDERR IOERR'],
  RETRIEVE: ['INTO> LENGTH>', 'ENDDATA', 'IOERR ENDDATA LENGERR'],

  'WRITEQ TD': ['TD QUEUE FROM LENGTH SYSID', '', 'IOERR QIDERR NOSPACE NOTOPEN DISABLED'],
  'READQ TD': ['TD QUEUE INTO> LENGTH> SYSID NOSUSPEND', 'QZERO', 'IOERR QIDERR LENGERR'],
  'DELETEQ TD': ['TD QUEUE SYSID', '', 'QIDERR'],
  'WRITEQ TS': [
    'TS QUEUE QNAME FROM LENGTH ITEM> NUMITEMS> REWRITE MAIN AUXILIARY SYSID NOSUSPEND',
    '',
    'IOERR NOSPACE QIDERR ITEMERR',
  ],
  'READQ TS': ['TS QUEUE QNAME INTO> LENGTH> ITEM NEXT NUMITEMS> SYSID', 'QIDERR ITEMERR', 'IOERR LENGERR'],
  'DELETEQ TS': ['TS QUEUE QNAME SYSID', 'QIDERR', 'INVREQ'],
  'PUT CONTAINER': ['CONTAINER CHANNEL FROM LENGTH APPEND BIT CHAR', '', 'CONTAINERERR CHANNELERR'],
  'GET CONTAINER': ['CONTAINER CHANNEL INTO> LENGTH> NODATA', '', 'CONTAINERERR CHANNELERR LENGERR'],
  'DELETE CONTAINER': ['CONTAINER CHANNEL', 'CONTAINERERR', 'CHANNELERR'],

  ASKTIME: ['ABSTIME>'],
  FORMATTIME: [`ABSTIME DATESEP TIMESEP ${DATES} ${PARTS}`, '', 'INVREQ.1'],
  DELAY: [WAITING, '', 'INVREQ'],
  SUSPEND: [''],
  ENQ: ['RESOURCE LENGTH NOSUSPEND MAXLIFETIME UOW TASK', '', 'ENQBUSY'],
  DEQ: ['RESOURCE LENGTH MAXLIFETIME UOW TASK', '', 'LENGERR'],
  ASSIGN: [`ABCODE> PROGRAM> INVOKINGPROG> CHANNEL> STARTCODE> SCRNHT> SCRNWD> ${SYSTEM_NAMES}`, '', 'INVREQ'],
  'GET COUNTER': ['COUNTER POOL VALUE> INCREMENT', 'INVREQ SUPPRESSED', 'INVREQ'],
  'QUERY COUNTER': ['COUNTER POOL VALUE>', 'INVREQ', 'INVREQ'],
  'WRITE OPERATOR': ['OPERATOR TEXT LENGTH', '', 'INVREQ'],
  'INQUIRE PROGRAM': ['PROGRAM STATUS>', '', 'PGMIDERR'],
  'INQUIRE TRANSACTION': ['TRANSACTION PROGRAM> STATUS>', '', 'TRANSIDERR'],
  'INQUIRE FILE': ['FILE OPENSTATUS> ENABLESTATUS>', '', 'FILENOTFOUND'],
  'INQUIRE ASSOCIATION': ['ASSOCIATION ODAPPLID> ODUSERID> ODFACILNAME> ODNETWORKID> ODFACILTYPE>', '', 'TASKIDERR'],
};

function conditionsIn(list = ''): Condition[] {
  return (list.match(/\S+/g) ?? []).map((word) => {
    const [name = '', resp2 = '0'] = word.split('.');
    return { resp: conditionNumber(name) ?? 0, resp2: Number(resp2) };
  });
}

const RULES = new Map(
  Object.entries(TABLE).map(([name, [list, usual, faults]]): [string, CommandRule] => {
    const words = `${list} RESP> RESP2> NOHANDLE`.match(/\S+/g) ?? [];
    const plain = (word: string): string => word.replace('>', '');
    const rule = {
      name,
      options: new Set(words.map(plain)),
      sets: new Set(words.filter((word) => word.endsWith('>')).map(plain)),
      usual: conditionsIn(usual).map(({ resp }) => resp),
      faults: conditionsIn(faults),
    };
    return [name, rule];
  }),
);

export const MODELLED_COMMANDS: readonly string[] = [...RULES.keys()];

const OTHER_NAMES: Readonly<Record<string, string>> = {
  DATASET: 'FILE',
  FLENGTH: 'LENGTH',
  MAXFLENGTH: 'MAXLENGTH',
  TEXTLENGTH: 'LENGTH',
};

export function usualName(option: string): string {
  return OTHER_NAMES[option] ?? option;
}

/** A command is known by its first word, and by one of its options where several share that. A queue is TS unless it says TD. */
export function ruleOf(verb: string, options: readonly string[]): CommandRule | undefined {
  const names = [...options.map((option) => `${verb} ${option}`), verb, `${verb} TS`];
  return names.map((name) => RULES.get(name)).find((rule) => rule !== undefined);
}
