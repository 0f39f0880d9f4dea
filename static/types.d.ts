// Generated from the server's dataclasses by `python -m scripts.api_types`. Do not edit.

declare namespace Api {
  interface Routes {
    "GET /api/meta": Meta;
    "GET /api/chats": Listing;
    "GET /api/changes": Changes;
    "GET /api/chats/{sid}/questions": QuestionList;
    "GET /api/turn/{sid}/{seq}": Answer;
    "GET /api/turn/{sid}/{seq}/calls": CallList;
    "GET /api/turn/{sid}/{seq}/items": ItemList;
    "GET /api/chats/{sid}/subagents": Subagents;
    "GET /api/chats/{sid}/files": ChangedFiles;
    "GET /api/chats/{sid}/net": NetChange;
    "GET /api/files": FileList;
    "GET /api/files/history": FileHistory;
    "GET /api/files/diff": Diff;
    "GET /api/chats/{sid}/children/{child}": ChildOrigin;
    "GET /api/search": Results;
    "GET /api/search/choices": Choices;
    "GET /api/search/patterns": Patterns;
    "GET /api/usage": UsageReport;
    "GET /api/overview": Overview;
    "GET /api/prices": PriceHelp;
    "GET /api/chats/{sid}/resume": Resume;
    "GET /api/chats/{sid}/workflow": Workflow;
    "GET /api/chats/{sid}/workflow/{seq}": TurnRow;
    "GET /api/step/{sid}/{seq}": StepDetail;
    "GET /api/chats/{sid}/events": EventPage;
    "GET /api/actions": ActionList;
    "GET /api/chats/{sid}/health": HealthReport;
    "POST /api/chats/{sid}/repair": RepairOutcome;
    "POST /api/chats/{sid}/salvage": Salvage;
    "GET /api/chats/{sid}/secrets": SecretList;
  }

  interface ActionCard {
    action: string;
    title: string;
    brief: string | null;
    details: string | null;
    phase: string | null;
  }

  interface ActionList {
    actions: ActionRow[];
    complete: boolean;
  }

  interface ActionRow {
    sid: string;
    seq: number | string;
    call: number;
    kind: "commit" | "delete" | "discard" | "escalated" | "force_push" | "install" | "kill" | "outside" | "push";
    time: number | null;
    text: string;
    description: string | null;
    outcome: "done" | "failed" | "unknown";
    error: string | null;
    outside: boolean | null;
    failed: boolean;
  }

  interface Agent {
    child: string | null;
    label: string | null;
    phase: string | null;
    outcome: string | null;
  }

  interface Answer {
    seq: number | string;
    number: number;
    message_id: string | null;
    kind: "auto" | "steer" | "user";
    time: number | null;
    turn: number | string;
    inherited: boolean;
    withdrawn: boolean;
    running: boolean;
    question: string;
    images: Image[];
    files: Attachment[];
    trigger: Trigger | null;
    answer: string;
    unfinished: boolean;
    answer_images: Image[];
    unknown_blocks: RawBlock[];
    reasoning: Reasoning[];
    compactions: Compaction[];
    todos: Todo[];
    model: string | null;
    duration: number | null;
    usage: Usage;
    retry_usage: Usage;
    compaction_usage: Usage;
    end: string | null;
    end_cause: string | null;
    error: Failure | null;
    attempts: Attempt[];
    call_count: number;
    failure_count: number;
    changed_files: number;
    calls_revision: string;
    original_question: string | null;
    parts: ShownText[];
    asides: (ShownCommand | ShownMessage | ShownUndelivered)[];
    waiting_for: WaitingFor | null;
    waiting_arguments: unknown;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    prompt_damage: "lost" | "recovered" | null;
    unverified: boolean;
    via: string | null;
    references: Reference[];
    subagents: Spent | null;
    ran: ActionRow[];
    all_changed_files: number | null;
  }

  interface Approval {
    reason: string | null;
    outcome: string | null;
  }

  interface AskedIn {
    seq: number | string;
    number: number;
    message_id: string | null;
    kind: string;
    text: string;
  }

  interface Attachment {
    id: string | null;
    name: string | null;
    bytes: number | null;
    width: number | null;
    height: number | null;
  }

