import type { Difference, Finding, Opinion } from '../../contracts/evidence.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import type { Severity } from '../../contracts/results.js';

const SCALE = ['low', 'medium', 'high', 'critical'] as const;
const [LOW, MEDIUM, HIGH] = [0, 1, 2];
/** A defect in this share of the cases would show on the first night. */
const FREQUENT = 0.25;
/** A number with decimals, or with its thousands marked. */
const AMOUNT = /^[-+\p{Sc}\\\s*]*(?:[\d,]*\.\d+|[\d.]*,\d+|\d{1,3}(?:,\d{3})+)[-+A-Z ]*$/u;

function byWhatDiffers({ kind, output, expected, actual }: Difference): [number, Reason] {
  if (output === 'return-code') return [HIGH, reason('severity-ending')];
  if (/^(missing|extra)-(record|file)$|^(record-|framing|stale-|lost-content)/.test(kind))
    return [HIGH, reason('severity-records')];
  if (output === 'stdout') return [LOW, reason('severity-display')];
  if (['spacing', 'editing', 'padding', 'letter-case', 'sign-code'].includes(kind))
    return [LOW, reason('severity-layout')];
  if (kind === 'rounding' || kind === 'lost-precision') return [MEDIUM, reason('severity-last-places')];
  // The port may have left an amount blank, or spelt it in a way of its own.
  const areAmounts = [expected, actual].some((value) => AMOUNT.test(value));
  return areAmounts ? [HIGH, reason('severity-amount')] : [MEDIUM, reason('severity-field')];
}

/** Rates a finding from what differs, by how much and how often. Only `representation` is ever trivial. */
export function judgeSeverity(
  first: Difference,
  { cases, of }: Finding['frequency'],
  weight: number,
): { severity: Severity; opinion: Opinion } {
  const rated = (severity: Severity, ...reasons: Reason[]) => ({
    severity,
    opinion: { judge: 'severity' as const, ruling: severity, reasons },
  });
  if (first.class === 'representation') return rated('trivial', reason('severity-sign-only'));
  if (first.class === 'legacy-defect') return rated('medium', reason('severity-cobol-fails'));
  if (first.class !== 'port-defect') return rated('low', reason('severity-no-defect', { class: first.class }));
  const [level, what] = byWhatDiffers(first);
  const isFrequent = cases >= FREQUENT * of;
  return rated(
    SCALE[Math.max(LOW, Math.min(SCALE.length - 1, level + Number(isFrequent) + weight))] ?? 'low',
    what,
    reason(isFrequent ? 'severity-frequent' : 'severity-seen-in', { cases, of }),
    ...(weight === 0 ? [] : [reason(weight > 0 ? 'severity-raised-by-design' : 'severity-lowered-by-design')]),
  );
}
