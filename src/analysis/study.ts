import { Refusal } from '../contract/notice';
import { METHOD_NAMES } from '../contract/methods';
import type { Options } from '../contract/options';
import { counted, listed } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Validation } from '../contract/statistics';
import type { Fit, Recipe } from '../lda/fit';
import type { Rule } from '../lda/model';
import type { Dataset } from './dataset';
import { fitAll } from './fitting';
import { columnsOf } from './labelled';
import { permutationTest } from './permutation';
import type { Reuse } from './reuse';
import { ruleOf } from './rule';
import type { Judging } from './tasks/judge';
import { prepareHeldOut, schemeOf, validate, type Prepared, type Scheme } from './validation';
import type { Work } from '../runtime/context';

function checkFit({ labelled }: Dataset, recipe: Recipe, { model, singularClasses }: Fit): void {
  if (model.features.length === 0) {
    throw new Refusal(
      `No feature reaches the F to enter of ${recipe.stepwise?.fToEnter}, so none was selected. Lower it, or use all features.`,
      {
        remedies: [{ title: 'Use all features', options: { stepwise: false } }],
      },
    );
  }
  if (singularClasses.length > 0) {
    const names = singularClasses.map((index) => labelled.classNames[index]);
    const message =
      `This method needs a covariance for each class, and ${listed(names)} ${names.length > 1 ? 'are' : 'is'} too small or flat for one: ` +
      `it takes more than ${counted(model.features.length, 'row')} in which the features vary independently.`;
    throw new Refusal(message, {
      place: { class: names[0] },
      remedies: [
        { title: 'Use shrinkage', options: { shrinkage: labelled.source && model.features.length > 1 ? 'auto' : 0.5 } },
        { title: 'Use plain LDA', options: { method: 'lda' } },
      ],
    });
  }
  if (model.axes.eigenvalues.length === 0)
    throw new Refusal('The classes have the same mean on every feature, so no discriminant axis exists.');
}

/** The costly steps of one run on one dataset. Each is done again only if something that it depends on has changed. */
export class Study {
  constructor(
    private readonly work: Work,
    private readonly dataset: Dataset,
    private readonly options: Options,
    private readonly reuse: Reuse,
  ) {}

  async fit(recipe: Recipe): Promise<Fit> {
    const fit = await this.reuse.get(['fit', recipe], () =>
      fitAll(this.work.at('Fitting'), this.dataset.labelled, recipe),
    );
    checkFit(this.dataset, recipe, fit);
    return fit;
  }

  heldOut(recipe: Recipe, scheme: Scheme): Promise<Prepared> {
    return this.reuse.get(['held out', recipe, scheme], () =>
      prepareHeldOut(this.work.at('Validating'), this.dataset.labelled, recipe, scheme),
    );
  }

  /** All methods on the same folds, with the same shrinkage and selection. */
  async compare(base: Recipe): Promise<Result['comparison']> {
    const { work, dataset, options } = this;
    const scheme = schemeOf(dataset.labelled, dataset.group, options, false);
    const comparison: NonNullable<Result['comparison']> = [];
    for (const method of METHOD_NAMES) {
      const recipe = { ...base, method };
      try {
        const { model } = await this.fit(recipe);
        const { heldOut } = await this.heldOut(recipe, scheme);
        const judging: Judging = {
          ...columnsOf(dataset.labelled),
          model,
          rule: ruleOf(dataset, model, options),
          heldOut,
        };
        const compare = (): Promise<Validation> =>
          validate(work.at('Comparing methods'), dataset.labelled, judging, scheme);
        const validation = await this.reuse.get(['compared', recipe, scheme, judging.rule], compare);
        comparison.push({ ...validation, method, scheme: scheme.method });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        comparison.push({ method, absent: error.message });
      }
    }
    return comparison;
  }

  permute(recipe: Recipe, rule: Rule, scheme: Scheme, observed: Validation): Promise<Result['permutation']> {
    const trial = { recipe, rule, scheme, permutations: this.options.permutations ?? 0 };
    return this.reuse.get(['permuted', trial], () =>
      permutationTest(this.work.at('Shuffling labels'), this.dataset.labelled, trial, observed),
    );
  }
}
