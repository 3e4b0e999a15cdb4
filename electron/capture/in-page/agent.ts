// Runs first in every frame of a captured page. It is bundled on its own, into dist/page-agent.js.
import type { Behaviour } from './behaviours/behaviour.ts';
import { hideConsent } from './behaviours/consent.ts';
import { accordions, carousels, details, loadMore, showButtons, tabs } from './behaviours/disclosure.ts';
import { probeHandlers } from './behaviours/handlers.ts';
import { newRoutes, showRoute } from './behaviours/routes.ts';
import { lazyContent, lazyFrames, pageScrolling, panelScrolling, scrollingBack } from './behaviours/scrolling.ts';
import { expectFrame, extendHorizon, freezeClock, nextTask, awaitFrame, advanceTimer, watchClock } from './clock.ts';
import { startCollecting, stopCollecting, takeCollected, watchShadowRoots } from './dom.ts';
import { watchListeners } from './listeners.ts';
import { navigations, takeNavigations, watchNavigations } from './navigations.ts';
import { AGENT_NAME, type Agent, type Step } from './protocol.ts';
import { holdRenderingWhileParsing } from './rendering.ts';
import { awaitRequests, requests, watchRequests } from './requests.ts';

/** The order matters: a view must be explored fully before a tab replaces it. */
const BEHAVIOURS: Behaviour[] = [
  lazyFrames,
  pageScrolling,
  panelScrolling,
  scrollingBack,
  lazyContent,
  loadMore,
  details,
  accordions,
  carousels,
  showButtons,
  tabs,
];
const MAX_ANIMATION_ROUNDS = 5;

const used = new Map<Behaviour, number>();
const exhausted = new Set<string>();
let animationRounds = 0;

/** In a sandboxed frame no task would ever run, and nothing is to be waited for. */
const canRunScripts = () => matchMedia('(scripting: enabled)').matches;

/** A finished animation shows what the reader would see, and fires the event that a script may wait for. */
function finishAnimations(): boolean {
  const running = document.getAnimations().filter((animation) => {
    const ends = animation.timeline === document.timeline && animation.effect?.getComputedTiming().endTime !== Infinity;
    return ends && animation.playState === 'running' && animation.playbackRate !== 0;
  });
  if (running.length === 0 || animationRounds++ >= MAX_ANIMATION_ROUNDS) return false;
  for (const animation of running) animation.finish();
  expectFrame();
  return true;
}

/** Requests finish before any timer is advanced, since a timer may be there to cancel one. */
async function advanceTime(): Promise<boolean> {
  await nextTask();
  return (await awaitRequests()) || finishAnimations() || (await awaitFrame()) || advanceTimer();
}

function prompt(): void {
  startCollecting();
  extendHorizon();
  animationRounds = 0;
  requests.mayPost = true;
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
  const acted = canRunScripts() && ((await advanceTime()) || (mayAct && act()));
  return { acted, hasWorkers: requests.hasWorkers, hasSetCookies: requests.hasSetCookies };
}

const agent: Agent = {
  settle: () => step(false),
  reveal: () => step(true),
  present() {
    const text = document.body?.innerText ?? '';
    hideConsent(text);
    return { title: document.title, text };
  },
  async probe(...useless) {
    prompt();
    return canRunScripts() ? probeHandlers(new Set(useless)) : [];
  },
  route(url) {
    prompt();
    return showRoute(url);
  },
  snapshot: () => ({
    url: document.URL,
    base: document.baseURI,
    charset: document.characterSet,
    html: takeCollected(),
    navigations: takeNavigations(),
    routes: newRoutes(),
    exhausted: [...exhausted],
  }),
  freeze() {
    requests.isFrozen = true;
    freezeClock();
    stopCollecting();
  },
};

if (!(AGENT_NAME in globalThis)) {
  Object.defineProperty(globalThis, AGENT_NAME, { value: Object.freeze(agent) });
  // This comes first, so that its own listeners are not taken for the page's.
  watchNavigations();
  watchListeners();
  watchClock();
  watchRequests();
  watchShadowRoots();
  holdRenderingWhileParsing();
}
