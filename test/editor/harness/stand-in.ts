// Takes the place of VS Code's executable for @vscode/test-electron, and runs the suite in code-server instead.
import { parseArgs } from 'node:util';
import { serve } from './code-server';

const { values, positionals } = parseArgs({ strict: false });
const { page, open, stop } = await serve({ folder: positionals[0], profile: String(values['user-data-dir']) });

// The workbench reports a test run through these two functions, where it finds them.
await page.exposeFunction('codeAutomationLog', (_: string, parts: string[]) => {
  // The rest is the workbench talking about itself.
  if (/^(ok|FAILED):|^\w*Error/.test(parts[0])) console.log(...parts);
});
await page.exposeFunction('codeAutomationExit', (code: number) => void stop().then(() => process.exit(code)));
await open({
  extensionDevelopmentPath: String(values.extensionDevelopmentPath),
  extensionTestsPath: String(values.extensionTestsPath),
});
