// The package's index would bring four more decompressors, and a WebAssembly memory, into every thread.
declare module 'hyparquet-compressors/src/lz4.js' {
  export { decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';
}
