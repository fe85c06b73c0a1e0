package dev.rowbot.features.command;

import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.job.Job;
import dev.rowbot.engine.job.JobOutput;

/** Words the outcome of a command for the model. */
final class CommandResults {
    private static final int SAMPLE = 1_000;

    private CommandResults() {}

    static ToolResult ended(Job job, String beginning, JobOutput output) {
        var text = new StringBuilder();
        if (output.start() > 0) {
            text.append(beginning)
                    .append("\n[… only the latest 4 MB of ")
                    .append(output.end())
                    .append(" bytes were kept]\n");
        }
        text.append(looksBinary(output.text()) ? "[The output is binary data, which is not shown.]" : output.text());
        if (job.state() == Job.State.FINISHED) {
            return ToolResult.text(text.isEmpty() ? "(no output)" : text.toString())
                    .withFact("exitCode", 0);
        }
        if (!text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
            text.append('\n');
        }
        job.stoppedBy()
                .map(by -> "[Stopped by " + by + " before it finished, so it may have had some of its effect.]")
                .or(() -> job.exitCode().map(code -> "[Exit code " + code + "]"))
                .ifPresent(text::append);
        ToolResult failure = ToolResult.failure(text.toString());
        return job.exitCode().map(code -> failure.withFact("exitCode", code)).orElse(failure);
    }

    private static boolean looksBinary(String text) {
        return text.length() > SAMPLE
                && text.chars().limit(SAMPLE).filter(c -> c == 0 || c == 0xFFFD).count() > SAMPLE / 4;
    }
}
