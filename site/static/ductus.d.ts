/** Starts a recogniser. Its files are found beside this module, and each model loads on first use. */
export function open(options?: OpenOptions): Promise<Ductus>;

export interface OpenOptions {
  /** How many pages are worked on at once. The default is the number of cores, up to 4. */
  workers?: number;
  /** A gallery file to start from, or a name under which the browser stores the gallery. By default it is kept in memory. */
  gallery?: Blob | string;
  /** Your own models in place of the shipped ones. */
  models?: { hand?: Model; lines?: Model; words?: Model };
  /** False forces the build without wasm SIMD. */
  simd?: boolean;
}

/** A model file, or its address. A model that `ductus site --model` published is "models/NAME.safetensors". */
export type Model = Blob | string | URL;

export interface Options {
  /** Which page of a PDF or TIFF, from 1. */
  page?: number;
  /** Cancels the call, and ends the worker that is busy with it. */
  signal?: AbortSignal;
}

export interface Ranked extends Options {
  /** How many answers to give. The default is 5. */
  top?: number;
}

/** `path` is a File's name, and empty for another Blob. */
export interface Source {
  path: string;
  page: number;
}

export type Point = [x: number, y: number];

export interface Line {
  baseline: Point[];
  polygon: Point[];
  block: number;
  words: { box: [left: number, top: number, width: number, height: number]; polygon: Point[] }[];
}

/** Each call takes an image of any supported format, whatever the blob's type, and rejects with an Error that has a `code`. */
export interface Ductus {
  /** Adds a page in a known hand. `added` is false if the gallery had it already. `reasons` are doubts about the page, such as "little-writing". */
  enroll(writer: string, image: Blob, options?: Options & { note?: string }): Promise<Source & { writer: string; added: boolean; reasons?: string[] }>;

  identify(image: Blob, options?: Ranked): Promise<Source & {
    matches: { writer: string; score: number }[];
    verdict: "match" | "unsure" | "none";
    reasons?: string[];
  }>;

  /** Judges the first image against one or several known to be in one hand. `population: true` adds the gallery to the population. */
  compare(questioned: Blob, known: Blob | Blob[], options?: Options & { population?: boolean }): Promise<Source & {
    log10_lr: number;
    /** How alike the page is to the known ones, and each of those to the rest. */
    similarity: number;
    own?: number[];
    verdict: "same" | "unsure" | "different";
    reasons?: string[];
  }>;

  /** Sorts images by hand. `more` runs from -1 for fewer groups to 1 for more. An image that fails has `error` and no `group`. */
  group(images: Blob[], options?: Options & { more?: number }): Promise<(Source & { group?: number; error?: string })[]>;

  lines(image: Blob, options?: Options & { rightToLeft?: boolean }): Promise<Source & { width: number; height: number; lines: Line[] }>;

  /** `lexicon` is a list of words, or a text file of them. */
  read(image: Blob, options?: Ranked & { lexicon?: string[] | Blob; amount?: boolean }): Promise<Source & {
    readings: { text: string; confidence: number; amount?: number }[];
    verdict: "match" | "unsure" | "none";
  }>;

  predict(image: Blob, options: Ranked & { model: Model }): Promise<Source & { labels: { label: string; score: number }[] }>;

  /** How many pages a file has. */
  pages(image: Blob, options?: Pick<Options, "signal">): Promise<number>;

  /** The gallery as the command's file. */
  exportGallery(options?: Pick<Options, "signal">): Promise<Blob>;

  /** Ends the workers, and fails the calls in progress. */
  close(): void;
}
