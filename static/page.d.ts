// The page's own types. Those of the API are in types.d.ts, which is generated.

/** What addresses a question, turn or step: its seq, or a text where damage left the seq missing or repeated. */
type Key = number | string;

/** What `el` takes as content. Empty values are skipped, so that `condition && node` works. */
type Child = Node | string | number | null | undefined | false | Child[];

/** The tokens that an answer or a session used, by cause. */
interface Spending {
  usage: Api.Usage;
  retry_usage: Api.Usage;
  compaction_usage: Api.Usage;
  subagent_usage?: Api.Usage | null;
}

/** The addresses that the renderer is handed. Null means that there is nothing to link to. */
interface RenderContext {
  attachmentUrl(id: string): Promise<string | null>;
  fileUrl(path: string): Promise<string | null>;
  sessionHref(sid: string): string | null;
  historyHref(path: string): string | null;
}

/** A page address, parsed. */
interface Place {
  hash: string;
  sid: string | null;
  view: "chat" | "workflow" | "events" | "subagents";
  /** The question or the turn. */
  key: string | null;
  params: URLSearchParams;
}

/** What fills the right pane. */
interface View {
  element: HTMLElement;
  /** Called when the address has changed within this view. */
  show(place: Place): Promise<void>;
  /** Called when the log has changed. */
  refresh(): Promise<void>;
  /** Called when the list of sessions has changed, for a view that shows other sessions than the open one. */
  refreshOthers?(): Promise<void>;
  dispose(): void;
}

/** TypeScript's own library lacks this method. */
interface JSON {
  rawJSON(text: string): object;
}
