import { readSeedArguments } from './seed-arguments.ts';
import { printLine } from './output.ts';

export async function seeds(file: string, options: { column?: string; json?: boolean }): Promise<void> {
  await printLine(String((await readSeedArguments([file], options.column)).count));
}
