// Controls of unknown purpose may be links in disguise. They are tried while the network takes nothing but GET.
import { nextTask, advanceTimer } from '../clock.ts';
import { buttons, canPress, labelOf, leadsToRoute, press, pressed } from '../controls.ts';
import { findControls, growth } from '../dom.ts';
import { hoverable, pressable } from '../listeners.ts';
import { navigations } from '../navigations.ts';
import { requests } from '../requests.ts';
import { rememberSite } from '../site-memory.ts';
import { trials } from './trials.ts';

const BUDGET = 300;
/** After this many of a kind have led nowhere, as a manual's copy buttons do, the rest are skipped. */
const TRIES_PER_KIND = 2;

interface Trial {
  control: Element;
  how: string;
  isAllowed(): boolean;
  run(): void;
}

function pressing(control: Element): Trial {
  // With neither words nor a picture, nothing tells a link from a command.
  const isRecognizable = () => /[\p{L}\p{N}]/u.test(labelOf(control)) || control.matches('img, :has(img)');
  const isRealLink = () =>
    leadsToRoute(control) || control.matches('a[href]:not([href^="#"], [href^="javascript:" i])');
  const isAllowed = () => !pressed.has(control) && !isRealLink() && isRecognizable() && canPress(control);
  return { control, how: 'press', isAllowed, run: () => void press(control) };
}

function hovering(control: Element): Trial {
  const run = () => {
    for (const type of ['pointerenter', 'mouseover', 'mouseenter'])
      control.dispatchEvent(new PointerEvent(type, { bubbles: type === 'mouseover' }));
  };
  return { control, how: 'hover', isAllowed: () => control.isConnected, run };
}

function kindOf({ control, how }: Trial): string {
  const names = control.getAttributeNames().filter((name) => /^(?:class|id|href|onclick|data-.*)$/.test(name));
  const marks = names.map((name) => control.getAttribute(name));
  // A bare link to "#" is on every page of some sites, each time under that page's title.
  const isBare = control.matches('a[href="#"]:not([onclick])') && !pressable.has(control);
  return [how, control.localName, isBare ? '' : labelOf(control), ...marks].join(' ').slice(0, 300);
}

/** Returns true if any control was tried. */
export async function probeHandlers(onBudgetSpent: () => void): Promise<boolean> {
  const candidates = [
    ...[...hoverable].slice(0, BUDGET / 3).map(hovering),
    ...[...new Set([...buttons(), ...findControls('[role=link], [data-href], [data-url]')])].map(pressing),
  ];
  const signs = () => navigations.attempts + requests.count + growth.addresses;
  const kinds = new Map<string, { tries: number; ledSomewhere: boolean }>();
  let count = 0;
  for (const trial of candidates) {
    const kind = kindOf(trial);
    const known = kinds.get(kind) ?? { tries: 0, ledSomewhere: false };
    if (trials.isUseless(kind) || (known.tries >= TRIES_PER_KIND && !known.ledSomewhere) || !trial.isAllowed())
      continue;
    if (count++ === BUDGET) {
      onBudgetSpent();
      break;
    }
    const before = signs();
    const forget = rememberSite();
    trial.run();
    await nextTask();
    forget();
    // Some handlers act only after a pause.
    if (signs() === before) await advanceTimer();
    kinds.set(kind, { tries: known.tries + 1, ledSomewhere: known.ledSomewhere || signs() > before });
  }
  for (const [kind, { ledSomewhere }] of kinds) trials.report(kind, ledSomewhere);
  return kinds.size > 0;
}
