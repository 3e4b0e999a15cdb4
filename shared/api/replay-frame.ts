// Defines the messages between the replay pane and its frame. Captured pages can forge the frame's, so those are only
// displayed.
import { z } from 'zod';

/** The frame allows no pop-ups, dialogs, downloads or top navigation. Its origin is the replay origin, not ours. */
export const REPLAY_SANDBOX = 'allow-scripts allow-same-origin allow-forms';

export interface ReplayTarget {
  url: string;
  timestamp: string;
}

export type ReplayCommand =
  | { type: 'open'; url: string; timestamp: string }
  | { type: 'scroll'; screens: number }
  | { type: 'back' | 'forward' | 'reload' };

export const replayState = z.object({
  /** The address is empty while the frame waits for its first command. */
  url: z.string(),
  /** The timestamp is null if the address was not captured. */
  capturedAt: z
    .string()
    .regex(/^\d{14}$/)
    .nullable(),
  cutShort: z.boolean(),
  isWithdrawn: z.boolean().optional(),
  canGoBack: z.boolean(),
  canGoForward: z.boolean(),
});
export type ReplayState = z.infer<typeof replayState>;

/** Names an address such as `mailto:`, which the reader chose and which only another program could open. */
export const unfollowedLink = z.object({ unfollowed: z.string() });
export type UnfollowedLink = z.infer<typeof unfollowedLink>;

/** Describes `/config.json` of the origin that shows the pane. */
export const viewerConfig = z.object({
  replayPort: z.int(),
  /** Only the shared server sends the archive's name, since its visitors cannot call the engine. */
  archive: z.object({ name: z.string() }).optional(),
});
export type ViewerConfig = z.infer<typeof viewerConfig>;
