import { parse, View, type Item } from 'vega';
import { expressionInterpreter } from 'vega-interpreter';
import { compile } from 'vega-lite';
import { Handler } from 'vega-tooltip';
import type { Chart } from '../../plots/chart';

const tooltip = new Handler({ disableDefaultStyle: true }).call;

/** Expressions are interpreted, because the page's content policy forbids compiling them. */
export function viewOf(chart: Chart): View {
  const runtime = parse(compile(chart).spec, undefined, { ast: true });
  return new View(runtime, { expr: expressionInterpreter, renderer: 'canvas' });
}

/** One plot on the page. It compiles again only when more than its rows have changed. */
export class Drawing {
  view: View | null = null;
  private structure = '';
  private rows = new Map<string, string>();

  constructor(
    private readonly element: HTMLElement,
    private readonly onClick: (datum: object | null) => void,
  ) {}

  async show(chart: Chart): Promise<void> {
    const structure = JSON.stringify({ ...chart, datasets: null, description: null });
    const rows = new Map(Object.entries(chart.datasets).map(([name, values]) => [name, JSON.stringify(values)]));
    if (this.view && structure === this.structure) {
      for (const [name, text] of rows) if (text !== this.rows.get(name)) this.view.data(name, chart.datasets[name]);
    } else {
      this.dispose();
      this.view = viewOf(chart).initialize(this.element).tooltip(tooltip);
      this.view.addEventListener('click', (_, item?: Item | null) => this.onClick(item?.datum ?? null));
    }
    [this.structure, this.rows] = [structure, rows];
    await this.view.runAsync();
  }

  dispose(): void {
    this.view?.finalize();
    this.view = null;
    // A view that is gone cannot take back its tooltip.
    if (this.element.matches(':hover')) document.getElementById('vg-tooltip-element')?.classList.remove('visible');
  }
}
