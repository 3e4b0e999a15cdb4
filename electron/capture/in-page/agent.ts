// Runs first in every frame of a captured page. It is bundled on its own, into dist/page-agent.js.
import type { Behaviour } from './behaviours/behaviour.ts';
import { hideConsent } from './behaviours/consent.ts';
import { accordions, carousels, details, loadMore, showButtons, tabs, trees } from './behaviours/disclosure.ts';
import { choices, fields } from './behaviours/fields.ts';
import { probeHandlers } from './behaviours/handlers.ts';
import { scriptedLinks } from './behaviours/links.ts';
import { mainHeading, newRoutes, noteFragmentLinks, showRoute } from './behaviours/routes.ts';
import { lazyContent, lazyFrames, pageScrolling, panelScrolling, scrollingBack } from './behaviours/scrolling.ts';
import { trials } from './behaviours/trials.ts';
import { zooming } from './behaviours/zooming.ts';
import { expectFrame, extendHorizon, freezeClock, nextTask, awaitFrame, advanceTimer, watchClock } from './clock.ts';
import { startCollecting, stopCollecting, takeCollected, watchShadowRoots } from './dom.ts';
import { inspect, scriptErrors, watchFaults } from './faults.ts';
import { takeInputs, watchInputs } from './inputs.ts';
import { watchListeners } from './listeners.ts';
import { navigations, takeNavigations, watchNavigations } from './navigations.ts';
import { AGENT_NAME, type Agent, type Step } from './protocol.ts';
import { takeReadings, unwatched, watchReadings } from './readings.ts';
import { holdRenderingWhileParsing } from './rendering.ts';
import { awaitRequests, requests, watchRequests } from './requests.ts';
import { comeToRest } from './rest.ts';
import { clearFrameStorage, rememberSite, storage, watchDatabases } from './site-memory.ts';
import { watchSockets } from './sockets.ts';
import { watchWorkers, workers } from './workers.ts';

/** The order matters: a view must be explored fully before a tab replaces it. */
const BEHAVIOURS: Behaviour[] = [
  lazyFrames,
  pageScrolling,
  panelScrolling,
  scrollingBack,
  lazyContent,
  loadMore,
  details,
  trees,
  accordions,
  carousels,
  showButtons,
  tabs,
];
/** These may replace what the page shows, so those that are most likely to come last. */
const TRIALS: Behaviour[] = [fields, zooming, scriptedLinks, choices];
const MAX_ANIMATION_ROUNDS = 5;

const used = new Map<Behaviour, number>();
const exhausted = new Set<string>();
let animationRounds = 0;
let exploration: { path: string; restore: () => void } | undefined;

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
  noteFragmentLinks();
  extendHorizon();
  animationRounds = 0;
  requests.mayPost = true;
  navigations.isPrompted = true;
}

function act(behaviours: Behaviour[]): boolean {
  for (const behaviour of behaviours) {
    const action = exhausted.has(behaviour.name) ? undefined : unwatched(() => behaviour.next());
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

/** Reveals what the last trial brought, or else makes the next. At the end, cookies and storage are restored. */
function explore(): boolean {
  // The views that a trial leads to have been shown, and are not offered as routes.
  if (exploration) navigations.routes.clear();
  // Another page that a router has put in this one's place gets a visit of its own.
  if (exploration?.path === location.pathname && act(BEHAVIOURS)) return true;
  exploration ??= { path: location.pathname, restore: rememberSite() };
  if (act(TRIALS)) return true;
  exploration.restore();
  exploration = undefined;
  return false;
}

async function step(takeAction: () => boolean): Promise<Step> {
  const acted = canRunScripts() && ((await advanceTime()) || takeAction());
  return {
    acted,
    hasWorkers: workers.exist,
    hasSetCookies: requests.hasSetCookies,
    hasDatabases: storage.hasDatabases,
    tried: trials.takeVerdicts(),
  };
}

const agent: Agent = {
  settle: () => step(() => false),
  reveal: () => step(() => act(BEHAVIOURS)),
  explore: () => step(explore),
  present() {
    const text = document.body?.innerText ?? '';
    unwatched(() => hideConsent(text));
    // A thumbnail shows the top of a page, so the same must be in view when the page is in the viewer's frame.
    if (scrollY > 0) scrollTo({ top: 0, behavior: 'instant' });
    return { title: document.title, heading: location.hash ? mainHeading() : '', text, errors: scriptErrors() };
  },
  rest: async () => !canRunScripts() || comeToRest(),
  inspect,
  async probe(...useless) {
    prompt();
    trials.skip(useless);
    return canRunScripts() && probeHandlers(() => exhausted.add('handlers'));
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
    readings: takeReadings(),
    inputs: takeInputs(),
  }),
  freeze() {
    requests.isFrozen = true;
    freezeClock();
    stopCollecting();
    clearFrameStorage();
  },
};

if (!(AGENT_NAME in globalThis)) {
  Object.defineProperty(globalThis, AGENT_NAME, { value: Object.freeze(agent) });
  // These come first, so that their own listeners are not taken for the page's.
  watchNavigations();
  watchFaults();
  watchListeners();
  watchClock();
  // This follows the clock, which gives every new date an argument.
  watchInputs();
  watchReadings();
  watchRequests();
  watchSockets();
  watchWorkers();
  watchDatabases();
  watchShadowRoots();
  holdRenderingWhileParsing();
}
