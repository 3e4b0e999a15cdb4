// npm runs this after it has installed a checkout's packages, and before it packs one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies, ROOT } from './checkout.js';

// For a global install from a git URL, npm leaves the clone without the packages that build it.
if (!existsSync(join(ROOT, 'node_modules', 'esbuild'))) installDependencies();
await import('./build.js');
