// What the page uses of the vendored libraries.

declare module "marked" {
  export interface Token {
    type: string;
    raw: string;
    text?: string;
    tokens?: Token[];
    items?: Token[];
    header?: Token[];
    rows?: Token[][];
    align?: (string | null)[];
    depth?: number;
    lang?: string;
    href?: string;
    title?: string | null;
    ordered?: boolean;
    start?: number | "";
    task?: boolean;
    checked?: boolean;
    display?: boolean;
  }
  export interface Extension {
    name: string;
    level: "block" | "inline";
    start?(source: string): number | undefined;
    tokenizer(source: string): Token | undefined;
  }
  export class Tokenizer {
    url(source: string): Token | undefined;
    table(source: string): Token | undefined;
    lheading(source: string): Token | undefined;
    paragraph(source: string): Token | undefined;
    text(source: string): Token | undefined;
  }
  export class Marked {
    constructor(...options: object[]);
    lexer(source: string): Token[];
  }
}

declare module "marked-cjk-friendly" {
  export default function cjkFriendly(): object;
}

declare module "katex" {
  const katex: { render(tex: string, target: HTMLElement, options: object): void };
  export default katex;
}

declare module "highlight.js" {
  const hljs: {
    getLanguage(name: string): object | undefined;
    registerLanguage(name: string, grammar: unknown): void;
    highlight(code: string, options: { language: string; ignoreIllegals: boolean }): { value: string };
  };
  export default hljs;
}

declare module "highlight.js/*" {
  const grammar: unknown;
  export default grammar;
}
