// A rewritten script runs inside a block, which would keep its declarations from every other script.
import type { AnyNode, FunctionDeclaration, Pattern, Program, VariableDeclaration } from 'acorn';

/** A `var` reaches the top level from inside these nodes. */
const HOLDS_STATEMENTS = /^(?!Expression).*Statement$|^SwitchCase$|^CatchClause$/;

/** A `var` cannot replace these, so a script that declares one still gets its stand-in. */
const UNFORGEABLE = /^(?:window|document|location|top)$/;

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesIn(part.type === 'RestElement' ? part : part.value));
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    default:
      return [];
  }
}

function variablesOf({ declarations }: VariableDeclaration): string[] {
  return declarations.flatMap(({ id }) => namesIn(id));
}

function varsIn(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration') return node.kind === 'var' ? variablesOf(node) : [];
  if (!HOLDS_STATEMENTS.test(node.type)) return [];
  const children = Object.values(node).flat() as (Partial<AnyNode> | null)[];
  return children.flatMap((child) => (child?.type ? varsIn(child as AnyNode) : []));
}

function namesDeclaredBy(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case 'VariableDeclaration':
      return variablesOf(node);
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return namesIn(node.id);
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => local.name);
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return namesDeclaredBy(node.declaration);
    default:
      return node ? varsIn(node) : [];
  }
}

/** Returns the names that the script declares at its top level. `isLifted` tells that `liftDeclarations` follows. */
export function declaredNames({ body }: Program, isLifted: boolean): string[] {
  return body.flatMap((node) => {
    const names = namesDeclaredBy(node);
    return isLifted && node.type === 'VariableDeclaration' ? names.filter((name) => !UNFORGEABLE.test(name)) : names;
  });
}

/** A function expression keeps its name, and so its source text, unless it assigns to that name. */
function asExpression({ id, start, end }: FunctionDeclaration, code: string): string {
  const rest = code.slice(id.end, end);
  const isReassigned = new RegExp(`(?<![\\w$.])${id.name.replaceAll('$', '\\$')}\\s*=(?!=)`).test(rest);
  return code.slice(start, isReassigned ? id.start : id.end) + rest;
}

/** Splits a script into bare declarations for the top level, and code for the block that assigns to them. */
export function liftDeclarations({ body }: Program, code: string): { outside: string; inside: string } {
  let outside = '';
  let functions = '';
  let statements = '';
  let copied = 0;
  const replace = ({ start, end }: AnyNode, text: string) => {
    statements += `${code.slice(copied, start)};${text};`;
    copied = end;
  };

  for (const node of body) {
    if (node.type === 'FunctionDeclaration') {
      // A `var` would not replace a property that the window has already, such as `name` or `history`.
      outside += `function ${node.id.name}() {} `;
      functions += `${node.id.name} = ${asExpression(node, code)};`;
      replace(node, '');
    } else if (node.type === 'ClassDeclaration') {
      outside += `let ${node.id.name}; `;
      replace(node, `${node.id.name} = ${code.slice(node.start, node.end)}`);
    } else if (node.type === 'VariableDeclaration') {
      const names = variablesOf(node);
      if (node.kind === 'var' && !names.some((name) => UNFORGEABLE.test(name))) continue;
      if (names.length > 0) outside += `${node.kind === 'var' ? 'var' : 'let'} ${names.join()}; `;
      replace(node, `void (${code.slice(node.declarations[0]?.start, node.declarations.at(-1)?.end)})`);
    }
  }
  // The functions come first, since a script may call them above their declarations.
  return { outside, inside: `${functions && `${functions}\n`}${statements}${code.slice(copied)}` };
}
