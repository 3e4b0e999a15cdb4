// Rewrites the scripts that a page makes for itself, in the same way as those that it loads.
import { JSRewriter, type ScriptContext } from 'wabac/rewrite/jsrewriter';
import { scriptKindOf } from '../rewriting/markup.ts';
import { EVAL_SOURCE } from '../rewriting/masks.ts';
import { STAND_INS } from '../rewriting/script.ts';
import { patchWombat, type Wombat } from './wombat.ts';

/** Every rewritten module imports this file. */
const MODULE_MARK = '__wb_module_decl.js';

export function rewriteCode({ $wbwindow, wb_info }: Wombat, source: string, context: ScriptContext = {}): string {
  const prefix = `${wb_info.prefix}${wb_info.wombat_ts}mp_/`;
  return new JSRewriter().rewrite(source, { isModule: false, baseUrl: $wbwindow.document.baseURI, prefix, ...context });
}

/** A script may have declared a `parent` or a `self` of its own, which the next one must find. */
function defineStandIns({ $wbwindow: page }: Wombat): void {
  const isBuiltIn = (name: string, value: unknown) =>
    value === Reflect.get(page, name) &&
    (/^(?:document|location)$/.test(name) || (value as Window | null)?.window === value);
  const standIns = (globals: Record<string, unknown>) => {
    for (const name of Object.keys(globals)) {
      if (isBuiltIn(name, globals[name])) globals[name] = page._wb_wombat?.local_init(name) ?? globals[name];
    }
    return globals;
  };
  Object.defineProperty(page, STAND_INS, { value: standIns, configurable: true });
}

export function mendScripts(): void {
  patchWombat('wombatInit', (wombat, _, original) => {
    defineStandIns(wombat);
    const evalSource = (source: unknown) => wombat.rewriteEvalArg((rewritten) => rewritten, source);
    Object.defineProperty(wombat.$wbwindow, EVAL_SOURCE, { value: evalSource, configurable: true });
    return original();
  });
  patchWombat('wrapScriptTextJsProxy', (wombat, [source]) => rewriteCode(wombat, String(source)));
  patchWombat('skipWrapScriptBasedOnType', (_, [type]) => scriptKindOf(type) !== 'classic');
  patchWombat('rewriteScript', (wombat, [script], original) => {
    const isInlineModule = scriptKindOf(script.type) === 'module' && !script.hasAttribute('src');
    if (!isInlineModule || script.text.includes(MODULE_MARK)) return original(script);
    script.text = rewriteCode(wombat, script.text, { isModule: true });
    return true;
  });
}
