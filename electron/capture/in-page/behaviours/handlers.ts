// Controls of unknown purpose may be links in disguise. They are pressed while the network is shut.
import { nextTask } from '../clock.ts';
import { buttons, canPress, labelOf, press, pressed } from '../controls.ts';
import { findAll } from '../dom.ts';
import { navigations } from '../navigations.ts';

const BUDGET = 300;
/** After this many alike have led nowhere, as a manual's copy buttons do, the rest are let be. */
const TRIES_PER_KIND = 2;

export async function probeHandlers(): Promise<boolean> {
  const misses = new Map<string, number>();
  let count = 0;
  for (const control of new Set([...buttons(), ...findAll('[role=link], [data-href], [data-url]')])) {
    const label = labelOf(control);
    const kind = `${control.localName} ${control.getAttribute('class')} ${label}`;
    const isRealLink = control.matches('a[href]:not([href^="#"], [href^="javascript:" i])');
    // With no words, nothing tells a link from a command.
    if (isRealLink || pressed.has(control) || !/[\p{L}\p{N}]/u.test(label)) continue;
    if ((misses.get(kind) ?? 0) >= TRIES_PER_KIND || !canPress(control)) continue;
    if (count++ === BUDGET) break;
    const before = navigations.attempts;
    press(control);
    await nextTask();
    if (navigations.attempts === before) misses.set(kind, (misses.get(kind) ?? 0) + 1);
  }
  return count > 0;
}