  interface Attempt {
    time: number | null;
    failure: Failure | null;
    text: string;
    usage: Usage | null;
    retry: number | null;
    max_retries: number | null;
    delay_ms: number | null;
    retried_at: number | null;
  }

  interface Call {
    number: number;
    id: string | null;
    name: string | null;
    summary: string;
    path: string | null;
    status: "error" | "ok" | "running" | "unanswered";
    failed: boolean;
    started: number | null;
    duration: number | null;
    arguments: unknown;
    pruned: boolean;
    revision: number;
    output: string | null;
    exit_code: number | null;
    error: Failure | null;
    meta: unknown;
    images: Image[];
    unknown_blocks: RawBlock[];
    spilled: string | null;
    shell: ShellOutput | null;
    file: FileView | null;
    diffs: Diff[];
    approvals: Approval[];
    job: Job | null;
    answers: { [key: string]: unknown }[] | null;
    answered_late: boolean;
    child: string | null;
    child_answer: string | null;
    child_state: ChildState | null;
    agents: Agent[];
    calls: Call[];
    arguments_text: string;
    meta_text: string | null;
    failed_actions: ("commit" | "delete" | "discard" | "escalated" | "force_push" | "install" | "kill" | "outside" | "push")[];
  }

  interface CallList {
    calls: Call[];
    calls_revision: string;
  }

  interface ChangedFile {
    path: string;
    added: number;
    removed: number;
    questions: FileEdit[];
    spellings: string[];
    absolute_paths: string[];
  }

  interface ChangedFiles {
    files: ChangedFile[];
  }

  interface Changes {
    chats: string;
    session: string | null;
    progress: number | null;
    prices: string;
    price_mistake: string | null;
  }

  interface Chat {
    id: string;
    title: string | null;
    label: string | null;
    first_question: string | null;
    cwd: string | null;
    workspace: string | null;
    parent: string | null;
    subagent: boolean;
    pinned: boolean;
    archived: boolean;
    running: boolean;
    damaged: boolean;
    model: string | null;
    question_count: number | null;
    tokens: number | null;
    version: number | null;
    created: number | null;
    updated: number | null;
    loaded: boolean;
    inherited_count: number | null;
    state: "failed" | "finished" | "stopped" | "unfinished" | "waiting" | "working" | null;
    waiting_for: WaitingFor | null;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    copy: boolean;
    side: boolean;
    superseded: boolean;
    last_reply: string | null;
    last_error: string | null;
    home: string | null;
  }

  interface ChildOrigin {
    seq: number | string;
    call: number | null;
  }

  interface ChildState {
    outcome: "aborted" | "blocked" | "completed" | "cut_off" | "failed" | "forked" | "interrupted" | "running" | "unfinished" | string | null;
    error: string | null;
    last_reply: string | null;
  }

  interface Choices {
    models: string[];
    tools: string[];
    complete: boolean;
  }

  interface Compaction {
    seq: number | null;
    time: number | null;
    summary: string;
    replaced_tokens: number | null;
    usage: Usage | null;
    error: Failure | null;
  }

  interface CompactionRow {
    step: number | null;
    seq: number | string;
    state: "aborted" | "blocked" | "completed" | "cut_off" | "failed" | "forked" | "interrupted" | "running" | "unfinished" | string;
    provider: string | null;
    model: string | null;
    started: number | null;
    replied: number | null;
    duration: number | null;
    usage: Usage | null;
    attempts: Attempt[];
    tools: ToolSpan[];
    after_compaction: boolean;
    first_token: number | null;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    cache_miss: boolean;
    after_pruning: boolean;
    before: number | string | null;
    replaced_tokens: number | null;
    error: Failure | null;
  }

  interface ContextPart {
    part: string;
    tokens: number;
  }

  interface CostlyQuestion {
    usage: Usage;
    tokens: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    sessions: number;
    questions: number;
    sid: string;
    question: QuestionRow;
  }

  interface Diff {
    path: string | null;
    hunks: string[][];
    added: number;
    removed: number;
    file: string | null;
  }

