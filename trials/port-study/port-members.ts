import { topLevelOf } from '../../java/java-coverage.js';
import { type JavaMember, simpleName } from '../../java/java-outline.js';
import { groupBy } from '../../system/group-by.js';

const FEW_FIELDS = 8;

/** The members of a port, with the look-ups that the study makes for each of them. */
export class PortMembers {
  readonly methods: readonly JavaMember[];
  private readonly fieldsByName: ReadonlyMap<string, JavaMember[]>;
  private readonly fieldsByPlace: ReadonlyMap<string, JavaMember[]>;
  private readonly typesByName: ReadonlyMap<string, string[]>;
  private readonly codeByType: ReadonlyMap<string, JavaMember[]>;

  constructor(readonly all: readonly JavaMember[]) {
    this.methods = all.filter(({ kind }) => kind === 'method');
    const fields = all.filter(({ kind }) => kind === 'field');
    this.fieldsByName = groupBy(fields, ({ name }) => [simpleName(name)]);
    this.codeByType = groupBy(
      all.filter(({ kind }) => kind !== 'heading'),
      ({ type }) => [type],
    );
    this.fieldsByPlace = groupBy(fields, ({ type, name }) => [`${type} ${simpleName(name)}`]);
    this.typesByName = groupBy([...this.codeByType.keys()], (type) => [simpleName(type)]);
  }

  /** The method or field that holds a line. Of several, the last is the innermost. */
  at(className: string, line: number, kind?: JavaMember['kind']): JavaMember | undefined {
    const holds = (member: JavaMember): boolean => member.line <= line && line <= member.end_line;
    return this.codeByType
      .get(topLevelOf(className))
      ?.findLast((member) => holds(member) && (!kind || member.kind === kind));
  }

  /** Names are not resolved. Where many types have a field of one name, a member means its own type's, or one that it names. */
  private fieldsNamed(name: string, { type, names }: JavaMember): JavaMember[] {
    const fields = this.fieldsByName.get(name) ?? [];
    if (fields.length <= FEW_FIELDS) return fields;
    const types = [type, ...names.flatMap((one) => this.typesByName.get(one) ?? [])];
    return types.flatMap((one) => this.fieldsByPlace.get(`${one} ${name}`) ?? []);
  }

  /** A member's literals, with those of the fields that it names. */
  literalsOf(member: JavaMember): JavaMember['literals'] {
    const fields = member.names.flatMap((name) => this.fieldsNamed(name, member));
    return [member, ...fields].flatMap(({ literals }) => literals);
  }
}
