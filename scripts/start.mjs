// Follows packaging: analyzes a sample in the terminal, then opens it in VS Code with the extension loaded.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const sample = path.resolve('media', 'samples', 'iris.csv');
execFileSync(process.execPath, [path.join('dist', 'cli.js'), sample], { stdio: 'inherit' });

const args = [`--extensionDevelopmentPath=${process.cwd()}`, sample];
// On Windows `code` is a batch file, which only a shell can start.
const { status } =
  process.platform === 'win32'
    ? spawnSync(`code ${args.map((arg) => `"${arg}"`).join(' ')}`, { shell: true, stdio: 'ignore' })
    : spawnSync('code', args, { stdio: 'ignore' });

console.log(
  status === 0
    ? '\nVS Code is opening iris.csv with LDA Workbench loaded. Run "LDA: Analyze" from the Command Palette.'
    : '\nVS Code was not opened: the `code` command is not on the PATH, or did not start.',
);
console.log(`To install the extension, run "Extensions: Install from VSIX..." in VS Code and choose
${path.resolve(`${name}-${version}.vsix`)}`);