  interface ErrorDetail {
    code: "bad_host" | "bad_request" | "beyond_salvage" | "cannot_write" | "changed" | "cross_site" | "forbidden" | "grown" | "holds_credential" | "internal" | "locked" | "log_busy" | "method_not_allowed" | "no_backup" | "not_found" | "not_needed" | "other_session" | "read_only" | "recent" | "request_header_fields_too_large" | "request_uri_too_long" | "shrunk" | "superseded" | "too_large" | "unauthorized" | "unverified" | "uri_too_long";
    message: string;
  }

  interface ErrorReply {
    error: ErrorDetail | PatchRefusal;
  }

  interface EventPage {
    events: { [key: string]: unknown }[];
    next: number | string | null;
    last: number | string | null;
    raw_bytes: number;
    saved_bytes: number;
    types: { [key: string]: number };
    unsettled: Unsettled | null;
  }

  interface Evidence {
    seq: number | string;
    step: number | null;
    tokens: number | null;
    duration: number | null;
    tool: string | null;
    summary: string | null;
    causes: ("compaction" | "config" | "fork" | "model" | "offload" | "pause" | "pruning" | "rewrite" | "system" | "tools")[];
    later_calls: number | null;
  }

  interface Failure {
    message: string | null;
    code: string | null;
    status: number | null;
  }

  interface FileEdit {
    seq: number | string;
    number: number;
    added: number;
    removed: number;
  }

  interface FileHistory {
    path: string;
    versions: FileVersion[];
    changed_since: boolean;
    complete: boolean;
    groups: VersionGroup[];
    removed_since: boolean;
  }

  interface FileList {
    files: FileRow[];
    complete: boolean;
  }

  interface FileRow {
    path: string;
    changes: number;
    sessions: string[];
    time: number | null;
    project: string | null;
    name: string;
  }

  interface FileVersion {
    number: number;
    sid: string;
    seq: number | string;
    time: number | null;
    known: boolean;
    gap: boolean;
    question: AskedIn;
    call: number;
    tool: string | null;
    diff: Diff;
    created: boolean;
    why_unknown: "contradicted" | "mismatch" | "no_anchor" | "other_tool" | null;
    in_doubt: boolean;
    exact_endings: boolean;
    before_known: boolean;
    exact_endings_before: boolean;
    deleted: boolean;
    moved_from: string | null;
    moved_to: string | null;
  }

  interface FileView {
    content: string;
    first_line: number | null;
    last_line: number | null;
    total_lines: number | null;
  }

  interface Finding {
    kind: "bad_frame" | "bad_row" | "blocked_by_neighbour" | "broken_rule" | "cr_line_ends" | "curly_quotes" | "duplicate_id" | "empty_call_id" | "empty_log" | "frame_too_large" | "header_frame" | "id_mismatch" | "loose_log" | "malformed_event" | "misplaced" | "mixed_encoding" | "newer_event" | "newer_field" | "newer_version" | "no_header" | "not_utf8" | "old_descriptor" | "old_plugin_event" | "pretty_printed" | "resaved" | "row_too_large" | "seq_duplicate" | "seq_gap" | "skippable_frame" | "split_row" | "superseded" | "too_deep" | "torn_tail" | "unbalanced_calls" | "unexpected_field" | "unknown_event" | "unreadable" | "unreadable_folder" | "utf16" | "version_mismatch" | "zero_tail";
    repairable: boolean;
    seq: number | null;
    byte: number | null;
    count: number;
    details: string[];
    effect: "drops_rest" | "loads" | "refuses" | "unknown";
    blocked: boolean;
    only_newer: boolean;
    for_upgrade: boolean;
  }

  interface HealthReport {
    id: string;
    path: string;
    version: number | null;
    findings: Finding[];
    notes: Finding[];
    repairable: boolean;
    command: string | null;
    upgrade_command: string | null;
    salvage_command: string | null;
    mark_newer_command: string | null;
    backup: string | null;
    undo_command: string | null;
  }

  interface Hit {
    sid: string;
    seq: number | string | null;
    number: number;
    message_id: string | null;
    time: number | null;
    kind: "auto" | "steer" | "user";
    question: string;
    part: "a" | "attachment" | "commands" | "compaction" | "context" | "error" | "message" | "other" | "q" | "reasoning" | "title" | "tools";
    call: number | null;
    snippet: string;
    marks: [number, number][];
    tool: string | null;
    status: "error" | "ok" | "running" | "unanswered" | null;
    failed: boolean | null;
    exit_code: number | null;
    item: number | null;
    command: string | null;
    spent: Spent | null;
  }

