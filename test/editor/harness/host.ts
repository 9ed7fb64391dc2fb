import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { ROOT } from './project';

export interface Launch {
  /** The folder to open. */
  folder: string;
  /** Holds the settings, state and logs of this run. */
  profile: string;
  /** Opens the folder in Restricted Mode. */
  restricted?: boolean;
  /** The name of a folder in test/editor/extensions, to load beside ours. With "mirror", the workspace is virtual. */
  companion?: 'mirror' | 'stopwatch';
}

/** A program that shows a VS Code workbench. */
export interface Host {
  install(vsix: string, profile: string): Promise<void>;
  start(launch: Launch): Promise<{ page: Page; stop(): Promise<void> }>;
}

export const companionPath = (name: string) => path.join(ROOT, 'test', 'editor', 'extensions', name);
export const mirrored = (folder: string) => `mirror:${pathToFileURL(folder).pathname}`;

export const WINDOW = { width: 1400, height: 900 };

/** No network, no greetings, and menus and dialogs inside the page, where a test can reach them. */
const QUIET = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

export function writeSettings(profile: string, settings: object = {}) {
  mkdirSync(path.join(profile, 'User'), { recursive: true });
  writeFileSync(path.join(profile, 'User', 'settings.json'), JSON.stringify({ ...QUIET, ...settings }));
}
