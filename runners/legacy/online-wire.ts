// The definitions of an online application, as cobol-host/cics-setup.c reads them.
import {
  AREA_KINDS,
  COUNTERS,
  fieldNamesOf,
  type OnlineModel,
  OWN_FIELDS,
  QUEUE_KINDS,
  REPLIES,
  REQUESTS,
  type ScreenMap,
} from '../../contracts/online.js';
import type { DataFile, Slot } from '../../contracts/program-model.js';
import type { WireWriter } from '../wire.js';

class OnlineWriter {
  private readonly names: string[];

  constructor(
    private readonly wire: WireWriter,
    private readonly online: OnlineModel,
    private readonly files: readonly DataFile[],
  ) {
    this.names = fieldNamesOf(online.maps);
  }

  private text(...texts: string[]): void {
    for (const text of texts) this.wire.bytes(Buffer.from(text, 'latin1'));
  }

  private words(...words: (number | boolean)[]): void {
    for (const word of words) this.wire.word(word);
  }

  private list<T>(items: readonly T[], write: (item: T) => void): void {
    this.wire.word(items.length);
    for (const item of items) write(item);
  }

  private indexOf(dd: string): number {
    return this.files.findIndex((file) => file.dd === dd);
  }

  private place(name: string): void {
    const find = (fields: readonly Slot[] = []): Slot | undefined => fields.find((field) => field.name === name);
    const typed = find(this.files[this.indexOf(REQUESTS)]?.layouts[0]?.fields);
    const shown = find(this.files[this.indexOf(REPLIES)]?.written_layouts[0]?.fields);
    this.text(name);
    this.words(typed?.offset ?? -1, typed?.size ?? 0, shown?.offset ?? -1, shown?.size ?? 0);
  }

  private map({ name, mapset, width, resets_tags, fields }: ScreenMap): void {
    const rows = fields.map(({ position }) => Math.floor(position / width));
    this.text(name, mapset);
    this.words(Math.min(...rows, width), Math.max(...rows, 0), resets_tags);
    this.list(fields, (field) => {
      this.words(this.names.indexOf(field.name ?? ''), field.position, field.length, field.attribute);
      this.words(field.has_cursor, field.is_right, field.is_zero_filled, field.length_at, field.data_at);
      this.text(field.initial);
    });
  }

  write(): void {
    const { online } = this;
    this.words(this.indexOf(REQUESTS), this.indexOf(REPLIES));
    this.text(online.programs[0]?.name ?? '', online.transaction, online.channel);
    this.words(online.has_terminal, online.capitals, online.reads_made_up, online.reads_storage_queues);
    this.list(online.programs, ({ name, takes_eib }) => {
      this.text(name);
      this.words(takes_eib);
    });
    this.list(online.left_out, (name) => this.text(name));
    this.list(Object.entries(online.transactions), (pair) => this.text(...pair));
    this.list(online.files, ({ name, dd, key, is_recoverable }) => {
      this.text(name);
      this.words(this.indexOf(dd), key, is_recoverable);
    });
    this.list(online.queues, ({ kind, name, dd, is_recoverable }) => {
      this.words(QUEUE_KINDS.indexOf(kind));
      this.text(name);
      this.words(this.indexOf(dd), is_recoverable);
    });
    this.words(this.indexOf(COUNTERS));
    this.list(online.areas, ({ kind, name, offset, size, is_given }) => {
      this.words(AREA_KINDS.indexOf(kind));
      this.text(name);
      this.words(offset, size, is_given);
    });
    for (const name of [OWN_FIELDS.outcome, OWN_FIELDS.map, OWN_FIELDS.text, OWN_FIELDS.cursor]) this.place(name);
    this.list(this.names, (name) => this.place(name));
    this.list(online.maps, (map) => this.map(map));
  }
}

export function writeOnline(wire: WireWriter, online: OnlineModel | undefined, files: readonly DataFile[]): void {
  if (online) new OnlineWriter(wire, online, files).write();
  else wire.word(-1);
}
