// Every start of a driver gets a new home folder, no inherited settings, and a Chromium that finds only loopback.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const chromium = process.env.CHAPERONE_BROWSER ?? 'chromium';

export interface Sandbox extends Disposable {
  folder: string;
  /** A script that starts Chromium with the same flags for all drivers. */
  browser: string;
  env: NodeJS.ProcessEnv;
}

// Only the last --enable-features counts, and Debian's launcher reorders flags, so the script merges them into one.
const launcher = `#!/bin/sh
features=WebMCPTesting
for flag; do
  shift
  case $flag in --enable-features=*) features="$features,\${flag#*=}" ;; *) set -- "$@" "$flag" ;; esac
done
exec '${chromium}' "$@" --enable-features="$features" ${process.getuid?.() === 0 ? '--no-sandbox' : ''} \\
  --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync \\
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1'
`;

const noTelemetry = {
  CI: '1',
  DO_NOT_TRACK: '1',
  NO_UPDATE_NOTIFIER: '1',
  CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
  AGENT_BROWSER_NO_VERSION_CHECK: '1',
};

export function newSandbox(): Sandbox {
  const folder = mkdtempSync(join(tmpdir(), 'peers-'));
  const browser = join(folder, 'chromium');
  writeFileSync(browser, launcher, { mode: 0o755 });
  return {
    folder,
    browser,
    env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, ...noTelemetry },
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }),
  };
}
