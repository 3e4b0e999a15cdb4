import { installedFile } from '../../installation.ts';

/** Maps the name of each file under `assets/` to where it is installed. */
export const ASSETS: Record<string, string> = {
  'site.css': installedFile('resources', 'site', 'site.css'),
  'viewer.css': installedFile('dist', 'site', 'viewer.css'),
  'viewer.js': installedFile('dist', 'site', 'viewer.js'),
  'licences.txt': installedFile('dist', 'renderer', 'licences.txt'),
};
