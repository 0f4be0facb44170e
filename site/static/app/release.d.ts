// `ductus site` writes release.js; see site.go.

export interface Release {
  version: string;
  /** By the name in the source tree, such as "app/main.wasm": its address from the site's root, and its hash. */
  files: Record<string, { url: string; integrity: string }>;
}

export const release: Release;
