import * as vscode from 'vscode';
import { sampleUri } from '../files/samples';
import { pick, type PickItem } from '../prompts/pick';
import type { Workbench } from '../workbench';

const SAMPLES: PickItem<string[]>[] = [
  { label: 'Iris', description: '3 species, 4 measurements, 150 flowers', value: ['iris.csv'] },
  { label: 'Wine', description: '3 cultivars, 13 measurements, 178 wines', value: ['wine.csv'] },
  { label: 'Penguins', description: '3 species, with missing values and text columns', value: ['penguins.csv'] },
  {
    label: 'Two classes',
    description: 'Gaussians of 200 with one covariance, a file each',
    value: ['two-classes/x1.txt', 'two-classes/x2.txt'],
  },
  { label: 'Three classes', description: 'Gaussians of 500 with unlike covariances', value: ['three-classes.csv'] },
];

export async function openSample(workbench: Workbench): Promise<void> {
  const names = await pick('Sample', SAMPLES);
  if (!names) return;
  const files = names.map(sampleUri);
  for (const file of files.toReversed())
    await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.One, preview: false });
  workbench.open({ files: files.map(String), options: {} });
}
