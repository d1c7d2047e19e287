import { z } from 'zod';
import { fieldHolderSchema, fieldSchema } from './field.js';

const callFieldSchema = fieldSchema.extend({
  within: z.array(fieldHolderSchema).readonly().optional(),
  /** The request has it. */
  passed: z.boolean(),
  /** A compare rule ignores it, so whatever a reply has for it is not read. */
  ignored: z.boolean(),
  /** It redefines other fields, and counts only where the configuration names it. */
  overlays: z.boolean(),
});
export type CallField = z.infer<typeof callFieldSchema>;

/** The record of one call of a subprogram whose port is a service. */
export const endpointSchema = z.strictObject({
  fields: z.array(callFieldSchema),
  return_code: fieldSchema,
  /** A reply's `returnCode` is one of the items, and says nothing of RETURN-CODE. */
  code_is_item: z.boolean().optional(),
});
export type Endpoint = z.infer<typeof endpointSchema>;

/** Whether an item is named as a return code is. */
export function isNamedAsCode({ name }: { readonly name: string }): boolean {
  return /(^|-)(RET(URN)?-?(CODE|CD)|RTN-?(CODE|CD)|RC)$/.test(name);
}

/** A field of a subprogram's call, with the values that it has at the start of one. */
export const callPresetSchema = z.strictObject({ field: fieldSchema, values: z.array(z.string()) });
export type CallPreset = z.infer<typeof callPresetSchema>;

/** The field that a name stands for, or all those of a group or a table. */
export function fieldsNamed<T extends Pick<CallField, 'name' | 'within'>>(fields: readonly T[], given: string): T[] {
  const name = given.toUpperCase();
  const isNamed = (field: T): boolean => field.name === name || (field.within ?? []).some((one) => one.name === name);
  return fields.filter((field) => field.name !== 'FILLER' && isNamed(field));
}
