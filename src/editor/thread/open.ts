import path from 'node:path';
import { OpenAnalysis } from '../../runtime/remote';
import type { EditorCalls } from './calls';

export type EditorAnalysis = OpenAnalysis<EditorCalls>;

export function openAnalysis(): EditorAnalysis {
  return new OpenAnalysis<EditorCalls>(path.join(__dirname, 'editor-worker.js'));
}
