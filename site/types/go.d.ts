/** Go's runtime, from wasm_exec.js. */
declare class Go {
  argv: string[];
  exit: (status: number) => void;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
