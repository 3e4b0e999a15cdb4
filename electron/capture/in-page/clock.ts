// Tracks the page's timers. When nothing else is pending the clock jumps to the next, which saves the wait.
import { clockReadings, timerReadings } from './readings.ts';
import { wrap, wrapConstructor } from './wrap.ts';

/** The clock may jump this far after loading, and again after each action. */
const HORIZON_MS = 30_000;
/** A timer or animation frame that keeps setting itself again is ignored after this many rounds. */
const MAX_TIMER_ROUNDS = 20;
const MAX_FRAME_ROUNDS = 6;

interface Timer {
  due: number;
  delay: number;
  repeats: boolean;
  round: number;
  callback: unknown;
  fire(): void;
}

const nativeTimeout = setTimeout.bind(globalThis);
const nativeClear = clearTimeout.bind(globalThis);
const nativeFrame = requestAnimationFrame.bind(globalThis);
export const realTime = performance.now.bind(performance);
const NativeChannel = MessageChannel;

const timers = new Map<number, Timer>();
const frames = new Map<number, number>();
const pollers = new Set<string>();
let running: Timer | undefined;
let frameRound = 0;
let skew = 0;
let skewAllowed = HORIZON_MS;
let isFrozen = false;
let wantsFrame = false;

const now = () => realTime() + skew;
const sourceOf = (timer: Timer) => `${timer.delay} ${String(timer.callback)}`;

function track(repeats: boolean) {
  return (schedule: (...args: unknown[]) => unknown, [callback, given, ...rest]: unknown[]) => {
    if (isFrozen) return 0;
    const delay = Math.max(0, Number(given) || 0);
    const fire = () => {
      const outer = running;
      running = timer;
      if (repeats) Object.assign(timer, { due: now() + delay, round: timer.round + 1 });
      else timers.delete(id);
      try {
        // oxlint-disable-next-line no-eval -- old pages give their timers code as text
        if (typeof callback !== 'function') globalThis.eval(String(callback));
        else callback.apply(globalThis, rest);
      } finally {
        running = outer;
      }
    };
    const timer: Timer = { due: now() + delay, delay, repeats, round: (running?.round ?? 0) + 1, callback, fire };
    const id = schedule(fire, delay) as number;
    timers.set(id, timer);
    return id;
  };
}

export function watchClock(): void {
  wrap(globalThis, 'setTimeout', track(false));
  wrap(globalThis, 'setInterval', track(true));
  for (const name of ['clearTimeout', 'clearInterval', 'cancelIdleCallback'] as const) {
    wrap(globalThis, name, (_clear, [id]) => {
      timers.delete(Number(id));
      nativeClear(Number(id));
    });
  }
  wrap(globalThis, 'requestIdleCallback', (_request, [callback]) => {
    return setTimeout(callback as IdleRequestCallback, 1, { didTimeout: false, timeRemaining: () => 50 });
  });
  wrap(globalThis, 'requestAnimationFrame', (request, [callback]) => {
    if (isFrozen) return 0;
    const round = frameRound + 1;
    const id = request((time: number) => {
      frames.delete(id);
      frameRound = round;
      try {
        (callback as FrameRequestCallback)(time + skew);
      } finally {
        frameRound = 0;
      }
    }) as number;
    frames.set(id, round);
    return id;
  });
  wrap(globalThis, 'cancelAnimationFrame', (cancel, [id]) => frames.delete(Number(id)) && cancel(id));
  wrap(performance, 'now', () => timerReadings.add(now()));
  wrap(Date, 'now', (read) => clockReadings.add(Math.round((read() as number) + skew)));
  wrapConstructor('Date', (args) => args.length === 0 && args.push(Date.now()));
}

/** Lets the tasks that are already queued run. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new NativeChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => nativeTimeout(resolve, ms));
}

/** Scroll events and intersection observers fire only when a frame is drawn. */
export function expectFrame(): void {
  wantsFrame = true;
}

export async function awaitFrame(): Promise<boolean> {
  if (!wantsFrame && ![...frames.values()].some((round) => round <= MAX_FRAME_ROUNDS)) return false;
  wantsFrame = false;
  const drawn = new Promise<boolean>((resolve) => nativeFrame(() => resolve(true)));
  // A frame out of view is never drawn.
  if (!(await Promise.race([drawn, pause(globalThis.top === globalThis.window ? 2000 : 200)]))) frames.clear();
  await nextTask();
  return true;
}

export async function advanceTimer(): Promise<boolean> {
  const horizon = now() + Math.max(0, skewAllowed - skew);
  let next: [number, Timer] | undefined;
  for (const entry of timers) {
    const [, timer] = entry;
    if (timer.due > horizon || timer.round > MAX_TIMER_ROUNDS || (next && next[1].due <= timer.due)) continue;
    if (pollers.size === 0 || !pollers.has(sourceOf(timer))) next = entry;
  }
  if (!next) return false;

  const [id, timer] = next;
  skew += Math.max(0, timer.due - now());
  if (!timer.repeats) nativeClear(id);
  // It stays the running timer while the promises that it resolves go on.
  running = timer;
  try {
    timer.fire();
  } catch (error) {
    reportError(error);
  }
  await nextTask();
  running = undefined;
  return true;
}

export function extendHorizon(): void {
  skewAllowed = skew + HORIZON_MS;
}

/** Marks the running timer as one that only repeats the same request. */
export function markPolling(): void {
  if (running) pollers.add(sourceOf(running));
}

/** Before events were common, lazy loaders looked at the scroll position on a timer. */
export function hasInterval(): boolean {
  return [...timers.values()].some(({ repeats, delay }) => repeats && delay <= 1000);
}

export function freezeClock(): void {
  isFrozen = true;
  for (const id of timers.keys()) nativeClear(id);
  for (const id of frames.keys()) cancelAnimationFrame(id);
  timers.clear();
}