  interface HomeRow {
    path: string;
    state: "missing" | "open" | "refused" | "unreadable";
    refusal: string | null;
  }

  interface HtmlExport {
    format_version: number;
    chat: Chat;
    turns: OrderedExchange[];
    notices: Notice[];
    images: { [key: string]: string };
    in_order: boolean;
    title: string;
    omitted: ("compaction_summaries" | "other_questions" | "reasoning" | "tools")[];
    masked: "credentials" | "personal" | null;
  }

  interface Image {
    url: string;
    id: string | null;
    name: string | null;
    width: number | null;
    height: number | null;
  }

  interface ItemList {
    items: (ShownAttempt | ShownCall | ShownCommand | ShownCompaction | ShownContext | ShownImage | ShownMessage | ShownReasoning | ShownText | ShownUndelivered | ShownUnknown)[];
  }

  interface Job {
    id: string | null;
    status: string | null;
    detail: string | null;
    duration: number | null;
  }

  interface KeptTurn {
    turn: number | null;
    prompt: string | null;
    unverified: boolean;
    unfinished: boolean;
  }

  interface LargeMessage {
    index: number;
    part: string;
    tokens: number;
    text: string;
    turn: number | string | null;
    seq: number | string | null;
  }

  interface Listing {
    chats: Chat[];
    removed: string[];
    partial: boolean;
    workspaces: Workspace[];
    revision: string;
    not_read: string[];
  }

  interface LostTurn {
    turn: number | null;
    prompt: string | null;
    reason: "broken_rule" | "disorder" | "gap" | "missing" | "overwritten";
    detail: string | null;
  }

  interface Meta {
    home: string;
    home_exists: boolean;
    sessions: number;
    questions: number;
    workspaces: number;
    loaded: number;
    version: string;
    command: string | null;
    allow_repair: boolean;
    demo: boolean;
    homes: HomeRow[];
    desktop_home: string | null;
    desktop_command: string | null;
  }

  interface NetChange {
    files: NetFile[];
    complete: boolean;
    folder: string | null;
    moved: boolean;
  }

  interface NetFile {
    path: string;
    name: string;
    questions: QuestionEdits[];
    shortfalls: ("changed_before" | "changed_since" | "empty_created" | "empty_deleted" | "guessed_bom" | "guessed_endings" | "guessed_last_newline" | "guessed_old_endings" | "in_doubt" | "in_worktree" | "made_before" | "mixed" | "outside" | "removed_before" | "removed_since" | "unknown_end" | "unknown_start")[];
    in_patch: boolean;
    created: boolean;
    deleted: boolean;
    commands_after: boolean;
    diff: Diff | null;
  }

  interface Notice {
    kind: "bad_frame" | "bad_row" | "cr_line_ends" | "curly_quotes" | "empty_call_id" | "empty_log" | "frame_too_large" | "header_frame" | "id_mismatch" | "malformed_event" | "newer_event" | "newer_version" | "no_header" | "not_utf8" | "orphan_result" | "plugin_event" | "pretty_printed" | "row_too_large" | "seq_duplicate" | "seq_gap" | "superseded" | "times_in_seconds" | "too_deep" | "torn_tail" | "unbalanced_calls" | "unknown_block" | "unknown_event" | "unknown_source" | "unreadable" | "utf16" | "zero_tail";
    question: number | string | null;
    seq: number | null;
    byte: number | null;
    detail: string | null;
    count: number;
    damage: boolean;
  }

