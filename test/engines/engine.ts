/** The little that a browser engine has to provide. `user.ts` builds everything else on it. */

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface TabOptions {
  /** The browser's language, such as `de-AT`. */
  language: string;
}

/** A page with storage of its own. */
export interface Tab {
  /** Uncaught errors, console errors and violations of the content security policy so far. */
  errors(): string[];
  /** The folder in which its downloads are saved. */
  downloads: string;
  goto(url: string): Promise<void>;
  reload(): Promise<void>;
  /** The expression's value, awaited, as JSON can carry it. */
  evaluate(expression: string): Promise<unknown>;
  /** Presses the mouse at the first point, moves through the rest, and releases it. */
  mouse(path: Point[]): Promise<void>;
  /** Key presses, for whatever has the focus. `\n` is Enter. */
  type(text: string): Promise<void>;
  /** Gives a file to the page's file input. */
  chooseFile(path: string): Promise<void>;
  resize(viewport: Size): Promise<void>;
  /** A PNG of the viewport. */
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

export interface Engine {
  openTab(options: TabOptions): Promise<Tab>;
  stop(): Promise<void>;
}
