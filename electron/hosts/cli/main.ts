#!/usr/bin/env node
// definitions/ declares each command's arguments. A command's code is imported when it runs, so that all start quickly.
import './definitions/capturing.ts';
import './definitions/checking.ts';
import './definitions/cataloging.ts';
import './definitions/exchanging.ts';
import './definitions/erasing.ts';
import './definitions/takedowns.ts';
import { CommanderError } from 'commander';
import { codeOf, explain } from '../../../shared/problem.ts';
import { warn } from './terminal/output.ts';
import { program } from './definitions/program.ts';
import { stopRequested } from './terminal/signals.ts';

// The reader of a pipe, such as `head`, has seen enough.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));
process.stderr.on('error', () => {});

try {
  if (process.argv.length > 2) await program.parseAsync();
  else await (await import('../browser/host.ts')).runApp(stopRequested());
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    warn(explain(error));
    process.exitCode = 1;
  }
}
