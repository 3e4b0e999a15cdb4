import fc from 'fast-check';

fc.configureGlobal({ seed: 28_500, numRuns: 200 });
// Tests talk to loopback alone, whatever proxy the machine has.
for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];