  interface OrderedExchange {
    seq: number | string;
    number: number;
    message_id: string | null;
    kind: "auto" | "steer" | "user";
    time: number | null;
    turn: number | string;
    inherited: boolean;
    withdrawn: boolean;
    running: boolean;
    question: string;
    images: Image[];
    files: Attachment[];
    trigger: Trigger | null;
    answer: string;
    unfinished: boolean;
    answer_images: Image[];
    unknown_blocks: RawBlock[];
    reasoning: Reasoning[];
    compactions: Compaction[];
    todos: Todo[];
    model: string | null;
    duration: number | null;
    usage: Usage;
    retry_usage: Usage;
    compaction_usage: Usage;
    end: string | null;
    end_cause: string | null;
    error: Failure | null;
    attempts: Attempt[];
    call_count: number;
    failure_count: number;
    changed_files: number;
    calls_revision: string;
    original_question: string | null;
    parts: ShownText[];
    asides: (ShownCommand | ShownMessage | ShownUndelivered)[];
    waiting_for: WaitingFor | null;
    waiting_arguments: unknown;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    prompt_damage: "lost" | "recovered" | null;
    unverified: boolean;
    via: string | null;
    references: Reference[];
    subagents: Spent | null;
    ran: ActionRow[];
    all_changed_files: number | null;
    calls: Call[];
    items: (ShownAttempt | ShownCall | ShownCommand | ShownCompaction | ShownContext | ShownImage | ShownMessage | ShownReasoning | ShownText | ShownUndelivered | ShownUnknown)[];
    changes: ChangedFile[];
  }

  interface Origin {
    seq: number | null;
    source: string | null;
    new: boolean;
    replacement: boolean;
  }

  interface Overview {
    total: UsageTotal;
    currency: "CNY" | "USD";
    unpriced: Unpriced[];
    prices_as_of: string;
    complete: boolean;
    days: UsageRow[];
    projects: UsageRow[];
    models: UsageRow[];
    costliest_sessions: UsageRow[];
    costliest_questions: CostlyQuestion[];
    waste: WasteCause[];
  }

  interface PatchRefusal {
    code: "bad_host" | "bad_request" | "beyond_salvage" | "cannot_write" | "changed" | "cross_site" | "forbidden" | "grown" | "holds_credential" | "internal" | "locked" | "log_busy" | "method_not_allowed" | "no_backup" | "not_found" | "not_needed" | "other_session" | "read_only" | "recent" | "request_header_fields_too_large" | "request_uri_too_long" | "shrunk" | "superseded" | "too_large" | "unauthorized" | "unverified" | "uri_too_long";
    message: string;
    files: string[];
  }

  interface Patterns {
    each: string[];
    any: string;
    by_closeness: string[];
    markdown_tools: string[];
  }

  interface PlacedMessage {
    index: number;
    message: { [key: string]: unknown };
    origin: Origin;
  }

  interface PriceHelp {
    path: string;
    exists: boolean;
    entries: string;
    cny_per_usd: number;
    catalogue_as_of: string;
  }

  interface PriceNote {
    provider: string | null;
    model: string | null;
    reason: "converted" | "list_price" | "local" | "no_price" | "no_rate";
  }

  interface QuestionEdits {
    sid: string;
    question: AskedIn;
    call: number;
    added: number;
    removed: number;
  }

  interface QuestionList {
    usage: Usage;
    retry_usage: Usage;
    compaction_usage: Usage;
    subagent_usage: Usage | null;
    chat: Chat;
    questions: QuestionRow[];
    notices: Notice[];
    partial: boolean;
    revision: string;
    asides: (ShownCommand | ShownMessage | ShownUndelivered)[];
  }

  interface QuestionRow {
    seq: number | string;
    number: number;
    message_id: string | null;
    kind: "auto" | "steer" | "user";
    text: string;
    trigger: string | null;
    time: number | null;
    turn: number | string;
    inherited: boolean;
    withdrawn: boolean;
    end: string | null;
    running: boolean;
    answer_length: number;
    reasoning_length: number;
    call_count: number;
    failure_count: number;
    changed_files: number;
    todo_count: number;
    compaction_count: number;
    image_count: number;
    revision: number;
    duration: number | null;
    tokens: number | null;
    command: string | null;
    waiting: boolean;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    prompt_damage: "lost" | "recovered" | null;
    unverified: boolean;
    subagents: Spent | null;
    actions: { [key: string]: number };
    unconfirmed_actions: { [key: string]: number };
    deleted_outside: boolean;
  }

  interface Rating {
    value: string;
    note: string | null;
    category: string | null;
  }

  interface RawBlock {
    type: string | null;
    json: string;
  }

  interface Reasoning {
    step: number | null;
    text: string;
  }

  interface Reference {
    sid: string;
    label: string | null;
  }

