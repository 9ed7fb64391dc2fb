import type { AnalysisCalls, ClassifyRequest, Request } from '../../contract/analysis';
import type { Column, ReadReport } from '../../contract/reading';
import type { Engine } from '../../model/code/sql-dialect';
import type { CodeLanguage } from '../../model/export-code';
import type { IndexedText } from '../../report/text';

/** A Result as the extension host gets it. Copying or rendering a wide one there would freeze the editor. */
export interface RenderedResult extends IndexedText {
  /** The whole Result as UTF-8 JSON, for the panel. */
  json: Uint8Array;
  classNames: string[];
  reading: Pick<ReadReport, 'transposed' | 'hasLines' | 'dialect' | 'problems'>;
}

export interface Rendering {
  /** Headings put this before each file's name, to tell it from namesakes: "siteA/", or nothing. */
  folder: string;
  /** Whether the text has the textbook's steps. */
  steps: boolean;
  /** Whether to report a large file's weights ahead of its validation. */
  preview: boolean;
}

export type ExportKind = 'rows' | 'report' | 'model' | CodeLanguage;

export interface RenderedClassification {
  rows: number;
  text: string;
}

/** An open analysis that also renders its last Result, on its own thread. */
export interface EditorCalls extends Omit<AnalysisCalls, 'run' | 'classify'> {
  run(request: Request, rendering: Rendering): Promise<RenderedResult>;
  classify(request: ClassifyRequest, path: string): Promise<RenderedClassification>;
  columns(): Promise<Column[]>;
  /** Throws the refusal that an export would, before the user is asked where to put it. */
  checkExport(kind: ExportKind): Promise<void>;
  writeReport(path: string): Promise<void>;
  writeModel(path: string): Promise<void>;
  /** `dataPath` is the data file as an R script should name it. */
  writeCode(path: string, language: CodeLanguage, dataPath: string): Promise<void>;
  summaryQuery(engine: Engine): Promise<string>;
}
