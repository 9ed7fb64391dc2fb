/** The build compiles src/kernels/assembly, and the bundler turns this import into its bytes. */
declare module '*.wasm' {
  const bytes: Uint8Array;
  export default bytes;
}

/** Node has WebAssembly, but TypeScript declares it only together with the DOM. */
declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
  class Memory {
    constructor(size: { initial: number });
    buffer: ArrayBuffer;
  }
  class Instance {
    constructor(module: Module, imports?: object);
    exports: unknown;
  }
}
