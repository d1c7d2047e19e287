/** Words that say what a name is, and not what it is of. */
const EMPTY = new Set('ws wk lk fd filler para exit rtn sect get set is of to the a an for and this new'.split(' '));

/** What COBOL's thirty characters have made of common words. */
const SHORT = `acct:account acc:account amt:amount avg:average bal:balance calc:calculate compute:calculate cat:category
  catg:category cd:code chk:check cnt:count ctr:count counter:count curr:current cust:customer cyc:cycle desc:description
  dt:date err:error grp:group hdr:header id:id idx:index init:initialize initialise:initialize len:length ln:line
  mast:master mst:master max:maximum min:minimum msg:message no:number num:number nbr:number pct:percent prev:previous
  prod:product qty:quantity rec:record ref:reference rej:reject req:request rpt:report seq:sequence stat:status
  tot:total tran:transaction trans:transaction txn:transaction trx:transaction tx:transaction trn:transaction
  trl:trailer upd:update valid:validate wdl:withdraw withdrawal:withdraw xref:reference ytd:year mainline:main`;
export const LONG_WORDS: ReadonlyMap<string, string> = new Map(
  SHORT.split(/\s+/).map((pair) => pair.split(':') as [string, string]),
);

/** The same for the short and the long forms of a word in lower case. */
export function stem(word: string): string {
  const single = word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<!s|u)s$/, '') : word;
  const whole = LONG_WORDS.get(word) ?? LONG_WORDS.get(single) ?? single;
  return whole.replace(/(?<=.{4})(ation|ing|ion|al|ed|e)$/, '').replace(/(?<=.{4})at$/, '');
}

/** The stems of the words in a COBOL or a Java name, so that `WS-ACCT-BAL` and `accountBalance` come out alike. */
export function wordsOf(name: string): string[] {
  const words = name.replace(/\(.*/, '').match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|[\p{Lo}\p{Lm}]+/gu) ?? [];
  const stems = words.map((word) => word.toLowerCase()).filter((word) => !EMPTY.has(word) && !/^[a-z]$/.test(word));
  return [...new Set(stems.map(stem))];
}