  interface RepairOutcome {
    path: string;
    repaired: Finding[];
    remaining: Finding[];
    backup: string | null;
    undo_command: string | null;
  }

  interface Request {
    recorded: boolean;
    system: string | null;
    messages: { [key: string]: unknown }[];
    origins: Origin[];
    omitted: number;
    removed: number;
    tools: unknown[] | null;
    config: { [key: string]: unknown } | null;
    header_seq: number | null;
    changed: ("config" | "system" | "tools")[];
    system_prompts: string[];
    new_count: number;
    earlier_replacements: PlacedMessage[];
    incomplete: boolean;
    recovered_prompts: string[];
  }

  interface Response {
    reasoning: string;
    content: string;
    tool_calls: ToolCall[];
    unknown_blocks: RawBlock[];
    usage: Usage | null;
    interrupted: boolean;
    attempts: Attempt[];
    raw: { [key: string]: unknown } | null;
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

  interface Resume {
    command: string | null;
  }

  interface Salvage {
    id: string | null;
    path: string | null;
    title: string;
    method: "last_writer" | "whole_turns";
    kept: KeptTurn[];
    lost: LostTurn[];
    dropped_rows: number;
  }

  interface Secret {
    id: string;
    kind: "authorization" | "email" | "jwt" | "key" | "password" | "private_key" | "secret" | "user" | "word";
    text: string;
    placeholder: string;
  }

  interface SecretList {
    found: Secret[];
  }

  interface ShellOutput {
    stdout: string;
    stderr: string;
    exit_code: number | null;
    signal: string | null;
    timeout_ms: number | null;
    background_job: string | null;
    notes: string[];
  }

  interface ShownAttempt {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "attempt";
    attempt: Attempt;
  }

  interface ShownCall {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "call";
    call: number;
    name: string | null;
    summary: string;
    path: string | null;
    status: "error" | "ok" | "running" | "unanswered";
    failed: boolean;
    duration: number | null;
  }

  interface ShownCommand {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "command";
    name: string | null;
    arguments: string;
    outcome: string | null;
    output: string | null;
  }

  interface ShownCompaction {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "compaction";
    compaction: Compaction;
  }

  interface ShownContext {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "context";
    source: string;
    summary: string | null;
    text: string;
    is_trigger: boolean;
  }

  interface ShownImage {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "image";
    image: Image;
  }

  interface ShownMessage {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "message";
    source: string;
    sender: string | null;
    text: string;
    is_trigger: boolean;
  }

  interface ShownReasoning {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "reasoning";
    text: string;
    unfinished: boolean;
    removed: boolean;
  }

  interface ShownText {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "text";
    text: string;
    unfinished: boolean;
    removed: boolean;
    original: string | null;
    closing: boolean;
    rating: Rating | null;
    card: ActionCard | null;
  }

  interface ShownUndelivered {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "undelivered";
    text: string;
    canceled: boolean;
    attachments: Attachment[];
  }

  interface ShownUnknown {
    time: number | null;
    step: number | null;
    before_prompt: boolean;
    kind: "unknown";
    block: RawBlock;
  }

  interface Span {
    activity: "compaction" | "generating" | "other" | "person" | "retries" | "tools" | "waiting";
    start: number;
    end: number;
    seq: number | string | null;
    name: string | null;
    failed: boolean;
  }

  interface Spent {
    usage: Usage;
    tokens: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
  }

  interface StepDetail {
    turn: number | string;
    step: StepRow;
    request: Request;
    response: Response;
    calls: Call[];
    context: ContextPart[];
    context_window: number | null;
    largest_messages: LargeMessage[];
  }

  interface StepRow {
    step: number | null;
    seq: number | string;
    state: "aborted" | "blocked" | "completed" | "cut_off" | "failed" | "forked" | "interrupted" | "running" | "unfinished" | string;
    provider: string | null;
    model: string | null;
    started: number | null;
    replied: number | null;
    duration: number | null;
    usage: Usage | null;
    attempts: Attempt[];
    tools: ToolSpan[];
    after_compaction: boolean;
    first_token: number | null;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    cache_miss: boolean;
    after_pruning: boolean;
  }

