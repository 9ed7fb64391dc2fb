// The script of both the editor's panel and the exported report, which embeds its Result.
import { render, type JSX } from 'preact';
import type { Result } from '../contract/result';
import { ExplorationContext, useNewExploration } from './exploration';
import { Gallery } from './figures/gallery';
import { Panel } from './panel';

function ReportPlots({ result }: { result: Result }): JSX.Element {
  return (
    <ExplorationContext.Provider value={useNewExploration(result, result.options)}>
      <Gallery />
    </ExplorationContext.Provider>
  );
}

const embedded = document.getElementById('result')?.textContent;
const root = document.getElementById('root');
if (root) render(embedded ? <ReportPlots result={JSON.parse(embedded) as Result} /> : <Panel />, root);
