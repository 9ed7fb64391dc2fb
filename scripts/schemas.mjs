// Writes the JSON schemas that the editor uses to check and complete saved analyses and models.
import { mkdir, writeFile } from 'node:fs/promises';
import * as esbuild from 'esbuild';

const ENTRY = `
  import { toJSONSchema } from 'zod/mini';
  import { modelSchema } from './src/model/model-schema';
  import { analysisSchema } from './src/model/saved-analysis';
  const convert = (schema) => toJSONSchema(schema, { target: 'draft-7' });
  export default { analysis: convert(analysisSchema), model: convert(modelSchema) };`;

export async function writeSchemas(folder = 'dist/schemas') {
  // Node 20 cannot import TypeScript, so the schemas are bundled in memory first.
  const stdin = { contents: ENTRY, resolveDir: '.' };
  const { outputFiles } = await esbuild.build({ stdin, bundle: true, format: 'esm', write: false });
  const { default: schemas } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  await mkdir(folder, { recursive: true });
  for (const [name, schema] of Object.entries(schemas)) {
    await writeFile(`${folder}/${name}.schema.json`, JSON.stringify(schema));
  }
}
