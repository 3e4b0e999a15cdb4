// Configures how electron-builder makes the installers. CONTRIBUTING.md gives the reasons.

/** These packages are not bundled. SQLite uses node-gyp-build to find its binary. */
export const UNBUNDLED = ['playwright-core', '@photostructure/sqlite', 'node-gyp-build'];
const NEEDED = ['**', '!{src,scripts,types}'];

/** @param {string} ext @param {string} description @param {string} mimeType @param {string} rank on macOS */
function association(ext, description, mimeType, rank) {
  return { ext, description, mimeType, rank, role: 'Viewer', name: `Stillweb.${ext}` };
}

/** @type {import('electron-builder').Configuration} */
export const PACKAGING = {
  // The ID must match APP_ID in electron/installation.ts.
  appId: 'app.stillweb.desktop',
  artifactName: '${productName}-${version}-${os}-${arch}.${ext}',
  directories: { output: 'release' },
  icon: 'resources/icon.png',
  files: [
    'dist',
    'resources',
    'docs',
    'README.md',
    'LICENSE',
    '!dist/built-from',
    ...UNBUNDLED.map((name) => ({ from: `node_modules/${name}`, to: `node_modules/${name}`, filter: NEEDED })),
  ],
  // As plain files, the worker, SQLite and playwright-core load as they do under Node, where they are tested.
  asar: false,
  // The packages are named above, and SQLite comes built for every system, so nothing is installed or rebuilt.
  beforeBuild: () => false,
  publish: null,
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
  },
  fileAssociations: [
    association('warc', 'Web archive (WARC)', 'application/warc', 'Default'),
    association('wacz', 'Web archive collection (WACZ)', 'application/wacz', 'Default'),
    association('stillweb', 'Stillweb hand-over', 'application/x-stillweb', 'Owner'),
    association('stillweb-changes', 'Stillweb catalog changes', 'application/x-stillweb-changes', 'Owner'),
  ],
  win: { target: 'nsis' },
  nsis: { oneClick: true, perMachine: false, packElevateHelper: false },
  mac: {
    target: { target: 'dmg', arch: ['arm64', 'x64'] },
    category: 'public.app-category.productivity',
    // Apple's processors run nothing unsigned, so without a certificate the signature is ad hoc.
    ...(process.env.CSC_LINK || process.env.CSC_NAME ? {} : { identity: '-', hardenedRuntime: false }),
    extendInfo: { NSLocalNetworkUsageDescription: 'Stillweb captures the sites that you name on your own network.' },
  },
  // There is no AppImage, since its launcher turns Chromium's sandbox off where that needs installing.
  linux: { target: 'deb', category: 'Office', maintainer: 'Stillweb', syncDesktopName: true },
  deb: { recommends: ['ghostscript'] },
  // A Debian package must name a home page.
  extraMetadata: { homepage: 'file:///opt/Stillweb/resources/app/README.md', desktopName: 'stillweb.desktop' },
};
