import { z } from 'zod';
import { commandWords } from '../command-words.ts';
import { method } from './method.ts';

/** The mark stands for the file in a command. Without it, the file comes last. */
export const FILE_MARK = '{file}';
export const PROGRAM_LIMITS = { seconds: 30, outputBytes: 1_000_000, fileBytes: 1_000_000_000 };

function commandFault(command: string): string | undefined {
  const words = commandWords(command);
  if (!words) return 'A quotation mark in the command is not closed.';
  if (words[0]?.includes(FILE_MARK)) return 'Begin the command with the name of a program.';
  const isShellOnly = command
    .split(/\s+/)
    .some((word) => /^(?:\|\|?|&&?|;|<|\d?>.*)$/.test(word) && words.includes(word));
  return isShellOnly ? 'Commands run without a shell, so |, > and && do not work. Put them in a script.' : undefined;
}

const command = z
  .string()
  .trim()
  .max(2000)
  .check((context) => {
    const message = commandFault(context.value);
    if (message) context.issues.push({ code: 'custom', message, input: context.value });
  });

/** An analyser is a user's program that describes files. It is kept in the profile, and never in an archive. */
export const analyser = z.object({
  label: z.string().trim().min(1, 'Give the program a label.').max(100),
  command: command.min(1, 'Give the command that describes a file.'),
  versionCommand: command.default(''),
  /** The pattern looks like `image/*, application/pdf`. */
  mimePattern: z
    .string()
    .trim()
    .max(1000)
    .regex(
      /^(?:(?:\*|[\w.+*-]+\/[\w.+*-]+)(?:[\s,;]+|$))+$/,
      'Write the types like image/*, application/pdf, or * for all.',
    )
    .default('*'),
});
export type Analyser = z.infer<typeof analyser>;

/** Holds one analyser's output for a resource. */
const analysis = z.object({
  label: z.string(),
  exec: z.string(),
  version: z.string(),
  data: z.string(),
  /** The encoding is set if the output is not text. */
  encoding: z.literal('base64').optional(),
  /** The error says why the analyser failed. `data` then holds its output so far. */
  error: z.string().optional(),
});
export type Analysis = z.infer<typeof analysis>;

const technicalMetadata = z.object({
  uri: z.string(),
  uuid: z.string(),
  /** Holds the status line and the header fields, without those that are secrets. */
  http: z.object({ line: z.string(), fields: z.array(z.tuple([z.string(), z.string()])) }).optional(),
  /** The list is empty if the archive does not hold the resource itself. */
  analyses: z.array(analysis),
});
export type TechnicalMetadata = z.infer<typeof technicalMetadata>;

export const analyserMethods = {
  'analysers.list': method(z.void(), z.array(analyser)),
  'analysers.set': method(z.array(analyser).max(50), z.void()),
  /** Runs the version command and the command, on a small picture. */
  'analysers.try': method(analyser, analysis),
  'analysers.describe': method(z.object({ recordId: z.string() }), technicalMetadata),
};
