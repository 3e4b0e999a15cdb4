// The build puts these in the place of Node's globals, which some of wabac's packages use.
export { Buffer } from 'buffer';
export { default as process } from 'process';
