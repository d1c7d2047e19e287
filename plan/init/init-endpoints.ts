import { annotationOf, type MethodDeclaration, type TypeDeclaration } from '../../java/java-declarations.js';
import type { JavaClass } from './init-java.js';
import type { Proposal } from './proposal.js';

const MAPPINGS = ['GetMapping', 'PostMapping', 'PutMapping', 'PatchMapping', 'DeleteMapping', 'RequestMapping'];

/** A method of a controller, with the request that it answers. */
export interface Endpoint {
  readonly holder: JavaClass;
  readonly handler: MethodDeclaration;
  readonly method: string;
  readonly path: string;
}

function pathOf(declared: TypeDeclaration | MethodDeclaration): string {
  const { values } = annotationOf(declared, ...MAPPINGS) ?? {};
  return values?.get('value') ?? values?.get('path') ?? '';
}

export function endpointsOf(holder: JavaClass): Endpoint[] {
  return holder.types
    .filter((type) => annotationOf(type, 'RestController', 'Controller'))
    .flatMap((type) =>
      type.methods.flatMap((handler) => {
        const mapping = annotationOf(handler, ...MAPPINGS);
        if (!mapping) return [];
        const own = mapping.name.replace(/Request|Mapping/g, '').toUpperCase();
        const steps = `${pathOf(type)}/${pathOf(handler)}`.split('/').filter((step) => step !== '');
        return [
          { holder, handler, method: own || (mapping.values.get('method') ?? 'POST'), path: `/${steps.join('/')}` },
        ];
      }),
    );
}

/** `placeholders` gives what stands for each of the request's variables, as far as that is known. */
export function proposeHttp(
  { handler, method, path }: Endpoint,
  placeholders: (names: readonly string[]) => ReadonlyMap<string, string>,
  isSubprogram: boolean,
): Proposal {
  const inPath = [...path.matchAll(/\{(\w+)[^{}]*\}/g)].map(([, name = '']) => name);
  const inQuery = handler.parameters.flatMap((parameter) => {
    const { values } = annotationOf(parameter, 'RequestParam') ?? {};
    return values ? [values.get('value') ?? values.get('name') ?? parameter.name] : [];
  });
  const known = placeholders([...inPath, ...inQuery]);
  const filled = (name: string): string => `{${known.get(name) ?? name}}`;
  const hasBody = handler.parameters.some((parameter) => annotationOf(parameter, 'RequestBody'));
  const value = {
    method: method === 'POST' ? undefined : method,
    path: path.replace(/\{(\w+)[^{}]*\}/g, (_, name: string) => filled(name)),
    query: inQuery.length > 0 ? Object.fromEntries(inQuery.map((name) => [name, filled(name)])) : undefined,
    naming: hasBody && isSubprogram ? 'camel' : undefined,
  };
  const unknown = [...inPath, ...inQuery].filter((name) => !known.has(name));
  const doubts = [
    unknown.length > 0 && `say what stands for ${unknown.join(', ')}`,
    hasBody && !isSubprogram && 'add the body that it takes',
    /\$\{/.test(path) && 'its path has a property in it',
  ];
  return { key: ['http'], value, doubt: doubts.find((doubt) => doubt !== false) };
}
