// The API's data, for the JSDoc annotations. docs/api.md describes the fields.

type Key = number | string;
type Count = number | null;
type Words = string | null;
type Child = Node | string | number | null | undefined | false | Child[];

interface Usage {
  uncached_input: Count;
  cache_read: Count;
  cache_write: Count;
  output: Count;
  reasoning: Count;
}

interface Spending {
  usage: Usage;
  retry_usage: Usage;
  compaction_usage: Usage;
  subagent_usage?: Usage | null;
}

interface Meta {
  home: string;
  home_exists: boolean;
  command: Words;
  allow_repair: boolean;
  demo: boolean;
}

interface Chat {
  id: string;
  title: Words;
  label: Words;
  first_question: Words;
  cwd: Words;
  workspace: Words;
  parent: Words;
  subagent: boolean;
  pinned: boolean;
  archived: boolean;
  running: boolean;
  damaged: boolean;
  model: Words;
  question_count: Count;
  tokens: Count;
  version: Count;
  created: Count;
  updated: Count;
  loaded: boolean;
}

interface Workspace {
  id: string;
  path: string;
  title: Words;
}

interface Notice {
  kind: string;
  question: Key | null;
  seq: Count;
  byte: Count;
  detail: Words;
  count: number;
  damage: boolean;
}

interface QuestionBase {
  seq: Key;
  turn: Key;
  number: number;
  message_id: Words;
  kind: string;
  time: Count;
  inherited: boolean;
  withdrawn: boolean;
  running: boolean;
  end: Words;
  call_count: number;
  failure_count: number;
  changed_files: number;
}

interface QuestionRow extends QuestionBase {
  text: string;
  trigger: Words;
  answer_length: number;
  reasoning_length: number;
  todo_count: number;
  compaction_count: number;
  image_count: number;
  revision: number;
}

interface QuestionList extends Spending {
  chat: Chat;
  questions: QuestionRow[];
  notices: Notice[];
  partial: boolean;
  revision: string;
}

interface LoggedImage {
  id: Words;
  name: Words;
}

interface Failure {
  message: Words;
  code: Words;
  status: Count;
}

interface Attempt {
  time: Count;
  failure: Failure | null;
  text: string;
  retry: Count;
  delay_ms: Count;
  retried_at: Count;
}

interface Todo {
  content: string;
  status: Words;
}

interface RawBlock {
  type: Words;
  json: string;
}

interface Compaction {
  summary: string;
  replaced_tokens: Count;
  error: Failure | null;
}

interface Answer extends QuestionBase, Spending {
  question: string;
  images: LoggedImage[];
  files: { name: Words; bytes: Count }[];
  trigger: { kind: Words; text: string; summary: Words; sender: Words } | null;
  answer: string;
  unfinished: boolean;
  answer_images: LoggedImage[];
  unknown_blocks: RawBlock[];
  reasoning: { step: Count; text: string }[];
  compactions: Compaction[];
  todos: Todo[];
  model: Words;
  duration: Count;
  end_cause: Words;
  error: Failure | null;
  attempts: Attempt[];
  calls_revision: string;
}

interface Diff {
  path: Words;
  hunks: string[][];
  added: number;
  removed: number;
}

interface Call {
  number: number;
  id: Words;
  name: Words;
  summary: string;
  path: Words;
  status: string;
  failed: boolean;
  duration: Count;
  arguments: unknown;
  pruned: boolean;
  revision: number;
  output: Words;
  exit_code: Count;
  error: Failure | null;
  meta: unknown;
  images: LoggedImage[];
  unknown_blocks: RawBlock[];
  spilled: Words;
  shell: {
    stdout: string;
    stderr: string;
    signal: Words;
    timeout_ms: Count;
    background_job: Words;
    notes: string[];
  } | null;
  file: { content: string; first_line: Count; last_line: Count; total_lines: Count } | null;
  diffs: Diff[];
  approvals: { reason: Words; outcome: Words }[];
  job: { id: Words; status: Words; detail: Words; duration: Count } | null;
  answers: Record<string, unknown>[] | null;
  answered_late: boolean;
  child: Words;
  child_answer: Words;
  agents: { child: Words; label: Words; phase: Words; outcome: Words }[];
  calls: Call[];
}

interface ChangedFile {
  path: string;
  added: number;
  removed: number;
  questions: { seq: Key; number: number; added: number; removed: number }[];
  spellings: string[];
}

interface Hit {
  sid: string;
  seq: Key;
  number: number;
  message_id: Words;
  time: Count;
  kind: string;
  question: string;
  part: string;
  snippet: string;
  marks: [number, number][];
}

interface Results {
  hits: Hit[];
  total: number;
  capped: boolean;
  complete: boolean;
  searched: number;
  sessions: number;
  terms: string[];
}

interface StepRow {
  step: Count;
  seq: Key;
  state: string;
  provider: Words;
  model: Words;
  started: Count;
  first_token: Count;
  replied: Count;
  duration: Count;
  usage: Usage | null;
  attempts: Attempt[];
  tools: { name: Words; started: Count; ended: Count; failed: boolean }[];
  after_compaction: boolean;
}

interface TurnRow {
  turn: Count;
  seq: Key;
  prompt: Words;
  prompt_source: Words;
  questions: Key[];
  inherited: boolean;
  state: string;
  error: Failure | null;
  started: Count;
  duration: Count;
  model_calls: number;
  tool_calls: number;
  usage: Usage;
  retry_usage: Usage;
  steps: StepRow[];
  interrupted_step: StepRow | null;
  revision: number;
}

interface Workflow extends Spending {
  totals: { user_turns: number; model_calls: number; failed_attempts: number; tool_calls: number; duration: Count };
  turns: TurnRow[];
  partial: boolean;
  revision: string;
}

interface StepDetail {
  request: {
    recorded: boolean;
    system: Words;
    messages: Record<string, unknown>[];
    origins: { seq: Count; source: Words; new: boolean; replacement: boolean }[];
    omitted: number;
    removed: number;
    tools: unknown[] | null;
    config: Record<string, unknown> | null;
    changed: string[];
  };
  response: {
    reasoning: string;
    content: string;
    tool_calls: { id: Words; name: Words; arguments: string }[];
    usage: Usage | null;
    interrupted: boolean;
    attempts: Attempt[];
    raw: unknown;
  };
  calls: Call[];
}

interface EventPage {
  events: Record<string, unknown>[];
  next: Key | null;
  last: Key | null;
  raw_bytes: number;
  saved_bytes: number;
  types: Record<string, number>;
}

interface Finding {
  kind: string;
  repairable: boolean;
  seq: Count;
  byte: Count;
  count: number;
  details: string[];
  effect: string;
  blocked: boolean;
}

interface Health {
  path: string;
  version: Count;
  findings: Finding[];
  notes: Finding[];
  command: Words;
}

/** What the renderers are handed instead of fetching. A null address means that there is nothing to link to. */
interface RenderContext {
  attachmentUrl(id: string): Words;
  fileUrl(path: string): Words;
  sessionHref(sid: string): Words;
}

/** A page address. */
interface Place {
  hash: string;
  sid: Words;
  view: "chat" | "workflow" | "events";
  key: Words;
  params: URLSearchParams;
}

/** What fills the right pane. */
interface View {
  element: HTMLElement;
  /** The address has changed within this view. */
  show(place: Place): Promise<void>;
  /** The log has changed. */
  refresh(): Promise<void>;
  dispose?(): void;
}
