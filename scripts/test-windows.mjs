// Runs the command line's tests, those of writing files among them, with Windows' own Node under Wine.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const cache = process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache');
const tools = process.env.LDA_TOOLS ?? path.join(cache, 'lda-workbench');
const env = {
  WINDOWS_NODE: path.join(tools, 'windows-node', 'node.exe'),
  WINEPREFIX: path.join(tools, 'wine'),
  WINEDEBUG: '-all',
  // Wine would offer to download these two, and would add entries to the desktop's menu.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  // Wine 8 calls itself Windows 7, which Node refuses.
  NODE_SKIP_PLATFORM_CHECK: '1',
  ...process.env,
  // Wine reads file names in the locale's encoding.
  LC_ALL: 'C.UTF-8',
};

function run(program, args, stdio = 'inherit') {
  const { error, status } = spawnSync(program, args, { env, stdio });
  if (error) throw new Error(`${program} could not be started. See docs/testing.md.`, { cause: error });
  return status ?? 1;
}

if (!existsSync(env.WINDOWS_NODE)) {
  const prefix = path.dirname(env.WINDOWS_NODE);
  run('micromamba', [
    'create',
    '-qy',
    '-p',
    prefix,
    '--platform',
    'win-64',
    '--override-channels',
    '-c',
    'conda-forge',
    'nodejs=22',
  ]);
}
mkdirSync(env.WINEPREFIX, { recursive: true });
// Without a server that stays, each program would start Windows' services anew.
run('wineserver', ['--persistent=30'], 'ignore');
run('wine', ['wineboot'], 'ignore');
const vitest = path.join('node_modules', 'vitest', 'vitest.mjs');
process.exitCode = run(process.execPath, [vitest, 'run', 'test/cli', ...process.argv.slice(2)]);
