// Rewrites a page's script so that it sees the replay's `window`, `location` and so on, and is otherwise as it was.
import { type ModuleDeclaration, type Program, parse, type Statement } from 'acorn';
import { declaredNames, liftDeclarations } from './declarations.ts';
import { Masks, unmasked } from './masks.ts';

/** wombat gives pages a stand-in for each of these. */
const REPLACED_GLOBALS = ['window', 'globalThis', 'self', 'document', 'location', 'top', 'parent', 'frames', 'opener'];
/** This global function swaps the real globals for their stand-ins. */
export const STAND_INS = '__WB_standIns';
/** wombat knows a rewritten script by this name. */
const WRAPPED = '_____WB$wombat$assign$function_____';
const MENTIONS_GLOBAL = new RegExp(`(?<![\\w$])(?:${REPLACED_GLOBALS.join('|')}|eval)(?![\\w$])`);

export interface ScriptOptions {
  /** A handler is the value of an attribute, and its declarations are its own. */
  kind: 'classic' | 'handler' | 'module';
  /** Applies wabac's rules, which rewrite single expressions. */
  applyRules(code: string, isStrict: boolean): string;
  /** Some sites have rules of their own, which do look into strings. */
  hasSiteRules?: boolean;
  /** A module imports the stand-ins with this statement. */
  importOf?(names: string[]): string;
}

/** Returns undefined for a script with a syntax error. `code` is the source with its masks. */
function read(source: string, { kind, hasSiteRules }: ScriptOptions): { program: Program; code: string } | undefined {
  const masks = new Masks(source, { masksLiterals: !hasSiteRules });
  try {
    const program = parse(source, {
      ecmaVersion: 'latest',
      sourceType: kind === 'module' ? 'module' : 'script',
      allowReturnOutsideFunction: kind === 'handler',
      onToken: (token) => masks.take(token),
    });
    return { program, code: masks.applied() };
  } catch {
    return undefined;
  }
}

function isUseStrict(statement: Statement | ModuleDeclaration): boolean {
  return statement.type === 'ExpressionStatement' && statement.directive === 'use strict';
}

/** Puts the code in a block that has the stand-ins. Where wombat is absent, as in a worker, it gets the real ones. */
function wrapped(code: string, names: string[]): string {
  const real = '(globalThis.__WB_pmw ||= function () { return this; }, globalThis)';
  const standIns = `globalThis.${STAND_INS} ? globalThis.${STAND_INS}({${names.join()}}) : ${real}`;
  // The rule for `location = …` reads `arguments`, which the top level lacks.
  const locals = code.includes('__WB_check_loc(location, arguments)') ? ', arguments' : '';
  return `{const ${WRAPPED} = ${standIns}; {let {${names.join()}} = ${WRAPPED}${locals};\n${code}\n}}`;
}

export function rewriteScript(source: string, options: ScriptOptions): string {
  const { kind } = options;
  const { program, code = source } = read(source.replace(/^#!/, '//'), options) ?? {};
  const isStrict = kind === 'module' || (program?.body.some(isUseStrict) ?? false);
  const withRules = (text: string) => unmasked(options.applyRules(text, isStrict));
  const declared = program ? declaredNames(program, kind === 'classic') : [];
  const names = REPLACED_GLOBALS.filter((name) => !declared.includes(name));
  if (kind === 'module') return (options.importOf?.(names) ?? '') + withRules(code);
  if (!MENTIONS_GLOBAL.test(source)) return withRules(code);

  const { outside = '', inside = code } = program && kind === 'classic' ? liftDeclarations(program, code) : {};
  const directive = isStrict ? '"use strict"; ' : '';
  return directive + outside + wrapped(withRules(inside), names);
}
