// Lists our changes to wabac's source. The build fails if one no longer applies.

/** @type {import('./viewer-build.js').Patch[]} */
export const WABAC_PATCHES = [
  {
    name: 'The pixel ratio is the recorded one, or else 1',
    file: 'collection.ts',
    find: 'extraOpts && Number(extraOpts.pixelRatio) ? extraOpts.pixelRatio : 2;',
    replace: 'Number(response.headers.get(PIXEL_RATIO_FIELD)) || 1;',
    imports: 'import { PIXEL_RATIO_FIELD } from "viewer/paths.ts";',
  },
  {
    name: 'Responses are rewritten by their use, and in their own encoding',
    file: 'collection.ts',
    find: 'new Rewriter(rewriteOpts);\n\n    response = await rewriter.rewrite(response, request);',
    replace: 'new Rewriter(rewriteOpts);\n\n    response = await rewriteResponse(rewriter, response, request);',
    imports: 'import { rewriteResponse } from "viewer/worker/response.ts";',
  },
  {
    name: 'Accented letters in an address from the root are left to the browser',
    file: 'rewrite/index.ts',
    find: 'url = new URL(url, this.baseUrl).href;\n      return this.relPrefix + url;',
    replace: 'return this.relPrefix + resolveUnescaped(url, this.baseUrl);',
    imports: 'import { resolveUnescaped } from "viewer/rewriting/address.ts";',
  },
  {
    name: 'Accented letters in a relative address are left to the browser',
    file: 'rewrite/index.ts',
    find: 'url = new URL(url, this.baseUrl).href;\n      return this.prefix + url;',
    replace:
      'return /^(?!https?:)[a-z][\\w+.-]*:/i.test(url) ? origUrl : this.prefix + resolveUnescaped(url, this.baseUrl);',
  },
  {
    name: 'A scheme may be in capitals',
    file: 'rewrite/index.ts',
    find: '    url = url.trim();\n',
    replace: '    url = url.trim().replace(/^https?:/i, (scheme) => scheme.toLowerCase());\n',
  },
  {
    name: 'A frame’s address always says that it is one',
    file: 'rewrite/html.ts',
    find: '          false,\n          attrRules[name],',
    replace: '          /^i?frame$/.test(tagName),\n          attrRules[name],',
  },
  {
    name: 'A link keeps its target, which page/links.ts finds',
    file: 'rewrite/html.ts',
    find: 'attr.value = REPLAY_TOP_FRAME_NAME;',
    replace: '',
  },
  {
    name: 'An <object> stays, for page/embedded.ts',
    file: 'rewrite/html.ts',
    find: '        // convert object tag to iframe or img\n',
    replace: '        if (type !== "application/x-shockwave-flash") continue;\n',
  },
  {
    name: 'An <embed> stays, for page/embedded.ts',
    file: 'rewrite/html.ts',
    find: '} else if (tagName === "embed" && name === "src") {',
    replace: '} else if (false) {',
  },
  {
    name: 'A script in a page is not followed by document.close()',
    file: 'rewrite/html.ts',
    find: 'rwStream.emitRaw(";document.close();");',
    replace: '',
  },
  {
    name: 'An inserted script is not followed by document.close()',
    file: 'collection.ts',
    find: 'wbinfo.injectDocClose = true;',
    replace: '',
  },
  {
    name: 'A script’s type may be in capitals',
    file: 'rewrite/html.ts',
    find: 'const scriptType = this.getAttr(tag.attrs, "type");',
    replace: 'const scriptType = this.getAttr(tag.attrs, "type")?.trim().toLowerCase();',
  },
  {
    name: 'A script keeps its declarations global and its strings whole',
    file: 'rewrite/jsrewriter.ts',
    find: '    let newText = super.rewrite(text, opts);\n',
    replace: `    if (!opts.isWorker) {
      return rewriteScript(text, {
        kind: opts.isModule ? "module" : opts.inline ? "handler" : "classic",
        applyRules: (code, isStrict) => super.rewrite(code, { ...opts, isStrict: isStrict || opts.isStrict }),
        hasSiteRules: this.extraRules.length > 0,
        importOf: (names) => this.getModuleDecl(names, opts.prefix || ""),
      });
    }
    let newText = super.rewrite(text, opts);
`,
    imports: 'import { rewriteScript } from "viewer/rewriting/script.ts";',
  },
  {
    name: 'A page’s “var self” stays a var',
    file: 'rewrite/jsrewriter.ts',
    find: '[/var\\s+self/, replace("var", "let")],',
    replace: '[/var\\s+self\\b/, (x: string, opts: RWOpts) => (opts.isWorker ? x.replace("var", "let") : x)],',
  },
  {
    name: 'An indirect eval is always global',
    file: 'rewrite/jsrewriter.ts',
    find: '() => " " + evalStr],',
    replace: '() => " globalThis.eval("],',
  },
];
