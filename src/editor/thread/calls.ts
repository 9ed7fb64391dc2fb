import type { AnalysisCalls, ClassifyRequest, Request } from '../../contract/analysis';
import type { Column, ReadReport } from '../../contract/reading';
import type { CodeLanguage } from '../../model/export-code';
import type { Engine } from '../../model/code/sql-dialect';

/** A Result as the extension host gets it. Copying or rendering a wide one there would freeze the editor. */
export interface Outcome {
  /** The whole Result as UTF-8 JSON, for the panel. */
  json: Uint8Array;
  /** For the output channel. */
  text: string;
  classNames: string[];
  reading: Pick<ReadReport, 'transposed' | 'dialect' | 'problems'>;
}

export interface ClassifiedOutcome {
  rows: number;
  text: string;
}

/** An open analysis that also renders its last Result, on its own thread. */
export interface EditorCalls extends Omit<AnalysisCalls, 'run' | 'classify'> {
  run(request: Request): Promise<Outcome>;
  classify(request: ClassifyRequest, path: string): Promise<ClassifiedOutcome>;
  columns(): Promise<Column[]>;
  writeReport(path: string): Promise<void>;
  writeModel(path: string): Promise<void>;
  /** `dataPath` is the data file as an R script should name it. */
  writeCode(path: string, language: CodeLanguage, dataPath: string): Promise<void>;
  summaryQuery(engine: Engine): Promise<string>;
}
