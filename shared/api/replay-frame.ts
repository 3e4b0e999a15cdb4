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

const timestamp = z.string().regex(/^\d{14}$/);

/** Holds what a banner and a citation say of a version. */
export const aboutVersion = z.object({
  title: z.string(),
  creators: z.array(z.string()),
  organizations: z.array(z.string()),
  year: z.string().optional(),
  collection: z.string().optional(),
  mime: z.string().optional(),
  /** This is the ID of its record, if it has one. */
  record: z
    .string()
    .regex(/^[\da-f]+$/)
    .optional(),
  /** These are the dates of all versions of its address. */
  versions: z.array(timestamp),
});
export type AboutVersion = z.infer<typeof aboutVersion>;

const shownVersion = z.object({
  /** The timestamp is null if the address was not captured. */
  capturedAt: timestamp.nullable(),
  cutShort: z.boolean(),
  isWithdrawn: z.boolean().optional(),
  /** Only visitors are told this. The app asks the engine. */
  about: aboutVersion.optional(),
});
export type ShownVersion = z.infer<typeof shownVersion>;

export const replayState = shownVersion.extend({
  /** The address is empty while the frame waits for its first command. */
  url: z.string(),
  canGoBack: z.boolean(),
  canGoForward: z.boolean(),
});
export type ReplayState = z.infer<typeof replayState>;

/** Names an address such as `mailto:`, which the reader chose and which only another program could open. */
export const unfollowedLink = z.object({ unfollowed: z.string() });
export type UnfollowedLink = z.infer<typeof unfollowedLink>;

/** Describes `/config.json` of the app's own origin. */
export const viewerConfig = z.object({ replayPort: z.int(), socketPort: z.int().optional() });
export type ViewerConfig = z.infer<typeof viewerConfig>;

/** A visitor's viewer reads this from its page. */
export interface VisitorConfig {
  /** The site's pages lie below this address, which may be relative and ends in a slash. */
  root: string;
  /** Captured pages run below this address. */
  replay: string;
  title: string;
  archive: string;
  institution: string;
  /** Visitors write to this e-mail address, or else turn to this person, to have something taken down. */
  email: string;
  contact: string;
  accessAddress: string;
}