  interface Subagent {
    id: string;
    parent: string | null;
    depth: number;
    task: string | null;
    outcome: "aborted" | "blocked" | "completed" | "cut_off" | "failed" | "forked" | "interrupted" | "running" | "unfinished" | string | null;
    error: string | null;
    started: number | null;
    duration: number | null;
    tokens: number | null;
    changed_files: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
  }

  interface SubagentTotal {
    count: number;
    failed: number;
    duration: number | null;
    tokens: number | null;
    changed_files: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
  }

  interface Subagents {
    subagents: Subagent[];
    total: SubagentTotal;
  }

  interface Todo {
    content: string;
    status: string | null;
  }

  interface ToolCall {
    id: string | null;
    name: string | null;
    arguments: string;
  }

  interface ToolSpan {
    name: string | null;
    started: number | null;
    ended: number | null;
    failed: boolean;
    result_tokens: number | null;
  }

  interface Totals {
    turns: number;
    user_turns: number;
    model_calls: number;
    failed_attempts: number;
    tool_calls: number;
    duration: number | null;
  }

  interface Trigger {
    kind: string | null;
    text: string;
    summary: string | null;
    sender: string | null;
  }

  interface TurnFinding {
    kind: "cache_misses" | "large_results" | "person" | "repeated_failure" | "retries";
    count: number;
    evidence: Evidence[];
    tokens: number | null;
    duration: number | null;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
  }

  interface TurnRow {
    turn: number | null;
    seq: number | string;
    prompt: string | null;
    prompt_source: string | null;
    questions: (number | string)[];
    inherited: boolean;
    end: string;
    state: "aborted" | "blocked" | "completed" | "cut_off" | "failed" | "forked" | "interrupted" | "running" | "unfinished" | string;
    error: Failure | null;
    started: number | null;
    duration: number | null;
    model_calls: number;
    tool_calls: number;
    usage: Usage;
    retry_usage: Usage;
    steps: StepRow[];
    interrupted_step: StepRow | null;
    revision: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    compactions: CompactionRow[];
    compaction_usage: Usage;
    total_usage: Usage;
    subagent_usage: Usage | null;
    after: number | string | null;
    spans: Span[];
    findings: TurnFinding[];
  }

  interface Unpriced {
    provider: string | null;
    model: string | null;
    tokens: number;
    has_other_rates: boolean;
  }

  interface Unsettled {
    events: number;
    raw_bytes: number;
    after: number | string | null;
  }

  interface Usage {
    uncached_input: number | null;
    cache_read: number | null;
    cache_write: number | null;
    output: number | null;
    reasoning: number | null;
  }

  interface UsageReport {
    total: UsageTotal;
    currency: "CNY" | "USD";
    unpriced: Unpriced[];
    prices_as_of: string;
    complete: boolean;
    by: "day" | "model" | "project" | "session";
    rows: UsageRow[];
  }

  interface UsageRow {
    usage: Usage;
    tokens: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    sessions: number;
    questions: number;
    key: string | null;
  }

  interface UsageTotal {
    usage: Usage;
    tokens: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    sessions: number;
    questions: number;
  }

  interface VersionGroup {
    first: number;
    last: number;
    diff: Diff | null;
  }

  interface WaitingFor {
    kind: "approval" | "plan" | "question";
    text: string;
    since: number | null;
    tool: string | null;
  }

  interface WasteCause {
    turn_count: number;
    tokens: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    kind: "cache_misses" | "large_results" | "repeated_failure" | "retries";
    turns: WastefulTurn[];
    others: WasteTotal | null;
  }

  interface WasteTotal {
    turn_count: number;
    tokens: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
  }

  interface WastefulTurn {
    turn_count: number;
    tokens: number;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    sid: string;
    seq: number | string;
    turn: number | null;
  }

  interface Workflow {
    usage: Usage;
    retry_usage: Usage;
    compaction_usage: Usage;
    subagent_usage: Usage | null;
    totals: Totals;
    turns: TurnRow[];
    partial: boolean;
    revision: string;
    cost: number | null;
    unpriced_tokens: number;
    estimated_tokens: number;
    price_notes: PriceNote[];
    between_turns: TurnRow[];
  }

  interface Workspace {
    id: string;
    path: string;
    title: string | null;
  }
}
