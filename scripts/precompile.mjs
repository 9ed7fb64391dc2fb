// Compiling a bundle takes as long as analyzing a small file, and each thread does it again. So the build does it once.
import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const [BEFORE, AFTER] = ['(function (exports, require, module, __filename, __dirname) {', '\n})'];

/** The engine checks the cache, and compiles as usual if another version made it. The extension ships without one. */
const launcherOf = (name) => `#!/usr/bin/env node
const { existsSync, readFileSync } = require('node:fs');
const [filename, cache] = ['js', 'cache'].map((type) => require('node:path').join(__dirname, 'lib', '${name}.' + type));
const source = ${JSON.stringify(BEFORE)} + readFileSync(filename, 'utf8') + ${JSON.stringify(AFTER)};
const script = new (require('node:vm').Script)(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
script.runInThisContext()(exports, require, module, __filename, __dirname);
`;

/** Writes the code cache of dist/lib/NAME.js, and dist/NAME.js, which runs that bundle as if it stood in its place. */
export function precompile(name, folder = 'dist') {
  const source = BEFORE + readFileSync(`${folder}/lib/${name}.js`, 'utf8') + AFTER;
  // Functions are otherwise compiled when first called. A cache holds only under the flags that were set as it was saved.
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  writeFileSync(`${folder}/lib/${name}.cache`, script.createCachedData());
  writeFileSync(`${folder}/${name}.js`, launcherOf(name), { mode: 0o755 });
}
