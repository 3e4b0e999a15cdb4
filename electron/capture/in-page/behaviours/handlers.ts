// Controls of unknown purpose may be links in disguise. They are pressed while the network is shut.
import { nextTask, passTimer } from '../clock.ts';
import { buttons, canPress, labelOf, press, pressed } from '../controls.ts';
import { findAll } from '../dom.ts';
import { navigations } from '../navigations.ts';

const BUDGET = 300;
/** After this many alike have led nowhere, as a manual's copy buttons do, the rest are let be. */
const TRIES_PER_KIND = 2;

function kindOf(control: Element, label: string): string {
  const names = control.getAttributeNames().filter((name) => /^(?:class|id|href|onclick|data-.*)$/.test(name));
  return [control.localName, label, ...names.map((name) => control.getAttribute(name))].join(' ').slice(0, 300);
}

export async function probeHandlers(barren: Set<string>): Promise<[string, boolean][]> {
  const kinds = new Map<string, { tries: number; ledSomewhere: boolean }>();
  let count = 0;
  for (const control of new Set([...buttons(), ...findAll('[role=link], [data-href], [data-url]')])) {
    if (pressed.has(control) || control.matches('a[href]:not([href^="#"], [href^="javascript:" i])')) continue;
    const label = labelOf(control);
    const kind = kindOf(control, label);
    const known = kinds.get(kind) ?? { tries: 0, ledSomewhere: false };
    // With no words, nothing tells a link from a command.
    if (barren.has(kind) || !/[\p{L}\p{N}]/u.test(label)) continue;
    if ((known.tries >= TRIES_PER_KIND && !known.ledSomewhere) || !canPress(control)) continue;
    if (count++ === BUDGET) break;
    const before = navigations.attempts;
    press(control);
    await nextTask();
    // Some leave only after their animation.
    if (navigations.attempts === before) await passTimer();
    kinds.set(kind, { tries: known.tries + 1, ledSomewhere: known.ledSomewhere || navigations.attempts > before });
  }
  return Array.from(kinds, ([kind, { ledSomewhere }]) => [kind, ledSomewhere]);
}
