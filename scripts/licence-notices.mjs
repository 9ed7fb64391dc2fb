import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** A block comment, or a run of line comments. */
const COMMENT = /^[ \t]*\/\*[^]*?\*\/|(?:^[ \t]*\/\/.*\n)+/gm;
const CREDIT = /copyright|\(c\) \d{4}/i;

/** The copyright comments in a package's bundled files whose holders its own licence does not name: code that it vendors. */
function vendoredNotices(files, licence) {
  const comments = files.flatMap((file) => readFileSync(file, 'utf8').match(COMMENT) ?? []);
  const isNew = (line) =>
    CREDIT.test(line) && line.match(/\b[A-Z][a-z]{2,}\b/g)?.some((word) => !licence.includes(word));
  return [...new Set(comments.filter((comment) => comment.split('\n').some(isNew)).map((comment) => comment.trim()))];
}

/** The licences of the packages that `files` belong to. Packages with the same text share one entry. */
export function licenceNotices(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const packagesByText = new Map();
  for (const folder of [...folders].sort()) {
    const read = (file) => readFileSync(path.join(folder, file), 'utf8').trim();
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    const licence = texts.map(read).join('\n\n') || `Licence: ${license}`;
    const own = [...new Set(files)].filter((file) => PACKAGE_FOLDER.exec(file)?.[0] === folder);
    for (const text of [licence, ...vendoredNotices(own, licence)])
      packagesByText.set(text, [
        ...(packagesByText.get(text) ?? []),
        `${name} ${version}${text === licence ? '' : ', in part'}`,
      ]);
  }
  const entries = [...packagesByText].map(([text, packages]) => `${packages.join('\n')}\n\n${text}\n`);
  return ['LDA Workbench bundles the following packages.\n', ...entries].join(`\n${'='.repeat(80)}\n`);
}
