import { DATA_EXTENSIONS } from '../../analysis/data/folders';
import { isModelFile } from '../../contract/file-names';

/** The extensions that the manifest's menus are for: more than a folder's analysis takes unasked. */
export const MENU_EXTENSIONS = [...new Set([...DATA_EXTENSIONS, 'psv', 'ssv', 'train', 'test', 'gz', 'pq'])];

/** Whether a command takes this file for data, or a saved analysis, without asking. */
export function isAnalyzable(name: string): boolean {
  return MENU_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`)) && !isModelFile(name);
}
