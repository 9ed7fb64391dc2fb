import path from 'node:path';
import { version } from '../../package.json';
import { Analysis } from '../analysis/analysis';
import { Refusal, refusalIn } from '../contract/notice';
import { readingOptionsOf } from '../contract/options';
import { classifiedText } from '../report/text';
import { analyzeCommand } from './analyze';
import { helpText, readArguments, type Arguments } from './arguments';
import { flagsText } from './flags';
import { inputOf, readText } from './inputs';
import { writeOutput } from './outputs';
import { print, tell, tellNotices } from './terminal';

const REFUSED = 2;

async function classifyCommand(analysis: Analysis, { positionals, options, flags }: Arguments): Promise<void> {
  if (positionals.length !== 3) throw new Refusal('"classify" takes a model and one file: classify MODEL FILE.');
  const reading = readingOptionsOf(options);
  const others = Object.fromEntries(Object.entries(options).filter(([key]) => !(key in reading)));
  const stray = Object.entries(flags).find(
    ([name, value]) => !['threads', 'output'].includes(name) && value !== undefined,
  )?.[0];
  if (stray || flagsText(others))
    throw new Refusal(
      `"classify" takes only flags about reading the file, not ${stray ? `--${stray}` : flagsText(others)}.`,
    );
  const [, modelFile, file] = positionals;
  const model = { name: path.basename(modelFile), text: await readText(modelFile) };
  const request = { model, file: inputOf(file), options: reading };
  const classified = await (flags.output === undefined
    ? analysis.classify(request, print)
    : writeOutput(flags.output, [modelFile, file], (temporary) => analysis.classify(request, temporary)));
  tellNotices(classified.notices);
  process.stderr.write(classifiedText(classified, { notices: false }));
}

async function main(): Promise<void> {
  const args = readArguments(process.argv.slice(2));
  const { flags, positionals } = args;
  if (flags.help) return print(helpText());
  if (flags.version) return print(`${version}\n`);
  if (positionals.length === 0) throw new Refusal('Give a data file to analyze. See --help.');
  if (flags.threads !== undefined && !/^[1-9]\d?$/.test(flags.threads))
    throw new Refusal('--threads takes a whole number from 1 to 99.');
  const threads = flags.threads === undefined ? undefined : Number(flags.threads);
  const analysis = new Analysis({ workerScript: path.join(__dirname, 'worker.js'), threads, once: true });
  try {
    await (positionals[0] === 'classify' ? classifyCommand : analyzeCommand)(analysis, args);
  } finally {
    analysis.dispose();
  }
}

process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (code === 'EPIPE') process.exit(0);
  tell('Error', { message: `Standard output could not be written (${message}).` });
  process.exit(REFUSED);
});

// Notices that nobody reads are no reason to leave files unwritten.
process.stderr.on('error', () => undefined);

main().catch((error: unknown) => {
  const refused = refusalIn(error);
  if (!refused) throw error;
  tell('Error', refused);
  process.exitCode = REFUSED;
});
