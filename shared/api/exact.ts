// Describes the window of exact replay: how the app opens it, and what its bar and the engine tell each other.
import { z } from 'zod';
import { method } from './method.ts';

/** The bar has this height while its list is closed. Chromium gives a docked panel no less than 72 pixels. */
export const BAR_HEIGHT = 76;
export const MAX_BAR_HEIGHT = 260;

/** The bar posts its commands to this path, and gets its state from there as a stream of events. */
export const BAR_CHANNEL = '/bar';

const webUrl = z.url({ protocol: /^https?$/, error: 'Only an address that begins with http or https can be opened' });
/** An empty timestamp stands for the latest capture. */
const timestamp = z.string().regex(/^\d{0,17}$/);

export const barState = z.object({
  url: z.string(),
  canGoBack: z.boolean(),
  canGoForward: z.boolean(),
  /** This is null while no capture is on show. */
  capturedAt: z.string().nullable(),
  versions: z.array(z.string()),
  lacks: z.array(z.string()),
  /** These addresses are being fetched from the live site. */
  pending: z.array(z.string()),
  recording: z.enum(['off', 'on', 'finishing']),
  recorded: z.int(),
  isRestricted: z.boolean(),
  notice: z.object({ message: z.string(), isProblem: z.boolean() }).nullable(),
});
export type BarState = z.infer<typeof barState>;

export const barCommand = z.discriminatedUnion('type', [
  z.object({ type: z.literal('go'), url: webUrl }),
  z.object({ type: z.literal('step'), by: z.literal([-1, 1]) }),
  z.object({ type: z.literal('date'), timestamp }),
  z.object({ type: z.literal('record'), isOn: z.boolean() }),
  z.object({ type: z.literal('snapshot') }),
  z.object({ type: z.literal('resize'), height: z.int().min(BAR_HEIGHT).max(MAX_BAR_HEIGHT) }),
]);
export type BarCommand = z.infer<typeof barCommand>;

const snapshot = z.object({ id: z.int(), timestamp: z.string() });

export const exactMethods = {
  /** Resolves once the window is open. */
  'exact.open': method(z.object({ url: webUrl, timestamp }), z.void()),
  /** Lists the snapshots of all versions of a page, the latest first. */
  'exact.snapshots': method(z.object({ url: z.string() }), z.array(snapshot)),
  /** Returns a snapshot's picture as a data URL. */
  'exact.picture': method(z.object({ id: z.int() }), z.string().nullable()),
};
