// Runs first in every frame of a captured page. It is bundled on its own, into dist/page-agent.js.
import type { Behaviour } from './behaviours/behaviour.ts';
import { hideConsent } from './behaviours/consent.ts';
import { accordions, carousels, details, loadMore, showButtons, tabs } from './behaviours/disclosure.ts';
import { probeHandlers } from './behaviours/handlers.ts';
import { newRoutes, showRoute } from './behaviours/routes.ts';
import { lazyContent, lazyFrames, pageScrolling, panelScrolling } from './behaviours/scrolling.ts';
import { extendHorizon, freezeClock, nextTask, passFrame, passTimer, pause, watchClock } from './clock.ts';
import { startKeeping, stopKeeping, takeKept, watchShadowRoots } from './dom.ts';
import { watchListeners } from './listeners.ts';
import { navigations, takeNavigations, watchNavigations } from './navigations.ts';
import { AGENT_NAME, type Agent, type Step } from './protocol.ts';
import { holdRenderingWhileParsing } from './rendering.ts';
import { requests, watchRequests } from './requests.ts';

/** In order: a view is used up before a tab replaces it. */
const BEHAVIOURS: Behaviour[] = [
  lazyFrames,
  pageScrolling,
  panelScrolling,
  lazyContent,
  loadMore,
  details,
  accordions,
  carousels,
  showButtons,
  tabs,
];
const INSTALL_POLL_MS = 25;
const MAX_INSTALL_POLLS = 200;

const used = new Map<Behaviour, number>();
const exhausted = new Set<string>();
let requestsReported = 0;
let installPolls = 0;

/** In a sandboxed frame no task would ever run, and nothing is to be waited for. */
const canRunScripts = () => matchMedia('(scripting: enabled)').matches;

async function passTime(): Promise<boolean> {
  await nextTask();
  // No timer is hurried past a request that the engine has not yet waited for.
  if (requests.count !== requestsReported) return true;
  if (requests.installing > 0 && installPolls++ < MAX_INSTALL_POLLS) return pause(INSTALL_POLL_MS).then(() => true);
  return (await passFrame()) || passTimer();
}

function prompt(): void {
  startKeeping();
  extendHorizon();
  navigations.isPrompted = true;
}

function act(): boolean {
  for (const behaviour of BEHAVIOURS) {
    const action = exhausted.has(behaviour.name) ? undefined : behaviour.next();
    if (!action) continue;
    const count = used.get(behaviour) ?? 0;
    if (count === behaviour.budget) {
      exhausted.add(behaviour.name);
      continue;
    }
    used.set(behaviour, count + 1);
    prompt();
    action();
    return true;
  }
  return false;
}

async function step(mayAct: boolean): Promise<Step> {
  const acted = canRunScripts() && ((await passTime()) || (mayAct && act()));
  const requested = requests.count !== requestsReported;
  requestsReported = requests.count;
  return { acted, requested, hasWorkers: requests.hasWorkers };
}

const agent: Agent = {
  settle: () => step(false),
  reveal: () => step(true),
  present() {
    const text = document.body?.innerText ?? '';
    hideConsent(text);
    return { title: document.title, text };
  },
  async probe(...barren) {
    prompt();
    return canRunScripts() ? probeHandlers(new Set(barren)) : [];
  },
  route(url) {
    prompt();
    return showRoute(url);
  },
  harvest: () => ({
    url: document.URL,
    base: document.baseURI,
    charset: document.characterSet,
    html: takeKept(),
    navigations: takeNavigations(),
    routes: newRoutes(),
    exhausted: [...exhausted],
  }),
  freeze() {
    requests.isFrozen = true;
    freezeClock();
    stopKeeping();
  },
};

if (!(AGENT_NAME in globalThis)) {
  Object.defineProperty(globalThis, AGENT_NAME, { value: Object.freeze(agent) });
  // First, so that its own listeners are not taken for the page's.
  watchNavigations();
  watchListeners();
  watchClock();
  watchRequests();
  watchShadowRoots();
  holdRenderingWhileParsing();
}
