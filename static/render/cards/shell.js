import { t, term } from "i18n";
import { codeBlock, outputBlock } from "render/blocks.js";
import { argumentsOf, fields, mono } from "render/cards/common.js";
import { el } from "render/dom.js";
import { duration } from "render/format.js";
import { asText } from "render/values.js";
import { callout, facts } from "render/widgets.js";

/** @type {import("render/cards/common.js").CardBody} */
export function shell(call) {
  const { command, text, description, workdir, sessionId } = argumentsOf(call);
  const { shell: result, job } = call;
  const jobState = job && [
    job.status ? term("job", job.status) : t("job.unsettled"),
    job.detail,
    job.duration != null && duration(job.duration),
  ];
  const jobFailed = call.failed && !!call.exit_code && !!result?.background_job;
  return [
    codeBlock(asText(command ?? text), call.name === "pwsh" ? "powershell" : "bash", {
      label: asText(description) || t("card.command"),
    }),
    result?.stdout && outputBlock(result.stdout, t("card.output")),
    result?.stderr && outputBlock(result.stderr, "stderr", "stderr"),
    result &&
      !(result.stdout || result.stderr || result.background_job) &&
      el("p", { class: "remark" }, t("card.no_output")),
    result?.notes.map((note) => el("p", { class: "remark" }, note)),
    jobFailed && callout("bad", t("card.job_failed", { code: `${call.exit_code}` })),
    fields([
      [t("card.terminal"), mono(asText(sessionId))],
      [t("card.folder"), mono(asText(workdir))],
      [
        t("card.job"),
        (jobState || result?.background_job) && facts([mono(result?.background_job ?? ""), ...(jobState ?? [])]),
      ],
    ]),
  ];
}
